//! A scene as a page gives it.

use corpuscle::{Scene, SceneError, Value};

/// More would hold a page still for seconds, and take gigabytes that wasm never gives back.
const MOST_PARTICLES: usize = 2_000_000;

/// Reads a scene, with overrides such as `gravity.G = 2; view.background = ivory`, each JSON or else text.
pub fn scene_for_page(text: &str, overrides: &str) -> Result<Scene, SceneError> {
    let mut scene = Scene::parse(text)?;
    for entry in overrides.split(';').map(str::trim).filter(|entry| !entry.is_empty()) {
        let (path, value) =
            entry.split_once('=').ok_or_else(|| SceneError::new(entry, "expected path = value"))?;
        scene.write(path.trim(), &value.parse().unwrap_or_else(|_| Value::from(value.trim())))?;
    }
    scene.validate()?;
    let dimensions = scene.dimensions();
    let clouds = scene.clouds.iter().map(|cloud| cloud.count_in(&scene, dimensions));
    let grouped: usize = clouds.chain(scene.lattices.iter().map(|lattice| lattice.count())).sum();
    if grouped + scene.bodies.len() > MOST_PARTICLES {
        return Err(SceneError::new(
            "",
            format!("the scene has more than the limit of {MOST_PARTICLES} particles for a page"),
        ));
    }
    Ok(scene)
}
