//! The pull of a group's lists on its bodies, in single or double precision.
//!
//! Each body has a lane of its own and meets the sources in the order of the lists, so the width of
//! the vectors has no bearing on the bits.

use super::cells::{Cells, LEAF};
use super::order::Point;
use super::walk::{Fate, Lists};
use super::{COINCIDENT, Law};
use crate::Vec3;
use fearless_simd::{f64x4, prelude::*};
use fearless_simd_macros::simd;

/// Sources summed in the kernel's precision before the sum moves to double.
const BATCH: usize = 512;
/// The lanes of the widest vectors.
const WIDEST: usize = 16;

pub(super) trait Precision: SimdFloatElement + Default + PartialOrd + Into<f64> {
    type Lanes<S: Simd>: SimdFloat<S, Element = Self>;
    fn from_double(value: f64) -> Self;
}

impl Precision for f32 {
    type Lanes<S: Simd> = S::f32s;
    #[inline(always)]
    fn from_double(value: f64) -> Self {
        value as f32
    }
}

impl Precision for f64 {
    type Lanes<S: Simd> = S::f64s;
    #[inline(always)]
    fn from_double(value: f64) -> Self {
        value
    }
}

/// An acceleration, and minus the potential.
pub(super) type Felt = Point;

#[derive(Clone, Default)]
pub(super) struct Kernel<P> {
    /// Position and mass, of which so many are in use.
    points: Vec<[P; 4]>,
    count: usize,
    /// The same, and `Shape::quadrupole`.
    quadrupoles: Vec<([P; 4], [P; 7])>,
}

/// A point's position from an origin, and its mass. The origin has none.
#[inline(always)]
pub(super) fn narrow<S: Simd, P: Precision>(point: &Point, origin: f64x4<S>) -> [P; 4] {
    (point.lanes(origin.simd) - origin).to_array().map(P::from_double)
}

impl<P: Precision> Kernel<P> {
    #[inline(always)]
    fn gather<S: Simd>(&mut self, tree: &Cells, lists: &Lists, origin: f64x4<S>) {
        let [monopoles, quadrupoles, leaves] =
            [Fate::Monopole, Fate::Quadrupole, Fate::Leaf].map(|fate| lists.of(fate));
        let room = monopoles.len() + LEAF * leaves.len();
        self.points.resize(room.max(self.points.len()), Default::default());
        let (points, mut count) = (&mut self.points[..], monopoles.len());
        for (out, &cell) in points.iter_mut().zip(monopoles) {
            *out = narrow(&tree.points[cell as usize], origin);
        }
        for [first, bodies] in leaves.iter().map(|&leaf| tree.links[leaf as usize]) {
            let full = &tree.order.bodies[first as usize..][..LEAF];
            for (out, body) in points[count..][..LEAF].iter_mut().zip(full) {
                *out = narrow(body, origin);
            }
            count += bodies as usize;
        }
        self.count = count;
        self.quadrupoles.resize(quadrupoles.len(), Default::default());
        for (out, &cell) in self.quadrupoles.iter_mut().zip(quadrupoles) {
            out.0 = narrow(&tree.points[cell as usize], origin);
            out.1 = tree.quadrupoles[cell as usize].map(P::from_double);
        }
    }

    /// Finds what each body feels, without its own potential, and its tide Σ m/r³, which tells what
    /// a shift of the positions does to that. It is infinite if the body is mistaken for another.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        (tree, lists, origin): (&Cells, &Lists, Vec3),
        (law, flat): (&Law, bool),
        bodies: &[Point],
        (felt, tides): (&mut [Felt], &mut [f64]),
    ) {
        let origin = Point { at: origin, mass: 0.0 }.lanes(simd);
        self.gather(tree, lists, origin);
        let (width, own_depth) = (P::Lanes::<S>::LEN, law.depth(0.0));
        let results = felt.chunks_mut(width).zip(tides.chunks_mut(width));
        for (bodies, (felt, tides)) in bodies.chunks(width).zip(results) {
            // Idle lanes copy a body, so that they meet no slow, subnormal numbers.
            let mut targets = [P::Lanes::splat(simd, P::default()); 4];
            for lane in 0..width {
                let body = narrow(&bodies[lane.min(bodies.len() - 1)], origin);
                targets.iter_mut().zip(body).for_each(|(column, value)| column[lane] = value);
            }
            let mut sums = [[0.0; WIDEST]; 6];
            let mut points = self.points[..self.count].chunks(BATCH);
            let mut cells = self.quadrupoles.chunks(BATCH);
            for _ in 0..points.len().max(cells.len()) {
                let (points, cells) = (points.next().unwrap_or(&[]), cells.next().unwrap_or(&[]));
                let pull = if flat { pull::<S, P, 2> } else { pull::<S, P, 3> };
                let batch = pull(simd, law, own_depth, &targets, points, cells);
                for (sums, batch) in sums.iter_mut().zip(&batch) {
                    sums.iter_mut()
                        .zip(batch.as_slice())
                        .for_each(|(sum, &part)| *sum += part.into());
                }
            }
            for (lane, (felt, out)) in (0..width).zip(felt.iter_mut().zip(tides)) {
                let [x, y, z, depth, tide, here] = sums.each_ref().map(|column| column[lane]);
                let own: f64 = targets[3][lane].into();
                *felt = Felt { at: Vec3::new(x, y, z), mass: depth + (here - own) * own_depth };
                *out = if here == own || here == 0.0 { tide } else { f64::INFINITY };
            }
        }
    }
}

