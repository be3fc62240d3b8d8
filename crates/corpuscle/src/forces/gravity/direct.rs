//! The exact sum over all pairs.

use super::law::Law;
use crate::columns::{LANES, level, total};
use crate::forces::World;
use crate::real::Lanes;
use crate::{Vec3, Vectors, threads};
use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

/// Up to this many particles, packing them for SIMD costs more than it saves.
const FEW: usize = 8;
/// Up to this many masses, meeting each pair from both ends is faster than sharing it.
const ONE_SIDED: usize = 16;
/// Blocks that stay in the first cache while eight particles meet them.
const TILE: usize = 32;
/// Fewer masses than this are not worth dealing out.
const DEALT: usize = 256;
/// Into how many sums many pairs are dealt, however many threads there are.
const HANDS: usize = 16;

/// Eight particles side by side. Lanes that are not used have no mass.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block {
    position: [[f64; LANES]; 3],
    /// G·m.
    mass: [f64; LANES],
    residue: [[f64; LANES]; 3],
}

/// The accelerations of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Sums([[f64; LANES]; 3]);

#[derive(Clone, Default)]
pub(super) struct Direct {
    sources: Vec<Block>,

    sums: Vec<Sums>,
}

/// The particles by index: those that pull, and those that only feel.
#[derive(Clone, Default)]
pub(super) struct Cast {
    pub massive: Vec<u32>,
    pub tracers: Vec<u32>,
}

/// What the kernels read.
#[derive(Clone, Copy)]
struct Sources<'a> {
    law: Law,
    blocks: &'a [Block],
    count: usize,
    /// Whether positions have residues.
    fine: bool,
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
        if !cast.tracers.is_empty() {
            self.probe(law, g, [&cast.massive, &cast.tracers], world, acceleration);
        } else {
            pack(&mut self.sources, &cast.massive, g, world);
        }
        let (blocks, count) = (&self.sources[..], cast.massive.len());
        let sources = Sources { law, blocks, count, fine: world.residue.is_some() };
        let hands = if count < DEALT { 1 } else { HANDS };
        self.sums.clear();
        self.sums.resize(hands * blocks.len(), Sums::default());
        if count <= ONE_SIDED {
            dispatch!(level(), simd => feel(simd, sources, blocks, &mut self.sums));
        } else {
            let hands_of_sums = self.sums.chunks_mut(blocks.len()).enumerate();
            threads::share(sources.cost(), hands_of_sums, |(hand, sums)| {
                dispatch!(level(), simd => exchange(simd, sources, hand, hands, sums));
            });
            let (first, others) = self.sums.split_at_mut(blocks.len());
            for other in others.chunks(blocks.len()) {
                for (sums, other) in first.iter_mut().zip(other) {
                    let pairs = sums.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
                    pairs.for_each(|(sum, other)| *sum += other);
                }
            }
        }
        let out = &mut acceleration.0.each_mut().map(Vec::as_mut_slice)[..world.dimensions];
        for (sums, indices) in self.sums.iter().zip(cast.massive.chunks(LANES)) {
            sums.add_to(out, 0, indices);
        }
    }

    /// Adds the pull of some particles on others, in ascending order, which do not pull back.
    pub fn probe(
        &mut self,
        law: Law,
        g: f64,
        [pulling, feeling]: [&[u32]; 2],
        world: &World,
        acceleration: &mut Vectors,
    ) {
        pack(&mut self.sources, pulling, g, world);
        let (blocks, count) = (&self.sources[..], pulling.len());
        let sources = Sources { law, blocks, count, fine: world.residue.is_some() };
        let size = (100_000 / (count + 4)).next_multiple_of(LANES).max(LANES);
        let (cost, parts) = (
            feeling.len().saturating_mul(count + 4),
            acceleration.parts(world.particles.len(), size),
        );
        threads::share(cost, parts, |(first, mut out)| {
            let before = |end: usize| feeling.partition_point(|&index| (index as usize) < end);
            let own = &feeling[before(first)..before(first + size)];
            dispatch!(level(), simd => for indices in own.chunks(LANES) {
                let mut sums = [Sums::default()];
                feel(simd, sources, &[Block::of(indices, 0.0, world)], &mut sums);
                sums[0].add_to(&mut out[..world.dimensions], first, indices);
            });
        });
    }

    pub fn potential(&mut self, law: Law, g: f64, cast: &Cast, world: &World) -> f64 {
        pack(&mut self.sources, &cast.massive, 1.0, world);
        let sources =
            Sources { law, blocks: &self.sources, count: cast.massive.len(), fine: false };
        let mut depths = [0.0; HANDS];
        let hands = if sources.count < DEALT { 1 } else { HANDS };
        threads::share(sources.cost(), depths[..hands].iter_mut().enumerate(), |(hand, sum)| {
            *sum = dispatch!(level(), simd => depth(simd, sources, hand, hands));
        });
        -g * depths.iter().sum::<f64>()
    }
}

/// The first of eight ascending indices, if they follow each other.
#[inline(always)]
fn unbroken(indices: &[u32]) -> Option<usize> {
    (*indices.get(LANES - 1)? == indices[0] + LANES as u32 - 1).then_some(indices[0] as usize)
}

