//! Groups of particles drawn at random from the scene's seed.

use super::check::Checked;
use super::{Check, CollisionMode, Paint, Range, Scene, Style, Target, Vector};
use crate::Vec3;
use std::f64::consts::PI;

section! {
    /// Many particles in a shape. With collisions on, they start apart.
    pub struct Cloud {
        /// What paths call it; `gas[17]` is one particle of the cloud `gas`.
        pub name: Option<String> = None,
        /// Where the particles are, and how they move.
        pub shape: Shape = Shape::Box,
        /// How many particles there are.
        pub count: u32 = 100,
        /// For a box or a gas: particles in a unit of area or volume, in place of `count`.
        pub density: Option<f64> = None,
        /// Its middle. Left out: the body that it is `around`, the middle of the box, or the origin.
        pub center: Option<Vector> = None,
        /// The sides of a box or a gas. Left out, it fills the scene's box and follows its changes.
        pub size: Option<Vector> = None,
        /// Of a disc, ring, ball or galaxy.
        pub outer_radius: f64 = 1.0,
        /// Of the hole in the middle. Left out, it is 0, or 0.8 of the outer radius for a ring.
        pub inner_radius: Option<f64> = None,
        /// Plummer's length (1 if left out), or a galaxy's exponential one (a third of its radius).
        pub scale_radius: Option<f64> = None,
        /// The part of a disc or ring that is filled, in degrees from the x axis.
        pub arc: Range = [0.0, 360.0].into(),
        /// The depth of a disc, ring or galaxy in three dimensions.
        pub thickness: f64 = 0.0,
        /// Degrees by which it is turned about the x axis, then about y.
        pub tilt: [f64; 2] = [0.0; 2],
        /// A galaxy's spiral arms.
        pub arms: u32 = 0,
        /// A body about which a disc, ring or galaxy moves in circular orbits.
        pub around: Option<Target> = None,
        /// Reverses those orbits.
        pub clockwise: bool = false,
        /// Of each particle. Over a range, it rises with the radius. 0 makes tracers.
        pub mass: Range = 1.0.into(),
        /// Scales the masses to this sum.
        pub total_mass: Option<f64> = None,
        /// Of each particle.
        pub radius: Range = 0.0.into(),
        /// Draws the radii in steps of 1 from the least.
        pub whole_sizes: bool = false,
        /// Spreads a box without chance clumps, one particle to a cell.
        pub even: bool = false,
        /// Of the whole.
        pub velocity: Vector = Vector::default(),
        /// Of each particle, in a random direction.
        pub speed: Range = 0.0.into(),
        /// kT of Maxwell's distribution. Left out, it is 0, or 1 for a gas that has no `speed`.
        pub temperature: Option<f64> = None,
        /// Of the whole about its z axis, in radians in a unit of time.
        pub spin: f64 = 0.0,
        /// Of the particles.
        pub color: Option<Paint> = None,
        /// How the particles are drawn.
        pub style: Option<Box<Style>> = None,
    }
}

choice! {
    /// A cloud's shape.
    pub enum Shape {
        /// Uniform in a box.
        Box,
        /// Uniform in a box, with thermal velocities.
        Gas,
        /// Uniform in a flat disc.
        Disc,
        /// Uniform in a flat ring.
        Ring,
        /// Uniform in a sphere.
        Ball,
        /// Plummer's star cluster, in equilibrium under its own gravity.
        Plummer,
        /// An exponential disc that turns under its own gravity and that of the body it is around.
        Galaxy,
    }
}

impl Cloud {
    pub(crate) fn is_boxed(&self) -> bool {
        matches!(self.shape, Shape::Box | Shape::Gas)
    }

    /// Whether it takes its size from the scene's box.
    pub fn fills_box(&self) -> bool {
        self.is_boxed() && self.size.is_none()
    }

    pub(super) fn is_massive(&self) -> bool {
        self.mass.min > 0.0 && self.total_mass != Some(0.0)
    }

    /// The sides of a box-shaped cloud; 10 if nothing gives them.
    pub(crate) fn sides(&self, scene: &Scene, dimensions: usize) -> Vec3 {
        let given =
            self.size.map(Vector::vec3).or(scene.bounds.as_ref().map(|bounds| bounds.size()));
        given.unwrap_or(Vec3::from_fn(|axis| if axis < dimensions { 10.0 } else { 0.0 }))
    }

    /// How many particles it has in a scene.
    pub fn count_in(&self, scene: &Scene, dimensions: usize) -> usize {
        let sides = <[f64; 3]>::from(self.sides(scene, dimensions));
        let volume: f64 = sides.into_iter().filter(|&side| side > 0.0).product();
        self.density.map_or(self.count as usize, |density| (density * volume).round() as usize)
    }

