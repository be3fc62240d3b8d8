//! Builds the element and the playground, for the command to embed.

#[cfg(not(feature = "web"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}

#[cfg(feature = "web")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::env;
    use std::path::{Path, absolute};

    // A package carries the site ready made.
    let mut site = absolute("site")?;
    println!("cargo::rerun-if-changed=build.rs");
    if site.exists() {
        println!("cargo::rerun-if-changed={}", site.display());
    } else {
        site = Path::new(&env::var("OUT_DIR")?).join("site");
        corpuscle_bundle::Bundler::for_build_script(2)?.build_site(&site)?;
    }
    println!("cargo::rustc-env=CORPUSCLE_SITE={}", site.display());
    Ok(())
}
