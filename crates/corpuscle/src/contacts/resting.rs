//! Contacts at rest: the forces that hold them apart, by projected Gauss–Seidel from the forces of
//! the slice before, and the nudges that undo any overlap that is left.

use super::impact::mobilities;
use super::{Motion, Partner, Touch};
use crate::particles::shifted;
use crate::system::System;
use crate::{Vec3, Vectors};
use serde::{Deserialize, Serialize};

const FORCE_SWEEPS: usize = 30;
const OVERLAP_SWEEPS: usize = 4;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Resting {
    pub particle: u32,
    pub partner: Partner,
    normal: Vec3,
    force: f64,
}

impl Resting {
    /// Renumbers the contact after a removal, and tells whether both sides are left.
    pub fn survives(&mut self, gone: &[u32]) -> bool {
        let renumber = |index: &mut u32| shifted(*index, gone).map(|new| *index = new).is_some();
        renumber(&mut self.particle)
            && if let Partner::Particle(j) = &mut self.partner { renumber(j) } else { true }
    }
}

/// One contact, ready for the solver. A fixed partner is an extra body that never moves.
#[derive(Clone, Copy)]
struct Row {
    ends: [u32; 2],
    mobility: [f64; 2],
    normal: Vec3,
    mass: f64,
    least_speed: f64,
    impulse: f64,
}

impl Row {
    #[inline(always)]
    fn push(&self, impulse: f64, velocity: &mut [Vec3]) {
        velocity[self.ends[0] as usize] += self.normal * (impulse * self.mobility[0]);
        velocity[self.ends[1] as usize] -= self.normal * (impulse * self.mobility[1]);
    }
}

#[derive(Clone, Default)]
pub(super) struct Supports {
    /// The resting contacts of each particle, as linked lists.
    first: Vec<u32>,
    next: Vec<u32>,
    rows: Vec<Row>,
    velocity: Vec<Vec3>,
    /// For each supported particle: its index, its starting place, and the force of its contacts.
    supported: Vec<(u32, Vec3, Vec3)>,
}

impl Supports {
    #[inline]
    pub fn holds(&self, resting: &[Resting], i: usize, partner: Partner) -> bool {
        let mut link = self.first.get(i).copied().unwrap_or(NONE);
        while link != NONE && resting[link as usize].partner != partner {
            link = self.next[link as usize];
        }
        link != NONE
    }

    pub fn add(&mut self, resting: &mut Vec<Resting>, i: usize, partner: Partner, normal: Vec3) {
        resting.push(Resting { particle: i as u32, partner, normal, force: 0.0 });
        self.link(i);
    }

    fn link(&mut self, i: usize) {
        if self.first.len() <= i {
            self.first.resize(i + 1, NONE);
        }
        self.next.push(std::mem::replace(&mut self.first[i], self.next.len() as u32));
    }

    fn solve(&mut self, enough: f64) {
        self.rows.iter().for_each(|row| row.push(row.impulse, &mut self.velocity));
        for _ in 0..FORCE_SWEEPS {
            let mut settled = true;
            for row in &mut self.rows {
                let speed = row
                    .normal
                    .dot(self.velocity[row.ends[0] as usize] - self.velocity[row.ends[1] as usize]);
                let wanted = (row.least_speed - speed) * row.mass;
                // A contact pushes, and never pulls.
                let change = if wanted > -row.impulse { wanted } else { -row.impulse };
                row.impulse += change;
                row.push(change, &mut self.velocity);
                settled &= change.abs() <= enough * row.mass;
            }
            if settled {
                break;
            }
        }
    }
}

impl System {
    /// The speed of approach below which a resting contact is left to its force.
    pub(super) fn gentle_speed(
        &self,
        i: usize,
        partner: Partner,
        touch: &Touch,
        slice: f64,
    ) -> f64 {
        let size = |k: usize| self.acceleration.get(k).length_squared();
        let gained = slice * partner.particle().map_or(0.0, size).max(size(i)).sqrt();
        let elastic = self.contacts.surfaces.restitution(partner) == 1.0;
        touch.tolerance / slice
            + if elastic { 0.02 * gained } else { (2.0 * gained).max(touch.slop / slice) }
    }

    #[inline]
    fn touch_now(&self, contact: &Resting) -> Touch {
        let p = &self.state.particles;
        let motion = |k: usize| Motion {
            position: p.position.get(k),
            velocity: p.velocity.get(k),
            acceleration: Vec3::ZERO,
        };
        self.contacts.surfaces.touch(&p.radius, contact.particle as usize, contact.partner, motion)
    }

    fn is_fusion(&self, contact: &Resting) -> bool {
        self.contacts.surfaces.merging && contact.partner.particle().is_some()
    }

