//! A running scene: the base of `corpuscle.Simulation`, which adds files, trajectories and display.

use std::sync::{Mutex, PoisonError};

use corpuscle::{Command, Particles, SceneError, Simulation, Target, Value, scene::read};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyBytes, PyMapping};
use pythonize::pythonize;

use crate::arrays::{Column, Rows, column, rows};
use crate::errors::{failed, refused, wrong};
use crate::ledger::Ledger;
use crate::notebook;
use crate::pace::{Goal, Paced};
use crate::scene::{Scene, start};
use crate::values::{settings, value};

/// Ticks since time 0. More could not be told apart by their times.
const MOST_TICKS: f64 = 1e15;

/// The lock is free between the stretches of a run, so that other threads and signal handlers can
/// read or save the simulation.
#[pyclass(frozen, subclass, module = "corpuscle._native")]
pub struct Engine(Mutex<Paced>);

impl Engine {
    pub fn read<T>(&self, py: Python, look: impl FnOnce(&Simulation) -> T) -> T {
        look(&self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner).sim)
    }

    /// Works without the GIL.
    fn work<T: Send>(&self, py: Python, job: impl FnOnce(&mut Paced) -> T + Send) -> T {
        py.detach(|| job(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// Repeats `slice` until it says that it is done, or Python raises.
    pub fn drive(
        &self,
        py: Python,
        progress: Option<&Bound<PyAny>>,
        mut slice: impl FnMut(&mut Paced) -> PyResult<bool> + Send,
    ) -> PyResult<()> {
        loop {
            let is_done = self.work(py, |paced| paced.stretch(&mut slice))?;
            progress.map(|report| report.call1((self.time(py),))).transpose()?;
            if is_done {
                return Ok(());
            }
            py.check_signals()?;
        }
    }

    fn command(&self, py: Python, command: Command) -> PyResult<()> {
        self.work(py, |paced| {
            paced.forget_speed();
            paced.sim.apply(command).map_err(refused)
        })
    }

    fn column<'py>(&self, py: Python<'py>, of: fn(&Particles) -> &[f64]) -> Column<'py, f64> {
        column(py, self.read(py, |sim| of(sim.particles()).to_vec()))
    }
}

/// Before anything has happened, settings change the scene; after that they are commands.
fn changed(mut sim: Simulation, settings: Vec<(String, Value)>) -> Result<Simulation, SceneError> {
    if sim.steps() == 0 && sim.log().is_empty() && !settings.is_empty() {
        return start(sim.scene().clone(), &settings);
    }
    settings.into_iter().try_for_each(|(path, value)| sim.set(&path, value))?;
    Ok(sim)
}

