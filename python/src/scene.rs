//! A scene on its way to a simulation: read, and perhaps given other bodies, but not yet validated.

use corpuscle::scene::{self, Body, Vector};
use corpuscle::{SceneError, Value};
use corpuscle_formats::gallery;
use corpuscle_formats::table::{self, Table, TableError};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::{self, refused, wrong};
use crate::values::value;

#[pyclass(frozen, module = "corpuscle._native")]
pub struct Scene {
    draft: corpuscle::Scene,
    /// Where it was read from, to give errors their line.
    text: Option<String>,
}

impl Scene {
    /// A newer format fails on its new keys, and validation says so.
    fn draft(value: &Value) -> Result<corpuscle::Scene, SceneError> {
        scene::read(value).or_else(|_| corpuscle::Scene::from_value(value))
    }

    /// Starts the scene with some values changed, as the command's `--set` does.
    pub fn start(&self, settings: &[(String, Value)]) -> Result<corpuscle::Simulation, SceneError> {
        start(self.draft.clone(), settings).map_err(|error| match &self.text {
            Some(text) if self.draft.validate().is_err_and(|own| own == error) => {
                error.located(text)
            }
            _ => error,
        })
    }

    /// The table's bodies in place of those of a scene, or else attracting each other.
    fn filled(scene: Option<&Self>, table: Table) -> Result<Self, TableError> {
        let mut draft = scene.map_or_else(|| table.empty_scene(), |scene| scene.draft.clone());
        // A mistake elsewhere may yet be mended by a setting.
        _ = table.fill(&mut draft).validate(&mut draft)?;
        Ok(Self { draft, text: None })
    }
}

pub fn start(
    mut scene: corpuscle::Scene,
    settings: &[(String, Value)],
) -> Result<corpuscle::Simulation, SceneError> {
    settings.iter().try_for_each(|(path, value)| scene.write(path, value))?;
    corpuscle::Simulation::new(scene)
}

/// A data frame comes as text with a header, but its user knows it by rows from 0.
fn table_error(error: TableError, is_frame: bool) -> PyErr {
    let TableError { line, message, needs } = &error;
    let text = match line {
        Some(line @ 2..) if is_frame => format!("row {}: {message}", line - 2),
        _ if is_frame => message.clone(),
        _ if needs.is_some() => format!("{error}; read it with pandas, and give the data frame"),
        _ => error.to_string(),
    };
    errors::SceneError::new_err((format!("bodies: {text}"), "bodies", line.filter(|_| !is_frame)))
}

#[pymethods]
impl Scene {
    /// From a dict.
    #[new]
    fn new(scene: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self { draft: Self::draft(&value(scene, "")?).map_err(refused)?, text: None })
    }

    /// From JSON in UTF-8, or in UTF-16 with a byte-order mark.
    #[staticmethod]
    fn parse(py: Python, bytes: &[u8]) -> PyResult<Self> {
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        if is_garbled {
            return Err(wrong("", "this is not UTF-8 text; save the file as UTF-8"));
        }
        let draft = py.detach(|| Self::draft(&text.parse()?).map_err(|error| error.located(&text)));
        Ok(Self { draft: draft.map_err(refused)?, text: Some(text.into_owned()) })
    }

    #[staticmethod]
    fn from_gallery(py: Python, name: &str) -> PyResult<Option<Self>> {
        gallery::find(name).map(|text| Self::parse(py, text.as_bytes())).transpose()
    }

    /// Returns the table's notes too.
    #[staticmethod]
    fn with_table(
        py: Python,
        scene: Option<&Self>,
        bytes: &[u8],
        is_frame: bool,
    ) -> PyResult<(Self, Vec<String>)> {
        let options = table::Options {
            decimal: is_frame.then_some(table::Decimal::Point),
            ..Default::default()
        };
        let read = || {
            let mut table = table::read(bytes, &options)?;
            let notes = std::mem::take(&mut table.notes);
            Ok((Self::filled(scene, table)?, notes))
        };
        py.detach(read).map_err(|error| table_error(error, is_frame))
    }

    /// The arrays are of one length, and vectors have two or three components.
    #[staticmethod]
    fn with_arrays(
        scene: Option<&Self>,
        positions: PyReadonlyArray2<f64>,
        velocities: PyReadonlyArray2<f64>,
        masses: PyReadonlyArray1<f64>,
        radii: Option<PyReadonlyArray1<f64>>,
        names: Option<Vec<Option<String>>>,
    ) -> PyResult<Self> {
        let (positions, velocities, masses) =
            (positions.as_array(), velocities.as_array(), masses.as_array());
        let radii = radii.as_ref().map(|radii| radii.as_array());
        let mut names = names.into_iter().flatten();
        let vector = |rows: numpy::ndarray::ArrayView2<f64>, i: usize| Vector {
            x: rows[[i, 0]],
            y: rows[[i, 1]],
            z: rows.get([i, 2]).copied(),
        };
        let body = |i: usize| Body {
            name: names.next().flatten(),
            mass: masses[i],
            radius: radii.map_or(0.0, |radii| radii[i]),
            position: vector(positions, i),
            velocity: vector(velocities, i),
            ..Body::default()
        };
        Self::filled(scene, Table::of((0..masses.len()).map(body).collect(), radii.is_some()))
            .map_err(|error| table_error(error, false))
    }

    /// Raises if the path leads nowhere.
    fn get<'py>(&self, py: Python<'py>, path: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &self.draft.get(path).map_err(refused)?)?)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyAny>,))> {
        Ok((py.get_type::<Self>(), (pythonize::pythonize(py, &self.draft.to_value())?,)))
    }
}
