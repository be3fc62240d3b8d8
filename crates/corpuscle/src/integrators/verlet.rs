//! Second-order symplectic schemes. Positions and velocities belong to the same instant, so a drag
//! or a slider between two steps costs no accuracy.

use crate::Cause;
use crate::system::System;

/// Velocity Verlet. With contacts, its kick and drift are flown as the parabola that they amount to.
pub(super) fn step(system: &mut System, h: f64) -> Result<(), Cause> {
    if !system.contacts.exist() {
        unhindered(system, h);
        return Ok(());
    }
    system.brake(0.5 * h, false);
    system.accelerate();
    system.fly(h, true)?;
    if !system.accelerated {
        system.kick(-0.5 * h);
        system.accelerate();
        system.kick(0.5 * h);
    }
    system.brake(0.5 * h, true);
    Ok(())
}

pub(super) fn unhindered(system: &mut System, h: f64) {
    system.brake(0.5 * h, false);
    system.accelerate();
    system.kick_and_drift(0.5 * h, h);
    system.accelerate();
    system.kick(0.5 * h);
    system.brake(0.5 * h, true);
}

/// Two drifts between three kicks, weighted so that a harmonic oscillator's energy has no error of
/// second order. For the cost of two Verlet steps it keeps a spring's energy tens of times better.
pub(super) fn two_stage(system: &mut System, h: f64) {
    /// (3 − √5) / 4.
    const OUTER: f64 = 0.190_983_005_625_052_57;
    system.brake(0.5 * h, false);
    system.accelerate();
    system.kick_and_drift(OUTER * h, 0.5 * h);
    system.accelerate();
    system.kick_and_drift((1.0 - 2.0 * OUTER) * h, 0.5 * h);
    system.accelerate();
    system.kick(OUTER * h);
    system.brake(0.5 * h, true);
}
