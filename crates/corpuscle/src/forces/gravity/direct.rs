//! The exact sum over all pairs, each pair taken once.

use super::law::Law;
use crate::columns::{LANES, level, total};
use crate::forces::World;
use crate::{Vec3, Vectors};
use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

/// Up to this many particles, packing them for SIMD costs more than it saves.
const FEW: usize = 8;

/// Eight particles side by side. Lanes that are not used have no mass.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block {
    position: [[f64; LANES]; 3],
    residue: [[f64; LANES]; 3],
    /// G·m.
    mass: [f64; LANES],
    acceleration: [[f64; LANES]; 3],
}

#[derive(Clone, Default)]
pub(super) struct Direct {
    sources: Vec<Block>,
    tracers: Vec<Block>,
}

/// The particles by index: those that pull, and those that only feel.
#[derive(Clone, Default)]
pub(super) struct Cast {
    pub massive: Vec<u32>,
    pub tracers: Vec<u32>,
}

impl Direct {
    pub fn accelerate(
        &mut self,
        law: Law,
        g: f64,
        cast: &Cast,
        world: &World,
        acceleration: &mut Vectors,
    ) {
        if world.particles.len() <= FEW {
            return pull_few(law, g, world, acceleration);
        }
        pack(&mut self.sources, &cast.massive, g, world);
        pack(&mut self.tracers, &cast.tracers, g, world);
        let (sources, tracers, count) =
            (&mut self.sources[..], &mut self.tracers[..], cast.massive.len());
        match (world.dimensions, world.residue.is_some()) {
            (2, false) => {
                dispatch!(level(), simd => pull::<_, 2, false>(simd, law, sources, count, tracers))
            }
            (_, false) => {
                dispatch!(level(), simd => pull::<_, 3, false>(simd, law, sources, count, tracers))
            }
            (_, true) => {
                dispatch!(level(), simd => pull::<_, 3, true>(simd, law, sources, count, tracers))
            }
        }
        for (blocks, indices) in [(&self.sources, &cast.massive), (&self.tracers, &cast.tracers)] {
            for (place, &index) in indices.iter().enumerate() {
                let block = &blocks[place / LANES];
                acceleration.add(
                    index as usize,
                    Vec3::from_fn(|axis| block.acceleration[axis][place % LANES]),
                );
            }
        }
    }

    pub fn potential(&mut self, law: Law, g: f64, cast: &Cast, world: &World) -> f64 {
        pack(&mut self.sources, &cast.massive, 1.0, world);
        -g * dispatch!(level(), simd => depth(simd, law, &self.sources, cast.massive.len()))
    }
}

fn pack(blocks: &mut Vec<Block>, indices: &[u32], g: f64, world: &World) {
    blocks.clear();
    blocks.resize(indices.len().div_ceil(LANES), Block::default());
    for (place, index) in indices.iter().map(|&index| index as usize).enumerate() {
        let (block, lane) = (&mut blocks[place / LANES], place % LANES);
        block.mass[lane] = g * world.particles.mass[index];
        for axis in 0..world.dimensions {
            block.position[axis][lane] = world.particles.position[axis][index];
            block.residue[axis][lane] = world.residue.map_or(0.0, |residue| residue[axis][index]);
        }
    }
}

fn pull_few(law: Law, g: f64, world: &World, acceleration: &mut Vectors) {
    let (p, count) = (world.particles, world.particles.len().min(FEW));
    let (mut position, mut residue, mut sum) =
        ([Vec3::ZERO; FEW], [Vec3::ZERO; FEW], [Vec3::ZERO; FEW]);
    for i in 0..count {
        (position[i], residue[i]) =
            (p.position.get(i), world.residue.map_or(Vec3::ZERO, |residue| residue.get(i)));
        for j in 0..i {
            let apart = (position[j] - position[i]) + (residue[j] - residue[i]);
            let pull = g * law.pull(apart.length_squared());
            sum[i] += apart * (pull * p.mass[j]);
            sum[j] -= apart * (pull * p.mass[i]);
        }
    }
    (0..count).for_each(|i| acceleration.add(i, sum[i]));
}

/// The vectors from one particle of `from` to each of `to`, and their squares.
#[inline(always)]
fn apart<S: Simd, const D: usize, const FINE: bool>(
    simd: S,
    from: &Block,
    lane: usize,
    to: &Block,
) -> ([f64x8<S>; D], f64x8<S>) {
    let mut apart = [f64x8::splat(simd, 0.0); D];
    for (axis, apart) in apart.iter_mut().enumerate() {
        *apart = f64x8::from_slice(simd, &to.position[axis]) - from.position[axis][lane];
        if FINE {
            *apart += f64x8::from_slice(simd, &to.residue[axis]) - from.residue[axis][lane];
        }
    }
    let mut squared = apart[0] * apart[0];
    for &along in &apart[1..] {
        squared += along * along;
    }
    (apart, squared)
}

#[simd]
fn pull<S: Simd, const D: usize, const FINE: bool>(
    simd: S,
    law: Law,
    sources: &mut [Block],
    count: usize,
    tracers: &mut [Block],
) {
    for first in 0..sources.len() {
        let (own, later) = sources[first..].split_at_mut(1);
        let own = &mut own[0];
        for lane in 0..LANES.min(count - first * LANES) {
            // Inside its own block a pair is met from both ends, and a particle does not pull itself.
            let (mut sum, squared) = apart::<S, D, FINE>(simd, own, lane, own);
            let weight = law.pull(squared) * f64x8::from_slice(simd, &own.mass);
            for sum in &mut sum {
                *sum *= weight;
            }
            for others in [&mut *later, &mut *tracers] {
                for other in others {
                    let (apart, squared) = apart::<S, D, FINE>(simd, own, lane, other);
                    let pull = law.pull(squared);
                    let (here, there) =
                        (pull * f64x8::from_slice(simd, &other.mass), pull * own.mass[lane]);
                    for axis in 0..D {
                        sum[axis] += apart[axis] * here;
                        let column = &mut other.acceleration[axis];
                        (f64x8::from_slice(simd, column) - apart[axis] * there).store_slice(column);
                    }
                }
            }
            for (column, sum) in own.acceleration.iter_mut().zip(sum) {
                column[lane] += total(sum);
            }
        }
    }
}

/// Σ mᵢ·mⱼ·depth over the pairs.
#[simd]
fn depth<S: Simd>(simd: S, law: Law, sources: &[Block], count: usize) -> f64 {
    let mut all = 0.0;
    for place in 0..count {
        let (own, lane) = (&sources[place / LANES], place % LANES);
        let mut later_mass = own.mass;
        later_mass[..=lane].fill(0.0);
        let mut sum = law.depth(apart::<S, 3, false>(simd, own, lane, own).1)
            * f64x8::from_slice(simd, &later_mass);
        for other in &sources[place / LANES + 1..] {
            sum += law.depth(apart::<S, 3, false>(simd, own, lane, other).1)
                * f64x8::from_slice(simd, &other.mass);
        }
        all += own.mass[lane] * total(sum);
    }
    all
}
