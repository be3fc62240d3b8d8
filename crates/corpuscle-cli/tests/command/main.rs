//! The command as its users meet it: a process, files, and an exit code.

mod long_runs;
mod outputs;
mod pictures;
mod run;
mod safety;
mod scenes;
#[cfg(feature = "web")]
mod server;
mod stored;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json_lenient::Value;

const ORBIT: &str = r#"{ "time": { "step": 0.01 }, "gravity": { "G": 1 }, "bodies": [
  { "name": "star", "radius": 0.1 },
  { "name": "moon", "mass": 0, "radius": 0.05, "position": [1, 0], "velocity": [0, 1] } ] }"#;

/// Particles come and go: there are none at first, and about ten later.
const SPRAY: &str = r#"{ "time": { "step": 0.01 }, "field": { "acceleration": [0, -1] },
  "emitters": [{ "rate": 20, "speed": [1, 2], "angle": [30, 150], "lifetime": 0.5 }] }"#;

/// An empty folder to work in, but for `orbit.json` and `spray.json`.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("orbit.json", ORBIT);
        desk.write("spray.json", SPRAY);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn program(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    fn command(&self, line: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_corpuscle"), line)
    }

    /// Returns standard output.
    fn ok(&self, line: &str) -> String {
        succeed(&mut self.command(line))
    }

    fn json(&self, line: &str) -> Value {
        serde_json_lenient::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Returns standard error.
    fn fails(&self, line: &str, code: i32) -> String {
        fail(&mut self.command(line), code)
    }

    /// One column of a CSV file without quotes.
    fn column(&self, name: &str, title: &str) -> Vec<f64> {
        let text = self.text(name);
        let index = text.lines().next().unwrap().split(',').position(|cell| cell == title).unwrap();
        text.lines()
            .skip(1)
            .map(|row| row.split(',').nth(index).unwrap().parse().unwrap())
            .collect()
    }
}

fn finish(command: &mut Command, code: i32) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert_eq!(
        output.status.code(),
        Some(code),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    output
}

fn succeed(command: &mut Command) -> String {
    String::from_utf8(finish(command, 0).stdout).unwrap()
}

fn fail(command: &mut Command, code: i32) -> String {
    String::from_utf8(finish(command, code).stderr).unwrap()
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A process that ends with the test, however the test ends.
struct Running(std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
