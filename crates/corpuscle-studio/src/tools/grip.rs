//! When the move tool takes hold of a particle, and when it must let go.

use super::{Stroke, Tool};
use crate::Studio;
use corpuscle::scene::Vector;
use corpuscle::{Command, Hold, SceneError, Target};
use corpuscle_view::{Phase, Pointer};

/// A press that lasts so many milliseconds is no tap.
const LONG_PRESS: f64 = 500.0;

impl Studio {
    /// Takes the particle that was pressed, wherever it has got to since.
    pub(super) fn take_hold(&mut self, stroke: &Stroke) -> Result<(), SceneError> {
        self.hand.stroke = None;
        let (sim, p) = (self.sim(), self.sim().particles());
        let pressed = stroke.anchor.and_then(|id| p.index_of(id));
        let gone = pressed.filter(|&i| self.player.grabbable_at(&stroke.first) != Some(i));
        let lag = sim.time() - self.player.time();
        let shown = gone.map(|index| p.position.get(index) - p.velocity.get(index) * lag);
        let pixel = shown.and_then(|at| self.player.lens().project(at));
        let at = pixel.map_or(stroke.first.at, |(at, _)| at.map(f64::from));
        self.count_gesture();
        // As if long ago, so that its way back to the pointer is no fling.
        let time = stroke.first.time - if pixel.is_some() { 1e3 } else { 0.0 };
        self.pass(Pointer { at, time, ..stroke.first })?;
        self.pass(Pointer { phase: Phase::Move, ..stroke.first }).map(drop)
    }

    /// A long press stops a particle, as a drag does.
    pub(crate) fn hold_on(&mut self) {
        let waits = self.hand.tool == Tool::Move && self.player.playing();
        let long = |stroke: &Stroke| waits && (self.clock)() - stroke.since > LONG_PRESS;
        if let Some(stroke) = self.hand.stroke.filter(long) {
            // The particle may be gone, which is no fault of anyone's.
            let _ = self.take_hold(&stroke);
            self.branch();
        }
    }

    /// A run that goes on from the middle of a recorded drag has a particle in a hand that is no longer there.
    pub(crate) fn let_go(&mut self) {
        let (sim, p) = (self.sim(), self.sim().particles());
        let recorded = self.given() < sim.log().len() || self.has_future();
        if recorded || !self.hand.passed.is_empty() {
            return;
        }
        let held = p.hold.iter().zip(&p.id).filter(|(hold, _)| **hold == Hold::Grabbed);
        for target in held.map(|(_, &id)| Target::Id(id)).collect::<Vec<_>>() {
            let _ = self.player.apply(Command::Release { target, velocity: Vector::default() });
        }
    }
}
