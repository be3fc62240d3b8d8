//! Published results, reached with default settings.

use crate::*;
use corpuscle::{Elements, Event};
use std::f64::consts::{PI, TAU};

fn distance_from(sim: &Simulation, name: &str) -> f64 {
    table(name)
        .iter()
        .enumerate()
        .map(|(i, body)| (position(sim, i) - body.position.vec3()).length())
        .fold(0.0, f64::max)
}

fn run(start: &str, g: f64, until: f64, end: &str, bound: f64) -> Simulation {
    let mut sim = gravitating(start, g);
    sim.run_until(until).unwrap();
    assert_eq!(sim.time(), until);
    report(&format!("{start} at {until}, position"), distance_from(&sim, end), bound);
    report(&format!("{start} at {until}, energy"), sim.ledger().error, 1e-9);
    sim
}

#[test]
fn periodic_three_body_orbits_close() {
    run("figure8", 1.0, 6.32591398292621, "figure8", 1e-11);
    run("liliao-ia2", 1.0, 6.2346748391, "liliao-ia2", 1e-8);
    run("liliao-ia1-m2", 1.0, 12.6489061509, "liliao-ia1-m2", 1e-8);
    run("liliao-3d-o2-m0.6", 1.0, 4.63345431777071, "liliao-3d-o2-m0.6", 1e-10);
}

#[test]
fn burraus_lightest_body_escapes_and_leaves_a_binary() {
    let mut sim = run("burrau", 1.0, 10.0, "burrau-t10.end", 1e-9);
    sim.run_until(70.0).unwrap();
    report("burrau at 70, energy", sim.ledger().error, 1e-9);
    let Elements { semi_major_axis, eccentricity, .. } = sim.orbit(1, 2);
    let direction = libm::atan2(position(&sim, 0).y, position(&sim, 0).x).to_degrees();
    println!("burrau at 70: direction {direction:.2}, a {semi_major_axis:.4}, e {eccentricity:.4}");
    assert!(position(&sim, 0).length() > 15.0 && position(&sim, 0).dot(velocity(&sim, 0)) > 0.0);
    for (found, expected) in [(direction, 71.11), (semi_major_axis, 0.5525), (eccentricity, 0.9887)]
    {
        assert_near(found / expected, 1.0, 0.005);
    }
}

#[test]
fn the_outer_planets_match_a_taylor_series_after_200_000_days() {
    run("hlw-outer", 2.95912208286e-4, 200_000.0, "hlw-outer.end", 1e-9);
}

#[test]
fn the_solar_system_follows_newton_and_nearly_the_sky() {
    for (years, days, kilometres) in [(1, 365.25, 61.0), (10, 3652.5, 611.0)] {
        let sim = run("solar-de421", 1.0, days, &format!("solar-de421-{years}y.newton"), 1e-9);
        let real = table(&format!("solar-de421-{years}y.end"))[3].position.vec3();
        let off = (position(&sim, 3) - real).length() * 149_597_870.7;
        println!("Earth after {years} years: {off:.1} km from the real one");
        assert_near(off, kilometres, 1.0);
    }
}

#[test]
fn the_benchmarks_game_energies_hold_to_nine_decimals() {
    let mut sim = gravitating("benchgame", 1.0);
    sim.set("time.step", 0.01).unwrap();
    sim.set("time.integrator", "symplectic-euler").unwrap();
    assert_eq!(format!("{:.9}", sim.ledger().total), "-0.169075164");
    sim.step(1000).unwrap();
    assert_eq!(format!("{:.9}", sim.ledger().total), "-0.169087605");
}

#[test]
fn a_square_lattice_rings_at_its_normal_frequencies() {
    for (p, q) in [(1, 1), (2, 3), (8, 8)] {
        let mut sim = load(&format!(
            r#"{{ "lattices": [{{ "stiffness": 0.3, "rest_ratio": 0, "pin": ["left", "right", "top", "bottom"],
                 "modes": [{{ "number": [{p}, {q}], "amplitude": [0.1, 0] }}] }}] }}"#
        ));
        let half = |n: i32| libm::sin(f64::from(n) * PI / 18.0);
        let expected = 2.0 * (0.3 * (half(p) * half(p) + half(q) * half(q))).sqrt();
        let start = position(&sim, 11).x - 1.0;
        // At an odd number of quarter periods, what is left of the displacement is the error of phase.
        let time = 10.25 * TAU / expected;
        sim.run_until(time).unwrap();
        let error = ((position(&sim, 11).x - 1.0) / start).abs() / (expected * time);
        report(&format!("lattice mode ({p}, {q}), frequency"), error, 1e-4);
    }
}

#[test]
fn the_fermi_pasta_ulam_tsingou_chain_recurs() {
    let mut sim = load(
        r#"{ "lattices": [{ "size": [33, 1], "quadratic": 0.25, "pin": ["left", "right"],
             "modes": [{ "number": [1], "amplitude": [1, 0] }] }] }"#,
    );
    let frequency = 2.0 * libm::sin(PI / 64.0);
    let first_mode = |sim: &Simulation| {
        let project = |of: &dyn Fn(usize) -> f64| {
            (1..32).map(|i| of(i) * libm::sin(PI * i as f64 / 32.0)).sum::<f64>()
        };
        let (q, p) =
            (project(&|i| position(sim, i).x - i as f64), project(&|i| velocity(sim, i).x));
        p * p + frequency * frequency * q * q
    };
    let (start, mut best) = (first_mode(&sim), (0.0, 0.0));
    for periods in (1300..1700).map(|tenths| f64::from(tenths) / 10.0) {
        sim.run_until(periods * TAU / frequency).unwrap();
        best = if first_mode(&sim) / start > best.0 {
            (first_mode(&sim) / start, periods)
        } else {
            best
        };
    }
    println!("mode 1 regains {:.1}% at {:.1} periods", 100.0 * best.0, best.1);
    assert_near(best.0, 0.981, 0.001);
    assert_near(best.1, 146.4, 0.6);
}

#[test]
fn hard_discs_have_the_published_pressure() {
    for (fraction, expected) in [(0.1, 1.23614), (0.3, 2.06326), (0.5, 4.10636)] {
        let (count, duration) = (900.0, 150.0);
        let side = (count * PI * 0.25 / fraction).sqrt();
        let mut sim = load(&format!(
            r#"{{ "box": {{ "min": [0, 0], "max": [{side}, {side}], "edges": "wrap" }}, "collisions": {{}},
                 "clouds": [{{ "shape": "gas", "count": 900, "radius": 0.5 }}] }}"#
        ));
        sim.run_until(20.0).unwrap();
        sim.watch_events(true);
        sim.run_until(20.0 + duration).unwrap();
        // The virial theorem: between equal masses, the impulse of a hit is its speed of approach.
        let impulse =
            |event: &Event| if let Event::Collision { speed, .. } = event { *speed } else { 0.0 };
        let found = 1.0
            + sim.events().iter().map(impulse).sum::<f64>()
                / (2.0 * sim.ledger().kinetic * duration);
        println!("hard discs at {fraction}: PA/NkT {found:.4}");
        assert_near(found / expected, 1.0, 0.004);
    }
}
