//! Springs, lattices, atoms, drag and drives.

use crate::*;
use corpuscle::{Event, Neighbours, Random, Vectors};
use std::f64::consts::TAU;

const TETHER: &str = r#"{ "bodies": [{ "pinned": true }, { "mass": 2, "position": [1.5, 0] }],
                          "springs": [{ "between": [0, 1], "rest_length": 1, "stiffness": 8 }] }"#;

#[test]
fn a_damped_spring_decays_as_the_closed_form() {
    for integrator in ["auto", "rk4", "gauss-radau"] {
        let mut sim = load_with(
            TETHER,
            &[("springs.0.damping", "1.2"), ("time.integrator", &format!("{integrator:?}"))],
        );
        sim.run_until(4.0).unwrap();
        let w = (4.0_f64 - 0.09).sqrt();
        assert_near(
            position(&sim, 1).x,
            1.0 + 0.5 * libm::exp(-1.2) * (libm::cos(4.0 * w) + 0.3 / w * libm::sin(4.0 * w)),
            1e-4,
        );
        assert!(sim.ledger().flows.damping < -0.8 && sim.ledger().error < 1e-3);
    }
}

#[test]
fn a_purely_cubic_spring_has_the_period_of_a_quartic_well() {
    let mut sim = load_with(
        TETHER,
        &[("springs.0.stiffness", "0"), ("springs.0.cubic", "800"), ("time.step", "0.5")],
    );
    // 4·K(1/√2) / (amplitude·√(cubic / mass)).
    sim.run_until(5.25 * 7.416_298_709 / 10.0).unwrap();
    assert_near(position(&sim, 1).x, 1.0, 0.005);
    assert!(sim.ledger().error < 1e-3);
}

#[test]
fn a_spring_breaks_at_its_strain_and_the_ledger_has_its_energy() {
    let changes = [
        ("bodies.1.position.x", "1"),
        ("bodies.1.velocity.x", "2"),
        ("springs.0.breaking_strain", "0.5"),
    ];
    let mut sim = load_with(TETHER, &changes);
    sim.watch_events(true);
    sim.run_until(2.0).unwrap();
    assert!(
        matches!(sim.events(), [Event::Break { a: 0, b: 1, .. }]) && sim.springs().count() == 0
    );
    assert_near(sim.ledger().flows.broken, -1.0, 0.12);
    assert!(sim.ledger().error < 1e-3);
    let mut gentler = load_with(TETHER, &[changes[0], ("bodies.1.velocity.x", "0.99"), changes[2]]);
    gentler.run_until(10.0).unwrap();
    assert_eq!(gentler.springs().count(), 1);
}

