//! The page that a notebook's cell shows.

use base64::prelude::*;
use corpuscle::Simulation;
use corpuscle_formats::page;

const SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/notebook.js"));

/// Plays on from the present state. Before anything has happened the scene says as much, in less.
pub fn page(sim: &Simulation) -> Option<String> {
    let script = Some(SCRIPT).filter(|script| !script.is_empty())?;
    Some(if sim.steps() == 0 && sim.log().is_empty() {
        page::standalone(sim.scene(), script)
    } else {
        page::around(sim.scene(), &BASE64_STANDARD.encode(sim.checkpoint()), script)
    })
}
