//! Why a run stops.

use crate::limits;
use crate::scene::Number;
use std::fmt;

/// A run that could not go on. The simulation is left at the last tick that was good.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct RunError {
    /// The tick that failed.
    pub tick: u64,
    /// The scene time that was reached.
    pub time: f64,
    /// What went wrong.
    pub cause: Cause,
}

/// What stopped a run. Particles are given as a message would name them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// A particle's numbers stopped being finite.
    NotFinite(String),
    /// Two point masses met, where their force has no value.
    Collision(String, String),
    /// A tick would take more steps than [`limits::SUBSTEPS`], for the sake of this.
    TooFine(String),
    /// There would be more than [`limits::PARTICLES`], or [`limits::EMITTED_PER_TICK`] from one emitter.
    TooManyParticles,
    /// There would be more than [`limits::NEAR_PAIRS`].
    TooCrowded,
    /// The run was asked for a time that is past or not finite, or a tick that it cannot go back to.
    Unreachable,
    /// A command in a recorded log was refused.
    Replay(crate::SceneError),
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tick {} (time {}): ", self.tick, Number(self.time))?;
        match &self.cause {
            Cause::NotFinite(particle) => write!(
                f,
                "the motion of {particle} is no longer finite; use a shorter time.step, or the integrator \"auto\""
            ),
            Cause::Collision(a, b) => write!(
                f,
                "{a} and {b} meet at a point, where gravity is infinite; \
                 give them radii and turn collisions on, or set gravity.softening"
            ),
            Cause::TooFine(what) => write!(
                f,
                "following {what} takes more than the limit of {} steps in a tick; use a shorter time.step or softer forces",
                limits::SUBSTEPS
            ),
            Cause::TooManyParticles => write!(
                f,
                "the emitters pass the limit of {} particles, or {} in a tick; lower a rate or set a lifetime",
                limits::PARTICLES,
                limits::EMITTED_PER_TICK
            ),
            Cause::TooCrowded => write!(
                f,
                "more than the limit of {} pairs of particles are within reach of each other; spread them out",
                limits::NEAR_PAIRS
            ),
            Cause::Unreachable => {
                f.write_str("the run cannot get from here to the time that was asked for")
            }
            Cause::Replay(error) => write!(f, "a recorded command was refused: {error}"),
        }
    }
}
