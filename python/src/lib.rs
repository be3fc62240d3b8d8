//! The native half of the Python package. `package/corpuscle/_native.pyi` gives its types.

mod arrays;
mod engine;
mod errors;
mod ledger;
mod notebook;
mod pace;
mod recording;
mod scene;
mod values;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use corpuscle::limits;
    use corpuscle_formats::{gallery::SCENES, table};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{engine::Engine, ledger::Ledger, recording::Recording, scene::Scene};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const SCENE_BYTES: usize = limits::SCENE_BYTES;
    #[pymodule_export]
    const TABLE_BYTES: usize = table::TABLE_BYTES;

    /// The names of the scenes that come with Corpuscle.
    #[pyfunction]
    fn gallery() -> Vec<&'static str> {
        SCENES.iter().map(|scene| scene.0).collect()
    }

    #[pyfunction]
    fn is_checkpoint(start: &[u8]) -> bool {
        corpuscle::is_checkpoint(start)
    }

    /// The cores that this process may use, within any limit of its container or batch job.
    #[pyfunction]
    fn cores() -> PyResult<usize> {
        Ok(std::thread::available_parallelism()?.get())
    }
}
