//! One slice of flight: impacts in the order of their times.
//!
//! A particle's position and velocity are those of its own last impact, until the slice ends.

use super::balls::{Ball, Balls};
use super::{Motion, Partner, Touch, first_touch};
use crate::system::System;
use crate::{Cause, columns, limits, nearest_image};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// After so many hits in a slice, a particle's gentle inelastic contacts come to rest.
const BUSY: u32 = 6;
/// An elastic contact takes so many: it is rattling, in a pile that drag has cooled.
const RATTLING: u32 = 24;
/// After so many hits without time passing, it is jammed, and all of its contacts do.
const JAMMED: u32 = 1000;

/// A foreseen impact. Ties in time are broken by index, never by the order of finding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Impact {
    /// The bits of a time that is not negative, which sort as it does.
    time: u64,
    particle: u32,
    partner: Partner,
    /// The hits that both had had when it was foreseen; any more, and it is out of date.
    hits: u32,
}

/// What an impact comes to.
#[derive(Clone, Copy)]
enum Outcome {
    Bounce(f64),
    Rest,
    /// With this particle.
    Fuse(usize),
    /// The two were put inside each other, and are eased apart.
    Untangle,
    Nothing,
}

#[derive(Clone, Copy, Default)]
struct Record {
    hits: u32,
    instant_hits: u32,
}

#[derive(Clone, Default)]
pub(super) struct Agenda {
    impacts: BinaryHeap<Reverse<Impact>>,
    /// The time in the slice at which each particle's state holds.
    since: Vec<f64>,
    records: Vec<Record>,
    /// The particles that have been hit.
    struck: Vec<u32>,
    sweeps: Balls,
    candidates: Vec<(u32, Partner)>,
    length: f64,
}

impl System {
    pub(super) fn fly_slice(&mut self, start: f64, length: f64) -> Result<(), Cause> {
        self.open_agenda(length);
        self.find_candidates()?;
        self.foresee_candidates();
        while let Some(Reverse(impact)) = self.contacts.agenda.impacts.pop() {
            if impact.hits == self.hits(impact.particle as usize, impact.partner) {
                self.strike(impact, start)?;
            }
        }
        let (p, contacts) = (&mut self.state.particles, &self.contacts);
        for axis in 0..self.dimensions {
            let (a, since) = (&contacts.acceleration[axis], &contacts.agenda.since);
            columns::fly(&mut p.position[axis], &mut p.velocity[axis], a, since, length);
        }
        Ok(())
    }

    fn open_agenda(&mut self, length: f64) {
        let (p, agenda) = (&self.state.particles, &mut self.contacts.agenda);
        agenda.length = length;
        agenda.impacts.clear();
        agenda.candidates.clear();
        for i in agenda.struck.drain(..) {
            (agenda.since[i as usize], agenda.records[i as usize]) = Default::default();
        }
        agenda.since.resize(p.len(), 0.0);
        agenda.records.resize(p.len(), Record::default());
        agenda.sweeps.sweep(p, &self.contacts.acceleration, length, self.dimensions);
    }

    fn find_candidates(&mut self) -> Result<(), Cause> {
        let super::Contacts { surfaces, near, agenda, .. } = &mut self.contacts;
        let Agenda { sweeps, candidates, .. } = agenda;
        for &(side, at) in &surfaces.walls {
            sweeps.at_wall(side, at, |i| candidates.push((i as u32, Partner::Wall(side))));
        }
        if surfaces.pairs.is_none() && surfaces.rods.is_empty() {
            return Ok(());
        }
        near.update(sweeps, &self.state.particles, surfaces)?;
        sweeps.meeting(&near.pairs, surfaces.wrap, self.dimensions, &mut |[i, j]| {
            candidates.push((i.min(j), Partner::Particle(i.max(j))));
        });
        for (index, rod) in (0..).zip(&surfaces.rods) {
            let ball = Ball { centre: rod.middle, reach: rod.reach };
            candidates.extend(near.around(ball).iter().map(|&i| (i, Partner::Obstacle(index))));
        }
        Ok(())
    }

    fn foresee_candidates(&mut self) {
        while let Some((particle, partner)) = self.contacts.agenda.candidates.pop() {
            let i = particle as usize;
            if let Some(time) = self.foresee(i, partner) {
                let impact =
                    Impact { time: time.to_bits(), particle, partner, hits: self.hits(i, partner) };
                self.contacts.agenda.impacts.push(Reverse(impact));
            }
        }
    }

