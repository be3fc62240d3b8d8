//! The engine and the player as one JavaScript class. Structured values cross as JSON text.

mod playing;
mod state;
#[cfg(feature = "studio")]
mod studio;

use corpuscle::{SceneError, Simulation};
use corpuscle_view::{Player, scene_for_page};
use std::fmt::Display;
use wasm_bindgen::prelude::*;

/// One scene, running.
#[wasm_bindgen]
pub struct Core {
    player: Player,
    keeps_books: bool,
}

/// An error as JavaScript's `Error`.
fn thrown(error: impl Display) -> JsError {
    JsError::new(&error.to_string())
}

#[wasm_bindgen]
impl Core {
    /// `overrides` is a list such as `gravity.G = 2; view.background = ivory`.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, overrides: &str) -> Result<Core, JsError> {
        let mut sim = load(text, overrides).map_err(thrown)?;
        // A page may stay open for days, and nothing in it replays a run.
        sim.keep_log(false);
        let mut player = Player::new(sim);
        player.stir(playing::now().to_bits());
        Ok(Self { player, keeps_books: true })
    }
}

fn load(text: &str, overrides: &str) -> Result<Simulation, SceneError> {
    #[cfg(feature = "checkpoint")]
    if let Ok(bytes) = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, text.trim()) {
        return Simulation::resume(&bytes).map_err(|error| SceneError::new("", error.to_string()));
    }
    Simulation::new(scene_for_page(text, overrides)?)
}
