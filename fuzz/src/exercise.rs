//! What the fuzz targets do with input that a reader accepts.

use corpuscle::{Scene, Simulation};
use corpuscle_view::Player;

/// Larger scenes are valid, but too slow to try by the million.
const PARTICLES: usize = 100;

pub fn is_small(scene: &Scene) -> bool {
    let lattices = scene.lattices.iter().map(|lattice| lattice.count());
    let clouds = scene.clouds.iter().map(|cloud| cloud.count_in(scene, scene.dimensions()));
    lattices.chain(clouds).fold(scene.bodies.len(), usize::saturating_add) <= PARTICLES
}

/// Whether the next tick is quick.
pub fn is_light(sim: &Simulation) -> bool {
    let floods =
        sim.scene().emitters.iter().any(|emitter| emitter.rate * sim.tick_length() > 100.0);
    sim.particles().len() <= PARTICLES && !floods
}

/// Runs a few ticks and draws them. Failing with a message is fine; a panic or a number that is not finite is not.
pub fn exercise(mut sim: Simulation) {
    sim.warnings();
    sim.ledger();
    let mut player = Player::new(sim);
    for _ in 0..3 {
        if !is_light(player.sim()) || player.step(1).is_err() {
            return;
        }
        let particles = player.sim().particles();
        assert!(
            particles
                .position
                .iter()
                .chain(particles.velocity.iter())
                .all(|vector| vector.is_finite())
        );
    }
    let frame = player.frame();
    assert!(
        frame
            .discs
            .iter()
            .all(|disc| disc.center.iter().all(|at| at.is_finite()) && disc.radius.is_finite())
    );
    assert!(frame.lines.iter().all(|line| {
        [line.from, line.to, line.width].as_flattened().iter().all(|at| at.is_finite())
    }));
}
