//! Contacts at rest: how they begin and end, and the nudges that undo any overlap that is left.

use super::impact::mobilities;
use super::solver::Solver;
use super::{Motion, Partner, Touch};
use crate::Vec3;
use crate::particles::shifted;
use crate::system::System;
use serde::{Deserialize, Serialize};

/// In slops: the gap at which a contact ends, and the overlap that particles are left with. With less
/// play, undoing one overlap would lift the whole pile above it, and it would never be still.
const PLAY: f64 = 2.0;
const OVERLAP_SWEEPS: usize = 4;
/// A particle is eased out of so many others at a time, which keeps a heap at one point affordable.
const MOST_TANGLES: usize = 16;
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

#[derive(Clone, Default)]
pub(super) struct Supports {
    /// The resting contacts of each particle, as linked lists.
    first: Vec<u32>,
    next: Vec<u32>,
    /// Whether each particle rests against another.
    piled: Vec<bool>,
    solver: Solver,
    /// For each supported particle: its index, its starting place, and the force of its contacts.
    supported: Vec<(u32, Vec3, Vec3)>,
}

impl Supports {
    fn partners<'a>(
        &'a self,
        resting: &'a [Resting],
        i: usize,
    ) -> impl Iterator<Item = Partner> + 'a {
        let valid = |link: u32| (link != NONE).then_some(link as usize);
        let links =
            std::iter::successors(self.first.get(i).copied().and_then(valid), move |&link| {
                valid(self.next[link])
            });
        links.map(|link| resting[link].partner)
    }

    #[inline]
    pub fn holds(&self, resting: &[Resting], i: usize, partner: Partner) -> bool {
        self.partners(resting, i).any(|other| other == partner)
    }

    fn add(
        &mut self,
        resting: &mut Vec<Resting>,
        i: usize,
        partner: Partner,
        normal: Vec3,
        force: f64,
    ) {
        if !self.holds(resting, i, partner) {
            resting.push(Resting { particle: i as u32, partner, normal, force });
            self.link(i);
            self.pile(i, partner);
        }
    }

    fn pile(&mut self, i: usize, partner: Partner) {
        if let Some(j) = partner.particle() {
            self.piled.resize(self.piled.len().max(i.max(j) + 1), false);
            (self.piled[i], self.piled[j]) = (true, true);
        }
    }

    fn link(&mut self, i: usize) {
        if self.first.len() <= i {
            self.first.resize(i + 1, NONE);
        }
        self.next.push(std::mem::replace(&mut self.first[i], self.next.len() as u32));
    }
}

