//! Gravity between particles, by the fastest solver that is accurate enough.

mod direct;
mod law;
mod tree;

use super::{Force, World};
use crate::scene::Gravity;
use crate::{Neighbours, Vec3, Vectors, nearest_image};
use direct::{Cast, Direct};
use law::Law;
use serde::Serialize;
use tree::Tree;

/// With no tolerance given, gravity is exact up to this many massive bodies.
const EXACT_UP_TO: usize = 2_000;
/// What the tree costs for each particle before it sums anything, in exact pairs.
const TREE_COST: u64 = 250;
/// The particles on which the tree's error is measured.
const SAMPLE: usize = 1_000;

/// How gravity is being summed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SolverReport {
    /// `exact` over all pairs, `cells` over those within a cutoff, or `tree`.
    pub name: &'static str,
    /// The RMS relative error of the accelerations, against an exact sum for up to 1,000 particles.
    pub error: f64,
}

#[derive(Clone)]
pub(crate) struct Attraction {
    gravity: Gravity,
    g: f64,
    law: Law,
    cast: Cast,
    direct: Direct,
    tree: Tree,
    neighbours: Neighbours,
}

impl Attraction {
    pub fn new(gravity: &Gravity) -> Self {
        let (cast, direct, tree, neighbours) = Default::default();
        Self {
            gravity: gravity.clone(),
            g: gravity.g.value(),
            law: Law::new(gravity),
            cast,
            direct,
            tree,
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

    /// Whether the tree is both accurate enough and faster than the exact sum.
    fn uses_tree(&self) -> bool {
        let (massive, tracers) = (self.cast.massive.len() as u64, self.cast.tracers.len() as u64);
        massive * (massive / 2 + tracers) > TREE_COST * (massive + tracers)
            && self.gravity.cutoff.is_none()
            && self.tolerance() >= tree::FINEST_TOLERANCE
    }

    fn solve_tree(&mut self, world: &World, acceleration: Option<&mut Vectors>) -> f64 {
        self.tree.solve((self.law, self.g, self.tolerance()), &self.cast, world, acceleration)
    }

    pub fn is_exact_newton(&self) -> bool {
        self.gravity.is_newtonian() && self.tolerance() == 0.0
    }

    pub fn report(&mut self, world: &World) -> SolverReport {
        if !self.uses_tree() {
            let name = if self.gravity.cutoff.is_some() { "cells" } else { "exact" };
            return SolverReport { name, error: 0.0 };
        }
        let count = world.particles.len();
        let (mut found, mut exact) = (Vectors::default(), Vectors::default());
        found.resize(count);
        exact.resize(count);
        self.solve_tree(world, Some(&mut found));
        let size = count.min(SAMPLE) as u64;
        let sample: Vec<_> = (0..size).map(|k| (k * count as u64 / size) as u32).collect();
        self.direct.probe(self.law, self.g, [&self.cast.massive, &sample], world, &mut exact);
        // A particle that feels nothing has no relative error.
        let squares = sample.iter().map(|&i| (found.get(i as usize), exact.get(i as usize)));
        let squares = squares.filter(|pair| pair.1 != Vec3::ZERO);
        let sum: f64 = squares.map(|(a, b)| (a - b).length_squared() / b.length_squared()).sum();
        SolverReport { name: "tree", error: (sum / size as f64).sqrt() }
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
        if self.uses_tree() {
            self.solve_tree(world, Some(acceleration));
            return;
        }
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
        if self.uses_tree() {
            return self.solve_tree(world, None);
        }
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
