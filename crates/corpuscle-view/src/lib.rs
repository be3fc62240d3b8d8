//! What to draw, and what a pointer or a key means, decided once for every painter and page.
//!
//! ```
//! use corpuscle::{Scene, Simulation};
//! use corpuscle_view::Player;
//!
//! let scene = Scene::parse(r#"{ "bodies": [{ "velocity": [1, 0] }], "view": { "center": [0, 0], "size": [8, 4], "margin": 0 } }"#)?;
//! let mut player = Player::new(Simulation::new(scene)?);
//! player.resize(800.0, 400.0)?;
//! player.run_to(2.0)?;
//! assert_eq!(player.frame().discs[0].center, [600.0, 200.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod camera;
mod clock;
mod color;
mod controls;
mod draw;
mod frame;
mod gestures;
mod keys;
mod look;
mod motion;
mod opening;
mod player;
mod steering;
mod text;
mod trails;
mod widgets;

pub use camera::{Camera, Lens};
pub use color::{Theme, faded};
pub use frame::{Disc, Frame, Label, Line, Profile, Rgba};
pub use gestures::{Phase, Pointer, Response};
pub use opening::scene_for_page;
pub use player::Player;
pub use text::{css_color, rounded, short_number};
pub use widgets::Widget;
