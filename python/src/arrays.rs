//! Columns of the engine as NumPy arrays, which own their memory.

use corpuscle::Vectors;
use numpy::ndarray::{Array2, Dimension};
use numpy::{Element, PyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

pub type Column<'py, T> = Bound<'py, PyArray1<T>>;
pub type Rows<'py> = Bound<'py, PyArray2<f64>>;

/// Appends each vector's first `dimensions` components.
pub fn push_rows(rows: &mut Vec<f64>, vectors: &Vectors, dimensions: usize) {
    let [x, y, z] = [0, 1, 2].map(|axis| &vectors[axis]);
    if dimensions == 2 {
        rows.extend(x.iter().zip(y).flat_map(|(&x, &y)| [x, y]));
    } else {
        rows.extend(x.iter().zip(y).zip(z).flat_map(|((&x, &y), &z)| [x, y, z]));
    }
}

pub fn shaped(py: Python, rows: Vec<f64>, width: usize) -> Rows {
    let array = Array2::from_shape_vec((rows.len() / width, width), rows);
    PyArray2::from_owned_array(py, array.expect("the rows are whole"))
}

pub fn rows<'py>(py: Python<'py>, vectors: &Vectors, dimensions: usize) -> Rows<'py> {
    let mut rows = Vec::new();
    push_rows(&mut rows, vectors, dimensions);
    read_only(shaped(py, rows, dimensions))
}

pub fn column<T: Element>(py: Python, values: Vec<T>) -> Column<T> {
    read_only(PyArray1::from_vec(py, values))
}

/// A write to a copy would change nothing, so it is made an error.
fn read_only<T: Element, D: Dimension>(array: Bound<PyArray<T, D>>) -> Bound<PyArray<T, D>> {
    array.readwrite().make_nonwriteable();
    array
}