impl Block {
    #[inline(always)]
    fn of(indices: &[u32], g: f64, world: &World) -> Self {
        let (mut block, start) = (Self::default(), unbroken(indices));
        let take = |lanes: &mut [f64; LANES], column: &[f64]| match start {
            Some(start) => lanes.copy_from_slice(&column[start..start + LANES]),
            None => lanes.iter_mut().zip(indices).for_each(|(lane, &i)| *lane = column[i as usize]),
        };
        take(&mut block.mass, &world.particles.mass);
        block.mass = block.mass.map(|mass| g * mass);
        for axis in 0..3 {
            take(&mut block.position[axis], &world.particles.position[axis]);
            if let Some(residue) = world.residue {
                take(&mut block.residue[axis], &residue[axis]);
            }
        }
        block
    }
}

impl Sums {
    /// The columns start at the particle `first`.
    #[inline(always)]
    fn add_to(&self, columns: &mut [&mut [f64]], first: usize, indices: &[u32]) {
        for (column, sums) in columns.iter_mut().zip(&self.0) {
            match unbroken(indices) {
                Some(start) => (column[start - first..][..LANES].iter_mut().zip(sums))
                    .for_each(|(out, sum)| *out += sum),
                None => (indices.iter().zip(sums))
                    .for_each(|(&i, sum)| column[i as usize - first] += sum),
            }
        }
    }
}

fn pack(blocks: &mut Vec<Block>, indices: &[u32], g: f64, world: &World) {
    blocks.clear();
    blocks.extend(indices.chunks(LANES).map(|indices| Block::of(indices, g, world)));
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

impl Sources<'_> {
    /// Of meeting every pair once.
    fn cost(&self) -> usize {
        self.count.saturating_mul(self.count / 3)
    }

    /// The vectors from one source to each particle of a block, and their squares.
    #[inline(always)]
    fn apart<S: Simd>(&self, simd: S, place: usize, to: &Block) -> ([f64x8<S>; 3], f64x8<S>) {
        let (from, lane) = (&self.blocks[place / LANES], place % LANES);
        let mut apart = [f64x8::splat(simd, 0.0); 3];
        for (axis, apart) in apart.iter_mut().enumerate() {
            *apart = f64x8::from_slice(simd, &to.position[axis]) - from.position[axis][lane];
            if self.fine {
                *apart += f64x8::from_slice(simd, &to.residue[axis]) - from.residue[axis][lane];
            }
        }
        (apart, apart[0] * apart[0] + apart[1] * apart[1] + apart[2] * apart[2])
    }

    #[inline(always)]
    fn mass(&self, place: usize) -> f64 {
        self.blocks[place / LANES].mass[place % LANES]
    }
}

/// Sets the accelerations of some blocks. A particle does not pull itself.
#[inline(always)]
fn feel<S: Simd>(simd: S, sources: Sources, targets: &[Block], sums: &mut [Sums]) {
    for (target, sums) in targets.iter().zip(sums) {
        let mut sum = [f64x8::splat(simd, 0.0); 3];
        for place in 0..sources.count {
            let (apart, squared) = sources.apart(simd, place, target);
            let pull = sources.law.pull(Lanes(simd, squared)).1 * sources.mass(place);
            for axis in 0..3 {
                sum[axis] -= apart[axis] * pull;
            }
        }
        sums.0 = sum.map(f64x8::to_array);
    }
}

/// Every so many blocks meet themselves and those before them, each pair once.
#[simd]
fn exchange<S: Simd>(simd: S, sources: Sources, hand: usize, hands: usize, sums: &mut [Sums]) {
    for row in (hand..sources.blocks.len()).step_by(hands) {
        let places = row * LANES..sources.count.min((row + 1) * LANES);
        let (earlier, own) = sums[..=row].split_at_mut(row);
        let blocks = &sources.blocks[row..=row];
        feel(simd, Sources { blocks, count: places.len(), ..sources }, blocks, own);
        for (others, reactions) in sources.blocks.chunks(TILE).zip(earlier.chunks_mut(TILE)) {
            for place in places.clone() {
                let (mut sum, mass) = ([f64x8::splat(simd, 0.0); 3], sources.mass(place));
                for (other, reaction) in others.iter().zip(&mut *reactions) {
                    let (apart, squared) = sources.apart(simd, place, other);
                    let pull = sources.law.pull(Lanes(simd, squared)).1;
                    let (here, there) = (pull * f64x8::from_slice(simd, &other.mass), pull * mass);
                    for (axis, column) in reaction.0.iter_mut().enumerate() {
                        sum[axis] += apart[axis] * here;
                        (f64x8::from_slice(simd, column) - apart[axis] * there).store_slice(column);
                    }
                }
                for (column, sum) in own[0].0.iter_mut().zip(sum) {
                    column[place % LANES] += total(sum);
                }
            }
        }
    }
}

/// Σ mᵢ·mⱼ·depth over the pairs that every so many particles make with those before them.
#[simd]
fn depth<S: Simd>(simd: S, sources: Sources, hand: usize, hands: usize) -> f64 {
    let mut all = 0.0;
    for place in (hand..sources.count).step_by(hands) {
        let mut sum = f64x8::splat(simd, 0.0);
        for (row, other) in sources.blocks[..=place / LANES].iter().enumerate() {
            let mut mass = other.mass;
            if row == place / LANES {
                mass[place % LANES..].fill(0.0);
            }
            let depth = sources.law.depth(Lanes(simd, sources.apart(simd, place, other).1)).1;
            sum += depth * f64x8::from_slice(simd, &mass);
        }
        all += sources.mass(place) * total(sum);
    }
    all
}
