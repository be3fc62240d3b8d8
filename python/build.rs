//! Builds the script that plays a scene in a notebook.

#[cfg(not(feature = "web"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}

#[cfg(feature = "web")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use corpuscle_bundle::Bundler;

    // The source package carries the script ready made.
    let mut script = std::path::absolute("notebook.js")?;
    println!("cargo::rerun-if-changed=build.rs");
    if !script.exists() {
        let bundler = Bundler::for_build_script(1)?;
        script = std::path::Path::new(&std::env::var("OUT_DIR")?).join("notebook.js");
        std::fs::copy(bundler.build_notebook_script()?, &script)?;
    }
    println!("cargo::rustc-env=CORPUSCLE_SCRIPT={}", script.display());
    Ok(())
}
