//! Play, steps and scrubbing, each within a frame's budget.

use crate::Studio;
use corpuscle::{RunError, SceneError};

/// After a longer wait, the scene goes on from where it was.
const MOST_SECONDS_CAUGHT_UP: f64 = 0.25;
/// The share of the time between two frames that is spent on playing, and the least and most milliseconds.
const PLAY_SHARE: f64 = 0.6;
const PLAY_BUDGET: [f64; 2] = [12.0, 50.0];
/// Milliseconds of a frame spent on the way to a tick that was asked for.
const SEEK_BUDGET: f64 = 60.0;
/// A seek lands early and plays up to its tick for so many milliseconds, which draws the trails.
const RUN_UP: f64 = 10.0;
const LONGEST_RUN_UP: f64 = 4000.0;

pub(crate) struct Timeline {
    /// The tick that a seek is on its way to.
    pub goal: Option<u64>,
    /// Where a recording ends.
    pub pause_at: Option<u64>,
    /// The share of the asked speed that play has lately kept.
    pub pace: f64,
    /// The furthest tick that has been computed. Snapshots lie no further.
    reached: u64,
    /// Milliseconds that a tick has lately taken.
    tick_cost: f64,
}

impl Timeline {
    pub fn at(tick: u64) -> Self {
        Self { goal: None, pause_at: None, pace: 1.0, reached: tick, tick_cost: RUN_UP }
    }

    pub fn end_at(&mut self, tick: u64) {
        (self.goal, self.pause_at, self.reached) = (None, None, tick);
    }
}

impl Studio {
    /// The end of the timeline.
    pub fn last_tick(&self) -> u64 {
        let sim = self.sim();
        sim.tick().max(sim.last_tick()).max(self.timeline.pause_at.unwrap_or(0))
    }

    /// Whether frames are wanted without any input.
    pub fn moving(&self) -> bool {
        self.player.playing() || self.timeline.goal.is_some()
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.timeline.goal = None;
        self.timeline.pace = 1.0;
        self.player.set_playing(playing);
        self.said = if playing { "Playing" } else { "Paused" }.to_owned();
    }

    /// Goes back to time 0, and keeps every value that was set.
    pub fn restart(&mut self) -> Result<(), SceneError> {
        self.said = "Back at the start".to_owned();
        self.edit("", |studio| {
            studio.player.restart();
            Ok(())
        })
    }

    /// Pauses and sets out for a tick, earlier or later. [`Studio::advance`] gets there.
    pub fn seek(&mut self, tick: u64) -> Result<(), RunError> {
        self.player.set_playing(false);
        self.timeline.goal = Some(tick);
        let run_up = (RUN_UP / self.timeline.tick_cost).min(LONGEST_RUN_UP) as u64;
        let (start, now) =
            (tick.saturating_sub(run_up).min(self.timeline.reached), self.sim().tick());
        if tick < now || start > now {
            self.hand.drop_gesture();
            let outcome = self.player.travel(|sim| sim.seek(start));
            self.dress_again();
            outcome?;
        }
        Ok(())
    }

    /// Goes so many ticks on or back.
    pub fn step(&mut self, ticks: i64) -> Result<(), RunError> {
        self.seek(self.timeline.goal.unwrap_or(self.sim().tick()).saturating_add_signed(ticks))
    }

    /// Moves on for the seconds since the last frame. A heavy scene slows down, and never falls behind.
    pub fn advance(&mut self, seconds: f64) -> Result<(), RunError> {
        let (clock, tick) = (self.clock, self.sim().tick());
        let start = clock();
        let outcome;
        if let Some(goal) = self.timeline.goal {
            outcome = self.run(f64::INFINITY, goal, start + SEEK_BUDGET);
            if outcome.is_err() || self.sim().tick() >= goal {
                self.timeline.goal = None;
                self.player.set_playing(false);
            }
        } else {
            let budget = (1e3 * PLAY_SHARE * seconds).clamp(PLAY_BUDGET[0], PLAY_BUDGET[1]);
            outcome = self.play(seconds, start + budget);
        }
        if outcome.is_err() {
            self.dress_again();
        }
        if self.timeline.pause_at.is_some_and(|end| self.sim().tick() >= end) {
            self.player.set_playing(false);
            (self.timeline.pause_at, self.said) = (None, "The recording has ended".to_owned());
        }
        let (ticks, timeline) = (self.sim().tick().saturating_sub(tick), &mut self.timeline);
        if ticks > 0 {
            let cost = ((clock() - start) / ticks as f64).max(1e-4);
            timeline.tick_cost += 0.5 * (cost - timeline.tick_cost);
        }
        timeline.reached = timeline.reached.max(tick + ticks);
        self.follow_with_ghost();
        self.sample();
        outcome
    }

    fn play(&mut self, seconds: f64, deadline: f64) -> Result<(), RunError> {
        let speed = self.sim().speed() * self.player.rate;
        if !(self.player.playing() && seconds > 0.0 && speed > 0.0) {
            return Ok(());
        }
        self.keep_pressing(seconds.min(MOST_SECONDS_CAUGHT_UP));
        self.let_go();
        let (from, end) = (self.player.time(), self.timeline.pause_at.unwrap_or(u64::MAX));
        let outcome = self.run(seconds.min(MOST_SECONDS_CAUGHT_UP) * speed, end, deadline);
        let kept = (self.player.time() - from) / (seconds * speed);
        // One long wait, as while a page loads, is not yet slowness.
        self.timeline.pace += seconds.min(0.2) * (kept - self.timeline.pace);
        outcome
    }

    /// Runs for a span of scene time, but not past the tick `end`, with a stop at each of the plots' samples.
    fn run(&mut self, mut span: f64, end: u64, deadline: f64) -> Result<(), RunError> {
        let clock = self.clock;
        loop {
            self.sample();
            let (sim, from) = (self.sim(), self.player.time());
            if sim.tick() >= end {
                return Ok(());
            }
            // A recorded command may change the tick's length, so each is a stop too.
            let command = sim.log().get(self.given()).map_or(u64::MAX, |next| next.tick);
            let ticks = self.next_sample().min(command).min(end) - sim.tick();
            // Half a tick short, so that rounding cannot take one too many.
            let to_stop = sim.time() - from + (ticks as f64 - 0.5) * sim.tick_length();
            self.player.run_for(span.min(to_stop), &mut || clock() > deadline)?;
            if span <= to_stop || clock() > deadline {
                return Ok(());
            }
            span -= self.player.time() - from;
        }
    }
}
