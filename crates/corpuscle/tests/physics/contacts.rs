//! Impacts at their true times, rest, and merging.

use crate::*;
use corpuscle::Event;

const DROP: &str = r#"{ "field": {}, "box": { "min": [-1, 0], "max": [1, 2] }, "bodies": [{ "radius": 0.1, "position": [0, 1.1] }] }"#;
const INTEGRATORS: [&str; 7] =
    ["auto", "euler", "symplectic-euler", "verlet", "rk4", "yoshida4", "gauss-radau"];

fn impact_times(sim: &Simulation) -> Vec<f64> {
    sim.events()
        .iter()
        .filter_map(|event| if let Event::Wall { time, .. } = event { Some(*time) } else { None })
        .collect()
}

/// The deepest overlap of two particles or with a wall, in radii.
fn worst_overlap(sim: &Simulation) -> f64 {
    let (p, mut worst) = (sim.particles(), 0.0_f64);
    for i in 0..p.len() {
        for j in 0..i {
            let apart =
                corpuscle::nearest_image(position(sim, i) - position(sim, j), sim.scene().wrap())
                    .length();
            worst = worst.max((p.radius[i] + p.radius[j] - apart) / p.radius[i].min(p.radius[j]));
        }
        for (axis, bounds) in
            (0..3).zip(sim.scene().bounds.iter().cycle()).filter(|_| sim.scene().wrap().is_none())
        {
            let [low, high] = bounds.span(axis);
            worst = worst.max(
                1.0 - (position(sim, i)[axis] - low).min(high - position(sim, i)[axis])
                    / p.radius[i],
            );
        }
    }
    worst
}

#[test]
fn a_dropped_ball_still_peaks_at_its_height_after_1000_bounces() {
    let fall = (2.0 / 9.82_f64).sqrt();
    for (radius, height) in [("0.1", 1.1), ("0", 1.0)] {
        let mut sim = load_with(
            DROP,
            &[("bodies.0.radius", radius), ("bodies.0.position.y", &height.to_string())],
        );
        sim.watch_events(true);
        sim.run_until(2000.0 * fall).unwrap();
        assert_eq!(impact_times(&sim).len(), 1000);
        assert_near(impact_times(&sim)[0], 0.451294, 1e-6);
        report("height after 1,000 bounces", (position(&sim, 0).y - height).abs(), 1e-6);
    }
}

#[test]
fn an_inelastic_ball_peaks_lower_and_comes_to_rest() {
    for (radius, floor) in [("0.1", 0.1), ("0", 0.0)] {
        let height = (1.0 + floor).to_string();
        let mut sim = load_with(
            DROP,
            &[
                ("box.restitution", "0.5"),
                ("bodies.0.radius", radius),
                ("bodies.0.position.y", &height),
            ],
        );
        sim.run_until(1.5 * (2.0 / 9.82_f64).sqrt()).unwrap();
        assert_near(position(&sim, 0).y - floor, 0.25, 1e-12);
        sim.run_until(3.0).unwrap();
        sim.watch_events(true);
        sim.step(10_000).unwrap();
        assert_eq!(sim.events(), []);
        assert_at(position(&sim, 0), [0.0, floor], 1e-9);
        assert_at(velocity(&sim, 0), [0.0, 0.0], 1e-9);
        assert_near(sim.ledger().flows.impacts, -9.82, 1e-9);
    }
}

#[test]
fn an_elastic_ball_lying_on_the_floor_slides_along_it() {
    let mut sim =
        load_with(DROP, &[("bodies.0.position.y", "0.1"), ("bodies.0.velocity", "[0.1, 0]")]);
    sim.run_until(5.0).unwrap();
    assert_at(position(&sim, 0), [0.5, 0.1], 1e-9);
}

#[test]
fn unequal_discs_in_a_box_keep_their_energy_and_stay_apart() {
    let mut sim = load(
        r#"{ "box": { "min": [0, 0], "max": [20, 20] }, "collisions": {},
             "clouds": [{ "count": 200, "radius": [0.1, 0.6], "mass": [0.2, 10], "speed": [0, 4] }] }"#,
    );
    for _ in 0..200 {
        assert!(worst_overlap(&sim) < 1e-9);
        sim.step(500).unwrap();
    }
    let ledger = sim.ledger();
    report(
        "200 discs, 1e5 ticks, kinetic energy",
        (ledger.kinetic / ledger.initial - 1.0).abs(),
        1e-9,
    );
}

