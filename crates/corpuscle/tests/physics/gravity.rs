//! Gravity: the law, close passes, and what happens at a singularity.

use crate::*;
use corpuscle::{Cause, Random};
use std::f64::consts::TAU;

/// The accelerations that the engine finds, read from one tiny Euler step from rest.
fn accelerations(mut scene: Scene) -> (Simulation, Vec<Vec3>) {
    scene.time = crate::scene(r#"{ "time": { "step": 1, "integrator": "euler" } }"#).time;
    let mut sim = Simulation::new(scene).unwrap();
    sim.step(1).unwrap();
    let found = sim.particles().velocity.iter().collect();
    (sim, found)
}

#[test]
fn every_form_of_the_law_matches_a_plain_double_loop() {
    let laws = [
        (0.0, 0.0, None),
        (0.3, 0.0, None),
        (0.0, 1.5, None),
        (0.2, 0.8, Some(2.5)),
        (0.0, 0.0, Some(3.0)),
    ];
    for (softening, min_distance, cutoff) in laws {
        for (count, size, edges) in [
            (5, "10, 10", "open"),
            (61, "10, 10", "open"),
            (150, "9, 7, 8", "open"),
            (150, "9, 7, 8", "wrap"),
        ] {
            let (zero, wrap) = (if size.len() > 6 { "0, 0, 0" } else { "0, 0" }, edges == "wrap");
            if wrap && cutoff.is_none() {
                continue;
            }
            let mut scene = scene(&format!(
                r#"{{ "box": {{ "min": [{zero}], "max": [{size}], "edges": "{edges}" }},
                     "clouds": [{{ "count": {count}, "mass": [1, 3] }}, {{ "count": 3, "mass": 0 }}] }}"#
            ));
            scene.gravity = Some(Gravity { softening, min_distance, cutoff, ..Gravity::new(2.0) });
            let (sim, found) = accelerations(scene);
            for (i, found) in found.into_iter().enumerate() {
                let mut expected = Vec3::ZERO;
                for j in (0..sim.particles().len()).filter(|&j| j != i) {
                    let apart = corpuscle::nearest_image(
                        position(&sim, j) - position(&sim, i),
                        sim.scene().wrap(),
                    );
                    let r = apart.length().max(min_distance);
                    if cutoff.is_none_or(|cutoff| apart.length() < cutoff) {
                        let force = 2.0 * sim.particles().mass[j] * r
                            / libm::pow(r * r + softening * softening, 1.5);
                        expected += apart / apart.length() * force;
                    }
                }
                assert_near((found - expected).length(), 0.0, 1e-11 * (1.0 + expected.length()));
            }
        }
    }
}

#[test]
fn an_orbit_of_eccentricity_99_percent_keeps_its_energy_for_100_periods() {
    let mut sim = load(
        r#"{ "gravity": { "G": 1 }, "bodies": [{}, { "orbit": { "eccentricity": 0.99, "true_anomaly": 180 } }] }"#,
    );
    let period = sim.orbit(1, 0).period;
    assert_near(period, TAU / 2.0_f64.sqrt(), 1e-12);
    sim.run_until(100.0 * period).unwrap();
    report("eccentricity 0.99, 100 periods, energy", sim.ledger().error, 1e-9);
    assert_at(position(&sim, 1) - position(&sim, 0), [-1.99, 0.0], 1e-8);
}

#[test]
fn a_very_close_pass_far_from_the_origin_keeps_its_energy() {
    let mut sim = load(
        r#"{ "gravity": { "G": 1 }, "bodies": [{ "position": [100, 100] }, { "orbit": { "eccentricity": 0.999999, "true_anomaly": 180 } }] }"#,
    );
    sim.run_until(3.0 * sim.orbit(1, 0).period).unwrap();
    report("a pass at 1e-6, 141 from the origin, energy", sim.ledger().error, 1e-9);
}

#[test]
fn random_clusters_keep_their_energy_through_close_passes() {
    for seed in 1..=8 {
        let mut sim = load(&format!(
            r#"{{ "seed": {seed}, "gravity": {{ "G": 1 }}, "clouds": [{{ "shape": "ball", "count": 12, "mass": [0.05, 0.1], "speed": 0.3 }}] }}"#
        ));
        sim.run_until(10.0).unwrap();
        report("twelve bodies, energy", sim.ledger().error, 1e-9);
    }
}

#[test]
fn softened_close_passes_are_followed() {
    let mut sim = load(
        r#"{ "gravity": { "G": 1, "softening": 0.01 }, "time": { "step": 0.1 },
             "clouds": [{ "shape": "disc", "count": 20, "mass": 0.05, "speed": 0.3 }] }"#,
    );
    report("softened cluster, energy", worst_error(&mut sim, 200), 1e-3);
}

