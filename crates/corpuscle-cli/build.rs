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
    if !site.exists() {
        println!("cargo::rerun-if-env-changed=CORPUSCLE_WEB");
        let bundler = corpuscle_bundle::Bundler {
            root: env::current_dir()?
                .ancestors()
                .nth(2)
                .ok_or("the crate is outside its checkout")?
                .into(),
            dev: env::var("PROFILE")? != "release"
                && env::var("CORPUSCLE_WEB").as_deref() != Ok("optimised"),
            announce: |what| println!("cargo::warning={what}"),
        };
        for source in bundler.sources()? {
            println!("cargo::rerun-if-changed={}", source.display());
        }
        site = Path::new(&env::var("OUT_DIR")?).join("site");
        bundler.build_site(&site)?;
    }
    println!("cargo::rustc-env=CORPUSCLE_SITE={}", site.display());
    Ok(())
}
