//! `run`: simulates, and writes what was asked for.

mod checkpoints;
mod recording;
mod schedule;
mod summary;

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{ArgGroup, Args};
use corpuscle::{Simulation, Target};
use corpuscle_formats::output::{Format, Options, TRAJECTORIES, csv};

use crate::destination::{Claims, Destination, extension};
use crate::failure::{Failure, Outcome, print, say, warn};
use crate::input::Input;
use crate::interrupt;
use crate::progress::Progress;
use checkpoints::{Checkpoints, Note};
use recording::Recording;
use schedule::Schedule;

#[derive(Args)]
#[command(group = ArgGroup::new("end").required(true), group = ArgGroup::new("sampled").multiple(true), after_help = "Examples:
  corpuscle run solar-system --until 365.25 --final year.csv
  corpuscle run orbit.json --steps 1000 --set time.integrator=verlet --json
  corpuscle run solar-system --until 365.25 --orbits moon.csv --around Earth --every 1
  corpuscle run cluster.json --bodies stars.csv --until 100 --trajectory out.npz --every 0.5 --checkpoint run.ckpt
  corpuscle run run.ckpt --until 200 --trajectory out.npz --checkpoint run.ckpt      goes on from there")]
pub struct Run {
    /// Stop at exactly this time
    #[arg(long, value_name = "T", group = "end", value_parser = crate::not_negative, allow_negative_numbers = true)]
    until: Option<f64>,
    /// Stop after this many further ticks
    #[arg(long, value_name = "N", group = "end", value_parser = count, allow_negative_numbers = true)]
    steps: Option<u64>,
    /// Write the last state as a table; - is standard output
    #[arg(long = "final", value_name = "FILE.csv")]
    last: Option<PathBuf>,
    /// Write every particle at each sample, as .csv, .xyz or .npz
    #[arg(long, value_name = "FILE", group = "sampled")]
    trajectory: Option<PathBuf>,
    /// Write the energy and momentum at each sample
    #[arg(long, value_name = "FILE.csv", group = "sampled")]
    ledger: Option<PathBuf>,
    /// Write every particle's orbital elements at each sample
    #[arg(long, value_name = "FILE.csv", group = "sampled")]
    orbits: Option<PathBuf>,
    /// The name or id of the particle at the focus of those orbits [default: the heaviest]
    #[arg(long, value_name = "NAME", requires = "orbits")]
    around: Option<String>,
    /// The time between samples [default: each tick, or whole ticks that make at most 1,000 intervals]
    #[arg(long, value_name = "T", requires = "sampled", value_parser = crate::positive)]
    every: Option<f64>,
    /// Save the run here as it goes, and at its end
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Seconds between checkpoints [default: 2, or longer where saving would take over 2% of the time]
    #[arg(long, value_name = "SECONDS", requires = "checkpoint", value_parser = crate::not_negative)]
    checkpoint_every: Option<f64>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

/// A whole number, which may be written as `1e6`.
fn count(text: &str) -> Result<u64, &'static str> {
    let whole = crate::not_negative(text).ok().filter(|number| number.fract() == 0.0);
    whole.map(|number| number as u64).ok_or("expected a whole number from 0 up")
}

impl Run {
    pub fn execute(&self) -> Outcome {
        // Everything that can be refused is refused before any file is touched.
        let mut claims = self.input.claims();
        if self.json {
            claims.claim("-".as_ref(), &[])?;
        }
        let last = self.last.as_ref().map(|path| claims.claim(path, &["csv"])).transpose()?;
        let sampled = self.claim_recordings(&mut claims)?;
        let checkpoints = self.checkpoint.as_ref().map(|path| {
            Checkpoints::claim(path, &self.input.scene, &mut claims, self.checkpoint_every)
        });
        let checkpoints = checkpoints.transpose()?;
        let (mut sim, note) = self.input.simulation()?;
        let note = Note::read(&note.unwrap_or_default());
        let schedule = Schedule::new(
            &sim,
            self.until,
            self.steps,
            !sampled.is_empty(),
            self.every.or(note.every),
        )?;
        let options = Options { around: self.focus(&sim, note.around)? };
        for mark in note
            .marks
            .iter()
            .filter(|mark| sampled.iter().all(|(format, _)| format.name != mark.format))
        {
            warn(format!(
                "the {} that this checkpoint's run was writing is not named, and does not go on",
                mark.format
            ));
        }

        interrupt::catch();
        let mut kept = Vec::new();
        for (format, destination) in &sampled {
            let mark = note.marks.iter().find(|mark| mark.format == format.name);
            kept.push(
                mark.map(|mark| recording::recover(*format, destination, mark))
                    .transpose()?
                    .flatten(),
            );
        }
        let recordings = sampled.into_iter().zip(kept).map(|((format, to), kept)| {
            Recording::open(format, options.clone(), to, kept, &mut sim)
        });
        let recordings = recordings.collect::<Outcome<_>>()?;
        let mut session = Session { sim, schedule, options, recordings, checkpoints };
        let start = Instant::now();
        let ending = session.simulate()?;
        let seconds = start.elapsed().as_secs_f64();

        let mut sim = session.close(&ending)?;
        if let Some(last) = last {
            last.write(|out| csv::write_state(&sim, out))?;
        }
        if self.json {
            print(summary::json(&mut sim, seconds))?;
        } else {
            say(summary::text(&mut sim, seconds));
        }
        if let Ending::Interrupted = ending {
            let resume = self
                .checkpoint
                .as_ref()
                .map(|path| format!(" To go on, run {} in place of the scene.", path.display()));
            say(format!("Stopped early, at time {}.{}", sim.time(), resume.unwrap_or_default()));
            return Err(Failure::Interrupted);
        }
        Ok(())
    }

