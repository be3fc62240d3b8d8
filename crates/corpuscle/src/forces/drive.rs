//! Bodies that are moved along a sine, whatever pulls on them.
//!
//! Integrators see only the sine's acceleration, so they need know nothing of drives.

use super::World;
use crate::state::State;
use crate::{Particles, Scene, Vec3, Vectors};
use std::f64::consts::TAU;

#[derive(Clone)]
struct Driven {
    id: u64,
    index: usize,
    anchor: Vec3,
    amplitude: Vec3,
    angular_frequency: f64,
    phase: f64,
}

impl Driven {
    /// The displacement and the velocity.
    fn at(&self, time: f64) -> (Vec3, Vec3) {
        let (sin, cos) = libm::sincos(self.angular_frequency * time + self.phase);
        (self.amplitude * sin, self.amplitude * (self.angular_frequency * cos))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Drives(Vec<Driven>);

impl Drives {
    pub fn new(scene: &Scene, state: &State) -> Self {
        let driven = scene.bodies.iter().zip(&state.body_ids).filter_map(|(body, &id)| {
            let drive = body.drive.as_ref()?;
            let (anchor, amplitude) = (body.position.vec3(), drive.amplitude.vec3());
            let (angular_frequency, phase) = (TAU * drive.frequency, drive.phase.to_radians());
            Some(Driven { id, index: 0, anchor, amplitude, angular_frequency, phase })
        });
        let mut drives = Self(driven.collect());
        drives.find(&state.particles);
        drives
    }

    /// Looks the bodies up again, after particles have gone.
    pub fn find(&mut self, particles: &Particles) {
        self.0.retain_mut(|driven| {
            particles.index_of(driven.id).map(|index| driven.index = index).is_some()
        });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn moves(&self, index: usize) -> bool {
        self.0.iter().any(|driven| driven.index == index)
    }

    pub fn angular_frequency(&self) -> f64 {
        self.0.iter().fold(0.0, |most, driven| most.max(driven.angular_frequency))
    }

    /// Puts the bodies exactly where they belong.
    pub fn place(&self, time: f64, particles: &mut Particles) {
        for driven in &self.0 {
            let (displacement, velocity) = driven.at(time);
            particles.position.set(driven.index, driven.anchor + displacement);
            particles.velocity.set(driven.index, velocity);
        }
    }

    pub fn accelerate(&self, time: f64, acceleration: &mut Vectors) {
        for driven in &self.0 {
            acceleration.set(
                driven.index,
                driven.at(time).0 * -(driven.angular_frequency * driven.angular_frequency),
            );
        }
    }

    /// The rate of work against the forces, given the accelerations that they would cause.
    pub fn power(&self, world: &World, acceleration: &Vectors) -> f64 {
        let force =
            |driven: &Driven| acceleration.get(driven.index) * world.particles.mass[driven.index];
        self.0.iter().fold(0.0, |power, driven| power - force(driven).dot(driven.at(world.time).1))
    }

    pub fn twice_kinetic_energy(&self, p: &Particles) -> f64 {
        self.0
            .iter()
            .fold(0.0, |sum, d| sum + p.mass[d.index] * p.velocity.get(d.index).length_squared())
    }
}
