//! The page that a notebook's cell shows.

use base64::prelude::*;
use corpuscle::Simulation;
use corpuscle_formats::page;

#[cfg(feature = "web")]
const SCRIPT: Option<&str> = Some(include_str!(env!("CORPUSCLE_SCRIPT")));
#[cfg(not(feature = "web"))]
const SCRIPT: Option<&str> = None;

/// Plays on from the present state. Before anything has happened the scene says as much, in less.
pub fn page(sim: &Simulation) -> Option<String> {
    let script = SCRIPT?;
    Some(if sim.steps() == 0 && sim.log().is_empty() {
        page::standalone(sim.scene(), script)
    } else {
        page::around(sim.scene(), &BASE64_STANDARD.encode(sim.checkpoint()), script)
    })
}