/// The acceleration, the depth, the tide Σ m/r³, and the mass at the very same place.
/// `D` is the number of dimensions.
#[simd]
#[inline(never)]
fn pull<S: Simd, P: Precision, const D: usize>(
    simd: S,
    law: &Law,
    floor: f64,
    at: &[P::Lanes<S>; 4],
    points: &[[P; 4]],
    quadrupoles: &[([P; 4], [P; 7])],
) -> [P::Lanes<S>; 6] {
    let all = |value: P| P::Lanes::<S>::splat(simd, value);
    let number = |value: f64| all(P::from_double(value));
    let (zero, one, softening) = (number(0.0), number(1.0), number(law.softening_squared));
    let (mut sum, [mut depth, mut tide, mut here]) = ([zero; 3], [zero; 3]);
    for &(point, [xx, yy, zz, xy, yz, zx, half_trace]) in quadrupoles {
        let (apart, squared) = separation::<S, P, D>(simd, at, point);
        let inverse = one / (squared + softening).sqrt();
        let (squared, deep) = (inverse * inverse, inverse * point[3]);
        let (rows, mut turned) = ([[xx, xy, zx], [xy, yy, yz], [zx, yz, zz]], apart);
        for axis in 0..D {
            turned[axis] = apart[0] * rows[axis][0];
            for other in 1..D {
                turned[axis] += apart[other] * rows[axis][other];
            }
        }
        let mut along = turned[0] * apart[0];
        for axis in 1..D {
            along += turned[axis] * apart[axis];
        }
        let (along, pull) = (along * squared, deep * squared);
        let radial = one + (along * number(2.5) - half_trace) * squared;
        for axis in 0..D {
            sum[axis] += (apart[axis] * radial - turned[axis] * squared) * pull;
        }
        depth += deep + (along * number(0.5) - number(1.0 / 3.0) * half_trace) * pull;
        tide += pull;
    }
    let (inner, cap) = (number(law.min_distance * law.min_distance), number(law.cap));
    let (floor, coincident) = (number(floor), number(COINCIDENT));
    for &point in points {
        let ((apart, squared), mass) = (separation::<S, P, D>(simd, at, point), point[3]);
        let same = squared.simd_le(coincident);
        let (deep, pull);
        if law.min_distance > 0.0 {
            let inside = squared.simd_lt(inner);
            let distance = inside.select(squared, squared + softening).sqrt();
            let inverse = same.select(zero, one / distance);
            deep = same.select(zero, inside.select(floor - distance * cap, inverse)) * mass;
            pull = inside.select(cap, inverse * inverse) * (inverse * mass);
        } else {
            let inverse = same.select(zero, one / (squared + softening).sqrt());
            deep = inverse * mass;
            pull = deep * (inverse * inverse);
        }
        for axis in 0..D {
            sum[axis] += apart[axis] * pull;
        }
        depth += deep;
        tide += pull;
        here += same.select(all(mass), zero);
    }
    [sum[0], sum[1], sum[2], depth, tide, here]
}

/// From each body to a point, and the square of that.
#[inline(always)]
fn separation<S: Simd, P: Precision, const D: usize>(
    simd: S,
    at: &[P::Lanes<S>; 4],
    point: [P; 4],
) -> ([P::Lanes<S>; D], P::Lanes<S>) {
    let mut apart = [at[0]; D];
    for axis in 0..D {
        apart[axis] = P::Lanes::<S>::splat(simd, point[axis]) - at[axis];
    }
    let mut squared = apart[0] * apart[0];
    for apart in &apart[1..] {
        squared += *apart * *apart;
    }
    (apart, squared)
}
