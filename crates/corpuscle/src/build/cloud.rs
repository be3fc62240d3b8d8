//! Draws a cloud's particles.

use super::{Builder, note, stream};
use crate::particles::Particle;
use crate::scene::{Cloud, Member, Shape};
use crate::{Neighbours, Random, Source, Vec3};

/// How often overlapping particles are drawn again. Any left over are parted as the run starts.
const REDRAWS: usize = 60;

impl Cloud {
    /// A velocity from `speed` and `temperature`.
    pub(crate) fn random_velocity(
        &self,
        mass: f64,
        dimensions: usize,
        random: &mut Random,
    ) -> Vec3 {
        let temperature = self
            .temperature
            .unwrap_or(f64::from(self.shape == Shape::Gas && self.speed.max == 0.0));
        let thermal = random.thermal(temperature, mass, dimensions);
        if self.speed.max > 0.0 {
            thermal + random.direction(dimensions) * random.within(self.speed)
        } else {
            thermal
        }
    }
}

/// A cloud, with what it takes from the rest of the scene.
struct Mould<'a> {
    cloud: &'a Cloud,
    dimensions: usize,
    centre: Vec3,
    velocity: Vec3,
    sides: Vec3,
    /// G times the mass at the centre, and times the cloud's own.
    central: f64,
    own: f64,
    softening: f64,
    /// Whether particles keep their radius clear of the sides of a box.
    inset: bool,
}

