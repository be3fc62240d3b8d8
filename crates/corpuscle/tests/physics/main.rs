//! The engine, tested through its public interface. Expected values come from closed forms,
//! published figures and plain slow references. `--nocapture` prints the measured figures.

mod commands;
mod contacts;
mod emitters;
mod gravity;
mod integrators;
mod matter;
mod properties;
mod published;
mod replay;
mod scenes;
mod tree;

use corpuscle::scene::{Body, Gravity};
use corpuscle::{Scene, Simulation, Vec3};

fn scene(text: &str) -> Scene {
    Scene::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

fn load(text: &str) -> Simulation {
    Simulation::new(scene(text)).unwrap()
}

/// A scene with some values changed, each given as JSON.
fn load_with(text: &str, changes: &[(&str, &str)]) -> Simulation {
    let mut scene = scene(text);
    for (path, value) in changes {
        scene.set(path, &value.parse().unwrap()).unwrap();
    }
    Simulation::new(scene).unwrap()
}

fn command(sim: &mut Simulation, json: &str) {
    sim.apply(corpuscle::scene::read(&json.parse().unwrap()).unwrap())
        .unwrap_or_else(|error| panic!("{json}: {error}"));
}

/// The bodies of a reference table.
fn table(name: &str) -> Vec<Body> {
    let text = std::fs::read_to_string(format!(
        "{}/tests/reference/{name}.csv",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    let body = |line: &str| {
        let (name, numbers) = line.split_once(',').unwrap();
        let n: Vec<f64> = numbers.split(',').map(|number| number.parse().unwrap()).collect();
        let (position, velocity) = ([n[1], n[2], n[3]].into(), [n[4], n[5], n[6]].into());
        Body { name: Some(name.into()), mass: n[0], position, velocity, ..Body::default() }
    };
    text.lines().skip(1).map(body).collect()
}

fn gravitating(name: &str, g: f64) -> Simulation {
    Simulation::new(Scene {
        bodies: table(name),
        gravity: Some(Gravity::new(g)),
        ..Scene::default()
    })
    .unwrap()
}

fn position(sim: &Simulation, index: usize) -> Vec3 {
    sim.particles().position.get(index)
}

fn velocity(sim: &Simulation, index: usize) -> Vec3 {
    sim.particles().velocity.get(index)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within:e} of {expected}");
}

#[track_caller]
fn assert_at(found: Vec3, [x, y]: [f64; 2], within: f64) {
    assert!(
        (found - Vec3::new(x, y, 0.0)).length() <= within,
        "{found:?} is not within {within:e} of ({x}, {y})"
    );
}

/// Prints a measured error beside its bound, and holds it to that.
#[track_caller]
fn report(what: &str, error: f64, bound: f64) {
    println!("{what}: {error:.1e} (bound {bound:e})");
    assert!(error <= bound, "{what}: {error:e} is over {bound:e}");
}

/// The largest energy error at the end of each of so many ticks.
fn worst_error(sim: &mut Simulation, ticks: u32) -> f64 {
    (0..ticks).fold(0.0, |worst, _| {
        sim.step(1).unwrap();
        let error = sim.ledger().error;
        assert!(error.is_finite());
        error.max(worst)
    })
}
