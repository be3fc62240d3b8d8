//! A simulation as people see and touch it.

use crate::camera::{Region, followed};
use crate::draw::{Sight, Studio};
use crate::gestures::Touch;
use crate::look::Looks;
use crate::motion::Motion;
use crate::trails::Trails;
use crate::{Camera, Frame, Lens, Rgba, Theme};
use corpuscle::scene::{Bounds, Vector};
use corpuscle::{Command, Event, Random, Scene, SceneError, Simulation, Target, Value, Vec3};

/// A simulation with a clock, a camera and a selection. It has no clock of its own and does no I/O:
/// its host tells it the time that passed and what the pointer did, and paints its frames.
#[derive(Clone)]
pub struct Player {
    pub camera: Camera,
    /// Multiplies the scene's speed of play.
    pub rate: f64,
    /// The ids of the selected particles.
    pub selection: Vec<u64>,
    /// Whether there is no page to scroll, so that the wheel and one finger move the camera, in any scene.
    pub whole_window: bool,
    /// Pixels at the left, top, right and bottom that a host covers. The scene is framed in the rest.
    pub insets: [f64; 4],
    /// Where the pointer is, in pixels, over a scene that lies behind a page.
    pub hover: Option<[f64; 2]>,
    /// Contacts since this was last emptied, once the simulation watches for them.
    pub events: Vec<Event>,
    pub(crate) sim: Simulation,
    pub(crate) playing: bool,
    pub(crate) changed: bool,
    pub(crate) pace: f64,
    pub(crate) size: [f64; 2],
    pub(crate) looks: Looks,
    pub(crate) motion: Motion,
    pub(crate) trails: Trails,
    pub(crate) touches: Vec<Touch>,
    pub(crate) studio: Studio,
    /// Behind `randomize`. What it draws is logged as commands, so it is no part of the run.
    pub(crate) chance: Random,
    /// The scene as it was opened, if a control can go back to it.
    pub(crate) opened: Option<Scene>,
    theme: Theme,
    matter: Region,
    revision: Option<u64>,
    follow: Option<Target>,
    followed: Option<Vec3>,
}

impl Player {
    /// Starts at 800 by 450 pixels, and plays unless the scene opens paused.
    pub fn new(sim: Simulation) -> Self {
        let scene = sim.scene();
        Self {
            camera: Camera::default(),
            rate: 1.0,
            selection: Vec::new(),
            whole_window: false,
            insets: [0.0; 4],
            hover: None,
            events: Vec::new(),
            playing: !scene.view.paused,
            changed: false,
            pace: 1.0,
            size: [800.0, 450.0],
            looks: Looks::default(),
            motion: Motion::default(),
            trails: Trails::default(),
            touches: Vec::new(),
            studio: Studio::default(),
            chance: Random::new(scene.seed, 0),
            opened: crate::controls::can_revert(scene).then(|| scene.clone()),
            theme: Theme::default(),
            matter: Region::around_matter(&sim),
            revision: None,
            follow: None,
            followed: None,
            sim,
        }
    }

    pub fn sim(&self) -> &Simulation {
        &self.sim
    }

    /// For commands and readings. To move it in time, use [`Player::travel`].
    pub fn sim_mut(&mut self) -> &mut Simulation {
        &mut self.sim
    }

    /// Lets `change` seek, restart or replace the simulation. Trails and drags end; the camera stays.
    pub fn travel<T>(&mut self, change: impl FnOnce(&mut Simulation) -> T) -> T {
        let outcome = change(&mut self.sim);
        (self.motion.lag, self.revision, self.changed) = (0.0, None, true);
        self.trails.0.clear();
        self.touches.clear();
        outcome
    }

    /// Goes back to time 0, and keeps every value that was set.
    pub fn restart(&mut self) {
        let names: Vec<Target> =
            self.selected().filter_map(|index| self.sim.name(index)).map(Target::from).collect();
        self.travel(Simulation::restart);
        self.matter = Region::around_matter(&self.sim);
        // Ids may differ in the new run, but names hold.
        let found = names.iter().filter_map(|name| self.sim.find(name).ok()).flatten();
        self.selection = found.map(|index| self.sim.particles().id[index]).collect();
    }

    pub fn apply(&mut self, command: Command) -> Result<(), SceneError> {
        self.changed = true;
        self.sim.apply(command)
    }