    /// What orbits are about: as named now, or else as the checkpoint's run had it.
    fn focus(&self, sim: &Simulation, earlier: Option<Target>) -> Outcome<Option<Target>> {
        if self.orbits.is_some() && sim.scene().gravity.is_none() {
            return Err(Failure::input("--orbits", "an orbit needs `gravity` in the scene"));
        }
        let Some(word) = self.around.as_deref() else { return Ok(earlier) };
        // A name may be a number, as those of asteroids are.
        let found = sim.find(&word.into());
        let found = found.or_else(|error| sim.find(&Target::Id(word.parse().or(Err(error))?)));
        match found.map_err(|error| Failure::input("--around", error))?[..] {
            [index] => Ok(Some(Target::Id(sim.particles().id[index]))),
            _ => Err(Failure::input("--around", "names a group, not one particle")),
        }
    }

    fn claim_recordings(&self, claims: &mut Claims) -> Outcome<Vec<(Format, Destination)>> {
        let mut claim = |path: &Path, formats: &[Format]| {
            let extensions: Vec<&str> =
                formats.iter().flat_map(|format| format.extensions).copied().collect();
            let destination = claims.claim(path, &extensions)?;
            let named =
                formats.iter().find(|format| format.extensions.contains(&extension(path).as_str()));
            let format = *named.unwrap_or(&formats[0]);
            match &destination.file {
                Some(file) => {
                    claims.claim(&recording::partial_path(file), &[])?;
                    claims.claim(&recording::failed_path(file), &[])?;
                }
                None if format.packing.is_some() => {
                    return Err(Failure::input(path.display(), "this format needs a file"));
                }
                None => {}
            }
            Ok((format, destination))
        };
        let asked = [
            (&self.trajectory, TRAJECTORIES),
            (&self.ledger, &[csv::LEDGER]),
            (&self.orbits, &[csv::ORBITS]),
        ];
        asked
            .into_iter()
            .filter_map(|(path, formats)| Some(claim(path.as_ref()?, formats)))
            .collect()
    }
}

enum Ending {
    Done,
    Interrupted,
    Failed(corpuscle::RunError),
}

struct Session {
    sim: Simulation,
    schedule: Schedule,
    options: Options,
    recordings: Vec<Recording>,
    checkpoints: Option<Checkpoints>,
}

impl Session {
    /// An error is one of writing; the partial files then stay, for the last checkpoint to go on with.
    fn simulate(&mut self) -> Outcome<Ending> {
        let mut progress = Progress::start();
        loop {
            let reached = match self.schedule.advance(&mut self.sim) {
                Ok(reached) => reached,
                Err(error) => return Ok(Ending::Failed(error)),
            };
            if reached.sample {
                self.sample()?;
            }
            if reached.end {
                return Ok(Ending::Done);
            }
            if interrupt::is_requested() {
                return Ok(Ending::Interrupted);
            }
            if self.checkpoints.as_ref().is_some_and(Checkpoints::is_due) {
                self.save()?;
            }
            progress.report(self.schedule.fraction(&self.sim), || {
                format!("time {}", summary::short(self.sim.time()))
            });
        }
    }

    fn sample(&mut self) -> Outcome {
        self.recordings.iter_mut().try_for_each(|recording| recording.sample(&mut self.sim))
    }

    fn save(&mut self) -> Outcome {
        let Some(checkpoints) = &mut self.checkpoints else { return Ok(()) };
        let marks = self.recordings.iter_mut().map(Recording::mark).collect::<Outcome<_>>()?;
        let (every, around) = (self.schedule.every, self.options.around.clone());
        checkpoints.save(&self.sim, &Note { every, around, marks })
    }

    /// The closing sample comes after the checkpoint, so that a run which goes on from there leaves it out,
    /// as one that never stopped would.
    fn close(mut self, ending: &Ending) -> Outcome<Simulation> {
        let has_failed = matches!(ending, Ending::Failed(_));
        if !has_failed {
            self.save()?;
        }
        self.sample()?;
        let files =
            self.recordings.into_iter().map(|recording| recording.finish(&self.sim, has_failed));
        let files: Vec<String> = files
            .filter_map(Result::transpose)
            .map(|file| Ok(file?.display().to_string()))
            .collect::<Outcome<_>>()?;
        match ending {
            Ending::Failed(error) if files.is_empty() => Err(Failure::Run(error.to_string())),
            Ending::Failed(error) => Err(Failure::Run(format!(
                "{error}; the samples so far are in {}",
                files.join(" and ")
            ))),
            Ending::Done | Ending::Interrupted => Ok(self.sim),
        }
    }
}
