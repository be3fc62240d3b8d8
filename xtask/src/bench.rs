//! `cargo xtask bench`: installs the peers, builds both sides, and races them.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use corpuscle_bundle::Bundler;
use corpuscle_bundle::tools::{is_installed, nested_cargo, output, run, tool};

use crate::announce;
use crate::test::apt_install;

/// Runs the named rows, or all of them. Each needs only its own peers.
pub fn run_rows(bundler: &Bundler, rows: &[String]) -> Result<()> {
    let bench = bundler.root.join("bench");
    let python =
        bench.join(if cfg!(windows) { ".venv/Scripts/python.exe" } else { ".venv/bin/python" });
    if !python.exists() {
        let system = if cfg!(windows) { "python" } else { "python3" };
        run(tool(system)?.args(["-m", "venv"]).arg(bench.join(".venv")))?;
    }
    let python = || {
        let mut command = Command::new(&python);
        command.current_dir(&bench);
        command
    };
    run(python().args([
        "-m",
        "pip",
        "install",
        "-q",
        "--disable-pip-version-check",
        "-r",
        "requirements.txt",
    ]))?;
    let needs = output(python().args(["run.py", "--needs"]).args(rows))?;
    for need in needs.split_whitespace() {
        announce(&format!("preparing {need}"));
        match need {
            "ours" => build(&bench.join(need), "")?,
            "peers" => build(&bench.join(need), "-Ctarget-cpu=native")?,
            "lammps" if !is_installed("lmp") => apt_install(&["lammps"])?,
            "python" => {
                let options = [
                    "--force-reinstall",
                    "--no-deps",
                    "--config-settings=build-args=--no-default-features",
                ];
                run(python().args(["-m", "pip", "install", "-q", "../python"]).args(options))?
            }
            "command" => {
                let options = ["--quiet", "--release", "--no-default-features"];
                run(tool("cargo")?.args(["build", "--package", "corpuscle-cli"]).args(options))?
            }
            "browser" => {
                crate::test::install_browser(bundler)?;
                crate::web(bundler, Some("element"))?;
                let install =
                    ["install", "--silent", "--ignore-scripts", "--no-audit", "--no-fund"];
                run(tool("npm")?.current_dir(bench.join(need)).args(install))?;
            }
            _ => {}
        }
    }
    run(python().arg("run.py").args(rows))
}

fn build(package: &Path, flags: &str) -> Result<()> {
    let mut cargo = nested_cargo(package, &package.join("target"))?;
    run(cargo.args(["build", "--quiet", "--release"]).env("RUSTFLAGS", flags))
}
