//! The Lennard-Jones force: 4ε·((σ/r)¹² − (σ/r)⁶) between particles that have mass.

use super::{Force, World};
use crate::{Neighbours, Vec3, Vectors, limits, nearest_image, scene};

/// How far beyond the cutoff pairs are listed, in σ.
const SKIN: f64 = 0.4;

#[derive(Clone, Default)]
pub(crate) struct LennardJones {
    epsilon: f64,
    sigma: f64,
    cutoff: f64,
    /// Sorted, so that the order of the sums does not depend on when the list was made.
    pairs: Vec<[u32; 2]>,
    /// Where the particles were then.
    anchors: Vectors,
    neighbours: Neighbours,
    pub crowded: bool,
}

impl LennardJones {
    pub fn new(law: &scene::LennardJones) -> Self {
        Self { epsilon: law.epsilon, sigma: law.sigma, cutoff: law.reach(), ..Self::default() }
    }

    /// (σ/r)⁶, from 1/r².
    #[inline(always)]
    fn sixth(&self, inverse_squared: f64) -> f64 {
        let ratio = self.sigma * self.sigma * inverse_squared;
        ratio * ratio * ratio
    }

    fn energy(&self, squared: f64) -> f64 {
        let sixth = self.sixth(1.0 / squared);
        4.0 * self.epsilon * sixth * (sixth - 1.0)
    }

    /// Calls `pair` with the indices, `xᵢ − xⱼ` and its square for each pair within the cutoff.
    #[inline(always)]
    fn each_pair(&mut self, world: &World, mut pair: impl FnMut(&Self, usize, usize, Vec3, f64)) {
        self.list(world);
        let position = &world.particles.position;
        for [i, j] in self.pairs.iter().map(|pair| pair.map(|index| index as usize)) {
            let apart = nearest_image(position.get(i) - position.get(j), world.wrap);
            let squared = apart.length_squared();
            // Particles at one point have no direction to part in.
            if squared < self.cutoff * self.cutoff && squared > 0.0 {
                pair(self, i, j, apart, squared);
            }
        }
    }

    fn list(&mut self, world: &World) {
        let (p, leash) = (world.particles, 0.5 * SKIN * self.sigma);
        let stayed = |(now, then): (Vec3, Vec3)| {
            nearest_image(now - then, world.wrap).length_squared() < leash * leash
        };
        if self.anchors.len() == p.len() && p.position.iter().zip(self.anchors.iter()).all(stayed) {
            return;
        }
        self.anchors.clone_from(&p.position);
        self.pairs.clear();
        let reach = self.cutoff + 2.0 * leash;
        self.neighbours.within(&p.position, world.dimensions, reach, world.wrap, |i, j, _| {
            if p.mass[i] > 0.0 && p.mass[j] > 0.0 && self.pairs.len() < limits::NEAR_PAIRS {
                self.pairs.push([i.min(j) as u32, i.max(j) as u32]);
            }
        });
        self.crowded = self.pairs.len() == limits::NEAR_PAIRS;
        self.pairs.sort_unstable_by_key(|&[i, j]| u64::from(i) << 32 | u64::from(j));
        self.pairs.dedup();
    }
}

impl Force for LennardJones {
    fn prepare(&mut self, _: &World) {
        self.anchors.resize(0);
        self.pairs.clear();
    }

    fn accelerate(&mut self, world: &World, acceleration: &mut Vectors) {
        let mobility = &world.particles.inverse_mass;
        self.each_pair(world, |law, i, j, apart, squared| {
            let inverse = 1.0 / squared;
            let sixth = law.sixth(inverse);
            let force = apart * (24.0 * law.epsilon * sixth * (2.0 * sixth - 1.0) * inverse);
            acceleration.add(i, force * mobility[i]);
            acceleration.add(j, force * -mobility[j]);
        });
    }

    fn potential(&mut self, world: &World) -> f64 {
        let (shift, mut sum) = (self.energy(self.cutoff * self.cutoff), 0.0);
        self.each_pair(world, |law, _, _, _, squared| sum += law.energy(squared) - shift);
        sum
    }
}
