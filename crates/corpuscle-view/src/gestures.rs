//! What a mouse, a finger or a pen does: drag a particle, select one, or move the camera.

use crate::Player;
use corpuscle::scene::Vector;
use corpuscle::{Command, Hold, SceneError, Source, Target, Value, Vec3};

/// Pixels by which a press may miss a particle, with a mouse and with a finger.
const SLOP: [f32; 2] = [4.0, 14.0];
/// A press that moves fewer pixels is a tap.
const TAP_PIXELS: f64 = 4.0;
/// A press that lasts longer as the scene plays is no tap.
const TAP_SECONDS: f64 = 0.5;
/// The seconds over which a fling's speed is averaged. After twice as long at rest, there is no fling.
const FLING_SECONDS: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    Move,
    Up,
    /// The browser took the pointer, or it left.
    Cancel,
}

/// One event of a mouse, a finger or a pen.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub phase: Phase,
    pub id: i32,
    /// In pixels.
    pub at: [f64; 2],
    /// In seconds, from any start.
    pub time: f64,
    /// Whether it is a finger or a pen, whose swipes scroll the page.
    pub touch: bool,
    pub shift: bool,
}

/// What a pointer is doing. The host should keep one that is dragging or steering from scrolling the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    Nothing,
    /// It is over a particle that it could take.
    Over,
    Dragging,
    /// It moves the camera.
    Steering,
}

/// A pointer that is down.
#[derive(Clone, Debug)]
pub(crate) struct Touch {
    first: Pointer,
    last: Pointer,
    moved: bool,
    grip: Option<Grip>,
}

#[derive(Clone, Debug)]
struct Grip {
    id: u64,
    /// From the pointer to the particle's centre.
    offset: Vec3,
    /// `None` while the press may still be a tap, which must leave the run alone.
    velocity_before: Option<Vec3>,
    seconds_pressed: f64,
    /// In scene lengths a second.
    fling: Vec3,
}

impl Touch {
    pub fn holds_particle(&self) -> bool {
        self.grip.as_ref().is_some_and(|grip| grip.velocity_before.is_some())
    }
}

fn between(from: [f64; 2], to: [f64; 2]) -> ([f64; 2], f64) {
    let [right, down] = [to[0] - from[0], to[1] - from[1]];
    ([right, down], (right * right + down * down).sqrt())
}

impl Player {
    /// The index of the particle that the last frame shows at a pixel, or nearly there.
    pub fn pick(&self, at: [f64; 2], touch: bool) -> Option<usize> {
        self.nearest(at, touch, &|_| true)
    }

    fn nearest(&self, at: [f64; 2], touch: bool, allowed: &dyn Fn(usize) -> bool) -> Option<usize> {
        let spots = &self.studio.spots;
        // Since the last frame, a command may have changed the particles.
        if spots.len() != self.sim.particles().len() {
            return None;
        }
        let mut best = (None, SLOP[usize::from(touch)]);
        for (index, spot) in spots.iter().enumerate().filter(|(_, spot)| spot.appears()) {
            let (right, down) = (spot.at[0] - at[0] as f32, spot.at[1] - at[1] as f32);
            let distance = (right * right + down * down).sqrt();
            // Inside several, the nearest centre wins.
            let miss = if distance < spot.radius {
                -1.0 / (1.0 + distance)
            } else {
                distance - spot.radius
            };
            if miss <= best.1 && allowed(index) {
                best = (Some(index), miss);
            }
        }
        best.0
    }

    fn grabbable_at(&self, pointer: &Pointer) -> Option<usize> {
        self.nearest(pointer.at, pointer.touch, &|index| {
            let look = self.looks.all.get(self.studio.spots[index].look as usize);
            look.is_some_and(|look| look.grab) && self.sim.particles().hold[index] == Hold::Free
        })
    }

    pub(crate) fn vector(&self, v: Vec3) -> Vector {
        Vector::of(v, self.sim.dimensions())
    }

    pub fn pointer(&mut self, pointer: Pointer) -> Result<Response, SceneError> {
        if !pointer.at.iter().all(|pixels| pixels.is_finite()) {
            return Ok(Response::Nothing);
        }
        let known = self.touches.iter().position(|touch| touch.last.id == pointer.id);
        match (pointer.phase, known) {
            (Phase::Move, Some(index)) => self.slide(index, pointer)?,
            (_, Some(index)) => self.lift(index, pointer)?,
            _ => {}
        }
        if pointer.phase == Phase::Down {
            self.press(pointer);
        }
        Ok(match self.touches.iter().find(|touch| touch.last.id == pointer.id) {
            Some(touch) if touch.grip.is_some() => Response::Dragging,
            Some(touch) if self.steers(touch) => Response::Steering,
            None if pointer.phase != Phase::Cancel && self.grabbable_at(&pointer).is_some() => {
                Response::Over
            }
            _ => Response::Nothing,
        })
    }

    fn steers(&self, touch: &Touch) -> bool {
        let fingers = self.touches.iter().filter(|touch| touch.grip.is_none()).count();
        self.navigable() && (self.whole_window || !touch.last.touch || fingers > 1)
    }

    fn press(&mut self, pointer: Pointer) {
        let mut grip = None;
        if let Some(index) = self.grabbable_at(&pointer) {
            let (particles, lens) = (self.sim.particles(), self.lens());
            let (id, spot) = (particles.id[index], self.studio.spots[index]);
            let (miss, pixels) = between(pointer.at, spot.at.map(f64::from));
            let offset = lens.across(miss) * (f64::from(spot.radius) / pixels).min(1.0);
            grip = Some(Grip {
                id,
                offset,
                velocity_before: None,
                seconds_pressed: 0.0,
                fling: Vec3::ZERO,
            });
        }
        self.touches.push(Touch { first: pointer, last: pointer, moved: false, grip });
    }

