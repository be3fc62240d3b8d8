//! Which files a step reads, and whether they changed since it last ran.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

const NOT_SOURCE: [&str; 7] =
    ["node_modules", "dist", "generated", "target", "tests", "testing", "test-results"];

/// The source files at or under each of `paths`, in a fixed order.
pub fn files(root: &Path, paths: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths.iter().map(|path| root.join(path)).filter(|path| path.exists()) {
        let walk = WalkDir::new(path).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| !NOT_SOURCE.iter().any(|name| entry.file_name() == *name))
        {
            let entry = entry?;
            if entry.file_type().is_file() {
                files.push(entry.into_path());
            }
        }
    }
    Ok(files)
}

/// Runs `step`, unless `stamp` says that it last ran to its end with the same inputs and setting.
pub fn unless_fresh(
    stamp: &Path,
    inputs: &[PathBuf],
    setting: &str,
    step: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    (setting, include_str!("lib.rs")).hash(&mut hasher);
    for input in inputs {
        (input, fs::read(input)?).hash(&mut hasher);
    }
    let digest = hasher.finish().to_string();
    if let Ok(last) = fs::read_to_string(stamp) {
        if last == digest {
            return Ok(());
        }
        fs::remove_file(stamp)?;
    }
    step()?;
    Ok(fs::write(stamp, digest)?)
}
