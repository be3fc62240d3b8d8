//! The simulation: stepping, commands and readings.

use crate::{Core, thrown};
use corpuscle::scene::{Reading, read};
use corpuscle::{Event, Vectors};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Core {
    pub fn step(&mut self, ticks: f64) -> Result<(), JsError> {
        if !(ticks >= 0.0 && ticks.fract() == 0.0) {
            return Err(JsError::new("the number of ticks must be a whole number, 0 or more"));
        }
        self.player.step(ticks as u64).map_err(thrown)
    }

    #[wasm_bindgen(js_name = runUntil)]
    pub fn run_until(&mut self, time: f64) -> Result<(), JsError> {
        self.player.travel(|sim| sim.run_until(time)).map_err(thrown)
    }

    pub fn restart(&mut self) {
        self.player.restart();
    }

    pub fn get(&self, path: &str) -> Result<String, JsError> {
        Ok(self.player.sim().scene().get(path).map_err(thrown)?.to_string())
    }

    pub fn set(&mut self, path: &str, json: &str) -> Result<(), JsError> {
        json.parse().and_then(|value| self.player.set(path, value)).map_err(thrown)
    }

    pub fn apply(&mut self, json: &str) -> Result<(), JsError> {
        json.parse().and_then(|command| self.player.apply(read(&command)?)).map_err(thrown)
    }

    pub fn scene(&self) -> String {
        self.player.sim().scene().to_value().to_string()
    }

    /// Changes whenever the scene does.
    pub fn revision(&self) -> f64 {
        self.player.sim().revision() as f64
    }

    pub fn hash(&self) -> String {
        self.player.sim().hash().to_string()
    }

    pub fn time(&self) -> f64 {
        self.player.sim().time()
    }

    pub fn tick(&self) -> f64 {
        self.player.sim().tick() as f64
    }

    pub fn dimensions(&self) -> usize {
        self.player.sim().dimensions()
    }

    pub fn count(&self) -> usize {
        self.player.sim().particles().len()
    }

    #[wasm_bindgen(js_name = indexOf)]
    pub fn index_of(&self, name: &str) -> i32 {
        let found = self.player.sim().find(&name.into()).unwrap_or_default();
        found.first().map_or(-1, |&index| index as i32)
    }

    pub fn ids(&self) -> Vec<f64> {
        numbers(&self.player.sim().particles().id)
    }

    pub fn masses(&self) -> Vec<f64> {
        self.player.sim().particles().mass.clone()
    }

    pub fn radii(&self) -> Vec<f64> {
        self.player.sim().particles().radius.clone()
    }

    pub fn positions(&self) -> Vec<f64> {
        rows(&self.player.sim().particles().position, self.dimensions())
    }

    pub fn velocities(&self) -> Vec<f64> {
        rows(&self.player.sim().particles().velocity, self.dimensions())
    }

    /// Kinetic, potential and total energy, its error, and the momentum's three components.
    pub fn ledger(&mut self) -> Vec<f64> {
        let ledger = self.player.sim_mut().ledger();
        let [x, y, z] = ledger.momentum;
        let error = if self.keeps_books { ledger.error } else { f64::NAN };
        vec![ledger.kinetic, ledger.potential, ledger.total, error, x, y, z]
    }

    /// Saves the sums behind the energy's error, unless a readout shows it.
    #[wasm_bindgen(js_name = dropBooks)]
    pub fn drop_books(&mut self) {
        let controls = &self.player.sim().scene().controls;
        self.keeps_books = controls.iter().any(|control| control.reading == Reading::Error);
        self.player.sim_mut().keep_books(self.keeps_books);
    }

    #[wasm_bindgen(js_name = watchContacts)]
    pub fn watch_contacts(&mut self) {
        self.player.sim_mut().watch_events(true);
    }

    /// Four numbers for each: 0 for a collision or 1 for a merge, the time, and two ids, of which a wall's is -1.
    #[wasm_bindgen(js_name = takeContacts)]
    pub fn take_contacts(&mut self) -> Vec<f64> {
        let row = |event| match event {
            Event::Collision { time, a, b, .. } => Some([0.0, time, a as f64, b as f64]),
            Event::Wall { time, particle, .. } => Some([0.0, time, particle as f64, -1.0]),
            Event::Merge { time, kept, absorbed } => {
                Some([1.0, time, kept as f64, absorbed as f64])
            }
            _ => None,
        };
        self.player.events.drain(..).filter_map(row).flatten().collect()
    }
}

pub(crate) fn numbers(ids: &[u64]) -> Vec<f64> {
    ids.iter().map(|&id| id as f64).collect()
}

fn rows(vectors: &Vectors, dimensions: usize) -> Vec<f64> {
    (0..vectors.len() * dimensions).map(|at| vectors[at % dimensions][at / dimensions]).collect()
}
