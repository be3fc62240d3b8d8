//! Going forward: ticks, recorded commands, the short last step, and the way back from a failure.

use super::history::Snapshot;
use super::{Between, Simulation};
use crate::state::is_same_time;
use crate::{Cause, Logged, RunError, SceneError, threads};
use std::sync::Arc;

/// Ticks between copies of the state. A failure replays at most so many, and those of its own call.
const SAFE_INTERVAL: u64 = 64;

impl Simulation {
    /// Takes so many ticks. If one fails, the simulation is left at the tick before.
    pub fn step(&mut self, ticks: u64) -> Result<(), RunError> {
        self.going_on(ticks > 0, |simulation| {
            simulation.run_to(simulation.tick().saturating_add(ticks))
        })
    }

    /// Runs on from the last whole tick, without reporting again what a look ahead from it did.
    fn going_on(
        &mut self,
        moves: bool,
        run: impl FnOnce(&mut Self) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        self.system.events.list.clear();
        if !moves {
            return Ok(());
        }
        let reported =
            if matches!(self.between, Between::After(_)) { self.time() } else { f64::NEG_INFINITY };
        self.return_to_tick();
        let outcome = run(self);
        self.system.events.list.retain(|event| event.time() > reported);
        outcome
    }

    /// Runs to exactly a time, with a shorter last step if it falls between two ticks.
    ///
    /// That step is only a look ahead. Going on starts again from the tick before it, so sampling
    /// a run at any times never changes it. A command makes the short step part of the run.
    ///
    /// ```
    /// # use corpuscle::{Scene, Simulation};
    /// let scene = Scene::parse(r#"{ "field": {}, "box": { "min": [0, 0], "max": [1, 1] }, "clouds": [{}] }"#)?;
    /// let (mut sampled, mut straight) = (Simulation::new(scene.clone())?, Simulation::new(scene)?);
    /// for time in [0.123, 0.456, 2.0] {
    ///     sampled.run_until(time)?;
    /// }
    /// straight.run_until(2.0)?;
    /// assert_eq!(sampled.hash(), straight.hash());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_until(&mut self, time: f64) -> Result<(), RunError> {
        if !time.is_finite() || (time < self.time() && !is_same_time(time, self.time())) {
            return Err(self.failure(Cause::Unreachable));
        }
        self.going_on(true, |simulation| simulation.run_to_time(time))
    }

    fn run_to_time(&mut self, time: f64) -> Result<(), RunError> {
        loop {
            // A recorded command may change the tick's length, so each is a stop on the way.
            let reach = self.system.state.clock.tick_at(time);
            let target = match self.pending() {
                Some(next)
                    if next.tick == self.tick() + 1 && next.time.is_some_and(|cut| cut <= time) =>
                {
                    next.tick
                }
                Some(next) => reach.min(next.tick),
                None => reach,
            };
            if target <= self.tick() {
                break;
            }
            self.run_to(target)?;
        }
        self.look_ahead(time)
    }

    /// Goes from a tick to a time before the next.
    pub(super) fn look_ahead(&mut self, time: f64) -> Result<(), RunError> {
        let clock = self.system.state.clock;
        if is_same_time(clock.time, time) || time < clock.time {
            self.between = Between::Nearly(time);
            return Ok(());
        }
        self.between = Between::After(Box::new(Snapshot::of(&self.system)));
        self.system.tick(clock.tick, time - clock.time, time).map_err(|cause| {
            self.return_to_tick();
            self.failure(cause)
        })
    }

    pub(super) fn return_to_tick(&mut self) {
        if let Between::After(whole) = std::mem::replace(&mut self.between, Between::No) {
            whole.restore(&mut self.system);
        }
    }

    pub(super) fn run_to(&mut self, target: u64) -> Result<(), RunError> {
        let particles = self.particles().len() as u64;
        let long = particles.saturating_mul(target.saturating_sub(self.tick())) >= 200_000;
        threads::inside_pool(particles >= 8192 && long, || self.run_to_last_good(target))
    }

    fn run_to_last_good(&mut self, mut target: u64) -> Result<(), RunError> {
        let mut failed = None;
        while let Err((tick, cause)) = self.try_to_reach(target) {
            // The same bits come out again, so the last good tick need not have been kept.
            self.restore_safe();
            self.system.events.list.clear();
            if tick <= self.tick() {
                self.log.truncate((self.system.state.applied - self.forgotten) as usize);
                return Err(self.failure(cause));
            }
            (target, failed) = (tick - 1, Some(cause));
        }
        failed.map_or(Ok(()), |cause| Err(self.failure(cause)))
    }

    fn try_to_reach(&mut self, target: u64) -> Result<(), (u64, Cause)> {
        self.play_commands().map_err(|error| (self.tick(), Cause::Replay(error)))?;
        while self.tick() < target {
            self.keep_safe();
            self.history.record(&self.system);
            let clock = self.system.state.clock;
            let mut tick = clock.tick + 1;
            if target > tick && self.system.can_skip_ticks() {
                let command = self.pending().map_or(u64::MAX, |next| next.tick - 1);
                tick = target.min(command).min(self.history.next_due(clock.tick)).max(tick);
            }
            let cut = self.pending().filter(|next| next.tick == tick).and_then(|next| next.time);
            let cut = cut.filter(|&cut| cut > clock.time && cut < clock.time_at(tick));
            let (duration, end) =
                cut.map_or((clock.step, clock.time_at(tick)), |cut| (cut - clock.time, cut));
            let outcome = self.system.tick(tick, duration, end);
            let reached = self.system.state.clock.time;
            outcome.map_err(|cause| {
                (clock.tick_at(reached).saturating_add(1).clamp(clock.tick + 1, tick), cause)
            })?;
            if cut.is_some() {
                self.system.state.clock.restart_from_now(clock.step);
            }
            self.play_commands().map_err(|error| (tick, Cause::Replay(error)))?;
            self.history.last_tick = self.history.last_tick.max(tick);
        }
        Ok(())
    }

    fn pending(&self) -> Option<&Logged> {
        self.log.get((self.system.state.applied - self.forgotten) as usize)
    }

    /// Applies the recorded commands that are due.
    pub(super) fn play_commands(&mut self) -> Result<(), SceneError> {
        while let Some(due) = self.pending().filter(|next| next.tick <= self.tick()).cloned() {
            let scene = self.system.scene.clone();
            self.safe.complete(&self.system);
            self.system.apply(&due.command)?;
            self.system.state.applied += 1;
            self.revision += u64::from(!Arc::ptr_eq(&scene, &self.system.scene));
        }
        Ok(())
    }

    fn keep_safe(&mut self) {
        if self.tick() < self.safe.state.clock.tick.saturating_add(SAFE_INTERVAL) {
            return;
        }
        self.safe.update(&mut self.system);
        if !self.keeps_log {
            self.log.drain(..(self.system.state.applied - self.forgotten) as usize);
            self.forgotten = self.system.state.applied;
        }
    }

    pub(super) fn restore_safe(&mut self) {
        self.safe.restore(&mut self.system);
        self.revision += 1;
    }

    pub(super) fn failure(&self, cause: Cause) -> RunError {
        RunError { tick: self.tick() + 1, time: self.time(), cause }
    }
}
