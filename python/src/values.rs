//! Python's dicts, lists, arrays and numbers as the scene's JSON values.

use corpuscle::{SceneError, Value, limits};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyInt, PyMapping, PySequence, PyString};

use crate::errors::refused;

/// The value of an object that is meant for `path`, which errors name.
pub fn value(object: &Bound<PyAny>, path: &str) -> PyResult<Value> {
    read(object, 0)
        .map_err(|error| refused(if path.is_empty() { error } else { error.within(path) }))
}

/// Paths and their values, in the order given.
pub fn settings(mapping: &Bound<PyMapping>) -> PyResult<Vec<(String, Value)>> {
    let entries: Vec<(String, Bound<PyAny>)> = mapping.items()?.extract()?;
    entries.into_iter().map(|(path, object)| value(&object, &path).map(|v| (path, v))).collect()
}

fn read(object: &Bound<PyAny>, depth: usize) -> Result<Value, SceneError> {
    let refuse = |message: String| SceneError::new("", message);
    let raised = |error: PyErr| refuse(error.to_string());
    if object.is_none() {
        Ok(Value::Null)
    } else if let Ok(flag) = object.cast::<PyBool>() {
        Ok(flag.is_true().into())
    } else if object.is_instance_of::<PyFloat>() || object.is_instance_of::<PyInt>() {
        object.extract::<f64>().map(Value::Number).map_err(raised)
    } else if let Ok(text) = object.cast::<PyString>() {
        Ok(text.to_str().map_err(raised)?.into())
    } else if depth > limits::NESTING {
        Err(refuse(format!("nested deeper than the limit of {}", limits::NESTING)))
    } else if let Ok(mapping) = object.cast::<PyMapping>() {
        let entries: Vec<(String, Bound<PyAny>)> = mapping
            .items()
            .and_then(|items| items.extract())
            .map_err(|_| refuse("every key must be a string".into()))?;
        let entry = |(key, item): (String, Bound<PyAny>)| {
            let value = read(&item, depth + 1).map_err(|error| error.within(&key))?;
            Ok((key, value))
        };
        entries.into_iter().map(entry).collect::<Result<_, _>>().map(Value::Object)
    } else if object.cast::<PySequence>().is_ok() && !object.is_instance_of::<PyBytes>() {
        let item = |(index, item): (usize, PyResult<Bound<PyAny>>)| {
            read(&item.map_err(raised)?, depth + 1).map_err(|error| error.within(index))
        };
        let items = object.try_iter().map_err(raised)?.enumerate();
        items.map(item).collect::<Result<_, _>>().map(Value::List)
    } else if let Ok(to_list) = object.getattr(intern!(object.py(), "tolist")) {
        // NumPy's arrays and scalars, and pandas' series.
        read(&to_list.call0().map_err(raised)?, depth + 1)
    } else {
        object.extract::<f64>().map(Value::Number).map_err(|_| {
            let kind = object.get_type().name().map(|name| name.to_string()).unwrap_or_default();
            refuse(format!("expected a number, a string, a list or a dict, found a {kind}"))
        })
    }
}
