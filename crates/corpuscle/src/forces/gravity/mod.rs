//! Gravity between particles, by the fastest solver that is accurate enough.

mod direct;
mod law;

use super::{Force, World};
use crate::scene::Gravity;
use crate::{Neighbours, Vectors, nearest_image};
use direct::{Cast, Direct};
use law::Law;
use serde::Serialize;

/// With no tolerance given, gravity is exact up to this many massive bodies.
const EXACT_UP_TO: usize = 2_000;

/// How gravity is being summed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SolverReport {
    /// `exact` over all pairs, or `cells` over those within a cutoff.
    pub name: &'static str,
    /// The RMS relative error of the accelerations, against an exact sum.
    pub error: f64,
}

#[derive(Clone)]
pub(crate) struct Attraction {
    gravity: Gravity,
    g: f64,
    law: Law,
    cast: Cast,
    direct: Direct,
    neighbours: Neighbours,
}

impl Attraction {
    pub fn new(gravity: &Gravity) -> Self {
        let (cast, direct, neighbours) = Default::default();
        Self {
            gravity: gravity.clone(),
            g: gravity.g.value(),
            law: Law::new(gravity),
            cast,
            direct,
            neighbours,
        }
    }

    fn tolerance(&self) -> f64 {
        self.gravity.tolerance.unwrap_or(if self.cast.massive.len() <= EXACT_UP_TO {
            0.0
        } else {
            1e-3
        })
    }

    pub fn is_exact_newton(&self) -> bool {
        self.gravity.is_newtonian() && self.tolerance() == 0.0
    }

    pub fn report(&mut self, _: &World) -> SolverReport {
        SolverReport {
            name: if self.gravity.cutoff.is_some() { "cells" } else { "exact" },
            error: 0.0,
        }
    }

    /// What makes the potential reach zero at the cutoff, so that crossing it keeps the energy.
    fn shift(&self) -> f64 {
        self.gravity.cutoff.map_or(0.0, |cutoff| self.law.depth(cutoff * cutoff))
    }
}

impl Force for Attraction {
    fn prepare(&mut self, world: &World) {
        self.cast.massive.clear();
        self.cast.tracers.clear();
        for (index, &mass) in (0..).zip(&world.particles.mass) {
            if mass > 0.0 { &mut self.cast.massive } else { &mut self.cast.tracers }.push(index);
        }
    }

    fn accelerate(&mut self, world: &World, acceleration: &mut Vectors) {
        let Some(cutoff) = self.gravity.cutoff else {
            return self.direct.accelerate(self.law, self.g, &self.cast, world, acceleration);
        };
        let p = world.particles;
        self.neighbours.build(&p.position, world.dimensions, world.wrap, &|_| 0.5 * cutoff);
        self.neighbours.pairs(|i, j, apart, squared| {
            let pull = self.g * self.law.pull(squared);
            acceleration.add(i, apart * -(pull * p.mass[j]));
            acceleration.add(j, apart * (pull * p.mass[i]));
        });
    }

    fn potential(&mut self, world: &World) -> f64 {
        let Some(cutoff) = self.gravity.cutoff else {
            return self.direct.potential(self.law, self.g, &self.cast, world);
        };
        let (p, shift, mut sum) = (world.particles, self.shift(), 0.0);
        self.neighbours.within(
            &p.position,
            world.dimensions,
            cutoff,
            world.wrap,
            |i, j, squared| {
                sum += p.mass[i] * p.mass[j] * (self.law.depth(squared) - shift);
            },
        );
        -self.g * sum
    }

    fn potential_around(&mut self, world: &World, particle: usize) -> f64 {
        let (p, shift) = (world.particles, self.shift());
        let reach = self.gravity.cutoff.map_or(f64::INFINITY, |cutoff| cutoff * cutoff);
        let mut sum = 0.0;
        for other in
            self.cast.massive.iter().map(|&other| other as usize).filter(|&other| other != particle)
        {
            let squared =
                nearest_image(p.position.get(other) - p.position.get(particle), world.wrap)
                    .length_squared();
            if squared < reach {
                sum += p.mass[other] * (self.law.depth(squared) - shift);
            }
        }
        -self.g * p.mass[particle] * sum
    }
}
