//! The pull of distant cells as one Taylor series about a group's centre, to second order.
//! Each cell then costs the same however many bodies the group has.

use super::Law;
use super::cells::Cells;
use super::kernel::{Felt, narrow};
use super::order::Point;
use super::walk::Region;
use crate::Vec3;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

/// The sums run over so many lanes, whatever the hardware's width.
const LANES: usize = 16;

/// With u the direction to a cell, a its pull and s the group's size over its distance, the sums of
/// its depth, a·u, a·s, a·s·uu, a·s²·u and a·s²·uuu. Products are in the order of a `Shape`.
type Series<T> = [T; 24];

#[derive(Clone, Default)]
pub(super) struct Far {
    /// Positions and masses.
    cells: Vec<[f32; 4]>,
}

impl Far {
    /// Adds the pull of some cells to what a group's bodies feel.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        (tree, cells, region): (&Cells, &[u32], &Region),
        law: &Law,
        bodies: &[Point],
        felt: &mut [Felt],
    ) {
        let Some(&first) = cells.first() else { return };
        let origin = Point { at: region.centre, mass: 0.0 }.lanes(simd);
        let idle = narrow(&Point { mass: 0.0, ..tree.points[first as usize] }, origin);
        let count = cells.len().next_multiple_of(LANES);
        self.cells.resize(count.max(self.cells.len()), idle);
        self.cells[cells.len()..count].fill(idle);
        for (out, &cell) in self.cells.iter_mut().zip(cells) {
            *out = narrow(&tree.points[cell as usize], origin);
        }
        let size = region.size.sqrt();
        let [depth, vx, vy, vz, trace, xx, yy, zz, xy, yz, zx, wx, wy, wz, third @ ..] =
            series(simd, &self.cells[..count], law.softening_squared as f32, size as f32);
        let [xxx, yyy, zzz, xxy, yyz, zzx, xyy, yzz, zxx, xyz] = third;
        let (uniform, w, per_size) =
            (Vec3::new(vx, vy, vz), Vec3::new(wx, wy, wz), 1.0 / (size + f64::MIN_POSITIVE));
        for (body, felt) in bodies.iter().zip(felt) {
            let at = (body.at - region.centre) * per_size;
            let Vec3 { x, y, z } = at;
            let rows = [[xx, xy, zx], [xy, yy, yz], [zx, yz, zz]];
            let linear = Vec3::from_fn(|k| rows[k][0] * x + rows[k][1] * y + rows[k][2] * z);
            let linear = linear * 3.0 - at * trace;
            let (squares, mixed) =
                (Vec3::new(x * x, y * y, z * z), Vec3::new(x * y, y * z, z * x) * 2.0);
            let curved = Vec3::new(
                Vec3::new(xxx, xyy, zzx).dot(squares) + Vec3::new(xxy, xyz, zxx).dot(mixed),
                Vec3::new(xxy, yyy, yzz).dot(squares) + Vec3::new(xyy, yyz, xyz).dot(mixed),
                Vec3::new(zxx, yyz, zzz).dot(squares) + Vec3::new(xyz, yzz, zzx).dot(mixed),
            );
            let curved = curved * 7.5 - at * (3.0 * w.dot(at)) - w * (1.5 * at.dot(at));
            felt.at += uniform + linear + curved;
            felt.mass += depth + size * at.dot(uniform + linear * 0.5 + curved * (1.0 / 3.0));
        }
    }
}

#[simd]
#[inline(never)]
fn series<S: Simd>(simd: S, cells: &[[f32; 4]], softening: f32, size: f32) -> Series<f64> {
    let mut lanes: Series<[f32; LANES]> = [[0.0; LANES]; 24];
    for first in (0..LANES).step_by(S::f32s::LEN) {
        let (own, one) = (first..first + S::f32s::LEN, S::f32s::splat(simd, 1.0));
        let mut sums: Series<S::f32s> = [S::f32s::splat(simd, 0.0); 24];
        for cells in cells.as_chunks::<LANES>().0 {
            let (numbers, width) = (cells[own.clone()].as_flattened(), S::f32s::LEN);
            let load = |k: usize| S::f32s::from_slice(simd, &numbers[k * width..][..width]);
            let (low, high) = (load(0).deinterleave(load(1)), load(2).deinterleave(load(3)));
            let ((x, z), (y, mass)) = (low.0.deinterleave(high.0), low.1.deinterleave(high.1));
            let inverse = one / (x * x + y * y + z * z + softening).sqrt();
            let (x, y, z, s) = (x * inverse, y * inverse, z * inverse, inverse * size);
            let (depth, pull) = (mass * inverse, mass * inverse * inverse);
            let (ax, ay, az, sx, sy, sz) = (pull * x, pull * y, pull * z, s * x, s * y, s * z);
            let (xx, yy, zz, xy, ss) = (ax * sx, ay * sy, az * sz, ax * sy, s * s);
            #[rustfmt::skip]
            let terms = [
                depth, ax, ay, az, pull * s,
                xx, yy, zz, xy, ay * sz, az * sx,
                ax * ss, ay * ss, az * ss,
                xx * sx, yy * sy, zz * sz, xx * sy, yy * sz, zz * sx, yy * sx, zz * sy, xx * sz, xy * sz,
            ];
            for (sum, term) in sums.iter_mut().zip(terms) {
                *sum += term;
            }
        }
        for (lanes, sum) in lanes.iter_mut().zip(sums) {
            sum.store_slice(&mut lanes[own.clone()]);
        }
    }
    let mut series = [0.0; 24];
    for (total, l) in series.iter_mut().zip(&lanes) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|k| (l[k] + l[k + 8]) + (l[k + 4] + l[k + 12]));
        *total = f64::from((a + c) + (b + d));
    }
    series
}
