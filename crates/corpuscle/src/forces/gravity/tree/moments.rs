//! What a cell looks like from afar, and how wrong that view is.

use super::Law;
use super::order::Point;
use crate::Vec3;

/// The RMS pull of the second and third moments, over all directions, for a traceless norm of 1.
/// The third is three quarters of that, which fits the errors that are measured.
const SECOND: f64 = 2.12;
const THIRD: f64 = 2.4;
/// Of the fourth, only the mean of r⁴ is known. This is for a round cell, and a line has more.
const FOURTH: f64 = 1.6;
/// How far the errors of even round cells lean the same way.
const ROUND: f64 = 0.04;
/// How much more a second moment counts where the cells around have the same, as in a lattice.
const REGULAR: f64 = 3.0;

/// The means of products of the offsets from the centre of mass.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// xx, yy, zz, xy, yz, zx.
    second: [f64; 6],
    /// xxx, yyy, zzz, xxy, yyz, zzx, xyy, yzz, zxx, xyz.
    third: [f64; 10],
    /// r⁴.
    fourth: f64,
    /// No body is further out.
    pub radius: f64,
}

/// The whole that some parts make. Bodies are parts without shapes.
pub(super) fn combine(parts: &[Point], shapes: &[Shape]) -> (Point, Shape) {
    // Offsets from one of the parts keep their digits far from the origin.
    let (origin, mut mass, mut moment) = (parts[0].at, 0.0, Vec3::ZERO);
    for part in parts {
        mass += part.mass;
        moment += (part.at - origin) * part.mass;
    }
    let inverse = 1.0 / (mass + f64::MIN_POSITIVE);
    let (at, mut whole) = (origin + moment * inverse, Shape::default());
    for (place, part) in parts.iter().enumerate() {
        let (Vec3 { x, y, z }, share) = (part.at - at, part.mass * inverse);
        let mut second = [x * x, y * y, z * z, x * y, y * z, z * x];
        let [xx, yy, zz, xy, ..] = second;
        let mut third =
            [xx * x, yy * y, zz * z, xx * y, yy * z, zz * x, yy * x, zz * y, xx * z, xy * z];
        let squared = xx + yy + zz;
        let (mut radius, mut fourth) = (squared.sqrt(), squared * squared);
        if let Some(shape) = shapes.get(place) {
            let [xx, yy, zz, xy, yz, zx] = shape.second;
            let along =
                xx * x * x + yy * y * y + zz * z * z + 2.0 * (xy * x * y + yz * y * z + zx * z * x);
            let skew = shape.skew().dot(part.at - at);
            fourth += shape.fourth + 4.0 * (along + skew) + 2.0 * squared * shape.trace();
            let shift = [
                3.0 * xx * x,
                3.0 * yy * y,
                3.0 * zz * z,
                xx * y + 2.0 * xy * x,
                yy * z + 2.0 * yz * y,
                zz * x + 2.0 * zx * z,
                yy * x + 2.0 * xy * y,
                zz * y + 2.0 * yz * z,
                xx * z + 2.0 * zx * x,
                xy * z + yz * x + zx * y,
            ];
            add(&mut third, shift, 1.0);
            add(&mut third, shape.third, 1.0);
            add(&mut second, shape.second, 1.0);
            radius += shape.radius;
        }
        add(&mut whole.second, second, share);
        add(&mut whole.third, third, share);
        whole.fourth += share * fourth;
        whole.radius = if radius > whole.radius { radius } else { whole.radius };
    }
    (Point { at, mass }, whole)
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f64; N], terms: [f64; N], factor: f64) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

impl Shape {
    fn trace(&self) -> f64 {
        self.second[0] + self.second[1] + self.second[2]
    }

    /// The mean of r²·x.
    fn skew(&self) -> Vec3 {
        let [xxx, yyy, zzz, xxy, yyz, zzx, xyy, yzz, zxx, _] = self.third;
        Vec3::new(xxx + xyy + zzx, xxy + yyy + yzz, zxx + yyz + zzz)
    }

    /// Three times the second moments, then half the trace of those.
    pub fn quadrupole(&self) -> [f64; 7] {
        let [xx, yy, zz, xy, yz, zx] = self.second.map(|moment| 3.0 * moment);
        [xx, yy, zz, xy, yz, zx, 1.5 * self.trace()]
    }

    /// Near 1 where softening reaches beyond it.
    fn softness(&self, law: &Law) -> f64 {
        law.softening_squared
            / (law.softening_squared + 4.0 * self.radius * self.radius + f64::MIN_POSITIVE)
    }

    /// How far its parts' errors lean the same way: near 1 for a sheet or a line, or within the
    /// softening, and near 0 for anything else.
    pub fn lean(&self, law: &Law) -> f64 {
        let scale = 3.0 / (self.trace() + f64::MIN_POSITIVE);
        let [xx, yy, zz, xy, yz, zx] = self.second.map(|moment| scale * moment);
        let volume = xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * zx) + zx * (xy * yz - yy * zx);
        let square = (1.0 - volume) * (1.0 - volume);
        let norm = (xx * xx + yy * yy + zz * zz + 2.0 * (xy * xy + yz * yz + zx * zx)) / 9.0;
        // The norm is 1/2 for a sheet and 1 for a line.
        ROUND + square * square * (3.0 * norm - 0.5) + 2.0 * self.softness(law)
    }

    /// The pull of a unit mass's second, third and fourth moments, at distance 1.
    pub fn pulls(&self, law: &Law) -> [f64; 3] {
        let squares = |terms: &[f64]| terms.iter().fold(0.0, |sum, term| sum + term * term);
        let (second, third, trace) = (&self.second, &self.third, self.trace());
        // Traces do not pull, except where softening reaches.
        let hidden = 1.0 - self.softness(law) * self.softness(law);
        let second =
            squares(&second[..3]) + 2.0 * squares(&second[3..]) - hidden * trace * trace / 3.0;
        let third = squares(&third[..3]) + 3.0 * squares(&third[3..9]) + 6.0 * squares(&third[9..])
            - hidden * 0.6 * self.skew().length_squared();
        let (second, third) = (second.abs(), third.abs());
        // A second moment without a third is no accident, and the cells around share it.
        let regular = second * trace / (second * trace + 20.0 * third + f64::MIN_POSITIVE);
        [
            SECOND * second.sqrt() * (1.0 + REGULAR * regular * regular),
            THIRD * third.sqrt(),
            FOURTH * self.fourth * (1.0 + 3.5 * second / (trace * trace + f64::MIN_POSITIVE)),
        ]
    }
}
