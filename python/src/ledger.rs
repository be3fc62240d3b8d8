//! The ledger as a Python object.

use corpuscle_formats::output::csv::ledger_entries;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

/// Where the energy is and where it went: `total = initial + sum(flows.values()) + remainder`.
///
/// `dict(ledger)` is one flat row, with the columns of the command's `--ledger` file.
#[pyclass(frozen, mapping, module = "corpuscle")]
pub struct Ledger(pub corpuscle::Ledger);

#[pymethods]
impl Ledger {
    /// For unpickling.
    #[new]
    fn new(fields: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(pythonize::depythonize(fields)?))
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>,)> {
        Ok((pythonize::pythonize(py, &self.0)?,))
    }

    /// Of the free particles.
    #[getter]
    fn kinetic(&self) -> f64 {
        self.0.kinetic
    }

    /// The sum of `potentials`.
    #[getter]
    fn potential(&self) -> f64 {
        self.0.potential
    }

    /// Kinetic and potential.
    #[getter]
    fn total(&self) -> f64 {
        self.0.total
    }

    /// The total at the start.
    #[getter]
    fn initial(&self) -> f64 {
        self.0.initial
    }

    /// The change that nothing accounts for: numerical error.
    #[getter]
    fn remainder(&self) -> f64 {
        self.0.remainder
    }

    /// The size of the remainder over that of the run's energies.
    #[getter]
    fn error(&self) -> f64 {
        self.0.error
    }

    /// The potential energy of each force.
    #[getter]
    fn potentials<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.potentials.entries().into_py_dict(py)
    }

    /// Energy that has entered (positive) or left (negative), by cause.
    #[getter]
    fn flows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.flows.entries().into_py_dict(py)
    }

    /// Of all particles.
    #[getter]
    fn momentum(&self) -> (f64, f64, f64) {
        self.0.momentum.into()
    }

    /// About the origin.
    #[getter]
    fn angular_momentum(&self) -> (f64, f64, f64) {
        self.0.angular_momentum.into()
    }

    /// The names of the flat row's columns.
    fn keys(&self) -> Vec<String> {
        ledger_entries(&self.0).into_iter().map(|entry| entry.0).collect()
    }

    fn __getitem__(&self, key: &str) -> PyResult<f64> {
        let found = ledger_entries(&self.0).into_iter().find(|entry| entry.0 == key);
        found.map(|entry| entry.1).ok_or_else(|| PyKeyError::new_err(key.to_owned()))
    }

    fn __repr__(&self) -> String {
        let corpuscle::Ledger { kinetic, potential, total, error, .. } = self.0;
        format!(
            "Ledger(kinetic={kinetic:?}, potential={potential:?}, total={total:?}, error={error:.1e})"
        )
    }
}