    fn foresee(&self, i: usize, partner: Partner) -> Option<f64> {
        let (surfaces, agenda) = (&self.contacts.surfaces, &self.contacts.agenda);
        if !surfaces.can_meet(&self.state.particles, i, partner) {
            return None;
        }
        let from = partner.particle().map_or(0.0, |j| agenda.since[j]).max(agenda.since[i]);
        let from = partner.particle().map_or(Some(from), |j| self.earliest(i, j, from))?;
        let at = |time: f64| self.touch_at(i, partner, time);
        if let Some(j) = partner.particle().filter(|_| surfaces.merging) {
            let (heirs, now) = (&self.contacts.heirs, at(from));
            let time = if now.gap <= now.tolerance {
                Some(from)
            } else {
                first_touch(at, from, agenda.length, 0.0, None)
            };
            return time.filter(|_| heirs.of(i) != heirs.of(j));
        }
        let resting = self.contacts.supports.holds(&self.state.resting, i, partner);
        if resting && self.is_jammed(i, partner) {
            return None;
        }
        let gentle = resting.then(|| self.gentle_speed(i, partner, &at(from), agenda.length));
        first_touch(at, from, agenda.length, 0.0, gentle)
    }

    /// No sooner than this do two particles touch: when their tangents come within reach, with all
    /// that their paths may bend added to it. Under one acceleration that is the very time.
    #[inline]
    fn earliest(&self, i: usize, j: usize, from: f64) -> Option<f64> {
        let (own, other, left) =
            (self.motion(i, from), self.motion(j, from), self.contacts.agenda.length - from);
        let apart = nearest_image(own.position - other.position, self.contacts.surfaces.wrap);
        let (velocity, bend) =
            (own.velocity - other.velocity, own.acceleration - other.acceleration);
        let radius = &self.state.particles.radius;
        let reach = radius[i]
            + radius[j]
            + (bend.x.abs() + bend.y.abs() + bend.z.abs()) * (0.5 * left * left);
        let (room, closing) = (apart.length_squared() - reach * reach, -apart.dot(velocity));
        if room <= 1e-9 * reach * reach {
            return Some(from);
        }
        let discriminant = closing * closing - room * velocity.length_squared();
        let time = room / (closing + discriminant.abs().sqrt());
        (closing > 0.0 && discriminant >= 0.0 && time <= left).then_some(from + time)
    }

    fn strike(&mut self, impact: Impact, start: f64) -> Result<(), Cause> {
        let (i, partner, time) =
            (impact.particle as usize, impact.partner, f64::from_bits(impact.time));
        let touch = self.touch_at(i, partner, time);
        let outcome = self.judge(i, partner, &touch);
        let sides = [Some(i), partner.particle()].into_iter().flatten();
        match outcome {
            Outcome::Nothing => return Ok(()),
            Outcome::Untangle => {
                self.untangle(i, partner, &touch);
                return Ok(());
            }
            _ => sides.clone().for_each(|k| self.catch_up(k, time)),
        }
        match outcome {
            Outcome::Fuse(j) => self.fuse(i, j),
            Outcome::Bounce(restitution) => {
                self.bounce(i, partner, &touch, restitution, start + time);
                self.note_rebound(i, partner, touch.normal, start + time);
            }
            _ => self.rest(i, partner, &touch, start + time),
        }
        sides.clone().try_for_each(|k| self.redirect(k, time))?;
        sides.for_each(|k| self.look_ahead(k));
        self.foresee_candidates();
        Ok(())
    }

    fn judge(&self, i: usize, partner: Partner, touch: &Touch) -> Outcome {
        let (contacts, length) = (&self.contacts, self.contacts.agenda.length);
        if let Some(j) = partner.particle().filter(|_| contacts.surfaces.merging) {
            return if contacts.heirs.of(i) == contacts.heirs.of(j) {
                Outcome::Nothing
            } else {
                Outcome::Fuse(j)
            };
        }
        let restitution = contacts.surfaces.restitution(partner);
        let hits = self.records(i, partner).map(|record| record.hits).max().unwrap_or(0);
        let (busy, enough) = (hits >= BUSY, if self.is_soft(i, partner) { BUSY } else { RATTLING });
        let gentle = || -touch.speed < self.gentle_speed(i, partner, touch, length);
        if touch.is_buried() && (touch.speed >= 0.0 || (busy && partner.particle().is_some())) {
            Outcome::Untangle
        } else if touch.would_rest(restitution, length)
            || self.is_jammed(i, partner)
            || (hits >= enough && gentle())
        {
            Outcome::Rest
        } else {
            Outcome::Bounce(restitution)
        }
    }

