//! The public face of the engine: a scene that runs, takes commands, and can be read.

#[cfg(feature = "checkpoint")]
pub(crate) mod checkpoint;
mod history;
mod run;
mod warnings;

use crate::build::{default_speed, tick_length};
use crate::scene::Vector;
use crate::state::State;
use crate::system::System;
use crate::{
    Bond, Command, Elements, Event, Force, Hash, Ledger, Logged, Particles, Scene, SceneError,
    SolverReport, Target, Value,
};
use history::{History, Snapshot};
use std::sync::Arc;

/// A running scene.
///
/// Within one version, a scene and its commands give the same [`hash`](Self::hash) on every
/// platform, however the ticks are grouped into calls and whatever is read or saved on the way.
#[derive(Clone)]
pub struct Simulation {
    system: System,
    first_scene: Arc<Scene>,
    /// With the commands still to come, after a seek or in a replay.
    log: Vec<Logged>,
    /// How many entries have been dropped from the front of the log.
    forgotten: u64,
    keeps_log: bool,
    /// A recent tick, from which to find the last good one if a step fails.
    safe: Snapshot,
    between: Between,
    history: History,
    revision: u64,
}

/// Where [`Simulation::run_until`] has left the state.
#[derive(Clone)]
enum Between {
    /// At a tick.
    No,
    /// At a tick, whose time differs from this one only by rounding.
    Nearly(f64),
    /// Part of the way from this tick to the next.
    After(Box<Snapshot>),
}

impl Simulation {
    /// Validates a scene and sets it up at time 0.
    pub fn new(scene: Scene) -> Result<Self, SceneError> {
        Self::with_forces(scene, Vec::new())
    }

    /// The same, with forces of your own beside the scene's.
    pub fn with_forces(mut scene: Scene, forces: Vec<Box<dyn Force>>) -> Result<Self, SceneError> {
        // Once it runs, no edit may change the dimensions by implication.
        scene.dimensions = scene.dimensions.or(Some(scene.dimensions() as u8));
        scene.validate()?;
        let scene = Arc::new(scene);
        Ok(Self::around(start(scene.clone(), forces), scene))
    }

    fn around(mut system: System, first_scene: Arc<Scene>) -> Self {
        let (safe, history) = (Snapshot::lean(&mut system), History::default());
        Self {
            system,
            first_scene,
            log: Vec::new(),
            forgotten: 0,
            keeps_log: true,
            safe,
            between: Between::No,
            history,
            revision: 0,
        }
    }

    /// Sets a scene up so that it plays a recorded [`log`](Self::log) as it steps.
    pub fn replay(scene: Scene, log: Vec<Logged>) -> Result<Self, SceneError> {
        if let Some(place) = log.windows(2).position(|pair| pair[0].tick > pair[1].tick) {
            return Err(SceneError::new(
                format!("log.{}.tick", place + 1),
                "comes before the tick of the entry before",
            ));
        }
        let mut simulation = Self::new(scene)?;
        simulation.history.last_tick = log.last().map_or(0, |entry| entry.tick);
        simulation.log = log;
        simulation.play_commands()?;
        Ok(simulation)
    }

    /// Goes back to time 0 of the scene as it is now, with every value that was set, and a new log.
    pub fn restart(&mut self) {
        self.begin(self.system.scene.clone());
    }

    /// The same with another scene, which keeps the forces of your own and what is watched and kept.
    pub fn restart_with(&mut self, mut scene: Scene) -> Result<(), SceneError> {
        scene.dimensions = Some(self.dimensions() as u8);
        scene.validate().map(|()| self.begin(Arc::new(scene)))
    }

    fn begin(&mut self, scene: Arc<Scene>) {
        self.first_scene = scene;
        self.rewind();
        self.log.clear();
        self.forgotten = 0;
        self.history.clear();
    }

    fn rewind(&mut self) {
        self.safe = Snapshot::of(&start(self.first_scene.clone(), self.system.forces.custom()));
        self.between = Between::No;
        self.restore_safe();
    }

