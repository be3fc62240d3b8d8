//! What each of the scene's controls shows.

use crate::text::rounded;
use crate::{Player, short_number};
use corpuscle::scene::{Control, ControlKind, Reading};
use corpuscle::{Value, Vec3};

/// The places on a slider that has no `step`.
const PLACES: f64 = 200.0;

/// A control's present state. Its fixed parts are in the scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Widget {
    /// A slider's place on its track, a choice's index or -1, 0 or 1 for a toggle or a select, or a reading.
    pub value: f64,
    /// The value as people should read it; for a toggle, its words if they change.
    pub text: String,
    /// A slider's least and greatest place, and its step.
    pub track: [f64; 3],
}

fn track(control: &Control) -> [f64; 3] {
    match control.log {
        true => [0.0, PLACES, 1.0],
        false => [
            control.min,
            control.max,
            control.step.unwrap_or(rounded((control.max - control.min) / PLACES, 12)),
        ],
    }
}

/// The value at a place on a slider's track.
pub(crate) fn slider_value(control: &Control, place: f64) -> f64 {
    let mut value = place;
    if control.log {
        value = rounded(control.min * libm::pow(control.max / control.min, place / PLACES), 3);
        value = stepped(value, control.step);
    }
    value.max(control.min).min(control.max)
}

pub(crate) fn stepped(value: f64, step: Option<f64>) -> f64 {
    step.map_or(value, |step| rounded(libm::round(value / step) * step, 15))
}

/// Whether the scene's value is the one that a control sets, which may be a single item for a list of one.
pub(crate) fn holds(actual: &Value, wanted: &Value) -> bool {
    match (actual, wanted) {
        (Value::List(items), Value::Text(_)) => items.as_slice() == std::slice::from_ref(wanted),
        (Value::Object(_), Value::Object(keys)) => keys
            .iter()
            .all(|(key, wanted)| actual.get(key).is_some_and(|actual| holds(actual, wanted))),
        _ => actual == wanted,
    }
}

impl Player {
    /// The state of the scene's control number `index`, which must exist.
    pub fn widget(&mut self, index: usize) -> Widget {
        let Control { kind, reading, .. } = self.sim.scene().controls[index];
        let reading = if kind == ControlKind::Readout { self.read(reading) } else { 0.0 };
        let control = &self.sim.scene().controls[index];
        let bound = || self.sim.scene().get(&control.path).unwrap_or_default();
        let with_unit =
            |value: f64| format!("{} {}", short_number(value), control.unit).trim_end().to_owned();
        let (value, text) = match kind {
            ControlKind::Slider => {
                let value = bound().as_f64();
                let place = match value.unwrap_or(control.min) {
                    value if control.log => {
                        PLACES * libm::log10(value / control.min)
                            / libm::log10(control.max / control.min)
                    }
                    value => value,
                };
                (place.max(track(control)[0]), value.map_or("auto".to_owned(), with_unit))
            }
            ControlKind::Toggle => {
                let on = holds(&bound(), &control.on);
                let words = control
                    .label_on
                    .as_ref()
                    .and(if on { &control.label_on } else { &control.label }.as_ref());
                (f64::from(u8::from(on)), words.cloned().unwrap_or_default())
            }
            ControlKind::Choice => {
                let actual = bound();
                let chosen =
                    control.options.iter().position(|option| holds(&actual, &option.value));
                (chosen.map_or(-1.0, |index| index as f64), String::new())
            }
            ControlKind::Select => {
                let selected =
                    self.targeted(control).first().is_some_and(|id| self.selection.contains(id));
                (f64::from(u8::from(selected)), String::new())
            }
            ControlKind::Readout => (reading, with_unit(reading)),
            ControlKind::Button => (0.0, String::new()),
        };
        Widget { value, text, track: track(control) }
    }

    /// The ids of the particles that a control's `target` names.
    pub(crate) fn targeted(&self, control: &Control) -> Vec<u64> {
        let found = control.target.as_ref().and_then(|target| self.sim.find(target).ok());
        found.unwrap_or_default().into_iter().map(|index| self.sim.particles().id[index]).collect()
    }

    fn read(&mut self, reading: Reading) -> f64 {
        match reading {
            Reading::Time => return self.time(),
            Reading::Count => return self.sim.particles().len() as f64,
            _ => {}
        }
        let ledger = self.sim.ledger();
        match reading {
            Reading::Kinetic => ledger.kinetic,
            Reading::Potential => ledger.potential,
            Reading::Error => ledger.error,
            Reading::Momentum => Vec3::from_fn(|axis| ledger.momentum[axis]).length(),
            _ => ledger.total,
        }
    }
}
