//! Finds, or installs, a Rust compiler that can build for the browser.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools::{is_installed, output, run, tool};

pub const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";

/// The active Rust if it has the target, else conda-forge's, else the active one after `rustup target add`.
/// Rustup comes last because it hangs where it cannot download.
pub fn wasm_rustc(announce: fn(&str)) -> Result<PathBuf> {
    let active = PathBuf::from("rustc");
    if has_target(&active) {
        return Ok(active);
    }
    let prefix = cache()?.join(format!("wasm-rust-{CONDA_RUST}"));
    let cached = prefix.join(if cfg!(windows) { "Library/bin/rustc.exe" } else { "bin/rustc" });
    if has_target(&cached) {
        return Ok(cached);
    }
    if is_installed("micromamba") {
        announce(&format!(
            "installing conda-forge's Rust {CONDA_RUST} for wasm in {}",
            prefix.display()
        ));
        run(tool("micromamba")?
            .args([
                "create",
                "--yes",
                "--quiet",
                "--override-channels",
                "--channel",
                "conda-forge",
                "--prefix",
            ])
            .arg(&prefix)
            .args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")]))?;
        return Ok(cached);
    }
    announce(&format!("running `rustup target add {TARGET}`"));
    run(tool("rustup")?.args(["target", "add", TARGET]))?;
    Ok(active)
}

fn has_target(rustc: &Path) -> bool {
    output(
        Command::new(rustc)
            .args(["--print", "target-libdir", "--target", TARGET])
            .env_remove("LD_LIBRARY_PATH"),
    )
    .is_ok_and(|folder| Path::new(folder.trim()).exists())
}

fn cache() -> Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(cache.context("there is no home folder to keep the wasm toolchain in")?.join("corpuscle"))
}
