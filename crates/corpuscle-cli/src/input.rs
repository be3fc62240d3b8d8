//! Turns what the command line names into a scene or a simulation.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use corpuscle::scene::{self, Value};
use corpuscle::{Command, Scene, SceneError, Simulation, limits};
use corpuscle_formats::gallery;
use corpuscle_formats::table::{self, Need, Table, TableError};

use crate::destination::{Claims, extension};
use crate::failure::{Failure, Outcome, warn};

/// A scene, and changes to it.
#[derive(Args)]
pub struct Input {
    /// A scene file, a name from `corpuscle list`, a checkpoint, or - for standard input
    pub scene: PathBuf,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(Args)]
#[command(next_help_heading = "Changes to the scene")]
pub struct Changes {
    /// Replace the scene's bodies with the rows of a table
    #[arg(long, value_name = "TABLE")]
    pub bodies: Option<PathBuf>,
    /// Name the table's columns, in place of any header; _ skips one
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "bodies")]
    columns: Option<Vec<String>>,
    /// The table's decimal mark, where its numbers leave that open
    #[arg(long, value_name = "MARK", requires = "bodies")]
    decimal: Option<Mark>,
    /// Set one value, as in gravity.G=2 or 'bodies.moon.velocity=[0,1]'; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE", value_parser = setting)]
    pub settings: Vec<(String, Value)>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mark {
    Point,
    Comma,
}

/// A value that is not JSON is a word, so that `time.integrator=verlet` needs no quotes.
fn setting(text: &str) -> Result<(String, Value), String> {
    let (path, value) = text.split_once('=').ok_or("expected PATH=VALUE, as in gravity.G=2")?;
    let value = match value.parse() {
        Ok(value) => value,
        Err(SceneError { message, .. }) if value.starts_with(['[', '{', '"']) => {
            return Err(message);
        }
        Err(_) => value.parse().map_or_else(|_| Value::from(value), Value::Number),
    };
    Ok((path.trim().to_owned(), value))
}

/// A scene's text, and what to call it in a message.
pub struct SceneText {
    pub origin: String,
    pub text: String,
}

pub enum Opened {
    Scene(SceneText),
    Checkpoint(Vec<u8>),
}

/// A file comes before a gallery scene of the same name.
pub fn gallery_name(path: &Path) -> Option<&str> {
    path.to_str().filter(|name| gallery::find(name).is_some() && !path.is_file())
}

pub fn open(path: &Path) -> Outcome<Opened> {
    let origin = path.display().to_string();
    if let Some(text) = gallery_name(path).and_then(gallery::find) {
        return Ok(Opened::Scene(SceneText { origin, text: text.to_owned() }));
    }
    if !path.exists() && origin != "-" {
        let distance = |name: &&str| strsim::levenshtein(name, &origin);
        let near = gallery::SCENES
            .iter()
            .map(|scene| scene.0)
            .min_by_key(distance)
            .filter(|name| distance(name) < 4);
        let hint = near.map_or("`corpuscle list` shows the gallery".into(), |name| {
            format!("did you mean \"{name}\"?")
        });
        return Err(Failure::input(
            origin,
            format!("there is no such file or gallery scene; {hint}"),
        ));
    }
    let limit = |start: &[u8]| {
        if corpuscle::is_checkpoint(start) { CHECKPOINT_BYTES } else { limits::SCENE_BYTES as u64 }
    };
    let bytes = read(path, limit)?;
    if corpuscle::is_checkpoint(&bytes) {
        return Ok(Opened::Checkpoint(bytes));
    }
    if ["csv", "tsv"].contains(&extension(path).as_str()) {
        return Err(Failure::input(
            &origin,
            format!("is a table; `corpuscle new NAME --bodies {origin}` makes a scene of it"),
        ));
    }
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    if is_garbled {
        let line = text.split('\u{fffd}').next().unwrap_or_default().split('\n').count();
        return Err(Failure::input(
            origin,
            format!("line {line}: this is not UTF-8 text; save the file as UTF-8"),
        ));
    }
    Ok(Opened::Scene(SceneText { origin, text: text.into_owned() }))
}

const CHECKPOINT_BYTES: u64 = 16 << 30;

