//! Samples of a run, taken at even ticks whatever the frame rate.

use super::modes;
use crate::Studio;
use corpuscle::{Ledger, Vec3};
use std::rc::Rc;

const SAMPLES_A_SECOND: f64 = 30.0;
/// With more, every other sample goes, and later ones are taken half as often.
const MOST_SAMPLES: usize = 8192;
/// So many particles are always followed, so that one has a past when it is selected.
const FOLLOWED: usize = 12;
/// A larger scene is sampled only while a plot is shown, since a sample costs as much as a step.
const MOST_UNWATCHED: usize = 3000;

pub(super) struct Motion {
    pub id: u64,
    pub mass: f64,
    pub position: Vec3,
    pub velocity: Vec3,
}

pub(super) struct Sample {
    tick: u64,
    pub time: f64,
    pub ledger: Ledger,
    pub count: usize,
    pub modes: [f64; modes::MODES],
    pub separation: f64,
    pub ghost_energy: f64,
    pub motions: Vec<Motion>,
}

impl Sample {
    pub fn motion(&self, id: u64) -> Option<&Motion> {
        self.motions.iter().find(|motion| motion.id == id)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Record {
    samples: Vec<Rc<Sample>>,
    /// Ticks between samples; 0 until the first is taken.
    stride: u64,
}

impl Record {
    pub(super) fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().map(Rc::as_ref)
    }

    /// Forgets a tick and all after it.
    pub fn end_at(&mut self, tick: u64) {
        self.samples.truncate(self.samples.partition_point(|sample| sample.tick < tick));
        if self.samples.is_empty() {
            self.stride = 0;
        }
    }
}

impl Studio {
    /// Says that a plot is now shown, or that one no longer is.
    pub fn watch(&mut self, watched: bool) {
        self.watchers = self.watchers.saturating_add_signed(if watched { 1 } else { -1 });
    }

    fn records(&self) -> bool {
        self.watchers > 0 || self.sim().particles().len() <= MOST_UNWATCHED
    }

    /// The first tick after this at which a sample may be due.
    pub(crate) fn next_sample(&self) -> u64 {
        let stride = self.record.stride.max(1);
        if self.records() {
            (self.sim().tick() / stride + 1).saturating_mul(stride)
        } else {
            u64::MAX
        }
    }

    /// Takes a sample, if one is due.
    pub(crate) fn sample(&mut self) {
        let (sim, records, record) = (self.player.sim(), self.records(), &mut self.record);
        if record.stride == 0 {
            record.stride =
                ((sim.speed() / sim.tick_length() / SAMPLES_A_SECOND).round() as u64).max(1);
        }
        let tick = sim.tick();
        if !records || !tick.is_multiple_of(record.stride) {
            return;
        }
        // Playing a stretch again fills in a particle that has been selected since.
        let place = record.samples.binary_search_by_key(&tick, |sample| sample.tick);
        let selected = self.selected().map(|index| self.sim().particles().id[index]);
        let lacks = |known: &Sample| selected.is_some_and(|id| known.motion(id).is_none());
        if place.is_ok_and(|known| !lacks(&self.record.samples[known])) {
            return;
        }
        self.follow_with_ghost();
        let sample = Rc::new(self.measure());
        let record = &mut self.record;
        match record.samples.binary_search_by_key(&tick, |sample| sample.tick) {
            Ok(known) => record.samples[known] = sample,
            Err(place) => record.samples.insert(place, sample),
        }
        if record.samples.len() > MOST_SAMPLES {
            record.stride *= 2;
            record.samples.retain(|sample| sample.tick.is_multiple_of(record.stride));
        }
    }

    fn measure(&mut self) -> Sample {
        let (ledger, selected) = (self.player.sim_mut().ledger(), self.selected());
        let (sim, ghost) = (self.player.sim(), self.ghost.as_mut().filter(|g| g.failure.is_none()));
        let p = sim.particles();
        let followed =
            (0..p.len().min(FOLLOWED)).chain(selected.filter(|&index| index >= FOLLOWED));
        let motion = |i: usize| Motion {
            id: p.id[i],
            mass: p.mass[i],
            position: p.position.get(i),
            velocity: p.velocity.get(i),
        };
        Sample {
            tick: sim.tick(),
            time: sim.time(),
            ledger,
            count: p.len(),
            modes: modes::energies(sim).unwrap_or([f64::NAN; modes::MODES]),
            separation: ghost.as_ref().map_or(f64::NAN, |ghost| ghost.separation(sim)),
            ghost_energy: ghost.map_or(f64::NAN, |ghost| ghost.sim.ledger().total),
            motions: followed.map(motion).collect(),
        }
    }
}
