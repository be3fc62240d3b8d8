//! Regular grids of particles and springs.

use super::check::Checked;
use super::{Check, OneOrMany, Paint, Style, Vector};

section! {
    /// A grid of particles, each tied to its neighbours. `net[3,4]` is column 3, row 4 of the
    /// lattice `net`, counted from 0 at the origin.
    pub struct Lattice {
        /// What springs and paths call it.
        pub name: Option<String> = None,
        /// The pattern.
        pub kind: LatticeKind = LatticeKind::Square,
        /// Columns and rows; and layers, in three dimensions.
        pub size: Vec<u32> = vec![10, 10],
        /// Where the first particle is: the bottom left.
        pub origin: Vector = Vector::default(),
        /// The distance between neighbours.
        pub spacing: f64 = 1.0,
        /// The width and height to fill whatever the size, in place of `spacing`.
        pub extent: Option<Vector> = None,
        /// Of each particle.
        pub mass: f64 = 1.0,
        /// Of each particle.
        pub radius: f64 = 0.0,
        /// Of the whole, at the start.
        pub velocity: Vector = Vector::default(),
        /// kT of random motion at the start.
        pub temperature: f64 = 0.0,
        /// Of each spring. 0 leaves the particles untied.
        pub stiffness: f64 = 1.0,
        /// Rest length over laid-out length; 0 gives F = k·(x₂ − x₁).
        pub rest_ratio: f64 = 1.0,
        /// The force against each unit of a spring's stretching speed.
        pub damping: f64 = 0.0,
        /// The tension for each square of stretch.
        pub quadratic: f64 = 0.0,
        /// The tension for each cube of stretch.
        pub cubic: f64 = 0.0,
        /// The stretch, as a share of the rest length, at which a spring breaks.
        pub breaking_strain: Option<f64> = None,
        /// Adds springs across each square.
        pub diagonals: bool = false,
        /// The parts that are held still.
        pub pin: OneOrMany<Pin> = OneOrMany::default(),
        /// Standing waves that displace the particles at the start.
        pub modes: Vec<Mode> = Vec::new(),
        /// Particles that differ from the rest.
        pub nodes: Vec<Node> = Vec::new(),
        /// Of the particles.
        pub color: Option<Paint> = None,
        /// How the particles are drawn.
        pub style: Option<Box<Style>> = None,
    }
}

choice! {
    /// A lattice's pattern.
    pub enum LatticeKind {
        /// Four neighbours; six if `size` has layers.
        Square,
        /// Six neighbours in a plane, with every other row shifted by half a spacing.
        Triangular,
        /// Six neighbours in space; `size` has three numbers.
        Cubic,
    }
}

choice! {
    /// A part of a lattice to hold still.
    pub enum Pin {
        /// The first column.
        Left,
        /// The last column.
        Right,
        /// The first row.
        Bottom,
        /// The last row.
        Top,
        /// The first layer.
        Back,
        /// The last layer.
        Front,
        /// Every corner.
        Corners,
        /// The corners of the last row.
        TopCorners,
    }
}

section! {
    /// A standing wave: `amplitude · sin(p·π·column / (columns − 1)) · sin(q·π·row / (rows − 1))`.
    pub struct Mode {
        /// Half-waves along each axis: `[p]`, `[p, q]` or `[p, q, r]`. 0 leaves an axis out.
        pub number: Vec<u32> = vec![1, 1],
        /// The furthest displacement.
        pub amplitude: Vector = Vector::default(),
    }
}

section! {
    /// One particle of a lattice that differs from the rest. Ignored while it lies outside `size`.
    pub struct Node {
        /// Its column and row; and layer, in three dimensions.
        pub at: Vec<u32> = vec![0, 0],
        /// What springs, commands and labels call it.
        pub name: Option<String> = None,
        /// In place of the lattice's.
        pub mass: Option<f64> = None,
        /// In place of the lattice's `pin`.
        pub pinned: Option<bool> = None,
        /// Its displacement at the start.
        pub offset: Vector = Vector::default(),
        /// Added to its velocity at the start.
        pub velocity: Vector = Vector::default(),
        /// In place of the lattice's.
        pub color: Option<Paint> = None,
        /// In place of the lattice's.
        pub style: Option<Box<Style>> = None,
    }
}

