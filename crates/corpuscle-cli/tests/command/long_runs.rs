//! However a run stops, it goes on from its checkpoint to the same hash and the same files.

use std::process::Stdio;

use crate::{Desk, Running, wait_until};

const OUTPUTS: &str = "--ledger ledger.csv --checkpoint run.ckpt --trajectory";

/// Resumes to a time past the checkpoint's, and compares with a run that never stopped.
fn assert_goes_on(desk: &Desk, trajectory: &str) {
    let until = desk.json("run run.ckpt --steps 0")["time"].as_f64().unwrap().ceil() + 1.0;
    let resumed = desk.json(&format!("run run.ckpt --until {until} {OUTPUTS} {trajectory}"));
    let unbroken = Desk::new();
    let whole = unbroken
        .json(&format!("run spray.json --until {until} --every 0.375 {OUTPUTS} {trajectory}"));
    assert_eq!((&resumed["hash"], &resumed["energy"]), (&whole["hash"], &whole["energy"]));
    for file in [trajectory, "ledger.csv"] {
        assert!(desk.bytes(file) == unbroken.bytes(file), "{file} differs");
    }
}

/// Starts a run without end, and returns once it has saved a checkpoint.
fn start(desk: &Desk, trajectory: &str, seconds: f64) -> Running {
    let line = format!(
        "run spray.json --until 1e9 --every 0.375 --checkpoint-every {seconds} {OUTPUTS} {trajectory}"
    );
    let running = Running(desk.command(&line).stderr(Stdio::null()).spawn().unwrap());
    wait_until(|| desk.path("run.ckpt").exists());
    running
}

#[test]
fn a_finished_run_can_be_made_longer() {
    for trajectory in ["t.csv", "t.xyz", "t.npz"] {
        for until in [1.5, 1.125, 1.234] {
            let desk = Desk::new();
            desk.ok(&format!(
                "run spray.json --until {until} --every 0.375 {OUTPUTS} {trajectory}"
            ));
            assert_goes_on(&desk, trajectory);
            assert_eq!(
                desk.files(),
                ["ledger.csv", "orbit.json", "run.ckpt", "spray.json", trajectory]
            );
        }
    }
}

#[test]
fn a_killed_run_resumes_and_has_left_the_old_files_alone() {
    for (trajectory, seconds) in [("t.csv", 0.0), ("t.csv", 0.05), ("t.xyz", 0.02), ("t.npz", 0.03)]
    {
        let desk = Desk::new();
        desk.write(trajectory, "an earlier result");
        let running = start(&desk, trajectory, seconds);
        let written = || desk.path(&format!("{trajectory}.partial")).metadata().unwrap().len();
        let at_checkpoint = written();
        wait_until(|| written() > at_checkpoint);
        drop(running);
        assert_eq!(desk.text(trajectory), "an earlier result");
        assert_goes_on(&desk, trajectory);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_whole_files_and_a_checkpoint() {
    let desk = Desk::new();
    let mut running = start(&desk, "t.csv", 0.02);
    crate::succeed(desk.program("sh", "-c").arg(format!("kill -INT {}", running.0.id())));
    assert_eq!(running.0.wait().unwrap().code(), Some(130));
    let saved = desk.json("run run.ckpt --steps 0")["time"].as_f64();
    assert_eq!(desk.column("ledger.csv", "time").last().copied(), saved);
    assert_eq!(
        desk.column("t.csv", "vz").len() as f64,
        desk.column("ledger.csv", "particles").iter().sum::<f64>()
    );
    assert_goes_on(&desk, "t.csv");
}

#[test]
fn steps_count_from_the_checkpoint() {
    let desk = Desk::new();
    desk.ok("run spray.json --steps 70 --checkpoint run.ckpt");
    assert_eq!(
        desk.json("run run.ckpt --steps 30")["hash"],
        desk.json("run spray.json --steps 100")["hash"]
    );
    assert!(desk.fails("run run.ckpt --until 0.5", 2).contains("past 0.5"));
}

#[test]
fn a_cut_or_altered_checkpoint_is_refused() {
    let desk = Desk::new();
    desk.ok("run spray.json --steps 70 --checkpoint run.ckpt");
    let mut bytes = desk.bytes("run.ckpt");
    desk.write("cut.ckpt", &bytes[..bytes.len() - 9]);
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    desk.write("altered.ckpt", bytes);
    for file in ["cut.ckpt", "altered.ckpt"] {
        assert!(desk.fails(&format!("run {file} --steps 1"), 2).contains("checkpoint"));
    }
}

#[test]
fn another_runs_trajectory_is_neither_continued_nor_replaced() {
    let desk = Desk::new();
    desk.ok("run spray.json --until 1 --trajectory t.csv --checkpoint run.ckpt");
    desk.ok("run orbit.json --until 9 --trajectory other.csv");
    let other = desk.bytes("other.csv");
    assert!(
        desk.fails("run run.ckpt --until 2 --trajectory other.csv", 2).contains("name a new file")
    );
    assert!(desk.bytes("other.csv") == other);
    desk.ok("run run.ckpt --until 2 --trajectory new.csv");
    assert_eq!(desk.column("new.csv", "time")[0], 1.0);
}
