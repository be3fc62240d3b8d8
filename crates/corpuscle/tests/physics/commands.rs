//! Edits and the user's hand.

use crate::*;
use corpuscle::{Command, Hold};

const PAIR: &str = r#"{ "bodies": [{ "name": "a" }, { "name": "b", "position": [1, 0] }, { "name": "c", "position": [2, 0] }],
                        "springs": [{ "between": ["a", "b"] }, { "between": [1, 2], "stiffness": 4 }] }"#;

#[test]
fn a_grabbed_body_stays_put_and_the_hand_is_charged_for_it() {
    let mut sim = load(PAIR);
    command(&mut sim, r#"{ "grab": { "target": "c" } }"#);
    command(&mut sim, r#"{ "move": { "target": "c", "to": [4, 0] } }"#);
    assert_eq!(sim.ledger().flows.hand, 8.0);
    sim.step(100).unwrap();
    assert_eq!((position(&sim, 2).x, velocity(&sim, 2)), (4.0, Vec3::ZERO));
    command(&mut sim, r#"{ "release": { "target": "c", "velocity": [0, 2] } }"#);
    assert_near(sim.ledger().flows.hand, 10.0, 1e-12);
    assert!(worst_error(&mut sim, 300) < 1e-3);
}

#[test]
fn a_body_that_was_pinned_and_given_a_new_mass_moves_with_that_mass() {
    let mut sim = load(r#"{ "gravity": { "G": 1 }, "bodies": [{}, { "orbit": {} }] }"#);
    sim.set("bodies.0.pinned", true).unwrap();
    sim.set("bodies.0.mass", 5.0).unwrap();
    sim.step(10).unwrap();
    assert_eq!(position(&sim, 0), Vec3::ZERO);
    sim.set("bodies.0.pinned", false).unwrap();
    let before = sim.ledger().momentum;
    sim.step(100).unwrap();
    assert_at(velocity(&sim, 0) * 5.0 + velocity(&sim, 1), [before[0], before[1]], 1e-13);
    assert!(sim.ledger().error < 1e-12);
}

#[test]
fn removing_a_body_takes_its_springs_and_renumbers_the_rest() {
    let mut sim = load(PAIR);
    command(&mut sim, r#"{ "remove": { "path": "bodies.a" } }"#);
    sim.set("springs.0.rest_length", 2.0).unwrap();
    for _ in 0..2 {
        assert_eq!([sim.name(0), sim.name(1)], [Some("b"), Some("c")]);
        assert_eq!((sim.springs().count(), sim.ledger().potential), (1, 2.0));
        sim.restart();
    }
}

#[test]
fn renaming_a_body_keeps_its_springs() {
    let mut sim = load(PAIR);
    sim.set("bodies.a.name", "Alpha Cen. A").unwrap();
    sim.set("bodies.Alpha Cen. A.mass", 3.0).unwrap();
    sim.restart();
    assert_eq!((sim.springs().count(), sim.particles().mass[0]), (2, 3.0));
}

#[test]
fn a_lattice_is_repinned_and_resized_while_it_runs() {
    let mut sim =
        load(r#"{ "field": {}, "lattices": [{ "name": "net", "pin": "top", "stiffness": 500 }] }"#);
    let pinned = |sim: &Simulation| {
        sim.particles().hold.iter().filter(|&&hold| hold == Hold::Pinned).count()
    };
    sim.step(10).unwrap();
    let sagged = position(&sim, 5);
    sim.set("lattices.net.pin", "corners").unwrap();
    sim.set("lattices.net.stiffness", 0.0).unwrap();
    sim.set("lattices.net.stiffness", 400.0).unwrap();
    assert_eq!((pinned(&sim), position(&sim, 5), sim.springs().count()), (4, sagged, 180));
    sim.set("lattices.net.size.0", 20.0).unwrap();
    assert_eq!((sim.particles().len(), sim.particles().id[0], pinned(&sim)), (200, 100, 4));
    assert!(worst_error(&mut sim, 60) < 1e-3);
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut sim = load(PAIR);
    sim.run_until(0.123).unwrap();
    let (hash, scene) = (sim.hash(), sim.scene().clone());
    for (json, message) in [
        (
            r#"{ "set": { "path": "bodies.a.mass", "value": -1 } }"#,
            "bodies.0.mass: must be 0 or more, but is -1",
        ),
        (
            r#"{ "set": { "path": "bodies.a.mass", "value": 0 } }"#,
            "springs.0.between.0: a spring would fling a tracer",
        ),
        (
            r#"{ "set": { "path": "drag.rat", "value": 1 } }"#,
            r#"drag.rat: unknown key; did you mean "rate"?"#,
        ),
        (
            r#"{ "set": { "path": "bodies.7.mass", "value": 1 } }"#,
            "bodies.7: there is no such item",
        ),
        (
            r#"{ "add": { "list": "bodies", "value": { "name": "a" } } }"#,
            r#"bodies.3.name: "a" is already the name of bodies.0"#,
        ),
        (r#"{ "move": { "target": "a", "to": [0, 0, 1] } }"#, "to: has a z"),
        (r#"{ "grab": { "target": 99 } }"#, "target: particle 99 does not exist"),
    ] {
        let refused: Command = corpuscle::scene::read(&json.parse().unwrap()).unwrap();
        let error = sim.apply(refused).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(sim.set("drag.rate", f64::NAN).is_err());
    assert_eq!((sim.hash(), sim.scene(), sim.log().len(), sim.time()), (hash, &scene, 0, 0.123));
}

#[test]
fn looks_speed_and_bookkeeping_do_not_change_the_bits() {
    let (mut plain, mut styled) = (gravitating("burrau", 1.0), gravitating("burrau", 1.0));
    styled.keep_books(false);
    styled.step(100).unwrap();
    styled.set("time.speed", 16.0).unwrap();
    styled.set("bodies.m3.color", "gold").unwrap();
    styled.step(100).unwrap();
    plain.step(200).unwrap();
    assert_eq!(plain.hash(), styled.hash());
}
