//! Samples of a run, gathered for `corpuscle.Trajectory`.

use std::collections::BTreeMap;

use corpuscle::Simulation;
use corpuscle_formats::output::csv::ledger_entries;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{push_rows, shaped};
use crate::engine::Engine;
use crate::errors::failed;
use crate::pace::{Goal, Paced};

/// Particles times samples: about 6 GB.
const MOST_ROWS: usize = 100_000_000;

/// A row for each particle in each sample, one sample after another.
#[pyclass(module = "corpuscle._native")]
#[derive(Default)]
pub struct Recording {
    dimensions: usize,
    counts: Vec<i64>,
    ids: Vec<i64>,
    masses: Vec<f64>,
    positions: Vec<f64>,
    velocities: Vec<f64>,
    ledgers: Vec<corpuscle::Ledger>,
    names: BTreeMap<u64, String>,
}

fn make_room(rows: usize) -> PyResult<()> {
    if rows <= MOST_ROWS {
        return Ok(());
    }
    Err(PyMemoryError::new_err(format!(
        "particles times samples pass the limit of {MOST_ROWS}; take fewer samples, \
         or stream them to a file with `corpuscle run --trajectory`"
    )))
}

impl Recording {
    fn sample(&mut self, sim: &mut Simulation) -> PyResult<()> {
        make_room(self.ids.len() + sim.particles().len())?;
        self.ledgers.push(sim.ledger());
        let p = sim.particles();
        self.counts.push(p.len() as i64);
        self.ids.extend(p.id.iter().map(|&id| id as i64));
        self.masses.extend(&p.mass);
        push_rows(&mut self.positions, &p.position, self.dimensions);
        push_rows(&mut self.velocities, &p.velocity, self.dimensions);
        Ok(())
    }
}

#[pymethods]
impl Recording {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Runs through the times, which ascend. The samples so far outlast an exception.
    fn fill(
        &mut self,
        py: Python,
        engine: &Engine,
        times: PyReadonlyArray1<f64>,
        progress: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let times = times.as_array().to_vec();
        let particles = engine.read(py, |sim| {
            let named = |(index, &id)| Some((id, sim.name(index)?.to_owned()));
            self.names = sim.particles().id.iter().enumerate().filter_map(named).collect();
            self.dimensions = sim.dimensions();
            sim.particles().len()
        });
        make_room(particles.saturating_mul(times.len()))?;
        engine.drive(py, progress, |paced: &mut Paced| {
            let Some(&time) = times.get(self.counts.len()) else { return Ok(true) };
            if paced.approach(Goal::Time(time)).map_err(failed)? {
                self.sample(&mut paced.sim)?;
            }
            Ok(false)
        })
    }

    /// Hands the samples over, as the arguments of `Trajectory`.
    fn take<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Self { dimensions, counts, ids, masses, positions, velocities, ledgers, names } =
            std::mem::take(self);
        let mut columns: Vec<(String, Vec<f64>)> = Vec::new();
        for ledger in &ledgers {
            for (index, (name, figure)) in ledger_entries(ledger).into_iter().enumerate() {
                match columns.get_mut(index) {
                    Some(column) => column.1.push(figure),
                    None => columns.push((name, vec![figure])),
                }
            }
        }
        let (parts, ledger) = (PyDict::new(py), PyDict::new(py));
        for (name, figures) in columns {
            ledger.set_item(name, PyArray1::from_vec(py, figures))?;
        }
        parts.set_item("counts", PyArray1::from_vec(py, counts))?;
        parts.set_item("ids", PyArray1::from_vec(py, ids))?;
        parts.set_item("masses", PyArray1::from_vec(py, masses))?;
        parts.set_item("positions", shaped(py, positions, dimensions.max(2)))?;
        parts.set_item("velocities", shaped(py, velocities, dimensions.max(2)))?;
        parts.set_item("names", names)?;
        parts.set_item("ledger", ledger)?;
        Ok(parts)
    }
}
