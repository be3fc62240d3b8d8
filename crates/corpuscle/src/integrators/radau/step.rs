//! One step: the predictor–corrector loop, and the choice of its length.

use super::tables::{NODES, ORDER};
use super::{Run, path};
use crate::system::worst;
use crate::{Cause, Vec3};

/// A step as a share of the shortest timescale: (7!·ε)^(1/7) for the papers' ε = 1e-9.
const SHARE_OF_TIMESCALE: f64 = 0.175;
/// A step grows by at most this.
const CHANGE: f64 = 4.0;
/// A step that was this much too long is taken again. Ticks are read off its middle, where it is
/// less exact than at its end, so this is stricter than the papers' 4.
const TOO_LONG: f64 = 2.0;
const MOST_PASSES: usize = 12;
/// Steps shrink as distance^1.5, so by this share of the longest a pass is 1e12 times closer than
/// the system is wide, and no digits of its energy would be left.
const VANISHING: f64 = 1e-18;

impl Run<'_> {
    /// Steps from the stages, trying the proposed length first.
    pub(super) fn step(&mut self) -> Result<(), Cause> {
        let start = self.radau.start;
        self.accelerate(start[0] + start[1]);
        for (path, stage) in self.radau.paths.iter_mut().zip(&self.scratch.stages) {
            (path.x, path.v, path.a) = (stage.x, stage.v, stage.a);
        }
        let tick = self.system.state.clock.step;
        // Other forces may have edges, which a long step could stride over unseen.
        let most = if self.system.forces.is_only_celestial() { 1e6 * tick } else { tick };
        let mut h = self.radau.proposal.min(most);
        loop {
            let converged = self.iterate(h);
            let allowed = SHARE_OF_TIMESCALE * h * self.timescale(h).0;
            if converged && TOO_LONG * allowed >= h {
                (self.radau.length, self.radau.proposal) = (h, allowed.min(CHANGE * h).min(most));
                self.radau.longest = self.radau.longest.max(h);
                break;
            }
            let shorter = if converged { allowed } else { allowed.min(h / CHANGE) }.max(1e-3 * h);
            if converged {
                path::carry(&mut self.radau.paths, shorter / h, false);
            } else {
                self.radau.paths.iter_mut().for_each(|path| path.b = Default::default());
            }
            h = shorter;
            if h < 1e-40 * tick {
                return Err(self.singularity());
            }
        }
        if h < VANISHING * self.radau.longest {
            return Err(self.singularity());
        }
        self.radau.contact = self.first_contact();
        Ok(())
    }

    /// Corrects the polynomials until the forces along them stop changing.
    fn iterate(&mut self, h: f64) -> bool {
        let [high, low] = self.radau.start;
        path::begin(&self.radau.paths, &mut self.scratch.stages);
        self.scratch.last_node.clear();
        self.scratch.last_node.extend(self.radau.paths.iter().map(|path| path.a));
        let (mut change_before, mut converged) = (f64::INFINITY, false);
        for pass in 0..MOST_PASSES {
            for (node, share) in NODES.into_iter().enumerate() {
                path::predict(
                    &self.radau.paths,
                    &mut self.scratch.stages,
                    node,
                    h,
                    self.layout.working,
                );
                self.accelerate(high + (low + share * h));
                path::correct(&self.radau.paths, &mut self.scratch.stages, node);
            }
            let change = self.change_at_last_node();
            // The first pass has nothing to be compared with. Each after it shrinks the error a
            // thousandfold or more, until rounding stops it.
            if pass > 0
                && (change < 1e-13 || (pass > 1 && change >= change_before) || change.is_nan())
            {
                converged = change < 1e-6;
                break;
            }
            change_before = change;
        }
        path::finish(&mut self.radau.paths, &self.scratch.stages);
        converged || self.is_lost_in_rounding(h)
    }

    /// How much the accelerations at the last node differ from those of the pass before.
    fn change_at_last_node(&mut self) -> f64 {
        let (mut change, mut size) = (0.0, 0.0);
        let coordinates = self.layout.count * self.layout.dimensions;
        let now = self.scratch.stages.iter().flat_map(|stage| &stage.a);
        for (&now, before) in now.zip(self.scratch.last_node.as_flattened_mut()).take(coordinates) {
            change += (now - *before).abs();
            size += now.abs();
            *before = now;
        }
        if change == 0.0 { 0.0 } else { change / size }
    }

    /// Whether the forces are too small to move anything in a step, so that they are only noise.
    fn is_lost_in_rounding(&self, h: f64) -> bool {
        let (p, acceleration) = (&self.system.state.particles, &self.system.acceleration);
        !self.system.forces.is_celestial()
            && acceleration
                .iter()
                .zip(p.position.iter())
                .all(|(a, x)| is_noise(a.length_squared(), x, h))
    }

    /// The shortest time in which any particle's acceleration changes, in steps, and that particle.
    fn timescale(&mut self, h: f64) -> (f64, usize) {
        let layout = self.layout;
        self.scratch.derivatives.resize(layout.blocks(), Default::default());
        path::derivatives(&self.radau.paths, &mut self.scratch.derivatives);
        let squares = |i: usize| {
            let mut squares = [0.0; 4];
            for (block, lane) in (0..layout.dimensions).map(|axis| layout.at(axis, i)) {
                for (square, lanes) in squares.iter_mut().zip(&self.scratch.derivatives[block]) {
                    *square += lanes[lane] * lanes[lane];
                }
            }
            squares
        };
        // Where forces cancel, what is left of them is rounding, which changes at random.
        let floor = 1e-18
            * self.system.acceleration.iter().fold(0.0, |most, a| a.length_squared().max(most));
        let (mut shortest, celestial) = ((f64::INFINITY, 0), self.system.forces.is_celestial());
        for i in 0..layout.count {
            let [a, jerk, snap, crackle] = squares(i);
            if !celestial && is_noise(a + jerk, self.system.state.particles.position.get(i), h) {
                continue;
            }
            let squared = |a: f64, first: f64, second: f64| 2.0 * a / (first + (a * second).sqrt());
            // The papers' criterion vanishes as an acceleration passes through zero. The same one,
            // a derivative higher, does not.
            let timescale = squared(a + floor, jerk, snap).max(if a < jerk * 4.0 {
                squared(jerk, snap, crackle)
            } else {
                0.0
            });
            if timescale < shortest.0 && jerk + snap > 0.0 {
                shortest = (timescale, i);
            }
        }
        (shortest.0.sqrt(), shortest.1)
    }

    pub(super) fn stiffest(&self) -> usize {
        worst(self.system.acceleration.iter().map(|a| a.length_squared()))
    }

    /// Why the steps have vanished.
    fn singularity(&mut self) -> Cause {
        self.radau.paths.iter_mut().for_each(|path| path.b = [Default::default(); ORDER]);
        path::evaluate(&self.radau.paths, &mut self.scratch.stages, 0.0, 0.0);
        self.accelerate(self.radau.start[0]);
        let (i, p) = (self.stiffest(), &self.system.state.particles);
        let pull = |j: usize| {
            if j == i {
                0.0
            } else {
                p.mass[j] / ((p.position.get(i) - p.position.get(j)).length_squared() + 1e-200)
            }
        };
        if self.system.forces.is_celestial() && p.len() > 1 {
            return self.collision(i, worst((0..p.len()).map(pull)));
        }
        Cause::TooFine(self.system.describe(i))
    }

    /// Point masses at one place have no force to start from.
    pub(super) fn check_apart(&self) -> Result<(), Cause> {
        let p = &self.system.state.particles;
        for i in (0..p.len()).filter(|&i| p.mass[i] > 0.0 && self.system.forces.is_celestial()) {
            let here = p.position.get(i);
            let same = |&j: &usize| {
                p.position[0][j] == here.x
                    && j != i
                    && p.position.get(j) == here
                    && (p.is_free(i) || p.is_free(j))
            };
            if let Some(j) = (0..p.len()).find(same) {
                return Err(self.collision(i, j));
            }
        }
        Ok(())
    }

    fn collision(&self, i: usize, j: usize) -> Cause {
        Cause::Collision(self.system.describe(i.min(j)), self.system.describe(i.max(j)))
    }
}

