//! Geometry: how near a particle is to what it may hit, and when it first touches.

use crate::scene::{CollisionMode, Edges};
use crate::{Particles, Scene, Vec3, nearest_image};
use serde::{Deserialize, Serialize};

/// The share of the smaller radius by which things at rest may overlap, or stand apart.
pub(super) const SLOP: f64 = 0.01;

/// What a particle touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Partner {
    /// By index.
    Particle(u32),
    /// Twice the axis, plus one for the high side.
    Wall(u32),
    Obstacle(u32),
}

impl Partner {
    #[inline]
    pub fn particle(self) -> Option<usize> {
        if let Self::Particle(index) = self { Some(index as usize) } else { None }
    }
}

/// A path at one instant.
#[derive(Clone, Copy, Default)]
pub(crate) struct Motion {
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
}

impl Motion {
    /// Further along the parabola.
    #[inline]
    pub fn after(self, time: f64) -> Self {
        let position = self.position + (self.velocity + self.acceleration * (0.5 * time)) * time;
        Self { position, velocity: self.velocity + self.acceleration * time, ..self }
    }

    /// No point of the parabola is further away within a time.
    #[inline]
    pub fn travel(&self, time: f64) -> f64 {
        (self.velocity.length() + 0.5 * time * self.acceleration.length()) * time
    }
}

/// How a particle stands to a partner. Positive means apart.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    /// From the partner toward the particle.
    pub normal: Vec3,
    pub gap: f64,
    pub speed: f64,
    pub acceleration: f64,
    /// A gap that is only rounding.
    pub tolerance: f64,
    /// A gap or an overlap that does not show.
    pub slop: f64,
}

impl Touch {
    pub fn is_buried(&self) -> bool {
        self.gap < -(self.slop + self.tolerance)
    }
}

#[derive(Clone)]
pub(super) struct Rod {
    pub middle: Vec3,
    half: Vec3,
    pub radius: f64,
    /// The radius of a ball that holds it.
    pub reach: f64,
    restitution: f64,
}

/// What there is to hit.
#[derive(Clone, Default)]
pub(crate) struct Surfaces {
    /// Each wall's number, and its coordinate.
    pub walls: Vec<(u32, f64)>,
    wall_restitution: f64,
    pub(super) rods: Vec<Rod>,
    /// The restitution between particles, if they collide.
    pub pairs: Option<f64>,
    pub merging: bool,
    pub wrap: Option<Vec3>,
    pub(super) deep: bool,
}

impl Surfaces {
    pub fn new(scene: &Scene) -> Self {
        let walled = scene.bounds.as_ref().filter(|bounds| bounds.edges == Edges::Bounce);
        let sides = walled.iter().flat_map(|bounds| {
            (0..6).map(|side| (side, bounds.span(side as usize / 2)[side as usize % 2]))
        });
        let rods = scene.obstacles.iter().map(|obstacle| {
            let (from, to) = (obstacle.from.vec3(), obstacle.to.vec3());
            let half = (to - from) * 0.5;
            // A line needs some thickness for a point to be on one side of it.
            let radius = obstacle.radius.max(1e-9 * half.length());
            Rod {
                middle: from + half,
                half,
                radius,
                reach: half.length() + radius,
                restitution: obstacle.restitution,
            }
        });
        Self {
            walls: sides.filter(|side| side.1.is_finite()).collect(),
            wall_restitution: walled.map_or(1.0, |bounds| bounds.restitution),
            rods: rods.collect(),
            pairs: scene.colliding().map(|collisions| collisions.restitution),
            merging: scene
                .colliding()
                .is_some_and(|collisions| collisions.mode == CollisionMode::Merge),
            wrap: scene.wrap(),
            deep: scene.dimensions() == 3,
        }
    }

    pub fn exist(&self) -> bool {
        self.pairs.is_some() || !self.walls.is_empty() || !self.rods.is_empty()
    }

    pub fn is_inelastic(&self) -> bool {
        let between = self.pairs.filter(|_| !self.merging);
        between.is_some_and(|e| {
            e < 1.0
                || self.wall_restitution < 1.0
                || self.rods.iter().any(|rod| rod.restitution < 1.0)
        })
    }

    pub fn restitution(&self, partner: Partner) -> f64 {
        match partner {
            Partner::Particle(_) => self.pairs.unwrap_or(1.0),
            Partner::Wall(_) => self.wall_restitution,
            Partner::Obstacle(index) => self.rods[index as usize].restitution,
        }
    }

    /// The walls and the obstacles.
    pub fn fixed(&self) -> impl Iterator<Item = Partner> {
        self.walls
            .iter()
            .map(|wall| Partner::Wall(wall.0))
            .chain((0..self.rods.len() as u32).map(Partner::Obstacle))
    }

    /// Whether a contact could do anything: points miss each other, tracers pass through each
    /// other, and what is held does not give way.
    #[inline]
    pub fn can_meet(&self, p: &Particles, i: usize, partner: Partner) -> bool {
        let Some(j) = partner.particle() else { return p.is_free(i) };
        let solid = |k: usize| p.mass[k] > 0.0 || !p.is_free(k);
        self.pairs.is_some()
            && p.radius[i] + p.radius[j] > 0.0
            && (p.is_free(i) || p.is_free(j))
            && (solid(i) || solid(j))
    }