    /// Applies a command now, and logs it. One that is refused changes nothing. After a
    /// [`seek`](Self::seek), or in a replay, the commands that were still to come are dropped.
    pub fn apply(&mut self, command: Command) -> Result<(), SceneError> {
        let (scene, clock) = (self.system.scene.clone(), self.system.state.clock);
        let cut_short = matches!(self.between, Between::After(_));
        if cut_short {
            self.system.state.clock.tick += 1;
            self.system.state.clock.restart_from_now(clock.step);
        }
        self.safe.complete(&self.system);
        self.system.apply(&command).inspect_err(|_| self.system.state.clock = clock)?;
        self.between = Between::No;
        self.revision += u64::from(!Arc::ptr_eq(&scene, &self.system.scene));
        let state = &mut self.system.state;
        self.history.drop_future(state);
        self.log.truncate((state.applied - self.forgotten) as usize);
        self.log.push(Logged {
            tick: state.clock.tick,
            time: cut_short.then_some(clock.time),
            command,
        });
        state.applied += 1;
        Ok(())
    }

    /// Applies [`Command::Set`].
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<(), SceneError> {
        self.apply(Command::Set { path: path.to_owned(), value: value.into() })
    }

    /// Sets a title, a description, or a value of the view or of a style, in the first scene too. That
    /// is no command, so what lies ahead stays; but a [`seek`](Self::seek) may bring back the old value.
    pub fn dress(&mut self, path: &str, value: &Value) -> Result<(), SceneError> {
        let at = self.scene().address(path)?;
        if !matches!(at.section, "title" | "description" | "view") && at.key() != "style" {
            return Err(SceneError::new(path, "bears on the run, so it takes a command"));
        }
        Arc::make_mut(&mut self.system.scene).set(path, value)?;
        // The first scene may not have the item yet.
        let _ = Arc::make_mut(&mut self.first_scene).set(path, value);
        self.revision += 1;
        Ok(())
    }

    /// Applies [`Command::Nudge`] to the velocity alone.
    pub fn kick(
        &mut self,
        target: impl Into<Target>,
        velocity: impl Into<Vector>,
    ) -> Result<(), SceneError> {
        self.apply(Command::Nudge {
            target: target.into(),
            by: Vector::default(),
            velocity: velocity.into(),
        })
    }

    /// The whole ticks taken so far.
    pub fn tick(&self) -> u64 {
        self.system.state.clock.tick
    }

    /// The same, and one more if [`run_until`](Self::run_until) stopped between two.
    pub fn steps(&self) -> u64 {
        self.tick() + u64::from(matches!(self.between, Between::After(_)))
    }

    /// The scene time.
    pub fn time(&self) -> f64 {
        if let Between::Nearly(time) = self.between { time } else { self.system.state.clock.time }
    }

    /// The scene time in one tick.
    pub fn tick_length(&self) -> f64 {
        self.system.state.clock.step
    }

    /// The scene time that a second of play should take.
    pub fn speed(&self) -> f64 {
        default_speed(self.scene(), self.tick_length())
    }

    /// 2 or 3.
    pub fn dimensions(&self) -> usize {
        self.system.dimensions
    }

    /// A digest of the state, by which to tell whether two runs agree in every bit.
    pub fn hash(&self) -> Hash {
        self.system.state.hash()
    }

    /// The scene, with every edit so far.
    pub fn scene(&self) -> &Scene {
        &self.system.scene
    }

    /// The scene that the log starts from.
    pub fn first_scene(&self) -> &Scene {
        &self.first_scene
    }

    /// Changes whenever [`scene`](Self::scene) may have, and when the run goes back in time.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The commands so far, and those to come after a seek or in a replay.
    pub fn log(&self) -> &[Logged] {
        &self.log
    }

    /// The particles that are alive.
    pub fn particles(&self) -> &Particles {
        &self.system.state.particles
    }

    /// The name of the particle at an index, if it has one.
    pub fn name(&self, index: usize) -> Option<&str> {
        self.system.name(index)
    }

