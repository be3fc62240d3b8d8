//! Every change to a running simulation is a command.

mod edit;
mod hand;

use crate::scene::{Named, Names, Vector};
use crate::system::System;
use crate::{SceneError, Target, Value};
use serde::{Deserialize, Serialize};

/// A change, applied between two ticks. In JSON: `{ "nudge": { "target": "moon", "by": [1, 0] } }`.
///
/// `Set`, `Add` and `Remove` change the scene as well as the particles, so they outlast a restart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[allow(missing_docs)]
pub enum Command {
    /// Changes the value at a path of the scene. A group whose layout changes is made anew.
    Set { path: String, value: Value },
    /// Appends to one of the scene's lists, such as `bodies`.
    Add { list: String, value: Value },
    /// Takes an item out of one of the scene's lists, with its particles and the springs tied to them.
    Remove { path: String },
    /// Removes particles.
    Erase { target: Target },
    /// Removes the springs between two particles or groups.
    Cut { between: [Target; 2] },
    /// Holds particles still, or lets them go.
    Pin { target: Target, pinned: bool },
    /// Adds to the position and to the velocity of particles.
    Nudge {
        target: Target,
        #[serde(default)]
        by: Vector,
        #[serde(default)]
        velocity: Vector,
    },
    /// Takes particles in hand: they stay at rest until released.
    Grab { target: Target },
    /// Puts a particle at a place, or as near as the walls allow. The rest of a group moves with its first.
    Move { target: Target, to: Vector },
    /// Lets go of particles, with a velocity.
    Release {
        target: Target,
        #[serde(default)]
        velocity: Vector,
    },
    /// Moves each free particle within `reach` of a point away from it, by `by·(1 − r / reach)²`.
    Push { at: Vector, reach: f64, by: f64 },
    /// Launches particles from an emitter now, whether or not it is enabled.
    Emit { emitter: Target, count: u32 },
}

/// A command, and when it was given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Logged {
    /// It came after this tick.
    pub tick: u64,
    /// The time at which that tick was cut short, if the command came in the middle of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// What was done.
    pub command: Command,
}

impl System {
    /// A command that is refused changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<(), SceneError> {
        match command {
            Command::Set { path, value } => self.set(path, value),
            Command::Add { list, value } => self.add(list, value),
            Command::Remove { path } => self.remove(path),
            Command::Erase { target } => self.erase(target),
            Command::Cut { between } => self.cut(between),
            Command::Pin { target, pinned } => self.pin(target, *pinned),
            Command::Nudge { target, by, velocity } => self.nudge(target, *by, *velocity),
            Command::Grab { target } => self.grab(target),
            Command::Move { target, to } => self.move_to(target, *to),
            Command::Release { target, velocity } => self.release(target, *velocity),
            Command::Push { at, reach, by } => self.push(*at, *reach, *by),
            Command::Emit { emitter, count } => self.emit_now(emitter, *count),
        }
    }

    /// The ascending indices of the particles that a target stands for.
    pub fn find(&self, target: &Target) -> Result<Vec<usize>, SceneError> {
        let p = &self.state.particles;
        let found = match target {
            Target::Id(id) => p.index_of(*id),
            Target::Name(name) => {
                let names = Names::of(&self.scene, self.dimensions);
                let group = match names.named(name) {
                    Ok(Named::Lattice(index)) => Some(("lattices", index)),
                    Ok(Named::Cloud(index)) => Some(("clouds", index)),
                    Ok(Named::Emitter(index)) => Some(("emitters", index)),
                    _ => None,
                };
                if let Some(group) = group {
                    return Ok((0..p.len()).filter(|&i| p.source[i].item() == group).collect());
                }
                self.state.particle(names.member(target)?)
            }
        };
        let gone = || {
            SceneError::new(
                "",
                format!("particle {} does not exist, or no longer does", Value::of(target)),
            )
        };
        found.map(|index| vec![index]).ok_or_else(gone)
    }
}
