//! Colours.

/// A colour, or several to choose among.
pub type Paint = super::OneOrMany<String>;
