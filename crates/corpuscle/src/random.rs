//! Seeded random numbers that are the same on every platform.

use crate::Vec3;
use crate::scene::Range;
use rand_core::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// A stream of random numbers that depends only on its seed and its number.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    /// One of a seed's independent streams.
    pub fn new(seed: u64, stream: u64) -> Self {
        // Streams of one PCG state are correlated, so each gets a state of its own.
        let state = xxhash_rust::xxh64::xxh64(&stream.to_le_bytes(), seed);
        Self(Pcg32::new(state, stream))
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Uniform, above 0 and below 1.
    pub fn uniform(&mut self) -> f64 {
        ((self.0.next_u64() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// Uniform in a range.
    pub fn within(&mut self, range: Range) -> f64 {
        if range.min == range.max { range.min } else { range.at(self.uniform()) }
    }

    /// One of `count` indices, each as likely as its weight.
    pub fn choose(&mut self, count: usize, weight: impl Fn(usize) -> f64) -> usize {
        let mut left = self.uniform() * (0..count).map(&weight).sum::<f64>();
        let reached = |&index: &usize| {
            left -= weight(index);
            left <= 0.0
        };
        (0..count).find(reached).or((0..count).rfind(|&index| weight(index) > 0.0)).unwrap_or(0)
    }

    /// Exponential, of mean 1.
    pub fn exponential(&mut self) -> f64 {
        -libm::log(self.uniform())
    }

    /// Normal, of mean 0 and variance 1.
    pub fn normal(&mut self) -> f64 {
        (2.0 * self.exponential()).sqrt() * libm::cos(TAU * self.uniform())
    }

    /// Uniform in a box about the origin.
    pub fn inside(&mut self, sides: Vec3) -> Vec3 {
        Vec3::from_fn(
            |axis| if sides[axis] == 0.0 { 0.0 } else { (self.uniform() - 0.5) * sides[axis] },
        )
    }

    /// A unit vector, uniform on the circle or the sphere.
    pub fn direction(&mut self, dimensions: usize) -> Vec3 {
        let z = if dimensions == 3 { 2.0 * self.uniform() - 1.0 } else { 0.0 };
        let (sin, cos) = libm::sincos(TAU * self.uniform());
        let across = (1.0 - z * z).sqrt();
        Vec3::new(across * cos, across * sin, z)
    }

    /// A velocity from Maxwell's distribution. A tracer is taken to have mass 1.
    pub fn thermal(&mut self, temperature: f64, mass: f64, dimensions: usize) -> Vec3 {
        let sigma = (temperature / if mass > 0.0 { mass } else { 1.0 }).sqrt();
        Vec3::from_fn(
            |axis| if axis < dimensions && sigma > 0.0 { sigma * self.normal() } else { 0.0 },
        )
    }
}
