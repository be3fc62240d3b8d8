//! Where the energy is, where it came from, and where it went.

use crate::system::System;
use crate::{Vec3, columns};
use serde::{Deserialize, Serialize};

/// The account of a run's energy: `total = initial + flows.sum() + remainder`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// Of the free particles.
    pub kinetic: f64,
    /// The sum of `potentials`.
    pub potential: f64,
    /// By force.
    pub potentials: Potentials,
    /// Kinetic and potential.
    pub total: f64,
    /// The total at the start.
    pub initial: f64,
    /// What has come and gone since.
    pub flows: Flows,
    /// The change that nothing accounts for: numerical error.
    pub remainder: f64,
    /// The size of the remainder over that of the run's energies: the largest of the kinetic and
    /// binding energy at the start, any flow, and the kinetic energy (its peak, if there is no gravity).
    pub error: f64,
    /// Of all particles.
    pub momentum: [f64; 3],
    /// About the origin.
    pub angular_momentum: [f64; 3],
}

macro_rules! accounts {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $field:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct $name {
            $($(#[$doc])* pub $field: f64,)*
        }

        impl $name {
            /// Each entry with its name.
            pub fn entries(&self) -> impl Iterator<Item = (&'static str, f64)> + use<> {
                [$((stringify!($field), self.$field),)*].into_iter()
            }

            /// All entries together.
            pub fn sum(&self) -> f64 {
                self.entries().fold(0.0, |sum, entry| sum + entry.1)
            }
        }
    };
}

accounts! {
    /// Potential energies.
    Potentials {
        /// Zero at infinity, or at the cutoff.
        gravity,
        /// Zero at rest length.
        springs,
        /// Zero at the origin.
        field,
        /// Zero at the cutoff.
        lennard_jones,
        /// Of the user's own forces.
        custom,
    }
}

accounts! {
    /// Energy that entered (positive) or left (negative), since the start.
    Flows {
        /// Taken by drag.
        drag,
        /// Taken by the damping of springs.
        damping,
        /// Taken by inelastic hits and by coming to rest.
        impacts,
        /// Taken by merging.
        merges,
        /// Held by springs as they broke.
        broken,
        /// Brought by new particles, less that of those whose life ended.
        emitters,
        /// Carried over the edges of the box.
        edges,
        /// The work of driven bodies.
        drivers,
        /// From commands that change the scene.
        edits,
        /// From dragging, flinging and nudging.
        hand,
    }
}

/// Chooses one of the flows.
pub(crate) type Account = fn(&mut Flows) -> &mut f64;

/// The part of the ledger that a run has to remember. Nothing in it affects the motion.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Books {
    pub initial: f64,
    pub scale: f64,
    pub flows: Flows,
}

impl System {
    pub fn open_books(&mut self) {
        let (kinetic, potentials) = (self.kinetic_energy(), self.potentials());
        let scale = kinetic + potentials.gravity.abs() + potentials.lennard_jones.abs();
        self.state.books =
            Books { initial: kinetic + potentials.sum(), scale, flows: Flows::default() };
    }

    pub fn ledger(&mut self) -> Ledger {
        let (kinetic, potentials) = (self.kinetic_energy(), self.potentials());
        let Books { initial, scale, flows } = self.state.books;
        let total = kinetic + potentials.sum();
        let remainder = total - initial - flows.sum();
        let least = scale.max(kinetic).max(self.rounding_energy(&potentials));
        let scale = flows.entries().fold(least, |scale, flow| scale.max(flow.1.abs()));
        let (mut momentum, mut angular_momentum) = (Vec3::ZERO, Vec3::ZERO);
        let p = &self.state.particles;
        for ((position, velocity), &mass) in p.position.iter().zip(p.velocity.iter()).zip(&p.mass) {
            momentum += velocity * mass;
            angular_momentum += position.cross(velocity * mass);
        }
        Ledger {
            kinetic,
            potential: potentials.sum(),
            potentials,
            total,
            initial,
            flows,
            remainder,
            error: if scale > 0.0 { remainder.abs() / scale } else { 0.0 },
            momentum: momentum.into(),
            angular_momentum: angular_momentum.into(),
        }
    }

    /// A scale beside which rounding is small, for a scene in which nothing moves.
    fn rounding_energy(&self, potentials: &Potentials) -> f64 {
        let (p, frequency) = (&self.state.particles, self.forces.springs.frequency_bound);
        let inertia = columns::weighted_squares(&p.mass, &p.position, self.dimensions);
        1e-6 * potentials.entries().map(|entry| entry.1.abs()).sum::<f64>()
            + 1e-20 * inertia * frequency * frequency
    }

    pub fn kinetic_energy(&self) -> f64 {
        let p = &self.state.particles;
        let twice = columns::weighted_squares(&p.mass, &p.velocity, self.dimensions);
        0.5 * (twice - self.forces.drives.twice_kinetic_energy(p))
    }

    fn potentials(&mut self) -> Potentials {
        self.forces.potentials(&self.state, None)
    }

    /// Makes a change, and books what it does to the total energy. If it moves or alters just one
    /// particle, `only` spares the sums over the others.
    pub fn book<T>(
        &mut self,
        account: Account,
        only: Option<usize>,
        change: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let before = self.booked_energy(only);
        let result = change(self);
        self.disturb();
        let gain = self.booked_energy(only) - before;
        *account(&mut self.state.books.flows) += gain;
        result
    }

    fn booked_energy(&mut self, only: Option<usize>) -> f64 {
        if !self.keeps_books {
            return 0.0;
        }
        let kinetic = only
            .map_or_else(|| self.kinetic_energy(), |i| self.state.particles.kinetic_energy_of(i));
        kinetic + self.forces.potentials(&self.state, only).sum()
    }

    /// Removes the particles at some ascending indices, adds others, and books the difference.
    pub fn exchange(&mut self, account: Account, gone: &[u32], new: &[crate::particles::Particle]) {
        if gone.is_empty() && new.is_empty() {
            return;
        }
        let change = |system: &mut Self| {
            system.state.remove(gone);
            new.iter().for_each(|&particle| system.state.particles.push(particle));
        };
        let p = &self.state.particles;
        let massive =
            gone.iter().any(|&i| p.mass[i as usize] > 0.0) || new.iter().any(|new| new.mass > 0.0);
        if massive && !self.forces.is_uniform() {
            return self.book(account, None, change);
        }
        // Sparks come and go every tick, and have no energy but their own.
        let field = self.forces.field;
        let own = |mass: f64, x: Vec3, v: Vec3| mass * (0.5 * v.length_squared() - field.dot(x));
        let lost: f64 = gone
            .iter()
            .map(|&i| i as usize)
            .map(|i| own(p.mass[i], p.position.get(i), p.velocity.get(i)))
            .sum();
        let gained: f64 = new.iter().map(|new| own(new.mass, new.position, new.velocity)).sum();
        *account(&mut self.state.books.flows) += gained - lost;
        change(self);
        self.disturb();
    }
}
