//! Contacts along a step's polynomials. The step is cut short at the first, and a new one starts there.

use super::tables::ORDER;
use super::{Run, path};
use crate::Vec3;
use crate::contacts::{Motion, Partner, Touch, first_touch};
use crate::system::System;

/// Each contact costs a new step for every particle, so crowds are left to the symplectic scheme.
const MOST_COLLIDING: usize = 100;

pub(crate) fn can_follow_contacts(system: &System) -> bool {
    let (surfaces, p) = (&system.contacts.surfaces, &system.state.particles);
    let few = || {
        surfaces.pairs.is_none()
            || p.radius.iter().filter(|&&radius| radius > 0.0).count() <= MOST_COLLIDING
    };
    !surfaces.exist() || (system.state.resting.is_empty() && surfaces.wrap.is_none() && few())
}

impl Run<'_> {
    /// Calls `visit` with everything that could touch.
    fn each_contact(&self, mut visit: impl FnMut(usize, Partner)) {
        let (surfaces, p) = (&self.system.contacts.surfaces, &self.system.state.particles);
        let mut visit = |i: usize, partner: Partner| {
            surfaces.can_meet(p, i, partner).then(|| visit(i, partner))
        };
        for i in (0..p.len()).filter(|_| surfaces.exist()) {
            surfaces.fixed().for_each(|partner| _ = visit(i, partner));
            if surfaces.pairs.is_some() && p.radius[i] > 0.0 {
                for j in (0..p.len()).filter(|&j| j > i || p.radius[j] == 0.0) {
                    visit(i.min(j), Partner::Particle(i.max(j) as u32));
                }
            }
        }
    }

    fn touch_now(&self, i: usize, partner: Partner) -> Touch {
        let (p, system) = (&self.system.state.particles, &*self.system);
        let motion = |k: usize| Motion {
            position: p.position.get(k),
            velocity: p.velocity.get(k),
            acceleration: if k < system.acceleration.len() {
                system.acceleration.get(k)
            } else {
                Vec3::ZERO
            },
        };
        system.contacts.surfaces.touch(&p.radius, i, partner, motion)
    }

    /// Whether something starts inside something else.
    pub(super) fn is_entangled(&self) -> bool {
        let mut entangled = false;
        self.each_contact(|i, partner| entangled |= self.touch_now(i, partner).is_buried());
        entangled
    }

    /// A particle's motion at a time into the step.
    fn motion(&self, i: usize, time: f64) -> Motion {
        let weights = path::weights(time / self.radau.length, self.radau.length);
        let mut motion = Motion::default();
        for axis in 0..self.layout.dimensions {
            let (block, lane) = self.layout.at(axis, i);
            let path = &self.radau.paths[block];
            let [twice, once, now] = weights
                .map(|weights| (0..ORDER).map(|k| weights[k] * path.b[k][lane]).sum::<f64>());
            let (v, a) = (path.v[0][lane], path.a[lane]);
            motion.position[axis] = path.x[0][lane] + (twice + (v + 0.5 * a * time) * time);
            motion.velocity[axis] = v + (once + a * time);
            motion.acceleration[axis] = a + now;
        }
        motion
    }

    /// Bounds on how far a particle goes during the step, and on its jerk.
    fn bounds(&self, i: usize) -> [f64; 2] {
        let (h, mut jerk) = (self.radau.length, 0.0);
        for (block, lane) in (0..self.layout.dimensions).map(|axis| self.layout.at(axis, i)) {
            jerk += (0..ORDER)
                .map(|k| (k + 1) as f64 * self.radau.paths[block].b[k][lane].abs())
                .sum::<f64>()
                / h;
        }
        [self.motion(i, 0.0).travel(h) + jerk * h * h * h / 6.0, jerk]
    }

    /// The share of the step at which the first contact comes, and between what.
    pub(super) fn first_contact(&mut self) -> Option<(f64, u32, Partner)> {
        if !self.system.contacts.exist() {
            return None;
        }
        let mut bounds = std::mem::take(&mut self.scratch.travel);
        bounds.clear();
        bounds.extend((0..self.layout.count).map(|i| self.bounds(i)));
        let (mut first, mut until) = (None, self.radau.length);
        self.each_contact(|i, partner| {
            let [travel, jerk] =
                [0, 1].map(|k| bounds[i][k] + partner.particle().map_or(0.0, |j| bounds[j][k]));
            // The particles stand somewhere in the step, so twice the travel covers all of it.
            if self.touch_now(i, partner).gap > 2.0 * travel {
                return;
            }
            let (surfaces, radius) =
                (&self.system.contacts.surfaces, &self.system.state.particles.radius);
            let at = |time: f64| surfaces.touch(radius, i, partner, |k| self.motion(k, time));
            if let Some(time) = first_touch(at, 0.0, until, jerk, None)
                .filter(|&time| first.is_none() || time < until)
            {
                (first, until) = (Some((time / self.radau.length, i as u32, partner)), time);
            }
        });
        self.scratch.travel = bounds;
        first
    }

    /// Bounces or merges at the present instant. Returns false where the two would come to rest instead.
    pub(super) fn strike(&mut self, i: usize, partner: Partner) -> bool {
        self.system.moved();
        self.system.accelerate();
        let touch = self.touch_now(i, partner);
        let system = &mut *self.system;
        let restitution = system.contacts.surfaces.restitution(partner);
        match partner.particle().filter(|_| system.contacts.surfaces.merging) {
            Some(j) => {
                system.fuse(i, j);
                system.merge();
            }
            None if touch
                .would_rest(restitution, system.state.clock.step.min(self.radau.length)) =>
            {
                return false;
            }
            None => system.bounce(i, partner, &touch, restitution, system.state.clock.time),
        }
        true
    }
}
