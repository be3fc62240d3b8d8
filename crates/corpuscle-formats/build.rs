//! Lists the gallery's files for `src/gallery.rs`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // A package carries its own copy.
    let folder = ["scenes", "../../scenes"].into_iter().find(|folder| Path::new(folder).is_dir());
    let folder =
        std::path::absolute(folder.ok_or(io::Error::other("the folder `scenes` is missing"))?)?;
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut scenes = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json")) {
            scenes.push(format!("({name:?}, include_str!({path:?}))"));
        }
    }
    scenes.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("gallery.rs"), format!("&[{}]", scenes.join(", ")))
}
