//! `auto` for everything but point-mass gravity: symplectic substeps, as many as the forces need,
//! of whichever scheme gets through the tick with the fewest evaluations.
//!
//! The stiffness of linear springs is known beforehand. That of any other force is measured, and a
//! substep that turns out too long is taken back. The measured rate rises at once but falls slowly,
//! since a scheme is only symplectic while its step stays the same.

use super::splitting::{SIX_STAGE, Splitting, TWO_STAGE, VERLET};
use super::verlet;
use crate::contacts::Resting;
use crate::ledger::Books;
use crate::state::State;
use crate::system::System;
use crate::{Cause, Vectors, limits};

/// A scheme, with the radians that the fastest motion may turn through in one of its steps.
struct Rung {
    scheme: Splitting,
    /// For a bound on the springs' frequency: any mode then keeps its energy to under 1e-3.
    known: f64,
    /// For a measured frequency. It is less, since errors add up each time that the step changes.
    measured: f64,
}

const LADDER: &[Rung] = &[
    Rung { scheme: VERLET, known: 0.06, measured: 0.02 },
    Rung { scheme: TWO_STAGE, known: 0.6, measured: 0.06 },
    Rung { scheme: SIX_STAGE, known: 1.9, measured: 0.3 },
];
/// Contacts need Verlet's parabolas.
const WITH_CONTACTS: &[Rung] = &[Rung { scheme: VERLET, known: 0.08, measured: 0.04 }];

/// Friction is exact by itself; this share of its timescale is for how it is interleaved with forces.
const FRICTION: f64 = 0.1;
/// The share of the held rate that fades in a substep, when the present rate is far below it.
const FADE: f64 = 0.01;
/// Up to so many particles even linear springs are measured: one that is squeezed to nothing flips
/// its force, and among few that shows in the energy.
const FEW: usize = 200;

pub(super) fn advance(system: &mut System, duration: f64) -> Result<(), Cause> {
    let ladder = if system.contacts.exist() { WITH_CONTACTS } else { LADDER };
    let friction = system.friction_rate().min(10.0 / duration);
    let (mut left, mut taken) = (duration, 0.0);
    while left > 0.0 {
        system.forces.prepare(&system.state);
        let (forces, few) = (&system.forces, system.state.particles.len() <= FEW);
        let measuring = forces.has_unbounded_stiffness() || (few && forces.springs.exist());
        let known = forces.springs.frequency_bound.max(2.0 * forces.drives.angular_frequency());
        let pace = if measuring { system.state.integrator.pace } else { 0.0 };
        let count = |rung: &Rung| {
            let rate = (known / rung.known).max(pace / rung.measured).max(friction / FRICTION);
            (left * rate * (1.0 - 1e-9)).ceil().max(1.0)
        };
        let cost = |rung: &Rung| count(rung) * rung.scheme.drifts.len() as f64;
        let rung = ladder
            .iter()
            .fold(&ladder[0], |best, rung| if cost(rung) < cost(best) { rung } else { best });
        let count = count(rung);
        taken += 1.0;
        // A close pass is brief, so its rate says little of the rest of the tick.
        if left * known / rung.known > f64::from(limits::SUBSTEPS) {
            return Err(Cause::TooFine("the stiffest spring or fastest drive".to_owned()));
        } else if taken > f64::from(limits::SUBSTEPS) || count > 1e12 {
            let stiffest = system.scratch.gauge.stiffest.min(system.state.particles.len() - 1);
            return Err(Cause::TooFine(system.describe(stiffest)));
        }
        let h = left / count;
        if !measuring {
            substep(system, rung, h, &mut |_| ())?;
        } else if !attempt(system, rung, h, known)? {
            continue;
        }
        system.conclude_step();
        left = if count > 1.0 { left - h } else { 0.0 };
    }
    Ok(())
}

fn substep(
    system: &mut System,
    rung: &Rung,
    h: f64,
    staged: &mut dyn FnMut(&System),
) -> Result<(), Cause> {
    if system.contacts.exist() {
        verlet::step(system, h)?;
        staged(system);
    } else {
        rung.scheme.step(system, h, staged);
    }
    Ok(())
}

/// All that a substep changes.
#[derive(Clone, Default)]
pub(super) struct Before {
    time: f64,
    position: Vectors,
    velocity: Vectors,
    resting: Vec<Resting>,
    books: Books,
}

impl Before {
    fn note(&mut self, state: &State, dimensions: usize) {
        (self.time, self.books) = (state.clock.time, state.books);
        self.position.copy_from(&state.particles.position, dimensions);
        self.velocity.copy_from(&state.particles.velocity, dimensions);
        self.resting.clone_from(&state.resting);
    }

    fn restore(&mut self, state: &mut State) {
        (state.clock.time, state.books) = (self.time, self.books);
        std::mem::swap(&mut self.position, &mut state.particles.position);
        std::mem::swap(&mut self.velocity, &mut state.particles.velocity);
        std::mem::swap(&mut self.resting, &mut state.resting);
    }
}

/// Takes a substep while measuring it, and takes it back if it was more than twice too long.
fn attempt(system: &mut System, rung: &Rung, h: f64, known: f64) -> Result<bool, Cause> {
    system.accelerate();
    system.scratch.before.note(&system.state, system.dimensions);
    let (mut gauge, events) = (std::mem::take(&mut system.scratch.gauge), system.events.list.len());
    gauge.start(system);
    substep(system, rung, h, &mut |system| gauge.read(system))?;
    // The gauge sees springs too, whose bound is already kept to.
    let explained = system.forces.has_only_springs() && gauge.rate <= 1.2 * known;
    let (rate, allowed) = (if explained { 0.0 } else { gauge.rate }, 2.0 * rung.measured / h);
    if rate <= allowed {
        system.state.integrator.pace = hold(system.state.integrator.pace, rate);
    } else {
        system.scratch.before.restore(&mut system.state);
        system.events.list.truncate(events);
        system.forget();
        // A step that was far too long, or not even finite, measures nothing well.
        system.state.integrator.pace = rate.min(8.0 * allowed);
    }
    system.scratch.gauge = gauge;
    Ok(rate <= allowed)
}

/// A rate that is often neared again, as among atoms, is held for good; that of one close pass soon fades.
fn hold(pace: f64, rate: f64) -> f64 {
    if rate >= pace {
        return rate;
    }
    let eighth_power = (0..3).fold(1.0 - rate / pace, |x, _| x * x);
    pace * (1.0 - FADE * eighth_power * eighth_power)
}
