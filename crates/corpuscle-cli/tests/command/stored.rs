//! `tests/stored` has a folder of files from each release, which every later version must open whole.
//! Never change one. For a new release, copy the last `scene.json` into a new folder, add any new keys, and run
//! `cargo test -p corpuscle-cli store_this_version -- --ignored`.

use std::fs;
use std::path::PathBuf;

use corpuscle::{Scene, Simulation};
use serde_json_lenient::{Value, from_slice, from_str, json, to_value};

use crate::{Desk, checkout};

const STORED: &str = "crates/corpuscle-cli/tests/stored";
/// `mixed` has every kind of matter, mid-drag. `orbit` is in the adaptive scheme, between two ticks.
const RUNS: [&str; 2] = ["mixed", "orbit"];

fn releases() -> Vec<PathBuf> {
    let folders = fs::read_dir(checkout().join(STORED)).unwrap();
    let folders: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty());
    folders
}

/// All that was stored is there now, beside whatever later versions have added.
fn assert_holds(stored: &Value, now: &Value, path: &str) {
    match (stored, now.as_f64()) {
        (Value::Object(entries), _) => entries
            .iter()
            .for_each(|(key, value)| assert_holds(value, &now[key], &format!("{path}.{key}"))),
        (Value::Array(items), _) if now.as_array().is_some_and(|now| now.len() == items.len()) => {
            (0..items.len()).for_each(|i| assert_holds(&items[i], &now[i], &format!("{path}.{i}")))
        }
        // The way from the last tick to a time between two is taken anew, so its last bits may differ.
        (Value::Number(number), Some(now)) => {
            let stored = number.as_f64().unwrap();
            assert!(
                (stored - now).abs() <= 1e-11 * stored.abs().max(1.0),
                "{path}: {stored}, {now}"
            );
        }
        // One colour is a list of one.
        _ => assert!(stored == now || json!([stored]) == *now, "{path}: {stored}, {now}"),
    }
}

/// What a checkpoint says of itself through the library.
fn facts(checkpoint: &[u8]) -> Value {
    let mut sim = Simulation::resume(checkpoint).unwrap();
    let ledger = sim.ledger();
    let p = sim.particles();
    let mut springs: Vec<_> =
        sim.springs().map(|bond| (bond.a, bond.b, bond.rest_length)).collect();
    springs.sort_by_key(|spring| (spring.0, spring.1));
    json!({
        "clock": [sim.time(), sim.steps(), sim.tick_length()],
        "G": [sim.first_scene().get("gravity.G").unwrap(), sim.scene().get("gravity.G").unwrap()],
        "log": sim.log(),
        "ledger": { "initial": ledger.initial, "kinetic": ledger.kinetic, "flows": ledger.flows },
        "springs": springs,
        "id": p.id, "source": p.source, "hold": p.hold, "tint": p.tint,
        "mass": p.mass, "radius": p.radius, "born": p.born, "dies": p.dies,
        "position": Vec::from_iter(p.position.iter()),
        "velocity": Vec::from_iter(p.velocity.iter()),
    })
}

#[test]
fn every_value_of_a_stored_scene_is_read_and_it_runs() {
    for release in releases() {
        let text = fs::read_to_string(release.join("scene.json")).unwrap();
        let scene = Scene::parse(&text).unwrap();
        assert_holds(&from_str(&text).unwrap(), &to_value(&scene).unwrap(), "scene");
        Simulation::new(scene).unwrap().step(10).unwrap();
    }
}

#[test]
fn a_stored_checkpoint_opens_whole_and_goes_on_with_its_file() {
    for (release, run) in releases().iter().flat_map(|release| RUNS.map(|run| (release, run))) {
        let stored = |kind: &str| fs::read(release.join(format!("{run}.{kind}"))).unwrap();
        assert_holds(&from_slice(&stored("facts")).unwrap(), &facts(&stored("ckpt")), run);

        let desk = Desk::new();
        desk.write("run.ckpt", stored("ckpt"));
        desk.write("t.csv", stored("csv"));
        let start = desk.column("t.csv", "time")[0];
        let result = desk.json("run run.ckpt --until 3 --trajectory t.csv");
        assert!(result["energy"]["error"].as_f64().unwrap() < 1e-3, "{run}: {result}");
        let mut times = desk.column("t.csv", "time");
        times.dedup();
        assert_eq!((times[0], &times[1..]), (start, &[1.5, 2.0, 2.5, 3.0][..]), "{run}");
    }
}

#[test]
#[ignore = "writes the files of a new release"]
fn store_this_version() {
    let release = checkout().join(STORED).join(env!("CARGO_PKG_VERSION"));
    let mixed = fs::read_to_string(release.join("scene.json")).unwrap();
    let edits = json!([
        { "set": { "path": "gravity.G", "value": 0.02 } },
        { "add": { "list": "bodies", "value": { "name": "late", "position": [0, 4, 0] } } },
        { "remove": { "path": "bodies.mote" } },
        { "erase": { "target": "gas[1]" } },
        { "cut": { "between": ["net[1,1]", "net"] } },
        { "pin": { "target": "gas[0]", "pinned": true } },
        { "emit": { "emitter": "spare", "count": 2 } },
        { "grab": { "target": "bob" } },
        { "move": { "target": "bob", "to": [8.2, 4.9, 0] } },
    ]);
    let kick = json!([{ "nudge": { "target": "moon", "velocity": [0, 0.1] } }]);
    let desk = Desk::new();
    for (run, text, commands, end) in
        [("mixed", &*mixed, edits, "--steps 20"), ("orbit", crate::ORBIT, kick, "--until 1.3421")]
    {
        let mut sim = Simulation::new(Scene::parse(text).unwrap()).unwrap();
        sim.run_until(1.105).unwrap();
        for command in commands.as_array().unwrap() {
            sim.apply(from_str(&command.to_string()).unwrap()).unwrap();
        }
        desk.write("start", sim.checkpoint());
        desk.ok(&format!(
            "run start {end} --every 0.5 --trajectory {run}.csv --checkpoint {run}.ckpt"
        ));
        desk.write(&format!("{run}.facts"), facts(&desk.bytes(&format!("{run}.ckpt"))).to_string());
        for file in ["ckpt", "csv", "facts"].map(|kind| format!("{run}.{kind}")) {
            fs::copy(desk.path(&file), release.join(file)).unwrap();
        }
    }
}