#[test]
fn lattices_have_the_springs_of_their_pattern_and_start_relaxed() {
    for (lattice, springs) in [
        (r#""size": [24, 24], "diagonals": true"#, 2162),
        (r#""size": [5, 4], "kind": "triangular""#, 16 + 27),
        (r#""size": [3, 4, 5], "kind": "cubic""#, 40 + 45 + 48),
        (r#""size": [2, 2, 2], "diagonals": true"#, 12 + 12),
        (r#""size": [5, 3], "extent": [8, 1], "diagonals": true"#, 12 + 10 + 16),
        (r#""size": [1, 1]"#, 0),
    ] {
        let sim = load(&format!(r#"{{ "lattices": [{{ {lattice} }}] }}"#));
        assert_eq!(sim.springs().count(), springs, "{lattice}");
        for spring in sim.springs() {
            assert_near(
                (position(&sim, spring.a) - position(&sim, spring.b)).length(),
                spring.rest_length,
                1e-14,
            );
        }
    }
}

#[test]
fn a_torn_lattice_moves_as_the_same_springs_listed_one_by_one() {
    let mut torn = load(
        r#"{ "time": { "integrator": "verlet", "step": 0.05 },
             "lattices": [{ "name": "net", "size": [150, 4], "diagonals": true, "temperature": 0.01, "cubic": 2 }] }"#,
    );
    command(&mut torn, r#"{ "erase": { "target": "net[7,1]" } }"#);
    command(&mut torn, r#"{ "cut": { "between": ["net[20,2]", "net"] } }"#);
    assert_eq!(torn.springs().count(), 149 * 4 + 150 * 3 + 2 * 149 * 3 - 16);
    let mut listed = Scene { time: torn.scene().time.clone(), ..Scene::default() };
    for i in 0..torn.particles().len() {
        let [position, velocity] =
            [position(&torn, i), velocity(&torn, i)].map(|v| [v.x, v.y].into());
        listed.bodies.push(Body { position, velocity, ..Body::default() });
    }
    let spring = |bond: corpuscle::Bond| corpuscle::scene::Spring {
        cubic: 2.0,
        ..corpuscle::scene::Spring::between(bond.a as u64, bond.b as u64)
    };
    listed.springs = torn.springs().map(spring).collect();
    let mut listed = Simulation::new(listed).unwrap();
    [&mut torn, &mut listed].into_iter().for_each(|sim| sim.step(100).unwrap());
    (0..599).for_each(|i| {
        assert_near((position(&torn, i) - position(&listed, i)).length(), 0.0, 1e-10)
    });
}

#[test]
fn a_hanging_cloth_tears_and_the_ledger_holds() {
    let mut sim = load(
        r#"{ "field": {}, "lattices": [{ "size": [20, 12], "spacing": 0.1, "mass": 0.01, "stiffness": 150, "damping": 0.02,
             "breaking_strain": 0.6, "pin": "top-corners" }] }"#,
    );
    let springs = sim.springs().count();
    report("tearing cloth, energy", worst_error(&mut sim, 120), 1e-3);
    assert!(sim.springs().count() < springs);
}

#[test]
fn two_atoms_rest_and_ring_at_the_bottom_of_the_well() {
    let rest = libm::pow(2.0, 1.0 / 6.0);
    let mut sim = load(&format!(
        r#"{{ "lennard_jones": {{}}, "bodies": [{{}}, {{ "position": [{}, 0] }}] }}"#,
        rest + 1e-4
    ));
    assert_near(sim.ledger().potential, -1.0 + 0.016_316_891, 1e-6);
    sim.run_until(0.5 * TAU / (2.0 * 72.0 / libm::cbrt(2.0)).sqrt()).unwrap();
    assert_near(position(&sim, 1).x - position(&sim, 0).x, rest - 1e-4, 1e-6);
}

#[test]
fn a_lennard_jones_crystal_holds_when_cold_and_melts_when_hot() {
    let wander = |temperature: f64| {
        let mut sim = load(&format!(
            r#"{{ "lennard_jones": {{}}, "box": {{ "min": [0, 0], "max": [15.96, 13.822], "edges": "wrap" }},
                 "lattices": [{{ "kind": "triangular", "size": [14, 14], "spacing": 1.14, "stiffness": 0, "temperature": {temperature} }}] }}"#
        ));
        let start = sim.particles().position.clone();
        report("Lennard-Jones, energy", worst_error(&mut sim, 900), 1e-3);
        let moved = |(now, then): (Vec3, Vec3)| {
            corpuscle::nearest_image(now - then, sim.scene().wrap()).length()
        };
        sim.particles().position.iter().zip(start.iter()).map(moved).sum::<f64>() / 196.0
    };
    let (cold, hot) = (wander(0.05), wander(6.0));
    assert!(cold < 0.3 && hot > 1.5, "{cold} {hot}");
}

#[test]
fn drag_gives_the_closed_form_fall() {
    let fall = |drag: &str| {
        let mut sim =
            load(&format!(r#"{{ "field": {{}}, "drag": {{ {drag} }}, "bodies": [{{}}] }}"#));
        sim.run_until(2.0).unwrap();
        assert!(sim.ledger().flows.drag < 0.0 && sim.ledger().error < 1e-3);
        -velocity(&sim, 0).y
    };
    assert_near(fall(r#""rate": 0.7"#), 9.82 / 0.7 * (1.0 - libm::exp(-1.4)), 1e-3);
    assert_near(
        fall(r#""quadratic": 0.1"#),
        98.2_f64.sqrt() * libm::tanh(2.0 * 0.982_f64.sqrt()),
        2e-3,
    );
}

#[test]
fn a_driven_oscillator_reaches_the_textbook_amplitude() {
    for integrator in ["auto", "yoshida4", "rk4", "gauss-radau"] {
        let mut sim = load(&format!(
            r#"{{ "time": {{ "integrator": "{integrator}" }}, "drag": {{ "rate": 0.5 }},
                 "bodies": [{{ "drive": {{ "amplitude": [0.1, 0], "frequency": 0.25 }} }}, {{ "position": [2, 0] }}],
                 "springs": [{{ "between": [0, 1], "stiffness": 4 }}] }}"#
        ));
        sim.run_until(60.0).unwrap();
        let w = 0.25 * TAU;
        let amplitude = Vec3::new(position(&sim, 1).x - 2.0, velocity(&sim, 1).x / w, 0.0).length();
        assert_near(amplitude, 0.4 / Vec3::new(4.0 - w * w, 0.5 * w, 0.0).length(), 1e-4);
        assert_at(position(&sim, 0), [0.0, 0.0], 1e-12);
        assert!(sim.ledger().flows.drivers > 1.0 && sim.ledger().error < 1e-3, "{integrator}");
    }
}

#[test]
fn the_neighbour_search_finds_what_a_double_loop_does() {
    let mut random = Random::new(3, 0);
    for case in 0..200 {
        let (dimensions, count) = (2 + case % 2, random.bits() as usize % 200);
        let sides = Vec3::from_fn(|axis| {
            if axis < dimensions {
                2.0 + libm::pow(1000.0, random.uniform() * random.uniform())
            } else {
                0.0
            }
        });
        let (mut points, wrap) = (Vectors::default(), (case % 3 == 0).then_some(sides));
        (0..count).for_each(|i| {
            points.push(random.inside(sides) * if i == 7 && wrap.is_none() { 1e9 } else { 1.0 })
        });
        let mut found = Vec::new();
        Neighbours::default()
            .within(&points, dimensions, 1.0, wrap, |i, j, _| found.push((i.max(j), i.min(j))));
        found.sort_unstable();
        let near = |&(i, j): &(usize, usize)| {
            corpuscle::nearest_image(points.get(i) - points.get(j), wrap).length() < 1.0
        };
        assert_eq!(
            found,
            (0..count).flat_map(|i| (0..i).map(move |j| (i, j))).filter(near).collect::<Vec<_>>()
        );
    }
}
