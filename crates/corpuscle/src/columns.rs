//! Arithmetic over whole columns, at the best SIMD level that the processor has.
//!
//! Sums run over [`LANES`] logical lanes whatever the hardware's width, so their bits are the same
//! everywhere.

use crate::{Vectors, threads};
use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

pub(crate) const LANES: usize = 8;

/// The best SIMD level here. Detection is cached by the library.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = *crate::same_bits::LEVEL.read().unwrap() {
        return level;
    }
    Level::new()
}

/// The sum of a vector's lanes, in a fixed order.
#[inline(always)]
pub(crate) fn total<S: Simd>(v: f64x8<S>) -> f64 {
    let l = v.to_array();
    ((l[0] + l[4]) + (l[2] + l[6])) + ((l[1] + l[5]) + (l[3] + l[7]))
}

/// Works on each column that a space of so many dimensions uses, in parts, each given with its axis
/// and its first particle.
#[inline(always)]
fn update(
    vectors: &mut Vectors,
    dimensions: usize,
    work: impl Fn(usize, usize, &mut [f64]) + Sync,
) {
    let len = vectors.len();
    threads::share(len, vectors.parts(len, threads::part(len)), |(first, columns)| {
        for (axis, column) in columns.into_iter().enumerate().take(dimensions) {
            work(axis, first, column);
        }
    });
}

pub(crate) fn copy(y: &mut Vectors, x: &Vectors, dimensions: usize) {
    update(y, dimensions, |axis, first, y| y.copy_from_slice(&x[axis][first..][..y.len()]));
}

pub(crate) fn scale(y: &mut Vectors, factor: f64, dimensions: usize) {
    update(
        y,
        dimensions,
        |_, _, y| dispatch!(level(), _ => y.iter_mut().for_each(|y| *y *= factor)),
    );
}

/// `y += factor · x`.
pub(crate) fn add_scaled(y: &mut Vectors, x: &Vectors, factor: f64, dimensions: usize) {
    #[simd]
    fn run<S: Simd>(_: S, y: &mut [f64], x: &[f64], factor: f64) {
        y.iter_mut().zip(x).for_each(|(y, x)| *y += factor * x);
    }
    update(y, dimensions, |axis, first, y| {
        dispatch!(level(), simd => run(simd, y, &x[axis][first..], factor));
    });
}

/// `v += kick · a`, then `x += drift · v`, in one pass over memory.
pub(crate) fn kick_and_drift(
    [x, v]: [&mut Vectors; 2],
    a: &Vectors,
    [kick, drift]: [f64; 2],
    dimensions: usize,
) {
    #[simd]
    fn run<S: Simd>(_: S, x: &mut [f64], v: &mut [f64], a: &[f64], kick: f64, drift: f64) {
        for ((x, v), a) in x.iter_mut().zip(v).zip(a) {
            *v += kick * a;
            *x += drift * *v;
        }
    }
    let (len, size) = (x.len(), threads::part(x.len()));
    threads::share(len, x.parts(len, size).zip(v.parts(len, size)), |((first, x), (_, v))| {
        for (axis, (x, v)) in x.into_iter().zip(v).enumerate().take(dimensions) {
            dispatch!(level(), simd => run(simd, x, v, &a[axis][first..], kick, drift));
        }
    });
}

/// Takes each point along its parabola, from its own time `since` to the time `until`.
pub(crate) fn fly(x: &mut [f64], v: &mut [f64], a: &[f64], since: &[f64], until: f64) {
    #[simd]
    fn run<S: Simd>(_: S, x: &mut [f64], v: &mut [f64], a: &[f64], since: &[f64], until: f64) {
        for (((x, v), a), since) in x.iter_mut().zip(v).zip(a).zip(since) {
            let time = until - since;
            *x += (*v + a * (0.5 * time)) * time;
            *v += a * time;
        }
    }
    dispatch!(level(), simd => run(simd, x, v, a, since, until));
}

/// `Σ weight · |x|²`.
pub(crate) fn weighted_squares(weight: &[f64], x: &Vectors, dimensions: usize) -> f64 {
    #[simd]
    fn run<S: Simd>(simd: S, weight: &[f64], x: &[f64]) -> f64 {
        let ((weights, last_weights), (xs, last_xs)) =
            (weight.as_chunks::<LANES>(), x.as_chunks::<LANES>());
        let mut sum = f64x8::splat(simd, 0.0);
        for (weight, x) in weights.iter().zip(xs) {
            let x = f64x8::from_slice(simd, x);
            sum += f64x8::from_slice(simd, weight) * (x * x);
        }
        last_weights.iter().zip(last_xs).fold(total(sum), |sum, (weight, x)| sum + weight * (x * x))
    }
    let (len, size) = (x.len(), threads::part(x.len()));
    let of_part = |first: usize| {
        let part = first..len.min(first + size);
        let of = |axis| dispatch!(level(), simd => run(simd, &weight[part.clone()], &x[axis][part.clone()]));
        (0..dimensions).map(of).sum()
    };
    threads::fold(len, (0..len).step_by(size), of_part, 0.0, |sum, part: f64| sum + part)
}

/// Calls `found` with the index of each row that passes a test. It is for tests that few pass, and
/// that have no branch, so that the compiler takes many rows at once.
#[inline(always)]
pub(crate) fn find<T: Copy, const N: usize>(
    columns: [&[T]; N],
    test: impl Fn([T; N]) -> bool,
    mut found: impl FnMut(usize),
) {
    const CHUNK: usize = 32;
    let (len, mut start) = (columns[0].len(), 0);
    let chunks = columns.map(|column| column[..len].as_chunks::<CHUNK>().0);
    while start < len {
        let passes = |chunk: &usize| {
            let rows = chunks.map(|chunks| &chunks[*chunk]);
            (0..CHUNK).fold(false, |any, k| any | test(rows.map(|row| row[k])))
        };
        let next = dispatch!(level(), _ => (start / CHUNK..len / CHUNK).find(passes));
        let rows = CHUNK * next.unwrap_or(len / CHUNK)..len;
        start = rows.start + CHUNK;
        rows.take(CHUNK).filter(|&i| test(columns.map(|column| column[i]))).for_each(&mut found);
    }
}
