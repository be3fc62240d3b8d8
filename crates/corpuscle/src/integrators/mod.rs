//! Ways to take a tick. Each asks for forces when it needs them.

mod auto;
mod euler;
mod radau;
mod rk4;
mod splitting;
mod stiffness;
mod verlet;
mod yoshida;

use crate::scene::Integrator;
use crate::system::System;
use crate::{Cause, Vectors};
use serde::{Deserialize, Serialize};

reusable! {
    /// What the adaptive schemes carry from tick to tick.
    #[derive(Default, Serialize, Deserialize)]
    pub(crate) struct Memory {
        /// The fastest angular frequency that `auto` has lately measured.
        pub pace: f64,
        pub radau: radau::Radau,
    }
}

impl Memory {
    /// Drops any step that reaches past the present.
    pub fn interrupt(&mut self) {
        self.radau.interrupt();
    }

    pub fn bytes(&self) -> usize {
        self.radau.bytes()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Scratch {
    stages: [Vectors; 4],
    trial: [Vectors; 2],
    before: auto::Before,
    gauge: stiffness::Gauge,
    radau: radau::Scratch,
}

/// Advances by `duration`, to the time `end`.
pub(crate) fn advance(system: &mut System, duration: f64, end: f64) -> Result<(), Cause> {
    if system.state.particles.is_empty() {
        return Ok(());
    }
    system.forces.prepare(&system.state);
    match system.scene.time.integrator {
        Integrator::Auto | Integrator::GaussRadau => return adapt(system, duration, end),
        Integrator::Euler => euler::explicit(system, duration)?,
        Integrator::SymplecticEuler => euler::symplectic(system, duration)?,
        Integrator::Verlet => verlet::step(system, duration)?,
        Integrator::Rk4 => with_contacts(system, duration, rk4::step)?,
        Integrator::Yoshida4 => with_contacts(system, duration, yoshida::step)?,
    }
    system.conclude_step();
    Ok(())
}

fn adapt(system: &mut System, duration: f64, end: f64) -> Result<(), Cause> {
    if !uses_radau(system) {
        system.state.integrator.interrupt();
        return auto::advance(system, duration);
    }
    if radau::advance(system, end)? {
        system.break_springs();
        return Ok(());
    }
    auto::advance(system, end - system.state.clock.time)
}

pub(crate) fn uses_radau(system: &System) -> bool {
    let wanted = match system.scene.time.integrator {
        Integrator::Auto => system.forces.is_celestial(),
        integrator => integrator == Integrator::GaussRadau,
    };
    wanted && radau::can_follow_contacts(system)
}

/// Whether the integrator's steps are its own, with ticks only read off them.
pub(crate) fn spans_ticks(system: &System) -> bool {
    uses_radau(system)
        && system.forces.is_only_celestial()
        && !system.contacts.exist()
        && !system.has_friction()
}

/// For a scheme whose stages do not run forward in time: takes its step as if nothing were in the
/// way, then flies the parabolas that end in the same places, through their contacts.
fn with_contacts(system: &mut System, h: f64, step: fn(&mut System, f64)) -> Result<(), Cause> {
    if !system.contacts.exist() {
        step(system, h);
        return Ok(());
    }
    let [mut position, mut velocity] = std::mem::take(&mut system.scratch.trial);
    position.clone_from(&system.state.particles.position);
    velocity.clone_from(&system.state.particles.velocity);
    let start = system.state.clock.time;
    step(system, h);
    let p = &mut system.state.particles;
    std::mem::swap(&mut p.position, &mut position);
    std::mem::swap(&mut p.velocity, &mut velocity);
    for i in 0..p.len() {
        let acceleration =
            ((position.get(i) - p.position.get(i)) / h - p.velocity.get(i)) * (2.0 / h);
        system.acceleration.set(i, acceleration);
        velocity.add(i, -(p.velocity.get(i) + acceleration * h));
    }
    (system.state.clock.time, system.drive_power, system.accelerated) = (start, 0.0, false);
    system.fly(h, true)?;
    system.state.particles.velocity.add_scaled(&velocity, 1.0, system.dimensions);
    system.scratch.trial = [position, velocity];
    Ok(())
}

#[cfg(test)]
pub(crate) mod tests {
    use crate::state::State;
    use crate::system::System;

    /// Particle 1 is at x = cos t.
    pub fn oscillator() -> System {
        let text = r#"{ "bodies": [{ "pinned": true }, { "position": [1, 0] }],
                        "springs": [{ "between": [0, 1], "rest_length": 0 }] }"#;
        let scene = crate::Scene::parse(text).unwrap();
        let state = State::of(&scene);
        System::new(scene.into(), state, Vec::new())
    }
}