    pub(super) fn is_spatial(&self) -> bool {
        [self.center, self.size, Some(self.velocity)].into_iter().flatten().any(|v| v.z.is_some())
            || matches!(self.shape, Shape::Ball | Shape::Plummer)
            || self.tilt != [0.0; 2]
            || self.thickness > 0.0
    }

    /// The volume of the particles over that of the room that they are put in.
    fn packing(&self, check: &Check, least_radius: f64) -> f64 {
        let (dimensions, radius) = (check.dimensions, self.radius.at(0.5).max(least_radius));
        let across = match self.shape {
            Shape::Box | Shape::Gas => self.sides(check.scene, dimensions),
            Shape::Plummer => Vec3::from_fn(|_| 4.0 * self.scale_radius.unwrap_or(1.0)),
            shape => Vec3::from_fn(|axis| {
                if axis < 2 || shape == Shape::Ball {
                    1.8 * self.outer_radius
                } else {
                    self.thickness
                }
            }),
        };
        let ball = if dimensions == 3 { PI / 6.0 } else { PI / 4.0 };
        let share =
            |axis: usize| 2.0 * radius / across[axis].max(2.0 * radius).max(f64::MIN_POSITIVE);
        self.count_in(check.scene, dimensions) as f64
            * ball
            * (0..dimensions).map(share).product::<f64>()
    }

    fn check_fit(&self, check: &Check) -> Checked {
        let atom = check.scene.lennard_jones.as_ref().map(|law| 0.4 * law.sigma);
        let most = match check.scene.colliding().map(|collisions| collisions.mode) {
            None if atom.is_none() => return Ok(()),
            // Merging makes room by itself, from any heap that does not take too long to sort out.
            Some(CollisionMode::Merge) => 100.0,
            _ => 0.9,
        };
        let key = if self.density.is_some() { "density" } else { "count" };
        let fits = self.packing(check, atom.unwrap_or(0.0)) <= most;
        check.that(
            fits,
            key,
            "so many particles of this size do not fit in the cloud; make them fewer or smaller",
        )
    }

    pub(super) fn check(&self, check: &Check) -> Checked {
        let (size, inner) = (self.size.unwrap_or_default(), self.inner_radius.unwrap_or(0.0));
        check.vectors(&[
            ("center", self.center.unwrap_or_default()),
            ("size", size),
            ("velocity", self.velocity),
        ])?;
        check.positive(&[
            ("outer_radius", self.outer_radius),
            ("scale_radius", self.scale_radius.unwrap_or(1.0)),
        ])?;
        check.not_negative(&[
            ("size.0", size.x),
            ("size.1", size.y),
            ("size.2", size.vec3().z),
            ("density", self.density.unwrap_or(0.0)),
            ("inner_radius", inner),
            ("thickness", self.thickness),
            ("total_mass", self.total_mass.unwrap_or(0.0)),
            ("temperature", self.temperature.unwrap_or(0.0)),
        ])?;
        check.ranges(&[("mass", self.mass), ("radius", self.radius), ("speed", self.speed)])?;
        check.radius("radius", self.radius.max)?;
        check.finite(&[
            ("arc", self.arc.min),
            ("arc", self.arc.max),
            ("tilt", self.tilt[0]),
            ("tilt", self.tilt[1]),
            ("spin", self.spin),
        ])?;
        check.that(inner <= self.outer_radius, "inner_radius", "is larger than `outer_radius`")?;
        check.that(
            self.is_boxed() || self.density.is_none(),
            "density",
            "is for a box or a gas; use `count`",
        )?;
        check.that(
            self.is_boxed() || self.size.is_none(),
            "size",
            "is for a box or a gas; use `outer_radius`",
        )?;
        check.that(
            self.total_mass.is_none() || self.mass.max > 0.0,
            "total_mass",
            "cannot scale masses of 0",
        )?;
        let flat = "needs three dimensions";
        check.that(check.dimensions == 3 || self.tilt == [0.0; 2], "tilt", flat)?;
        check.that(check.dimensions == 3 || self.thickness == 0.0, "thickness", flat)?;
        if let Some(target) = &self.around {
            check.names.body(target).map_err(|error| error.within("around"))?;
            check.that(check.scene.gravity.is_some(), "around", "an orbit needs `gravity`")?;
            let round = matches!(self.shape, Shape::Disc | Shape::Ring | Shape::Galaxy);
            check.that(round, "around", "is for a disc, a ring or a galaxy")?;
        }
        self.check_fit(check)?;
        check.style(&self.style)
    }
}
