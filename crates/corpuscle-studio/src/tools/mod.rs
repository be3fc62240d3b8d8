//! The tools, and the gestures by which they are used.

mod aim;
mod keys;
mod make;
mod mend;
mod orbit;
mod sketch;

pub(crate) use orbit::orbit_of;
pub(crate) use sketch::Sketch;

use crate::Studio;
use crate::undo::{Mark, Moment};
use aim::distance;
use corpuscle::scene::Vector;
use corpuscle::{Command, Hold, SceneError, Target, Vec3};
use corpuscle_view::{Phase, Pointer, Response};
use serde::{Deserialize, Serialize};

/// A press that moves fewer pixels is a tap.
const TAP_PIXELS: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    /// Selects, drags and flings, and moves the camera.
    #[default]
    Move,
    /// Adds a body: at rest by a tap, or launched by pulling back.
    Body,
    /// Adds a body on a circular orbit.
    Orbit,
    Spring,
    Wall,
    Lattice,
    Cloud,
    Emitter,
    Pin,
    Cut,
    Erase,
    /// Puts the selected particle somewhere, once.
    Place,
}

/// How heavy a new body is, beside those that are there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weight {
    Light,
    #[default]
    Medium,
    Heavy,
}

/// One use of a tool, from the press to now.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    first: Pointer,
    /// In pixels.
    at: [f64; 2],
    moved: bool,
    /// The point of space that was pressed, and the id of the particle there.
    origin: Vec3,
    anchor: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Hand {
    pub tool: Tool,
    weight: Weight,
    /// Where the keyboard points, in pixels.
    pub cursor: Option<[f64; 2]>,
    /// Where the mouse is, while no button is down.
    hover: Option<[f64; 2]>,
    stroke: Option<Stroke>,
    /// The pointers that have been left to the player, each as it came down.
    passed: Vec<Pointer>,
    /// The run as it was when the gesture began, and whether that has since given a command.
    before: Option<(Moment, bool)>,
}

impl Hand {
    pub fn drop_gesture(&mut self) {
        (self.stroke, self.before) = (None, None);
        self.passed.clear();
    }
}

impl Studio {
    pub fn choose_tool(&mut self, tool: Tool, weight: Weight) {
        let hand = &mut self.hand;
        (hand.tool, hand.weight, hand.stroke) = (tool, weight, None);
        hand.cursor = hand.cursor.filter(|_| tool != Tool::Move);
    }

    /// A whole gesture, however many commands it gives, is one step of undo.
    pub fn pointer(&mut self, pointer: Pointer) -> Result<Response, SceneError> {
        if pointer.phase == Phase::Down && self.hand.before.is_none() {
            self.hand.before = Some((self.moment(), false));
        }
        let mark = self.mark();
        let outcome = self.follow_pointer(pointer);
        self.count_gesture(mark);
        let ended = self.hand.stroke.is_none() && self.hand.passed.is_empty();
        if ended && let Some((before, true)) = self.hand.before.take() {
            self.keep(before);
        }
        outcome
    }

    /// Notes it if the hand has given a command since `mark`.
    fn count_gesture(&mut self, mark: Mark) {
        if self.mark() != mark {
            self.hand.before.iter_mut().for_each(|before| before.1 = true);
            self.branch();
        }
    }

