//! When a run samples and when it ends.

use std::time::{Duration, Instant};

use corpuscle::{RunError, Simulation};

use crate::failure::{Failure, Outcome};

/// The wait between two looks at the progress and at Ctrl-C.
const SLICE: Duration = Duration::from_millis(40);
/// Intervals between samples, at most, when the user gives none.
const USUAL_INTERVALS: f64 = 1_000.0;
/// Samples since time 0. More could not be told apart by their times.
const SAMPLES: f64 = 1e12;
/// Ticks since time 0, likewise.
const TICKS: f64 = 1e15;
/// Times that differ by less than this share are the same but for rounding.
const ROUNDING: f64 = 2e-14;

pub struct Schedule {
    /// Samples fall on its multiples, wherever the run starts.
    pub every: Option<f64>,
    next_multiple: f64,
    start: f64,
    end: f64,
    end_tick: Option<u64>,
    /// Ticks that take about [`SLICE`].
    slice: u64,
}

pub struct Reached {
    pub sample: bool,
    pub end: bool,
}

/// A checkpoint may have been saved between two ticks.
fn time_of_last_tick(sim: &Simulation) -> f64 {
    if sim.steps() == sim.tick() {
        return sim.time();
    }
    let mut whole = sim.clone();
    whole.step(0).map_or(sim.time(), |()| whole.time())
}

impl Schedule {
    pub fn new(
        sim: &Simulation,
        until: Option<f64>,
        steps: Option<u64>,
        is_sampled: bool,
        every: Option<f64>,
    ) -> Outcome<Self> {
        let (start, tick) = (sim.time(), sim.tick_length());
        let steps = steps.filter(|&steps| steps > 0);
        let end_tick = steps.map(|steps| sim.tick().saturating_add(steps));
        let end = until
            .or(steps.map(|steps| time_of_last_tick(sim) + steps as f64 * tick))
            .unwrap_or(start);
        if end < start * (1.0 - ROUNDING) {
            return Err(Failure::input(
                "--until",
                format!("the checkpoint is at time {start}, which is past {end}"),
            ));
        }
        if (end - start) / tick > TICKS {
            return Err(Failure::Input(format!(
                "the run would take more than the limit of {TICKS:e} ticks of {tick}"
            )));
        }
        let usual =
            || tick * ((end - start) / tick / USUAL_INTERVALS * (1.0 - ROUNDING)).ceil().max(1.0);
        let every = is_sampled.then(|| every.unwrap_or_else(usual));
        if every.is_some_and(|every| end / every > SAMPLES) {
            return Err(Failure::input(
                "--every",
                format!("makes more than the limit of {SAMPLES:e} samples"),
            ));
        }
        let next_multiple =
            every.map_or(0.0, |every| (start / every * (1.0 + ROUNDING)).floor() + 1.0);
        Ok(Self { every, next_multiple, start, end: end.max(start), end_tick, slice: 1 })
    }

    pub fn fraction(&self, sim: &Simulation) -> f64 {
        (sim.time() - self.start) / (self.end - self.start)
    }

    /// To fifteen digits, so that the third sample of `--every 0.1` is at 0.3.
    fn next_sample(&self) -> f64 {
        let rounded = |every: f64| format!("{:.14e}", every * self.next_multiple).parse().ok();
        self.every.and_then(rounded).unwrap_or(f64::INFINITY)
    }

    /// Goes on for a moment, and no further than the next sample or the end.
    pub fn advance(&mut self, sim: &mut Simulation) -> Result<Reached, RunError> {
        let sample = self.next_sample();
        if (sample.min(self.end) - sim.time()) / sim.tick_length() > (self.slice + 1) as f64 {
            let start = Instant::now();
            sim.step(self.slice)?;
            let growth = SLICE.div_duration_f64(start.elapsed()).min(4.0);
            self.slice = ((self.slice as f64 * growth) as u64).max(1);
            return Ok(Reached { sample: false, end: false });
        }
        if sample < self.end * (1.0 - ROUNDING) {
            sim.run_until(sample)?;
            self.next_multiple += 1.0;
            return Ok(Reached { sample: true, end: false });
        }
        match self.end_tick {
            Some(end_tick) => sim.step(end_tick - sim.tick())?,
            None => sim.run_until(self.end)?,
        }
        Ok(Reached { sample: sample <= self.end * (1.0 + ROUNDING), end: true })
    }
}
