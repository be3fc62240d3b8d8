//! Where particles have been. Positions are noted at ticks, so trails are the same at any frame rate.

use crate::camera::followed;
use crate::look::Looks;
use corpuscle::{Simulation, Vec3};
use std::collections::VecDeque;

/// Pieces in one particle's trail, and in all trails of one length together: a crowd gets coarser trails.
const FEWEST_PIECES: usize = 5;
const MOST_PIECES: usize = 720;
const PIECES_IN_ALL: usize = 30_000;
/// A larger crowd keeps no notes. Its trails are straight streaks along the velocity.
const LARGEST_CROWD: usize = 60_000;
/// How often a crowd too large for any notes is counted again.
const TICKS_BETWEEN_COUNTS: u64 = 16;

/// The particles of one trail length at one moment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Note {
    pub time: f64,
    pub ids: Vec<u64>,
    /// As seen from the point that the view follows.
    pub positions: Vec<Vec3>,
}

/// The past of all particles whose trails last equally long.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    pub lasts: f64,
    /// The newest first.
    pub notes: VecDeque<Note>,
    /// Nothing is known of the time before this.
    pub since: f64,
    due: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trails(pub Vec<History>);

impl Trails {
    /// Follows a change of the scene, and keeps what is known where it can.
    pub fn adapt(&mut self, looks: &Looks, time: f64) {
        if self.0.len() != looks.trails.len() {
            self.0 = vec![History { since: time, ..History::default() }; looks.trails.len()];
        }
        for (history, &lasts) in self.0.iter_mut().zip(&looks.trails) {
            if history.lasts != lasts {
                (history.lasts, history.due) = (lasts, 0);
            }
        }
    }

    /// The next tick at which `note` has something to do.
    pub fn due(&self) -> u64 {
        self.0.iter().map(|history| history.due).min().unwrap_or(u64::MAX)
    }

    pub fn note(&mut self, sim: &Simulation, looks: &Looks) {
        if sim.tick() < self.due() {
            return;
        }
        let particles = sim.particles();
        let origin = followed(sim, &particles.position).unwrap_or_default();
        let trail_of = |index: usize| looks.all[looks.index(particles.source[index])].trail;

        for (trail, history) in
            self.0.iter_mut().enumerate().filter(|(_, history)| history.due <= sim.tick())
        {
            let crowd =
                (0..particles.len()).filter(|&index| trail_of(index) == Some(trail)).count();
            if crowd > LARGEST_CROWD {
                history.notes.clear();
                history.due = sim.tick() + TICKS_BETWEEN_COUNTS;
                continue;
            }
            let pieces = (PIECES_IN_ALL / crowd.max(1)).clamp(FEWEST_PIECES, MOST_PIECES);
            let stride = (history.lasts / sim.tick_length() / pieces as f64 - 1e-9).ceil().max(1.0);
            history.due = sim.tick().saturating_add(stride as u64);
            let mut note = history.expire(sim.time() - sim.tick_length());
            note.time = sim.time();
            for index in (0..particles.len()).filter(|&index| trail_of(index) == Some(trail)) {
                note.ids.push(particles.id[index]);
                note.positions.push(particles.position.get(index) - origin);
            }
            history.notes.push_front(note);
        }
    }
}

impl History {
    /// Drops the notes that no trail reaches any more, and returns an empty one that reuses their memory.
    fn expire(&mut self, time: f64) -> Note {
        let mut spare = Note::default();
        while self.notes.len() > 1
            && (self.notes[self.notes.len() - 2].time < time - self.lasts
                || self.notes.len() > 2 * MOST_PIECES)
        {
            spare = self.notes.pop_back().unwrap_or_default();
        }
        spare.ids.clear();
        spare.positions.clear();
        spare
    }
}