impl System {
    /// Whether a contact's gentle impacts are not worth following. An elastic one's are, unless it
    /// is part of a pile, which would otherwise boil on an elastic floor.
    pub(super) fn is_soft(&self, i: usize, partner: Partner) -> bool {
        let piled = |k: usize| self.contacts.supports.piled.get(k) == Some(&true);
        self.contacts.surfaces.restitution(partner) < 1.0
            || piled(i)
            || partner.particle().is_some_and(piled)
    }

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
        let elastic = !self.is_soft(i, partner);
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
        let (i, surfaces) = (contact.particle as usize, &self.contacts.surfaces);
        let touch = surfaces.touch(&p.radius, i, contact.partner, motion);
        let (Partner::Obstacle(rod), ..0.0) = (contact.partner, touch.normal.dot(contact.normal))
        else {
            return touch;
        };
        // It has sunk right through a thin line, and belongs on the side that it came from.
        let (normal, standoff) = (contact.normal, p.radius[i] + surfaces.rods[rod as usize].radius);
        let gap = touch.normal.dot(normal) * (touch.gap + standoff) - standoff;
        Touch { normal, gap, speed: normal.dot(p.velocity.get(i)), ..touch }
    }

    /// Ends the approach, and bears what presses the two together for the rest of the slice.
    pub(super) fn rest(&mut self, i: usize, partner: Partner, touch: &Touch, time: f64) {
        if touch.speed < 0.0 {
            self.bounce(i, partner, touch, 0.0, time);
        }
        let (p, contacts) = (&self.state.particles, &mut self.contacts);
        let [own, other] = mobilities(p, i, partner);
        let force = (-touch.acceleration).max(0.0) / (own + other);
        for (side, mobility) in [(Some(i), own), (partner.particle(), -other)] {
            let (Some(k), added) = (side, touch.normal * (force * mobility)) else { continue };
            contacts.acceleration.add(k, added);
            contacts.supports.supported.push((k as u32, p.position.get(k), added * p.mass[k]));
        }
        contacts.supports.add(&mut self.state.resting, i, partner, touch.normal, force);
    }

    pub(super) fn untangle(&mut self, i: usize, partner: Partner, touch: &Touch) {
        let (supports, resting) = (&mut self.contacts.supports, &mut self.state.resting);
        if partner.particle().is_none() || supports.partners(resting, i).nth(MOST_TANGLES).is_none()
        {
            supports.add(resting, i, partner, touch.normal, 0.0);
        }
    }

    /// Lets go of the contacts that have parted, and adds the forces of the rest to the flight's.
    pub(super) fn support(&mut self, slice: f64) {
        let supports = &mut self.contacts.supports;
        supports.first.clear();
        supports.next.clear();
        supports.supported.clear();
        supports.piled.clear();
        if self.state.resting.is_empty() {
            return;
        }
        let (count, mut resting) =
            (self.state.particles.len(), std::mem::take(&mut self.state.resting));
        resting
            .iter()
            .for_each(|contact| supports.pile(contact.particle as usize, contact.partner));
        supports.solver.start(count, slice);
        resting.retain_mut(|contact| {
            let (i, partner, touch) =
                (contact.particle as usize, contact.partner, self.touch_now(contact));
            let p = &self.state.particles;
            let lasts = self.contacts.surfaces.can_meet(p, i, partner)
                && self.lasts(i, partner, &touch, slice);
            if lasts {
                let (supports, mobility) = (&mut self.contacts.supports, mobilities(p, i, partner));
                contact.normal = touch.normal;
                supports.link(i);
                supports.solver.add(
                    i,
                    partner.particle(),
                    mobility,
                    touch.normal,
                    touch.gap,
                    contact.force,
                );
            }
            lasts
        });
        let supports = &mut self.contacts.supports;
        supports.solver.solve(&self.state.particles.velocity, &self.contacts.acceleration);
        resting
            .iter_mut()
            .zip(supports.solver.forces())
            .for_each(|(contact, force)| contact.force = force);
        self.state.resting = resting;
        self.bend_paths(slice);
    }

    /// Whether a contact has neither parted, nor been struck hard enough to bounce.
    fn lasts(&self, i: usize, partner: Partner, touch: &Touch, slice: f64) -> bool {
        let gentle = self.gentle_speed(i, partner, touch, slice);
        // Deep in a pile a contact is often a little too fast, and must not lose its force for that.
        let hard = if self.is_soft(i, partner) { 4.0 * gentle } else { gentle };
        touch.gap <= PLAY * touch.slop + 0.01 * gentle * slice + touch.tolerance
            && (touch.speed >= -hard || touch.is_buried())
    }

    /// Gives each supported particle the parabola that ends where, and as fast as, the solver has it.
    fn bend_paths(&mut self, slice: f64) {
        let (p, flight) = (&mut self.state.particles, &mut self.contacts.acceleration);
        let Supports { solver, supported, .. } = &mut self.contacts.supports;
        for i in (0..p.len()).filter(|&i| solver.involved[i] && p.hold[i] == crate::Hold::Free) {
            let start = solver.moved[i] * (2.0 / slice) - solver.velocity[i];
            let added = (solver.velocity[i] - start) / slice - flight.get(i);
            self.state.books.flows.impacts +=
                0.5 * p.mass[i] * (start.length_squared() - p.velocity.get(i).length_squared());
            p.velocity.set(i, start);
            flight.add(i, added);
            supported.push((i as u32, p.position.get(i), added * p.mass[i]));
        }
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
        // Between particles a little is left, and not all goes at once, which could throw one through an obstacle.
        let (overlap, least) = match partner {
            Partner::Particle(_) => {
                ((-touch.gap - PLAY * touch.slop).min(30.0 * touch.slop), 0.05 * touch.slop)
            }
            _ => (-touch.gap, 0.0),
        };
        if overlap <= touch.tolerance + least {
            return false;
        }
        let normal = touch.normal;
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
