//! The particles, as one column for each of their properties.

use crate::{Vec3, Vectors};
use serde::{Deserialize, Serialize};

/// The part of the scene that a particle or a spring comes from, by its index in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// One of `bodies`.
    Body(u32),
    /// One of `springs`.
    Spring(u32),
    /// One of `lattices`.
    Lattice(u32),
    /// One of `lattices`, and the entry of its `nodes`.
    Node(u32, u32),
    /// One of `clouds`.
    Cloud(u32),
    /// One of `emitters`.
    Emitter(u32),
    /// The burst of one of `emitters`.
    Burst(u32),
}

impl Source {
    /// The scene's list, and the index there.
    pub fn item(mut self) -> (&'static str, usize) {
        let (list, index) = self.item_mut();
        (list, *index as usize)
    }

    pub(crate) fn item_mut(&mut self) -> (&'static str, &mut u32) {
        match self {
            Self::Body(index) => ("bodies", index),
            Self::Spring(index) => ("springs", index),
            Self::Lattice(index) | Self::Node(index, _) => ("lattices", index),
            Self::Cloud(index) => ("clouds", index),
            Self::Emitter(index) | Self::Burst(index) => ("emitters", index),
        }
    }
}

/// What, if anything, keeps a particle from moving under forces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hold {
    /// Nothing.
    Free,
    /// A pin, or a drive.
    Pinned,
    /// The user's hand.
    Grabbed,
}

reusable! {
    /// Every living particle, in the order of their ids.
    #[derive(Debug, Default, Serialize, Deserialize)]
    pub struct Particles {
        /// Stable, ascending, and never used again. The scene's `bodies` come first, from 0.
        pub id: Vec<u64>,
        /// Where each comes from.
        pub source: Vec<Source>,
        /// 0 for a tracer.
        pub mass: Vec<f64>,
        /// 1 / mass; 0 for a tracer.
        pub inverse_mass: Vec<f64>,
        /// 0 for a point.
        pub radius: Vec<f64>,
        /// The scene time of birth.
        pub born: Vec<f64>,
        /// The scene time of death; infinite for most.
        pub dies: Vec<f64>,
        /// A random number by which to choose a colour. Sparks have that of what burst.
        pub tint: Vec<u32>,
        /// Whether each is free.
        pub hold: Vec<Hold>,
        /// Of each centre.
        pub position: Vectors,
        /// Of each centre.
        pub velocity: Vectors,
        pub(crate) next_id: u64,
    }
}

/// A particle about to be added.
#[derive(Clone, Copy)]
pub(crate) struct Particle {
    pub source: Source,
    pub mass: f64,
    pub radius: f64,
    pub born: f64,
    pub dies: f64,
    pub tint: u32,
    pub hold: Hold,
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Particle {
    /// Free, at rest at the origin, and without an end.
    pub fn new(source: Source, mass: f64, radius: f64, born: f64, tint: u32) -> Self {
        let (position, velocity) = (Vec3::ZERO, Vec3::ZERO);
        Self {
            source,
            mass,
            radius,
            born,
            dies: f64::INFINITY,
            tint,
            hold: Hold::Free,
            position,
            velocity,
        }
    }
}

impl Particles {
    /// How many there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.id.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.id.is_empty()
    }

    /// Where the particle with an id stands in the columns, if it is alive.
    pub fn index_of(&self, id: u64) -> Option<usize> {
        self.id.binary_search(&id).ok()
    }

    #[inline]
    pub(crate) fn is_free(&self, index: usize) -> bool {
        self.hold[index] == Hold::Free
    }

    pub(crate) fn push(&mut self, new: Particle) {
        self.id.push(self.next_id);
        self.next_id += 1;
        self.source.push(new.source);
        self.mass.push(new.mass);
        self.inverse_mass.push(inverse(new.mass));
        self.radius.push(new.radius);
        self.born.push(new.born);
        self.dies.push(new.dies);
        self.tint.push(new.tint);
        self.hold.push(new.hold);
        self.position.push(new.position);
        self.velocity.push(if new.hold == Hold::Free { new.velocity } else { Vec3::ZERO });
    }

    pub(crate) fn set_mass(&mut self, index: usize, mass: f64) {
        (self.mass[index], self.inverse_mass[index]) = (mass, inverse(mass));
    }

    /// Whatever is held stops.
    pub(crate) fn set_hold(&mut self, index: usize, hold: Hold) {
        if hold != Hold::Free {
            self.velocity.set(index, Vec3::ZERO);
        }
        self.hold[index] = hold;
    }

    /// Removes the particles at some ascending indices, and keeps the order of the rest.
    pub(crate) fn remove(&mut self, gone: &[u32]) {
        close_gaps(&mut self.id, gone);
        close_gaps(&mut self.source, gone);
        close_gaps(&mut self.tint, gone);
        close_gaps(&mut self.hold, gone);
        let scalars = [
            &mut self.mass,
            &mut self.inverse_mass,
            &mut self.radius,
            &mut self.born,
            &mut self.dies,
        ];
        for column in scalars.into_iter().chain(&mut self.position.0).chain(&mut self.velocity.0) {
            close_gaps(column, gone);
        }
    }

    /// Swaps every column but the positions and the velocities.
    pub(crate) fn swap_properties(&mut self, other: &mut Self) {
        std::mem::swap(self, other);
        std::mem::swap(&mut self.position, &mut other.position);
        std::mem::swap(&mut self.velocity, &mut other.velocity);
    }

    /// ½·m·v² of one free particle; a held one has none to give.
    pub(crate) fn kinetic_energy_of(&self, index: usize) -> f64 {
        if self.is_free(index) {
            0.5 * self.mass[index] * self.velocity.get(index).length_squared()
        } else {
            0.0
        }
    }
}

fn inverse(mass: f64) -> f64 {
    if mass > 0.0 { 1.0 / mass } else { 0.0 }
}

fn close_gaps<T: Copy>(column: &mut Vec<T>, gone: &[u32]) {
    let len = column.len();
    for (before, &index) in gone.iter().enumerate() {
        let end = gone.get(before + 1).map_or(len, |&next| next as usize);
        column.copy_within(index as usize + 1..end, index as usize - before);
    }
    column.truncate(len - gone.len());
}

/// Where an index stands once the ascending indices `gone` are removed, unless it is one of them.
pub(crate) fn shifted(index: u32, gone: &[u32]) -> Option<u32> {
    gone.binary_search(&index).err().map(|before| index - before as u32)
}
