//! `check`, `list` and `new`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use corpuscle::{Scene, limits};
use corpuscle_formats::{gallery, table};

use crate::destination::{Claims, extension};
use crate::failure::{Failure, Outcome, print, say, warn};
use crate::input::{self, Changes, Input, Opened, SceneText};

pub fn check(input: &Input) -> Outcome {
    let (sim, _) = input.simulation()?;
    let (particles, springs) = (sim.particles().len(), sim.springs().count());
    let (name, dimensions, tick) = (input.scene.display(), sim.dimensions(), sim.tick_length());
    print(format!(
        "{name} is valid: {particles} particles and {springs} springs in {dimensions}D, with a tick of {tick}"
    ))
}

pub fn list() -> Outcome {
    let width = gallery::SCENES.iter().map(|scene| scene.0.len()).max().unwrap_or(0);
    for &(name, text) in gallery::SCENES {
        let scene = Scene::parse(text).map_err(|error| Failure::input(name, error))?;
        print(format!("{name:width$}  {}", scene.title))?;
    }
    Ok(())
}

#[derive(Args)]
#[command(after_help = "Examples:
  corpuscle new orbit                        writes orbit.json
  corpuscle new my-lattice --from spheres
  corpuscle new cluster --bodies stars.csv --set gravity.G=pc-myr-msun")]
pub struct New {
    /// The file to write, with or without .json; one that exists is never replaced
    name: PathBuf,
    /// The gallery scene or file to start from
    #[arg(long, value_name = "SCENE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

impl New {
    pub fn execute(&self) -> Outcome {
        let mut path = self.name.clone();
        if extension(&path) != "json" && path.as_os_str() != "-" {
            path.as_mut_os_string().push(".json");
        }
        if path.symlink_metadata().is_ok() {
            return Err(Failure::input(path.display(), "exists already; choose another name"));
        }
        let destination = Claims::beside([]).claim(&path, &[])?;
        let text = self.text()?;
        if text.len() > limits::SCENE_BYTES {
            let cause = "would be larger than a scene may be; keep the bodies in their table, and use `run --bodies`";
            return Err(Failure::input(path.display(), cause));
        }
        destination.write(|out| writeln!(out, "{}", text.trim_end()))?;
        say(format!("Wrote {0}. To see it: corpuscle play {0}", path.display()));
        Ok(())
    }

    fn text(&self) -> Outcome<String> {
        let table = self.changes.table()?;
        let built_in = |text: String| SceneText { origin: "the new scene".into(), text };
        let source = match (&self.from, &table) {
            (Some(from), _) => match input::open(from)? {
                Opened::Scene(source) => source,
                Opened::Checkpoint(_) => {
                    return Err(Failure::input(from.display(), "is a checkpoint, not a scene"));
                }
            },
            (None, Some(table)) => {
                if table.units.is_none()
                    && !self.changes.settings.iter().any(|(path, _)| path.starts_with("gravity"))
                {
                    warn(
                        "gravity.G is 1; for other units give a number or a name, as in --set gravity.G=si",
                    );
                }
                let title = self.name.file_stem().unwrap_or_default().display().to_string();
                built_in(Scene { title, ..table.empty_scene() }.to_json())
            }
            (None, None) => built_in(include_str!("starter.json").into()),
        };
        let is_changed = table.is_some() || !self.changes.settings.is_empty();
        let mut scene = self.changes.apply(source.draft()?, table, &source)?;
        if self.from.is_none() && self.changes.bodies.is_some() {
            table::dress(&mut scene);
        }
        // An unchanged scene keeps its comments and layout.
        Ok(if is_changed { scene.to_json() } else { source.text })
    }
}
