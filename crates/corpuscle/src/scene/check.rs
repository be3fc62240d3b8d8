//! Validation: the walk over a scene, and the rules that its parts share.

use super::{Edges, FORMAT, Names, Number, Range, Scene, SceneError, Style, Vector};
use crate::limits;

pub(super) type Checked = Result<(), SceneError>;

/// What a part of a scene needs to check itself.
pub(crate) struct Check<'a> {
    pub scene: &'a Scene,
    pub dimensions: usize,
    pub names: Names<'a>,
}

impl Scene {
    /// Finds the first value that the engine could not run.
    pub fn validate(&self) -> Result<(), SceneError> {
        format(self.format)?;
        let dimensions = self.dimensions();
        let check = &Check { scene: self, dimensions, names: Names::of(self, dimensions) };
        check.that(
            matches!(self.dimensions, None | Some(2 | 3)),
            "dimensions",
            "must be 2 or 3",
        )?;
        check.names.check_unique()?;
        let (step, speed) = (self.time.step.unwrap_or(1.0), self.time.speed.unwrap_or(1.0));
        check.positive(&[("time.step", step), ("time.speed", speed)])?;
        check.part("box", &self.bounds, |bounds| bounds.check(check))?;
        check.part("gravity", &self.gravity, |gravity| gravity.check(check))?;
        check.part("lennard_jones", &self.lennard_jones, |law| law.check(check))?;
        check.part("field", &self.field, |field| {
            check.vectors(&[("acceleration", field.acceleration)])
        })?;
        check.part("collisions", &self.collisions, |law| {
            check.fraction("restitution", law.restitution)
        })?;
        check.not_negative(&[
            ("drag.rate", self.drag.rate),
            ("drag.quadratic", self.drag.quadratic),
        ])?;
        check.each("bodies", &self.bodies, |index, body| body.check(index, check))?;
        check.each("lattices", &self.lattices, |_, lattice| lattice.check(check))?;
        check.each("clouds", &self.clouds, |_, cloud| cloud.check(check))?;
        check.each("emitters", &self.emitters, |_, emitter| emitter.check(check))?;
        check.each("obstacles", &self.obstacles, |_, obstacle| obstacle.check(check))?;
        check.sizes()?;
        check.each("springs", &self.springs, |_, spring| spring.check(check))?;
        self.view.check(check).map_err(|error| error.within("view"))?;
        check.each("controls", &self.controls, |_, control| control.check(check))
    }
}

pub(super) fn format(format: u32) -> Checked {
    if format == FORMAT {
        return Ok(());
    }
    Err(SceneError::new(
        "format",
        format!("this version of Corpuscle reads format {FORMAT}, not {format}"),
    ))
}

