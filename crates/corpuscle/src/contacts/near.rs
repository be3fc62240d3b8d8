//! Which particles may touch soon: a list that is kept until one of them strays.
//!
//! It only ever spares work. Any list that misses no contact gives the same bits.

use super::balls::{Ball, Balls};
use crate::{Cause, Neighbours, Particles, Vec3, limits};

#[derive(Clone, Default)]
pub(super) struct Near {
    /// For each particle, the ball in which it was listed.
    pens: Balls,
    grid: Neighbours,
    /// Those whose pens overlap, if `listed`.
    pub pairs: Vec<[u32; 2]>,
    listed: bool,
    /// Particles that a hit has sent out of their pens.
    strays: Vec<u32>,
    found: Vec<u32>,
}

impl Near {
    pub fn forget(&mut self) {
        self.listed = false;
    }

    /// Makes sure that every sweep is inside its pen, and lists the pairs if `paired`.
    pub fn update(
        &mut self,
        sweeps: &Balls,
        p: &Particles,
        dimensions: usize,
        wrap: Option<Vec3>,
        paired: bool,
    ) -> Result<(), Cause> {
        self.strays.clear();
        if self.listed && self.pens.hold(sweeps, wrap, dimensions) {
            return Ok(());
        }
        self.pen(sweeps, p, dimensions, wrap);
        self.pairs.clear();
        let pairs_at_most = p.len().saturating_mul(p.len()) / 2;
        if paired
            && pairs_at_most > limits::NEAR_PAIRS
            && self.grid.crowding() > limits::NEAR_PAIRS as u64
        {
            self.listed = false;
            return Err(Cause::TooCrowded);
        } else if paired {
            self.grid.pairs(|i, j, _, _| {
                if self.pairs.len() < limits::NEAR_PAIRS {
                    self.pairs.push([i as u32, j as u32]);
                }
            });
        }
        self.listed = self.pairs.len() < limits::NEAR_PAIRS;
        if self.listed { Ok(()) } else { Err(Cause::TooCrowded) }
    }

    fn pen(&mut self, sweeps: &Balls, p: &Particles, dimensions: usize, wrap: Option<Vec3>) {
        let typical =
            sweeps.reach.iter().zip(&p.radius).map(|(reach, radius)| reach - radius).sum::<f64>()
                / p.len() as f64;

        // Room for many slices where that adds few pairs, and for a faster path after a hit.
        let pen = |(&reach, &radius): (&f64, &f64)| {
            let roomy = (80.0 * typical).min(1.5 * radius).max(0.3 * radius);
            radius + roomy.max(4.0 * typical.max(reach - radius))
        };
        self.pens.centre.clone_from(&sweeps.centre);
        self.pens.reach.clear();
        self.pens.reach.extend(sweeps.reach.iter().zip(&p.radius).map(pen));
        self.grid.build(&self.pens.centre, dimensions, wrap, &|i| self.pens.reach[i]);
    }

    /// Notes that a particle has a new sweep.
    pub fn redirect(
        &mut self,
        i: usize,
        sweeps: &Balls,
        p: &Particles,
        dimensions: usize,
        wrap: Option<Vec3>,
    ) {
        if self.pens.get(i).holds(&sweeps.get(i), wrap) || self.strays.contains(&(i as u32)) {
            return;
        }
        self.strays.push(i as u32);
        if self.strays.len() * self.strays.len() > 256 + 4 * p.len() {
            self.pen(sweeps, p, dimensions, wrap);
            self.strays.clear();
            // The pairs are not needed again in this slice, and the next will list them anew.
            self.listed = false;
        }
    }

    /// Every particle that may come into a ball, some perhaps more than once.
    pub fn around(&mut self, ball: Ball) -> &[u32] {
        self.found.clone_from(&self.strays);
        self.grid.around(ball.centre, ball.reach, &mut self.found);
        &self.found
    }
}
