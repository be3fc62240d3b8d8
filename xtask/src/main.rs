//! Build and test chores: `cargo xtask --help`.

mod bench;
mod dist;
mod fuzz;
mod installs;
mod python;
mod test;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use corpuscle_bundle::{Bundler, Package};

/// Corpuscle's build and test chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the element and the playground into web/*/dist
    Web {
        /// Build only this package
        #[arg(value_parser = ["element", "playground"])]
        package: Option<String>,
        /// Build quickly, without link-time optimisation or wasm-opt
        #[arg(long)]
        dev: bool,
    },
    /// Make docs/scene-reference.md from the scene's schema
    Reference,
    /// Fuzz the readers of scenes, tables, checkpoints and links
    Fuzz {
        /// Fuzz only these
        #[arg(value_parser = fuzz::TARGETS)]
        targets: Vec<String>,
        /// For each
        #[arg(long, default_value_t = 600)]
        seconds: u32,
    },
    /// Build the Python package: its source package and its wheel
    Wheel {
        /// Where to put them
        #[arg(long, default_value = "target/wheels")]
        out: PathBuf,
    },
    /// Install the peers, and time each beside the engine
    Bench {
        /// Run only these rows, such as `tree` or `discs`; or `native` or `browser`
        rows: Vec<String>,
    },
    /// Install what is needed, then run every lint and test
    Test {
        /// Run only these stages
        stages: Vec<test::Stage>,
    },
    /// Build the packages, and the playground as a static folder, into dist/
    Dist,
    /// Install from dist/ and from git, outside the checkout, and run a scene each time
    Installs {
        /// Try only these ways
        ways: Vec<installs::Way>,
    },
}

fn main() -> Result<()> {
    let root =
        Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace");
    std::env::set_current_dir(root)?;
    let bundler = |dev| Bundler { root: root.into(), dev, announce };
    match Task::parse() {
        Task::Reference => {
            let page = bundler(false).describe_scene("reference")?;
            Ok(std::fs::write("docs/scene-reference.md", page)?)
        }
        Task::Fuzz { targets, seconds } => fuzz::run_targets(&targets, seconds),
        Task::Dist => dist::build(&bundler(false)),
        Task::Installs { ways } => installs::check(root, &ways),
        Task::Web { package, dev } => web(&bundler(dev), package.as_deref()),
        Task::Wheel { out } => python::packages(&bundler(false), &out),
        Task::Bench { rows } => bench::run_rows(&bundler(false), &rows),
        Task::Test { stages } => test::run_stages(&bundler(false), &stages),
    }
}

fn announce(what: &str) {
    eprintln!("xtask: {what}");
}

fn web(bundler: &Bundler, only: Option<&str>) -> Result<()> {
    for package in Package::ALL {
        if only.is_none_or(|name| name == package.name()) {
            announce(&format!("built {}", bundler.build(package)?.display()));
        }
    }
    Ok(())
}
