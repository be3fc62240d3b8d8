//! The Lennard-Jones force: 4ε·((σ/r)¹² − (σ/r)⁶) between particles that have mass.

use super::partners::{PairLaw, Partners};
use super::{Force, World};
use crate::real::{Real, Wrap, by_lanes, widest};
use crate::{Neighbours, Vectors, limits, nearest_image, scene};

/// How far beyond the cutoff pairs are listed, in σ.
const SKIN: f64 = 0.4;

#[derive(Clone, Copy, Default)]
struct Law {
    epsilon: f64,
    sigma: f64,
    cutoff: f64,
}

impl Law {
    /// (σ/r)⁶, from 1/r².
    #[inline(always)]
    fn sixth<R: Real>(&self, inverse_squared: R) -> R {
        let ratio = inverse_squared.times(self.sigma * self.sigma);
        ratio * ratio * ratio
    }

    fn energy(&self, squared: f64) -> f64 {
        let sixth = self.sixth(1.0 / squared);
        4.0 * self.epsilon * sixth * (sixth - 1.0)
    }
}

impl PairLaw for Law {
    #[inline(always)]
    fn pull<R: Real>(&self, _: usize, squared: R) -> R {
        let (zero, reach) = (squared.constant(0.0), squared.constant(self.cutoff * self.cutoff));
        let inverse = squared.if_below(reach, squared.constant(1.0) / squared, zero);
        // Particles at one point have no direction to part in.
        let inverse = zero.if_below(squared, inverse, zero);
        let sixth = self.sixth(inverse);
        (sixth * inverse).times(48.0 * self.epsilon) * (sixth.constant(0.5) - sixth)
    }
}

#[derive(Clone, Default)]
pub(crate) struct LennardJones {
    law: Law,
    /// In ascending order. Those beyond the cutoff add nothing, so no sum depends on when they were listed.
    partners: Partners,
    /// Where the particles were then, and which had mass.
    anchors: Vectors,
    massive: Vec<bool>,
    neighbours: Neighbours,
    pairs: Vec<[u32; 2]>,
    unsorted: Partners,
    /// Whether there were too many pairs to list, which fails the tick.
    pub crowded: bool,
}

impl LennardJones {
    pub fn new(law: &scene::LennardJones) -> Self {
        let law = Law { epsilon: law.epsilon, sigma: law.sigma, cutoff: law.reach() };
        Self { law, ..Self::default() }
    }

    fn has_strayed(&self, world: &World) -> bool {
        let (position, leash) = (&world.particles.position, 0.5 * SKIN * self.law.sigma);
        let (wrap, mut strayed) = (Wrap::new(world.wrap), false);
        widest!(zero => by_lanes!(zero, i < position.len(), {
            let mut squared = zero;
            for axis in 0..world.dimensions {
                let moved = zero.read(&position[axis], i) - zero.read(&self.anchors[axis], i);
                let moved = wrap.shortest(axis, moved);
                squared += moved * moved;
            }
            strayed |= squared.any_above(0.999 * leash * leash);
        }));
        strayed
    }

    fn list(&mut self, world: &World) {
        let p = world.particles;
        if self.crowded || (self.anchors.len() == p.len() && !self.has_strayed(world)) {
            return;
        }
        self.anchors.copy_from(&p.position, world.dimensions);
        self.pairs.clear();
        let reach = self.law.cutoff + SKIN * self.law.sigma;
        self.neighbours.within(&p.position, world.dimensions, reach, world.wrap, |i, j, _| {
            if self.massive[i] && self.massive[j] && self.pairs.len() < limits::NEAR_PAIRS {
                self.pairs.push([i as u32, j as u32]);
            }
        });
        self.crowded = self.pairs.len() == limits::NEAR_PAIRS;
        if self.crowded {
            self.pairs.clear();
        }
        self.unsorted.lay_out(&self.pairs);
        self.partners.clone_from(&self.unsorted);
        for &[i, j] in &self.pairs {
            self.unsorted.add(i, j);
            self.unsorted.add(j, i);
        }
        // Turning the table over sorts it. In a small box that wraps, a pair may have been found twice.
        for j in 0..self.unsorted.particles() {
            for i in self.unsorted.of(j) {
                if world.wrap.is_none() || self.partners.last_of(i) != Some(j as u32) {
                    self.partners.add(i, j as u32);
                }
            }
        }
    }

    /// Of all the pairs that a particle is in.
    fn energy_of(&self, world: &World, i: usize) -> f64 {
        if i >= self.partners.particles() {
            return 0.0;
        }
        let (position, reach) = (&world.particles.position, self.law.cutoff * self.law.cutoff);
        let apart = |j: u32| nearest_image(position.get(j as usize) - position.get(i), world.wrap);
        let squares = self.partners.of(i).map(|j| apart(j).length_squared());
        let (near, shift) = (squares.filter(|&s| s < reach && s > 0.0), self.law.energy(reach));
        near.fold(0.0, |sum, squared| sum + (self.law.energy(squared) - shift))
    }
}

impl Force for LennardJones {
    /// A list holds for whichever particles are near its anchors, so most edits leave it be.
    fn prepare(&mut self, world: &World) {
        let massive = world.particles.mass.iter().map(|&mass| mass > 0.0);
        if !massive.clone().eq(self.massive.iter().copied()) {
            self.massive.clear();
            self.massive.extend(massive);
            self.anchors.resize(0);
            self.crowded = false;
        }
    }

    fn accelerate(&mut self, world: &World, acceleration: &mut Vectors) {
        self.list(world);
        self.partners.accelerate(&self.law, world, acceleration);
    }

    fn potential(&mut self, world: &World) -> f64 {
        self.list(world);
        let halves = (0..world.particles.len()).map(|i| self.energy_of(world, i));
        0.5 * halves.fold(0.0, |sum, energy| sum + energy)
    }

    fn potential_around(&mut self, world: &World, particle: usize) -> f64 {
        self.list(world);
        self.energy_of(world, particle)
    }
}