    /// The ascending indices of the particles that an id or a name stands for.
    pub fn find(&self, target: &Target) -> Result<Vec<usize>, SceneError> {
        self.system.find(target)
    }

    /// How a spring in the scene would name the particle at an index: a body, or a member of a
    /// named lattice or cloud.
    pub fn address(&self, index: usize) -> Option<Target> {
        let (state, scene) = (&self.system.state, self.scene());
        let (id, (list, item)) = (state.particles.id[index], state.particles.source[index].item());
        let place =
            |first: u64, count: usize| id.checked_sub(first).filter(|&place| place < count as u64);
        let name = match list {
            "bodies" => {
                return Some(self.name(index).map_or(Target::Id(item as u64), Target::from));
            }
            "lattices" => {
                let lattice = &scene.lattices[item];
                let [i, j, k] =
                    lattice.cell_of(place(state.lattice_ids[item], lattice.count())? as usize);
                let layer = if lattice.size.len() == 3 { format!(",{k}") } else { String::new() };
                format!("{}[{i},{j}{layer}]", lattice.name.as_ref()?)
            }
            "clouds" => {
                let cloud = &scene.clouds[item];
                format!(
                    "{}[{}]",
                    cloud.name.as_ref()?,
                    place(state.cloud_ids[item], cloud.count_in(scene, self.dimensions()))?
                )
            }
            _ => return None,
        };
        Some(Target::Name(name))
    }

    /// The springs that are whole.
    pub fn springs(&self) -> impl Iterator<Item = Bond> {
        self.system.state.strands.iter().flat_map(|strand| {
            let (rest_length, laid_length, source) = (
                self.system.forces.springs.coil(strand).law.rest_length,
                strand.length,
                strand.source,
            );
            (0..strand.count).map(move |k| Bond {
                a: (strand.a + k) as usize,
                b: (strand.b + k) as usize,
                rest_length,
                laid_length,
                source,
            })
        })
    }

    /// The orbit of the particle at one index about that at another.
    pub fn orbit(&self, index: usize, around: usize) -> Elements {
        let (p, g) = (
            self.particles(),
            self.scene().gravity.as_ref().map_or(0.0, |gravity| gravity.g.value()),
        );
        let mass = p.mass[around] + if p.is_free(around) { p.mass[index] } else { 0.0 };
        Elements::of(
            p.position.get(index) - p.position.get(around),
            p.velocity.get(index) - p.velocity.get(around),
            g * mass,
        )
    }

    /// Energy and momentum. It costs about as much as one evaluation of the forces.
    pub fn ledger(&mut self) -> Ledger {
        self.system.ledger()
    }

    /// How gravity is being summed, if there is any.
    pub fn solver(&mut self) -> Option<SolverReport> {
        self.system.forces.solver(&self.system.state)
    }

    /// Starts or stops collecting [`events`](Self::events).
    pub fn watch_events(&mut self, watched: bool) {
        self.system.events.watched = watched;
    }

    /// What happened during the last call of [`step`](Self::step) or [`run_until`](Self::run_until).
    pub fn events(&self) -> &[Event] {
        &self.system.events.list
    }

    /// With `false`, old commands are dropped, so that memory stays level through hours of dragging.
    /// The run can then no longer be replayed or rewound.
    pub fn keep_log(&mut self, kept: bool) {
        self.keeps_log = kept;
    }

    /// With `false`, the sums that only the ledger's flows need are skipped. The motion is the same
    /// to the bit, but `flows`, `remainder` and `error` mean nothing until a restart.
    pub fn keep_books(&mut self, kept: bool) {
        self.system.keeps_books = kept;
    }
}

fn start(scene: Arc<Scene>, forces: Vec<Box<dyn Force>>) -> System {
    let state = State::of(&scene);
    let mut system = System::new(scene, state, forces);
    system.put_in_place();
    system.state.clock.step = tick_length(&mut system);
    system.open_books();
    system
}
