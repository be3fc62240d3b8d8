//! The web build, for both `cargo xtask web` and the command's build script: Rust to wasm, the scene's
//! schema and types, then each npm package's own build.

mod panics;
mod sources;
mod toolchain;
pub mod tools;

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use sources::unless_fresh;
use tools::{nested_cargo, output, run, tool};

/// What Rust's wasm target uses beyond the first WebAssembly standard, and SIMD.
const WASM_FEATURES: [&str; 7] = [
    "simd",
    "bulk-memory",
    "nontrapping-float-to-int",
    "sign-ext",
    "mutable-globals",
    "reference-types",
    "multivalue",
];
const SCENE_SOURCES: [&str; 3] =
    ["crates/corpuscle/src/scene", "crates/corpuscle/src/command/mod.rs", "xtask/schema"];
const WASM_SOURCES: [&str; 8] = [
    "Cargo.toml",
    "Cargo.lock",
    "crates/corpuscle",
    "crates/corpuscle-formats",
    "crates/corpuscle-studio",
    "crates/corpuscle-view",
    "crates/corpuscle-wasm",
    "scenes",
];
const NOTEBOOK: &str = "python/web";
const NPM_SOURCES: [&str; 2] = ["package.json", "package-lock.json"];

/// An npm package under `web/` with a wasm module of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Package {
    Element,
    Playground,
}

impl Package {
    /// In building order: the playground uses the element.
    pub const ALL: [Self; 2] = [Self::Element, Self::Playground];

    pub fn name(self) -> &'static str {
        match self {
            Self::Element => "element",
            Self::Playground => "playground",
        }
    }

    fn wasm_features(self) -> &'static str {
        match self {
            Self::Element => "",
            Self::Playground => "studio",
        }
    }
}

/// One checkout's web build.
pub struct Bundler {
    /// The top of the checkout.
    pub root: PathBuf,
    /// Builds quickly, without link-time optimisation or `wasm-opt`.
    pub dev: bool,
    /// Told of everything that is about to be downloaded.
    pub announce: fn(&str),
}

impl Bundler {
    /// For the build script of a crate so many folders below the top. Tells cargo when to run it again.
    pub fn for_build_script(depth: usize) -> Result<Self> {
        let folder = env::current_dir()?;
        let bundler = Self {
            root: folder
                .ancestors()
                .nth(depth)
                .context("the crate is outside its checkout")?
                .into(),
            dev: env::var("PROFILE")? != "release"
                && env::var("CORPUSCLE_WEB").as_deref() != Ok("optimised"),
            announce: |what| println!("cargo::warning={what}"),
        };
        println!("cargo::rerun-if-env-changed=CORPUSCLE_WEB");
        for source in bundler.sources()? {
            println!("cargo::rerun-if-changed={}", source.display());
        }
        Ok(bundler)
    }

    pub fn folder(&self, package: Package) -> PathBuf {
        self.root.join("web").join(package.name())
    }

    /// Every file whose change calls for a new build.
    fn sources(&self) -> Result<Vec<PathBuf>> {
        sources::files(&self.root, &[&WASM_SOURCES[..], &NPM_SOURCES, &["web", NOTEBOOK]].concat())
    }

    /// Builds the package and returns its `dist` folder.
    pub fn build(&self, package: Package) -> Result<PathBuf> {
        let folder = self.folder(package);
        let _lock = self.lock()?;
        self.install_npm_packages()?;
        self.generate(package)?;
        run(tool("npm")?.args(["run", "--silent", "build"]).current_dir(&folder))?;
        Ok(folder.join("dist"))
    }

    /// Builds the element as the Python package shows it: one script, which opens checkpoints too.
    pub fn build_notebook_script(&self) -> Result<PathBuf> {
        let folder = self.root.join(NOTEBOOK);
        let _lock = self.lock()?;
        self.install_npm_packages()?;
        self.generate_wasm("checkpoint", &folder.join("generated"))?;
        run(tool("node")?.arg("build.js").current_dir(&folder))?;
        Ok(folder.join("dist/notebook.js"))
    }

