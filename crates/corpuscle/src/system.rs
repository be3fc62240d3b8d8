//! A scene in motion: its state, what is derived from it, and the phases of a tick.

use crate::contacts::Contacts;
use crate::events::Events;
use crate::forces::{Force, Forces};
use crate::integrators::{self, Scratch};
use crate::particles::Particle;
use crate::state::State;
use crate::{Cause, Scene, Source, Value, Vectors, columns};
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct System {
    pub scene: Arc<Scene>,
    pub state: State,
    pub dimensions: usize,
    pub forces: Forces,
    pub contacts: Contacts,
    pub acceleration: Vectors,
    /// Whether `acceleration` and `drive_power` belong to the present positions.
    pub accelerated: bool,
    pub drive_power: f64,
    pub scratch: Scratch,
    /// Particles on their way out and in.
    pub gone: Vec<u32>,
    pub new: Vec<Particle>,
    pub events: Events,
    pub keeps_books: bool,
}

impl System {
    pub fn new(scene: Arc<Scene>, state: State, custom: Vec<Box<dyn Force>>) -> Self {
        let mut system = Self {
            dimensions: scene.dimensions(),
            scene,
            state,
            forces: Forces::new(custom),
            contacts: Contacts::default(),
            acceleration: Vectors::default(),
            accelerated: false,
            drive_power: 0.0,
            scratch: Scratch::default(),
            gone: Vec::new(),
            new: Vec::new(),
            events: Events::default(),
            keeps_books: true,
        };
        system.follow_scene();
        system
    }

    /// Takes the state to the end of a later tick, `duration` from now.
    pub fn tick(&mut self, tick: u64, duration: f64, end: f64) -> Result<(), Cause> {
        integrators::advance(self, duration, end)?;
        self.forces.verdict()?;
        (self.state.clock.tick, self.state.clock.time) = (tick, end);
        if self.forces.depends_on_time() {
            self.moved();
        }
        self.check_finite()?;
        self.emit(duration)?;
        self.expire()?;
        self.apply_edges();
        Ok(())
    }

    /// Whether nothing happens at the ends of ticks, so that many can be taken as one.
    pub fn can_skip_ticks(&mut self) -> bool {
        self.forces.prepare(&self.state);
        integrators::spans_ticks(self) && self.scene.emitters.is_empty() && !self.has_edges()
    }

    /// Whether no tick adds, removes or merges a particle.
    pub fn keeps_its_particles(&self) -> bool {
        let leaving = self.has_edges() && self.scene.wrap().is_none();
        self.scene.emitters.is_empty() && !leaving && !self.contacts.surfaces.merging
    }

    fn check_finite(&mut self) -> Result<(), Cause> {
        let kinetic = self.kinetic_energy();
        if !kinetic.is_finite() {
            let speeds = self.state.particles.velocity.iter().map(|v| v.length_squared());
            return Err(Cause::NotFinite(self.describe(worst(speeds))));
        }
        // Gauss–Radau takes positions from its memory, so finite velocities do not vouch for them.
        if self.state.integrator.bytes() > 0
            && let Some(lost) = self.state.particles.position.iter().position(|x| !x.is_finite())
        {
            return Err(Cause::NotFinite(self.describe(lost)));
        }
        // Under gravity the peak is that of the closest pass, which would flatter the error.
        if !self.forces.has_gravity() {
            self.state.books.scale = self.state.books.scale.max(kinetic);
        }
        Ok(())
    }

    /// Derives everything anew from the scene. The state is left as it is.
    pub fn follow_scene(&mut self) {
        if self.dimensions != self.scene.dimensions() {
            (self.dimensions, self.acceleration, self.scratch) =
                (self.scene.dimensions(), Vectors::default(), Scratch::default());
        }
        self.forces.follow(&self.scene, self.dimensions);
        self.forces.drives = crate::forces::Drives::new(&self.scene, &self.state);
        self.contacts.follow(&self.scene);
        self.forget();
    }

    /// Drops what was derived from the particles. The state is left as it is.
    pub fn forget(&mut self) {
        self.forces.drives.find(&self.state.particles);
        self.forces.forget();
        self.contacts.forget();
        self.moved();
    }

    /// To be called when anything but an integrator has changed the particles.
    pub fn disturb(&mut self) {
        self.state.integrator.interrupt();
        self.forget();
    }

    #[inline]
    pub fn moved(&mut self) {
        self.accelerated = false;
    }

    /// Makes `acceleration` that of the present positions.
    #[inline]
    pub fn accelerate(&mut self) {
        if !std::mem::replace(&mut self.accelerated, true) {
            self.drive_power = self.forces.accelerate(&self.state, None, &mut self.acceleration);
        }
    }

    /// Changes the velocities by the accelerations last found.
    pub fn kick(&mut self, time: f64) {
        self.state.particles.velocity.add_scaled(&self.acceleration, time, self.dimensions);
        self.state.books.flows.drivers += self.drive_power * time;
    }

    /// A kick, then a drift in straight lines through anything in the way.
    pub fn kick_and_drift(&mut self, kick: f64, drift: f64) {
        let p = &mut self.state.particles;
        let moving = [&mut p.position, &mut p.velocity];
        columns::kick_and_drift(moving, &self.acceleration, [kick, drift], self.dimensions);
        self.state.books.flows.drivers += self.drive_power * kick;
        self.drifted(drift);
    }

    /// To be called when an integrator has moved the particles on.
    pub fn drifted(&mut self, time: f64) {
        self.state.clock.time += time;
        self.accelerated &= self.forces.is_uniform() && self.forces.drives.is_empty();
    }

    /// What happens between two steps of an integrator.
    #[inline]
    pub fn conclude_step(&mut self) {
        if !self.forces.drives.is_empty() {
            self.forces.drives.place(self.state.clock.time, &mut self.state.particles);
            self.moved();
        }
        self.merge();
        self.break_springs();
    }

    pub fn name(&self, index: usize) -> Option<&str> {
        match self.state.particles.source[index] {
            Source::Body(body) => self.scene.bodies[body as usize].name.as_deref(),
            Source::Node(lattice, node) => {
                self.scene.lattices[lattice as usize].nodes[node as usize].name.as_deref()
            }
            _ => None,
        }
    }

    /// A particle, as a message names it.
    pub fn describe(&self, index: usize) -> String {
        let (list, item) = self.state.particles.source[index].item();
        let id = self.state.particles.id[index];
        self.name(index).map_or_else(
            || format!("particle {id} (from {list}.{item})"),
            |name| Value::from(name).to_string(),
        )
    }
}

/// The index of the first value that is not finite, or else of the largest.
pub(crate) fn worst(values: impl Iterator<Item = f64>) -> usize {
    let mut worst = (0, f64::NEG_INFINITY);
    for (index, value) in values.enumerate() {
        if !value.is_finite() {
            return index;
        } else if value > worst.1 {
            worst = (index, value);
        }
    }
    worst.0
}
