//! `cargo xtask installs`: installs each package outside the checkout, as a user would, and runs a scene
//! with it. All must give the same hash as the checkout's own command.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use corpuscle_bundle::tools::{output, run, tool};

use crate::{announce, dist};

const SCENE: &str = "scenes/fountain.json";
const TICKS: &str = "1000";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Way {
    /// `cargo install`, from what `cargo xtask dist` built
    Cargo,
    /// `npm install`, likewise
    Npm,
    /// `pip install`, likewise
    Pip,
    /// `cargo install`, from the last commit
    CargoGit,
    /// `npm install`, likewise
    NpmGit,
    /// `pip install`, likewise
    PipGit,
}

/// Tries the chosen ways, or all of them.
pub fn check(root: &Path, chosen: &[Way]) -> Result<()> {
    let mut own = tool("cargo")?;
    own.args(["run", "--quiet", "--no-default-features", "--"]);
    own.args(["run", SCENE, "--steps", TICKS, "--json"]);
    let expected = hash_in(&output(&mut own)?)?;
    for &way in Way::value_variants().iter().filter(|way| chosen.is_empty() || chosen.contains(way))
    {
        let home = tempfile::tempdir()?;
        fs::copy(SCENE, home.path().join("scene.json"))?;
        let user = User { root, home: home.path(), way };
        let hash = match way {
            Way::Cargo | Way::CargoGit => user.cargo()?,
            Way::Npm | Way::NpmGit => user.npm()?,
            Way::Pip | Way::PipGit => user.pip()?,
        };
        ensure!(hash.trim() == expected, "{way:?} gave the hash {hash}, not {expected}");
        announce(&format!("{way:?} installs and runs"));
    }
    Ok(())
}

fn hash_in(summary: &str) -> Result<String> {
    let summary: serde_json_lenient::Value = serde_json_lenient::from_str(summary)?;
    Ok(summary["hash"].as_str().context("the summary has no hash")?.to_owned())
}

struct User<'a> {
    root: &'a Path,
    home: &'a Path,
    way: Way,
}

impl User<'_> {
    fn url(&self) -> String {
        format!("file://{}", self.root.display())
    }

    fn at_home(&self, mut command: Command) -> Command {
        // Dependencies from the registry need not be compiled once for each way.
        command.current_dir(self.home).env("CARGO_TARGET_DIR", self.root.join("target"));
        command
    }

    fn cargo(&self) -> Result<String> {
        let mut install = self.at_home(tool("cargo")?);
        install.args(["install", "--locked", "--root", "."]);
        if self.way == Way::CargoGit {
            let commit = output(tool("git")?.args(["rev-parse", "HEAD"]))?;
            install.args(["--git", &self.url(), "--rev", commit.trim(), "corpuscle-cli"]);
        } else {
            let archive = self.root.join(dist::FOLDER).join(format!("{}.tar.gz", dist::CRATES));
            run(self.at_home(tool("tar")?).arg("-xmzf").arg(archive))?;
            // With these gone, a build that wanted Node or wasm would fail.
            fs::remove_dir_all(self.home.join(dist::CRATES).join("web"))?;
            fs::remove_file(self.home.join(dist::CRATES).join("package.json"))?;
            install.arg("--path").arg(Path::new(dist::CRATES).join("crates/corpuscle-cli"));
        }
        run(&mut install)?;
        let corpuscle = || self.at_home(Command::new(self.home.join("bin/corpuscle")));
        let mut server = corpuscle()
            .args(["play", "--no-open", "--port", "0"])
            .stderr(Stdio::piped())
            .spawn()?;
        let page = front_page(server.stderr.take().expect("it is piped"));
        server.kill().and_then(|()| server.wait())?;
        ensure!(page?.contains("<script"), "the installed command serves no playground");
        hash_in(&output(corpuscle().args(["run", "scene.json", "--steps", TICKS, "--json"]))?)
    }

    fn npm(&self) -> Result<String> {
        let package = match self.way {
            Way::NpmGit => format!("git+{}", self.url()),
            _ => self.root.join(dist::FOLDER).join(dist::NPM_PACKAGE).display().to_string(),
        };
        fs::write(self.home.join("package.json"), "{}")?;
        run(self.at_home(tool("npm")?).env_remove("CARGO_TARGET_DIR").args(["install", &package]))?;
        let script = format!(
            r#"import {{ Simulation }} from "corpuscle"; import fs from "node:fs";
            const sim = await Simulation.load(fs.readFileSync("scene.json", "utf8"));
            sim.step({TICKS}); console.log(sim.hash);"#
        );
        output(self.at_home(tool("node")?).args(["--input-type=module", "--eval", &script]))
    }

    fn pip(&self) -> Result<String> {
        run(self.at_home(tool("python3")?).args(["-m", "venv", "venv"]))?;
        let python = || self.at_home(Command::new(self.home.join("venv/bin/python")));
        let package = if self.way == Way::PipGit {
            format!("git+{}#subdirectory=python", self.url()).into()
        } else {
            let mut files =
                fs::read_dir(self.root.join(dist::FOLDER))?.flatten().map(|entry| entry.path());
            files
                .find(|file| file.extension() == Some("whl".as_ref()))
                .context("dist/ has no wheel")?
        };
        run(python().args(["-m", "pip", "install", "--quiet"]).arg(package))?;
        let script = format!(
            "import corpuscle; s = corpuscle.Simulation('scene.json'); s.step({TICKS}); print(s.hash)"
        );
        output(python().args(["-c", &script]))
    }
}

/// Fetches the address that the server prints.
fn front_page(messages: impl Read) -> Result<String> {
    let line = BufReader::new(messages).lines().next().context("the server said nothing")??;
    let mut stream = TcpStream::connect(line.split('/').nth(2).with_context(|| line.clone())?)?;
    stream.write_all(b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")?;
    Ok(std::io::read_to_string(stream)?)
}
