//! Every tool by keyboard: arrows move a cursor, and Enter presses and releases there.

use super::Tool;
use crate::Studio;
use corpuscle::SceneError;
use corpuscle_view::{Phase, Pointer, short_number};

const CURSOR_PIXELS: f64 = 10.0;
const SHIFT_FACTOR: f64 = 5.0;
/// The id of the pointer that the keyboard works.
pub(super) const KEYBOARD: i32 = -7;

impl Studio {
    /// Takes a key by its name in the DOM. Returns whether it meant anything.
    pub fn key(&mut self, key: &str, shift: bool) -> Result<bool, SceneError> {
        let aims = self.hand.tool != Tool::Move;
        let arrows = [
            ("ArrowLeft", [-1.0, 0.0]),
            ("ArrowRight", [1.0, 0.0]),
            ("ArrowUp", [0.0, -1.0]),
            ("ArrowDown", [0.0, 1.0]),
        ];
        let arrow = arrows.into_iter().find(|arrow| aims && arrow.0 == key);
        match (key, arrow) {
            (_, Some((_, direction))) => {
                let step = CURSOR_PIXELS * if shift { SHIFT_FACTOR } else { 1.0 };
                let at = self.hand.cursor.unwrap_or(self.middle());
                self.aim(
                    [0, 1].map(|axis| {
                        (at[axis] + step * direction[axis]).clamp(0.0, self.size[axis])
                    }),
                )?;
            }
            ("Enter", _) if aims => self.press_at_cursor()?,
            ("Escape", _) if self.hand.stroke.is_some() => self.press(Phase::Cancel)?,
            ("Escape", _) if aims => self.choose_tool(Tool::Move, self.hand.weight),
            ("Delete" | "Backspace", _) => self.edit("", Self::erase_selection)?,
            ("0", _) => self.fit(),
            (" ", _) => self.set_playing(!self.player.playing()),
            _ => {
                let Some(said) = self.edit(key, |studio| studio.player.key(key, shift))? else {
                    return Ok(false);
                };
                if matches!(key, "n" | "N" | "p" | "P" | "Escape") {
                    self.item = None;
                    self.aim_at_selection()?;
                }
                self.said = said;
            }
        }
        Ok(true)
    }

    fn press(&mut self, phase: Phase) -> Result<(), SceneError> {
        let at = *self.hand.cursor.insert(self.hand.cursor.unwrap_or(self.middle()));
        self.pointer(Pointer { phase, id: KEYBOARD, at, time: 0.0, touch: false, shift: false })
            .map(drop)
    }

    fn aim(&mut self, at: [f64; 2]) -> Result<(), SceneError> {
        self.hand.cursor = Some(at);
        let point = self.tidy(self.point_at(at));
        self.said = format!("Cursor at {}, {}", short_number(point.x), short_number(point.y));
        if let Some(index) = self.player.pick(at, false) {
            self.said += &format!(", on {}", self.sim().name(index).unwrap_or("a particle"));
        }
        if self.hand.stroke.is_some() { self.press(Phase::Move) } else { Ok(()) }
    }

    /// With a tool in hand, choosing a particle takes the cursor there.
    fn aim_at_selection(&mut self) -> Result<(), SceneError> {
        let chosen = self.selected().filter(|_| self.hand.tool != Tool::Move);
        let at =
            chosen.and_then(|i| self.player.lens().project(self.sim().particles().position.get(i)));
        at.map_or(Ok(()), |(at, _)| self.aim(at.map(f64::from)))
    }

    fn press_at_cursor(&mut self) -> Result<(), SceneError> {
        if self.hand.stroke.is_none() {
            self.press(Phase::Down)?;
            if !matches!(self.hand.tool, Tool::Orbit | Tool::Pin | Tool::Erase | Tool::Place) {
                self.said = "Started. Move with the arrows, then press Enter".to_owned();
                return Ok(());
            }
        }
        self.press(Phase::Up)
    }

    fn erase_selection(&mut self) -> Result<(), SceneError> {
        let ids = std::mem::take(&mut self.player.selection);
        match self.item.take() {
            Some(path) if ids.is_empty() => self.take_out(&path),
            _ => self.erase(&ids),
        }
    }
}
