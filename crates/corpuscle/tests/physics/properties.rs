//! What holds for any scene: random mixes of every kind of matter, law and command.

use crate::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

fn config() -> Config {
    Config {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Config::default()
    }
}

fn text(parts: &[&str], seed: u8, deep: bool) -> String {
    let text = format!(
        r#"{{ "seed": {seed}, "dimensions": {}, {}
             "bodies": [{{ "name": "a", "mass": 3, "radius": 0.4, "position": [-3, 2] }},
                        {{ "name": "b", "radius": 0.2, "position": [-2, 3], "velocity": [1, -1] }}],
             "clouds": [{{ "name": "dust", "count": {}, "size": [8, 3 @3], "center": [0, -2], "mass": [0.2, 1], "radius": [0.05, 0.25], "speed": [0, 2] }}] }}"#,
        2 + u8::from(deep),
        parts.concat(),
        2 + seed % 40,
    );
    text.replace("@3", if deep { ", 3" } else { "" }).replace("@-5", if deep { ", -5" } else { "" })
}

/// Laws that act between particles alone.
fn inner_laws() -> impl Strategy<Value = [&'static str; 4]> {
    [
        select(vec![
            "",
            r#""gravity": { "G": 0.3, "softening": 0.1 },"#,
            r#""gravity": { "G": 0.3, "min_distance": 0.3, "cutoff": 3 },"#,
        ]),
        select(vec![
            "",
            r#""collisions": {},"#,
            r#""collisions": { "restitution": 0.4 },"#,
            r#""collisions": { "mode": "merge" },"#,
        ]),
        select(vec![
            "",
            r#""springs": [{ "between": ["a", "b"], "stiffness": 20, "damping": 0.3, "cubic": 5 }],"#,
        ]),
        select(vec![
            "",
            r#""lattices": [{ "name": "net", "size": [5, 3], "origin": [0, 1], "spacing": 0.7, "radius": 0.1, "stiffness": 30,
                                           "diagonals": true, "temperature": 0.3, "breaking_strain": 0.3 }],"#,
        ]),
    ]
}

fn surroundings() -> impl Strategy<Value = [&'static str; 5]> {
    let edges = ["bounce", "wrap", "remove", "respawn"].map(|edges| {
        &*format!(r#""box": {{ "min": [-5, -5 @-5], "max": [5, 5 @3], "edges": "{edges}", "restitution": 0.8 }},"#).leak()
    });
    [
        select([&[""], &edges[..]].concat()),
        select(vec!["", r#""field": {},"#]),
        select(vec!["", r#""drag": { "rate": 0.2, "quadratic": 0.05 },"#]),
        select(vec![
            "",
            r#""obstacles": [{ "from": [-4, -4], "to": [3, -4.5], "restitution": 0.5 }],"#,
        ]),
        select(vec![
            "",
            r#""emitters": [{ "position": [4, 4], "rate": 4, "speed": [1, 3], "radius": 0.05, "lifetime": 0.7,
                                           "burst": { "count": 4, "speed": [1, 2] } }],"#,
        ]),
    ]
}

fn commands() -> impl Strategy<Value = Vec<(u64, &'static str)>> {
    let command = select(vec![
        r#"{ "grab": { "target": "a" } }"#,
        r#"{ "move": { "target": "a", "to": [-3.5, 3.5] } }"#,
        r#"{ "release": { "target": "a", "velocity": [2, 0] } }"#,
        r#"{ "nudge": { "target": "dust", "velocity": [0, 1] } }"#,
        r#"{ "pin": { "target": "b", "pinned": true } }"#,
        r#"{ "erase": { "target": "net[2,1]" } }"#,
        r#"{ "set": { "path": "bodies.b.mass", "value": 2 } }"#,
        r#"{ "set": { "path": "lattices.net.stiffness", "value": 300 } }"#,
        r#"{ "set": { "path": "clouds.dust.count", "value": 12 } }"#,
        r#"{ "set": { "path": "time.step", "value": 0.03 } }"#,
        r#"{ "add": { "list": "bodies", "value": { "position": [4, 0], "radius": 0.1, "drive": { "amplitude": [0, 0.3] } } } }"#,
        r#"{ "remove": { "path": "bodies.a" } }"#,
        r#"{ "remove": { "path": "lattices.net" } }"#,
    ]);
    proptest::collection::vec((1..25_u64, command), 4..8)
}

/// Plays commands, of which those whose targets have gone are refused.
fn play(sim: &mut Simulation, commands: &[(u64, &str)]) {
    for (ticks, json) in commands {
        sim.step(*ticks).unwrap();
        let _ = sim.apply(corpuscle::scene::read(&json.parse().unwrap()).unwrap());
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_closed_system_keeps_its_mass_and_momenta(laws in inner_laws(), seed: u8, deep: bool) {
        let mut sim = load(&text(&laws, seed, deep));
        let (before, mass) = (sim.ledger(), sim.particles().mass.iter().sum::<f64>());
        sim.step(150).unwrap();
        let after = sim.ledger();
        assert_near(sim.particles().mass.iter().sum(), mass, 1e-12);
        for axis in 0..3 {
            assert_near(after.momentum[axis], before.momentum[axis], 1e-10);
            // Merging hides spin, and settling shifts particles.
            if !laws[1].contains("merge") && !laws[1].contains("0.4") {
                assert_near(after.angular_momentum[axis], before.angular_momentum[axis], 0.02);
            }
        }
        prop_assert!(after.error < 1e-3, "{after:?}");
    }

    #[test]
    fn the_ledger_accounts_for_everything(laws in inner_laws(), around in surroundings(), commands in commands(), seed: u8, deep: bool) {
        let Ok(scene) = Scene::parse(&text(&[&laws[..], &around].concat(), seed, deep)) else { return Ok(()) };
        let mut sim = Simulation::new(scene).unwrap();
        play(&mut sim, &commands);
        sim.step(30).unwrap();
        prop_assert!(sim.ledger().error < 1e-3, "{:?}", sim.ledger());
    }

    #[test]
    fn any_run_replays_resumes_and_rewinds(
        laws in inner_laws(), around in surroundings(), commands in commands(), seed: u8, deep: bool,
        integrator in select(vec!["auto", "auto", "auto", "symplectic-euler", "verlet", "rk4", "yoshida4", "gauss-radau"]),
    ) {
        let time = format!(r#""time": {{ "integrator": "{integrator}", "step": 0.01 }},"#);
        let Ok(scene) = Scene::parse(&text(&[&laws[..], &around, &[&time]].concat(), seed, deep)) else { return Ok(()) };
        let mut sim = Simulation::new(scene.clone()).unwrap();
        sim.keep_history(100_000);
        play(&mut sim, &commands[..2]);
        let mut resumed = Simulation::resume(&sim.checkpoint()).unwrap();
        for sim in [&mut sim, &mut resumed] {
            play(sim, &commands[2..]);
            sim.step(20).unwrap();
        }
        let (end, hash) = (sim.tick(), sim.hash());
        prop_assert_eq!(resumed.hash(), hash);

        let mut replayed = Simulation::replay(scene, sim.log().to_vec()).unwrap();
        for part in 1..20 {
            replayed.run_until(sim.time() * f64::from(part) / 20.3).unwrap();
            replayed.ledger();
        }
        replayed.run_until(sim.time()).unwrap();
        prop_assert_eq!(replayed.hash(), hash);

        sim.seek(end / 3).unwrap();
        sim.seek(end).unwrap();
        prop_assert_eq!(sim.hash(), hash);
    }
}
