//! Long runs in short stretches, between which Python can take a signal.

use std::time::{Duration, Instant};

use corpuscle::{RunError, Simulation};
use pyo3::prelude::*;

/// The wait between two looks at Ctrl-C. Each look may queue for the GIL.
const STRETCH: Duration = Duration::from_millis(40);
/// One call of the engine. It is far below a stretch, since ticks may turn dear without warning.
const SLICE: Duration = Duration::from_millis(1);

/// Where a run ends.
#[derive(Clone, Copy)]
pub enum Goal {
    Tick(u64),
    Time(f64),
}

/// A simulation, and what is known of its speed.
pub struct Paced {
    pub sim: Simulation,
    /// Ticks that take about [`SLICE`].
    slice: u64,
}

impl Paced {
    pub fn new(mut sim: Simulation) -> Self {
        // Nothing here replays a run, and a loop that sets a value each tick must not fill memory.
        sim.keep_log(false);
        Self { sim, slice: 1 }
    }

    /// To be called when the cost of a tick may have changed.
    pub fn forget_speed(&mut self) {
        self.slice = 1;
    }

    /// Repeats `slice` for one stretch. Returns whether it said that it is done.
    pub fn stretch(
        &mut self,
        mut slice: impl FnMut(&mut Self) -> PyResult<bool>,
    ) -> PyResult<bool> {
        let start = Instant::now();
        while !slice(self)? {
            if start.elapsed() > STRETCH {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Goes on for one slice. Returns whether that reached the goal.
    pub fn approach(&mut self, goal: Goal) -> Result<bool, RunError> {
        let sim = &mut self.sim;
        match goal {
            Goal::Tick(tick) if tick <= sim.tick() + self.slice => {
                sim.step(tick.saturating_sub(sim.tick())).map(|()| true)
            }
            Goal::Time(time)
                if time <= sim.time() + (self.slice + 1) as f64 * sim.tick_length() =>
            {
                sim.run_until(time).map(|()| true)
            }
            _ => {
                let start = Instant::now();
                sim.step(self.slice)?;
                let growth = SLICE.div_duration_f64(start.elapsed()).min(4.0);
                self.slice = ((self.slice as f64 * growth) as u64).max(1);
                Ok(false)
            }
        }
    }
}