#[derive(FromPyObject)]
enum Source<'py> {
    Scene(Bound<'py, Scene>),
    Checkpoint(Bound<'py, PyBytes>),
    Running(Bound<'py, Engine>),
}

#[pymethods]
impl Engine {
    #[new]
    fn new(py: Python, source: Source, changes: &Bound<PyMapping>) -> PyResult<Self> {
        let changes = settings(changes)?;
        let sim = match source {
            Source::Scene(scene) => {
                let scene = scene.get();
                py.detach(|| scene.start(&changes))
            }
            Source::Checkpoint(bytes) => {
                let bytes = bytes.as_bytes();
                let resumed = || {
                    Simulation::resume(bytes)
                        .map_err(|error| SceneError::new("", error.to_string()))
                };
                py.detach(|| changed(resumed()?, changes))
            }
            Source::Running(other) => {
                let copy = other.get().work(py, |paced| paced.sim.clone());
                py.detach(|| changed(copy, changes))
            }
        };
        Ok(Self(Mutex::new(Paced::new(sim.map_err(refused)?))))
    }

    /// Takes `n` ticks. If one fails, or on Ctrl-C, the simulation is left at the last whole tick.
    #[pyo3(signature = (n = 1.0), text_signature = "($self, n=1)")]
    fn step(&self, py: Python, n: f64) -> PyResult<()> {
        if n.fract() != 0.0 || !(0.0..=MOST_TICKS).contains(&n) {
            return Err(wrong(
                "n",
                format!("must be a whole number from 0 to {MOST_TICKS:e}, but is {n}"),
            ));
        }
        let mut end = None;
        self.drive(py, None, |paced| {
            let end = *end.get_or_insert(paced.sim.tick() + n as u64);
            paced.approach(Goal::Tick(end)).map_err(failed)
        })
    }

    /// Runs to exactly the time `until`. Stopping on the way never changes what follows.
    ///
    /// `progress` is called with the time reached, about 25 times a second. What it raises stops
    /// the run.
    #[pyo3(signature = (until, *, progress = None))]
    fn run(&self, py: Python, until: f64, progress: Option<&Bound<PyAny>>) -> PyResult<()> {
        self.check_time(py, "until", until)?;
        self.drive(py, progress, |paced| paced.approach(Goal::Time(until)).map_err(failed))
    }

    /// Goes back to time 0, and keeps every value that was set.
    fn restart(&self, py: Python) {
        self.work(py, |paced| {
            paced.forget_speed();
            paced.sim.restart();
        });
    }

    /// The scene's value at a path such as `gravity.G`. For a body's position, that is its start.
    fn get<'py>(&self, py: Python<'py>, path: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.read(py, |sim| sim.scene().get(path)).map_err(refused)?)?)
    }

    /// Changes the value at a path such as `bodies.moon.mass`, now. A refused one changes nothing.
    fn set(&self, py: Python, path: String, value: &Bound<PyAny>) -> PyResult<()> {
        self.command(py, Command::Set { value: self::value(value, &path)?, path })
    }

    /// Appends to one of the scene's lists, now: `sim.add("bodies", {"position": [1, 0]})`.
    fn add(&self, py: Python, list: String, value: &Bound<PyAny>) -> PyResult<()> {
        self.command(py, Command::Add { value: self::value(value, &list)?, list })
    }

    /// Applies any command: `sim.apply({"nudge": {"target": "moon", "velocity": [0, 1]}})`.
    fn apply(&self, py: Python, command: &Bound<PyAny>) -> PyResult<()> {
        self.command(py, read(&value(command, "")?).map_err(refused)?)
    }

    /// Energy and momentum. It costs about as much as one evaluation of the forces.
    fn ledger(&self, py: Python) -> Ledger {
        Ledger(self.work(py, |paced| paced.sim.ledger()))
    }

    /// How gravity is summed, and its error as measured on a sample now. `None` without gravity.
    fn solver<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.work(py, |paced| paced.sim.solver()))?)
    }

    /// The row in the arrays of the particle with that name or id.
    fn index(&self, py: Python, particle: &Bound<PyAny>) -> PyResult<usize> {
        let target: Target = read(&value(particle, "")?).map_err(refused)?;
        match self.read(py, |sim| sim.find(&target)).map_err(refused)?[..] {
            [index] => Ok(index),
            ref group => {
                Err(wrong("", format!("{particle:?} names {} particles, not one", group.len())))
            }
        }
    }

    /// The orbital elements of one particle about another, each by name or id. Angles are degrees.
    fn orbit<'py>(
        &self,
        py: Python<'py>,
        particle: &Bound<PyAny>,
        around: &Bound<PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (index, around) = (self.index(py, particle)?, self.index(py, around)?);
        Ok(pythonize(py, &self.read(py, |sim| sim.orbit(index, around)))?)
    }

    /// The whole simulation as bytes, from which `Simulation(...)` goes on bit for bit.
    fn checkpoint<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.work(py, |paced| paced.sim.checkpoint()))
    }

    /// What the scene does that its author may not expect, such as a step that is not stable.
    fn warnings(&self, py: Python) -> Vec<String> {
        self.work(py, |paced| paced.sim.warnings())
    }

    /// Raises unless a run can get to the time, which is the argument of that name.
    #[pyo3(name = "_check_time")]
    fn check_time(&self, py: Python, name: &str, time: f64) -> PyResult<()> {
        let (now, tick) = self.read(py, |sim| (sim.time(), sim.tick_length()));
        if time.is_nan() || time / tick > MOST_TICKS {
            Err(wrong(
                name,
                format!("{time:?} is not within the limit of {MOST_TICKS:e} ticks of {tick}"),
            ))
        } else if time < now * (1.0 - 4.0 * f64::EPSILON) {
            Err(wrong(name, format!("{time} is past: the simulation is at time {now}")))
        } else {
            Ok(())
        }
    }

    /// The page that plays it, if this build has the element.
    fn _page(&self, py: Python) -> Option<String> {
        self.work(py, |paced| notebook::page(&paced.sim))
    }

    /// The scene time.
    #[getter]
    fn time(&self, py: Python) -> f64 {
        self.read(py, Simulation::time)
    }

    /// The ticks so far, with any shorter last one.
    #[getter]
    fn steps(&self, py: Python) -> u64 {
        self.read(py, Simulation::steps)
    }

    /// The scene time in one tick.
    #[getter]
    fn tick_length(&self, py: Python) -> f64 {
        self.read(py, Simulation::tick_length)
    }

    /// 2 or 3.
    #[getter]
    fn dimensions(&self, py: Python) -> usize {
        self.read(py, Simulation::dimensions)
    }

    /// How many particles are alive.
    #[getter]
    fn count(&self, py: Python) -> usize {
        self.read(py, |sim| sim.particles().len())
    }

    /// A digest of the state. It is the same in the command and in the browser.
    #[getter]
    fn hash(&self, py: Python) -> String {
        self.read(py, Simulation::hash).to_string()
    }

    /// The scene as a new dict, with every value that was set, and without defaults.
    #[getter]
    fn scene<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.read(py, |sim| sim.scene().to_value()))?)
    }

    /// A read-only copy, of shape `(count, dimensions)`.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> Rows<'py> {
        self.read(py, |sim| rows(py, &sim.particles().position, sim.dimensions()))
    }

    /// A read-only copy, of shape `(count, dimensions)`.
    #[getter]
    fn velocities<'py>(&self, py: Python<'py>) -> Rows<'py> {
        self.read(py, |sim| rows(py, &sim.particles().velocity, sim.dimensions()))
    }

    /// A read-only copy.
    #[getter]
    fn masses<'py>(&self, py: Python<'py>) -> Column<'py, f64> {
        self.column(py, |particles| &particles.mass)
    }

    /// A read-only copy.
    #[getter]
    fn radii<'py>(&self, py: Python<'py>) -> Column<'py, f64> {
        self.column(py, |particles| &particles.radius)
    }

    /// Ascending, and never used again. The scene's `bodies` come first, from 0.
    #[getter]
    fn ids<'py>(&self, py: Python<'py>) -> Column<'py, i64> {
        column(py, self.read(py, |sim| sim.particles().id.iter().map(|&id| id as i64).collect()))
    }

    /// `None` where a particle has no name.
    #[getter]
    fn names(&self, py: Python) -> Vec<Option<String>> {
        let name = |sim: &Simulation, index| sim.name(index).map(str::to_owned);
        self.read(py, |sim| (0..sim.particles().len()).map(|index| name(sim, index)).collect())
    }
}