    /// How particle `i` stands to a partner, given the path of any particle.
    #[inline]
    pub fn touch(
        &self,
        radius: &[f64],
        i: usize,
        partner: Partner,
        motion: impl Fn(usize) -> Motion,
    ) -> Touch {
        let own = motion(i);
        let Some(j) = partner.particle() else { return self.touch_fixed(own, radius[i], partner) };
        let other = motion(j);
        let relative = Motion {
            position: nearest_image(own.position - other.position, self.wrap),
            velocity: own.velocity - other.velocity,
            acceleration: own.acceleration - other.acceleration,
        };
        let (small, reach) = (radius[i].min(radius[j]), radius[i] + radius[j]);
        self.touch_point(relative, reach, small.max(0.01 * reach), own.position, i + 7919 * j)
    }

    fn touch_fixed(&self, own: Motion, radius: f64, partner: Partner) -> Touch {
        match partner {
            Partner::Obstacle(index) => {
                let rod = &self.rods[index as usize];
                let offset = nearest_image(own.position - rod.middle, self.wrap);
                let along = (offset.dot(rod.half)
                    / rod.half.length_squared().max(f64::MIN_POSITIVE))
                .clamp(-1.0, 1.0);
                let mut position = offset - rod.half * along;
                if along.abs() < 1.0 {
                    // Rounding along a thin line would otherwise tilt the normal.
                    position -= rod.half
                        * (position.dot(rod.half)
                            / rod.half.length_squared().max(f64::MIN_POSITIVE));
                }
                self.touch_point(
                    Motion { position, ..own },
                    radius + rod.radius,
                    radius.max(rod.radius * 0.01),
                    own.position,
                    0,
                )
            }
            _ => {
                let &(side, at) = self
                    .walls
                    .iter()
                    .find(|wall| partner == Partner::Wall(wall.0))
                    .unwrap_or(&(0, f64::NEG_INFINITY));
                let (axis, sign) = (side as usize / 2, if side % 2 == 0 { 1.0 } else { -1.0 });
                Touch {
                    normal: Vec3::unit(axis) * sign,
                    gap: sign * (own.position[axis] - at) - radius,
                    speed: sign * own.velocity[axis],
                    acceleration: sign * own.acceleration[axis],
                    tolerance: 1e-12 * radius + 1e-15 * at.abs() + 1e-100,
                    slop: SLOP * radius,
                }
            }
        }
    }

    #[inline]
    fn touch_point(
        &self,
        relative: Motion,
        reach: f64,
        size: f64,
        place: Vec3,
        salt: usize,
    ) -> Touch {
        let distance = relative.position.length();
        let normal = if distance > 0.0 {
            relative.position / distance
        } else {
            self.parting(relative.velocity, salt)
        };
        Touch {
            normal,
            gap: distance - reach,
            speed: normal.dot(relative.velocity),
            acceleration: normal.dot(relative.acceleration),
            tolerance: 1e-12 * reach + 1e-15 * (place.x.abs() + place.y.abs() + place.z.abs()),
            slop: SLOP * size,
        }
    }

    /// The way in which two particles at one point should part.
    #[cold]
    fn parting(&self, velocity: Vec3, salt: usize) -> Vec3 {
        match velocity.length() {
            speed if speed > 0.0 => velocity / speed,
            _ => {
                crate::Random::new(u64::from(salt as u32), 0).direction(2 + usize::from(self.deep))
            }
        }
    }

    /// The nearest place inside the walls.
    pub fn confined(&self, mut position: Vec3, radius: f64) -> Vec3 {
        for &(side, at) in &self.walls {
            let x = &mut position[side as usize / 2];
            *x = if side % 2 == 0 { x.max(at + radius) } else { x.min(at - radius) };
        }
        position
    }

    /// How long a lone particle flies before it hits something fixed, up to `most`.
    pub fn clear_time(&self, start: Motion, radius: f64, most: f64) -> f64 {
        self.fixed().fold(most, |most, partner| {
            let touch = |time: f64| self.touch_fixed(start.after(time), radius, partner);
            if touch(0.0).gap <= 0.0 {
                most
            } else {
                first_touch(touch, 0.0, most, 0.0, None).unwrap_or(most)
            }
        })
    }
}

/// The first time from `from` to `to` at which a contact has to be dealt with.
///
/// A gap is never less than the distance to the tangent plane, and that follows a known parabola
/// (or stays above one, given a bound on the `jerk`). Stepping to that parabola's root can
/// therefore never pass a contact, and it converges as Newton's method does.
///
/// For a resting contact, `gentle` is the speed below which it needs no event.
#[inline]
pub(crate) fn first_touch(
    at: impl Fn(f64) -> Touch,
    from: f64,
    to: f64,
    jerk: f64,
    gentle: Option<f64>,
) -> Option<f64> {
    let mut time = from;
    for _ in 0..1000 {
        let touch = at(time);
        let (speed, left) = (touch.speed, to - time);
        let pressing = jerk * left / 3.0 - touch.acceleration;
        let step = if touch.gap > touch.tolerance {
            let root = (speed * speed + 2.0 * pressing * touch.gap).sqrt();
            if speed < 0.0 { 2.0 * touch.gap / (root - speed) } else { (speed + root) / pressing }
        } else if let Some(gentle) = gentle {
            return (speed < -gentle).then_some(time);
        } else if touch.is_buried() || speed * (to - from) < -touch.tolerance {
            return Some(time);
        } else if speed.max(0.0) * speed <= 2.0 * pressing * touch.tolerance {
            return (0.5 * pressing * left * left > touch.tolerance).then_some(time);
        } else {
            2.0 * speed.max(0.0) / pressing
        };
        // With no root ahead the step is negative or NaN.
        if !(step >= 0.0 && step <= left) || (step == 0.0 && speed >= 0.0) {
            return None;
        } else if time + step == time {
            return (speed < 0.0).then_some(time);
        }
        time += step;
    }
    None
}