    /// Builds every package into one folder: the playground, with the element's files beside it.
    pub fn build_site(&self, site: &Path) -> Result<()> {
        if site.exists() {
            fs::remove_dir_all(site)?;
        }
        fs::create_dir_all(site)?;
        Package::ALL
            .into_iter()
            .try_for_each(|package| tools::copy_folder(&self.build(package)?, site))
    }

    pub fn install_npm_packages(&self) -> Result<()> {
        let inputs = sources::files(&self.root, &NPM_SOURCES)?;
        unless_fresh(&self.root.join("node_modules/.stamp"), &inputs, "", || {
            (self.announce)("installing npm packages");
            run(tool("npm")?
                .args(["install", "--no-save", "--no-audit", "--no-fund"])
                .current_dir(&self.root))
        })
    }

    /// Fills the package's `generated` folder with the wasm module, its bindings, and the scene's schema and types.
    fn generate(&self, package: Package) -> Result<()> {
        let generated = self.folder(package).join("generated");
        fs::create_dir_all(&generated)?;
        let inputs = sources::files(&self.root, &SCENE_SOURCES)?;
        unless_fresh(&generated.join(".schema-stamp"), &inputs, "", || {
            self.write_schema(&generated)
        })?;
        self.generate_wasm(package.wasm_features(), &generated)
    }

    fn generate_wasm(&self, features: &str, generated: &Path) -> Result<()> {
        let inputs = sources::files(&self.root, &WASM_SOURCES)?;
        unless_fresh(&generated.join(".wasm-stamp"), &inputs, self.profile(), || {
            self.write_wasm(features, generated)
        })
    }

    /// The scene format, as its JSON `schema` or as the manual's `reference`.
    pub fn describe_scene(&self, form: &str) -> Result<String> {
        let mut cargo = nested_cargo(&self.root, &self.target())?;
        output(cargo.args(["run", "--package", "scene-schema", "--profile", "schema", "--", form]))
    }

    fn write_schema(&self, generated: &Path) -> Result<()> {
        let schema = generated.join("scene.schema.json");
        fs::write(&schema, self.describe_scene("schema")?)?;
        run(tool("npx")?
            .args(["--no", "--", "json2ts", "--additionalProperties=false", "--input"])
            .arg(schema)
            .arg("--output")
            .arg(generated.join("scene.d.ts"))
            .current_dir(&self.root))
    }

    fn write_wasm(&self, features: &str, generated: &Path) -> Result<()> {
        run(nested_cargo(&self.root, &self.target())?
            .env("RUSTC", toolchain::wasm_rustc(self.announce)?)
            .env("RUSTFLAGS", "-Ctarget-feature=+simd128")
            .args(["build", "--package", "corpuscle-wasm", "--lib", "--target", toolchain::TARGET])
            .args(["--profile", self.profile(), "--features", features]))?;
        let mut bound = Bindgen::new()
            .input_path(
                self.target()
                    .join(toolchain::TARGET)
                    .join(self.profile())
                    .join("corpuscle_wasm.wasm"),
            )
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(!self.dev)
            .remove_producers_section(true)
            .generate_output()
            .context("wasm-bindgen failed")?;
        if self.dev {
            return bound.emit(generated);
        }
        panics::silence(bound.wasm_mut());
        bound.emit(generated)?;
        let wasm = generated.join("corpuscle_wasm_bg.wasm");
        run(tool("npx")?
            .args(["--no", "--", "wasm-opt", "-Os"])
            .args(WASM_FEATURES.map(|feature| format!("--enable-{feature}")))
            .arg(&wasm)
            .arg("-o")
            .arg(&wasm)
            .current_dir(&self.root))
    }

    fn profile(&self) -> &'static str {
        if self.dev { "wasm-dev" } else { "wasm" }
    }

    /// The cargo that runs a build script holds the lock on its own target folder, so ours is another.
    fn target(&self) -> PathBuf {
        self.root.join("target/web")
    }

    /// Keeps two builds, such as an editor's and a terminal's, from writing the same folders at once.
    fn lock(&self) -> Result<File> {
        fs::create_dir_all(self.target())?;
        let file = File::create(self.target().join("bundle.lock"))?;
        file.lock()?;
        Ok(file)
    }
}