/// Reads a file or standard input whole, unless it is longer than its first bytes allow.
fn read(path: &Path, limit: impl Fn(&[u8]) -> u64) -> Outcome<Vec<u8>> {
    let read = || {
        let file = (path != Path::new("-")).then(|| File::open(path)).transpose()?;
        let length =
            file.as_ref().map_or(Ok(0), |file| file.metadata().map(|found| found.len()))?;
        let mut source: Box<dyn Read> =
            file.map_or_else(|| Box::new(io::stdin()) as _, |file| Box::new(file) as _);
        let mut bytes = Vec::new();
        source.by_ref().take(64).read_to_end(&mut bytes)?;
        let limit = limit(&bytes);
        if length <= limit {
            bytes.try_reserve_exact(length as usize)?;
            source.take(limit + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
        }
        if length.max(bytes.len() as u64) > limit {
            return Err(io::Error::other(format!(
                "is larger than the limit of {} MiB",
                limit.div_ceil(1 << 20)
            )));
        }
        Ok(bytes)
    };
    read().map_err(|error: io::Error| Failure::input(path.display(), error))
}

impl SceneText {
    pub fn failure(&self, error: SceneError) -> Failure {
        Failure::in_scene(&self.origin, &self.text, error)
    }

    /// Not yet validated, since a table or a setting may bring what it lacks.
    pub fn draft(&self) -> Outcome<Scene> {
        let value = self.text.parse().map_err(|error| self.failure(error))?;
        scene::read(&value)
            .or_else(|_| Scene::from_value(&value))
            .map_err(|error| self.failure(error))
    }
}

impl Input {
    /// Keeps outputs off the files that are read.
    pub fn claims(&self) -> Claims {
        Claims::beside(
            [&self.scene]
                .into_iter()
                .chain(&self.changes.bodies)
                .map(PathBuf::as_path)
                .filter(|path| path.is_file()),
        )
    }

    /// The simulation, and the note that its checkpoint carried, if it comes from one.
    pub fn simulation(&self) -> Outcome<(Simulation, Option<Vec<u8>>)> {
        let (sim, note) = match open(&self.scene)? {
            Opened::Scene(source) => {
                let scene = self.changes.apply(source.draft()?, self.changes.table()?, &source)?;
                (Simulation::new(scene).map_err(|error| self.changes.blame(error, &source))?, None)
            }
            Opened::Checkpoint(bytes) => {
                self.resume(&bytes).map(|(sim, note)| (sim, Some(note)))?
            }
        };
        sim.warnings().iter().for_each(warn);
        Ok((sim, note))
    }

    fn resume(&self, checkpoint: &[u8]) -> Outcome<(Simulation, Vec<u8>)> {
        if self.changes.bodies.is_some() {
            return Err(Failure::input("--bodies", "a checkpoint has bodies of its own"));
        }
        let (mut sim, note) = Simulation::resume_with(checkpoint, Vec::new())
            .map_err(|e| Failure::input(self.scene.display(), e))?;
        for (path, value) in self.changes.settings.iter().cloned() {
            sim.apply(Command::Set { path, value })
                .map_err(|error| Failure::input("--set", error))?;
        }
        Ok((sim, note))
    }
}

impl Changes {
    pub fn table(&self) -> Outcome<Option<Table>> {
        let Some(path) = &self.bodies else { return Ok(None) };
        let decimal = self.decimal.map(|mark| match mark {
            Mark::Point => table::Decimal::Point,
            Mark::Comma => table::Decimal::Comma,
        });
        // A large file is measured before it is loaded. A pipe can be read only once.
        let is_large = |file: &File| {
            file.metadata()
                .is_ok_and(|found| (64 << 20..=table::TABLE_BYTES as u64).contains(&found.len()))
        };
        if path.is_file()
            && let Some(file) = File::open(path).ok().filter(is_large)
        {
            let file = io::BufReader::with_capacity(1 << 18, file);
            table::check_size(file).map_err(|error| self.table_failure(&error))?;
        }
        let bytes = read(path, |_| table::TABLE_BYTES as u64)?;
        let options = table::Options { columns: self.columns.clone(), decimal };
        let table = table::read(&bytes, &options).map_err(|error| self.table_failure(&error))?;
        table.notes.iter().for_each(|note| warn(format!("{}: {note}", path.display())));
        Ok(Some(table))
    }

    /// Puts the table's bodies and the settings into the scene, and validates it.
    pub fn apply(
        &self,
        mut scene: Scene,
        table: Option<Table>,
        source: &SceneText,
    ) -> Outcome<Scene> {
        let filled = table.map(|table| table.fill(&mut scene));
        for (path, value) in &self.settings {
            scene.write(path, value).map_err(|error| Failure::input("--set", error))?;
        }
        let checked = match filled {
            Some(filled) => {
                filled.validate(&mut scene).map_err(|error| self.table_failure(&error))?
            }
            None => scene.validate(),
        };
        checked.map_err(|error| self.blame(error, source))?;
        Ok(scene)
    }

    /// A mistake is the text's if the text has it without the settings too.
    fn blame(&self, error: SceneError, source: &SceneText) -> Failure {
        let is_in_text = || Scene::parse(&source.text).is_err_and(|own| own.path == error.path);
        if self.settings.is_empty() || is_in_text() {
            source.failure(error)
        } else {
            Failure::input("--set", error)
        }
    }

    fn table_failure(&self, error: &TableError) -> Failure {
        let hint = match error.needs {
            Some(Need::Columns) => {
                "; name each column in order, as in --columns id,mass,x,y,z,vx,vy,vz (_ skips one)"
            }
            Some(Need::Decimal) => "; give --decimal point or --decimal comma",
            None => "",
        };
        Failure::input(
            self.bodies.as_deref().unwrap_or("".as_ref()).display(),
            format!("{error}{hint}"),
        )
    }
}
