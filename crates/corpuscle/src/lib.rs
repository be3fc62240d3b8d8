//! Particle physics from one scene file, with the same bits on every platform.
#![warn(missing_docs)]

pub mod limits;
pub mod scene;
mod vec3;

pub use scene::{Scene, SceneError, Target, Value};
pub use vec3::{Vec3, Vectors};