#[test]
fn spheres_stay_apart_under_a_field_and_across_wrapped_edges() {
    for extra in [r#""edges": "wrap" }"#, r#""edges": "bounce" }, "field": {}"#] {
        let mut sim = load(&format!(
            r#"{{ "box": {{ "min": [0, 0, 0], "max": [6, 7, 8], {extra}, "collisions": {{}},
                 "clouds": [{{ "count": 3, "radius": 1, "mass": 50 }}, {{ "count": 150, "radius": [0.02, 0.3], "mass": [0.1, 2], "speed": [0, 30] }}] }}"#
        ));
        for _ in 0..100 {
            sim.step(5).unwrap();
            assert!(worst_overlap(&sim) < 1e-9, "{extra}");
        }
        assert!(
            sim.ledger().error < 1e-12 && sim.ledger().flows.impacts.abs() < 1e-6,
            "{:?}",
            sim.ledger()
        );
    }
}

#[test]
fn a_hit_matches_the_closed_form_at_any_speed_and_angle() {
    for (speed, offset, restitution) in
        [(1.0, 0.0, 1.0), (0.001, 0.0, 1.0), (1.0, 0.6, 1.0), (0.001, 0.6, 1.0), (2.0, 0.3, 0.4)]
    {
        for integrator in INTEGRATORS {
            let mut sim = load(&format!(
                r#"{{ "time": {{ "integrator": "{integrator}", "step": 0.5 }}, "collisions": {{ "restitution": {restitution} }}, "bodies": [
                     {{ "radius": 0.5, "position": [-1.1, {offset}], "velocity": [{speed}, 0] }}, {{ "mass": 3, "radius": 0.5 }}] }}"#
            ));
            sim.run_until(1.0 / speed).unwrap();
            let normal = Vec3::new((1.0_f64 - offset * offset).sqrt(), -offset, 0.0);
            let impulse = normal * ((1.0 + restitution) * 0.75 * speed * normal.x);
            assert_at(velocity(&sim, 0), [speed - impulse.x, -impulse.y], 1e-9 * speed);
            assert_at(velocity(&sim, 1), [impulse.x / 3.0, impulse.y / 3.0], 1e-9 * speed);
            assert!(sim.ledger().error < 1e-12, "{integrator}");
        }
    }
}

#[test]
fn fast_discs_do_not_tunnel() {
    let text = r#"{ "box": { "min": [0, 0], "max": [10, 10] }, "collisions": {},
                    "bodies": [{ "radius": 0.1, "position": [5, 5], "velocity": [1000, 0] }] }"#;
    let mut sim = load(text);
    sim.step(60).unwrap();
    assert_at(position(&sim, 0), [5.4, 5.0], 1e-9);
    assert_eq!(velocity(&sim, 0).x, 1000.0);
    command(
        &mut sim,
        r#"{ "add": { "list": "bodies", "value": { "radius": 0.1, "position": [7, 5], "velocity": [-731, 0] } } }"#,
    );
    for _ in 0..600 {
        sim.step(1).unwrap();
        assert!(position(&sim, 1).x - position(&sim, 0).x > 0.2 - 1e-9);
    }
}

#[test]
fn two_blocks_and_a_wall_count_out_pi() {
    let mut sim = load(
        r#"{ "box": { "min": [0, -1], "max": [10, 1], "open": "right" }, "collisions": {}, "bodies": [
             { "radius": 0.1, "position": [1, 0] }, { "radius": 0.1, "mass": 1e8, "position": [2, 0], "velocity": [-1, 0] }] }"#,
    );
    sim.watch_events(true);
    sim.run_until(50.0).unwrap();
    assert_eq!(sim.events().len(), 31_415);
}

#[test]
fn newtons_cradle_passes_the_swing_along() {
    let ball = |k: i32| {
        let (x, y) = if k == 0 { (-3.0, 1.0) } else { (f64::from(k), 0.0) };
        format!(
            r#"{{ "pinned": true, "position": [{k}, 5] }}, {{ "radius": 0.5, "position": [{x}, {y}] }},"#
        )
    };
    let string = |k: i32| {
        format!(
            r#"{{ "between": [{}, {}], "stiffness": 20000, "rest_length": 4.9995 }},"#,
            2 * k,
            2 * k + 1
        )
    };
    let (balls, strings): (String, String) = (0..5).map(|k| (ball(k), string(k))).unzip();
    let mut sim = load(&format!(
        r#"{{ "field": {{}}, "collisions": {{}}, "bodies": [{balls}], "springs": [{strings}] }}"#
    ));
    report("Newton's cradle, energy", worst_error(&mut sim, 138), 1e-3);
    assert_at(position(&sim, 9), [7.0, 1.0], 0.02);
    (0..4).for_each(|k| assert_near(position(&sim, 2 * k + 1).x, k as f64, 0.02));
}

