//! The cells of the tree, and the groups of bodies that walk it.

use super::Law;
use super::moments::{Shape, combine};
use super::order::{Order, Point, Scaled};
use std::ops::Range;

/// The most bodies in a cell that is not divided, unless they are at one point.
pub(super) const LEAF: usize = 8;
pub(super) const CHILDREN: usize = 8;

/// The children of a cell side by side, as a walk tests them. They are in the parent's own units of
/// length and mass, which single precision holds at any depth.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Family {
    pub centres: [[f32; CHILDREN]; 3],
    pub masses: [f32; CHILDREN],
    /// The softened distance, squared, inside which no expansion holds.
    pub clearances: [f32; CHILDREN],
    /// Of the second, third and fourth moments, at distance 1.
    pub pulls: [[f32; CHILDREN]; 3],
    pub origin: [f64; 4],
    pub per_length: f64,
    /// The unit of acceleration.
    pub unit: f64,
    pub lean: f32,
    pub first: u32,
    /// A bit for each child; for those that have children; for those whose bodies are at one point.
    pub members: u8,
    pub parents: u8,
    pub points: u8,
}

/// The bodies in order, and the cells over them after cell 0, which is only a parent to the root.
#[derive(Clone, Default)]
pub(super) struct Cells {
    pub order: Order,
    /// Each cell's mass, at its centre.
    pub points: Vec<Point>,
    pub quadrupoles: Vec<[f64; 7]>,
    /// A leaf's first body and their number, or a parent's family and 0.
    pub links: Vec<[u32; 2]>,
    pub families: Vec<Family>,
    /// Whether a group starts at each body.
    pub cuts: Vec<bool>,
}

/// What a tree is built from.
pub(super) struct Plan<'a> {
    pub particles: Scaled<'a>,
    pub law: Law,
    /// The most bodies that walk together.
    pub group: usize,
}

impl Cells {
    pub fn build(&mut self, indices: &[u32], plan: &Plan) {
        self.order.fill(indices, plan.particles);
        self.points.clear();
        self.quadrupoles.clear();
        self.links.clear();
        self.families.clear();
        self.cuts.clear();
        self.cuts.resize(indices.len(), false);
        if !indices.is_empty() {
            self.links.push([0; 2]);
            self.raise(0, &[indices.len()], plan);
            self.links[0][0] = self.families.len() as u32 - 1;
            // A leaf is copied as if it were full.
            self.order.bodies.extend([Point::default(); LEAF]);
        }
    }

    /// Makes a cell of each run of bodies, and a family of them. Returns the whole.
    fn raise(&mut self, mut start: usize, ends: &[usize], plan: &Plan) -> (Point, Shape) {
        let cells = self.links.len()..self.links.len() + ends.len();
        self.points.resize(cells.end, Point::default());
        self.quadrupoles.resize(cells.end, [0.0; 7]);
        self.links.resize(cells.end, [0; 2]);
        let shapes = &mut [Shape::default(); CHILDREN][..ends.len()];
        for ((cell, &end), shape) in cells.clone().zip(ends).zip(&mut *shapes) {
            let (mut parts, mut count) = ([0; CHILDREN], 0);
            self.divide(start..end, CHILDREN, plan, &mut |end| {
                parts[count] = end;
                count += 1;
            });
            (self.points[cell], *shape) = if count > 1 {
                let whole = self.raise(start, &parts[..count], plan);
                self.links[cell] = [self.families.len() as u32 - 1, 0];
                whole
            } else {
                self.links[cell] = [start as u32, (end - start) as u32];
                combine(&self.order.bodies[start..end], &[])
            };
            self.quadrupoles[cell] = shape.quadrupole();
            start = end;
        }
        let whole = combine(&self.points[cells.clone()], shapes);
        self.families.push(self.family(cells.start, shapes, &whole, &plan.law));
        whole
    }

    /// Halves a run into at most so many parts, and tells where each ends.
    fn divide(
        &mut self,
        run: Range<usize>,
        parts: usize,
        plan: &Plan,
        end: &mut impl FnMut(usize),
    ) {
        let wanted = parts > 1 && run.len() > LEAF;
        match wanted.then(|| self.order.halve(run.clone(), plan.particles)).flatten() {
            Some(middle) => {
                self.cuts[middle] = run.len() > plan.group;
                self.divide(run.start..middle, parts / 2, plan, end);
                self.divide(middle..run.end, parts / 2, plan, end);
            }
            None => end(run.end),
        }
    }

    fn family(
        &self,
        first: usize,
        shapes: &[Shape],
        (whole, shape): &(Point, Shape),
        law: &Law,
    ) -> Family {
        let length = shape.radius + law.softening_squared.sqrt() + 1e-60;
        let (per_length, per_mass) = (1.0 / length, 1.0 / (whole.mass + f64::MIN_POSITIVE));
        let per_area = per_length * per_length;
        let mut family = Family {
            origin: [whole.at.x, whole.at.y, whole.at.z, 0.0],
            per_length,
            unit: whole.mass * per_area,
            lean: shape.lean(law) as f32,
            first: first as u32,
            ..Family::default()
        };
        // Expansions know nothing of the cap, so they keep outside the minimum distance.
        let softening = if law.min_distance > 0.0 { law.softening_squared * per_area } else { 0.0 };
        for (lane, shape) in (0..CHILDREN).zip(shapes) {
            let point = &self.points[first + lane];
            for (axis, centres) in family.centres.iter_mut().enumerate() {
                centres[lane] = ((point.at[axis] - whole.at[axis]) * per_length) as f32;
            }
            let reach = (shape.radius + law.min_distance) * per_length + 1e-6;
            family.clearances[lane] = (reach * reach + softening) as f32;
            family.masses[lane] = (point.mass * per_mass) as f32;
            let mut weight = point.mass * per_mass * per_area;
            for (pulls, pull) in family.pulls.iter_mut().zip(shape.pulls(law)) {
                pulls[lane] = (pull * weight) as f32;
                weight *= per_length;
            }
            family.members |= 1 << lane;
            family.parents |= u8::from(self.links[first + lane][1] == 0) << lane;
            family.points |= u8::from(shape.radius == 0.0) << lane;
        }
        family
    }
}