impl Mould<'_> {
    /// Puts a particle at a random place, with its velocity there.
    fn cast(&self, new: &mut Particle, random: &mut Random) {
        let (position, velocity) = match self.cloud.shape {
            Shape::Box | Shape::Gas => {
                (random.inside(self.room(self.sides, new.radius)), Vec3::ZERO)
            }
            Shape::Ball => (
                random.direction(self.dimensions) * self.uniform_radius(self.dimensions, random),
                Vec3::ZERO,
            ),
            Shape::Plummer => self.plummer(random),
            Shape::Disc | Shape::Ring | Shape::Galaxy => self.orbit(random),
        };
        let stirred = self.cloud.random_velocity(new.mass, self.dimensions, random);
        self.place(new, position, velocity + stirred);
    }

    fn place(&self, new: &mut Particle, position: Vec3, velocity: Vec3) {
        let tilted = |v: Vec3| v.turned(0, self.cloud.tilt[0]).turned(1, self.cloud.tilt[1]);
        new.position = self.centre + tilted(position);
        new.velocity =
            self.velocity + tilted(velocity + Vec3::unit(2).cross(position) * self.cloud.spin);
    }

    fn room(&self, sides: Vec3, radius: f64) -> Vec3 {
        Vec3::from_fn(|axis| (sides[axis] - if self.inset { 2.0 * radius } else { 0.0 }).max(0.0))
    }

    fn inner_radius(&self) -> f64 {
        self.cloud.inner_radius.unwrap_or(if self.cloud.shape == Shape::Ring {
            0.8 * self.cloud.outer_radius
        } else {
            0.0
        })
    }

    fn uniform_radius(&self, dimensions: usize, random: &mut Random) -> f64 {
        let (outer, hole) =
            (self.cloud.outer_radius, self.inner_radius() / self.cloud.outer_radius);
        let share = |empty: f64, random: &mut Random| empty + (1.0 - empty) * random.uniform();
        outer
            * if dimensions == 3 {
                libm::cbrt(share(hole * hole * hole, random))
            } else {
                share(hole * hole, random).sqrt()
            }
    }

    /// After Aarseth, Hénon and Wielen (1974), without the outermost thousandth of the mass.
    fn plummer(&self, random: &mut Random) -> (Vec3, Vec3) {
        let scale = self.cloud.scale_radius.unwrap_or(1.0);
        let enclosed = libm::cbrt(0.999 * random.uniform());
        let r = enclosed / (1.0 - enclosed * enclosed).sqrt();
        let share_of_escape = loop {
            let (q, height) = (random.uniform(), 0.1 * random.uniform());
            let rest = 1.0 - q * q;
            if height < q * q * rest * rest * rest * rest.sqrt() {
                break q;
            }
        };
        let escape = (2.0 * self.own.max(0.0) / (scale * (1.0 + r * r).sqrt())).sqrt();
        (
            random.direction(self.dimensions) * (r * scale),
            random.direction(self.dimensions) * (share_of_escape * escape),
        )
    }

    fn orbit(&self, random: &mut Random) -> (Vec3, Vec3) {
        let cloud = self.cloud;
        let sense = if cloud.clockwise { -1.0 } else { 1.0 };
        let (mut angle, mut pull) = (random.within(cloud.arc), self.central);
        let radius = if cloud.shape == Shape::Galaxy {
            let scale = cloud.scale_radius.unwrap_or(cloud.outer_radius / 3.0);
            let within = |r: f64| 1.0 - (1.0 + r / scale) * libm::exp(-r / scale);
            let (share, mut low, mut high) =
                (random.uniform(), self.inner_radius(), cloud.outer_radius);
            let wanted = within(low) + share * (within(high) - within(low));
            for _ in 0..30 {
                let middle = 0.5 * (low + high);
                if within(middle) < wanted { low = middle } else { high = middle }
            }
            // The disc's own pull is taken as that of a sphere with the same mass inside.
            pull += share * self.own;
            if cloud.arms > 0 && random.uniform() < 0.7 {
                let arm = f64::from(random.bits() % cloud.arms) + 0.1 * random.normal();
                angle = 360.0 * arm / f64::from(cloud.arms)
                    - sense * 240.0 * libm::log(0.5 + high / scale);
            }
            high
        } else {
            self.uniform_radius(2, random)
        };
        let softened = (radius * radius + self.softening * self.softening).max(f64::MIN_POSITIVE);
        let speed = radius / softened.sqrt() * (pull.max(0.0) / softened.sqrt()).sqrt();
        let outward = Vec3::unit(0).turned(2, angle);
        let height = random.inside(Vec3::unit(2) * cloud.thickness);
        (outward * radius + height, Vec3::unit(2).cross(outward) * (sense * speed))
    }

    /// Puts each particle of a box into a cell of its own, chosen at random.
    fn spread(&self, particles: &mut [Particle], least_radius: f64, random: &mut Random) {
        let mut counts = [1_usize; 3];
        while counts.iter().product::<usize>() < particles.len() {
            let width = |axis: usize| self.sides[axis] / counts[axis] as f64;
            counts[(1..3).fold(
                0,
                |widest, axis| if width(axis) > width(widest) { axis } else { widest },
            )] += 1;
        }
        let (cell, cells) = (
            Vec3::from_fn(|axis| self.sides[axis] / counts[axis] as f64),
            counts.iter().product::<usize>(),
        );
        let mut placed = 0;
        for index in 0..cells {
            // Knuth's selection sampling: every set of cells is as likely as any other.
            if random.uniform() * (cells - index) as f64 >= (particles.len() - placed) as f64 {
                continue;
            }
            let (at, new) = (
                [index % counts[0], index / counts[0] % counts[1], index / counts[0] / counts[1]],
                &mut particles[placed],
            );
            let middle =
                Vec3::from_fn(|axis| (at[axis] as f64 + 0.5) * cell[axis] - 0.5 * self.sides[axis]);
            let play =
                Vec3::from_fn(|axis| (cell[axis] - 2.0 * new.radius.max(least_radius)).max(0.0));
            let stirred = self.cloud.random_velocity(new.mass, self.dimensions, random);
            self.place(new, middle + random.inside(play), stirred);
            placed += 1;
        }
    }
}

