//! One number or a vector of them, so that a law is written once for both.

use crate::Vec3;
use fearless_simd::prelude::*;
use std::ops::{Add, AddAssign, Div, Mul, Sub};

/// A vector can only be made where its instructions are known to exist, so new values come from a
/// method of any old one.
pub(crate) trait Real:
    Copy + AddAssign + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    const WIDTH: usize;

    fn constant(self, value: f64) -> Self;
    fn gather(self, lane: impl FnMut(usize) -> f64) -> Self;
    fn read(self, column: &[f64], at: usize) -> Self;
    fn write(self, column: &mut [f64], at: usize);
    fn root(self) -> Self;
    fn nearest_whole(self) -> Self;
    /// `then` where `self < bound`, and `otherwise` elsewhere.
    fn if_below(self, bound: Self, then: Self, otherwise: Self) -> Self;
    fn any_above(self, bound: f64) -> bool;
    /// The even and the odd places of two in a row.
    fn unzip(pair: [Self; 2]) -> [Self; 2];
    fn zip(pair: [Self; 2]) -> [Self; 2];
    /// 0 in every lane but the first so many.
    fn first(self, count: usize) -> Self;

    #[inline(always)]
    fn width(self) -> usize {
        Self::WIDTH
    }

    #[inline(always)]
    fn times(self, factor: f64) -> Self {
        self * self.constant(factor)
    }

    #[inline(always)]
    fn add_to(self, column: &mut [f64], at: usize) {
        (self.read(column, at) + self).write(column, at);
    }
}

impl Real for f64 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn gather(self, mut lane: impl FnMut(usize) -> f64) -> Self {
        lane(0)
    }

    #[inline(always)]
    fn read(self, column: &[f64], at: usize) -> Self {
        column[at]
    }

    #[inline(always)]
    fn write(self, column: &mut [f64], at: usize) {
        column[at] = self;
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn nearest_whole(self) -> Self {
        self.round_ties_even()
    }

    #[inline(always)]
    fn if_below(self, bound: Self, then: Self, otherwise: Self) -> Self {
        if self < bound { then } else { otherwise }
    }

    #[inline(always)]
    fn any_above(self, bound: f64) -> bool {
        self > bound
    }

    #[inline(always)]
    fn unzip(pair: [Self; 2]) -> [Self; 2] {
        pair
    }

    #[inline(always)]
    fn zip(pair: [Self; 2]) -> [Self; 2] {
        pair
    }

    #[inline(always)]
    fn first(self, _: usize) -> Self {
        self
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lanes<S, V>(pub S, pub V);

/// As many numbers as the processor takes at once. In wasm that is two, too few to pay for a turn of a loop.
#[cfg(not(target_family = "wasm"))]
type Widest<S> = <S as Simd>::f64s;
#[cfg(target_family = "wasm")]
type Widest<S> = fearless_simd::f64x4<S>;

#[inline(always)]
pub(crate) fn zero<S: Simd>(simd: S) -> impl Real {
    Lanes(simd, Widest::<S>::splat(simd, 0.0))
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<S: Simd, V: SimdFloat<S, Element = f64>> $trait for Lanes<S, V> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0, self.1.$method(other.1))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd, V: SimdFloat<S, Element = f64>> AddAssign for Lanes<S, V> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Simd, V: SimdFloat<S, Element = f64>> Real for Lanes<S, V> {
    const WIDTH: usize = V::LEN;

    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self(self.0, V::splat(self.0, value))
    }

    #[inline(always)]
    fn gather(self, lane: impl FnMut(usize) -> f64) -> Self {
        Self(self.0, V::from_fn(self.0, lane))
    }

    #[inline(always)]
    fn read(self, column: &[f64], at: usize) -> Self {
        Self(self.0, V::from_slice(self.0, &column[at..at + V::LEN]))
    }

    #[inline(always)]
    fn write(self, column: &mut [f64], at: usize) {
        self.1.store_slice(&mut column[at..at + V::LEN]);
    }

    #[inline(always)]
    fn root(self) -> Self {
        Self(self.0, self.1.sqrt())
    }

    #[inline(always)]
    fn nearest_whole(self) -> Self {
        Self(self.0, self.1.round_ties_even())
    }

    #[inline(always)]
    fn if_below(self, bound: Self, then: Self, otherwise: Self) -> Self {
        Self(self.0, self.1.simd_lt(bound.1).select(then.1, otherwise.1))
    }

    #[inline(always)]
    fn any_above(self, bound: f64) -> bool {
        self.1.simd_gt(self.constant(bound).1).any_true()
    }

    #[inline(always)]
    fn unzip([low, high]: [Self; 2]) -> [Self; 2] {
        let (even, odd) = low.1.deinterleave(high.1);
        [Self(low.0, even), Self(low.0, odd)]
    }

    #[inline(always)]
    fn zip([even, odd]: [Self; 2]) -> [Self; 2] {
        let (low, high) = even.1.interleave(odd.1);
        [Self(even.0, low), Self(even.0, high)]
    }

    #[inline(always)]
    fn first(self, count: usize) -> Self {
        if count >= V::LEN {
            return self;
        }
        let places = self.read(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0], 0);
        places.if_below(self.constant(count as f64), self, self.constant(0.0))
    }
}

/// Evaluates an expression with `$zero` a vector of the best SIMD level here.
macro_rules! widest {
    ($zero:ident => $body:expr) => {
        fearless_simd::dispatch!($crate::columns::level(), simd => {
            let $zero = $crate::real::zero(simd);
            $body
        })
    };
}

/// Runs a body for each `$at` below `$count`: a vector at a time up to `$wide`, which is by default
/// as far as whole vectors go, and then with `$zero` a single number.
macro_rules! by_lanes {
    ($zero:ident, $at:ident < $count:expr, $wide:expr, $body:block) => {{
        let (count, wide, mut $at): (usize, usize, usize) = ($count, $wide, 0);
        while $at < wide {
            $body;
            $at += $zero.width();
        }
        let $zero = 0.0_f64;
        while $at < count {
            $body;
            $at += 1;
        }
    }};
    ($zero:ident, $at:ident < $count:expr, $body:block) => {
        $crate::real::by_lanes!($zero, $at < $count, $count - $count % $zero.width(), $body)
    };
}
pub(crate) use {by_lanes, widest};

/// Takes differences the short way round a box whose edges wrap.
#[derive(Clone, Copy)]
pub(crate) struct Wrap(Option<[Vec3; 2]>);

impl Wrap {
    pub fn new(size: Option<Vec3>) -> Self {
        let inverse = |side: f64| if side > 0.0 { 1.0 / side } else { 0.0 };
        Self(size.map(|size| [size, Vec3::from_fn(|axis| inverse(size[axis]))]))
    }

    #[inline(always)]
    pub fn shortest<R: Real>(&self, axis: usize, apart: R) -> R {
        let Some([size, inverse]) = &self.0 else { return apart };
        apart - apart.times(inverse[axis]).nearest_whole().times(size[axis])
    }
}

#[inline(always)]
pub(crate) fn dot<R: Real, const D: usize>(a: [R; D], b: [R; D]) -> R {
    let mut sum = a[0] * b[0];
    for axis in 1..D {
        sum += a[axis] * b[axis];
    }
    sum
}
