//! `peers JOB TABLE ARGUMENT...` runs one peer on a table of bodies, and prints JSON.

use cpu_time::ProcessTime;
use particular::math::{DVec3, Vec3};
use particular::prelude::*;
use rapier2d::prelude::*;

/// Mass, position, velocity.
type Row = [f64; 7];

fn main() -> std::io::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let bytes = std::fs::read(&arguments[1])?;
    let numbers: Vec<_> = bytes.as_chunks().0.iter().map(|&n| f64::from_le_bytes(n)).collect();
    let rows: &[Row] = numbers.as_chunks().0;
    let number = |place: usize| arguments[place].parse::<f32>().expect("a number");
    match arguments[0].as_str() {
        "particular-f64" => {
            let mass = |r: &Row| PointMass::new(DVec3::new(r[1], r[2], r[3]), r[0]);
            let bodies: Vec<_> = rows.iter().map(mass).collect();
            let system = ParticleSliceSystem::with(&bodies, &bodies);
            pull(&arguments[2], || sequential::BruteForceSIMD::<4>.compute(system), |a| a.into())
        }
        "particular-f32" => {
            let single = |r: Row| r.map(|number| number as f32);
            let mass = |r: [f32; 7]| PointMass::new(Vec3::new(r[1], r[2], r[3]), r[0]);
            let bodies: Vec<_> = rows.iter().copied().map(single).map(mass).collect();
            let system = ParticleSliceSystem::with(&bodies, &bodies);
            let widen = |a: Vec3| [a.x, a.y, a.z].map(f64::from);
            pull(&arguments[2], || sequential::BruteForceSIMD::<8>.compute(system), widen)
        }
        "rapier" => {
            discs(rows, number(2), number(3) as u32);
            Ok(())
        }
        other => panic!("no peer is called {other}"),
    }
}

/// Times the best of three evaluations, and saves the accelerations.
fn pull<V>(out: &str, solve: impl Fn() -> Vec<V>, widen: fn(V) -> [f64; 3]) -> std::io::Result<()> {
    let (mut cpu, mut found) = (f64::INFINITY, Vec::new());
    for _ in 0..3 {
        let clock = ProcessTime::now();
        found = solve();
        cpu = cpu.min(clock.elapsed().as_secs_f64());
    }
    println!(r#"{{ "cpu": {cpu} }}"#);
    let bytes: Vec<_> = found.into_iter().flat_map(widen).flat_map(f64::to_le_bytes).collect();
    std::fs::write(out, bytes)
}

/// Elastic discs of diameter 1 in a square box, with one solver iteration a step.
fn discs(rows: &[Row], side: f32, steps: u32) {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    world.integration_parameters.num_solver_iterations = 1;
    world.integration_parameters.max_ccd_substeps = 0;
    let elastic = |collider: ColliderBuilder| collider.restitution(1.0).friction(0.0);
    let middle = 0.5 * side;
    for (x, y) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)] {
        let at = Vector::new(middle + x * side, middle + y * side);
        let wall = elastic(ColliderBuilder::cuboid(middle, middle));
        world.insert(RigidBodyBuilder::fixed().translation(at), wall);
    }
    for [mass, x, y, _, vx, vy, _] in rows.iter().map(|row| row.map(|number| number as f32)) {
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(x, y));
        let body = body.linvel(Vector::new(vx, vy)).can_sleep(false).lock_rotations();
        world.insert(body, elastic(ColliderBuilder::ball(0.5)).mass(mass));
    }
    let energy = |world: &PhysicsWorld| -> f64 {
        world.rigid_bodies().map(|(_, body)| f64::from(body.linvel().length_squared())).sum()
    };
    let before = energy(&world);
    world.step();
    let clock = ProcessTime::now();
    (0..steps).for_each(|_| world.step());
    let cpu = clock.elapsed().as_secs_f64();
    println!(r#"{{ "cpu": {cpu}, "error": {} }}"#, (energy(&world) / before - 1.0).abs());
}
