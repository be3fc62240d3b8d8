//! Arithmetic over whole columns, at the best SIMD level that the processor has.
//!
//! Sums run over [`LANES`] logical lanes whatever the hardware's width, so their bits are the same
//! everywhere.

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

/// `y += factor · x`.
pub(crate) fn add_scaled(y: &mut [f64], x: &[f64], factor: f64) {
    #[simd]
    fn run<S: Simd>(_: S, y: &mut [f64], x: &[f64], factor: f64) {
        y.iter_mut().zip(x).for_each(|(y, x)| *y += factor * x);
    }
    dispatch!(level(), simd => run(simd, y, x, factor));
}

/// `v += kick · a`, then `x += drift · v`, in one pass over memory.
pub(crate) fn kick_and_drift(x: &mut [f64], v: &mut [f64], a: &[f64], kick: f64, drift: f64) {
    #[simd]
    fn run<S: Simd>(_: S, x: &mut [f64], v: &mut [f64], a: &[f64], kick: f64, drift: f64) {
        for ((x, v), a) in x.iter_mut().zip(v).zip(a) {
            *v += kick * a;
            *x += drift * *v;
        }
    }
    dispatch!(level(), simd => run(simd, x, v, a, kick, drift));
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

/// `Σ weight · x²`.
pub(crate) fn weighted_squares(weight: &[f64], x: &[f64]) -> f64 {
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
    dispatch!(level(), simd => run(simd, weight, x))
}
