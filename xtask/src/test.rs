//! `cargo xtask test`: every lint, then every test.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail};
use clap::ValueEnum;
use corpuscle_bundle::Bundler;
use corpuscle_bundle::tools::{is_installed, output, run, tool};

use crate::{announce, python};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Stage {
    /// Chromium, ffmpeg, Python, and the npm and Python packages
    Install,
    /// rustfmt, Ruff, mypy, Clippy, Prettier, ESLint, tsc and svelte-check
    Lint,
    /// The element and the playground. Clippy has had them built, beside its other work
    Web,
    /// The crates' tests
    Rust,
    /// The Python package's tests, and the manual's examples
    Python,
    /// The Playwright tests
    Browser,
}

/// Runs the chosen stages, or all of them.
pub fn run_stages(bundler: &Bundler, chosen: &[Stage]) -> Result<()> {
    for stage in
        Stage::value_variants().iter().filter(|stage| chosen.is_empty() || chosen.contains(stage))
    {
        let start = Instant::now();
        match stage {
            Stage::Install => install(bundler)?,
            Stage::Web => crate::web(bundler, None)?,
            Stage::Lint => lint()?,
            Stage::Rust => run(cargo()?.args(["test", "--workspace"]))?,
            Stage::Python => {
                // The command, as the stage before has built it.
                run(cargo()?.args(["test", "--workspace", "--no-run", "--quiet"]))?;
                python::check(bundler)?
            }
            Stage::Browser => run(tool("npm")?.arg("test"))?,
        }
        announce(&format!("{stage:?} passed in {} s", start.elapsed().as_secs()));
    }
    Ok(())
}

/// The command's build script is told to embed the bundle that the web stage made, and not to make a quicker one.
fn cargo() -> Result<Command> {
    let mut cargo = tool("cargo")?;
    cargo.env("CORPUSCLE_WEB", "optimised");
    Ok(cargo)
}

fn lint() -> Result<()> {
    for workspace in ["Cargo.toml", "bench/ours/Cargo.toml", "bench/peers/Cargo.toml"] {
        run(cargo()?.args(["fmt", "--all", "--check", "--manifest-path", workspace]))?;
    }
    python::lint()?;
    run(cargo()?.args(["clippy", "--workspace", "--all-targets", "--", "--deny", "warnings"]))?;
    run(tool("npm")?.args(["run", "lint"]))?;
    run(tool("npm")?.args(["run", "check"]))
}

/// Installs the npm packages and Chromium.
pub fn install_browser(bundler: &Bundler) -> Result<()> {
    bundler.install_npm_packages()?;
    if !["chromium", "chromium-browser", "google-chrome"].into_iter().any(is_installed) {
        if is_installed("apt-get") {
            // Without a GPU, Chromium draws WebGL2 ten times faster on Mesa than on its own fallback.
            apt_install(&["chromium", "libegl1", "libgles2", "libgl1-mesa-dri"])?;
        } else {
            run(tool("npx")?.args(["playwright", "install", "chromium"]))?;
        }
    }
    Ok(())
}

fn install(bundler: &Bundler) -> Result<()> {
    // First, since only one apt-get can run at a time.
    python::make_venv()?;
    std::thread::scope(|scope| {
        let pip = scope.spawn(python::install);
        install_browser(bundler)?;
        if !is_installed("ffmpeg") {
            apt_install(&["ffmpeg"])?;
        }
        pip.join().expect("installing does not panic")
    })
}

/// Installs Debian packages, through `sudo` for any user but root.
pub fn apt_install(packages: &[&str]) -> Result<()> {
    let names = packages.join(" ");
    if !is_installed("apt-get") {
        bail!("the tests need {names}: install that with this system's package manager");
    }
    announce(&format!("installing {names} with apt-get"));
    let is_root = output(tool("id")?.arg("-u"))?.trim() == "0";
    let apt_get = |arguments: &[&str]| {
        let mut command = tool(if is_root { "env" } else { "sudo" })?;
        run(command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]).args(arguments))
    };
    apt_get(&["update"])?;
    apt_get(&[&["install", "--yes", "--no-install-recommends"], packages].concat())
}
