//! Gravity within a tolerance, from a tree (Barnes and Hut 1986) that groups of bodies walk together
//! (Barnes 1990).
//!
//! A cell joins the group's Taylor series, or is taken as a monopole or a quadrupole, where the
//! error expected of that is small beside the group's acceleration. That is not known beforehand,
//! and may not be remembered from an earlier step, since a resumed run has none. So a group starts
//! from what the group before it found, and walks again if its own result shows that to be too lax.

mod cells;
mod far;
mod kernel;
mod moments;
mod order;
mod walk;

use super::direct::Cast;
use super::law::{COINCIDENT, Law};
use crate::columns::LANES;
use crate::forces::World;
use crate::real::{Real, by_lanes, widest};
use crate::{Vec3, Vectors, columns, threads};
use cells::{Cells, Plan};
use far::Far;
use fearless_simd::{Simd, dispatch};
use kernel::{Felt, Kernel};
use order::{Point, Scaled};
use std::sync::Mutex;
use walk::{Fate, Lists, Region, walk};

/// Below this, the tree would open every cell.
pub(super) const FINEST_TOLERANCE: f64 = 1e-9;
/// Below this, the rounding of single precision would take up the tolerance.
const FINEST_IN_SINGLE: f64 = 3e-6;
/// How far single precision moves a body, as a share of its group's size.
const ROUNDING: f64 = 3e-8;

/// The most bodies that walk together.
const GROUP: usize = 192;
/// The bodies of one task. Its groups learn from each other, so changing it changes the bits.
const SPAN: usize = 2048;
/// The share of the squared tolerance that estimated errors may take. True errors then come to between
/// 0.25 and 0.85 of the tolerance, over spheres, discs, rings, lines and lattices.
const BUDGET: f64 = 0.5;
/// The share of that which a walk aims for. The rest spares most second walks.
const AIM: f64 = 0.6;
/// The scene's size and its mass are scaled to about this, so that single precision holds the pull
/// from 1e-16 of that size to all of it, in any units.
const UNIT: f64 = 1_048_576.0;

#[derive(Clone, Default)]
pub(super) struct Tree {
    sources: Cells,
    /// Only their order and their groups are used.
    tracers: Cells,
    /// Σ m·depth, for each task.
    depths: Vec<f64>,
    walkers: Vec<Walker>,
}

#[derive(Clone, Default)]
struct Walker {
    felt: Vec<Felt>,
    lists: Lists,
    far: Far,
    tides: Vec<f64>,
    single: Kernel<f32>,
    double: Kernel<f64>,
}

/// What every walk of one evaluation shares.
struct Job<'a> {
    sources: &'a Cells,
    law: Law,
    tolerance: f64,
    flat: bool,
}

impl Tree {
    /// Adds the accelerations, if there is somewhere to put them, and returns the potential energy.
    pub fn solve(
        &mut self,
        (law, g, tolerance): (Law, f64, f64),
        cast: &Cast,
        world: &World,
        acceleration: Option<&mut Vectors>,
    ) -> f64 {
        let Some((length, mass)) = scale(&law, world) else {
            if let Some(acceleration) = acceleration {
                acceleration[0].fill(f64::NAN);
            }
            return f64::NAN;
        };
        // Long lists are worth sharing among more bodies.
        let group = GROUP >> (usize::from(tolerance >= 3e-4) + usize::from(world.dimensions == 2));
        let plan = Plan {
            particles: Scaled { particles: world.particles, length, mass },
            law: law.scaled(length),
            group,
        };
        self.sources.build(&cast.massive, &plan);
        self.tracers.build(if acceleration.is_some() { &cast.tracers } else { &[] }, &plan);
        let job =
            Job { sources: &self.sources, law: plan.law, tolerance, flat: world.dimensions == 2 };
        let (unit, mut depth, acceleration) = (g * length / mass, 0.0, Mutex::new(acceleration));
        for targets in [&self.sources, &self.tracers] {
            let count = targets.cuts.len();
            self.depths.resize(count.div_ceil(SPAN), 0.0);
            let spans = (0..count).step_by(SPAN).zip(&mut self.depths);
            let cost = count.saturating_mul(300);
            threads::share_with(cost, &mut self.walkers, spans, |walker, (first, depth)| {
                let run = first..count.min(first + SPAN);
                let (bodies, cuts) =
                    (&targets.order.bodies[run.clone()], &targets.cuts[run.clone()]);
                let mut felt = std::mem::take(&mut walker.felt);
                felt.resize(run.len(), Felt::default());
                dispatch!(columns::level(), simd => walker.span(simd, &job, bodies, cuts, &mut felt));
                *depth = felt.iter().zip(bodies).map(|(felt, body)| body.mass * felt.mass).sum();
                if let Ok(Some(acceleration)) = acceleration.lock().as_deref_mut() {
                    for axis in 0..world.dimensions {
                        let (column, unit) = (&mut acceleration[axis], unit * length);
                        let particles = felt.iter().zip(targets.order.indices(run.clone()));
                        particles.for_each(|(felt, index)| column[index] += felt.at[axis] * unit);
                    }
                }
                walker.felt = felt;
            });
            depth += self.depths.iter().sum::<f64>();
        }
        -0.5 * depth * unit / mass
    }
}

