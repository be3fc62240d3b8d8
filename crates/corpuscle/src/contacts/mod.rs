//! Contacts between particles, and against walls and obstacles.
//!
//! Within a step each particle follows a parabola. An impact is an event at its true time, so
//! nothing tunnels and elastic hits keep the energy. An impact too gentle to part the two makes a
//! *resting* contact, which from then on is a force; that is how a pile comes to rest in a finite
//! number of events.

mod balls;
mod flight;
mod impact;
mod merge;
mod near;
mod resting;
mod solver;
mod touch;

pub(crate) use resting::Resting;
pub(crate) use touch::{Motion, Partner, Surfaces, Touch, first_touch};

use crate::system::System;
use crate::{Cause, Particles, Scene, Vectors, limits};
use touch::SLOP;

/// Scratch memory. No result depends on what it holds between steps.
#[derive(Clone, Default)]
pub(crate) struct Contacts {
    pub surfaces: Surfaces,
    near: near::Near,
    agenda: flight::Agenda,
    supports: resting::Supports,
    /// The accelerations of the flight: those of the forces, and of resting contacts.
    acceleration: Vectors,
    heirs: merge::Heirs,
    rebounds: Vec<impact::Rebound>,
}

impl Contacts {
    pub fn follow(&mut self, scene: &Scene) {
        let surfaces = Surfaces::new(scene);
        // The third column of scratch memory is only kept up in three dimensions.
        if surfaces.deep != self.surfaces.deep {
            *self = Self::default();
        }
        self.surfaces = surfaces;
    }

    pub fn forget(&mut self) {
        self.near.forget();
        self.heirs.clear();
    }

    pub fn exist(&self) -> bool {
        self.surfaces.exist()
    }
}

impl System {
    /// Moves the particles for a time, through every contact on the way: along the parabolas of
    /// the accelerations last found if `curved`, or else in straight lines.
    pub fn fly(&mut self, duration: f64, curved: bool) -> Result<(), Cause> {
        let slices = self.slices(duration);
        if slices > f64::from(limits::SUBSTEPS) {
            return Err(Cause::TooFine("the fastest particle around the box".to_owned()));
        }
        let start = self.state.clock.time;
        self.contacts.rebounds.clear();
        for slice in 0..slices as u32 {
            self.contacts.acceleration.copy_from(&self.acceleration, self.dimensions);
            if !curved {
                self.contacts.acceleration.0.iter_mut().for_each(|column| column.fill(0.0));
            }
            let h = duration / slices;
            self.support(h);
            self.fly_slice(start + f64::from(slice) * h, h)?;
            self.separate();
        }
        self.state.books.flows.drivers += if curved { self.drive_power * duration } else { 0.0 };
        self.drifted(duration);
        Ok(())
    }

    /// Into how many parts a flight is cut.
    fn slices(&self, duration: f64) -> f64 {
        let (p, surfaces) = (&self.state.particles, &self.contacts.surfaces);
        // Only a scene in the wrong units crosses its box so often, and each crossing is an impact.
        let widths = surfaces
            .walls
            .windows(2)
            .filter(|two| two[0].0 ^ two[1].0 == 1)
            .map(|two| two[1].1 - two[0].1);
        let narrowest = widths.filter(|&width| width > 0.0).fold(f64::INFINITY, f64::min);
        if narrowest.is_finite()
            && 10.0 * duration * typical_speed(p) > f64::from(limits::SUBSTEPS) * narrowest
        {
            return f64::INFINITY;
        }
        if p.is_empty() || (surfaces.pairs.is_none() && surfaces.wrap.is_none()) {
            return 1.0;
        }
        let mut slices = 1.0_f64;
        if surfaces.is_inelastic() || !self.state.resting.is_empty() {
            // What falls for one slice before it is supported must not sink far.
            let sized = (0..p.len()).filter(|&i| p.radius[i] > 0.0);
            let most = sized
                .fold(0.0, |most, i| (self.acceleration.get(i).length() / p.radius[i]).max(most));
            slices = (duration * (2.0 * most / SLOP).sqrt()).min(32.0);
        }
        if p.len() > 32 {
            // A particle that passes many others in a slice has to be tested against them all.
            slices =
                slices.max((duration * typical_speed(p) / spacing(p, self.dimensions)).min(64.0));
        }
        if let Some(size) = surfaces.wrap {
            // The nearest image of a particle must stay the only one that it can meet.
            let shortest =
                (0..self.dimensions).map(|axis| size[axis]).fold(f64::INFINITY, f64::min);
            let room =
                0.5 * shortest - 2.0 * p.radius.iter().fold(0.0, |most, &radius| radius.max(most));
            let fastest =
                p.velocity.iter().fold(0.0, |most, v| v.length_squared().max(most)).sqrt();
            slices = slices.max(8.0 * fastest * duration / room.max(0.05 * shortest));
        }
        slices.ceil().max(1.0)
    }
}

/// Indices spread through the particles, few enough to look at in every step.
fn sample(p: &Particles) -> impl Iterator<Item = usize> {
    (0..p.len()).step_by((p.len() / 61) | 1)
}

fn typical_speed(p: &Particles) -> f64 {
    sample(p).map(|i| p.velocity.get(i).length()).sum::<f64>() / sample(p).count() as f64
}

/// About how far apart the particles are; more if they are clustered, and never less than they are wide.
fn spacing(p: &Particles, dimensions: usize) -> f64 {
    let extent = |axis: usize| {
        let along = || sample(p).map(|i| p.position[axis][i]);
        along().fold(f64::NEG_INFINITY, f64::max) - along().fold(f64::INFINITY, f64::min)
    };
    let across = if dimensions == 3 { libm::cbrt(p.len() as f64) } else { (p.len() as f64).sqrt() };
    ((0..dimensions).map(extent).fold(0.0, f64::max) / across)
        .max(2.0 * p.radius[0])
        .max(f64::MIN_POSITIVE)
}
