//! Everything that a run has to remember. All else is derived from this and the scene.

use crate::bonds::{self, Strand};
use crate::contacts::Resting;
use crate::integrators::Memory;
use crate::ledger::Books;
use crate::{Particles, Random};
use serde::{Deserialize, Serialize};
use std::fmt;

reusable! {
    #[derive(Serialize, Deserialize)]
    pub(crate) struct State {
        pub clock: Clock,
        /// How many entries of the command log are in effect.
        pub applied: u64,
        pub particles: Particles,
        pub strands: Vec<Strand>,
        /// The id of each of the scene's bodies, and of the first particle of each group.
        pub body_ids: Vec<u64>,
        pub lattice_ids: Vec<u64>,
        pub cloud_ids: Vec<u64>,
        pub nozzles: Vec<Nozzle>,
        pub random: Random,
        pub resting: Vec<Resting>,
        pub integrator: Memory,
        pub books: Books,
    }
}

/// An emitter's progress.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Nozzle {
    /// The wait for the next launch, in mean intervals.
    pub wait: f64,
    pub launched: u64,
}

/// Ticks and time. Time is a product of the tick count, so that rounding does not add up.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub tick: u64,
    pub time: f64,
    pub step: f64,
    /// The tick and the time from which `step` has held.
    pub epoch: (u64, f64),
}

impl Clock {
    pub fn time_at(&self, tick: u64) -> f64 {
        self.epoch.1 + (tick - self.epoch.0) as f64 * self.step
    }

    /// The last tick that ends by `time`, give or take rounding.
    pub fn tick_at(&self, time: f64) -> u64 {
        let nearest =
            self.epoch.0.saturating_add(((time - self.epoch.1) / self.step).round() as u64);
        let over = self.time_at(nearest) > time && !is_same_time(self.time_at(nearest), time);
        nearest.saturating_sub(u64::from(over)).max(self.epoch.0)
    }

    pub fn restart_from_now(&mut self, step: f64) {
        (self.step, self.epoch) = (step, (self.tick, self.time));
    }
}

pub(crate) fn is_same_time(a: f64, b: f64) -> bool {
    (a - b).abs() <= 2.0 * f64::EPSILON * a.abs()
}

impl State {
    /// Removes the particles at some ascending indices, with their springs and contacts.
    pub fn remove(&mut self, gone: &[u32]) {
        self.particles.remove(gone);
        bonds::remove_particles(&mut self.strands, gone);
        self.resting.retain_mut(|contact| contact.survives(gone));
    }

    /// About how much memory a copy takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.particles.len() * 113
            + size_of_val(&self.strands[..])
            + size_of_val(&self.body_ids[..])
            + size_of_val(&self.resting[..])
            + self.integrator.bytes()
    }

    pub fn hash(&self) -> Hash {
        let p = &self.particles;
        let mut hasher = xxhash_rust::xxh64::Xxh64::new(0);
        let mut add = |word: u64| hasher.update(&word.to_le_bytes());
        add(self.clock.tick);
        add(self.random.clone().bits().into());
        add(self.strands.iter().map(|strand| u64::from(strand.count)).sum());
        p.id.iter().zip(&p.hold).for_each(|(&id, &hold)| add(id << 2 | hold as u64));
        for column in [&p.mass, &p.radius].into_iter().chain(&p.position.0).chain(&p.velocity.0) {
            // Adding 0 makes −0 into 0.
            column.iter().for_each(|value| add((value + 0.0).to_bits()));
        }
        Hash(hasher.digest())
    }
}

/// A digest of the tick, the random generator and every particle, shown as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hash(pub u64);

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
