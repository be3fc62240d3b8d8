//! The springs of lattices, a vector of neighbours at a time.
//!
//! Particles are taken in blocks that fit the cache. A spring between two blocks is met by both.
//! What pulls on first and on second ends is summed apart, so no write waits for the one before, and
//! each sum is in the order of the strands, however wide the vectors and the blocks.

use super::{Coil, Law, World};
use crate::columns::LANES;
use crate::real::{Real, Wrap, by_lanes, dot, widest};
use crate::{Vec3, Vectors, threads};

/// The part of a coil whose ends each lie in one block.
#[derive(Clone, Copy)]
struct Piece {
    coil: Coil,
    /// Where each end is summed. An end in another block goes past the sums that are read.
    places: [usize; 2],
}

#[derive(Clone, Default)]
pub(super) struct Stencil {
    blocks: Vec<Vec<Piece>>,
    size: usize,
    springs: usize,
    /// For each thread, a column for each end and axis. They are zero between blocks.
    sums: Vec<Vec<f64>>,
}

impl Stencil {
    pub fn lay_out<'a>(&mut self, coils: impl Iterator<Item = &'a Coil> + Clone, particles: usize) {
        let rows = coils.clone().filter(|coil| coil.count > 1).map(|coil| coil.a.abs_diff(coil.b));
        let wanted = (8 * rows.max().unwrap_or(0)).clamp(2048, 32_768);
        let size = wanted.min(particles).max(1).next_multiple_of(LANES);
        if size != self.size {
            self.sums.clear();
        }
        (self.size, self.springs) = (size, 0);
        self.blocks.resize_with(particles.div_ceil(size), Vec::new);
        self.blocks.iter_mut().for_each(Vec::clear);
        for mut rest in coils.copied() {
            self.springs += rest.count;
            while rest.count > 0 {
                let (a, b, elsewhere) = (rest.a % size, rest.b % size, size + LANES);
                let coil = Coil { count: rest.count.min(size - a.max(b)), ..rest };
                if rest.a / size == rest.b / size {
                    self.blocks[rest.a / size].push(Piece { coil, places: [a, b] });
                } else {
                    self.blocks[rest.a / size].push(Piece { coil, places: [a, elsewhere] });
                    self.blocks[rest.b / size].push(Piece { coil, places: [elsewhere, b] });
                }
                rest = rest.after(coil.count);
            }
        }
    }

    /// Sets each acceleration to `base` and what these springs add to it.
    pub fn set(&mut self, base: Vec3, world: &World, acceleration: &mut Vectors) {
        if self.springs == 0 {
            return (0..world.dimensions).for_each(|axis| acceleration[axis].fill(base[axis]));
        }
        // Columns a power of two apart would take each other's places in the cache.
        let stride = 2 * self.size + 11 * LANES;
        let blocks = acceleration.parts(world.particles.len(), self.size).zip(&self.blocks);
        threads::share_with(
            self.springs,
            &mut self.sums,
            blocks,
            |sums, ((first, out), pieces)| {
                sums.resize(6 * stride, 0.0);
                let block = Block { first, pieces, base, world, stride };
                if world.dimensions == 2 {
                    block.set::<2>(sums, out)
                } else {
                    block.set::<3>(sums, out)
                }
            },
        );
    }
}

struct Block<'a> {
    first: usize,
    pieces: &'a [Piece],
    base: Vec3,
    world: &'a World<'a>,
    stride: usize,
}

impl Block<'_> {
    #[inline(never)]
    fn set<const D: usize>(&self, sums: &mut [f64], out: [&mut [f64]; 3]) {
        widest!(zero => self.sum::<_, D>(zero, sums, out));
    }

    #[inline(always)]
    fn sum<R: Real, const D: usize>(&self, zero: R, sums: &mut [f64], out: [&mut [f64]; 3]) {
        let (p, wrap) = (self.world.particles, Wrap::new(self.world.wrap));
        let mut columns = sums.chunks_exact_mut(self.stride);
        let mut sums: [[&mut [f64]; D]; 2] =
            std::array::from_fn(|_| std::array::from_fn(|_| columns.next().unwrap_or_default()));
        for &Piece { coil, places } in self.pieces {
            let wide = coil.in_vectors(R::WIDTH, p.len());
            let length = coil.count.max(wide.next_multiple_of(R::WIDTH));
            let (from, to) =
                (p.position.run::<D>(coil.a, length), p.position.run::<D>(coil.b, length));
            let [firsts, seconds] = &mut sums;
            let (firsts, seconds) =
                (cut(firsts, places[0], length), cut(seconds, places[1], length));
            let (proportional, linear) = (coil.law.is_proportional(), coil.law.is_linear());
            by_lanes!(zero, k < coil.count, wide, {
                let (law, mut apart) = (Law::alike(zero, &coil.law), [zero; D]);
                for axis in 0..D {
                    let plain = zero.read(to[axis], k) - zero.read(from[axis], k);
                    apart[axis] = wrap.shortest(axis, plain);
                }
                let pull =
                    if proportional { law.stiffness } else { law.pull(dot(apart, apart), linear) };
                let pull = pull.first(coil.count - k);
                for axis in 0..D {
                    (apart[axis] * pull).add_to(firsts[axis], k);
                    (apart[axis] * pull).add_to(seconds[axis], k);
                }
            });
        }
        let [firsts, seconds] = sums;
        for (axis, ((out, firsts), seconds)) in out.into_iter().zip(firsts).zip(seconds).enumerate()
        {
            let (base, forces) = (self.base[axis], firsts.iter_mut().zip(seconds));
            let particles = out.iter_mut().zip(&p.inverse_mass[self.first..]);
            for ((out, mobility), (first, second)) in particles.zip(forces) {
                *out = base + (std::mem::take(first) - std::mem::take(second)) * mobility;
            }
        }
    }
}

#[inline(always)]
fn cut<'a, const D: usize>(
    columns: &'a mut [&mut [f64]; D],
    first: usize,
    count: usize,
) -> [&'a mut [f64]; D] {
    let mut runs: [&mut [f64]; D] = std::array::from_fn(|_| Default::default());
    for (run, column) in runs.iter_mut().zip(columns) {
        *run = &mut column[first..][..count];
    }
    runs
}
