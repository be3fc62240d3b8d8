//! What to draw, and what a pointer or a key means, decided once for every painter and page.

mod frame;

pub use frame::{Disc, Frame, Label, Line, Profile, Rgba};
