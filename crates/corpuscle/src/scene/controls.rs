//! The controls shown with a scene.

use super::check::Checked;
use super::{Check, OneOrMany, Range, Target, Value, Vector};

/// More would not fit on a screen.
const MOST_CONTROLS: usize = 200;

section! {
    /// A slider, toggle, choice, button or readout.
    pub struct Control {
        /// What paths call it.
        pub name: Option<String> = None,
        /// What it is.
        #[serde(rename = "type")]
        pub kind: ControlKind = ControlKind::Slider,
        /// Its words. Left out, they are its path.
        pub label: Option<String> = None,
        /// A toggle's words while it is on.
        pub label_on: Option<String> = None,
        /// A longer explanation, shown on hovering.
        pub hint: String = String::new(),
        /// Neighbours with the same group stand together under its name.
        pub group: String = String::new(),
        /// A key that presses a button or a toggle.
        pub key: Option<String> = None,
        /// The value of the scene that a slider, toggle or choice sets.
        pub path: String = String::new(),
        /// A slider's least value.
        pub min: f64 = 0.0,
        /// A slider's greatest value.
        pub max: f64 = 1.0,
        /// A slider's values are multiples of this. Give 1 for a count.
        pub step: Option<f64> = None,
        /// Gives each factor of ten the same length of a slider.
        pub log: bool = false,
        /// Written after the value of a slider or a readout.
        pub unit: String = String::new(),
        /// What a toggle sets when turned on.
        pub on: Value = true.into(),
        /// What a toggle sets when turned off.
        pub off: Value = false.into(),
        /// What a choice offers.
        pub options: Vec<Alternative> = Vec::new(),
        /// The particle or group that a `select` adds to the selection, or takes out of it.
        pub target: Option<Target> = None,
        /// What a readout shows.
        pub reading: Reading = Reading::Energy,
        /// Commands sent when the control is used.
        #[serde(rename = "do")]
        #[cfg_attr(feature = "schema", schemars(with = "Vec<crate::Command>"))]
        pub commands: Vec<Value> = Vec::new(),
        /// Then, values drawn at random.
        pub randomize: Vec<Draw> = Vec::new(),
        /// Then, how far the selection is moved.
        #[serde(rename = "move")]
        pub shift: Option<Vector> = None,
        /// Then, what the player does.
        pub action: OneOrMany<Action> = OneOrMany::default(),
    }
}

section! {
    /// One option of a choice.
    pub struct Alternative {
        /// Its words.
        pub label: String = String::new(),
        /// What it sets.
        pub value: Value = Value::Null,
    }
}

section! {
    /// Sets a value at random.
    pub struct Draw {
        /// In it, `*` stands for every item of a list, and `-1` for the last.
        pub path: String = String::new(),
        /// Drawn from uniformly.
        pub range: Range = [0.0, 1.0].into(),
        /// The value is a multiple of this. Give 1 for a seed or a count.
        pub step: Option<f64> = None,
    }
}

choice! {
    /// The kinds of control.
    pub enum ControlKind {
        /// Sets a number.
        Slider,
        /// Switches between two values.
        Toggle,
        /// Offers several values.
        Choice,
        /// Sends commands.
        Button,
        /// A button that selects particles.
        Select,
        /// Shows a quantity as it changes.
        Readout,
    }
}

choice! {
    /// What a control can ask of the player.
    pub enum Action {
        /// Starts the clock.
        Play,
        /// Stops the clock.
        Pause,
        /// Goes back to time 0, and keeps every value that was set.
        Restart,
        /// Goes back to the scene as it was opened.
        Revert,
        /// Removes the selected particles.
        Erase,
        /// Puts the camera back.
        Fit,
    }
}

choice! {
    /// A quantity of the whole simulation.
    pub enum Reading {
        /// The total energy.
        Energy,
        /// The kinetic energy.
        Kinetic,
        /// The potential energy.
        Potential,
        /// The relative change in energy that nothing accounts for.
        Error,
        /// The size of the total momentum.
        Momentum,
        /// The scene time.
        Time,
        /// How many particles there are.
        Count,
    }
}

impl Control {
    pub(super) fn check(&self, check: &Check) -> Checked {
        use ControlKind::{Choice, Select, Slider, Toggle};
        check.that(
            check.scene.controls.len() <= MOST_CONTROLS,
            "",
            "is one of more than the limit of 200 controls",
        )?;
        if matches!(self.kind, Slider | Toggle | Choice) {
            check.that(
                !self.path.is_empty(),
                "path",
                "is needed, to say which value the control sets",
            )?;
            let value = check
                .scene
                .get(&self.path)
                .map_err(|error| super::SceneError::new("path", error.to_string()))?;
            let numeric = matches!(value, Value::Number(_) | Value::Null);
            check.that(
                numeric || self.kind != Slider,
                "path",
                "must lead to one number for a slider",
            )?;
        }
        check.finite(&[("min", self.min), ("max", self.max)])?;
        check.positive(&[("step", self.step.unwrap_or(1.0))])?;
        check.that(self.min < self.max, "max", "must be above `min`")?;
        check.that(!self.log || self.min > 0.0, "min", "must be above 0 on a `log` slider")?;
        check.that(
            self.kind != Choice || !self.options.is_empty(),
            "options",
            "a choice needs some",
        )?;
        check.that(
            self.kind != Select || self.target.is_some(),
            "target",
            "is needed, to say what is selected",
        )?;
        check.vectors(&[("move", self.shift.unwrap_or_default())])?;
        check.each("do", &self.commands, |_, command| {
            super::read::<crate::Command>(command).map(drop)
        })?;
        check.each("randomize", &self.randomize, |_, draw| {
            check.positive(&[("step", draw.step.unwrap_or(1.0))])?;
            check.finite(&[("range", draw.range.min), ("range", draw.range.max)])
        })
    }
}