    /// Brings a particle to the time of its impact. A held one keeps its path, and its forecasts.
    fn catch_up(&mut self, i: usize, time: f64) {
        if !self.state.particles.is_free(i) {
            return;
        }
        let now = self.motion(i, time);
        self.state.particles.position.set(i, now.position);
        self.state.particles.velocity.set(i, now.velocity);
        let agenda = &mut self.contacts.agenda;
        let record = &mut agenda.records[i];
        if record.hits == 0 {
            agenda.struck.push(i as u32);
        }
        record.hits += 1;
        record.instant_hits = if time - agenda.since[i] > 1e-12 * agenda.length {
            0
        } else {
            record.instant_hits + 1
        };
        agenda.since[i] = time;
    }

    fn redirect(&mut self, i: usize, time: f64) -> Result<(), Cause> {
        let (p, now) = (&self.state.particles, self.motion(i, time));
        let super::Contacts { surfaces, near, agenda, .. } = &mut self.contacts;
        if p.is_free(i) {
            agenda.sweeps.set(i, Ball::swept(now, p.radius[i], agenda.length - time));
            if surfaces.pairs.is_some() {
                near.redirect(i, &agenda.sweeps, p)?;
            }
        }
        Ok(())
    }

    /// Lists what a particle may hit on its new path.
    fn look_ahead(&mut self, i: usize) {
        if !self.state.particles.is_free(i) {
            return;
        }
        let super::Contacts { surfaces, near, agenda, .. } = &mut self.contacts;
        let (own, index) = (agenda.sweeps.get(i), i as u32);
        let walls = surfaces.walls.iter().filter(|&&(side, at)| {
            (own.centre[side as usize / 2] - at) * if side % 2 == 0 { 1.0 } else { -1.0 }
                <= own.reach
        });
        agenda.candidates.extend(walls.map(|wall| (index, Partner::Wall(wall.0))));
        for (obstacle, rod) in (0..).zip(&surfaces.rods) {
            if own.meets(&Ball { centre: rod.middle, reach: rod.reach }, surfaces.wrap) {
                agenda.candidates.push((index, Partner::Obstacle(obstacle)));
            }
        }
        if surfaces.pairs.is_some() {
            for j in near.of(index) {
                if own.meets(&agenda.sweeps.get(j as usize), surfaces.wrap) {
                    agenda.candidates.push((index.min(j), Partner::Particle(index.max(j))));
                }
            }
        }
    }

    #[inline(always)]
    fn motion(&self, i: usize, time: f64) -> Motion {
        let (p, acceleration) = (&self.state.particles, self.contacts.acceleration.get(i));
        Motion { position: p.position.get(i), velocity: p.velocity.get(i), acceleration }
            .after(time - self.contacts.agenda.since[i])
    }

    #[inline]
    fn touch_at(&self, i: usize, partner: Partner, time: f64) -> Touch {
        self.contacts
            .surfaces
            .touch(&self.state.particles.radius, i, partner, |k| self.motion(k, time))
    }

    fn records(&self, i: usize, partner: Partner) -> impl Iterator<Item = Record> {
        [Some(i), partner.particle()].into_iter().flatten().map(|k| self.contacts.agenda.records[k])
    }

    fn hits(&self, i: usize, partner: Partner) -> u32 {
        self.records(i, partner).map(|record| record.hits).sum()
    }

    fn is_jammed(&self, i: usize, partner: Partner) -> bool {
        self.records(i, partner)
            .any(|record| record.instant_hits >= JAMMED || record.hits >= limits::SUBSTEPS)
    }
}

impl Touch {
    /// Whether the bounce would be over within a slice, so that endless smaller ones would follow.
    /// An elastic contact is followed through a hundred such bounces.
    pub fn would_rest(&self, restitution: f64, slice: f64) -> bool {
        let share = if restitution < 1.0 { 0.5 } else { 0.005 };
        -self.speed * restitution <= share * slice * (-self.acceleration).max(0.0)
    }
}
