//! What one hit does.

use super::{Partner, Touch};
use crate::system::System;
use crate::{Event, Particles, Vec3};

/// How readily each side of a contact gives way: its inverse mass, or 0 if it is fixed or held.
/// A tracer gives way entirely, and then the figures are not true inverse masses.
#[inline]
pub(super) fn mobilities(p: &Particles, i: usize, partner: Partner) -> [f64; 2] {
    let sides = [Some(i), partner.particle()].map(|side| side.filter(|&k| p.is_free(k)));
    let tracers = sides.map(|side| side.is_some_and(|k| p.mass[k] == 0.0));
    if tracers[0] || tracers[1] {
        tracers.map(f64::from)
    } else {
        sides.map(|side| side.map_or(0.0, |k| p.inverse_mass[k]))
    }
}

/// An elastic hit in the flight of a Verlet step.
#[derive(Clone, Copy)]
pub(super) struct Rebound {
    particle: usize,
    partner: Partner,
    normal: Vec3,
    /// From the start of the step.
    time: f64,
    /// The acceleration of parting, at the start of the step.
    acceleration: f64,
}

impl System {
    pub(super) fn note_rebound(
        &mut self,
        particle: usize,
        partner: Partner,
        normal: Vec3,
        time: f64,
    ) {
        if !self.forces.is_uniform() && !self.is_soft(particle, partner) {
            let (time, acceleration) =
                (time - self.state.clock.time, self.parting(particle, partner, normal));
            self.contacts.rebounds.push(Rebound { particle, partner, normal, time, acceleration });
        }
    }

    /// A Verlet step's last kick makes up for how the forces changed during it. The part of that
    /// which was due before a hit has to bounce too; otherwise each hit would add a little energy.
    pub fn reflect_late_kicks(&mut self, step: f64) {
        while let Some(Rebound { particle, partner, normal, time, acceleration }) =
            self.contacts.rebounds.pop()
        {
            let due = (self.parting(particle, partner, normal) - acceleration)
                * (0.5 * time * time / step);
            self.exchange_momentum(particle, partner, normal * -due, 1.0);
        }
    }

    fn parting(&self, i: usize, partner: Partner, normal: Vec3) -> f64 {
        normal.dot(
            self.acceleration.get(i)
                - partner.particle().map_or(Vec3::ZERO, |j| self.acceleration.get(j)),
        )
    }

    /// Turns a contact's speed of approach into `restitution` times as much of parting.
    pub fn bounce(
        &mut self,
        i: usize,
        partner: Partner,
        touch: &Touch,
        restitution: f64,
        time: f64,
    ) {
        let (p, speed) = (&self.state.particles, -touch.speed);
        self.events.report(match partner {
            Partner::Particle(j) => {
                Event::Collision { time, a: p.id[i], b: p.id[j as usize], speed }
            }
            Partner::Wall(_) => Event::Wall { time, particle: p.id[i], obstacle: None, speed },
            Partner::Obstacle(index) => {
                Event::Wall { time, particle: p.id[i], obstacle: Some(index), speed }
            }
        });
        let lost = self.exchange_momentum(i, partner, touch.normal * speed, restitution);
        self.state.books.flows.impacts -= lost;
    }

    /// Gives two particles one velocity, and notes that they are to merge when the step ends.
    pub fn fuse(&mut self, i: usize, j: usize) {
        let velocity = &self.state.particles.velocity;
        let lost = self.exchange_momentum(
            i,
            Partner::Particle(j as u32),
            velocity.get(j) - velocity.get(i),
            0.0,
        );
        self.state.books.flows.merges -= lost;
        self.contacts.heirs.join(i, j, &self.state.particles);
    }

    /// Cancels the relative velocity `−approach` and gives back a share of it. Returns the energy lost.
    fn exchange_momentum(
        &mut self,
        i: usize,
        partner: Partner,
        approach: Vec3,
        restitution: f64,
    ) -> f64 {
        let p = &mut self.state.particles;
        let [own, other] = mobilities(p, i, partner);
        let impulse = approach * ((1.0 + restitution) / (own + other));
        let (mut massive, mut driven) = (true, 0.0);
        for (side, push, mobility) in
            [(Some(i), impulse, own), (partner.particle(), -impulse, other)]
        {
            let Some(k) = side else { continue };
            p.velocity.add(k, push * mobility);
            massive &= p.mass[k] > 0.0 || !p.is_free(k);
            driven -= if p.is_free(k) { 0.0 } else { push.dot(p.velocity.get(k)) };
        }
        if !massive {
            return 0.0;
        }
        self.state.books.flows.drivers += driven;
        0.5 * (1.0 - restitution * restitution) * approach.length_squared() / (own + other)
    }
}
