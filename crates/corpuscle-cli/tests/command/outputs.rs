//! Trajectories and ledgers, opened with the tools that researchers use.

use crate::{Desk, checkout, succeed};

#[test]
fn samples_fall_on_multiples_of_every_and_on_the_end() {
    let desk = Desk::new();
    desk.ok("run orbit.json --until 0.35 --every 0.1 --ledger l.csv");
    let times = desk.column("l.csv", "time");
    let expected = [0.0, 0.1, 0.2, 0.3, 0.35];
    assert!(
        times.len() == 5 && times.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-15),
        "{times:?}"
    );
    for (end, rows) in [
        ("--steps 30", 31),
        ("--until 0.3 --every 0.1", 4),
        ("--steps 5000", 1001),
        ("--steps 0", 1),
    ] {
        desk.ok(&format!("run orbit.json {end} --ledger l.csv"));
        assert_eq!(desk.column("l.csv", "time").len(), rows, "{end}");
    }
}

#[test]
fn orbits_are_about_the_heaviest_or_a_named_body_also_after_a_resume() {
    let desk = Desk::new();
    // From periapsis at distance 1 with speed v and GM = 1: e = v² − 1, and a = 1 / (2 − v²).
    desk.ok("run orbit.json --set bodies.moon.velocity=[0,1.2] --until 2 --every 1 --orbits o.csv");
    assert_eq!(desk.column("o.csv", "id"), [1.0; 3]);
    for (title, expected) in
        [("eccentricity", 0.44), ("semi_major_axis", 1.0 / 0.56), ("around", 0.0)]
    {
        let column = desk.column("o.csv", title);
        assert!(column.iter().all(|found| (found - expected).abs() < 1e-12), "{title}: {column:?}");
    }
    desk.ok("run orbit.json --until 1 --every 1 --orbits o.csv --around moon --checkpoint c");
    desk.ok("run c --until 2 --orbits o.csv");
    assert_eq!(desk.column("o.csv", "around"), [1.0; 3]);
    assert!(desk.fails("run orbit.json --steps 1 --orbits o.csv --around mon", 2).contains("moon"));
    assert!(desk.fails("run spray.json --steps 1 --orbits o.csv", 2).contains("needs `gravity`"));
}

/// Needs the virtual environment that `cargo xtask test install` makes.
#[test]
fn pandas_ase_and_numpy_read_the_same_run() {
    let desk = Desk::new();
    desk.write(
        "named.json",
        crate::ORBIT.replace("moon", "=blue moon").replacen(
            '{',
            r#"{ "box": { "min": [-2, -2], "max": [2, 3] },"#,
            1,
        ),
    );
    for scene in ["spray", "named"] {
        for kind in ["csv", "xyz", "npz"] {
            desk.ok(&format!("run {scene}.json --until 2 --every 0.25 --trajectory {scene}.{kind} --ledger {scene}-ledger.csv"));
        }
    }
    let python = checkout().join(if cfg!(windows) {
        "target/venv/Scripts/python.exe"
    } else {
        "target/venv/bin/python"
    });
    succeed(
        desk.program(python, "")
            .arg(checkout().join("crates/corpuscle-cli/tests/command/read_outputs.py")),
    );
}