#[test]
fn poured_discs_make_a_still_pile() {
    let mut sim = load(
        r#"{ "field": {}, "box": { "min": [0, 0], "max": [10, 20], "restitution": 0.3 }, "collisions": { "restitution": 0.3 },
             "clouds": [{ "count": 2000, "radius": [0.08, 0.12], "mass": [0.64, 1.44], "speed": [0, 1] }] }"#,
    );
    sim.run_until(15.0).unwrap();
    let before = sim.particles().position.clone();
    sim.run_until(16.0).unwrap();
    let moved: Vec<f64> = sim
        .particles()
        .position
        .iter()
        .zip(before.iter())
        .map(|(now, then)| (now - then).length())
        .collect();
    report("a pile of 2,000, overlap in radii", worst_overlap(&sim), 0.05);
    report(
        "its mean movement in a second, in radii",
        moved.iter().sum::<f64>() / 2000.0 / 0.1,
        0.01,
    );
    report(
        "its kinetic energy over what it lost",
        sim.ledger().kinetic / -sim.ledger().flows.impacts,
        1e-6,
    );
    report("its ledger", sim.ledger().error, 1e-9);
}

#[test]
fn piles_settle_on_an_elastic_floor_too() {
    for matter in [
        r#""collisions": { "restitution": 0.3 }, "clouds": [{ "count": 300, "radius": 0.1 }]"#,
        r#""collisions": {}, "drag": { "rate": 2 }, "clouds": [{ "count": 100, "radius": 0.2 }]"#,
        r#""collisions": {}, "lattices": [{ "size": [6, 12], "origin": [0.25, 0.25], "spacing": 0.5, "radius": 0.25, "stiffness": 0 }]"#,
    ] {
        let mut sim = load(&format!(
            r#"{{ "field": {{}}, "box": {{ "min": [0, 0], "max": [3, 10] }}, {matter} }}"#
        ));
        sim.run_until(15.0).unwrap();
        assert!(
            worst_overlap(&sim) < 0.05 && sim.ledger().kinetic < 1e-2,
            "{matter}: {:?}",
            sim.ledger()
        );
    }
}

#[test]
fn hits_under_varying_forces_do_not_heat_a_gas() {
    let mut sim = load(
        r#"{ "gravity": { "G": 0.1 }, "box": { "min": [0, 0], "max": [20, 20] }, "collisions": {},
             "clouds": [{ "count": 200, "radius": 0.2, "speed": [0, 2] }] }"#,
    );
    sim.run_until(100.0).unwrap();
    report("200 attracting, bouncing discs after 6,000 ticks, energy", sim.ledger().error, 1e-3);
}

#[test]
fn a_hit_is_reported_once_however_the_run_is_sampled() {
    let (mut sim, mut hits) = (load(DROP), 0);
    sim.watch_events(true);
    for sample in 1..=1000 {
        sim.run_until(0.0031 * f64::from(sample)).unwrap();
        hits += sim.events().len();
    }
    sim.step(0).unwrap();
    assert_eq!((hits, sim.time()), (3, 3.1));
}

