//! What a valid scene does that its author may not expect.

use super::Simulation;
use crate::integrators::uses_radau;
use crate::scene::{Integrator, Number};
use crate::{Force, Random, Vectors, World};

impl Simulation {
    /// Things to tell the user before a run, each starting with the path that it is about.
    pub fn warnings(&self) -> Vec<String> {
        let (scene, mut warnings) = (self.scene(), Vec::new());
        // The step, times the highest angular frequency, above which each scheme diverges.
        let stable = match scene.time.integrator {
            Integrator::SymplecticEuler | Integrator::Verlet => 2.0,
            Integrator::Rk4 => 8.0_f64.sqrt(),
            Integrator::Yoshida4 => 1.573,
            Integrator::Auto | Integrator::GaussRadau | Integrator::Euler => f64::INFINITY,
        };
        let step = self.tick_length();
        if let Some(frequency) = self.highest_frequency_above(stable / step) {
            warnings.push(format!(
                "time.step: {} is above {}, the limit at which this integrator is stable with these springs; \
                 use a shorter step, or the integrator \"auto\"",
                Number(step),
                Number(stable / frequency)
            ));
        }
        if scene.time.integrator == Integrator::GaussRadau && !uses_radau(&self.system) {
            warnings.push("time.integrator: \"gauss-radau\" cannot follow these contacts, so the scheme of \"auto\" does".to_owned());
        }
        let surfaces = &self.system.contacts.surfaces;
        let outside = |body: &crate::scene::Body| {
            let position = body.position.vec3();
            !body.pinned
                && body.orbit.is_none()
                && body.drive.is_none()
                && surfaces.confined(position, 0.0) != position
        };
        if let Some(index) = scene.bodies.iter().position(outside) {
            warnings.push(format!("bodies.{index}.position: is outside the box, so the body starts at the nearest wall"));
        }
        let sized = scene.emitters.iter().any(|emitter| emitter.radius.max > 0.0)
            || self.particles().radius.iter().any(|&r| r > 0.0);
        if scene.colliding().is_some() && !sized && self.particles().len() > 1 {
            warnings.push("collisions: every radius is 0, and points never touch".to_owned());
        }
        warnings
    }

    /// The angular frequency of the springs' highest mode, if it is above `least`: by power
    /// iteration on small displacements of the particles as they are.
    fn highest_frequency_above(&self, least: f64) -> Option<f64> {
        let (world, mut springs) =
            (self.system.forces.world(&self.system.state), self.system.forces.springs.clone());
        if !springs.exist() || least.is_infinite() {
            return None;
        }
        springs.prepare(&world);
        if springs.frequency_bound <= least {
            return None;
        }
        let (p, mut moved, mut random) =
            (world.particles, world.particles.clone(), Random::new(0, 0));
        let mut accelerations = |particles: &crate::Particles| {
            let mut acceleration = Vectors::default();
            acceleration.resize(p.len());
            let world = World { particles, ..world };
            springs.start(crate::Vec3::ZERO, &world, &mut acceleration);
            springs.accelerate(&world, &mut acceleration);
            acceleration
        };
        let (at_rest, mut mode) = (accelerations(p), Vectors::default());
        (0..p.len()).for_each(|_| mode.push(random.direction(world.dimensions)));
        let small = 1e-7 * p.position.iter().fold(1e-30, |most, x| x.length().max(most));
        let mut squared_frequency = 0.0;
        for round in 0..(20_000_000 / p.len()).clamp(20, 400) {
            (0..p.len()).filter(|&i| !p.is_free(i)).for_each(|i| mode.set(i, crate::Vec3::ZERO));
            let size =
                (mode.iter().zip(&p.mass).map(|(v, mass)| mass * v.length_squared()).sum::<f64>()
                    / p.mass.iter().sum::<f64>())
                .sqrt();
            squared_frequency = if round > 0 { size / small } else { 0.0 };
            moved.position.clone_from(&p.position);
            moved.position.add_scaled(&mode, small / size, world.dimensions);
            mode = accelerations(&moved);
            mode.add_scaled(&at_rest, -1.0, world.dimensions);
        }
        Some(squared_frequency.sqrt()).filter(|&frequency| frequency > least)
    }
}
