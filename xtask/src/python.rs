//! The virtual environment, the checks of all Python code, and the Python packages.

use std::path::{Path, absolute};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use corpuscle_bundle::Bundler;
use corpuscle_bundle::tools::{is_installed, run, tool};

use crate::{announce, dist};

const VENV: &str = "target/venv";
const REQUIREMENTS: &str = "xtask/requirements.txt";
const SYSTEM_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Whether there is a Python to check with. CI may not go without.
pub fn is_present() -> Result<bool> {
    if is_installed(SYSTEM_PYTHON) {
        return Ok(true);
    }
    ensure!(env::var_os("CI").is_none(), "CI needs Python 3.10 or later as `{SYSTEM_PYTHON}`");
    announce(&format!("SKIPPING what needs Python: there is no `{SYSTEM_PYTHON}` on the PATH"));
    Ok(false)
}

/// A program of the virtual environment.
pub fn venv(program: &str) -> Result<Command> {
    let folder = absolute(VENV)?.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let mut command = Command::new(folder.join(program));
    command.env("VIRTUAL_ENV", absolute(VENV)?);
    Ok(command)
}

pub fn pip_install() -> Result<Command> {
    let mut pip = venv("python")?;
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    Ok(pip)
}

pub fn install() -> Result<()> {
    // One that was moved, or whose Python has gone, is made anew.
    if !venv("pip")?.arg("--version").output().is_ok_and(|output| output.status.success()) {
        run(tool(SYSTEM_PYTHON)?.args(["-m", "venv", "--clear", VENV]))?;
    }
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