/// The powers of two by which to multiply lengths and masses, unless some position is not finite.
fn scale(law: &Law, world: &World) -> Option<(f64, f64)> {
    let p = world.particles;
    let (origin, mut reaches, mut sums) = (p.position.get(0), [0.0; LANES], [0.0; LANES]);
    for axis in 0..world.dimensions {
        let column = &p.position[axis];
        widest!(zero => by_lanes!(zero, i < column.len(), {
            let apart = zero.read(column, i) - zero.constant(origin[axis]);
            let (distance, reach) = (apart.if_below(zero, zero - apart, apart), zero.read(&reaches, i % LANES));
            reach.if_below(distance, distance, reach).write(&mut reaches, i % LANES);
            distance.add_to(&mut sums, i % LANES);
        }));
    }
    let reach = reaches.into_iter().fold(law.softening_squared.sqrt() + law.min_distance, f64::max);
    let (sum, mass) = (sums.iter().sum::<f64>(), p.mass.iter().sum());
    let factor = |size: f64| {
        if size > 1e-150 { UNIT / f64::from_bits(size.to_bits() & 0x7ff << 52) } else { 1.0 }
    };
    sum.is_finite().then_some((factor(reach), factor(mass)))
}

impl Walker {
    #[inline(always)]
    fn span<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        bodies: &[Point],
        cuts: &[bool],
        felt: &mut [Felt],
    ) {
        let budget = BUDGET * job.tolerance * job.tolerance;
        // The error allowed to one cell, and what earlier groups left of their budget.
        let (mut allowed, mut saved, mut start) = (f64::INFINITY, 0.0, 0);
        while start < cuts.len() {
            let uncut = cuts[start + 1..].iter().take(GROUP - 1).take_while(|&&cut| !cut).count();
            let run = start..start + 1 + uncut;
            let (group, felt) = (&bodies[run.clone()], &mut felt[run.clone()]);
            let (region, own_budget) = (Region::around(group), budget * group.len() as f64);
            let mut fine = job.tolerance < FINEST_IN_SINGLE;
            saved += own_budget;
            for _ in 0..8 {
                // The whole error is that of so many cells at the limit.
                let cells =
                    walk(simd, job.sources, &job.law, &region, allowed, !fine, &mut self.lists);
                let (weakness, noise) = self.feel(simd, job, &region, fine, group, felt);
                let error = allowed * allowed * (cells + 1e-9) * weakness;
                if noise.is_nan() || noise > 0.3 * own_budget {
                    fine = true;
                    continue;
                }
                let cells = if allowed.is_finite() { cells.max(8.0) } else { 64.0 };
                allowed = (AIM * own_budget / (weakness * cells)).sqrt();
                if error <= saved {
                    saved -= error;
                    break;
                }
            }
            start = run.end;
        }
    }

    /// Sums the lists. Returns Σ 1 / acceleration², and the squared relative errors of rounding.
    #[inline(always)]
    fn feel<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        region: &Region,
        fine: bool,
        group: &[Point],
        felt: &mut [Felt],
    ) -> (f64, f64) {
        self.tides.resize(GROUP, 0.0);
        let (tree, lists, out) = (job.sources, &self.lists, (&mut *felt, &mut self.tides[..]));
        if fine {
            self.double.run(simd, (tree, lists, Vec3::ZERO), (&job.law, job.flat), group, out);
        } else {
            self.single.run(simd, (tree, lists, region.centre), (&job.law, job.flat), group, out);
        }
        let far = (job.sources, self.lists.of(Fate::Series), region);
        self.far.add(simd, far, &job.law, group, felt);
        let (mut weakness, mut noise) = (0.0, 0.0);
        for (felt, tide) in felt.iter().zip(&self.tides) {
            let weak = 1.0 / (felt.at.length_squared() + 1e-100);
            (weakness, noise) = (weakness + weak, noise + tide * tide * weak);
        }
        (weakness, if fine { 0.0 } else { noise * ROUNDING * ROUNDING * region.size })
    }
}
