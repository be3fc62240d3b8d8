//! Running other programs, and copying what they make.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// A command for a program on the PATH. Looking it up first finds Windows' `npm.cmd` too.
pub fn tool(name: &str) -> Result<Command> {
    let path = which::which(name)
        .with_context(|| format!("`{name}` is needed, and is not on the PATH"))?;
    Ok(Command::new(path))
}

pub fn is_installed(name: &str) -> bool {
    which::which(name).is_ok()
}

pub fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs the command and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let words: Vec<_> = [command.get_program()].into_iter().chain(command.get_args()).collect();
    let line = words.join(" ".as_ref()).display().to_string();
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("could not start `{line}`"))?;
    ensure!(output.status.success(), "`{line}` failed ({})", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// A cargo that is free of the compiler, flags and features which the cargo above it hands down.
pub fn nested_cargo(root: &Path, target: &Path) -> Result<Command> {
    const KEPT: [&str; 5] =
        ["CARGO_HOME", "CARGO_HTTP_", "CARGO_NET_", "CARGO_REGISTR", "CARGO_BUILD_JOBS"];
    const CLEARED: [&str; 5] = ["CARGO_", "RUSTC", "RUSTFLAGS", "CLIPPY_", "LD_LIBRARY_PATH"];
    let mut cargo = tool("cargo")?;
    for (name, _) in env::vars_os() {
        let is_among = |prefixes: &[&str]| {
            prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix))
        };
        if is_among(&CLEARED) && !is_among(&KEPT) {
            cargo.env_remove(&name);
        }
    }
    cargo.current_dir(root).env("CARGO_TARGET_DIR", target);
    Ok(cargo)
}

/// Copies all that is in `from` into `to`, beside what is there.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
