//! Particle physics from one scene file, with the same bits on every platform.
//!
//! A [`Scene`] says what there is. A [`Simulation`] steps it, and takes [`Command`]s on the way. The
//! scene and the log of those commands are the whole run: it can be replayed, rewound and resumed
//! bit for bit.
//!
//! ```
//! use corpuscle::{Scene, Simulation};
//!
//! let scene = Scene::parse(r#"{
//!     "gravity": { "G": 1 },
//!     "bodies": [
//!         { "name": "star" },
//!         { "name": "comet", "mass": 1e-6, "orbit": { "eccentricity": 0.9 } },
//!     ],
//! }"#)?;
//! let mut sim = Simulation::new(scene)?;
//! sim.run_until(100.0)?;
//! assert!((sim.orbit(1, 0).eccentricity - 0.9).abs() < 1e-12);
//!
//! sim.set("bodies.star.mass", 2.0)?;
//! sim.run_until(200.0)?;
//! let ledger = sim.ledger();
//! assert!(ledger.flows.edits < 0.0 && ledger.error < 1e-12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Force`] of your own joins those of the scene, and its energy joins the [`Ledger`].
//!
//! | Feature | |
//! |---|---|
//! | `checkpoint` (default) | Saving and resuming a simulation |
//! | `threads` (default) | Large scenes use every core, with the same bits |
//! | `schema` | The scene's JSON Schema, through `schemars` |
#![warn(missing_docs)]

/// Declares a struct whose `clone_from` keeps the memory of each field, as the derived one does not.
macro_rules! reusable {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$meta])*
        $visibility struct $name {
            $($(#[$field_meta])* $field_visibility $field: $type,)*
        }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* }
            }

            fn clone_from(&mut self, other: &Self) {
                $(self.$field.clone_from(&other.$field);)*
            }
        }
    };
}

mod bonds;
mod build;
mod columns;
mod command;
mod contacts;
mod edges;
mod emit;
mod error;
mod events;
mod forces;
mod integrators;
mod ledger;
pub mod limits;
mod neighbours;
mod orbit;
mod particles;
mod random;
mod real;
#[cfg(test)]
mod same_bits;
pub mod scene;
mod simulation;
mod state;
mod system;
mod threads;
mod vec3;

pub use bonds::Bond;
pub use command::{Command, Logged};
pub use error::{Cause, RunError};
pub use events::Event;
pub use forces::{Force, SolverReport, World};
pub use ledger::{Flows, Ledger, Potentials};
pub use neighbours::{Neighbours, nearest_image};
pub use orbit::Elements;
pub use particles::{Hold, Particles, Source};
pub use random::Random;
pub use scene::{Scene, SceneError, Target, Value};
pub use simulation::Simulation;
#[cfg(feature = "checkpoint")]
pub use simulation::checkpoint::{CheckpointError, is_checkpoint};
pub use state::Hash;
pub use vec3::{Vec3, Vectors};
