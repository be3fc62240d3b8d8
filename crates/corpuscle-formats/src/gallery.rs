//! The scenes that come with Corpuscle.

/// Each scene's name and text, in the order of the names.
pub const SCENES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/gallery.rs"));

/// The text of the scene with that name.
pub fn find(name: &str) -> Option<&'static str> {
    SCENES.iter().find(|scene| scene.0 == name).map(|scene| scene.1)
}
