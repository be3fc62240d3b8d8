//! The playground's studio. Structured values cross as JSON text.

use crate::playing::{frame_labels, frame_parts, now, pointer_event, widget_states};
use crate::thrown;
use corpuscle::Value;
use corpuscle::scene::read;
use corpuscle_studio::file;
use corpuscle_view::Theme;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

type Done = Result<(), JsError>;

/// A plot is a few hundred pixels wide.
const ROWS_DRAWN: usize = 1500;

#[wasm_bindgen]
pub struct Studio {
    inner: corpuscle_studio::Studio,
    notes: Vec<String>,
}

fn json(value: &impl Serialize) -> String {
    serde_json_lenient::to_string(value).unwrap_or_default()
}

fn value(json: &str) -> Result<Value, JsError> {
    json.parse().map_err(thrown)
}

fn word<T: DeserializeOwned>(word: &str) -> Result<T, JsError> {
    read(&word.into()).map_err(thrown)
}

impl From<corpuscle_studio::Studio> for Studio {
    fn from(inner: corpuscle_studio::Studio) -> Self {
        Self { inner, notes: Vec::new() }
    }
}

/// Opening and keeping.
#[wasm_bindgen]
impl Studio {
    pub fn from_text(text: &str) -> Result<Studio, JsError> {
        corpuscle_studio::Studio::from_text(text, now).map(Self::from).map_err(thrown)
    }

    pub fn from_link(code: &str) -> Result<Studio, JsError> {
        corpuscle_studio::Studio::from_link(code, now).map(Self::from).map_err(thrown)
    }

    pub fn from_autosave(text: &[u8], checkpoint: &[u8]) -> Result<Studio, JsError> {
        corpuscle_studio::Studio::from_autosave(&String::from_utf8_lossy(text), checkpoint, now)
            .map(Self::from)
            .map_err(thrown)
    }

    /// The error's message is a `Refusal` as JSON.
    pub fn from_file(name: &str, bytes: &[u8], answers: &str) -> Result<Studio, JsError> {
        let answers = read(&value(answers)?).map_err(thrown)?;
        let opened = file::open(name, bytes, &answers, now);
        opened.map(|(inner, notes)| Self { inner, notes }).map_err(|refusal| thrown(json(&refusal)))
    }

    /// What was skipped or assumed in opening a file.
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    pub fn source(&self) -> String {
        self.inner.source()
    }

    /// Returns the mistake, or null.
    pub fn write_source(&mut self, text: &str) -> String {
        json(&self.inner.write_source(text).err())
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        self.inner.checkpoint()
    }

    pub fn link(&self, recorded: bool) -> Result<String, JsError> {
        self.inner.link(recorded).map_err(thrown)
    }

    pub fn page(&self, script: &str) -> String {
        corpuscle_formats::page::standalone(self.inner.sim().scene(), script)
    }

    pub fn snippet(&self, script_url: &str) -> String {
        corpuscle_formats::page::snippet(self.inner.sim().scene(), script_url)
    }
}

/// The picture, and time.
#[wasm_bindgen]
impl Studio {
    pub fn resize(&mut self, width: f64, height: f64, insets: &[f64]) -> Done {
        self.inner.resize([width, height], insets.try_into().unwrap_or_default()).map_err(thrown)
    }

    pub fn set_theme(&mut self, ink: u32, paper: u32) {
        self.inner.player.set_theme(Theme { ink: ink.to_be_bytes(), paper: paper.to_be_bytes() });
    }

    pub fn draw(&mut self) -> Vec<u32> {
        frame_parts(self.inner.frame())
    }

    pub fn labels(&self) -> String {
        frame_labels(self.inner.player.last_frame())
    }

    pub fn advance(&mut self, seconds: f64) -> Done {
        self.inner.advance(seconds).map_err(thrown)
    }

    /// Plays for so many seconds without keeping a record, but for little more than `budget` milliseconds.
    /// Returns the seconds that are left.
    pub fn skip(&mut self, seconds: f64, budget: f64) -> Result<f64, JsError> {
        let (player, end) = (&mut self.inner.player, now() + budget);
        let (from, speed) = (player.time(), player.sim().speed());
        player.sim_mut().keep_history(0);
        player.sim_mut().keep_books(false);
        player.run_for(seconds * speed, &mut || now() > end).map_err(thrown)?;
        Ok(seconds - (player.time() - from) / speed)
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.inner.set_playing(playing);
    }

    pub fn set_rate(&mut self, rate: f64) {
        self.inner.player.rate = rate;
    }

    pub fn seek(&mut self, tick: f64) -> Done {
        self.inner.seek(tick as u64).map_err(thrown)
    }

    pub fn step(&mut self, ticks: i32) -> Done {
        self.inner.step(ticks.into()).map_err(thrown)
    }

