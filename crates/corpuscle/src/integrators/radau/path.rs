//! The polynomials that the coordinates follow during one step, eight coordinates at a time.

use super::tables::{
    BINOMIAL, NEWTON_TO_POWER, NODES, ONCE, ORDER, POWER_TO_NEWTON, RECIPROCAL, TWICE,
};
use crate::columns::{LANES, level};
use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

pub(super) type Lanes = [f64; LANES];

/// Eight coordinates at the start of a step. `x` and `v` each come with what rounding took from them.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Path {
    pub x: [Lanes; 2],
    pub v: [Lanes; 2],
    pub a: Lanes,
    /// The acceleration's coefficients, in powers of the share of the step.
    pub b: [Lanes; ORDER],
}

/// Eight coordinates at one instant, and the Newton coefficients of their step.
#[derive(Clone, Copy, Default)]
pub(super) struct Stage {
    pub x: [Lanes; 2],
    pub v: [Lanes; 2],
    pub a: Lanes,
    g: [Lanes; ORDER],
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> f64x8<S> {
    f64x8::from_slice(simd, lanes)
}

/// `Σ weight(k) · terms[k]`, from the smallest term up.
#[inline(always)]
fn combine<S: Simd>(simd: S, terms: &[Lanes; ORDER], weight: impl Fn(usize) -> f64) -> f64x8<S> {
    let mut sum = load(simd, &terms[ORDER - 1]) * weight(ORDER - 1);
    for k in (0..ORDER - 1).rev() {
        sum += load(simd, &terms[k]) * weight(k);
    }
    sum
}

/// Adds to a number kept in two parts, by Knuth's exact two-sum.
#[inline(always)]
fn add<S: Simd>(simd: S, [high, low]: &[Lanes; 2], change: f64x8<S>) -> [Lanes; 2] {
    let (high, change) = (load(simd, high), change + load(simd, low));
    let sum = high + change;
    let taken = sum - high;
    [sum.to_array(), ((high - (sum - taken)) + (change - taken)).to_array()]
}

/// Sets a stage to the time `t` into the step, given the integrals of the varying acceleration.
#[inline(always)]
fn reach<S: Simd>(
    simd: S,
    path: &Path,
    stage: &mut Stage,
    t: f64,
    twice: f64x8<S>,
    once: Option<f64x8<S>>,
) {
    let a = load(simd, &path.a);
    let curved = (twice + a * (0.5 * t * t)) + load(simd, &path.v[1]) * t;
    stage.x = add(simd, &path.x, curved + load(simd, &path.v[0]) * t);
    if let Some(once) = once {
        stage.v = add(simd, &path.v, once + a * t);
    }
}

macro_rules! kernel {
    ($(#[$doc:meta])* fn $name:ident($simd:ident, $($argument:ident: $type:ty),*) $(-> $out:ty)? $body:block) => {
        $(#[$doc])*
        pub(super) fn $name($($argument: $type),*) $(-> $out)? {
            #[simd]
            fn run<S: Simd>($simd: S, $($argument: $type),*) $(-> $out)? $body
            dispatch!(level(), simd => run(simd, $($argument),*))
        }
    };
}

kernel! {
    /// Starts a step from the guess in `b`.
    fn begin(simd, paths: &[Path], stages: &mut [Stage]) {
        for (path, stage) in paths.iter().zip(stages) {
            for (k, g) in stage.g.iter_mut().enumerate() {
                *g = combine(simd, &path.b, |j| POWER_TO_NEWTON[j][k]).to_array();
            }
        }
    }
}

kernel! {
    /// Puts the stages at a node of a step of length `h`; their velocities too, if `moving`.
    fn predict(simd, paths: &[Path], stages: &mut [Stage], node: usize, h: f64, moving: bool) {
        for (path, stage) in paths.iter().zip(stages) {
            let twice = combine(simd, &stage.g, |k| TWICE[node][k]) * (h * h);
            let once = if moving { Some(combine(simd, &stage.g, |k| ONCE[node][k]) * h) } else { None };
            reach(simd, path, stage, NODES[node] * h, twice, once);
        }
    }
}

kernel! {
    /// Takes in the accelerations at a node, by divided differences.
    fn correct(simd, paths: &[Path], stages: &mut [Stage], node: usize) {
        for (path, stage) in paths.iter().zip(stages) {
            let mut g = (load(simd, &stage.a) - load(simd, &path.a)) * RECIPROCAL[node][0];
            for k in 0..node {
                g = (g - load(simd, &stage.g[k])) * RECIPROCAL[node][k + 1];
            }
            stage.g[node] = g.to_array();
        }
    }
}

kernel! {
    /// Writes the corrected polynomials into `b`.
    fn finish(simd, paths: &mut [Path], stages: &[Stage]) {
        for (path, stage) in paths.iter_mut().zip(stages) {
            for (j, b) in path.b.iter_mut().enumerate() {
                *b = combine(simd, &stage.g, |k| NEWTON_TO_POWER[k][j]).to_array();
            }
        }
    }
}

kernel! {
    /// Puts the stages at a share `s` of a step of length `h`.
    fn evaluate(simd, paths: &[Path], stages: &mut [Stage], s: f64, h: f64) {
        let [twice, once, _] = weights(s, h);
        for (path, stage) in paths.iter().zip(stages) {
            let (twice, once) = (combine(simd, &path.b, |k| twice[k]), combine(simd, &path.b, |k| once[k]));
            reach(simd, path, stage, s * h, twice, Some(once));
        }
    }
}

kernel! {
    /// Guesses `b` for a step `ratio` times as long, which follows this one or else replaces it.
    fn carry(simd, paths: &mut [Path], ratio: f64, follows: bool) {
        for path in paths {
            let (old, mut scale) = (path.b, 1.0);
            for k in 0..ORDER {
                scale *= ratio;
                let b = if follows { combine(simd, &old, |j| BINOMIAL[j][k]) } else { load(simd, &old[k]) };
                path.b[k] = (b * scale).to_array();
            }
        }
    }
}

kernel! {
    /// The acceleration at the end of the step and its first three derivatives by the share of the step.
    fn derivatives(simd, paths: &[Path], out: &mut [[Lanes; 4]]) {
        for (path, out) in paths.iter().zip(out) {
            out[0] = (combine(simd, &path.b, |_| 1.0) + load(simd, &path.a)).to_array();
            for (order, factorial) in [1.0, 2.0, 6.0].into_iter().enumerate() {
                out[order + 1] = (combine(simd, &path.b, |j| BINOMIAL[j][order]) * factorial).to_array();
            }
        }
    }
}

/// What each of `b` adds to position, velocity and acceleration at a share `s` of the step.
#[inline(always)]
pub(super) fn weights(s: f64, h: f64) -> [[f64; ORDER]; 3] {
    let (mut power, t) = (1.0, s * h);
    let powers = [(); ORDER].map(|()| {
        power *= s;
        power
    });
    let twice = std::array::from_fn(|k| powers[k] * t * t / ((k + 2) * (k + 3)) as f64);
    [twice, std::array::from_fn(|k| powers[k] * t / (k + 2) as f64), powers]
}
