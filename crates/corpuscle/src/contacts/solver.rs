//! The forces between things at rest, by projected Gauss–Seidel.
//!
//! A slice is walked in several small steps, each starting from the forces of the one before. That
//! carries a load down a pile by a layer or more each sweep, where repeating sweeps within one step
//! would only let it diffuse. Sweeps go forward and back in pairs: starting from old forces is
//! stable only with a symmetric iteration.

use crate::{Vec3, Vectors};

const STEPS: usize = 6;
/// The share of a gap that may close in a step. Closing it at once would keep a pile ringing.
const CLOSING: f64 = 0.1;

/// One contact. A fixed partner is an extra body, after the particles, that never moves.
#[derive(Clone, Copy)]
pub(super) struct Row {
    ends: [u32; 2],
    mobility: [f64; 2],
    normal: Vec3,
    gap: f64,
    mass: f64,
    least_speed: f64,
    /// In one small step.
    impulse: f64,
}

impl Row {
    #[inline(always)]
    fn along(&self, vectors: &[Vec3]) -> f64 {
        self.normal.dot(vectors[self.ends[0] as usize] - vectors[self.ends[1] as usize])
    }

    #[inline(always)]
    fn push(&self, impulse: f64, velocity: &mut [Vec3]) {
        velocity[self.ends[0] as usize] += self.normal * (impulse * self.mobility[0]);
        velocity[self.ends[1] as usize] -= self.normal * (impulse * self.mobility[1]);
    }

    #[inline(always)]
    fn relax(&mut self, velocity: &mut [Vec3]) {
        let wanted = (self.least_speed - self.along(velocity)) * self.mass;
        // A contact pushes, and never pulls.
        let change = if wanted > -self.impulse { wanted } else { -self.impulse };
        self.impulse += change;
        self.push(change, velocity);
    }
}

#[derive(Clone, Default)]
pub(super) struct Solver {
    rows: Vec<Row>,
    step: f64,
    /// For each particle: whether it has a contact, its final velocity, and how far it moves.
    pub involved: Vec<bool>,
    pub velocity: Vec<Vec3>,
    pub moved: Vec<Vec3>,
}

impl Solver {
    pub fn start(&mut self, particles: usize, slice: f64) {
        self.step = slice / STEPS as f64;
        self.rows.clear();
        self.involved.clear();
        self.involved.resize(particles + 1, false);
    }

    /// Adds a contact, with the force that it last had.
    pub fn add(
        &mut self,
        i: usize,
        other: Option<usize>,
        mobility: [f64; 2],
        normal: Vec3,
        gap: f64,
        force: f64,
    ) {
        let ends = [i, other.unwrap_or(self.involved.len() - 1)];
        ends.into_iter().for_each(|end| self.involved[end] = true);
        let (mass, impulse) = (1.0 / (mobility[0] + mobility[1]), force * self.step);
        self.rows.push(Row {
            ends: ends.map(|end| end as u32),
            mobility,
            normal,
            gap,
            mass,
            least_speed: 0.0,
            impulse,
        });
    }

    pub fn forces(&self) -> impl Iterator<Item = f64> {
        self.rows.iter().map(|row| row.impulse / self.step)
    }

    pub fn solve(&mut self, velocity: &Vectors, acceleration: &Vectors) {
        let (step, closing) = (self.step, -CLOSING / self.step);
        self.velocity.clear();
        self.velocity.extend(velocity.iter().chain([Vec3::ZERO]));
        self.moved.clear();
        self.moved.resize(self.velocity.len(), Vec3::ZERO);
        for _ in 0..STEPS {
            self.velocity.iter_mut().zip(acceleration.iter()).for_each(|(v, a)| *v += a * step);
            for row in &mut self.rows {
                let gap = row.gap + row.along(&self.moved);
                row.least_speed = if gap > 0.0 { gap * closing } else { 0.0 };
                row.push(row.impulse, &mut self.velocity);
            }
            self.rows.iter_mut().for_each(|row| row.relax(&mut self.velocity));
            self.rows.iter_mut().rev().for_each(|row| row.relax(&mut self.velocity));
            self.moved.iter_mut().zip(&self.velocity).for_each(|(moved, v)| *moved += *v * step);
        }
        // By the trapezium rule, which is exact for what slides under a steady force.
        for ((moved, end), start) in self.moved.iter_mut().zip(&self.velocity).zip(velocity.iter())
        {
            *moved -= (*end - start) * (0.5 * step);
        }
    }
}
