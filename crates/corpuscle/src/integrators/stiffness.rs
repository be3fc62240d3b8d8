//! Measures how stiff the forces are: the change of a particle's acceleration over the distance that
//! it moved is the square of an angular frequency, whatever the force.

use crate::system::System;
use crate::{Vec3, Vectors};

/// Among more particles than this, the single stiffest counts for less, as it does in the energy.
const CROWD: f64 = 100.0;

#[derive(Clone, Default)]
pub(super) struct Gauge {
    position: Vectors,
    acceleration: Vectors,
    /// The highest angular frequency since the start, and its particle.
    pub rate: f64,
    pub stiffest: usize,
}

impl Gauge {
    pub fn start(&mut self, system: &System) {
        self.rate = 0.0;
        self.remember(system);
    }

    fn remember(&mut self, system: &System) {
        self.position.clone_from(&system.state.particles.position);
        self.acceleration.clone_from(&system.acceleration);
    }

    /// Takes in the stretch of motion since the last reading.
    pub fn read(&mut self, system: &System) {
        let count = self.position.len() as f64;
        let moves = || {
            system
                .state
                .particles
                .position
                .iter()
                .zip(self.position.iter())
                .map(|(new, old)| new - old)
        };
        let (sum, squares) = moves().fold((Vec3::ZERO, 0.0), |(sum, squares), moved| {
            (sum + moved, squares + moved.length_squared())
        });
        // Motion that all share changes no force between them; but a lone particle shares with nobody.
        let common = if count > 1.0 { sum / count } else { Vec3::ZERO };
        // A particle that barely moves may still be pulled by others that do, or by rounding.
        let rounding = 1e-22
            * self
                .position
                .get(0)
                .length_squared()
                .max(self.position.get(count as usize - 1).length_squared());
        let floor =
            squares / count - 0.9999 * common.length_squared() + rounding + f64::MIN_POSITIVE;
        let (mut sum, mut most, mut stiffest) = (0.0, 0.0, 0);
        let changes =
            system.acceleration.iter().zip(self.acceleration.iter()).map(|(new, old)| new - old);
        for (i, (moved, change)) in moves().zip(changes).enumerate() {
            let distance = (moved - common).length_squared();
            let fourth_power =
                change.length_squared() / if distance > floor { distance } else { floor };
            sum += fourth_power;
            if fourth_power > most {
                (most, stiffest) = (fourth_power, i);
            }
        }
        let rate = if sum.is_nan() {
            f64::INFINITY
        } else {
            (most * (CROWD / count).min(1.0)).max(sum / count).sqrt().sqrt()
        };
        if rate > self.rate {
            (self.rate, self.stiffest) = (rate, stiffest);
        }
        self.remember(system);
    }
}
