//! `cargo xtask dist`: the packages, none of which needs Node or the wasm target to install.

use std::fs;
use std::path::Path;

use anyhow::Result;
use corpuscle_bundle::tools::{copy_folder, output, run, tool};
use corpuscle_bundle::{Bundler, Package};

use crate::{announce, python};

pub const FOLDER: &str = "dist";
/// The folder inside the archive of the crates.
pub const CRATES: &str = concat!("corpuscle-", env!("CARGO_PKG_VERSION"), "-crates");
pub const NPM_PACKAGE: &str = concat!("corpuscle-", env!("CARGO_PKG_VERSION"), ".tgz");

pub fn build(bundler: &Bundler) -> Result<()> {
    let dist = bundler.root.join(FOLDER);
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    let site = dist.join("playground");
    bundler.build_site(&site)?;
    let element = bundler.folder(Package::Element);
    copy_licences(&element.join("dist"))?;
    copy_licences(&site)?;
    run(tool("npm")?
        .args(["pack", "--silent", "--pack-destination"])
        .arg(&dist)
        .current_dir(element))?;
    crates(&site, &dist)?;
    python::packages(bundler, &dist)?;
    announce(&format!("the packages are in {}", dist.display()));
    Ok(())
}

/// The workspace, with the site and the gallery inside the crates that embed them: ready for
/// `cargo install --path` and for `cargo publish`.
fn crates(site: &Path, dist: &Path) -> Result<()> {
    let stage = tempfile::tempdir()?;
    let top = stage.path().join(CRATES);
    copy_sources(&top)?;
    copy_folder(site, &top.join("crates/corpuscle-cli/site"))?;
    run(tool("tar")?
        .arg("-czf")
        .arg(dist.join(format!("{CRATES}.tar.gz")))
        .arg(CRATES)
        .current_dir(&stage))
}

/// The tracked files, with the gallery inside the crate that embeds it.
pub fn copy_sources(top: &Path) -> Result<()> {
    for file in output(tool("git")?.args(["ls-files", "-z"]))?.split_terminator('\0') {
        fs::create_dir_all(top.join(file).parent().unwrap_or(top))?;
        fs::copy(file, top.join(file))?;
    }
    copy_folder("scenes".as_ref(), &top.join("crates/corpuscle-formats/scenes"))
}

pub fn copy_licences(folder: &Path) -> Result<()> {
    for file in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(file, folder.join(file))?;
    }
    Ok(())
}