/// Whether an acceleration moves a particle by less than its position's rounding.
fn is_noise(acceleration_squared: f64, position: Vec3, h: f64) -> bool {
    acceleration_squared * (h * h) * (h * h) <= 1e-28 * position.length_squared()
}

#[cfg(test)]
mod tests {
    use super::super::{Layout, Run, path};
    use crate::integrators::tests::oscillator;

    /// Its own steps err by less than rounding, so it is made to take far longer ones.
    #[test]
    fn the_error_of_one_step_falls_as_the_sixteenth_power() {
        let error = |h: f64| {
            let mut system = oscillator();
            let layout = Layout::of(&system);
            let mut run = Run {
                system: &mut system,
                radau: Default::default(),
                scratch: Default::default(),
                layout,
            };
            run.start().unwrap();
            // Each call goes on from the polynomial of the last.
            (0..4).for_each(|_| _ = run.iterate(h));
            path::evaluate(&run.radau.paths, &mut run.scratch.stages, 1.0, h);
            run.place(h, true);
            let (x, v) = (
                system.state.particles.position.get(1).x,
                system.state.particles.velocity.get(1).x,
            );
            libm::hypot(x - libm::cos(h), v + libm::sin(h))
        };
        let order = libm::log(error(4.0) / error(3.0)) / libm::log(4.0 / 3.0) - 1.0;
        println!("gauss-radau: order {order:.2}");
        assert!((14.5..16.5).contains(&order), "order {order}");
    }
}
