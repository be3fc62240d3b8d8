//! Time, and the laws that act on every particle.

use super::check::Checked;
use super::forms::{by_form, schema};
use super::{Check, Value, Vector, read};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) fn one() -> f64 {
    1.0
}

section! {
    /// How time passes.
    pub struct Time {
        /// The tick, in scene time. Left out, it is chosen from the scene.
        pub step: Option<f64> = None,
        /// Scene time in a second of play. Left out, it is 1; or, where the tick is left out too and
        /// the scene is far faster or slower than that, 60 ticks.
        pub speed: Option<f64> = None,
        /// How a tick is taken.
        pub integrator: Integrator = Integrator::Auto,
    }
}

choice! {
    /// A way to take a tick. All but `auto` and `gauss-radau` take exactly one step.
    pub enum Integrator {
        /// Divides the tick as finely as accuracy and stability need.
        Auto,
        /// First order, and gains energy: position from the old velocity, velocity from the old force.
        Euler,
        /// First order, symplectic: kick, then drag, then drift.
        SymplecticEuler,
        /// Second order, symplectic.
        Verlet,
        /// Fourth order: the classical Runge–Kutta scheme.
        Rk4,
        /// Fourth order, symplectic.
        Yoshida4,
        /// Fifteenth order, with steps of its own choosing.
        GaussRadau,
    }
}

/// Newton's attraction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Gravity {
    /// The constant of gravitation, or the name of a system of units.
    #[serde(rename = "G")]
    pub g: Constant,
    /// Plummer's length ε: the potential is −G·m / √(r² + ε²).
    #[serde(default)]
    pub softening: f64,
    /// Closer than this, the force stays as it is here.
    #[serde(default)]
    pub min_distance: f64,
    /// Pairs further apart do not interact.
    pub cutoff: Option<f64>,
    /// The RMS relative error allowed in the forces; 0 is exact. Left out, it is exact up to 2,000
    /// massive bodies and 1e-3 above.
    pub tolerance: Option<f64>,
}

impl Gravity {
    /// Point masses under a given constant.
    pub fn new(g: f64) -> Self {
        Self {
            g: Constant::Value(g),
            softening: 0.0,
            min_distance: 0.0,
            cutoff: None,
            tolerance: None,
        }
    }

    /// Whether the force is 1/r² at every distance.
    pub(crate) fn is_newtonian(&self) -> bool {
        self.softening == 0.0 && self.min_distance == 0.0 && self.cutoff.is_none()
    }

    pub(super) fn check(&self, check: &Check) -> Checked {
        check.finite(&[("G", self.g.value())])?;
        check
            .not_negative(&[("softening", self.softening), ("min_distance", self.min_distance)])?;
        check.fraction("tolerance", self.tolerance.unwrap_or(0.0))?;
        match self.cutoff {
            Some(cutoff) => check.reach("cutoff", cutoff),
            None => check.that(
                check.scene.wrap().is_none(),
                "cutoff",
                "gravity needs a cutoff in a box that wraps",
            ),
        }
    }
}

/// The constant of gravitation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    /// As a number.
    Value(f64),
    /// As it is in a system of units.
    Units(Units),
}

choice! {
    /// Units of length, time and mass.
    pub enum Units {
        /// Metre, second, kilogram.
        Si,
        /// Centimetre, second, gram.
        Cgs,
        /// Astronomical unit, day, solar mass.
        AuDayMsun,
        /// Astronomical unit, Julian year, solar mass.
        AuYearMsun,
        /// Parsec, million years, solar mass.
        PcMyrMsun,
        /// Kiloparsec, billion years, solar mass.
        KpcGyrMsun,
    }
}

impl Constant {
    /// The number, from CODATA 2018's G and the IAU's astronomical unit and solar mass parameter.
    pub fn value(self) -> f64 {
        const AU: f64 = 149_597_870_700.0;
        const PARSEC: f64 = AU * 648_000.0 / std::f64::consts::PI;
        const DAY: f64 = 86_400.0;
        const YEAR: f64 = 365.25 * DAY;
        let solar =
            |length: f64, time: f64| 1.327_124_400_41e20 * time * time / (length * length * length);
        match self {
            Self::Value(g) => g,
            Self::Units(Units::Si) => 6.674_30e-11,
            Self::Units(Units::Cgs) => 6.674_30e-8,
            Self::Units(Units::AuDayMsun) => solar(AU, DAY),
            Self::Units(Units::AuYearMsun) => solar(AU, YEAR),
            Self::Units(Units::PcMyrMsun) => solar(PARSEC, 1e6 * YEAR),
            Self::Units(Units::KpcGyrMsun) => solar(1e3 * PARSEC, 1e9 * YEAR),
        }
    }
}

impl Serialize for Constant {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(g) => g.serialize(out),
            Self::Units(units) => units.serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Constant {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        by_form(input, |value| match value {
            Value::Text(name) => read(&Value::Text(name.to_ascii_lowercase())).map(Self::Units),
            _ => read(value).map(Self::Value),
        })
    }
}

schema!(Constant, "Constant", { "anyOf": [
    { "type": "number" },
    { "type": "string", "enum": ["si", "cgs", "au-day-msun", "au-year-msun", "pc-myr-msun", "kpc-gyr-msun"] },
] });

section! {
    /// The pair potential 4ε·((σ/r)¹² − (σ/r)⁶), shifted to reach 0 at the cutoff.
    pub struct LennardJones {
        /// The depth of the well.
        pub epsilon: f64 = 1.0,
        /// The distance at which the potential crosses 0; pairs rest at 1.1225 times this.
        pub sigma: f64 = 1.0,
        /// Pairs further apart do not interact. Left out, it is 2.5 σ.
        pub cutoff: Option<f64> = None,
    }
}

impl LennardJones {
    pub(crate) fn reach(&self) -> f64 {
        self.cutoff.unwrap_or(2.5 * self.sigma)
    }

    pub(super) fn check(&self, check: &Check) -> Checked {
        check.not_negative(&[("epsilon", self.epsilon)])?;
        check.positive(&[("sigma", self.sigma)])?;
        check.reach("cutoff", self.reach())
    }
}

section! {
    /// The same acceleration for every free particle.
    pub struct Field {
        /// Earth's, unless given.
        pub acceleration: Vector = [0.0, -9.82].into(),
    }
}

section! {
    /// Friction: dv/dt = −(rate + quadratic·|v|)·v.
    pub struct Drag {
        /// The share of velocity lost in a unit of time.
        pub rate: f64 = 0.0,
        /// The share of velocity lost in a unit of distance.
        pub quadratic: f64 = 0.0,
    }
}

section! {
    /// Contacts between particles.
    pub struct Collisions {
        /// What a contact does.
        pub mode: CollisionMode = CollisionMode::Bounce,
        /// Speed of parting over speed of approach: 1 is elastic.
        pub restitution: f64 = 1.0,
    }
}

choice! {
    /// What happens when two particles touch.
    pub enum CollisionMode {
        /// They bounce.
        Bounce,
        /// They become one, with the same mass, momentum and volume.
        Merge,
        /// They pass through each other.
        Off,
    }
}