impl Builder<'_> {
    pub fn cloud(&mut self, index: usize) {
        note(&mut self.state.cloud_ids, index, self.state.particles.next_id);
        let count = self.scene.clouds[index].count_in(self.scene, self.dimensions);
        self.add_to_cloud(index, count, &mut stream(self.scene, Source::Cloud(index as u32)));
    }

    /// Draws so many more particles of a cloud.
    pub fn add_to_cloud(&mut self, index: usize, count: usize, random: &mut Random) {
        let (scene, cloud) = (self.scene, &self.scene.clouds[index]);
        let mut particles: Vec<Particle> = (0..count).map(|_| self.sized(index, random)).collect();
        let mut mass = particles.iter().map(|new| new.mass).sum::<f64>();
        if let Some(total) = cloud.total_mass.filter(|_| mass > 0.0) {
            particles.iter_mut().for_each(|new| new.mass *= total / mass);
            mass = total;
        }
        // Atoms need room although they have no radius.
        let atom = scene.lennard_jones.as_ref().map_or(0.0, |law| 0.5 * law.sigma);
        let (mould, solid) = (self.mould(cloud, mass), scene.colliding().is_some() || atom > 0.0);
        if cloud.is_boxed() && (cloud.even || solid) {
            mould.spread(&mut particles, atom, random);
        } else {
            particles.iter_mut().for_each(|new| mould.cast(new, random));
        }
        if solid {
            self.disentangle(&mould, &mut particles, atom, random);
        }
        if matches!(cloud.shape, Shape::Plummer | Shape::Gas) && mass > 0.0 && count > 1 {
            // Chance alone would set the whole adrift.
            let drift = particles.iter().fold(Vec3::ZERO, |sum, new| sum + new.velocity * new.mass)
                / mass
                - mould.velocity;
            particles.iter_mut().for_each(|new| new.velocity -= drift);
        }
        particles.into_iter().for_each(|new| self.state.particles.push(new));
    }

    /// One draw sets both radius and mass, so that the larger are the heavier.
    fn sized(&self, index: usize, random: &mut Random) -> Particle {
        let (cloud, mut size) = (&self.scene.clouds[index], random.uniform());
        let mut radius = cloud.radius.at(size);
        if cloud.whole_sizes {
            let steps = (cloud.radius.max - cloud.radius.min).floor();
            let step = (size * (steps + 1.0)).floor().min(steps);
            (radius, size) =
                (cloud.radius.min + step, if steps > 0.0 { step / steps } else { size });
        }
        Particle::new(
            Source::Cloud(index as u32),
            cloud.mass.at(size),
            radius,
            self.state.clock.time,
            random.bits(),
        )
    }

    fn mould<'c>(&self, cloud: &'c Cloud, mass: f64) -> Mould<'c> {
        let (scene, p) = (self.scene, &self.state.particles);
        let focus = cloud
            .around
            .as_ref()
            .and_then(|target| self.particle(Member::Body(self.names.body(target).ok()?)));
        let middle = focus
            .map(|i| p.position.get(i))
            .or(scene.bounds.as_ref().map(|bounds| bounds.center()));
        Mould {
            cloud,
            dimensions: self.dimensions,
            centre: cloud.center.map(|center| center.vec3()).or(middle).unwrap_or_default(),
            velocity: cloud.velocity.vec3() + focus.map(|i| p.velocity.get(i)).unwrap_or_default(),
            sides: cloud.sides(scene, self.dimensions),
            central: self.g() * focus.map_or(0.0, |i| p.mass[i]),
            own: self.g() * mass,
            softening: scene.gravity.as_ref().map_or(0.0, |gravity| gravity.softening),
            inset: scene
                .bounds
                .as_ref()
                .is_some_and(|bounds| bounds.edges == crate::scene::Edges::Bounce),
        }
    }

    /// Draws again the particles that overlap an earlier one, of this cloud or not.
    fn disentangle(
        &self,
        mould: &Mould,
        particles: &mut [Particle],
        least_radius: f64,
        random: &mut Random,
    ) {
        let (p, mut neighbours) = (&self.state.particles, Neighbours::default());
        let mut position = p.position.clone();
        particles.iter().for_each(|new| position.push(new.position));
        let mut before = usize::MAX;
        for round in 0..REDRAWS {
            let radius = |i: usize| {
                if i < p.len() { p.radius[i] } else { particles[i - p.len()].radius }
                    .max(least_radius)
            };
            neighbours.build(&position, self.dimensions, self.scene.wrap(), &radius);
            let mut again = vec![false; particles.len()];
            // The smaller of two finds another place more easily.
            let mover = |i: usize, j: usize| {
                if i.min(j) >= p.len() && radius(i.min(j)) < radius(i.max(j)) {
                    i.min(j)
                } else {
                    i.max(j)
                }
            };
            neighbours.pairs(|i, j, _, _| {
                mover(i, j).checked_sub(p.len()).into_iter().for_each(|place| again[place] = true)
            });
            let count = again.iter().filter(|&&again| again).count();
            // With no room left, more rounds would only cost time.
            if count == 0 || (round > 2 && count >= before && 2 * count > particles.len()) {
                return;
            }
            before = count;
            for place in (0..particles.len()).filter(|&place| again[place]) {
                mould.cast(&mut particles[place], random);
                position.set(p.len() + place, particles[place].position);
            }
        }
    }
}
