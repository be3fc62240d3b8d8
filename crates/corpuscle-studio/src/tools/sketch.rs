//! What a tool is about to do, with the path that a new body would really take.

use super::{Stroke, Tool};
use crate::Studio;
use corpuscle::{Command, Vec3};
use corpuscle_view::{Phase, Pointer};

/// The seconds of play that a preview looks ahead, its pieces, and the most milliseconds spent on it
/// while the scene plays, and while it is paused.
const PREVIEW_SECONDS: f64 = 8.0;
const PREVIEW_PIECES: f64 = 480.0;
const PREVIEW_BUDGET: [f64; 2] = [14.0, 50.0];
/// A larger scene could not take one tick in that time.
const MOST_PARTICLES: usize = 20_000;

pub(crate) enum Sketch {
    Body { at: Vec3, radius: f64, pull: Vec3, path: Vec<Vec3> },
    Line([Vec3; 2]),
    Blade([Vec3; 2]),
    Rectangle([Vec3; 2]),
    Circle(Vec3, f64),
}

impl Studio {
    pub(crate) fn sketch(&self) -> Option<Sketch> {
        let stroke = self.hand.stroke.or_else(|| self.hovering())?;
        let (sim, here) = (self.sim(), self.point_at(stroke.at));
        Some(match self.hand.tool {
            Tool::Body | Tool::Orbit => {
                let (body, commands) = self.plan_body(&stroke).ok()?;
                let (at, radius) = (body.position.vec3(), body.radius);
                let pull = if self.hand.tool == Tool::Body { here } else { at };
                Sketch::Body { at, radius, pull, path: self.preview(commands).unwrap_or_default() }
            }
            Tool::Spring => {
                let held = stroke.anchor.and_then(|id| sim.particles().index_of(id));
                Sketch::Line([
                    held.map_or(stroke.origin, |i| sim.particles().position.get(i)),
                    here,
                ])
            }
            Tool::Wall | Tool::Emitter => Sketch::Line([stroke.origin, here]),
            Tool::Cut => Sketch::Blade([stroke.origin, here]),
            Tool::Lattice => Sketch::Rectangle(self.lattice_corners(&stroke)),
            Tool::Cloud => Sketch::Circle(stroke.origin, self.cloud_radius(&stroke)),
            Tool::Move | Tool::Pin | Tool::Erase | Tool::Place => return None,
        })
    }

    /// The orbit tool shows its orbit before any press.
    fn hovering(&self) -> Option<Stroke> {
        let at = self.hand.cursor.or(self.hand.hover).filter(|_| self.hand.tool == Tool::Orbit)?;
        let first =
            Pointer { phase: Phase::Move, id: 0, at, time: 0.0, touch: false, shift: false };
        Some(Stroke { first, at, moved: false, origin: self.point_at(at), anchor: None })
    }

    /// Runs a copy of the whole simulation after some commands, and follows the particle that they add.
    fn preview(&self, commands: Vec<Command>) -> Option<Vec<Vec3>> {
        let mut sim =
            Some(self.sim()).filter(|sim| sim.particles().len() <= MOST_PARTICLES)?.clone();
        sim.keep_history(0);
        sim.keep_books(false);
        commands.into_iter().try_for_each(|command| sim.apply(command)).ok()?;
        let id = *sim.particles().id.last()?;
        let ticks = (PREVIEW_SECONDS * sim.speed() / sim.tick_length()).ceil();
        let stride = (ticks / PREVIEW_PIECES).ceil();
        let deadline = (self.clock)() + PREVIEW_BUDGET[usize::from(!self.player.playing())];
        let mut path = Vec::new();
        while let Some(index) = sim.particles().index_of(id) {
            path.push(sim.particles().position.get(index));
            let done = path.len() as f64 * stride > ticks || (self.clock)() > deadline;
            if done || sim.step(stride as u64).is_err() {
                break;
            }
        }
        Some(path)
    }
}
