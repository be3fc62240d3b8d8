//! The player: its clock, frames, input and controls.

use crate::state::numbers;
use crate::{Core, thrown};
use corpuscle::{Value, Vec3};
use corpuscle_view::{Frame, Phase, Player, Pointer, Theme, css_color};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// In milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

/// Says when so many milliseconds from now have passed.
fn deadline(budget: f64) -> impl FnMut() -> bool {
    let end = now() + budget;
    move || now() > end
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(getter)]
    pub fn playing(&self) -> bool {
        self.player.playing()
    }

    #[wasm_bindgen(setter)]
    pub fn set_playing(&mut self, playing: bool) {
        self.player.set_playing(playing);
    }

    /// Plays on for a frame's seconds, but steps for little more than `budget` milliseconds.
    pub fn advance(&mut self, seconds: f64, budget: f64) -> Result<(), JsError> {
        self.player.advance(seconds, &mut deadline(budget)).map_err(thrown)
    }

    /// The same for any number of seconds, playing or not.
    pub fn skip(&mut self, seconds: f64, budget: f64) -> Result<(), JsError> {
        self.player
            .run_for(seconds * self.player.sim().speed(), &mut deadline(budget))
            .map_err(thrown)
    }

    #[wasm_bindgen(js_name = takeChanged)]
    pub fn take_changed(&mut self) -> bool {
        self.player.take_changed()
    }

    pub fn resize(&mut self, width: f64, height: f64) -> Result<(), JsError> {
        self.player.resize(width, height).map_err(thrown)
    }

    /// The page's text colour and what is painted behind a transparent scene, each as 0xrrggbbaa.
    #[wasm_bindgen(js_name = setTheme)]
    pub fn set_theme(&mut self, ink: u32, paper: u32) {
        self.player.set_theme(Theme { ink: ink.to_be_bytes(), paper: paper.to_be_bytes() });
    }

    /// The background and the ink as CSS, with a semicolon between.
    pub fn colors(&mut self) -> String {
        let [background, ink] = self.player.colors();
        css_color(background) + ";" + &css_color(ink)
    }

    /// Draws a frame. Returns the address and count of its lines, the same of its discs, the count of its
    /// labels, and the four bytes of its background.
    pub fn draw(&mut self) -> Vec<u32> {
        frame_parts(self.player.frame())
    }

    /// The last frame's labels, as JSON: `[x, y, text, colour]` for each.
    pub fn labels(&self) -> String {
        frame_labels(self.player.last_frame())
    }

    /// Empty for a point behind the eye.
    #[wasm_bindgen(js_name = toScreen)]
    pub fn to_screen(&self, x: f64, y: f64, z: f64) -> Vec<f64> {
        self.player
            .lens()
            .project(Vec3::new(x, y, z))
            .map_or(Vec::new(), |(at, _)| at.map(f64::from).to_vec())
    }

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
            .player
            .pointer(pointer_event(phase, id, [x, y], time, touch, shift))
            .map_err(thrown)? as u8)
    }

    pub fn wheel(&mut self, x: f64, y: f64, pixels: f64, ctrl: bool) -> bool {
        self.player.wheel([x, y], pixels, ctrl)
    }

    /// NaN says that the pointer has gone.
    pub fn hover(&mut self, x: f64, y: f64) {
        self.player.hover = (x + y).is_finite().then_some([x, y]);
    }

    pub fn key(&mut self, key: &str, shift: bool) -> Result<Option<String>, JsError> {
        self.player.key(key, shift).map_err(thrown)
    }

    pub fn selection(&self) -> Vec<f64> {
        numbers(&self.player.selection)
    }

    /// The state of each control, as JSON: `[value, text, track]`.
    pub fn widgets(&mut self) -> String {
        widget_states(&mut self.player)
    }

    pub fn operate(&mut self, index: usize, value: f64) -> Result<String, JsError> {
        self.player.operate(index, value).map_err(thrown)
    }
}

pub(crate) fn frame_parts(frame: &Frame) -> Vec<u32> {
    let (lines, discs) = (&frame.lines, &frame.discs);
    let parts = [
        lines.as_ptr() as usize,
        lines.len(),
        discs.as_ptr() as usize,
        discs.len(),
        frame.labels.len(),
    ];
    parts.map(|part| part as u32).into_iter().chain(frame.background.map(u32::from)).collect()
}

pub(crate) fn frame_labels(frame: &Frame) -> String {
    let rows = frame.labels.iter().map(|label| {
        let [x, y] = label.at.map(|pixels| f64::from(pixels).into());
        Value::List(vec![
            x,
            y,
            Value::Text(label.text.clone()),
            Value::Text(css_color(label.color)),
        ])
    });
    Value::List(rows.collect()).to_string()
}

pub(crate) fn widget_states(player: &mut Player) -> String {
    let rows = (0..player.sim().scene().controls.len()).map(|index| {
        let widget = player.widget(index);
        Value::List(vec![widget.value.into(), Value::Text(widget.text), widget.track.into()])
    });
    Value::List(rows.collect()).to_string()
}

pub(crate) fn pointer_event(
    phase: usize,
    id: i32,
    at: [f64; 2],
    time: f64,
    touch: bool,
    shift: bool,
) -> Pointer {
    let phase = [Phase::Down, Phase::Move, Phase::Up, Phase::Cancel][phase.min(3)];
    Pointer { phase, id, at, time, touch, shift }
}