// These are called from many places, and inlining them would swell the wasm.
impl Check<'_> {
    #[inline(never)]
    pub fn that(&self, holds: bool, key: &str, otherwise: &str) -> Checked {
        if holds { Ok(()) } else { Err(SceneError::new(key, otherwise)) }
    }

    pub fn each<T>(&self, key: &str, items: &[T], check: impl Fn(usize, &T) -> Checked) -> Checked {
        let mut items = items.iter().enumerate();
        items.try_for_each(|(index, item)| {
            check(index, item).map_err(|error| error.within(index).within(key))
        })
    }

    pub fn part<T>(&self, key: &str, part: &Option<T>, check: impl Fn(&T) -> Checked) -> Checked {
        part.as_ref().map_or(Ok(()), check).map_err(|error| error.within(key))
    }

    #[inline(never)]
    fn numbers(&self, values: &[(&str, f64)], rule: &str, holds: fn(f64) -> bool) -> Checked {
        for &(key, value) in values {
            let rule = match value.abs() <= limits::MAGNITUDE {
                // The engine divides by masses, lengths and times.
                true if value != 0.0 && value.abs() < 1.0 / limits::MAGNITUDE => {
                    "no nearer to 0 than the limit of 1e-100"
                }
                true if holds(value) => continue,
                true => rule,
                false => "a number within the limit of ±1e100",
            };
            return Err(SceneError::new(key, format!("must be {rule}, but is {}", Number(value))));
        }
        Ok(())
    }

    #[inline(never)]
    pub fn finite(&self, values: &[(&str, f64)]) -> Checked {
        self.numbers(values, "", |_| true)
    }

    #[inline(never)]
    pub fn positive(&self, values: &[(&str, f64)]) -> Checked {
        self.numbers(values, "above 0", |value| value > 0.0)
    }

    #[inline(never)]
    pub fn not_negative(&self, values: &[(&str, f64)]) -> Checked {
        self.numbers(values, "0 or more", |value| value >= 0.0)
    }

    #[inline(never)]
    pub fn fraction(&self, key: &str, value: f64) -> Checked {
        self.numbers(&[(key, value)], "from 0 to 1", |value| (0.0..=1.0).contains(&value))
    }

    #[inline(never)]
    pub fn ranges(&self, ranges: &[(&str, Range)]) -> Checked {
        ranges
            .iter()
            .try_for_each(|&(key, range)| self.not_negative(&[(key, range.min), (key, range.max)]))
    }

    #[inline(never)]
    pub fn vectors(&self, vectors: &[(&str, Vector)]) -> Checked {
        vectors.iter().try_for_each(|&(key, vector)| vector.check(key, self.dimensions))
    }

    #[inline(never)]
    pub fn style(&self, style: &Option<Box<Style>>) -> Checked {
        self.part("style", style, |style| style.check(self))
    }

    /// A particle's radius: it fits between walls, and meets no particle twice around a wrapped box.
    #[inline(never)]
    pub fn radius(&self, key: &str, radius: f64) -> Checked {
        self.not_negative(&[(key, radius)])?;
        let Some(bounds) = &self.scene.bounds else { return Ok(()) };
        let fits = match bounds.edges {
            Edges::Bounce => {
                (0..3).map(|axis| bounds.span(axis)).all(|[low, high]| 2.0 * radius < high - low)
            }
            Edges::Wrap if self.scene.colliding().is_some() => {
                5.0 * radius <= bounds.shortest_side(self.dimensions)
            }
            _ => true,
        };
        self.that(fits, key, "is too large for the box")
    }

    /// The range of a pair force.
    #[inline(never)]
    pub fn reach(&self, key: &str, reach: f64) -> Checked {
        self.positive(&[(key, reach)])?;
        let wrapped = self.scene.bounds.as_ref().filter(|bounds| bounds.edges == Edges::Wrap);
        let fits =
            wrapped.is_none_or(|bounds| 2.0 * reach <= bounds.shortest_side(self.dimensions));
        self.that(fits, key, "must be at most half the shortest side of a box that wraps")
    }

    fn sizes(&self) -> Checked {
        let scene = self.scene;
        let within = |count: usize, limit: usize, key: &str, what: &str| match count <= limit {
            true => Ok(()),
            false => {
                Err(SceneError::new(key, format!("makes more than the limit of {limit} {what}")))
            }
        };
        let (mut particles, mut springs) = (scene.bodies.len(), scene.springs.len());
        within(particles, limits::PARTICLES, "bodies", "particles")?;
        within(springs, limits::SPRINGS, "springs", "springs")?;
        within(scene.obstacles.len(), limits::OBSTACLES, "obstacles", "obstacles")?;
        for (key, count) in [
            ("lattices", scene.lattices.len()),
            ("clouds", scene.clouds.len()),
            ("emitters", scene.emitters.len()),
            ("controls", scene.controls.len()),
        ] {
            within(count, limits::GROUPS, key, key)?;
        }
        for (index, lattice) in scene.lattices.iter().enumerate() {
            particles = particles.saturating_add(lattice.count());
            springs = springs.saturating_add(lattice.spring_bound());
            within(particles, limits::PARTICLES, "size", "particles")
                .and(within(springs, limits::SPRINGS, "size", "springs"))
                .map_err(|error| error.within(index).within("lattices"))?;
        }
        for (index, cloud) in scene.clouds.iter().enumerate() {
            particles = particles.saturating_add(cloud.count_in(scene, self.dimensions));
            within(
                particles,
                limits::PARTICLES,
                if cloud.density.is_some() { "density" } else { "count" },
                "particles",
            )
            .map_err(|error| error.within(index).within("clouds"))?;
        }
        Ok(())
    }
}

impl Vector {
    pub(crate) fn check(self, key: &str, dimensions: usize) -> Checked {
        let v = self.vec3();
        if !(0..3).all(|axis| v[axis].abs() <= limits::MAGNITUDE) {
            return Err(SceneError::new(key, "must hold numbers within the limit of ±1e100"));
        }
        if dimensions == 2 && v.z != 0.0 {
            return Err(SceneError::new(
                key,
                "has a z, which would be dropped: the scene has two dimensions",
            ));
        }
        Ok(())
    }
}