    pub(crate) fn keep_pressing(&mut self, seconds: f64) {
        let mark = self.mark();
        self.player.keep_pressing(seconds);
        self.count_gesture(mark);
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

    fn follow_pointer(&mut self, pointer: Pointer) -> Result<Response, SceneError> {
        let hovers = pointer.phase == Phase::Move && !pointer.touch && self.hand.passed.is_empty();
        self.hand.hover = hovers.then_some(pointer.at);
        if pointer.id != keys::KEYBOARD && self.hand.stroke.is_none() {
            self.hand.cursor = self.hand.cursor.filter(|_| pointer.phase == Phase::Cancel);
        }
        match self.hand.stroke {
            Some(stroke) if stroke.first.id == pointer.id => self.go_on(stroke, pointer),
            // A second finger makes it a pinch.
            Some(stroke) if pointer.phase == Phase::Down => {
                self.hand.stroke = None;
                if stroke.first.touch {
                    self.pass(Pointer { at: stroke.at, ..stroke.first })?;
                }
                self.follow_pointer(pointer)
            }
            _ if pointer.phase == Phase::Down && self.takes(&pointer) => self.begin(pointer),
            _ => {
                let response = self.pass(pointer)?;
                let shown = self.hand.tool == Tool::Move || response != Response::Over;
                Ok(if shown { response } else { Response::Nothing })
            }
        }
    }

    /// Whether a press is the tool's. The player itself selects, drags and moves the camera.
    fn takes(&self, pointer: &Pointer) -> bool {
        self.hand.tool != Tool::Move && self.hand.passed.is_empty() && !pointer.shift
    }

    fn pass(&mut self, pointer: Pointer) -> Result<Response, SceneError> {
        let first = self.hand.passed.iter().find(|first| first.id == pointer.id).copied();
        let moved = first.is_some_and(|first| distance(first.at, pointer.at) >= TAP_PIXELS);
        if pointer.phase != Phase::Move {
            self.hand.passed.retain(|first| first.id != pointer.id);
            self.hand.passed.extend((pointer.phase == Phase::Down).then_some(pointer));
        }
        let response = self.player.pointer(pointer)?;
        if first.is_some() && !moved && pointer.phase == Phase::Up {
            self.select_fixture(&pointer);
        }
        Ok(response)
    }

    fn begin(&mut self, first: Pointer) -> Result<Response, SceneError> {
        let picked = self.player.pick(first.at, first.touch);
        let anchor = picked.map(|index| self.sim().particles().id[index]);
        let origin = self.point_at(first.at);
        self.hand.stroke = Some(Stroke { first, at: first.at, moved: false, origin, anchor });
        if self.hand.tool == Tool::Erase {
            self.erase_along([first.at; 2], first.touch)?;
        }
        Ok(Response::Steering)
    }

    fn go_on(&mut self, before: Stroke, pointer: Pointer) -> Result<Response, SceneError> {
        let moved = before.moved || distance(before.first.at, pointer.at) >= TAP_PIXELS;
        let stroke = Stroke { at: pointer.at, moved, ..before };
        self.hand.stroke = (pointer.phase == Phase::Move).then_some(stroke);
        match (self.hand.tool, pointer.phase) {
            (_, Phase::Cancel | Phase::Down) => return Ok(Response::Nothing),
            (Tool::Cut, _) => self.cut_along([before.at, stroke.at], pointer.touch)?,
            (Tool::Erase, _) if moved => self.erase_along([before.at, stroke.at], pointer.touch)?,
            (_, Phase::Up) => self.finish(&stroke)?,
            _ => {}
        }
        Ok(if pointer.phase == Phase::Move { Response::Steering } else { Response::Nothing })
    }

    fn finish(&mut self, stroke: &Stroke) -> Result<(), SceneError> {
        match self.hand.tool {
            Tool::Body | Tool::Orbit => self.make_body(stroke),
            Tool::Spring => self.make_spring(stroke),
            Tool::Wall => self.make_wall(stroke),
            Tool::Lattice => self.make_lattice(stroke),
            Tool::Cloud => self.make_cloud(stroke),
            Tool::Emitter => self.make_emitter(stroke),
            Tool::Pin => self.toggle_pin(stroke),
            Tool::Place => self.place(stroke),
            Tool::Move | Tool::Cut | Tool::Erase => Ok(()),
        }
    }

    /// After a tap that found no particle, selects the wall, spring or emitter that is there.
    fn select_fixture(&mut self, pointer: &Pointer) {
        let missed = self.player.selection.is_empty();
        self.item = self.fixture_along([pointer.at; 2], pointer.touch).filter(|_| missed);
        self.said = self.item.clone().unwrap_or_else(|| self.player.describe_selection());
    }
}
