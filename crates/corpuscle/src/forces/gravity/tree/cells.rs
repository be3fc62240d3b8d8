//! The cells of the tree, and the groups of bodies that walk it.

use super::Law;
use super::moments::{Shape, combine};
use super::order::{Order, Point, Scaled};
use crate::threads;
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
    /// One for each family.
    branches: Vec<Branch>,
}

/// How much of the tree a family and its descendants take. Their cells start with its own, and
/// their families end with it.
#[derive(Clone, Copy)]
struct Branch {
    first: usize,
    children: usize,
    cells: usize,
    families: usize,
}

/// What is still to be found of one branch.
#[derive(Default)]
struct Unweighed<'a> {
    points: &'a mut [Point],
    quadrupoles: &'a mut [[f64; 7]],
    families: &'a mut [Family],
}

impl Unweighed<'_> {
    fn take(&mut self, cells: usize, families: usize) -> Self {
        Self {
            points: self.points.split_off_mut(..cells).unwrap_or_default(),
            quadrupoles: self.quadrupoles.split_off_mut(..cells).unwrap_or_default(),
            families: self.families.split_off_mut(..families).unwrap_or_default(),
        }
    }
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
        self.links.clear();
        self.branches.clear();
        self.cuts.clear();
        self.cuts.resize(indices.len(), false);
        if indices.is_empty() {
            return;
        }
        self.links.push([0; 2]);
        self.links[0][0] = self.branch(0, &[indices.len()], plan);
        // A leaf is copied as if it were full.
        self.order.bodies.extend([Point::default(); LEAF]);

        let mut points = std::mem::take(&mut self.points);
        let mut quadrupoles = std::mem::take(&mut self.quadrupoles);
        let mut families = std::mem::take(&mut self.families);
        points.resize(self.links.len(), Point::default());
        quadrupoles.resize(self.links.len(), [0.0; 7]);
        families.resize(self.branches.len(), Family::default());
        let all = Unweighed {
            points: &mut points[1..],
            quadrupoles: &mut quadrupoles[1..],
            families: &mut families,
        };
        self.weigh(self.branches[self.branches.len() - 1], all, &plan.law);
        (self.points, self.quadrupoles, self.families) = (points, quadrupoles, families);
    }

    /// Makes a cell of each run of bodies, and returns the family that they are.
    fn branch(&mut self, mut start: usize, ends: &[usize], plan: &Plan) -> u32 {
        let (first, earlier) = (self.links.len(), self.branches.len());
        self.links.resize(first + ends.len(), [0; 2]);
        for (cell, &end) in (first..).zip(ends) {
            let (mut parts, mut count) = ([0; CHILDREN], 0);
            self.divide(start..end, CHILDREN, plan, &mut |end| {
                parts[count] = end;
                count += 1;
            });
            self.links[cell] = if count > 1 {
                [self.branch(start, &parts[..count], plan), 0]
            } else {
                [start as u32, (end - start) as u32]
            };
            start = end;
        }
        let (cells, families) = (self.links.len() - first, self.branches.len() + 1 - earlier);
        self.branches.push(Branch { first, children: ends.len(), cells, families });
        self.branches.len() as u32 - 1
    }

    /// Finds the moments of a branch's cells, and returns those of the whole.
    fn weigh(&self, branch: Branch, mut rest: Unweighed, law: &Law) -> (Point, Shape) {
        let (own, links) =
            (rest.take(branch.children, 0), &self.links[branch.first..][..branch.children]);
        let mut below: [Unweighed; CHILDREN] = Default::default();
        for (below, &[family, _]) in below.iter_mut().zip(links).filter(|child| child.1[1] == 0) {
            let Branch { cells, families, .. } = self.branches[family as usize];
            *below = rest.take(cells, families);
        }
        let shapes = &mut [Shape::default(); CHILDREN][..branch.children];
        let children = own.points.iter_mut().zip(&mut *shapes).zip(links).zip(&mut below);
        threads::share(
            branch.cells.saturating_mul(50),
            children,
            |(((point, shape), &link), below)| {
                (*point, *shape) = match link.map(|number| number as usize) {
                    [family, 0] => self.weigh(self.branches[family], std::mem::take(below), law),
                    [first, count] => combine(&self.order.bodies[first..first + count], &[]),
                };
            },
        );
        own.quadrupoles.iter_mut().zip(&*shapes).for_each(|(out, shape)| *out = shape.quadrupole());
        let whole = combine(own.points, shapes);
        rest.families[0] = self.family(branch.first, (own.points, shapes), &whole, law);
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
        (points, shapes): (&[Point], &[Shape]),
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
            let point = &points[lane];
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
