//! Builds the element's standalone script, for notebooks to show.

#[cfg(not(feature = "web"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}

#[cfg(feature = "web")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use corpuscle_bundle::{Bundler, Package};

    // The source package carries the script ready made.
    let mut script = std::path::absolute("standalone.js")?;
    println!("cargo::rerun-if-changed=build.rs");
    if !script.exists() {
        let bundler = Bundler::for_build_script(1)?;
        script = std::path::Path::new(&std::env::var("OUT_DIR")?).join("standalone.js");
        std::fs::copy(bundler.build(Package::Element)?.join("standalone.js"), &script)?;
    }
    println!("cargo::rustc-env=CORPUSCLE_SCRIPT={}", script.display());
    Ok(())
}
