//! Where particles are shown between two ticks.

use corpuscle::scene::Edges;
use corpuscle::{Hold, Simulation, Vec3, Vectors};

/// The positions at the tick before the simulation's, and those in between that are shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Motion {
    ids: Vec<u64>,
    before: Vectors,
    between: Vectors,
    /// The scene time by which the picture is behind the simulation: less than a tick.
    pub lag: f64,
}

/// Finds ascending ids in another ascending list of ids, in one pass.
pub(crate) struct Matcher<'a> {
    ids: &'a [u64],
    next: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(ids: &'a [u64]) -> Self {
        Self { ids, next: 0 }
    }

    #[inline]
    pub fn find(&mut self, id: u64) -> Option<usize> {
        loop {
            let candidate = *self.ids.get(self.next)?;
            if candidate > id {
                return None;
            }
            self.next += 1;
            if candidate == id {
                return Some(self.next - 1);
            }
        }
    }
}

/// A move longer than this along some axis was a jump from one side of the box to another.
pub(crate) fn longest_move(sim: &Simulation) -> Vec3 {
    let jumping = sim
        .scene()
        .bounds
        .as_ref()
        .filter(|bounds| matches!(bounds.edges, Edges::Wrap | Edges::Respawn));
    jumping.map_or(Vec3::from_fn(|_| f64::INFINITY), |bounds| bounds.size() * 0.5)
}

#[inline]
pub(crate) fn is_jump(by: Vec3, longest: Vec3) -> bool {
    by.x.abs() > longest.x || by.y.abs() > longest.y || by.z.abs() > longest.z
}

impl Motion {
    /// Call this just before the last tick of a frame.
    pub fn remember(&mut self, sim: &Simulation) {
        self.ids.clone_from(&sim.particles().id);
        self.before.clone_from(&sim.particles().position);
    }

    pub fn update(&mut self, sim: &Simulation) {
        if self.lag == 0.0 {
            return;
        }
        let particles = sim.particles();
        let (share, longest) = ((self.lag / sim.tick_length()).min(1.0), longest_move(sim));
        let mut earlier = Matcher::new(&self.ids);
        self.between.resize(particles.len());
        for (index, now) in particles.position.iter().enumerate() {
            let moved = earlier.find(particles.id[index]).map(|then| now - self.before.get(then));
            let back = match moved {
                _ if particles.hold[index] == Hold::Grabbed => Vec3::ZERO,
                Some(moved) if !is_jump(moved, longest) => moved * share,
                _ => particles.velocity.get(index) * self.lag,
            };
            self.between.set(index, now - back);
        }
    }

    /// As of the last `update`.
    pub fn shown<'a>(&'a self, sim: &'a Simulation) -> &'a Vectors {
        if self.lag == 0.0 { &sim.particles().position } else { &self.between }
    }
}