    /// Lets go of the contacts that have parted, and adds the forces of the rest to the flight's.
    pub(super) fn support(&mut self, slice: f64) {
        let (mut supports, mut resting) =
            (std::mem::take(&mut self.contacts.supports), std::mem::take(&mut self.state.resting));
        supports.first.clear();
        supports.next.clear();
        supports.rows.clear();
        supports.supported.clear();
        let (p, mut enough) = (&self.state.particles, f64::INFINITY);
        resting.retain_mut(|contact| {
            let (i, partner, touch) =
                (contact.particle as usize, contact.partner, self.touch_now(contact));
            let gentle = self.gentle_speed(i, partner, &touch, slice);
            let parted = touch.gap > touch.slop + touch.tolerance
                || (touch.speed < -gentle && !touch.is_buried());
            if !self.contacts.surfaces.can_meet(p, i, partner)
                || (parted && !self.is_fusion(contact))
            {
                return false;
            }
            let (mobility, other) =
                (mobilities(p, i, partner), partner.particle().unwrap_or(p.len()));
            contact.normal = touch.normal;
            enough = enough.min(1e-5 * gentle);
            supports.link(i);
            supports.rows.push(Row {
                ends: [i as u32, other as u32],
                mobility,
                normal: touch.normal,
                mass: 1.0 / (mobility[0] + mobility[1]),
                least_speed: if self.is_fusion(contact) {
                    f64::NEG_INFINITY
                } else {
                    -touch.gap.max(0.0) / slice
                },
                impulse: contact.force * slice,
            });
            true
        });
        if !resting.is_empty() {
            let flight = &mut self.contacts.acceleration;
            let unhindered = |i: usize, flight: &Vectors| p.velocity.get(i) + flight.get(i) * slice;
            supports.velocity.clear();
            supports
                .velocity
                .extend((0..p.len()).map(|i| unhindered(i, flight)).chain([Vec3::ZERO]));
            supports.solve(enough);
            resting
                .iter_mut()
                .zip(&supports.rows)
                .for_each(|(contact, row)| contact.force = row.impulse / slice);
            for i in 0..p.len() {
                let added = (supports.velocity[i] - unhindered(i, flight)) / slice;
                if added != Vec3::ZERO {
                    flight.add(i, added);
                    supports.supported.push((i as u32, p.position.get(i), added * p.mass[i]));
                }
            }
        }
        (self.contacts.supports, self.state.resting) = (supports, resting);
    }

    /// After a slice: books the work of the contact forces, and moves apart whatever overlaps.
    pub(super) fn separate(&mut self) {
        for &(i, start, force) in &self.contacts.supports.supported {
            self.state.books.flows.impacts +=
                force.dot(self.state.particles.position.get(i as usize) - start);
        }
        for _ in 0..OVERLAP_SWEEPS {
            let mut moved = false;
            for place in 0..self.state.resting.len() {
                moved |= self.part(self.state.resting[place]);
            }
            if !moved {
                break;
            }
        }
    }

    fn part(&mut self, contact: Resting) -> bool {
        let (i, partner, touch) =
            (contact.particle as usize, contact.partner, self.touch_now(&contact));
        let (normal, overlap) = match partner {
            Partner::Particle(_) if self.is_fusion(&contact) => return false,
            // Not all at once, which could throw a particle through an obstacle.
            Partner::Particle(_) => {
                (touch.normal, (-touch.gap - 0.5 * touch.slop).min(30.0 * touch.slop))
            }
            // It has sunk right through a thin line.
            Partner::Obstacle(_) if touch.normal.dot(contact.normal) < -0.99 => (
                -touch.normal,
                touch.gap
                    + 2.0
                        * self.contacts.surfaces.standoff(partner, self.state.particles.radius[i]),
            ),
            _ => (touch.normal, -touch.gap),
        };
        if overlap
            <= touch.tolerance.max(if partner.particle().is_some() {
                0.05 * touch.slop
            } else {
                0.0
            })
        {
            return false;
        }
        let [own, other] = mobilities(&self.state.particles, i, partner);
        self.shift(i, normal * (overlap * own / (own + other)));
        if let Some(j) = partner.particle() {
            self.shift(j, normal * (-overlap * other / (own + other)));
        }
        true
    }

    /// Moves a free particle without changing its velocity, but never through a wall.
    fn shift(&mut self, i: usize, by: Vec3) {
        let p = &mut self.state.particles;
        if !p.is_free(i) {
            return;
        }
        let to = self.contacts.surfaces.confined(p.position.get(i) + by, p.radius[i]);
        self.state.books.flows.impacts -=
            p.mass[i] * self.acceleration.get(i).dot(to - p.position.get(i));
        p.position.set(i, to);
    }
}
