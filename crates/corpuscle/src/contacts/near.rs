//! Which particles may touch soon: a list that is kept until one of them strays.
//!
//! It only ever spares work. Any list that misses no contact gives the same bits.

use crate::{Cause, Neighbours, Particles, Vec3, Vectors, limits, nearest_image};

/// A ball that holds a particle, with its radius, for the rest of a slice.
#[derive(Clone, Copy, Default)]
pub(super) struct Sweep {
    pub centre: Vec3,
    pub reach: f64,
}

impl Sweep {
    #[inline(always)]
    pub fn meets(&self, other: &Self, wrap: Option<Vec3>) -> bool {
        let reach = self.reach + other.reach;
        nearest_image(self.centre - other.centre, wrap).length_squared() <= reach * reach
    }

    #[inline(always)]
    fn holds(&self, inner: &Self, wrap: Option<Vec3>) -> bool {
        let room = self.reach - inner.reach;
        (room > 0.0)
            & (nearest_image(self.centre - inner.centre, wrap).length_squared() < room * room)
    }
}

#[derive(Clone, Default)]
pub(super) struct Near {
    /// For each particle, the ball in which it was listed.
    pens: Vec<Sweep>,
    centres: Vectors,
    grid: Neighbours,
    /// Those whose pens overlap.
    pub pairs: Vec<[u32; 2]>,
    /// Particles that a hit has sent out of their pens.
    strays: Vec<u32>,
}

impl Near {
    pub fn forget(&mut self) {
        self.pens.clear();
    }

    /// Makes sure that every sweep is inside its pen, and lists the pairs if `paired`.
    pub fn update(
        &mut self,
        sweeps: &[Sweep],
        p: &Particles,
        dimensions: usize,
        wrap: Option<Vec3>,
        paired: bool,
    ) -> Result<(), Cause> {
        self.strays.clear();
        if self.pens.len() == sweeps.len()
            && self.pens.iter().zip(sweeps).all(|(pen, sweep)| pen.holds(sweep, wrap))
        {
            return Ok(());
        }
        self.pen(sweeps, p, dimensions, wrap);
        self.pairs.clear();
        if paired {
            self.grid.pairs(|i, j, _, _| {
                if self.pairs.len() < limits::NEAR_PAIRS {
                    self.pairs.push([i as u32, j as u32]);
                }
            });
        }
        if self.pairs.len() < limits::NEAR_PAIRS { Ok(()) } else { Err(Cause::TooCrowded) }
    }

    fn pen(&mut self, sweeps: &[Sweep], p: &Particles, dimensions: usize, wrap: Option<Vec3>) {
        let travel = |i: usize| sweeps[i].reach - p.radius[i];
        let typical = (0..p.len()).map(travel).sum::<f64>() / p.len() as f64;
        // Room for many slices where that adds few pairs, and for a faster path after a hit.
        let leash = |i: usize| {
            (2.0 * travel(i))
                .max(2.0 * typical)
                .max(p.radius[i].min(24.0 * typical))
                .max(0.3 * p.radius[i])
        };
        self.pens.clear();
        self.pens.extend(
            (0..p.len()).map(|i| Sweep { centre: sweeps[i].centre, reach: p.radius[i] + leash(i) }),
        );
        self.centres.resize(0);
        self.pens.iter().for_each(|pen| self.centres.push(pen.centre));
        self.grid.build(&self.centres, dimensions, wrap, &|i| self.pens[i].reach);
    }

    /// Notes that a particle has a new sweep.
    pub fn redirect(
        &mut self,
        i: usize,
        sweeps: &[Sweep],
        p: &Particles,
        dimensions: usize,
        wrap: Option<Vec3>,
    ) {
        if self.pens[i].holds(&sweeps[i], wrap) || self.strays.contains(&(i as u32)) {
            return;
        }
        self.strays.push(i as u32);
        if self.strays.len() * self.strays.len() > 256 + 4 * p.len() {
            self.pen(sweeps, p, dimensions, wrap);
            self.strays.clear();
            // The pairs are not needed again in this slice, and the next will list them anew.
            self.pens.push(Sweep::default());
        }
    }

    /// Calls `found`, perhaps more than once, with every particle that may come into a ball.
    pub fn around(&self, ball: Sweep, found: &mut dyn FnMut(usize)) {
        self.grid.around(ball.centre, ball.reach, found);
        self.strays.iter().for_each(|&stray| found(stray as usize));
    }
}
