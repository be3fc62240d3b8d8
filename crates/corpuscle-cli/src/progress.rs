//! Shows how far long work has got.

use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::failure::say;

/// Work that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(500);
/// A log file gets a line this often.
const LOG_INTERVAL: Duration = Duration::from_secs(10);
const NOTCHES: u64 = 1 << 40;

pub struct Progress {
    bar: ProgressBar,
    next_report: Instant,
}

impl Progress {
    pub fn start() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(NOTCHES), ProgressDrawTarget::hidden());
        let bar = bar
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, next_report: Instant::now() + QUIET }
    }

    pub fn report(&mut self, fraction: f64, place: impl FnOnce() -> String) {
        let now = Instant::now();
        if now < self.next_report {
            return;
        }
        self.bar.set_position((fraction * NOTCHES as f64) as u64);
        if stderr().is_terminal() {
            if self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_message(place());
            self.next_report = now + Duration::from_millis(100);
        } else {
            let left = Duration::try_from_secs_f64(
                self.bar.elapsed().as_secs_f64() * (1.0 - fraction) / fraction,
            );
            if let Some(left) =
                left.ok().filter(|left| *left > 4 * QUIET && left.as_secs() < u32::MAX.into())
            {
                say(format!("{:.0}%  {}, {} left", 100.0 * fraction, place(), HumanDuration(left)));
            }
            self.next_report = now + LOG_INTERVAL;
        }
    }
}
