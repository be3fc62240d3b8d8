//! Each integrator has its order, and `auto` is right whatever the tick.

use crate::*;
use corpuscle::Cause;
use std::f64::consts::{PI, TAU};

const KEPLER: &str =
    r#"{ "gravity": { "G": 1 }, "bodies": [{}, { "mass": 0, "orbit": { "eccentricity": 0.3 } }] }"#;
const DAMPED: &str = r#"{ "drag": { "rate": 0.2 }, "bodies": [{ "pinned": true }, { "position": [1, 0] }],
                          "springs": [{ "between": [0, 1], "rest_length": 0 }] }"#;
const SPHERES: &str = r#"{ "time": { "step": 2 }, "lattices": [{ "name": "net", "spacing": 44, "stiffness": 0.3, "rest_ratio": 0,
                           "pin": ["left", "right", "top", "bottom"] }] }"#;

fn order(scene: &str, integrator: &str, until: f64, exact: Vec3) -> f64 {
    let error = |steps: f64| {
        let mut sim = load_with(
            scene,
            &[
                ("time.integrator", &format!("{integrator:?}")),
                ("time.step", &(until / steps).to_string()),
            ],
        );
        sim.run_until(until).unwrap();
        (position(&sim, 1) - exact).length()
    };
    let steps = if integrator.ends_with('4') { 200.0 } else { 2000.0 };
    libm::log2(error(steps) / error(2.0 * steps))
}

#[test]
fn each_fixed_step_integrator_has_its_order() {
    // Kepler's equation at an eccentric anomaly of 2.
    let (time, orbit) = (
        2.0 - 0.3 * libm::sin(2.0),
        Vec3::new(libm::cos(2.0) - 0.3, 0.91_f64.sqrt() * libm::sin(2.0), 0.0),
    );
    let w = 0.99_f64.sqrt();
    let damped =
        Vec3::unit(0) * (libm::exp(-0.5) * (libm::cos(5.0 * w) + 0.1 / w * libm::sin(5.0 * w)));
    for (integrator, expected) in [
        ("euler", 1.0),
        ("symplectic-euler", 1.0),
        ("verlet", 2.0),
        ("rk4", 4.0),
        ("yoshida4", 4.0),
    ] {
        let found =
            [order(KEPLER, integrator, time, orbit), order(DAMPED, integrator, 5.0, damped)];
        println!("{integrator}: order {:.2} on an orbit, {:.2} with drag", found[0], found[1]);
        found.into_iter().for_each(|found| assert_near(found, expected, 0.15));
    }
}

#[test]
fn gauss_radau_follows_friction_and_books_it() {
    let mut sim = load_with(DAMPED, &[("time.integrator", r#""gauss-radau""#), ("time.step", "1")]);
    sim.run_until(5.0).unwrap();
    let w = 0.99_f64.sqrt();
    assert_near(
        position(&sim, 1).x,
        libm::exp(-0.5) * (libm::cos(5.0 * w) + 0.1 / w * libm::sin(5.0 * w)),
        1e-14,
    );
    assert!(sim.ledger().error < 1e-13);
}

#[test]
fn gauss_radau_does_not_stall_on_springs_at_rest() {
    let mut sim = load(
        r#"{ "time": { "integrator": "gauss-radau" }, "lattices": [{ "origin": [0.1, 7], "spacing": 0.3, "diagonals": true }] }"#,
    );
    sim.step(100).unwrap();
    assert!(sim.ledger().kinetic < 1e-25);
}

#[test]
fn euler_multiplies_an_oscillators_energy_each_step() {
    let mut sim = load_with(
        DAMPED,
        &[("drag.rate", "0"), ("time.integrator", r#""euler""#), ("time.step", "0.1")],
    );
    sim.step(100).unwrap();
    assert_near(sim.ledger().total, 0.5 * libm::pow(1.01, 100.0), 1e-12);
}

#[test]
fn auto_is_right_with_a_tick_past_the_stability_limit() {
    let mut sim = load_with(SPHERES, &[("lattices.net.modes", r#"[{ "amplitude": [0, 10] }]"#)]);
    assert!(sim.warnings().is_empty());
    let swing = 10.0 * libm::sin(4.0 * PI / 9.0) * libm::sin(4.0 * PI / 9.0);
    for tick in 1..=100 {
        sim.step(1).unwrap();
        assert_near(
            position(&sim, 44).y - 176.0,
            swing * libm::cos(TAU * 2.0 * f64::from(tick) / 23.3563),
            0.1,
        );
    }
    let mut plucked = load(SPHERES);
    command(&mut plucked, r#"{ "nudge": { "target": "net[3,4]", "by": [60, 20] } }"#);
    report("a plucked lattice at tick 2, energy", worst_error(&mut plucked, 500), 1e-3);
}

#[test]
fn verlet_past_its_limit_warns_then_stops_at_the_last_good_tick() {
    let mut sim = load_with(SPHERES, &[("time.integrator", r#""verlet""#)]);
    assert!(sim.warnings()[0].starts_with("time.step: 2 is above 1.311,"), "{:?}", sim.warnings());
    command(&mut sim, r#"{ "nudge": { "target": "net[3,4]", "by": [1, 0] } }"#);
    let mut twin = sim.clone();
    let error = sim.step(10_000).unwrap_err();
    assert!(
        matches!(&error.cause, Cause::NotFinite(particle) if particle.contains("lattices.0")),
        "{error}"
    );
    assert!(error.to_string().starts_with(&format!("tick {} ", sim.tick() + 1)));
    assert!(sim.particles().velocity.iter().all(Vec3::is_finite));
    twin.step(sim.tick()).unwrap();
    assert_eq!(twin.hash(), sim.hash());
    assert!(twin.step(1).is_err());
    assert!(
        load_with(SPHERES, &[("time.integrator", r#""verlet""#), ("time.step", "1.3")])
            .warnings()
            .is_empty()
    );
}

#[test]
fn auto_stays_right_when_a_slider_stiffens_the_springs() {
    let mut sim = load_with(SPHERES, &[("time.step", "0.1")]);
    command(&mut sim, r#"{ "nudge": { "target": "net[3,4]", "by": [60, 20] } }"#);
    sim.step(50).unwrap();
    sim.set("lattices.net.stiffness", 3000.0).unwrap();
    report("after a 10,000-fold stiffening, energy", worst_error(&mut sim, 100), 1e-3);
}

#[test]
fn a_spring_too_stiff_to_follow_is_refused_at_once() {
    let mut sim = load_with(DAMPED, &[("springs.0.stiffness", "1e30"), ("time.step", "1")]);
    assert!(matches!(sim.step(1).unwrap_err().cause, Cause::TooFine(_)));
    assert_eq!(sim.tick(), 0);
}

#[test]
fn a_steady_step_allocates_nothing() {
    let gas = r#"{ "box": { "min": [0, 0], "max": [9, 9] }, "collisions": {}, "clouds": [{ "shape": "gas", "radius": 0.2 }] }"#;
    let cluster = r#"{ "gravity": { "G": 1, "softening": 0.2 }, "clouds": [{ "shape": "plummer", "count": 50, "total_mass": 1 }] }"#;
    let sparks = r#"{ "field": {}, "emitters": [{ "rate": 600, "lifetime": 0.5 }] }"#;
    for text in [KEPLER, DAMPED, SPHERES, gas, cluster, sparks] {
        let mut sim = load(text);
        (0..10).for_each(|_| sim.step(200).unwrap());
        assert_eq!(allocation_counter::measure(|| sim.step(200).unwrap()).count_total, 0, "{text}");
    }
}
