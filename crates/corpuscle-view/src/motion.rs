//! Where particles are shown between two ticks.

use corpuscle::scene::Edges;
use corpuscle::{Hold, Simulation, Vec3, Vectors};

/// So many particles, with ticks of at most so many seconds of play, are shown back along their
/// velocities. That needs no copy of the tick before, and nobody can see the difference.
const CROWD: usize = 20_000;
const BRIEF_TICK: f64 = 0.04;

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
        self.ids.clear();
        if sim.particles().len() < CROWD || sim.tick_length() > BRIEF_TICK * sim.speed() {
            self.ids.extend(&sim.particles().id);
            self.before.clone_from(&sim.particles().position);
        }
    }

    #[inline(never)]
    pub fn update(&mut self, sim: &Simulation) {
        if self.lag == 0.0 {
            return;
        }
        let particles = sim.particles();
        let (share, longest) = ((self.lag / sim.tick_length()).min(1.0), longest_move(sim));
        let mut earlier = Matcher::new(&self.ids);
        self.between.resize(particles.len());
        if self.ids.is_empty() {
            for axis in 0..sim.dimensions() {
                let now = particles.position[axis].iter().zip(&particles.velocity[axis]);
                for (shown, (position, velocity)) in self.between[axis].iter_mut().zip(now) {
                    *shown = position - velocity * self.lag;
                }
            }
            return;
        }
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
