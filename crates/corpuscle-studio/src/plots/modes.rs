//! The energy in each standing wave along a chain with fixed ends.

use corpuscle::Simulation;
use std::f64::consts::PI;

pub(super) const MODES: usize = 5;
const LONGEST_CHAIN: usize = 4096;

/// For the scene's first lattice, if that is one whole row: ½·m·(Q̇² + ω²·Q²) of each mode.
pub(super) fn energies(sim: &Simulation) -> Option<[f64; MODES]> {
    let chain = sim.scene().lattices.first()?;
    let (p, count) = (sim.particles(), chain.count());
    if count != chain.counts()[0] || !(3..=LONGEST_CHAIN).contains(&count) {
        return None;
    }
    let members: Vec<usize> =
        (0..p.len()).filter(|&i| p.source[i].item() == ("lattices", 0)).collect();
    if members.len() != count {
        return None;
    }
    let (x, springs) = (&p.position[0], (count - 1) as f64);
    let (start, spacing) = (x[members[0]], (x[members[count - 1]] - x[members[0]]) / springs);
    let stretch = spacing * (1.0 - chain.rest_ratio);
    let stiffness =
        chain.stiffness + stretch * (2.0 * chain.quadratic + 3.0 * chain.cubic * stretch);
    Some(std::array::from_fn(|mode| {
        let wave = (mode + 1) as f64 * PI / springs;
        let (mut height, mut rate) = (0.0, 0.0);
        for (place, &index) in members.iter().enumerate() {
            let shape = libm::sin(wave * place as f64);
            height += shape * (x[index] - start - spacing * place as f64);
            rate += shape * p.velocity[0][index];
        }
        let strain = 2.0 * libm::sin(0.5 * wave) * height;
        (chain.mass * rate * rate + stiffness * strain * strain) / springs
    }))
}
