//! The engine's errors as the exceptions of `corpuscle._errors`.

use std::fmt::Display;

use pyo3::{PyErr, import_exception};

import_exception!(corpuscle._errors, SceneError);
import_exception!(corpuscle._errors, RunError);

pub fn refused(error: corpuscle::SceneError) -> PyErr {
    let (line, column) = error.place.map(|place| (place.line, place.column)).unzip();
    SceneError::new_err((error.to_string(), error.path, line, column))
}

/// A mistake in the argument or field of that name.
pub fn wrong(name: &str, message: impl Display) -> PyErr {
    refused(corpuscle::SceneError::new(name, message.to_string()))
}

pub fn failed(error: corpuscle::RunError) -> PyErr {
    RunError::new_err((error.to_string(), error.tick, error.time))
}
