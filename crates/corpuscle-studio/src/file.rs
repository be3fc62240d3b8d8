//! Opens whatever file is dropped on the playground: a scene, a checkpoint or a table of bodies.

use crate::size::Size;
use crate::{Clock, Studio};
use corpuscle::scene::{Constant, Gravity};
use corpuscle::{Scene, Simulation, is_checkpoint, limits};
use corpuscle_formats::table::{self, Decimal, Need, TableError};
use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// Bytes in a file.
pub const FILE_BYTES: usize = limits::SCENE_BYTES;

/// What the user has said about a table.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Answers {
    /// Names with commas or spaces between.
    pub columns: Option<String>,
    pub decimal_comma: Option<bool>,
    /// A system of units, or the value of G.
    pub units: Option<Constant>,
}

#[derive(Debug, Serialize)]
pub struct Refusal {
    pub message: String,
    /// The one of the [`Answers`] that would settle it.
    pub needs: Option<&'static str>,
}

fn refusal(error: impl Display) -> Refusal {
    Refusal { message: error.to_string(), needs: None }
}

impl From<TableError> for Refusal {
    fn from(error: TableError) -> Self {
        let needs = error.needs.map(|need| match need {
            Need::Columns => "columns",
            Need::Decimal => "decimal_comma",
        });
        Self { needs, ..refusal(error) }
    }
}

/// Returns the studio, and what was skipped or assumed on the way.
pub fn open(
    name: &str,
    bytes: &[u8],
    answers: &Answers,
    clock: Clock,
) -> Result<(Studio, Vec<String>), Refusal> {
    if bytes.len() > FILE_BYTES {
        return Err(refusal(format!(
            "the file is larger than the limit of {} MB",
            FILE_BYTES >> 20
        )));
    }
    if is_checkpoint(bytes) {
        let sim = Simulation::resume(bytes).map_err(refusal)?;
        Size::of(sim.first_scene()).map_err(refusal)?;
        return Ok((Studio::new(sim, clock), Vec::new()));
    }
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    if extension.to_ascii_lowercase().starts_with("json")
        || bytes.trim_ascii_start().starts_with(b"{")
    {
        let text = str::from_utf8(bytes).map_err(|_| refusal("a scene must be saved as UTF-8"))?;
        return Ok((Studio::from_text(text, clock).map_err(refusal)?, Vec::new()));
    }
    let names = |list: &String| {
        list.split([',', ' ']).filter(|name| !name.is_empty()).map(str::to_owned).collect()
    };
    let options = table::Options {
        columns: answers.columns.as_ref().map(names),
        decimal: answers
            .decimal_comma
            .map(|comma| if comma { Decimal::Comma } else { Decimal::Point }),
    };
    let table = table::read(bytes, &options)?;
    let mut scene = Scene { title: stem.to_owned(), ..table.empty_scene() };
    if table.units.is_none() {
        let unsaid = Refusal { needs: Some("units"), ..refusal("The table names no units.") };
        scene.gravity = Some(Gravity { g: answers.units.ok_or(unsaid)?, ..Gravity::new(1.0) });
    }
    let notes = table.notes.clone();
    table.fill(&mut scene).validate(&mut scene)?.map_err(refusal)?;
    Size::of(&scene).map_err(refusal)?;
    table::dress(&mut scene);
    Ok((Studio::new(Simulation::new(scene).map_err(refusal)?, clock), notes))
}