#[test]
fn a_crowd_that_cannot_fit_is_refused() {
    let text = r#"{ "box": { "min": [0, 0], "max": [1, 1] }, "collisions": {}, "clouds": [{ "count": 100000, "radius": 0.3 }] }"#;
    assert_eq!(Scene::parse(text).unwrap_err().path, "clouds.0.count");
    let bodies = vec![Body { radius: 1.0, ..Body::default() }; 30_000];
    let mut heap = Simulation::new(Scene { bodies, ..scene(r#"{ "collisions": {} }"#) }).unwrap();
    assert_eq!(heap.step(1).unwrap_err().cause, corpuscle::Cause::TooCrowded);
}

#[test]
fn a_ball_slides_down_a_ramp_and_a_point_does_not_pass_a_thin_line() {
    let ramp = r#"{ "field": {}, "obstacles": [{ "from": [0, 0], "to": [40, -30], "restitution": 0 }],
                    "bodies": [{ "radius": 0.5, "position": [4.3, -2.6] }] }"#;
    for (radius, start) in [("0.5", [4.3, -2.6]), ("0", [4.0, -2.999_999])] {
        let mut sim = load_with(
            ramp,
            &[("bodies.0.radius", radius), ("bodies.0.position", &format!("{start:?}"))],
        );
        sim.run_until(2.0).unwrap();
        let slid = 0.5 * 9.82 * 0.6 * 4.0;
        assert_at(position(&sim, 0), [start[0] + 0.8 * slid, start[1] - 0.6 * slid], 1e-5);
    }
    let mut sim = load(
        r#"{ "field": {}, "clouds": [{ "shape": "disc", "center": [0, 3], "outer_radius": 0.5, "count": 200, "speed": [0, 50] }],
             "obstacles": [{ "from": [0, 0], "to": [5, 5], "restitution": 0.5 }, { "from": [0, 0], "to": [-5, 5], "restitution": 0.5 },
                           { "from": [-5, 5], "to": [5, 5] }] }"#,
    );
    sim.run_until(10.0).unwrap();
    assert!(sim.particles().position.iter().all(|at| at.y > at.x.abs() - 1e-6 && at.y < 5.0));
}

#[test]
fn bouncing_planets_keep_their_energy_as_well_as_free_ones() {
    let mut sim = load(
        r#"{ "gravity": { "G": 1 }, "box": { "min": [-4, -4], "max": [4, 4] }, "collisions": {},
             "clouds": [{ "count": 8, "radius": [0.1, 0.5], "mass": [0.5, 5], "speed": [0, 2] }] }"#,
    );
    sim.watch_events(true);
    sim.run_until(60.0).unwrap();
    assert!(sim.events().len() > 100 && worst_overlap(&sim) < 1e-9);
    report("eight bouncing planets, energy", sim.ledger().error, 1e-9);
}

#[test]
fn attracting_balls_come_to_rest_against_each_other() {
    let mut sim = load(
        r#"{ "gravity": { "G": 1 }, "collisions": { "restitution": 0.5 },
             "bodies": [{ "radius": 0.5, "position": [-2, 0] }, { "radius": 0.5, "position": [2, 0] }] }"#,
    );
    sim.run_until(30.0).unwrap();
    assert_at(position(&sim, 1), [0.5, 0.0], 0.005);
    assert!(sim.ledger().kinetic < 1e-12 && sim.ledger().error < 1e-3);
}

#[test]
fn a_dragged_ball_shoves_others_aside() {
    let mut sim = load(
        r#"{ "collisions": {}, "bodies": [{ "radius": 1 }, { "radius": 1, "position": [3, 0] }] }"#,
    );
    command(&mut sim, r#"{ "grab": { "target": 0 } }"#);
    command(&mut sim, r#"{ "move": { "target": 0, "to": [2, 0] } }"#);
    sim.step(5).unwrap();
    assert_at(position(&sim, 0), [2.0, 0.0], 0.0);
    assert_at(position(&sim, 1), [4.0, 0.0], 0.05);
}

#[test]
fn three_bodies_that_overlap_merge_into_the_heaviest() {
    for (gravity, z) in [("", ""), (r#""gravity": { "G": 1 },"#, ""), ("", ", 0")] {
        let mut sim = load(&format!(
            r#"{{ {gravity} "collisions": {{ "mode": "merge" }}, "bodies": [
                 {{ "name": "a", "mass": 2, "radius": 1, "velocity": [1, 0{z}] }},
                 {{ "name": "b", "mass": 2, "radius": 2, "position": [1, 0], "velocity": [0, 3] }},
                 {{ "name": "c", "mass": 3, "radius": 2, "position": [0, 1], "velocity": [-3, 0] }}] }}"#
        ));
        sim.step(1).unwrap();
        let p = sim.particles();
        assert_eq!((&p.id[..], &p.mass[..], sim.name(0)), (&[2][..], &[7.0][..], Some("c")));
        assert_near(p.radius[0], if z.is_empty() { 3.0 } else { libm::cbrt(17.0) }, 1e-14);
        assert_at(velocity(&sim, 0), [-1.0, 6.0 / 7.0], 1e-14);
        assert_at(position(&sim, 0), [2.0 / 7.0 - 1.0 / 60.0, 3.0 / 7.0 + 1.0 / 70.0], 1e-3);
        assert!(sim.ledger().flows.merges != 0.0 && sim.ledger().error < 1e-3);
    }
}

#[test]
fn a_gas_far_too_fast_for_its_box_stops_with_the_cause() {
    let mut sim = load(
        r#"{ "time": { "step": 0.01 }, "box": { "min": [0, 0], "max": [40, 30] }, "collisions": {},
             "clouds": [{ "count": 111, "radius": 0.1, "speed": 1e12 }] }"#,
    );
    assert!(matches!(sim.step(1).unwrap_err().cause, corpuscle::Cause::TooFine(_)));
}
