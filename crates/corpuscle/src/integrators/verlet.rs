//! Velocity Verlet: second order, symplectic, and exact in a uniform field.

use super::splitting::VERLET;
use crate::Cause;
use crate::system::System;

/// With contacts, the kick and the drift are flown as the parabola that they amount to.
pub(super) fn step(system: &mut System, h: f64) -> Result<(), Cause> {
    if !system.contacts.exist() {
        VERLET.step(system, h, &mut |_| ());
        return Ok(());
    }
    system.brake(0.5 * h, false);
    system.accelerate();
    system.fly(h, true)?;
    if !system.accelerated {
        system.kick(-0.5 * h);
        system.accelerate();
        system.kick(0.5 * h);
        system.reflect_late_kicks(h);
    }
    system.brake(0.5 * h, true);
    Ok(())
}
