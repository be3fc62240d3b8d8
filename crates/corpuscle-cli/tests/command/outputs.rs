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
