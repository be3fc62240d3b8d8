//! What using one of the scene's controls does.

use crate::Player;
use crate::text::rounded;
use crate::widgets::{holds, slider_value, stepped};
use corpuscle::scene::{Action, Control, ControlKind, Draw, read};
use corpuscle::{Command, Scene, SceneError, Source, Target, Value};

/// Values that one entry of `randomize` may set.
const MOST_DRAWS: usize = 1000;

pub(crate) fn can_revert(scene: &Scene) -> bool {
    scene.controls.iter().any(|control| control.action.0.contains(&Action::Revert))
}

impl Player {
    /// Uses the scene's control number `index`. `value` is a slider's place or a choice's index.
    /// Returns what to announce.
    pub fn operate(&mut self, index: usize, value: f64) -> Result<String, SceneError> {
        let Some(control) = self.sim.scene().controls.get(index).cloned() else {
            return Ok(String::new());
        };
        self.changed = true;
        let mut said = control.label.clone().unwrap_or_default();
        match control.kind {
            ControlKind::Slider => {
                self.set(&control.path, slider_value(&control, value).into())?;
                // The slider itself tells its value.
                said.clear();
            }
            ControlKind::Toggle => {
                let on = !holds(&self.sim.scene().get(&control.path)?, &control.on);
                self.set(&control.path, if on { &control.on } else { &control.off }.clone())?;
                said = control.label_on.clone().map_or(
                    said.clone() + if on { " on" } else { " off" },
                    |words| {
                        if on { said } else { words }
                    },
                );
            }
            ControlKind::Choice => {
                let Some(option) = control.options.get(value as usize) else {
                    return Ok(String::new());
                };
                self.set(&control.path, option.value.clone())?;
                said = format!("{said}: {}", option.label);
            }
            ControlKind::Select => {
                self.toggle_selected(&self.targeted(&control));
                said = self.describe_selection();
            }
            ControlKind::Button | ControlKind::Readout => {}
        }
        self.follow_up(&control, said)
    }

    fn follow_up(&mut self, control: &Control, mut said: String) -> Result<String, SceneError> {
        for command in &control.commands {
            self.apply(read(command)?)?;
        }
        for draw in &control.randomize {
            self.randomize(draw, &draw.path, &mut 0)?;
        }
        if let Some(by) = control.shift {
            said = self.move_selection(by.vec3())?;
        }
        for action in &control.action.0 {
            match action {
                Action::Play | Action::Pause => self.set_playing(*action == Action::Play),
                Action::Restart => self.restart(),
                Action::Revert => self.revert()?,
                Action::Erase => self.erase_selection()?,
                Action::Fit => self.fit(),
            }
        }
        Ok(said)
    }

    fn revert(&mut self) -> Result<(), SceneError> {
        let Some(scene) = self.opened.clone() else { return Ok(()) };
        self.travel(|sim| sim.restart_with(scene))?;
        self.selection.clear();
        self.fit();
        self.resize(self.size[0], self.size[1])
    }

    /// A body is taken out of the scene, so that it stays away after a restart.
    fn erase_selection(&mut self) -> Result<(), SceneError> {
        while let Some(id) = self.selection.pop() {
            let particles = self.sim.particles();
            match particles.index_of(id).map(|index| particles.source[index]) {
                Some(Source::Body(body)) => {
                    self.apply(Command::Remove { path: format!("bodies.{body}") })?
                }
                Some(_) => self.apply(Command::Erase { target: Target::Id(id) })?,
                None => {}
            }
        }
        Ok(())
    }

    fn randomize(&mut self, draw: &Draw, path: &str, drawn: &mut usize) -> Result<(), SceneError> {
        let Some((list, wildcard, rest)) = [".*", ".-1"]
            .into_iter()
            .filter_map(|wildcard| {
                path.split_once(wildcard).map(|(list, rest)| (list, wildcard, rest))
            })
            .min_by_key(|found| found.0.len())
        else {
            *drawn += 1;
            if *drawn > MOST_DRAWS {
                return Err(SceneError::new(
                    &draw.path,
                    "draws more than the limit of 1000 values",
                ));
            }
            let value = self.chance.within(draw.range);
            return self.set(
                path,
                draw.step.map_or(rounded(value, 4), |step| stepped(value, Some(step))).into(),
            );
        };
        let Value::List(items) = self.sim.scene().get(list)? else {
            return Err(SceneError::new(list, "is not a list"));
        };
        let first = if wildcard == ".*" { 0 } else { items.len().saturating_sub(1) };
        (first..items.len())
            .try_for_each(|index| self.randomize(draw, &format!("{list}.{index}{rest}"), drawn))
    }
}
