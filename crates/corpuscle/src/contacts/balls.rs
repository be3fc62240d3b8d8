//! One ball for each particle, in columns: where it may be during a slice, or until it is listed again.

use super::Motion;
use crate::columns::{find, level};
use crate::real::{Real, Wrap, by_lanes, widest};
use crate::{Particles, Vec3, Vectors, nearest_image};
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Ball {
    pub centre: Vec3,
    pub reach: f64,
}

impl Ball {
    /// Holds a particle of some radius all along a stretch of its parabola.
    pub fn swept(motion: Motion, radius: f64, time: f64) -> Self {
        let centre = motion.position + motion.velocity * (0.5 * time);
        let slack = (0..3).map(|axis| slack(centre[axis], motion.acceleration[axis], time)).sum();
        Self { centre, reach: reach(radius, motion.velocity.length_squared(), slack, time) }
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self, wrap: Option<Vec3>) -> bool {
        let reach = self.reach + other.reach;
        nearest_image(self.centre - other.centre, wrap).length_squared() <= reach * reach
    }

    pub fn holds(&self, inner: &Self, wrap: Option<Vec3>) -> bool {
        nearest_image(self.centre - inner.centre, wrap).length() < self.reach - inner.reach
    }
}

/// How far a path bends from its tangent along one axis, and a margin for rounding.
#[inline(always)]
fn slack(centre: f64, acceleration: f64, time: f64) -> f64 {
    acceleration.abs() * (0.5 * time * time) + 4e-15 * centre.abs()
}

#[inline(always)]
fn reach(radius: f64, speed_squared: f64, slack: f64, time: f64) -> f64 {
    (radius + speed_squared.sqrt() * (0.5 * time) + slack) * (1.0 + 1e-9) + 1e-99
}

#[derive(Clone, Default)]
pub(super) struct Balls {
    pub centre: Vectors,
    pub reach: Vec<f64>,
    sums: Vec<f64>,
}

impl Balls {
    #[inline(always)]
    pub fn get(&self, i: usize) -> Ball {
        Ball { centre: self.centre.get(i), reach: self.reach[i] }
    }

    pub fn set(&mut self, i: usize, ball: Ball) {
        self.centre.set(i, ball.centre);
        self.reach[i] = ball.reach;
    }

    /// Makes each [`Ball::swept`] for a whole slice.
    pub fn sweep(&mut self, p: &Particles, acceleration: &Vectors, time: f64, dimensions: usize) {
        #[simd]
        fn run<S: Simd>(
            _: S,
            balls: &mut Balls,
            p: &Particles,
            acceleration: &Vectors,
            time: f64,
            dimensions: usize,
        ) {
            for axis in 0..dimensions {
                let paths = p.position[axis].iter().zip(&p.velocity[axis]).zip(&acceleration[axis]);
                let sums = balls.reach.iter_mut().zip(&mut balls.sums);
                for ((centre, (squared, bent)), ((x, v), &a)) in
                    balls.centre[axis].iter_mut().zip(sums).zip(paths)
                {
                    *centre = x + v * (0.5 * time);
                    *squared = if axis == 0 { 0.0 } else { *squared } + v * v;
                    *bent = if axis == 0 { 0.0 } else { *bent } + slack(*centre, a, time);
                }
            }
            for ((squared, &bent), &radius) in
                balls.reach.iter_mut().zip(&balls.sums).zip(&p.radius)
            {
                *squared = reach(radius, *squared, bent, time);
            }
        }
        self.centre.resize(p.len());
        self.reach.resize(p.len(), 0.0);
        self.sums.resize(p.len(), 0.0);
        dispatch!(level(), simd => run(simd, self, p, acceleration, time, dimensions));
    }

    /// Lists those of some balls that their counterparts here do not hold.
    pub fn escaping(
        &self,
        inner: &Self,
        wrap: Option<Vec3>,
        dimensions: usize,
        found: &mut Vec<u32>,
    ) {
        let periods = Wrap::new(wrap);
        widest!(zero => by_lanes!(zero, i < self.reach.len(), {
            let mut squared = zero;
            for axis in 0..dimensions {
                let plain = zero.read(&self.centre[axis], i) - zero.read(&inner.centre[axis], i);
                let apart = periods.shortest(axis, plain);
                squared += apart * apart;
            }
            let room = zero.read(&self.reach, i) - zero.read(&inner.reach, i);
            if squared.if_below(room * zero.if_below(room, room, zero), zero, zero.constant(1.0)).any_above(0.0) {
                self.note_escapes(inner, i..i + zero.width(), wrap, found);
            }
        }));
    }

    #[cold]
    fn note_escapes(
        &self,
        inner: &Self,
        run: Range<usize>,
        wrap: Option<Vec3>,
        found: &mut Vec<u32>,
    ) {
        found.extend(run.filter(|&i| !self.get(i).holds(&inner.get(i), wrap)).map(|i| i as u32));
    }

    /// Calls `found` with each ball that comes as far as a wall, given by its number and coordinate.
    pub fn at_wall(&self, side: u32, at: f64, found: impl FnMut(usize)) {
        let sign = if side.is_multiple_of(2) { 1.0 } else { -1.0 };
        let reaches = |[x, reach]: [f64; 2]| sign * (x - at) <= reach;
        find([&self.centre[side as usize / 2], &self.reach], reaches, found);
    }

    /// Calls `found` with those of some pairs whose balls meet.
    pub fn meeting(
        &self,
        pairs: &[[u32; 2]],
        wrap: Option<Vec3>,
        dimensions: usize,
        found: &mut dyn FnMut([u32; 2]),
    ) {
        let count = self.reach.len();
        let (x, y, reach) =
            (&self.centre[0][..count], &self.centre[1][..count], &self.reach[..count]);
        let flat = |i: usize, j: usize| {
            let (dx, dy, reach) = (x[i] - x[j], y[i] - y[j], reach[i] + reach[j]);
            dx * dx + dy * dy <= reach * reach
        };
        match (dimensions, wrap) {
            (2, None) => sift(pairs, flat, found),
            _ => sift(pairs, |i, j| self.get(i).meets(&self.get(j), wrap), found),
        }
    }
}

/// Few pairs pass, at random, so the test is kept free of branches.
#[inline(always)]
fn sift(pairs: &[[u32; 2]], test: impl Fn(usize, usize) -> bool, found: &mut dyn FnMut([u32; 2])) {
    let mut passed = [[0; 2]; 256];
    for chunk in pairs.chunks(passed.len()) {
        let mut count = 0;
        for &pair in chunk {
            passed[count % 256] = pair;
            count += usize::from(test(pair[0] as usize, pair[1] as usize));
        }
        passed[..count].iter().for_each(|&pair| found(pair));
    }
}
