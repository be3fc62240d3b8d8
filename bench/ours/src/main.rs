//! Reads a job as JSON from standard input, runs it, and prints what it took as JSON.

use anyhow::Result;
use corpuscle::scene::{Body, Vector};
use corpuscle::{Scene, Simulation};
use cpu_time::ProcessTime;
use serde::Deserialize;
use serde_json_lenient::{Value, json};
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Job {
    scene: Value,
    /// A table to take the bodies from, and one to leave them in after `warm` ticks.
    bodies: Option<PathBuf>,
    dump: Option<PathBuf>,
    threads: usize,
    warm: u64,
    /// What is timed: so many ticks, again and again, or else one run to a time.
    steps: u64,
    repeats: u32,
    until: Option<f64>,
}

/// Tables are rows of seven little-endian doubles: mass, position, velocity.
fn read_bodies(path: &Path, dimensions: usize) -> Result<Vec<Body>> {
    let vector = |v: &[f64]| -> Vector {
        if dimensions == 2 { [v[0], v[1]].into() } else { [v[0], v[1], v[2]].into() }
    };
    let bytes = std::fs::read(path)?;
    let numbers: Vec<_> = bytes.as_chunks().0.iter().map(|&n| f64::from_le_bytes(n)).collect();
    let body = |row: &[f64]| Body {
        mass: row[0],
        position: vector(&row[1..]),
        velocity: vector(&row[4..]),
        ..Body::default()
    };
    Ok(numbers.chunks_exact(7).map(body).collect())
}

fn write_bodies(path: &Path, sim: &Simulation) -> Result<()> {
    let p = sim.particles();
    let rows = p.mass.iter().zip(p.position.iter().zip(p.velocity.iter()));
    let numbers = rows.flat_map(|(&mass, (x, v))| [mass, x.x, x.y, x.z, v.x, v.y, v.z]);
    Ok(std::fs::write(path, numbers.flat_map(f64::to_le_bytes).collect::<Vec<_>>())?)
}

/// The most memory that this process has held, where the system tells.
fn peak_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(1024 * kilobytes.parse::<u64>().ok()?)
}

fn main() -> Result<()> {
    let job: Job = serde_json_lenient::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    rayon::ThreadPoolBuilder::new().num_threads(job.threads).build_global()?;
    let mut scene = Scene::parse(&job.scene.to_string())?;
    if let Some(path) = &job.bodies {
        scene.bodies = read_bodies(path, scene.dimensions())?;
    }
    let mut sim = Simulation::new(scene)?;
    sim.step(job.warm)?;
    if let Some(path) = &job.dump {
        write_bodies(path, &sim)?;
    }
    let (mut cpu, mut wall) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..job.repeats {
        let clocks = (ProcessTime::now(), Instant::now());
        match job.until {
            Some(time) => sim.run_until(time)?,
            None => sim.step(job.steps)?,
        }
        cpu = cpu.min(clocks.0.elapsed().as_secs_f64());
        wall = wall.min(clocks.1.elapsed().as_secs_f64());
    }
    let result = json!({
        "cpu": cpu,
        "wall": wall,
        "bytes": peak_bytes(),
        "hash": sim.hash().to_string(),
        "particles": sim.particles().len(),
        "springs": sim.springs().count(),
        "ledger": sim.ledger(),
    });
    println!("{result}");
    Ok(())
}
