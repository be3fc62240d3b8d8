//! Makes one body of each group that touched in a step.

use crate::bonds::Strand;
use crate::system::System;
use crate::{Event, Vec3, nearest_image};

impl System {
    #[inline]
    pub fn merge(&mut self) {
        if !self.contacts.fused.is_empty() {
            let fused = std::mem::take(&mut self.contacts.fused);
            self.book(|flows| &mut flows.merges, None, |system| system.merge_groups(&fused));
        }
    }

    fn merge_groups(&mut self, fused: &[[u32; 2]]) {
        // Union–find, in which a root is its group's survivor: what is held, then the heaviest, then the oldest.
        let p = &self.state.particles;
        let rank = |i: usize| (!p.is_free(i), p.mass[i], std::cmp::Reverse(i));
        let mut heir: Vec<usize> = (0..p.len()).collect();
        let root = |heir: &mut [usize], mut i: usize| {
            while heir[i] != i {
                heir[i] = heir[heir[i]];
                i = heir[i];
            }
            i
        };
        for pair in fused {
            let [a, b] = pair.map(|i| root(&mut heir, i as usize));
            if rank(a) > rank(b) { heir[b] = a } else { heir[a] = b }
        }
        let mut gone = Vec::new();
        for i in 0..heir.len() {
            heir[i] = root(&mut heir, i);
            if heir[i] != i {
                self.absorb(heir[i], i);
                gone.push(i as u32);
            }
        }
        self.hand_over_springs(&heir);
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
