//! One vector, and columns of many.

use crate::threads::Tasks;
use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Neg, Sub, SubAssign};

/// A vector in space. In two dimensions `z` is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vec3 {
    /// The zero vector.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    /// A vector from its components.
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// A vector from a function of the axis: 0, 1, 2.
    #[inline]
    pub fn from_fn(mut component: impl FnMut(usize) -> f64) -> Self {
        Self::new(component(0), component(1), component(2))
    }

    /// The unit vector along an axis.
    pub fn unit(axis: usize) -> Self {
        Self::from_fn(|other| f64::from(other == axis))
    }

    /// The scalar product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The vector product.
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The square of the length.
    #[inline]
    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    /// The Euclidean length.
    #[inline]
    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// Whether no component is infinite or NaN.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// This vector turned counter-clockwise about an axis, by an angle in degrees.
    pub fn turned(mut self, axis: usize, degrees: f64) -> Self {
        let (sin, cos) = sin_cos_degrees(degrees);
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        (self[u], self[v]) = (cos * self[u] - sin * self[v], sin * self[u] + cos * self[v]);
        self
    }
}

/// Exact at right angles, so that a launch at 90° goes straight up.
fn sin_cos_degrees(degrees: f64) -> (f64, f64) {
    let quarters = (degrees / 90.0).round();
    let (sin, cos) = libm::sincos((degrees - 90.0 * quarters).to_radians());
    match (quarters as i64).rem_euclid(4) {
        0 => (sin, cos),
        1 => (cos, 0.0 - sin),
        2 => (0.0 - sin, -cos),
        _ => (-cos, sin),
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $right:ty, |$a:ident, $b:ident, $axis:ident| $component:expr) => {
        impl $trait<$right> for Vec3 {
            type Output = Self;
            #[inline]
            fn $method(self, $b: $right) -> Self {
                let $a = self;
                Self::from_fn(|$axis| $component)
            }
        }
    };
}
operator!(Add, add, Vec3, |a, b, axis| a[axis] + b[axis]);
operator!(Sub, sub, Vec3, |a, b, axis| a[axis] - b[axis]);
operator!(Mul, mul, f64, |a, b, axis| a[axis] * b);
operator!(Div, div, f64, |a, b, axis| a[axis] / b);

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Index<usize> for Vec3 {
    type Output = f64;
    #[inline]
    fn index(&self, axis: usize) -> &f64 {
        [&self.x, &self.y, &self.z][axis]
    }
}

impl IndexMut<usize> for Vec3 {
    #[inline]
    fn index_mut(&mut self, axis: usize) -> &mut f64 {
        match axis {
            0 => &mut self.x,
            1 => &mut self.y,
            _ => &mut self.z,
        }
    }
}

impl From<Vec3> for [f64; 3] {
    fn from(v: Vec3) -> Self {
        [v.x, v.y, v.z]
    }
}

/// One vector for each particle, stored as three columns. `vectors[axis]` is a column.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vectors(pub(crate) [Vec<f64>; 3]);

impl Vectors {
    /// How many vectors there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.0[0].len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The vector at an index.
    #[inline]
    pub fn get(&self, index: usize) -> Vec3 {
        Vec3::from_fn(|axis| self.0[axis][index])
    }

    /// Replaces the vector at an index.
    #[inline]
    pub fn set(&mut self, index: usize, v: Vec3) {
        (self.0[0][index], self.0[1][index], self.0[2][index]) = (v.x, v.y, v.z);
    }

    /// Adds to the vector at an index.
    #[inline]
    pub fn add(&mut self, index: usize, v: Vec3) {
        self.set(index, self.get(index) + v);
    }

    /// Appends a vector.
    pub fn push(&mut self, v: Vec3) {
        for (axis, column) in self.0.iter_mut().enumerate() {
            column.push(v[axis]);
        }
    }

    /// The vectors in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Vec3> + '_ {
        let [x, y, z] = &self.0;
        x.iter().zip(y).zip(z).map(|((&x, &y), &z)| Vec3::new(x, y, z))
    }

    /// Cuts to a length, or pads with zero vectors.
    pub fn resize(&mut self, len: usize) {
        self.0.iter_mut().for_each(|column| column.resize(len, 0.0));
    }

    /// Copies the columns that a space of so many dimensions uses.
    pub(crate) fn copy_from(&mut self, other: &Self, dimensions: usize) {
        self.resize(other.len());
        crate::columns::copy(self, other, dimensions);
    }

    /// `self += factor · other`.
    pub(crate) fn add_scaled(&mut self, other: &Self, factor: f64, dimensions: usize) {
        crate::columns::add_scaled(self, other, factor, dimensions);
    }

    /// So many entries of the first columns.
    #[inline(always)]
    pub(crate) fn run<const D: usize>(&self, first: usize, count: usize) -> [&[f64]; D] {
        let mut runs = [&[][..]; D];
        for (run, column) in runs.iter_mut().zip(&self.0) {
            *run = &column[first..][..count];
        }
        runs
    }

    /// The first `len` vectors in parts of some size, each with the index at which it starts.
    #[inline(always)]
    pub(crate) fn parts(
        &mut self,
        len: usize,
        size: usize,
    ) -> impl Tasks<Item = (usize, [&mut [f64]; 3])> {
        let [x, y, z] = self.0.each_mut().map(|column| column[..len].chunks_mut(size));
        x.zip(y).zip(z).enumerate().map(move |(part, ((x, y), z))| (part * size, [x, y, z]))
    }
}

impl Clone for Vectors {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, other: &Self) {
        self.copy_from(other, 3);
    }
}

impl Index<usize> for Vectors {
    type Output = [f64];
    #[inline]
    fn index(&self, axis: usize) -> &[f64] {
        &self.0[axis]
    }
}

impl IndexMut<usize> for Vectors {
    #[inline]
    fn index_mut(&mut self, axis: usize) -> &mut [f64] {
        &mut self.0[axis]
    }
}
