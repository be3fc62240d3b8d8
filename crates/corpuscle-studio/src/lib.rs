//! The playground without its page: tools, undo, the timeline, plots, ghosts and links.
//!
//! ```
//! use corpuscle_studio::Studio;
//!
//! let mut studio = Studio::from_text(r#"{ "bodies": [{}] }"#, || 0.0)?;
//! studio.set("bodies.0.mass", 5.0.into())?;
//! studio.undo();
//! assert_eq!(studio.sim().particles().mass, [1.0]);
//! # Ok::<(), corpuscle::SceneError>(())
//! ```

mod edits;
pub mod file;
mod ghost;
pub mod link;
mod looks;
mod overlay;
mod patch;
mod plots;
mod readings;
mod setup;
pub mod size;
mod source;
mod studio;
mod timeline;
mod tools;
mod undo;

pub use plots::{Chart, Plot};
pub use source::Mistake;
pub use studio::{Clock, Studio};
pub use tools::{Tool, Weight};
