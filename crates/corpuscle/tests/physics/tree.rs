//! Gravity within a tolerance, against a plain sum over all pairs.

use crate::{load, report};
use corpuscle::scene::{Body, Gravity, Integrator};
use corpuscle::{Scene, Simulation, Vec3};

/// What two exact sums may differ by, where most of the pull cancels.
const ROUNDING: f64 = 1e-10;

const SPHERE: &str = r#"{ "shape": "plummer", "count": 3000, "total_mass": 1 }"#;
const DISC: &str = r#"{ "shape": "disc", "count": 3000, "total_mass": 1 }"#;
const FAR_CLUSTERS: &str = r#"
    { "shape": "plummer", "count": 1500, "total_mass": 1 },
    { "shape": "plummer", "count": 1500, "total_mass": 3, "center": [3e8, -1e9, 5e7] }"#;

/// The positions and masses of some clouds.
fn bodies(clouds: &str) -> Vec<(Vec3, f64)> {
    let sim = load(&format!(r#"{{ "time": {{ "step": 1 }}, "clouds": [{clouds}] }}"#));
    sim.particles().position.iter().zip(sim.particles().mass.iter().copied()).collect()
}

/// Force and potential of a unit mass at a distance, for G = 1.
fn law(gravity: &Gravity, distance: f64) -> (f64, f64) {
    let outside = distance.max(gravity.min_distance);
    let softened = (outside * outside + gravity.softening * gravity.softening).sqrt();
    if softened == 0.0 {
        return (0.0, 0.0);
    }
    let force = outside / (softened * softened * softened);
    (force, -1.0 / softened - force * (outside - distance))
}

fn plain_sum(bodies: &[(Vec3, f64)], gravity: &Gravity) -> (Vec<[f64; 3]>, f64) {
    let (mut pulls, mut energy, g) = (vec![[0.0; 3]; bodies.len()], 0.0, gravity.g.value());
    for (i, &(here, own)) in bodies.iter().enumerate() {
        let mut row = 0.0;
        for (j, &(there, other)) in bodies[..i].iter().enumerate() {
            let (x, y, z) = (there.x - here.x, there.y - here.y, there.z - here.z);
            let distance = (x * x + y * y + z * z).sqrt();
            let (force, potential) = law(gravity, distance);
            row += g * own * other * potential;
            let pull = if distance > 0.0 { g * force / distance } else { 0.0 };
            let (a, b) = (pulls[i], pulls[j]);
            let (near, far) = (pull * other, pull * own);
            pulls[i] = [a[0] + x * near, a[1] + y * near, a[2] + z * near];
            pulls[j] = [b[0] - x * far, b[1] - y * far, b[2] - z * far];
        }
        energy += row;
    }
    (pulls, energy)
}

/// From rest, one Euler step of length 1 leaves each acceleration as a velocity.
fn at_rest(bodies: &[(Vec3, f64)], gravity: Gravity) -> Simulation {
    let flat = bodies.iter().all(|body| body.0.z == 0.0);
    let body = |&(at, mass): &(Vec3, f64)| Body {
        position: if flat { [at.x, at.y].into() } else { [at.x, at.y, at.z].into() },
        mass,
        ..Body::default()
    };
    let mut scene = Scene {
        bodies: bodies.iter().map(body).collect(),
        gravity: Some(gravity),
        ..Scene::default()
    };
    (scene.time.step, scene.time.integrator) = (Some(1.0), Integrator::Euler);
    Simulation::new(scene).unwrap()
}

fn holds_every_tolerance(what: &str, bodies: &[(Vec3, f64)], gravity: Gravity) {
    let (expected, energy) = plain_sum(bodies, &gravity);
    for tolerance in [0.0, 1e-2, 1e-3, 1e-5] {
        let mut sim = at_rest(bodies, Gravity { tolerance: Some(tolerance), ..gravity.clone() });
        let (solver, bound) = (sim.solver().unwrap(), tolerance.max(ROUNDING));
        assert_eq!(solver.name, if tolerance > 0.0 { "tree" } else { "exact" });
        assert!(solver.error <= tolerance, "{what}: {solver:?} at {tolerance}");
        let potential = sim.ledger().potentials.gravity;
        report(&format!("{what}, potential"), (potential / energy - 1.0).abs(), bound);
        sim.step(1).unwrap();
        let squares = sim.particles().velocity.iter().zip(&expected).map(|(found, &[x, y, z])| {
            let expected = Vec3::new(x, y, z);
            (found - expected).length_squared() / expected.length_squared()
        });
        let error = (squares.sum::<f64>() / bodies.len() as f64).sqrt();
        report(&format!("{what}, force"), error, bound);
        if tolerance > 0.0 {
            assert!((0.3..3.0).contains(&(solver.error / error)), "{solver:?} for {error:e}");
        }
    }
}

#[test]
fn a_sphere_a_disc_and_two_far_clusters_meet_each_tolerance_in_any_units() {
    for (what, clouds) in [("sphere", SPHERE), ("disc", DISC), ("far clusters", FAR_CLUSTERS)] {
        let bodies = bodies(clouds);
        holds_every_tolerance(what, &bodies, Gravity::new(1.0));
        let si: Vec<_> = bodies.iter().map(|&(at, mass)| (at * 3.086e19, mass * 2e41)).collect();
        holds_every_tolerance(&format!("{what} in SI"), &si, Gravity::new(6.6743e-11));
    }
}

#[test]
fn softening_and_the_minimum_distance_meet_each_tolerance() {
    for (softening, min_distance) in [(0.02, 0.0), (2.0, 0.0), (0.0, 0.1), (0.05, 0.1)] {
        let gravity = Gravity { softening, min_distance, ..Gravity::new(1.0) };
        for (what, clouds) in [("sphere", SPHERE), ("disc", DISC)] {
            let what = format!("{what}, softening {softening}, minimum {min_distance}");
            holds_every_tolerance(&what, &bodies(clouds)[..1500], gravity.clone());
        }
    }
}

#[test]
fn tracers_and_unequal_masses_meet_each_tolerance() {
    let mut galaxy = bodies(
        r#"{ "shape": "galaxy", "count": 1500, "mass": [1e-6, 1e-3], "thickness": 0.02, "arms": 2 },
           { "shape": "ball", "count": 1500, "mass": 0, "outer_radius": 3 }"#,
    );
    galaxy.push((Vec3::ZERO, 1.0));
    holds_every_tolerance("galaxy with tracers", &galaxy, Gravity::new(1.0));
}

#[test]
fn tight_pairs_piles_and_a_far_escaper_meet_each_tolerance() {
    let mut cluster = bodies(SPHERE)[..1500].to_vec();
    for k in 0..300 {
        let (at, mass) = cluster[k];
        cluster.push((at + Vec3::new(1e-9, 2e-10, 0.0) * (1 + k * k) as f64, mass));
    }
    cluster.extend([cluster[400]; 500]);
    cluster.extend([cluster[401]; 3]);
    cluster.push((Vec3::new(1e13, 0.0, 0.0), 1e-3));
    holds_every_tolerance("pairs and piles", &cluster, Gravity::new(1.0));
    let capped = Gravity { min_distance: 1e-3, ..Gravity::new(1.0) };
    holds_every_tolerance("capped pairs and piles", &cluster, capped);
}

#[test]
fn a_line_and_a_lattice_meet_each_tolerance() {
    let line: Vec<_> = (0..2000).map(|k| (Vec3::new(k as f64, 0.0, 0.0), 1.0)).collect();
    holds_every_tolerance("line", &line, Gravity::new(1.0));
    let site = |k: usize| Vec3::new((k % 14) as f64, (k / 14 % 14) as f64, (k / 196) as f64);
    let cube: Vec<_> = (0..14 * 196).map(|k| (site(k), 1.0)).collect();
    holds_every_tolerance("lattice", &cube, Gravity::new(1.0));
}

#[test]
fn a_crowd_at_one_point_feels_nothing() {
    let mut sim = at_rest(&vec![(Vec3::new(1.0, 2.0, 3.0), 1.0); 50_000], Gravity::new(1.0));
    assert_eq!(sim.solver().unwrap().name, "tree");
    sim.step(1).unwrap();
    assert!(sim.particles().velocity.iter().all(|velocity| velocity == Vec3::ZERO));
}

#[test]
fn a_run_on_the_tree_resumes_to_the_same_bits_and_keeps_its_energy() {
    let mut straight = load(&format!(
        r#"{{ "gravity": {{ "G": 1, "softening": 0.05 }}, "time": {{ "step": 0.02 }}, "clouds": [{SPHERE}] }}"#
    ));
    straight.step(10).unwrap();
    let mut resumed = Simulation::resume(&straight.checkpoint()).unwrap();
    assert_eq!(resumed.solver().unwrap().name, "tree");
    straight.step(10).unwrap();
    resumed.step(10).unwrap();
    assert_eq!(straight.hash(), resumed.hash());
    report("energy on the tree", straight.ledger().error, 1e-4);
}
