//! Single particles, placed by vectors or by orbital elements.

use super::check::Checked;
use super::{Check, Paint, Style, Target, Vector};

section! {
    /// One particle.
    pub struct Body {
        /// What springs, paths and labels call it.
        pub name: Option<String> = None,
        /// 0 makes a tracer, which feels gravity and the field but exerts nothing.
        pub mass: f64 = 1.0,
        /// Its size in contacts. 0 is a point.
        pub radius: f64 = 0.0,
        /// Where it starts.
        pub position: Vector = Vector::default(),
        /// How fast it starts.
        pub velocity: Vector = Vector::default(),
        /// Places it on an orbit, in place of `position` and `velocity`.
        pub orbit: Option<Box<Orbit>> = None,
        /// Holds it still, whatever pulls on it.
        pub pinned: bool = false,
        /// Pins it, and shakes it about its position.
        pub drive: Option<Box<Drive>> = None,
        /// Its colour.
        pub color: Option<Paint> = None,
        /// How it is drawn.
        pub style: Option<Box<Style>> = None,
    }
}

section! {
    /// Keplerian elements, with angles in degrees. The reference plane is x–y.
    pub struct Orbit {
        /// The earlier body at the focus. Left out, it is the heaviest earlier body.
        pub around: Option<Target> = None,
        /// Half the long axis; negative for a hyperbola.
        pub semi_major_axis: f64 = 1.0,
        /// 0 is a circle, under 1 an ellipse, over 1 a hyperbola.
        pub eccentricity: f64 = 0.0,
        /// The tilt from the x–y plane. In two dimensions it is 0, or 180 for clockwise.
        pub inclination: f64 = 0.0,
        /// The longitude of the ascending node, from the x axis.
        pub ascending_node: f64 = 0.0,
        /// The argument of periapsis, from the node.
        pub periapsis: f64 = 0.0,
        /// The angle from periapsis to the body.
        pub true_anomaly: f64 = 0.0,
    }
}

section! {
    /// A motion `position + amplitude · sin(2π · frequency · t + phase)`.
    pub struct Drive {
        /// The furthest displacement.
        pub amplitude: Vector = [0.0, 1.0].into(),
        /// Cycles in a unit of time.
        pub frequency: f64 = 1.0,
        /// In degrees.
        pub phase: f64 = 0.0,
    }
}

impl Orbit {
    fn is_tilted(&self) -> bool {
        (self.inclination / 180.0).fract() != 0.0
    }

    fn check(&self, check: &Check) -> Checked {
        let (a, e) = (self.semi_major_axis, self.eccentricity);
        check.that(check.scene.gravity.is_some(), "", "an orbit needs `gravity`")?;
        check.not_negative(&[("eccentricity", e)])?;
        check.finite(&[
            ("semi_major_axis", a),
            ("inclination", self.inclination),
            ("ascending_node", self.ascending_node),
            ("periapsis", self.periapsis),
            ("true_anomaly", self.true_anomaly),
        ])?;
        check.that(
            e != 1.0,
            "eccentricity",
            "a parabola has no semi-major axis; go just under or over 1",
        )?;
        let rule = "must be above 0 for an eccentricity under 1, and below 0 for one over 1";
        check.that(a * (1.0 - e) > 0.0, "semi_major_axis", rule)?;
        let reached = 1.0 + e * libm::cos(self.true_anomaly.to_radians()) > 0.0;
        check.that(reached, "true_anomaly", "lies beyond the hyperbola's asymptote")?;
        check.that(
            check.dimensions == 3 || !self.is_tilted(),
            "inclination",
            "must be 0 or 180 in two dimensions",
        )
    }
}

impl Body {
    pub(super) fn is_spatial(&self) -> bool {
        self.position.z.is_some()
            || self.velocity.z.is_some()
            || self.orbit.as_ref().is_some_and(|orbit| orbit.is_tilted())
            || self.drive.as_ref().is_some_and(|drive| drive.amplitude.z.is_some())
    }

    pub(super) fn check(&self, index: usize, check: &Check) -> Checked {
        check.not_negative(&[("mass", self.mass)])?;
        check.radius("radius", self.radius)?;
        check.vectors(&[("position", self.position), ("velocity", self.velocity)])?;
        if let Some(drive) = &self.drive {
            check.that(self.mass > 0.0, "mass", "a driven body needs mass")?;
            check.vectors(&[("drive.amplitude", drive.amplitude)])?;
            check.not_negative(&[("drive.frequency", drive.frequency)])?;
            check.finite(&[("drive.phase", drive.phase)])?;
        }
        if let Some(orbit) = &self.orbit {
            orbit.check(check).map_err(|error| error.within("orbit"))?;
            let unplaced = self.position.vec3().length() + self.velocity.vec3().length() == 0.0;
            check.that(
                unplaced,
                "orbit",
                "give an orbit, or a position and a velocity, but not both",
            )?;
            let focus = match &orbit.around {
                Some(target) => {
                    check.names.body(target).map_err(|error| error.within("orbit.around"))?
                }
                None => 0,
            };
            check.that(
                focus < index,
                "orbit.around",
                "the body at the focus must come earlier in the list",
            )?;
        }
        check.style(&self.style)
    }
}
