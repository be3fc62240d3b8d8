//! The virtual environment, the checks of all Python code, and the Python packages.

use std::fs;
use std::path::{Path, absolute};
use std::process::Command;

use anyhow::Result;
use corpuscle_bundle::Bundler;
use corpuscle_bundle::tools::{run, tool};

use crate::dist;
use crate::test::apt_install;

const VENV: &str = "target/venv";
const REQUIREMENTS: &str = "xtask/requirements.txt";
const SYSTEM_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// A program of the virtual environment.
fn venv(program: &str) -> Result<Command> {
    let folder = absolute(VENV)?.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let mut command = Command::new(folder.join(program));
    command.env("VIRTUAL_ENV", absolute(VENV)?);
    Ok(command)
}

fn pip_install() -> Result<Command> {
    let mut pip = venv("python")?;
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    Ok(pip)
}

/// One that was moved, or whose Python has gone, is made anew.
pub fn make_venv() -> Result<()> {
    let works = |command: &mut Command| command.output().is_ok_and(|out| out.status.success());
    if works(venv("pip")?.arg("--version")) {
        return Ok(());
    }
    // Debian's Python comes without what makes virtual environments.
    if !works(Command::new(SYSTEM_PYTHON).args(["-c", "import ensurepip"])) {
        apt_install(&["python3", "python3-venv"])?;
    }
    run(tool(SYSTEM_PYTHON)?.args(["-m", "venv", "--clear", VENV]))
}

pub fn install() -> Result<()> {
    make_venv()?;
    run(pip_install()?.args(["--requirement", REQUIREMENTS]))
}

pub fn lint() -> Result<()> {
    run(venv("ruff")?.args(["format", "--check"]))?;
    run(venv("ruff")?.arg("check"))?;
    run(venv("mypy")?.args(["--config-file", "python/pyproject.toml"]))
}

/// Tests the package as it installs from a wheel. The tests compare it with the command, which must
/// have been built.
pub fn check(bundler: &Bundler) -> Result<()> {
    let wheels = tempfile::tempdir()?;
    // With the script ready made, the tools that make it need not be compiled once more.
    run(venv("maturin")?
        .env("CORPUSCLE_SCRIPT", bundler.build_notebook_script()?)
        .args(["build", "--no-default-features", "--manifest-path", "python/Cargo.toml", "--out"])
        .arg(wheels.path()))?;
    run(pip_install()?
        .args(["--force-reinstall", "--no-deps", "--no-index", "corpuscle", "--find-links"])
        .arg(wheels.path()))?;
    // Whether the stub describes the native module. Its cache goes where it runs.
    run(venv("stubtest")?.arg("corpuscle._native").current_dir("target"))?;
    run(venv("pytest")?.arg("python/tests"))
}

/// Builds the source package, and the wheel from that. Neither needs Node or the wasm target.
pub fn packages(bundler: &Bundler, out: &Path) -> Result<()> {
    install()?;
    // A copy, so that what is ready made in it can never stand in for the checkout's sources.
    let stage = tempfile::tempdir()?;
    let inside = |path: &str| stage.path().join(path);
    dist::copy_sources(stage.path())?;
    dist::copy_licences(&inside("python"))?;
    fs::copy(bundler.build_notebook_script()?, inside("python/notebook.js"))?;
    run(venv("maturin")?
        .args(["build", "--release", "--sdist", "--out"])
        .arg(absolute(out)?)
        .env("CARGO_TARGET_DIR", absolute("target")?)
        .current_dir(inside("python")))
}