impl Lattice {
    /// Columns, rows and layers.
    pub fn counts(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.size.get(axis).map_or(1, |&count| count as usize))
    }

    /// How many particles it has.
    pub fn count(&self) -> usize {
        self.counts().into_iter().fold(1, usize::saturating_mul)
    }

    /// The place in the lattice's own order of the particle at a column, row and layer.
    pub fn offset_of(&self, at: &[u32]) -> Option<usize> {
        let [columns, rows, layers] = self.counts();
        let [i, j, k] = [0, 1, 2].map(|axis| at.get(axis).map_or(0, |&index| index as usize));
        (at.len() <= 3 && i < columns && j < rows && k < layers)
            .then(|| i + columns * (j + rows * k))
    }

    /// The column, row and layer of the particle at a place in the lattice's own order.
    pub fn cell_of(&self, offset: usize) -> [usize; 3] {
        let [columns, rows, _] = self.counts();
        [offset % columns, offset / columns % rows, offset / columns / rows]
    }

    /// Whether it has springs.
    pub(crate) fn is_tied(&self) -> bool {
        self.stiffness != 0.0 || self.quadratic != 0.0 || self.cubic != 0.0
    }

    /// At least as many springs as it has.
    pub(super) fn spring_bound(&self) -> usize {
        let each = match (self.kind, self.counts()[2] > 1, self.diagonals) {
            _ if !self.is_tied() => 0,
            (LatticeKind::Triangular, ..) | (_, true, false) => 3,
            (_, false, false) => 2,
            (_, false, true) => 4,
            (_, true, true) => 9,
        };
        self.count().saturating_mul(each)
    }

    pub(super) fn is_spatial(&self) -> bool {
        self.size.len() == 3
            || self.origin.z.or(self.velocity.z).is_some()
            || self.modes.iter().any(|mode| mode.amplitude.z.is_some())
            || self.nodes.iter().any(|node| node.offset.z.or(node.velocity.z).is_some())
    }

    pub(super) fn check(&self, check: &Check) -> Checked {
        let sized = (1..=3).contains(&self.size.len()) && !self.size.contains(&0);
        check.that(
            sized,
            "size",
            "expected [columns, rows] or [columns, rows, layers], each at least 1",
        )?;
        let layered = self.counts()[2] > 1;
        check.that(
            !layered || check.dimensions == 3,
            "size",
            "has layers, but the scene has two dimensions",
        )?;
        match self.kind {
            LatticeKind::Cubic => {
                check.that(self.size.len() == 3, "size", "a cubic lattice needs three numbers")?
            }
            LatticeKind::Triangular => {
                check.that(!layered, "size", "a triangular lattice has one layer")?;
                check.that(
                    !self.diagonals,
                    "diagonals",
                    "a triangular lattice has no squares to cross",
                )?;
            }
            LatticeKind::Square => {}
        }
        let extent = self.extent.unwrap_or_default();
        check.vectors(&[
            ("origin", self.origin),
            ("velocity", self.velocity),
            ("extent", extent),
        ])?;
        let spread = (0..3).all(|axis| self.counts()[axis] == 1 || extent.vec3()[axis] > 0.0);
        check.that(
            spread || self.extent.is_none(),
            "extent",
            "must be above 0 along each axis of the lattice",
        )?;
        let strain = self.breaking_strain.unwrap_or(1.0);
        check.positive(&[
            ("spacing", self.spacing),
            ("mass", self.mass),
            ("breaking_strain", strain),
        ])?;
        check.radius("radius", self.radius)?;
        check.not_negative(&[
            ("temperature", self.temperature),
            ("stiffness", self.stiffness),
            ("rest_ratio", self.rest_ratio),
            ("damping", self.damping),
        ])?;
        check.finite(&[("quadratic", self.quadratic), ("cubic", self.cubic)])?;
        check.that(self.modes.len() <= 100, "modes", "more than the limit of 100 modes")?;
        check.each("modes", &self.modes, |_, mode| {
            check.that(mode.number.len() <= 3, "number", "expected at most three numbers")?;
            check.vectors(&[("amplitude", mode.amplitude)])
        })?;
        check.each("nodes", &self.nodes, |_, node| {
            check.that(
                (1..=3).contains(&node.at.len()),
                "at",
                "expected [column, row] or [column, row, layer]",
            )?;
            check.positive(&[("mass", node.mass.unwrap_or(1.0))])?;
            check.vectors(&[("offset", node.offset), ("velocity", node.velocity)])?;
            check.style(&node.style)
        })?;
        check.style(&self.style)
    }
}
