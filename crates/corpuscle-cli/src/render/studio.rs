//! Plays a scene off screen.

use std::time::{Duration, Instant};

use corpuscle::Simulation;
use corpuscle_view::{Frame, Player, Rgba, Theme, short_number};

use crate::failure::{Failure, Outcome};
use crate::interrupt;
use crate::progress::Progress;

/// The wait between two looks at the progress and at Ctrl-C.
const SLICE: Duration = Duration::from_millis(40);

pub struct Studio {
    player: Player,
    start: f64,
    end: f64,
    progress: Progress,
}

impl Studio {
    /// `size` is in CSS pixels, and `end` is the last time that will be asked for.
    pub fn new(sim: Simulation, size: [f64; 2], theme: Theme, end: f64) -> Outcome<Self> {
        let mut player = Player::new(sim);
        player.set_theme(theme);
        player.resize(size[0], size[1]).map_err(|error| Failure::input("--size", error))?;
        Ok(Self { start: player.time(), end, player, progress: Progress::start() })
    }

    pub fn background(&self) -> Rgba {
        self.player.last_frame().background
    }

    pub fn frame_at(&mut self, time: f64) -> Outcome<&Frame> {
        let mut is_cut_short = true;
        while std::mem::take(&mut is_cut_short) {
            if interrupt::is_requested() {
                return Err(Failure::Interrupted);
            }
            let (now, deadline) = (self.player.time(), Instant::now() + SLICE);
            self.progress.report((now - self.start) / (self.end - self.start), || {
                format!("time {}", short_number(now))
            });
            self.player.run_for((time - now).max(0.0), &mut || {
                is_cut_short = Instant::now() > deadline;
                is_cut_short
            })?;
        }
        Ok(self.player.frame())
    }
}
