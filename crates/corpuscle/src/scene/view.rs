//! How a scene is drawn.

use super::Check;
use super::check::Checked;

section! {
    /// How the scene is drawn.
    pub struct View {
        /// The strength of the glow.
        pub glow: f64 = 0.0,
    }
}

section! {
    /// How a body or a group is drawn.
    pub struct Style {
        /// The strength of its glow.
        pub glow: f64 = 0.0,
    }
}

impl View {
    pub(super) fn check(&self, check: &Check) -> Checked {
        check.not_negative(&[("glow", self.glow)])
    }
}

impl Style {
    pub(super) fn check(&self, check: &Check) -> Checked {
        check.not_negative(&[("glow", self.glow)])
    }
}