    pub fn set(&mut self, path: &str, value: Value) -> Result<(), SceneError> {
        self.apply(Command::Set { path: path.to_owned(), value })
    }

    /// Whether anything but time has changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// Makes `randomize` differ from one visit to the next.
    pub fn stir(&mut self, entropy: u64) {
        self.chance = Random::new(entropy, 0);
    }

    pub fn set_theme(&mut self, theme: Theme) {
        if self.theme != theme {
            (self.theme, self.revision) = (theme, None);
        }
    }

    /// The background, and the colour of text on it.
    pub fn colors(&mut self) -> [Rgba; 2] {
        self.follow_scene();
        [self.looks.palette.background, self.looks.palette.ink]
    }

    /// Sets the picture's size in CSS pixels. With `view.fill` this changes the box, which the engine may refuse.
    pub fn resize(&mut self, width: f64, height: f64) -> Result<(), SceneError> {
        self.size = [width.max(1.0), height.max(1.0)];
        let scene = self.sim.scene();
        let (Some(scale), Some(bounds)) = (scene.view.fill, &scene.bounds) else { return Ok(()) };
        let side = |axis: usize| {
            (self.size[axis] - 2.0 * scene.view.margin).max(0.5 * self.size[axis]) / scale
        };
        let max = Vector { x: bounds.min.x + side(0), y: bounds.min.y + side(1), ..bounds.max };
        if max == bounds.max {
            return Ok(());
        }
        self.set("box", Value::of(&Some(Bounds { max, ..bounds.clone() })))?;
        if self.sim.tick() == 0 {
            self.restart();
        }
        Ok(())
    }

    /// Puts the camera back, and, where the scene does not say what to show, around the particles as they are.
    pub fn fit(&mut self) {
        (self.camera, self.matter, self.changed) =
            (Camera::default(), Region::around_matter(&self.sim), true);
    }

    /// The projection of the last frame, with any move of the camera since.
    pub fn lens(&self) -> Lens {
        let [left, top, right, bottom] = self.insets;
        let room = [self.size[0] - left - right, self.size[1] - top - bottom].map(|p| p.max(1.0));
        let seconds = self.time() / self.sim.speed();
        Lens::new(&self.sim, &self.camera, self.matter, self.followed, room, seconds)
            .shifted([left, top])
    }

    /// Draws the picture of this moment. A host may add to it before painting.
    pub fn frame(&mut self) -> &mut Frame {
        self.follow_scene();
        self.motion.update(&self.sim);
        self.selection.retain(|&id| self.sim.particles().index_of(id).is_some());
        let positions = self.motion.shown(&self.sim);
        let origin = followed(&self.sim, positions);
        // A camera that followed what is being dragged would run away with it.
        if self.follow.is_none()
            || (origin.is_some() && !self.touches.iter().any(Touch::holds_particle))
        {
            self.followed = origin;
        }
        let sight = Sight {
            sim: &self.sim,
            looks: &self.looks,
            lens: self.lens(),
            positions,
            origin: origin.unwrap_or_default(),
            time: self.time(),
            size: self.size.map(|pixels| pixels as f32),
        };
        self.studio.draw(&sight, &self.trails, &self.selection, self.hover)
    }

    /// The frame that was drawn last.
    pub fn last_frame(&self) -> &Frame {
        &self.studio.frame
    }

    /// The same, for a host to add to once it knows that frame's [`lens`](Self::lens).
    pub fn last_frame_mut(&mut self) -> &mut Frame {
        &mut self.studio.frame
    }

    /// The indices of the selected particles that still exist.
    pub(crate) fn selected(&self) -> impl Iterator<Item = usize> {
        self.selection.iter().filter_map(|&id| self.sim.particles().index_of(id))
    }

    /// Brings up to date whatever depends on the scene alone.
    pub(crate) fn follow_scene(&mut self) {
        if self.revision.replace(self.sim.revision()) == self.revision {
            return;
        }
        let scene = self.sim.scene();
        self.looks = Looks::of(scene, self.theme);
        if self.follow != scene.view.follow {
            self.follow.clone_from(&scene.view.follow);
            self.trails.0.clear();
            self.camera.pan = Vec3::ZERO;
        }
        self.trails.adapt(&self.looks, self.sim.time());
    }
}
