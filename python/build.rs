//! Finds or builds the script that plays a scene in a notebook. Without one, it leaves an empty file.

use std::path::{Path, PathBuf};
use std::{env, fs};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    println!("cargo::rerun-if-env-changed=CORPUSCLE_SCRIPT");
    // The source package carries the script ready made.
    let ready = env::var_os("CORPUSCLE_SCRIPT").map_or("notebook.js".into(), PathBuf::from);
    let script = if ready.exists() {
        println!("cargo::rerun-if-changed={}", ready.display());
        fs::read(ready)?
    } else {
        build()?
    };
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("notebook.js"), script)?)
}

#[cfg(feature = "web")]
fn build() -> Outcome<Vec<u8>> {
    Ok(fs::read(corpuscle_bundle::Bundler::for_build_script(1)?.build_notebook_script()?)?)
}

#[cfg(not(feature = "web"))]
fn build() -> Outcome<Vec<u8>> {
    Ok(Vec::new())
}
