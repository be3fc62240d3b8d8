//! Makes one body of each group that touched in a step.

use crate::bonds::Strand;
use crate::system::System;
use crate::{Event, Particles, Vec3, nearest_image};

/// Union–find over the particles that have touched in this step; empty until two do. A root is its
/// group's survivor: what is held, then the heaviest, then the oldest.
#[derive(Clone, Default)]
pub(super) struct Heirs(Vec<usize>);

impl Heirs {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn of(&self, mut i: usize) -> usize {
        while let Some(&heir) = self.0.get(i).filter(|&&heir| heir != i) {
            i = heir;
        }
        i
    }

    pub fn join(&mut self, i: usize, j: usize, p: &Particles) {
        self.0.extend(self.0.len()..p.len());
        let rank = |k: usize| (!p.is_free(k), p.mass[k], std::cmp::Reverse(k));
        let (a, b) = (self.of(i), self.of(j));
        let heir = if rank(a) > rank(b) { a } else { b };
        [a, b, i, j].into_iter().for_each(|k| self.0[k] = heir);
    }
}

impl System {
    #[inline]
    pub fn merge(&mut self) {
        if !self.contacts.heirs.0.is_empty() {
            let heir: Vec<usize> =
                (0..self.state.particles.len()).map(|i| self.contacts.heirs.of(i)).collect();
            self.book(|flows| &mut flows.merges, None, |system| system.merge_groups(&heir));
        }
    }

    fn merge_groups(&mut self, heir: &[usize]) {
        let gone: Vec<u32> = (0..heir.len()).filter(|&i| heir[i] != i).map(|i| i as u32).collect();
        gone.iter().for_each(|&i| self.absorb(heir[i as usize], i as usize));
        self.hand_over_springs(heir);
        self.state.remove(&gone);
    }

    fn absorb(&mut self, kept: usize, absorbed: usize) {
        let p = &mut self.state.particles;
        self.events.report(Event::Merge {
            time: self.state.clock.time,
            kept: p.id[kept],
            absorbed: p.id[absorbed],
        });
        let mass = p.mass[kept] + p.mass[absorbed];
        if p.is_free(kept) && mass > 0.0 {
            let share = p.mass[absorbed] / mass;
            let apart: Vec3 = nearest_image(
                p.position.get(absorbed) - p.position.get(kept),
                self.contacts.surfaces.wrap,
            );
            p.position.add(kept, apart * share);
            p.velocity.add(kept, (p.velocity.get(absorbed) - p.velocity.get(kept)) * share);
        }
        p.set_mass(kept, mass);
        let (a, b) = (p.radius[kept], p.radius[absorbed]);
        p.radius[kept] = if self.dimensions == 3 {
            libm::cbrt(a * a * a + b * b * b)
        } else {
            (a * a + b * b).sqrt()
        };
        if p.is_free(kept) {
            p.position
                .set(kept, self.contacts.surfaces.confined(p.position.get(kept), p.radius[kept]));
        }
    }

    /// Ties the springs of absorbed particles to their heirs. The old ones go with the particles.
    fn hand_over_springs(&mut self, heir: &[usize]) {
        for place in 0..self.state.strands.len() {
            let strand = self.state.strands[place];
            for ends in (0..strand.count).map(|k| [strand.a + k, strand.b + k]) {
                let [a, b] = ends.map(|end| heir[end as usize] as u32);
                if [a, b] != ends && a != b {
                    self.state.strands.push(Strand { a, b, count: 1, ..strand });
                }
            }
        }
    }
}
