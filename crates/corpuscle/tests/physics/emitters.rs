//! Births, deaths, and the edges of the box.

use crate::*;
use corpuscle::Source;

const FOUNTAIN: &str = r#"{ "field": {}, "box": { "min": [-15, 0], "max": [15, 10], "edges": "remove", "open": "top" },
                            "emitters": [{ "name": "jet", "rate": 200, "speed": [5, 20], "angle": [30, 150] }] }"#;

#[test]
fn each_launched_body_is_on_the_parabola_of_its_own_birth() {
    let mut sim = load(FOUNTAIN);
    sim.run_until(6.0).unwrap();
    let p = sim.particles();
    for i in 0..p.len() {
        assert_near(p.born[i], p.id[i] as f64 / 200.0, 1e-9);
        let (age, g) = (6.0 - p.born[i], Vec3::new(0.0, -9.82, 0.0));
        let launch = velocity(&sim, i) - g * age;
        assert_near(
            (position(&sim, i) - launch * age - g * (0.5 * age * age)).length(),
            0.0,
            1e-11,
        );
        assert!((5.0..20.0).contains(&launch.length()) && launch.y >= 0.5 * launch.length());
    }
    assert_eq!(p.id.last(), Some(&1199));
    assert!(
        p.len() < 600
            && p.position.iter().all(|at| at.y >= 0.0)
            && p.position.iter().any(|at| at.y > 10.0)
    );
    assert!(sim.ledger().error < 1e-12);
}

#[test]
fn an_emitter_starts_again_after_everything_has_gone() {
    let mut sim = load(FOUNTAIN);
    sim.step(60).unwrap();
    sim.set("emitters.jet.enabled", false).unwrap();
    sim.step(600).unwrap();
    assert!(sim.particles().is_empty());
    sim.set("emitters.jet.enabled", true).unwrap();
    sim.step(6).unwrap();
    assert_eq!(sim.particles().len(), 20);
}

#[test]
fn a_rocket_bursts_where_and_when_its_life_ends() {
    let mut sim = load(
        r#"{ "field": {}, "emitters": [{ "total": 1, "angle": 90, "speed": 20, "lifetime": 1.005,
             "burst": { "count": 500, "speed": 3, "inherit": 0, "lifetime": 1 } }] }"#,
    );
    sim.run_until(1.505).unwrap();
    let centre = Vec3::unit(1) * (20.0 * 1.005 - 4.91 * (1.005 * 1.005 + 0.25));
    assert_eq!(sim.particles().source, [Source::Burst(0); 500]);
    sim.particles().position.iter().for_each(|at| assert_near((at - centre).length(), 1.5, 1e-10));
    sim.run_until(2.1).unwrap();
    assert!(sim.particles().is_empty() && sim.ledger().error < 1e-12);
}

#[test]
fn respawning_keeps_the_count_the_density_and_the_temperature() {
    let mut sim = load(
        r#"{ "box": { "min": [0, 0], "max": [30, 10], "edges": "respawn" }, "time": { "step": 0.05 },
             "clouds": [{ "shape": "gas", "density": 10 }] }"#,
    );
    sim.run_until(100.0).unwrap();
    let p = sim.particles();
    assert!(p.len() == 3000 && p.id[1500] > 3000);
    let middle = p
        .position
        .iter()
        .filter(|at| (at.x - 15.0).abs() < 7.5 && (at.y - 5.0).abs() < 2.5)
        .count();
    assert_near(middle as f64, 750.0, 80.0);
    assert_near(sim.ledger().kinetic / 3000.0, 1.0, 0.12);
    assert!(sim.ledger().error < 1e-10);
}

#[test]
fn a_cloud_that_fills_the_box_follows_it() {
    let mut sim = load(
        r#"{ "box": { "min": [0, 0], "max": [10, 10], "edges": "open" }, "clouds": [{ "density": 2 }] }"#,
    );
    sim.step(1).unwrap();
    let first = position(&sim, 0);
    sim.set("box.max", [30.0, 5.0]).unwrap();
    assert_eq!(sim.particles().len(), 300);
    assert_at(position(&sim, 0), [3.0 * first.x, 0.5 * first.y], 1e-12);
}

#[test]
fn wrapping_keeps_particles_inside_and_the_ledger_whole() {
    let mut sim = load(
        r#"{ "field": {}, "box": { "min": [0, 0], "max": [1, 1], "edges": "wrap" }, "bodies": [{ "velocity": [7.25, 0] }] }"#,
    );
    sim.run_until(1.0).unwrap();
    assert_at(position(&sim, 0), [0.25, 0.09], 1e-12);
    assert!(sim.ledger().error < 1e-12);
}