    pub fn restart(&mut self) -> Done {
        self.inner.restart().map_err(thrown)
    }

    pub fn zoom(&mut self, factor: f64) {
        let middle = self.inner.middle();
        self.inner.player.zoom(middle, factor);
    }

    pub fn fit(&mut self) {
        self.inner.fit();
    }
}

/// Input and edits.
#[wasm_bindgen]
impl Studio {
    /// Returns a `Response` by its number.
    #[expect(
        clippy::too_many_arguments,
        reason = "plain numbers cross to wasm without an allocation"
    )]
    pub fn pointer(
        &mut self,
        phase: usize,
        id: i32,
        x: f64,
        y: f64,
        time: f64,
        touch: bool,
        shift: bool,
    ) -> Result<u8, JsError> {
        Ok(self
            .inner
            .pointer(pointer_event(phase, id, [x, y], time, touch, shift))
            .map_err(thrown)? as u8)
    }

    pub fn wheel(&mut self, x: f64, y: f64, pixels: f64, ctrl: bool) {
        self.inner.player.wheel([x, y], pixels, ctrl);
    }

    pub fn key(&mut self, key: &str, shift: bool) -> Result<bool, JsError> {
        self.inner.key(key, shift).map_err(thrown)
    }

    pub fn choose_tool(&mut self, tool: &str, weight: &str) -> Done {
        self.inner.choose_tool(word(tool)?, word(weight)?);
        Ok(())
    }

    pub fn operate(&mut self, index: usize, value: f64) -> Done {
        self.inner.operate(index, value).map_err(thrown)
    }

    pub fn set(&mut self, path: &str, json: &str) -> Done {
        self.inner.set(path, value(json)?).map_err(thrown)
    }

    pub fn add(&mut self, list: &str, json: &str) -> Done {
        self.inner.add(list, value(json)?).map_err(thrown)
    }

    pub fn add_body(&mut self) -> Done {
        self.inner.add_body().map_err(thrown)
    }

    pub fn start_here(&mut self) -> Done {
        self.inner.start_here().map_err(thrown)
    }

    pub fn set_spatial(&mut self, spatial: bool) -> Done {
        self.inner.set_spatial(spatial).map_err(thrown)
    }

    pub fn remove(&mut self, path: &str) -> Done {
        self.inner.remove(path).map_err(thrown)
    }

    pub fn enable(&mut self, path: &str) -> Done {
        self.inner.enable(path).map_err(thrown)
    }

    pub fn set_motion(&mut self, velocity: bool, axis: usize, value: f64) -> Done {
        self.inner.set_motion(velocity, axis, value).map_err(thrown)
    }

    pub fn select(&mut self, path: &str) {
        self.inner.select(path);
    }

    pub fn show(&mut self, what: &str, on: bool) -> Done {
        self.inner.show(what, on).map_err(thrown)
    }

    pub fn color_by(&mut self, shading: &str) -> Done {
        self.inner.color_by(word(shading)?).map_err(thrown)
    }

    pub fn follow(&mut self, what: &str) -> Done {
        self.inner.follow(what).map_err(thrown)
    }

    pub fn undo(&mut self) {
        self.inner.undo();
    }

    pub fn redo(&mut self) {
        self.inner.redo();
    }

    pub fn start_ghost(&mut self, path: &str, json: &str) -> Done {
        self.inner.start_ghost(path, value(json)?).map_err(thrown)
    }

    pub fn stop_ghost(&mut self) {
        self.inner.stop_ghost();
    }
}

/// Readings.
#[wasm_bindgen]
impl Studio {
    pub fn status(&mut self) -> String {
        json(&self.inner.status())
    }

    pub fn outline(&self) -> String {
        json(&self.inner.outline())
    }

    pub fn widgets(&mut self) -> String {
        widget_states(&mut self.inner.player)
    }

    /// Null if there is nothing at the path any more.
    pub fn get(&self, path: &str) -> String {
        self.inner.sim().scene().get(path).unwrap_or_default().to_string()
    }

    pub fn bodies(&self, page: usize) -> String {
        json(&self.inner.bodies(page))
    }

    pub fn selected_particle(&self) -> String {
        json(&self.inner.selected_particle())
    }

    pub fn vitals(&mut self) -> String {
        json(&self.inner.vitals())
    }

    pub fn watch(&mut self, watched: bool) {
        self.inner.watch(watched);
    }

    pub fn chart(&self, plot: &str, seconds: f64) -> Result<String, JsError> {
        Ok(json(&self.inner.chart(word(plot)?, seconds, ROWS_DRAWN).columns))
    }

    pub fn csv(&self, plot: &str) -> Result<String, JsError> {
        Ok(self.inner.chart(word(plot)?, f64::INFINITY, usize::MAX).csv())
    }
}
