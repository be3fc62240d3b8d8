//! Edges that wrap, remove or respawn. Those that bounce are contacts.

use crate::particles::Particle;
use crate::scene::{Bounds, Edges};
use crate::system::System;
use crate::{Source, Vec3, columns};

impl System {
    pub fn has_edges(&self) -> bool {
        self.scene
            .bounds
            .as_ref()
            .is_some_and(|bounds| !matches!(bounds.edges, Edges::Open | Edges::Bounce))
    }

    pub fn apply_edges(&mut self) {
        if !self.has_edges() {
            return;
        }
        let scene = self.scene.clone();
        let Some(bounds) = &scene.bounds else { return };
        if bounds.edges == Edges::Wrap {
            return self.wrap(bounds);
        }
        let p = &self.state.particles;
        for axis in 0..self.dimensions {
            let [low, high] = bounds.span(axis);
            let outside = |[x, radius]: [f64; 2]| (x + radius < low) | (x - radius > high);
            columns::find([&p.position[axis], &p.radius], outside, |i| {
                // What is outside but on its way in is left to arrive.
                let outward = if p.position[axis][i] < low { -1.0 } else { 1.0 };
                if outward * p.velocity[axis][i] >= 0.0 && p.is_free(i) {
                    self.gone.push(i as u32);
                }
            });
        }
        self.gone.sort_unstable();
        self.gone.dedup();
        if bounds.edges == Edges::Respawn {
            (0..self.gone.len()).for_each(|place| self.respawn(self.gone[place] as usize, bounds));
        }
        self.commit_exchange(|flows| &mut flows.edges);
    }

    fn wrap(&mut self, bounds: &Bounds) {
        let (p, mut wrapped) = (&mut self.state.particles, false);
        for axis in 0..self.dimensions {
            let ([low, high], size) = (bounds.span(axis), bounds.size()[axis]);
            for (index, x) in p.position[axis].iter_mut().enumerate() {
                if (*x < low || *x > high) && !self.forces.drives.moves(index) {
                    let shift = -size * ((*x - low) / size).floor();
                    *x += shift;
                    self.state.books.flows.edges -= p.mass[index] * self.forces.field[axis] * shift;
                    wrapped = true;
                }
            }
        }
        if wrapped {
            self.state.integrator.interrupt();
            self.moved();
        }
    }

    /// Queues a particle's replacement, as a gas outside the box would send it in: by a side in
    /// proportion to its size, and more often fast and head-on. That keeps the density even.
    fn respawn(&mut self, index: usize, bounds: &Bounds) {
        let (p, random, size) = (&self.state.particles, &mut self.state.random, bounds.size());
        let now = self.state.clock.time;
        let mut new =
            Particle::new(p.source[index], p.mass[index], p.radius[index], now, random.bits());
        new.dies = p.dies[index];

        let weight = |side: usize| {
            if bounds.span(side / 2)[side % 2].is_finite() { 1.0 / size[side / 2] } else { 0.0 }
        };
        let side = random.choose(2 * self.dimensions, weight);
        let (axis, inward) = (side / 2, if side % 2 == 0 { 1.0 } else { -1.0 });
        new.position = bounds.center() + random.inside(size);
        new.position[axis] = bounds.span(axis)[side % 2] - inward * new.radius;

        let mut speed = p.velocity.get(index).length();
        if let Source::Cloud(cloud) = new.source {
            let cloud = &self.scene.clouds[cloud as usize];
            let speeds: [f64; 8] = std::array::from_fn(|_| {
                cloud.random_velocity(new.mass, self.dimensions, random).length()
            });
            speed = if speeds[0] > 0.0 { speeds[random.choose(8, |k| speeds[k])] } else { speed };
        }
        // Lambert's cosine law: uniform across the side, and the rest of a unit vector inward.
        let across =
            Vec3::from_fn(
                |other| if other == axis || other >= self.dimensions { 0.0 } else { 2.0 },
            );
        let mut direction = std::iter::repeat_with(|| random.inside(across))
            .find(|v| v.length() < 1.0)
            .unwrap_or_default();
        direction[axis] = inward * (1.0 - direction.length_squared()).sqrt();
        new.velocity = direction * speed;

        if let Source::Body(body) = new.source {
            self.state.body_ids[body as usize] = p.next_id + self.new.len() as u64;
        }
        self.new.push(new);
    }
}
