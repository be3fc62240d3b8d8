//! The box, and fixed obstacles.

use super::check::Checked;
use super::{Check, OneOrMany, Paint, Vector};
use crate::Vec3;
use serde::{Deserialize, Serialize};

/// A box whose sides lie along the axes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    /// The bottom left corner.
    pub min: Vector,
    /// The top right corner.
    pub max: Vector,
    /// What happens to a particle at a side.
    #[serde(default)]
    pub edges: Edges,
    /// The share of its speed toward a wall that a particle gets back.
    #[serde(default = "super::laws::one")]
    pub restitution: f64,
    /// Sides through which particles pass freely.
    #[serde(default)]
    pub open: OneOrMany<Side>,
}

choice! {
    /// What the sides of the box do.
    #[derive(Default)]
    pub enum Edges {
        /// Nothing: the box only frames the view.
        Open,
        /// They are walls.
        #[default]
        Bounce,
        /// What leaves by one comes in by the opposite, and forces and contacts reach across.
        Wrap,
        /// What has wholly left is removed.
        Remove,
        /// What has wholly left is replaced at a random side, heading inward.
        Respawn,
    }
}

choice! {
    /// A side of the box.
    pub enum Side {
        /// Least x.
        Left,
        /// Greatest x.
        Right,
        /// Least y.
        Bottom,
        /// Greatest y.
        Top,
        /// Least z.
        Back,
        /// Greatest z.
        Front,
    }
}

impl Bounds {
    /// The length of each side.
    pub fn size(&self) -> Vec3 {
        self.max.vec3() - self.min.vec3()
    }

    /// The middle.
    pub fn center(&self) -> Vec3 {
        (self.min.vec3() + self.max.vec3()) * 0.5
    }

    /// The lowest and highest coordinate along an axis, infinite where a side is open or missing.
    pub fn span(&self, axis: usize) -> [f64; 2] {
        let open = |side: usize| {
            self.size()[axis] == 0.0 || self.open.0.iter().any(|&open| open as usize == side)
        };
        [
            if open(2 * axis) { f64::NEG_INFINITY } else { self.min.vec3()[axis] },
            if open(2 * axis + 1) { f64::INFINITY } else { self.max.vec3()[axis] },
        ]
    }

    pub(crate) fn shortest_side(&self, dimensions: usize) -> f64 {
        (0..dimensions).map(|axis| self.size()[axis]).fold(f64::INFINITY, f64::min)
    }

    pub(super) fn check(&self, check: &Check) -> Checked {
        check.vectors(&[("min", self.min), ("max", self.max)])?;
        for (key, corner) in [("min", self.min), ("max", self.max)] {
            check.that(
                check.dimensions == 2 || corner.z.is_some(),
                key,
                "needs a z in three dimensions",
            )?;
        }
        check.that(
            self.shortest_side(check.dimensions) > 0.0,
            "max",
            "must be above `min` along every axis",
        )?;
        check.fraction("restitution", self.restitution)?;
        check.that(
            self.edges != Edges::Wrap || self.open.0.is_empty(),
            "open",
            "a box that wraps has no open side",
        )
    }
}

section! {
    /// A fixed straight line with round ends; in three dimensions, a rod.
    pub struct Obstacle {
        /// What paths call it.
        pub name: Option<String> = None,
        /// One end.
        pub from: Vector = Vector::default(),
        /// The other end.
        pub to: Vector = Vector::default(),
        /// Half its thickness. With both ends at one point, this makes a peg.
        pub radius: f64 = 0.0,
        /// The share of its speed toward the line that a particle gets back.
        pub restitution: f64 = 1.0,
        /// Its colour.
        pub color: Option<Paint> = None,
    }
}

impl Obstacle {
    pub(super) fn check(&self, check: &Check) -> Checked {
        check.vectors(&[("from", self.from), ("to", self.to)])?;
        check.not_negative(&[("radius", self.radius)])?;
        check.fraction("restitution", self.restitution)
    }
}
