//! Sources of new particles.

use super::check::Checked;
use super::{Check, Paint, Range, SceneError, Style, Vector};
use crate::limits;

section! {
    /// Launches particles, each at its own instant inside a tick.
    pub struct Emitter {
        /// What paths and commands call it.
        pub name: Option<String> = None,
        /// Whether it is launching.
        pub enabled: bool = true,
        /// Where particles start.
        pub position: Vector = Vector::default(),
        /// The sides of a box about `position` in which they start.
        pub spread: Vector = Vector::default(),
        /// Particles in a unit of time.
        pub rate: f64 = 10.0,
        /// Launches at random moments, at the same mean rate.
        pub irregular: bool = false,
        /// Stops after launching so many.
        pub total: Option<u64> = None,
        /// At launch.
        pub speed: Range = 1.0.into(),
        /// In degrees from the x axis; 90 is straight up.
        pub angle: Range = [0.0, 360.0].into(),
        /// In three dimensions, the degrees by which a launch is then turned about the y axis.
        pub azimuth: Range = [0.0, 360.0].into(),
        /// How long each particle lives. Left out, it lives until the box removes it.
        pub lifetime: Option<Range> = None,
        /// Of each particle. Over a range, it rises with the radius.
        pub mass: Range = 1.0.into(),
        /// Of each particle.
        pub radius: Range = 0.0.into(),
        /// Sparks that each particle leaves at the end of its life.
        pub burst: Option<Burst> = None,
        /// Of the particles.
        pub color: Option<Paint> = None,
        /// How the particles are drawn.
        pub style: Option<Box<Style>> = None,
    }
}

section! {
    /// The sparks into which a particle bursts, in every direction.
    pub struct Burst {
        /// Sparks in one burst.
        pub count: Range = 100.0.into(),
        /// Of each spark, away from the burst.
        pub speed: Range = 1.0.into(),
        /// Scales all the speeds of one burst alike, so that bursts differ in size.
        pub scale: Range = 1.0.into(),
        /// The share of the bursting particle's velocity that sparks keep.
        pub inherit: f64 = 1.0,
        /// In two dimensions, makes a sphere as seen from the side rather than a ring.
        pub projected: bool = false,
        /// How long each spark lives.
        pub lifetime: Range = 1.0.into(),
        /// Of each spark. Left out, the sparks share the bursting particle's.
        pub mass: Option<f64> = None,
        /// Of each spark.
        pub radius: Range = 0.0.into(),
        /// Of the sparks.
        pub color: Option<Paint> = None,
        /// How the sparks are drawn.
        pub style: Option<Box<Style>> = None,
    }
}

impl Emitter {
    pub(super) fn check(&self, check: &Check) -> Checked {
        check.vectors(&[("position", self.position), ("spread", self.spread)])?;
        check.not_negative(&[("rate", self.rate)])?;
        check.at_most(
            "rate",
            self.rate * check.scene.time.step.unwrap_or(1.0 / 60.0),
            "particles in a tick",
        )?;
        check.ranges(&[
            ("speed", self.speed),
            ("lifetime", self.lifetime.unwrap_or_default()),
            ("mass", self.mass),
            ("radius", self.radius),
        ])?;
        check.radius("radius", self.radius.max)?;
        check.finite(&[
            ("angle", self.angle.min),
            ("angle", self.angle.max),
            ("azimuth", self.azimuth.min),
            ("azimuth", self.azimuth.max),
        ])?;
        if let Some(burst) = &self.burst {
            check.that(
                self.lifetime.is_some(),
                "burst",
                "comes at the end of life, so the emitter needs a `lifetime`",
            )?;
            burst.check(check).map_err(|error| error.within("burst"))?;
        }
        check.style(&self.style)
    }
}

impl Burst {
    fn check(&self, check: &Check) -> Checked {
        check.ranges(&[
            ("count", self.count),
            ("speed", self.speed),
            ("scale", self.scale),
            ("lifetime", self.lifetime),
            ("radius", self.radius),
        ])?;
        check.radius("radius", self.radius.max)?;
        check.at_most("count", self.count.max, "sparks in a burst")?;
        check.not_negative(&[("inherit", self.inherit), ("mass", self.mass.unwrap_or(0.0))])?;
        check.style(&self.style)
    }
}

impl Check<'_> {
    pub(crate) fn at_most(&self, key: &str, emitted: f64, what: &str) -> Checked {
        if emitted <= limits::EMITTED_PER_TICK as f64 {
            return Ok(());
        }
        Err(SceneError::new(
            key,
            format!("gives more than the limit of {} {what}", limits::EMITTED_PER_TICK),
        ))
    }
}
