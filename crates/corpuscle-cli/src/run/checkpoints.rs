//! Saves a run as it goes, with how far each of its files had got.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::time::Instant;

use corpuscle::{Simulation, Target};
use serde::{Deserialize, Serialize};

use super::recording::Mark;
use crate::destination::{Claims, Destination};
use crate::failure::{Failure, Outcome};

const USUAL_SECONDS: f64 = 2.0;
/// Saving takes at most one part in this many of a run.
const WORK_PER_SAVE: f64 = 50.0;

/// What `run` keeps in a checkpoint beside the simulation, as JSON.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub every: Option<f64>,
    pub around: Option<Target>,
    pub marks: Vec<Mark>,
}

impl Note {
    /// A checkpoint that `run` did not write has no note, or another's.
    pub fn read(bytes: &[u8]) -> Self {
        serde_json_lenient::from_slice(bytes).unwrap_or_default()
    }
}

pub struct Checkpoints {
    destination: Destination,
    asked_seconds: Option<f64>,
    seconds: f64,
    saved: Instant,
}

impl Checkpoints {
    /// A checkpoint may replace another, such as the one that is resumed, but no other kind of file.
    pub fn claim(
        path: &Path,
        input: &Path,
        claims: &mut Claims,
        seconds: Option<f64>,
    ) -> Outcome<Self> {
        if path.is_file() {
            let mut start = Vec::new();
            let read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
            if read.map_err(|error| Failure::input(path.display(), error))? > 0
                && !corpuscle::is_checkpoint(&start)
            {
                return Err(Failure::input(
                    path.display(),
                    "exists and is not a checkpoint, so it is not replaced",
                ));
            }
            claims.release(input);
        }
        let destination = claims.claim(path, &[])?;
        if destination.file.is_none() {
            return Err(Failure::input(path.display(), "a checkpoint needs a file"));
        }
        Ok(Self {
            destination,
            asked_seconds: seconds,
            seconds: seconds.unwrap_or(USUAL_SECONDS),
            saved: Instant::now(),
        })
    }

    pub fn is_due(&self) -> bool {
        self.saved.elapsed().as_secs_f64() >= self.seconds
    }

    pub fn save(&mut self, sim: &Simulation, note: &Note) -> Outcome {
        let start = Instant::now();
        let note = serde_json_lenient::to_vec(note).expect("a note is plain data");
        self.destination.write(|out| out.write_all(&sim.checkpoint_with(&note)))?;
        self.seconds = self
            .asked_seconds
            .unwrap_or(USUAL_SECONDS.max(WORK_PER_SAVE * start.elapsed().as_secs_f64()));
        self.saved = Instant::now();
        Ok(())
    }
}
