//! Play: from the seconds of a screen's frames to whole ticks, with the picture in between.

use crate::Player;
use corpuscle::RunError;

/// After a longer wait, the scene goes on from where it was.
const MOST_SECONDS_CAUGHT_UP: f64 = 0.25;
/// Contacts kept until they are taken.
const MOST_EVENTS: usize = 10_000;

impl Player {
    pub fn playing(&self) -> bool {
        self.playing
    }

    /// A paused scene is shown exactly at its tick.
    pub fn set_playing(&mut self, playing: bool) {
        self.changed |= self.playing != playing;
        self.playing = playing;
        if !playing {
            self.motion.lag = 0.0;
        }
    }

    /// The scene time that the picture shows: up to a tick before the simulation's.
    pub fn time(&self) -> f64 {
        self.sim.time() - self.motion.lag
    }

    /// The share of the asked speed that play has lately kept. Below 1, the scene is too heavy for its budget.
    pub fn pace(&self) -> f64 {
        self.pace
    }

    /// Plays on for the seconds since the last frame. Once `spent` says that the frame's time is used up,
    /// the rest is dropped: a heavy scene slows down, and never falls behind. A failure pauses play.
    pub fn advance(
        &mut self,
        seconds: f64,
        spent: &mut dyn FnMut() -> bool,
    ) -> Result<(), RunError> {
        if !self.playing || seconds.is_nan() || seconds <= 0.0 {
            return Ok(());
        }
        let (start, counted) = (self.time(), seconds.min(MOST_SECONDS_CAUGHT_UP));
        self.push_from_pointer(counted);
        self.keep_pressing(counted);
        let speed = self.sim.speed() * self.rate;
        let outcome = self.run_for(counted * speed, spent);
        if speed > 0.0 {
            self.pace += 0.1 * ((self.time() - start) / (seconds * speed) - self.pace);
        }
        outcome
    }

    /// Runs on until the picture shows the scene time `time`.
    pub fn run_to(&mut self, time: f64) -> Result<(), RunError> {
        self.run_for((time - self.time()).max(0.0), &mut || false)
    }

    /// Takes whole ticks, and shows the last.
    pub fn step(&mut self, ticks: u64) -> Result<(), RunError> {
        self.motion.lag = 0.0;
        self.take_ticks(ticks)
    }

    /// Runs on for a span of scene time, or until `spent`.
    pub fn run_for(&mut self, span: f64, spent: &mut dyn FnMut() -> bool) -> Result<(), RunError> {
        let (owed, tick) = (span - self.motion.lag, self.sim.tick_length());
        // Rounding must not ask for a tick more.
        let ticks = (owed / tick - 1e-9).ceil();
        if ticks < 1.0 {
            self.motion.lag = (-owed).max(0.0);
            return Ok(());
        }
        self.motion.lag = 0.0;
        let (mut left, mut taken) = (ticks as u64, 0);
        while left > 1 {
            // The clock is read ever more rarely, since that can cost more than a small tick.
            let batch = (taken / 4 + 1).min(left - 1);
            self.take_ticks(batch)?;
            (left, taken) = (left - batch, taken + batch);
            if spent() {
                return Ok(());
            }
        }
        let lag = ticks * tick - owed;
        if lag > 1e-9 * tick {
            self.motion.remember(&self.sim);
        }
        self.take_ticks(1)?;
        self.motion.lag = if lag > 1e-9 * tick { lag } else { 0.0 };
        Ok(())
    }

    fn take_ticks(&mut self, mut left: u64) -> Result<(), RunError> {
        while left > 0 {
            self.follow_scene();
            self.trails.note(&self.sim, &self.looks);
            let ticks = self.trails.due().saturating_sub(self.sim.tick()).max(1).min(left);
            let outcome = self.sim.step(ticks);
            let room = MOST_EVENTS.saturating_sub(self.events.len());
            self.events.extend(self.sim.events().iter().take(room).cloned());
            if outcome.is_err() {
                self.set_playing(false);
                return outcome;
            }
            left -= ticks;
        }
        Ok(())
    }
}
