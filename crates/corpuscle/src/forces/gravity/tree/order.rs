//! Puts bodies in Morton's order, so that every cell of the tree is one run of them.

use crate::columns::level;
use crate::{Particles, Vec3, threads};
use fearless_simd::{dispatch, f64x4, prelude::*};
use std::ops::Range;

/// A body, or a cell seen from afar.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Point {
    pub at: Vec3,
    pub mass: f64,
}

impl Point {
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S) -> f64x4<S> {
        f64x4::load_array(simd, [self.at.x, self.at.y, self.at.z, self.mass])
    }
}

/// The particles, with their lengths and masses multiplied.
#[derive(Clone, Copy)]
pub(super) struct Scaled<'a> {
    pub particles: &'a Particles,
    pub length: f64,
    pub mass: f64,
}

impl Scaled<'_> {
    /// Copies the particles that some keys stand for.
    fn fetch(self, keys: &[u64], bodies: &mut [Point]) {
        let (p, size) = (self.particles, threads::part(keys.len()));
        let ([x, y, z], mass) = (p.position.run(0, p.len()), &p.mass[..p.len()]);
        threads::share(
            3 * keys.len(),
            bodies.chunks_mut(size).zip(keys.chunks(size)),
            move |(bodies, keys)| {
                for (body, i) in bodies.iter_mut().zip(keys.iter().map(|&key| key as u32 as usize))
                {
                    *body = Point {
                        at: Vec3::new(x[i], y[i], z[i]) * self.length,
                        mass: mass[i] * self.mass,
                    };
                }
            },
        );
    }
}

/// The corners of the box around some points.
#[inline(always)]
pub(super) fn bounds(points: &[Point]) -> (Vec3, Vec3) {
    let (mut low, mut high) = (points[0].at, points[0].at);
    for Point { at, .. } in points {
        low = Vec3::from_fn(|axis| if at[axis] < low[axis] { at[axis] } else { low[axis] });
        high = Vec3::from_fn(|axis| if at[axis] > high[axis] { at[axis] } else { high[axis] });
    }
    (low, high)
}

#[derive(Clone, Default)]
pub(super) struct Order {
    pub bodies: Vec<Point>,
    /// Morton's key above the particle's index. Keys are relative to the run that was last sorted.
    keys: Vec<u64>,
    spare: Vec<u64>,
}

impl Order {
    /// Starts from the particles at some indices, not yet sorted.
    pub fn fill(&mut self, indices: &[u32], particles: Scaled) {
        self.keys.clear();
        self.keys.extend(indices.iter().map(|&index| u64::from(index)));
        self.bodies.reserve((indices.len() + super::cells::LEAF).saturating_sub(self.bodies.len()));
        self.bodies.resize(indices.len(), Point::default());
        particles.fetch(&self.keys, &mut self.bodies);
        self.spare.resize(indices.len(), 0);
    }

    /// The particle at each place.
    pub fn indices(&self, run: Range<usize>) -> impl Iterator<Item = usize> {
        self.keys[run].iter().map(|&key| key as u32 as usize)
    }

    /// Where a run parts into the two halves of its cell, unless all of it is at one point.
    /// A run that the keys cannot tell apart gets new ones, so the tree may be of any depth.
    pub fn halve(&mut self, run: Range<usize>, particles: Scaled) -> Option<usize> {
        let differing = |keys: &[u64]| (keys[run.start] ^ keys[run.end - 1]) >> 32;
        if differing(&self.keys) == 0 {
            self.sort(run.clone(), particles);
        }
        let bit = 1 << (32 + differing(&self.keys).checked_ilog2()?);
        Some(run.start + self.keys[run].partition_point(|key| key & bit == 0))
    }

    /// A radix sort, on as many bits as the run is likely to need.
    fn sort(&mut self, run: Range<usize>, particles: Scaled) {
        let bodies = &mut self.bodies[run.clone()];
        let (mut keys, mut spare) = (&mut self.keys[run.clone()], &mut self.spare[run]);
        let (low, high) = bounds(bodies);
        let size = high - low;
        let cells = 1023.0 / size.x.max(size.y).max(size.z).max(1e-200);
        let (passes, width) = match bodies.len() {
            ..128 => (1, 6),
            128..4096 => (3, 6),
            _ => (3, 10),
        };
        let digit =
            |key: u64, pass: u32| (key >> (32 + pass * width)) as usize & ((1 << width) - 1);
        let size = threads::part(bodies.len());
        let parts = spare.chunks_mut(size).zip(keys.chunks(size)).zip(bodies.chunks(size));
        threads::share(3 * bodies.len(), parts, move |((spare, keys), bodies)| {
            dispatch!(level(), _ => for ((out, key), body) in spare.iter_mut().zip(keys).zip(bodies) {
                let cell = |axis: usize| spread((body.at[axis] - low[axis]) * cells);
                let code = (cell(0) << 2 | cell(1) << 1 | cell(2)) >> (30 - passes * width);
                *out = u64::from(code) << 32 | u64::from(*key as u32);
            });
        });
        let mut starts = [0_u32; 1024];
        // The passes are odd in number, so the last one lands in the keys.
        for pass in 0..passes {
            starts[..1 << width].fill(0);
            spare.iter().for_each(|&key| starts[digit(key, pass) & 1023] += 1);
            let mut sum = 0;
            for start in &mut starts[..1 << width] {
                sum += std::mem::replace(start, sum);
            }
            for &key in &*spare {
                let next = &mut starts[digit(key, pass) & 1023];
                keys[*next as usize] = key;
                *next += 1;
            }
            std::mem::swap(&mut keys, &mut spare);
        }
        particles.fetch(spare, bodies);
    }
}

/// Moves each bit of the nearest whole number, which has ten, to three times its place.
#[inline(always)]
fn spread(number: f64) -> u32 {
    // Beside 2⁵² the last bit of a float counts ones.
    let bits = (number + 4_503_599_627_370_496.0).to_bits() as u32 & 1023;
    let bits = (bits | bits << 16) & 0x0300_00ff;
    let bits = (bits | bits << 8) & 0x0300_f00f;
    let bits = (bits | bits << 4) & 0x030c_30c3;
    (bits | bits << 2) & 0x0924_9249
}
