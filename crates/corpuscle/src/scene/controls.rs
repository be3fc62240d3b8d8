//! The controls shown with a scene.

use super::Check;
use super::check::Checked;

section! {
    /// A control.
    pub struct Control {
        /// What paths call it.
        pub name: Option<String> = None,
    }
}

impl Control {
    pub(super) fn check(&self, check: &Check) -> Checked {
        check.that(self.name.as_deref() != Some(""), "name", "is empty")
    }
}
