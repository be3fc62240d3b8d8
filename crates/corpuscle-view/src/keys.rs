//! What the keyboard does, and the words in which a screen reader hears of it.

use crate::{Player, short_number};
use corpuscle::{Command, Hold, SceneError, Target, Vec3};

const NUDGE_PIXELS: f64 = 8.0;
const STEER_PIXELS: f64 = 30.0;
const SHIFT_FACTOR: f64 = 5.0;
const ZOOM_FACTOR: f64 = 1.25;

impl Player {
    /// Takes a key by its name in the DOM. Returns what to announce, or `None` if the key is left to the page.
    pub fn key(&mut self, key: &str, shift: bool) -> Result<Option<String>, SceneError> {
        let controls = &self.sim.scene().controls;
        let bound = controls
            .iter()
            .position(|control| control.key.as_ref().is_some_and(|k| k.eq_ignore_ascii_case(key)));
        if let Some(index) = bound {
            return self.operate(index, 0.0).map(Some);
        }
        let middle = self.size.map(|pixels| 0.5 * pixels);
        let said = match key {
            " " => {
                self.set_playing(!self.playing);
                if self.playing { "Playing" } else { "Paused" }
            }
            "n" | "N" => return Ok(Some(self.choose(true))),
            "p" | "P" => return Ok(Some(self.choose(false))),
            "ArrowLeft" => return self.arrow([-1.0, 0.0], shift),
            "ArrowRight" => return self.arrow([1.0, 0.0], shift),
            "ArrowUp" => return self.arrow([0.0, -1.0], shift),
            "ArrowDown" => return self.arrow([0.0, 1.0], shift),
            "Escape" if !self.selection.is_empty() => {
                self.selection.clear();
                "Nothing selected"
            }
            "+" | "=" | "-" if self.navigable() => {
                self.zoom(middle, if key == "-" { 1.0 / ZOOM_FACTOR } else { ZOOM_FACTOR });
                return Ok(Some(format!("Zoom {}", short_number(self.camera.zoom))));
            }
            "0" if self.navigable() => {
                self.fit();
                "View fitted"
            }
            _ => return Ok(None),
        };
        self.changed = true;
        Ok(Some(said.to_owned()))
    }

    /// Selects the next particle that can be moved, or the one before.
    fn choose(&mut self, forward: bool) -> String {
        let particles = self.sim.particles();
        let count = particles.len();
        let current = self.selected().last();
        let place = |skip: usize| match forward {
            true => (current.map_or(0, |index| index + 1) + skip) % count,
            false => (current.unwrap_or(0) + 2 * count - 1 - skip) % count,
        };
        let next = (0..count).map(place).find(|&index| particles.hold[index] == Hold::Free);
        self.selection = next.map(|index| particles.id[index]).into_iter().collect();
        self.changed = true;
        self.describe_selection()
    }

    fn arrow(&mut self, direction: [f64; 2], shift: bool) -> Result<Option<String>, SceneError> {
        if self.selection.is_empty() {
            if self.navigable() {
                self.steer(direction.map(|unit| -unit * STEER_PIXELS), shift);
            }
            return Ok(self.navigable().then(String::new));
        }
        let lens = self.lens();
        let unit = lens.across(direction);
        let length = self.sim.scene().view.nudge.unwrap_or(NUDGE_PIXELS / lens.scale);
        let by = Vec3::from_fn(|axis| {
            unit[axis] / unit.length() * length * if shift { SHIFT_FACTOR } else { 1.0 }
        });
        self.move_selection(by).map(Some)
    }

    pub(crate) fn move_selection(&mut self, by: Vec3) -> Result<String, SceneError> {
        for index in self.selected().collect::<Vec<_>>() {
            let target = Target::Id(self.sim.particles().id[index]);
            self.apply(Command::Nudge {
                target,
                by: self.vector(by),
                velocity: Default::default(),
            })?;
            self.keep_in_setup(index)?;
        }
        Ok(self.describe_selection())
    }

    /// The selection in words.
    pub fn describe_selection(&self) -> String {
        let Some(index) = self.selected().last() else { return "Nothing selected".to_owned() };
        let particles = self.sim.particles();
        let mut text = self
            .sim
            .name(index)
            .map_or_else(|| format!("Particle {}", particles.id[index]), str::to_owned);
        for axis in 0..self.sim.dimensions() {
            text += if axis == 0 { " at " } else { ", " };
            text += &short_number(particles.position[axis][index]);
        }
        if self.selection.len() > 1 {
            format!("{text}, and {} more", self.selection.len() - 1)
        } else {
            text
        }
    }
}
