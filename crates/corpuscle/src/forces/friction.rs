//! Drag, and the damping of springs: the forces that depend on velocity.
//!
//! Splitting schemes let them act alone for a while, which is stable at any strength. The others
//! take them as accelerations.

use super::spring::Coil;
use crate::system::System;
use crate::{Particles, Vec3, Vectors, nearest_image};

/// Rates of work, or work done.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    pub drag: f64,
    pub damping: f64,
    pub drivers: f64,
}

/// A damper's axis, the speed of stretching, and how freely each end moves.
struct Damper {
    ends: [usize; 2],
    axis: Vec3,
    speed: f64,
    mobility: [f64; 2],
}

impl Damper {
    #[inline(always)]
    fn new(p: &Particles, a: usize, b: usize, wrap: Option<Vec3>) -> Self {
        let apart = nearest_image(p.position.get(b) - p.position.get(a), wrap);
        let axis = apart * (1.0 / apart.length().max(f64::MIN_POSITIVE));
        let mobility = [a, b].map(|end| if p.is_free(end) { p.inverse_mass[end] } else { 0.0 });
        Self {
            ends: [a, b],
            axis,
            speed: (p.velocity.get(b) - p.velocity.get(a)).dot(axis),
            mobility,
        }
    }

    /// Draws the ends together, with a force or an impulse.
    #[inline(always)]
    fn pull(&self, amount: f64, motion: &mut Vectors) {
        motion.add(self.ends[0], self.axis * (amount * self.mobility[0]));
        motion.add(self.ends[1], self.axis * -(amount * self.mobility[1]));
    }

    /// The speed at which driven ends stretch it.
    #[inline(always)]
    fn driven_speed(&self, p: &Particles) -> f64 {
        let along =
            |end: usize| if p.is_free(end) { 0.0 } else { p.velocity.get(end).dot(self.axis) };
        along(self.ends[1]) - along(self.ends[0])
    }
}

impl System {
    pub fn has_friction(&self) -> bool {
        self.scene.drag.rate > 0.0 || self.scene.drag.quadratic > 0.0 || self.forces.springs.damped
    }

    /// The fastest rate at which friction changes a velocity.
    pub fn friction_rate(&self) -> f64 {
        let mut rate = self.scene.drag.rate;
        if self.scene.drag.quadratic > 0.0 {
            let fastest = self
                .state
                .particles
                .velocity
                .iter()
                .fold(0.0, |most, v| v.length_squared().max(most));
            rate += 2.0 * self.scene.drag.quadratic * fastest.sqrt();
        }
        if self.forces.springs.damped {
            let mobility = &self.state.particles.inverse_mass;
            let of = |coil: &Coil| coil.law.damping * (mobility[coil.a] + mobility[coil.b]);
            // Dampers act on the fastest modes, which hold little of the energy for long.
            rate += 0.3 * self.forces.springs.coils.iter().map(of).fold(0.0, f64::max);
        }
        rate
    }

    /// Lets friction alone act for a time. A step that brakes twice goes `backward` the second
    /// time, which makes it symmetric and so of second order.
    #[inline]
    pub fn brake(&mut self, time: f64, backward: bool) {
        if !self.has_friction() {
            return;
        }
        if backward {
            self.damp(time, true);
        }
        self.drag(time);
        if !backward {
            self.damp(time, false);
        }
    }

    /// The exact solution of dv/dt = −(rate + quadratic·|v|)·v.
    fn drag(&mut self, time: f64) {
        let (rate, quadratic) = (self.scene.drag.rate, self.scene.drag.quadratic);
        let kept = libm::exp(-rate * time);
        if quadratic > 0.0 {
            let span = if rate * time.abs() > 1e-6 {
                (1.0 - kept) / rate
            } else {
                time * (1.0 - 0.5 * rate * time)
            };
            let before = self.kinetic_energy();
            let p = &mut self.state.particles;
            for i in (0..p.len()).filter(|&i| p.hold[i] == crate::Hold::Free) {
                let v = p.velocity.get(i);
                p.velocity.set(i, v * (kept / (1.0 + quadratic * span * v.length())));
            }
            self.state.books.flows.drag += self.kinetic_energy() - before;
        } else if rate > 0.0 {
            if self.keeps_books {
                self.state.books.flows.drag += self.kinetic_energy() * (kept * kept - 1.0);
            }
            let p = &mut self.state.particles;
            (0..self.dimensions)
                .for_each(|axis| p.velocity[axis].iter_mut().for_each(|v| *v *= kept));
            if !self.forces.drives.is_empty() {
                self.forces.drives.place(self.state.clock.time, p);
                self.moved();
            }
        }
    }

    fn damp(&mut self, time: f64, backward: bool) {
        if !self.forces.springs.damped {
            return;
        }
        self.forces.prepare(&self.state);
        let (p, flows, wrap) =
            (&mut self.state.particles, &mut self.state.books.flows, self.scene.wrap());
        each_damper(&self.forces.springs.coils, backward, |a, b, damping| {
            let damper = Damper::new(p, a, b, wrap);
            // The speed falls by 1 + x + x²/2, which is eˣ to second order and never overshoots.
            let x = damping * time * (damper.mobility[0] + damper.mobility[1]);
            let share = (1.0 + 0.5 * x) / (1.0 + x * (1.0 + 0.5 * x));
            let impulse = damper.speed * damping * time * share;
            flows.damping -= impulse * damper.speed * (1.0 - 0.5 * x * share);
            flows.drivers += impulse * damper.driven_speed(p);
            damper.pull(impulse, &mut p.velocity);
        });
    }

    /// Adds friction to the accelerations, and returns every rate of work.
    pub fn add_friction(&mut self) -> Work {
        let mut power = Work { drivers: self.drive_power, ..Work::default() };
        if !self.has_friction() {
            return power;
        }
        self.accelerated = false;
        let (p, drag, acceleration) =
            (&self.state.particles, &self.scene.drag, &mut self.acceleration);
        for (i, v) in p.velocity.iter().enumerate().filter(|entry| p.is_free(entry.0)) {
            let rate = drag.rate + drag.quadratic * v.length();
            acceleration.add(i, v * -rate);
            power.drag -= p.mass[i] * rate * v.length_squared();
        }
        each_damper(&self.forces.springs.coils, false, |a, b, damping| {
            let damper = Damper::new(p, a, b, self.scene.wrap());
            let tension = damping * damper.speed;
            damper.pull(tension, acceleration);
            power.damping -= tension * damper.speed;
            power.drivers += tension * damper.driven_speed(p);
        });
        power
    }

    pub fn book_work(&mut self, power: Work, time: f64) {
        let flows = &mut self.state.books.flows;
        flows.drag += power.drag * time;
        flows.damping += power.damping * time;
        flows.drivers += power.drivers * time;
    }
}

#[inline(always)]
fn each_damper(coils: &[Coil], backward: bool, mut damper: impl FnMut(usize, usize, f64)) {
    let nth = |place: usize, count: usize| if backward { count - 1 - place } else { place };
    for coil in (0..coils.len())
        .map(|place| &coils[nth(place, coils.len())])
        .filter(|coil| coil.law.damping > 0.0)
    {
        // Every other spring first: neighbours share a particle, and would wait for each other.
        let evens = coil.count.div_ceil(2);
        for place in (0..coil.count).map(|place| nth(place, coil.count)) {
            let k = if place < evens { 2 * place } else { 2 * (place - evens) + 1 };
            damper(coil.a + k, coil.b + k, coil.law.damping);
        }
    }
}
