//! The tick and the speed of play, for a scene that leaves them out.

use crate::limits::MAGNITUDE;
use crate::scene::Integrator;
use crate::system::System;
use crate::{Particles, Scene, Vec3};
use std::f64::consts::TAU;

const FRAME: f64 = 1.0 / 60.0;

/// One frame of play, unless the scene's own motion is far faster or slower than that.
pub(crate) fn tick_length(system: &mut System) -> f64 {
    if let Some(step) = system.scene.time.step {
        return step;
    }
    system.forces.prepare(&system.state);
    let (scene, p) = (&system.scene, &system.state.particles);
    let adaptive = matches!(scene.time.integrator, Integrator::Auto | Integrator::GaussRadau);
    let springs = TAU / system.forces.springs.frequency_bound;
    let orbits = scene.gravity.as_ref().map_or(f64::INFINITY, |gravity| {
        orbital_period(p, gravity.g.value().abs(), gravity.softening)
    });
    let atoms = scene.lennard_jones.as_ref().map_or(f64::INFINITY, |law| {
        let lightest = p
            .mass
            .iter()
            .filter(|&&mass| mass > 0.0)
            .fold(f64::INFINITY, |least, &mass| least.min(mass));
        0.3 * law.sigma * (lightest / law.epsilon).sqrt()
    });
    // `auto` divides a tick as it must, so it can keep to real time through stiff springs.
    let stiff = springs.min(atoms);
    let own = if adaptive {
        (orbits / 100.0).min(if (1e-3..=100.0).contains(&stiff) { FRAME } else { stiff / 10.0 })
    } else {
        (orbits / 1000.0).min(stiff / 60.0)
    };
    let frame = FRAME * scene.time.speed.unwrap_or(1.0);
    let slow = own >= 1.0
        && scene.time.speed.is_none()
        && scene.field.is_none()
        && scene.emitters.is_empty();
    let is_own = own.is_finite() && own > 0.0 && (own < frame || slow);
    if is_own { round_down(own) } else { frame }.clamp(1.0 / MAGNITUDE, MAGNITUDE)
}

pub(crate) fn default_speed(scene: &Scene, tick: f64) -> f64 {
    scene.time.speed.unwrap_or(if scene.time.step.is_some() || (1e-4..1.0).contains(&tick) {
        1.0
    } else {
        tick / FRAME
    })
}

/// The shortest period of any pair among a few bodies, or that of a crowd as a whole.
fn orbital_period(p: &Particles, g: f64, softening: f64) -> f64 {
    let period = |distance: f64, mass: f64| {
        let distance = (distance * distance + softening * softening).sqrt();
        if distance > 0.0 { TAU * distance * (distance / (g * mass)).sqrt() } else { f64::INFINITY }
    };
    if p.len() <= 64 {
        let pairs = (0..p.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
        let of = |(i, j): (usize, usize)| {
            period((p.position.get(i) - p.position.get(j)).length(), p.mass[i] + p.mass[j])
        };
        return pairs.map(of).fold(f64::INFINITY, f64::min);
    }
    let mass: f64 = p.mass.iter().sum();
    let centre =
        p.position.iter().zip(&p.mass).fold(Vec3::ZERO, |sum, (x, &mass)| sum + x * mass) / mass;
    let mean_distance =
        p.position.iter().map(|x| (x - centre).length()).sum::<f64>() / p.len() as f64;
    period(0.5 * mean_distance, mass)
}

/// The largest 1, 2 or 5 times a power of ten that is no more than a number.
fn round_down(number: f64) -> f64 {
    let exponent = libm::log10(number).floor();
    let (power, scaled) = (libm::pow(10.0, exponent.abs()), number / libm::pow(10.0, exponent));
    let digit = if scaled >= 5.0 {
        5.0
    } else if scaled >= 2.0 {
        2.0
    } else {
        1.0
    };
    if exponent < 0.0 { digit / power } else { digit * power }
}
