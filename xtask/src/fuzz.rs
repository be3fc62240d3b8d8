//! `cargo xtask fuzz`: installs cargo-fuzz, gives each target its seeds, and runs it.

use std::fs;
use std::path::Path;

use anyhow::Result;
use corpuscle_bundle::tools::{is_installed, run, tool};

pub const TARGETS: [&str; 4] = ["scene", "table", "checkpoint", "link"];
const STORED: &str = "crates/corpuscle-cli/tests/stored";
/// A hang, or memory out of proportion to the input, is a failure too.
const OPTIONS: [&str; 2] = ["-timeout=30", "-rss_limit_mb=1024"];

/// Runs the chosen targets, or all of them. What fails is left in `fuzz/artifacts`.
pub fn run_targets(chosen: &[String], seconds: u32) -> Result<()> {
    if !is_installed("cargo-fuzz") {
        run(tool("cargo")?.args(["install", "--debug", "--locked", "cargo-fuzz"]))?;
    }
    for target in TARGETS {
        if !chosen.is_empty() && !chosen.contains(&target.into()) {
            continue;
        }
        let corpus = Path::new("fuzz/corpus").join(target);
        fs::create_dir_all(&corpus)?;
        let seeds: &[&str] = match target {
            "scene" => &["scenes", STORED],
            "checkpoint" => &[STORED],
            _ => &[],
        };
        run(tool("cargo")?
            .args(["fuzz", "run", "--sanitizer", "none", "--features", "libfuzzer", target])
            .args([corpus, Path::new("fuzz/cases").join(target)])
            .args(seeds)
            .args(["--", &format!("-max_total_time={seconds}")])
            .args(OPTIONS))?;
    }
    Ok(())
}
