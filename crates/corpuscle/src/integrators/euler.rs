//! The two first-order schemes, which differ only in the order of their updates.

use crate::Cause;
use crate::system::System;

/// Position from the old velocity, velocity from the old force. An oscillator gains energy each step.
pub(super) fn explicit(system: &mut System, h: f64) -> Result<(), Cause> {
    system.accelerate();
    let power = system.add_friction();
    drift(system, h)?;
    system.state.particles.velocity.add_scaled(&system.acceleration, h, system.dimensions);
    system.book_work(power, h);
    Ok(())
}

/// Kick, then drag, then drift.
pub(super) fn symplectic(system: &mut System, h: f64) -> Result<(), Cause> {
    system.accelerate();
    if !system.has_friction() && !system.contacts.exist() {
        system.kick_and_drift(h, h);
        return Ok(());
    }
    system.kick(h);
    system.brake(h, false);
    drift(system, h)
}

fn drift(system: &mut System, h: f64) -> Result<(), Cause> {
    if system.contacts.exist() {
        return system.fly(h, false);
    }
    let p = &mut system.state.particles;
    p.position.add_scaled(&p.velocity, h, system.dimensions);
    system.drifted(h);
    Ok(())
}
