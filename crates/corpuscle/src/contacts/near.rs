//! Which particles may touch soon. Each has a pen, a ball that holds its path for many slices, and
//! only those whose pens overlap are ever tested.
//!
//! It only ever spares work. Any list that misses no contact gives the same bits.

use super::Surfaces;
use super::balls::{Ball, Balls};
use crate::{Cause, Neighbours, Particles, Vec3, limits};

const NONE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Near {
    pens: Balls,
    /// The pens as they were when all were last made.
    grid: Neighbours,
    /// The particles that have had a new one since.
    strays: Vec<u32>,
    /// Those whose pens overlap, and some whose pens once did.
    pub pairs: Vec<[u32; 2]>,
    /// Each particle's pairs, as a linked list through the ends in `pairs`.
    first: Vec<u32>,
    next: Vec<u32>,
    listed: bool,
    /// Whether particles can hit each other, and not only obstacles.
    paired: bool,
    dimensions: usize,
    wrap: Option<Vec3>,
    /// How far most particles go in half a slice.
    typical: f64,
    found: Vec<u32>,
    escaped: Vec<u32>,
    /// All false between calls.
    known: Vec<bool>,
}

impl Near {
    pub fn forget(&mut self) {
        self.listed = false;
    }

    /// Makes sure that every sweep is inside its pen.
    pub fn update(
        &mut self,
        sweeps: &Balls,
        p: &Particles,
        surfaces: &Surfaces,
    ) -> Result<(), Cause> {
        if !self.listed || self.first.len() != p.len() {
            (self.wrap, self.paired) = (surfaces.wrap, surfaces.pairs.is_some());
            self.dimensions = 2 + usize::from(surfaces.deep);
            return self.list(sweeps, p);
        }
        self.pens.escaping(sweeps, self.wrap, self.dimensions, &mut self.escaped);
        if !self.has_room_for(self.escaped.len()) {
            return self.list(sweeps, p);
        }
        while let Some(i) = self.escaped.pop() {
            self.move_pen(i as usize, sweeps, p);
        }
        Ok(())
    }

    /// Notes that a particle has a new sweep.
    #[inline]
    pub fn redirect(&mut self, i: usize, sweeps: &Balls, p: &Particles) -> Result<(), Cause> {
        if !self.pens.get(i).holds(&sweeps.get(i), self.wrap) {
            if !self.has_room_for(1) {
                return self.list(sweeps, p);
            }
            self.move_pen(i, sweeps, p);
        }
        Ok(())
    }

    /// Every new stray is tested against all the others, so past some number it pays to list anew.
    fn has_room_for(&self, more: usize) -> bool {
        let strays = (self.strays.len() + more) as u64;
        strays * strays <= 16 + 8 * self.first.len() as u64 && self.pairs.len() < limits::NEAR_PAIRS
    }

    /// Room for many slices where that adds few pairs, and for a faster path after a hit.
    fn pen_reach(&self, reach: f64, radius: f64) -> f64 {
        let roomy = (80.0 * self.typical).min(radius).max(0.3 * radius);
        radius + roomy.max(4.0 * self.typical.max(reach - radius))
    }

    fn list(&mut self, sweeps: &Balls, p: &Particles) -> Result<(), Cause> {
        let sizes = || sweeps.reach.iter().zip(&p.radius);
        self.typical = sizes().map(|(reach, radius)| reach - radius).sum::<f64>() / p.len() as f64;
        let mut reaches = std::mem::take(&mut self.pens.reach);
        reaches.clear();
        reaches.extend(sizes().map(|(&reach, &radius)| self.pen_reach(reach, radius)));
        self.grid.build(&sweeps.centre, self.dimensions, self.wrap, &|i| reaches[i]);
        self.pens.reach = reaches;
        self.pens.centre.clone_from(&sweeps.centre);
        self.strays.clear();
        self.escaped.clear();
        self.pairs.clear();
        let limit = limits::NEAR_PAIRS;
        let crowded = self.paired
            && p.len().saturating_mul(p.len()) / 2 > limit
            && self.grid.crowding() > limit as u64;
        if self.paired && !crowded {
            self.grid.pairs(|i, j, _, _| {
                if self.pairs.len() < limit {
                    self.pairs.push([i as u32, j as u32]);
                }
            });
        }
        self.listed = !crowded && self.pairs.len() < limit;
        if !self.listed {
            return Err(Cause::TooCrowded);
        }
        self.first.clear();
        self.first.resize(p.len(), NONE);
        self.next.clear();
        self.link();
        Ok(())
    }

    /// Adds the newest pairs to their particles' lists.
    fn link(&mut self) {
        let ends = (self.next.len() as u32..).zip(&self.pairs.as_flattened()[self.next.len()..]);
        self.next.extend(ends.map(|(end, &i)| std::mem::replace(&mut self.first[i as usize], end)));
    }

    fn move_pen(&mut self, i: usize, sweeps: &Balls, p: &Particles) {
        let (sweep, index) = (sweeps.get(i), i as u32);
        let pen = Ball { reach: self.pen_reach(sweep.reach, p.radius[i]), ..sweep };
        self.pens.set(i, pen);
        if self.paired {
            self.around(pen);
            let mut known = std::mem::take(&mut self.known);
            known.resize(self.first.len(), false);
            self.of(index).chain([index]).for_each(|j| known[j as usize] = true);
            let new =
                self.found.iter().filter(|&&j| !std::mem::replace(&mut known[j as usize], true));
            self.pairs.extend(new.map(|&j| [index, j]));
            self.link();
            self.of(index).chain([index]).for_each(|j| known[j as usize] = false);
            self.known = known;
        }
        self.strays.push(index);
    }

    /// The particles that are paired with one, some perhaps more than once.
    #[inline]
    pub fn of(&self, i: u32) -> impl Iterator<Item = u32> {
        let valid = |end: u32| (end != NONE).then_some(end as usize);
        let ends =
            std::iter::successors(valid(self.first[i as usize]), move |&end| valid(self.next[end]));
        ends.map(|end| self.pairs.as_flattened()[end ^ 1])
    }

    /// Every particle that may come into a ball, some perhaps more than once.
    pub fn around(&mut self, ball: Ball) -> &[u32] {
        self.found.clear();
        let meets = |&&j: &&u32| ball.meets(&self.pens.get(j as usize), self.wrap);
        self.found.extend(self.strays.iter().filter(meets));
        self.grid.around(ball.centre, ball.reach, &mut self.found);
        &self.found
    }
}