    /// Brings the particle that was pressed to the pointer, from wherever it has got to since.
    fn carry(&mut self, which: usize) -> Result<(), SceneError> {
        let (lens, particles) = (self.lens(), self.sim.particles());
        let Touch { last, grip: Some(grip), .. } = &mut self.touches[which] else { return Ok(()) };
        let Some(index) = particles.index_of(grip.id) else { return Ok(()) };
        let to = lens.unproject(last.at, particles.position.get(index)) + grip.offset;
        let target = Target::Id(grip.id);
        if grip.velocity_before.is_none() {
            grip.velocity_before = Some(particles.velocity.get(index));
            self.apply(Command::Grab { target: target.clone() })?;
        }
        self.apply(Command::Move { target, to: self.vector(to) })
    }

    /// Counts seconds of play for each press, since a long one holds its particle as a drag does.
    pub fn keep_pressing(&mut self, seconds: f64) {
        for which in 0..self.touches.len() {
            let Some(grip) = &mut self.touches[which].grip else { continue };
            grip.seconds_pressed += seconds;
            if grip.seconds_pressed > TAP_SECONDS && grip.velocity_before.is_none() {
                // A place that is refused is reported at the pointer's next move.
                let _ = self.carry(which);
            }
        }
    }

    fn slide(&mut self, which: usize, pointer: Pointer) -> Result<(), SceneError> {
        let (lens, steers) = (self.lens(), self.steers(&self.touches[which]));
        let touch = &mut self.touches[which];
        touch.moved |= between(touch.first.at, pointer.at).1 >= TAP_PIXELS;
        if !touch.moved {
            return Ok(());
        }
        let last = std::mem::replace(&mut touch.last, pointer);
        let (by, _) = between(last.at, pointer.at);
        if let Some(grip) = &mut touch.grip {
            let seconds = (pointer.time - last.time).max(1e-3);
            grip.fling += (lens.across(by) * (1.0 / seconds) - grip.fling)
                * (seconds / FLING_SECONDS).min(1.0);
            return self.carry(which);
        }
        let partner = self
            .touches
            .iter_mut()
            .find(|other| other.last.id != pointer.id && other.grip.is_none());
        match partner.filter(|_| steers) {
            Some(partner) => {
                partner.moved = true;
                let pivot = partner.last.at;
                self.steer(by.map(|pixels| 0.5 * pixels), self.whole_window);
                let middle = [0, 1].map(|axis| 0.5 * (pivot[axis] + pointer.at[axis]));
                self.zoom(
                    middle,
                    between(pivot, pointer.at).1.max(1.0) / between(pivot, last.at).1.max(1.0),
                );
            }
            None if steers => self.steer(by, pointer.shift),
            None => {}
        }
        Ok(())
    }

    fn lift(&mut self, which: usize, pointer: Pointer) -> Result<(), SceneError> {
        let Touch { last, moved, grip, .. } = self.touches.remove(which);
        if !moved && pointer.phase == Phase::Up {
            let picked =
                self.pick(pointer.at, pointer.touch).map(|index| self.sim.particles().id[index]);
            if !pointer.shift {
                self.selection.clear();
            }
            self.toggle_selected(grip.as_ref().map(|grip| grip.id).or(picked).as_slice());
        }
        let Some(grip @ Grip { velocity_before: Some(before), .. }) = grip else { return Ok(()) };
        let Some(index) = self.sim.particles().index_of(grip.id) else { return Ok(()) };
        let in_lattice =
            matches!(self.sim.particles().source[index], Source::Lattice(_) | Source::Node(..));
        let flings = self.sim.scene().view.fling.unwrap_or(!in_lattice);
        let velocity = match flings {
            // A long press, or a move while paused, does not stop what was moving.
            true if !moved || !self.playing => before,
            true if pointer.time - last.time < 2.0 * FLING_SECONDS => {
                grip.fling * (1.0 / (self.sim.speed() * self.rate))
            }
            _ => Vec3::ZERO,
        };
        self.apply(Command::Release {
            target: Target::Id(grip.id),
            velocity: self.vector(velocity),
        })?;
        if moved { self.keep_in_setup(index) } else { Ok(()) }
    }

    /// A body that is moved before the start is part of the set-up, to which a restart goes back.
    pub(crate) fn keep_in_setup(&mut self, index: usize) -> Result<(), SceneError> {
        let particles = self.sim.particles();
        match particles.source[index] {
            Source::Body(body)
                if self.sim.tick() == 0
                    && self.sim.scene().bodies[body as usize].orbit.is_none() =>
            {
                let position = Value::of(&self.vector(particles.position.get(index)));
                self.set(&format!("bodies.{body}.position"), position)
            }
            _ => Ok(()),
        }
    }

    /// Selects the particles, or lets go of them if the first was selected.
    pub(crate) fn toggle_selected(&mut self, ids: &[u64]) {
        let adds = ids.first().is_some_and(|id| !self.selection.contains(id));
        self.selection.retain(|id| ids.binary_search(id).is_err());
        if adds {
            self.selection.extend(ids);
        }
        self.changed = true;
    }

    /// Lets the particles feel a pointer that hovers over the page in front of them.
    pub(crate) fn push_from_pointer(&mut self, seconds: f64) {
        let (Some(at), view) = (self.hover, &self.sim.scene().view) else { return };
        let lens = self.lens();
        let (reach, by) =
            (view.pointer_reach / lens.scale, view.pointer_push * seconds / lens.scale);
        let at = self.vector(lens.unproject(at, lens.center));
        // Nobody asked for this push, so nobody is told if it is refused.
        let _ = self.sim.apply(Command::Push { at, reach, by });
    }
}
