//! Going back: snapshots that thin out to fit a budget, and the log to go on from one.

use super::Simulation;
use crate::state::State;
use crate::system::System;
use crate::{Cause, Particles, RunError, Scene};
use std::sync::Arc;

/// Ticks between snapshots, until they have to thin out.
const FIRST_STRIDE: u64 = 16;

/// All that is needed to go on from a tick.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub scene: Arc<Scene>,
    pub state: State,
}

impl Snapshot {
    pub fn of(system: &System) -> Self {
        Self { scene: system.scene.clone(), state: system.state.clone() }
    }

    /// Leaves out the particles' fixed properties if only a command can change them, which saves a
    /// large run a fifth of its memory. It must be completed before one does.
    pub fn lean(system: &mut System) -> Self {
        Self::with_lean(system, Self::of)
    }

    /// Takes a new lean copy, in the old one's memory.
    pub fn update(&mut self, system: &mut System) {
        self.scene.clone_from(&system.scene);
        Self::with_lean(system, |system| self.state.clone_from(&system.state));
    }

    fn with_lean<T>(system: &mut System, copy: impl FnOnce(&System) -> T) -> T {
        if system.state.applied > 0 || !system.keeps_its_particles() {
            return copy(system);
        }
        let mut aside = Particles::default();
        aside.swap_properties(&mut system.state.particles);
        let result = copy(system);
        aside.swap_properties(&mut system.state.particles);
        result
    }

    fn is_lean(&self) -> bool {
        self.state.particles.len() < self.state.particles.position.len()
    }

    pub fn complete(&mut self, system: &System) {
        if self.is_lean() {
            self.state.particles.swap_properties(&mut system.state.particles.clone());
        }
    }

    pub fn restore(&self, system: &mut System) {
        system.scene.clone_from(&self.scene);
        if self.is_lean() {
            let mut present = std::mem::replace(&mut system.state, self.state.clone());
            system.state.particles.swap_properties(&mut present.particles);
        } else {
            system.state.clone_from(&self.state);
        }
        system.gone.clear();
        system.new.clear();
        system.follow_scene();
    }
}

#[derive(Clone, Default)]
pub(super) struct History {
    /// In the order of their ticks. Clones of a simulation share them.
    snapshots: Vec<Arc<Snapshot>>,
    budget: usize,
    bytes: usize,
    thinnings: u32,
    /// The furthest tick that the log is known to lead to.
    pub last_tick: u64,
}

impl History {
    fn stride(&self) -> u64 {
        FIRST_STRIDE << self.thinnings
    }

    /// The next tick after this at which a snapshot may be due.
    pub fn next_due(&self, tick: u64) -> u64 {
        if self.budget == 0 {
            u64::MAX
        } else {
            (tick / self.stride() + 1).saturating_mul(self.stride())
        }
    }

    #[inline]
    pub fn record(&mut self, system: &System) {
        let tick = system.state.clock.tick;
        if self.budget == 0
            || !tick.is_multiple_of(self.stride())
            || system.state.bytes() > self.budget
        {
            return;
        }
        if let Err(place) = self.snapshots.binary_search_by_key(&tick, |kept| kept.state.clock.tick)
        {
            self.snapshots.insert(place, Arc::new(Snapshot::of(system)));
            self.bytes += system.state.bytes();
            self.thin();
        }
    }

    /// Doubles the stride until the rest fit, so that no tick is ever far from a snapshot.
    fn thin(&mut self) {
        while self.bytes > self.budget {
            self.thinnings += u32::from(self.snapshots.len() > 1);
            let (stride, alone) = (self.stride(), self.snapshots.len() == 1);
            self.keep(|state| state.clock.tick % stride == 0 && !alone);
        }
    }

    fn keep(&mut self, wanted: impl Fn(&State) -> bool) {
        self.snapshots.retain(|kept| wanted(&kept.state));
        self.bytes = self.snapshots.iter().map(|kept| kept.state.bytes()).sum();
    }

    /// A new command makes what came after the present void.
    pub fn drop_future(&mut self, now: &State) {
        self.last_tick = now.clock.tick;
        if self.snapshots.last().is_some_and(|last| last.state.clock.tick >= now.clock.tick) {
            self.keep(|state| state.clock.tick < now.clock.tick);
        }
    }

    pub fn clear(&mut self) {
        *self = Self { budget: self.budget, ..Self::default() };
    }
}

impl Simulation {
    /// Keeps snapshots in up to so many bytes, which makes [`seek`](Self::seek) quick. 0 keeps none.
    pub fn keep_history(&mut self, budget: usize) {
        if budget > self.history.budget {
            self.history.thinnings = 0;
        }
        self.history.budget = budget;
        self.history.thin();
    }

    /// The bytes that those snapshots take now.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes
    }

    /// The furthest tick that has been reached with the present log.
    pub fn last_tick(&self) -> u64 {
        self.history.last_tick
    }

    /// Goes to any tick, exactly as it was, with the commands given at it. The later commands stay
    /// in the log and play again, until a new one is applied.
    ///
    /// ```
    /// # use corpuscle::{Scene, Simulation};
    /// let mut sim = Simulation::new(Scene::parse(r#"{ "drag": { "rate": 1 }, "bodies": [{}] }"#)?)?;
    /// sim.keep_history(1 << 20);
    /// sim.step(50)?;
    /// sim.kick(0, [1.0, 0.0])?;
    /// sim.step(50)?;
    /// let end = sim.hash();
    /// sim.seek(20)?;
    /// sim.step(80)?;
    /// assert_eq!(sim.hash(), end);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn seek(&mut self, tick: u64) -> Result<(), RunError> {
        let usable = |kept: &&Snapshot| {
            kept.state.clock.tick <= tick && kept.state.applied >= self.forgotten
        };
        let nearest = self
            .history
            .snapshots
            .iter()
            .map(Arc::as_ref)
            .chain([&self.safe])
            .filter(usable)
            .max_by_key(|kept| kept.state.clock.tick);
        let ahead = (self.tick() <= tick).then_some(self.tick());
        match nearest {
            Some(kept) if ahead.is_none_or(|now| now < kept.state.clock.tick) => {
                self.safe = kept.clone();
                self.between = super::Between::No;
                self.restore_safe();
            }
            _ if ahead.is_some() => self.return_to_tick(),
            _ if self.forgotten == 0 => self.rewind(),
            _ => return Err(self.failure(Cause::Unreachable)),
        }
        let outcome = self.run_to(tick);
        self.system.events.list.clear();
        outcome
    }
}
