//! `auto` for everything but point-mass gravity: symplectic substeps, as many as the forces need.
//!
//! The stiffness of linear springs is known beforehand. That of any other force is measured, as the
//! change of a particle's acceleration over the distance that it moved; a substep that turns out too
//! long is taken back. The measured rate rises at once but falls slowly, since a scheme is only
//! symplectic while its step stays the same.

use super::verlet;
use crate::state::State;
use crate::system::System;
use crate::{Cause, Vec3, Vectors, limits};

/// The radians that the fastest motion may turn through in one substep.
struct Angles {
    known: f64,
    measured: f64,
}

/// Below this a tick is one plain Verlet step, whose energy error is then under 1e-3.
const EASY: Angles = Angles { known: 0.06, measured: 0.03 };
const TWO_STAGE: Angles = Angles { known: 0.6, measured: 0.15 };
/// Contacts need Verlet's parabolas.
const WITH_CONTACTS: Angles = Angles { known: 0.12, measured: 0.04 };

/// What is left of the measured rate after a substep.
const FADE: f64 = 0.995;
/// Among more particles than this, the single stiffest counts for less.
const CROWD: f64 = 1000.0;

pub(super) fn advance(system: &mut System, duration: f64) -> Result<(), Cause> {
    let angles = if system.contacts.exist() { WITH_CONTACTS } else { TWO_STAGE };
    // Friction is exact by itself, and matters only for how it is interleaved with forces.
    let friction = system.friction_rate().min(100.0 / duration);
    let (mut left, mut taken, mut culprit) = (duration, 0.0, None);
    while left > 0.0 {
        system.forces.prepare(&system.state);
        let known = (system.forces.springs.frequency_bound
            * f64::from(system.forces.springs.exist()))
        .max(2.0 * system.forces.drives.angular_frequency());
        let pace = if system.forces.has_unbounded_stiffness() {
            system.state.integrator.pace
        } else {
            0.0
        };
        let needed = |angles: &Angles| {
            (known / angles.known).max(pace / angles.measured).max(friction / 0.1)
        };
        let count = (left * needed(&angles) * (1.0 - 1e-9)).ceil().max(1.0);
        taken += 1.0;
        // A close pass is brief, so its rate says little of the rest of the tick.
        if taken + left * known / angles.known > f64::from(limits::SUBSTEPS) || count > 1e12 {
            return Err(Cause::TooFine(
                culprit.map_or_else(|| "the stiffest spring".to_owned(), |i| system.describe(i)),
            ));
        }
        let h = left / count;
        let plain = system.contacts.exist() || h * needed(&EASY) <= 1.0;
        let step = |system: &mut System| {
            if plain {
                return verlet::step(system, h);
            }
            verlet::two_stage(system, h);
            Ok(())
        };
        if system.forces.has_unbounded_stiffness() {
            let allowed = 2.0 * if plain { WITH_CONTACTS.measured } else { angles.measured } / h;
            if let Some(stiffest) = attempt(system, allowed, step)? {
                culprit = Some(stiffest);
                continue;
            }
        } else {
            step(system)?;
        }
        system.conclude_step();
        culprit = culprit.filter(|&i| i < system.state.particles.len());
        left = if count > 1.0 { left - h } else { 0.0 };
    }
    Ok(())
}

/// Takes a step, and takes it back if it met a rate above `allowed`; then it names the particle.
fn attempt(
    system: &mut System,
    allowed: f64,
    step: impl Fn(&mut System) -> Result<(), Cause>,
) -> Result<Option<usize>, Cause> {
    system.accelerate();
    let mut before = system.scratch.before.take().unwrap_or_else(|| Box::new(system.state.clone()));
    State::clone_from(&mut before, &system.state);
    system.scratch.acceleration_before.clone_from(&system.acceleration);
    let events = system.events.list.len();
    step(system)?;
    let (rate, stiffest) =
        measure(&before, &system.scratch.acceleration_before, &system.state, &system.acceleration);
    let accepted = rate <= allowed;
    if accepted {
        system.state.integrator.pace = rate.max(FADE * system.state.integrator.pace);
    } else {
        std::mem::swap(&mut system.state, &mut before);
        system.events.list.truncate(events);
        system.forget();
        // A step that was far too long, or not even finite, measures nothing well.
        system.state.integrator.pace = rate.min(8.0 * allowed);
    }
    system.scratch.before = Some(before);
    Ok((!accepted).then_some(stiffest))
}

/// The angular frequency of the stiffest motion during a step, and its particle.
fn measure(
    before: &State,
    acceleration_before: &Vectors,
    after: &State,
    acceleration: &Vectors,
) -> (f64, usize) {
    let count = after.particles.len() as f64;
    let moves = || {
        after
            .particles
            .position
            .iter()
            .zip(before.particles.position.iter())
            .map(|(new, old)| new - old)
    };
    let common = moves().fold(Vec3::ZERO, |sum, moved| sum + moved) / count;
    // A lone particle has nothing to share its motion with.
    let common = if count > 1.0 { common } else { Vec3::ZERO };
    // A particle that barely moves may still be pulled by others that do.
    let typical = moves().map(|moved| (moved - common).length_squared()).sum::<f64>() / count;
    let floor = typical + 1e-4 * common.length_squared() + f64::MIN_POSITIVE;
    let (mut sum, mut most, mut stiffest) = (0.0, 0.0, 0);
    for (i, (moved, (new, old))) in
        moves().zip(acceleration.iter().zip(acceleration_before.iter())).enumerate()
    {
        let fourth_power =
            (new - old).length_squared() / (moved - common).length_squared().max(floor);
        if fourth_power.is_nan() {
            return (f64::INFINITY, i);
        } else if fourth_power > most {
            (most, stiffest) = (fourth_power, i);
        }
        sum += fourth_power;
    }
    ((most * (CROWD / count).min(1.0)).max(sum / count).sqrt().sqrt(), stiffest)
}
