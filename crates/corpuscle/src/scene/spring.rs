//! A spring between two particles.

use super::check::Checked;
use super::{Check, Member, Target};
use serde::{Deserialize, Serialize};

/// A spring whose tension is `stiffness·d + quadratic·d² + cubic·d³` at a stretch `d`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Spring {
    /// What paths call it.
    pub name: Option<String>,
    /// Its ends: a body's name or index, or a member of a group, such as `net[3,4]`.
    pub between: [Target; 2],
    /// Hooke's constant.
    #[serde(default = "super::laws::one")]
    pub stiffness: f64,
    /// Its length without tension. Left out, it is the starting distance.
    pub rest_length: Option<f64>,
    /// The force against each unit of stretching speed.
    #[serde(default)]
    pub damping: f64,
    /// The tension for each square of stretch.
    #[serde(default)]
    pub quadratic: f64,
    /// The tension for each cube of stretch.
    #[serde(default)]
    pub cubic: f64,
    /// The stretch, as a share of the rest length, at which it breaks.
    pub breaking_strain: Option<f64>,
}

impl Spring {
    /// A spring of stiffness 1 that starts relaxed.
    pub fn between(a: impl Into<Target>, b: impl Into<Target>) -> Self {
        Self {
            name: None,
            between: [a.into(), b.into()],
            stiffness: 1.0,
            rest_length: None,
            damping: 0.0,
            quadratic: 0.0,
            cubic: 0.0,
            breaking_strain: None,
        }
    }

    pub(super) fn check(&self, check: &Check) -> Checked {
        let rest = self.rest_length.unwrap_or(0.0);
        check.not_negative(&[
            ("stiffness", self.stiffness),
            ("rest_length", rest),
            ("damping", self.damping),
        ])?;
        check.finite(&[("quadratic", self.quadratic), ("cubic", self.cubic)])?;
        check.positive(&[("breaking_strain", self.breaking_strain.unwrap_or(1.0))])?;
        let end = |which: usize| {
            let key = ["between.0", "between.1"][which];
            let member =
                check.names.member(&self.between[which]).map_err(|error| error.within(key))?;
            let massive = match member {
                Member::Body(index) => {
                    let body = &check.scene.bodies[index];
                    body.mass > 0.0 || body.pinned || body.drive.is_some()
                }
                Member::Lattice(..) => true,
                Member::Cloud(index, _) => check.scene.clouds[index].is_massive(),
            };
            check.that(
                massive,
                key,
                "a spring would fling a tracer without limit; give it mass, or pin it",
            )?;
            Ok(member)
        };
        check.that(end(0)? != end(1)?, "between", "both ends are the same particle")
    }
}