#[test]
fn a_body_at_a_point_of_balance_does_not_stall_the_steps() {
    let mut sim = load(
        r#"{ "gravity": { "G": 1 }, "bodies": [{ "position": [0.1, 0.2] },
             { "position": [1.1, 0.2], "velocity": [0, 1.1] }, { "position": [-0.9, 0.2], "velocity": [0, -1.1] }] }"#,
    );
    sim.run_until(5.0).unwrap();
    assert_at(position(&sim, 0), [0.1, 0.2], 1e-9);
}

#[test]
fn point_masses_that_fall_together_stop_the_run_by_name() {
    let mut sim = load(
        r#"{ "gravity": { "G": 1 }, "bodies": [{ "name": "a" }, { "name": "b", "position": [1, 1] }] }"#,
    );
    let error = sim.run_until(10.0).unwrap_err();
    assert_eq!(error.cause, Cause::Collision(r#""a""#.into(), r#""b""#.into()));
    // The time of free fall is π/2 · √(r³ / 2GM).
    let fall = TAU / 4.0 * (8.0_f64.sqrt() / 4.0).sqrt();
    assert!(sim.time() < fall && fall < sim.time() + sim.tick_length());
    assert_eq!(error.tick, sim.tick() + 1);
    assert!(sim.ledger().error < 1e-9);
}

#[test]
fn bodies_at_one_point_stay_finite_or_are_named() {
    for count in [2, 1000] {
        for extra in [
            r#""gravity": { "G": 1 }"#,
            r#""gravity": { "G": 1, "softening": 0.1 }"#,
            r#""gravity": { "G": 1, "min_distance": 0.1, "cutoff": 1 }"#,
            r#""gravity": { "G": 1 }, "time": { "integrator": "verlet" }"#,
            r#""gravity": { "G": 1 }, "collisions": { "mode": "merge" }"#,
            r#""collisions": {}"#,
            r#""lennard_jones": {}"#,
        ] {
            let mut sim = load(&format!(
                r#"{{ {extra}, "bodies": [{}] }}"#,
                r#"{ "radius": 0.1 },"#.repeat(count)
            ));
            match sim.step(2) {
                Ok(()) => assert!(sim.ledger().total.is_finite(), "{extra}"),
                Err(error) => {
                    assert!(error.to_string().contains("meet at a point"), "{extra}: {error}")
                }
            }
            assert!(sim.particles().position.iter().all(Vec3::is_finite));
        }
    }
}

#[test]
fn a_tracer_orbits_and_pulls_nothing() {
    let mut sim = load(
        r#"{ "gravity": { "G": 1 }, "bodies": [{}, { "mass": 0, "orbit": {} }, { "mass": 0, "orbit": {} }] }"#,
    );
    sim.run_until(TAU / 4.0).unwrap();
    assert_eq!(position(&sim, 0), Vec3::ZERO);
    assert_at(position(&sim, 1), [0.0, 1.0], 1e-13);
}

#[test]
fn orbital_elements_come_back_as_they_were_given() {
    let mut random = Random::new(1, 0);
    for _ in 0..100 {
        let [e, i, node, periapsis, anomaly] =
            [0.95, 179.0, 359.0, 359.0, 359.0].map(|most| 0.01 + most * random.uniform());
        let sim = load(&format!(
            r#"{{ "gravity": {{ "G": "au-year-msun" }}, "bodies": [{{ "velocity": [1, 2, 3] }}, {{ "mass": 0.001, "orbit": {{
                 "semi_major_axis": 4, "eccentricity": {e}, "inclination": {i}, "ascending_node": {node},
                 "periapsis": {periapsis}, "true_anomaly": {anomaly} }} }}] }}"#
        ));
        let found = sim.orbit(1, 0);
        let pairs = [
            (found.semi_major_axis, 4.0),
            (found.eccentricity, e),
            (found.inclination, i),
            (found.ascending_node, node),
            (found.periapsis, periapsis),
            (found.true_anomaly, anomaly),
        ];
        pairs.into_iter().for_each(|(found, given)| assert_near(found, given, 1e-9));
        // Kepler's third law, in years.
        assert_near(found.period, 8.0 / 1.001_f64.sqrt(), 1e-3);
    }
}

#[test]
fn a_scene_in_si_units_gets_a_tick_to_match() {
    let mut sim = load(
        r#"{ "gravity": { "G": "SI" }, "bodies": [{ "mass": 1.989e30 }, { "mass": 5.97e24, "orbit": { "semi_major_axis": 1.496e11 } }] }"#,
    );
    assert!((1e4..1e6).contains(&sim.tick_length()) && sim.speed() > 1e6);
    sim.run_until(sim.orbit(1, 0).period).unwrap();
    assert_at(position(&sim, 1) - position(&sim, 0), [1.496e11, 0.0], 1.0);
}

#[test]
fn a_plummer_sphere_starts_in_equilibrium() {
    let ledger = load(r#"{ "gravity": { "G": 1 }, "clouds": [{ "shape": "plummer", "count": 2000, "total_mass": 1 }] }"#).ledger();
    assert_near(ledger.potential, -3.0 * TAU / 64.0, 0.015);
    assert_near(2.0 * ledger.kinetic / ledger.potential, -1.0, 0.05);
}
