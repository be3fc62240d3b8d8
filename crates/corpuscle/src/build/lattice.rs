//! Lays out a lattice: its particles row by row, and its springs as strands along the rows.

use super::{Builder, note, stream};
use crate::bonds::Strand;
use crate::particles::Particle;
use crate::scene::{Lattice, LatticeKind, Pin};
use crate::{Hold, Source, Vec3};
use std::f64::consts::PI;

impl Lattice {
    /// The distance between columns, rows and layers.
    pub fn pitch(&self) -> Vec3 {
        let rise = if self.kind == LatticeKind::Triangular { 0.75_f64.sqrt() } else { 1.0 };
        let natural = Vec3::new(self.spacing, rise * self.spacing, self.spacing);
        let gaps = |axis: usize| self.counts()[axis].saturating_sub(1).max(1) as f64;
        self.extent.map_or(natural, |extent| Vec3::from_fn(|axis| extent.vec3()[axis] / gaps(axis)))
    }

    /// How far a row is shifted, in columns.
    fn indent(&self, row: usize) -> f64 {
        if self.kind == LatticeKind::Triangular { 0.5 * (row % 2) as f64 } else { 0.0 }
    }

    fn site(&self, cell: [usize; 3], pitch: Vec3) -> Vec3 {
        let along =
            |axis: usize| cell[axis] as f64 + if axis == 0 { self.indent(cell[1]) } else { 0.0 };
        let mut site = self.origin.vec3() + Vec3::from_fn(|axis| along(axis) * pitch[axis]);
        for mode in &self.modes {
            let waves = mode
                .number
                .iter()
                .zip(cell)
                .zip(self.counts())
                .filter(|&((&number, _), count)| number > 0 && count > 1);
            let sine = |((&number, at), count): ((&u32, usize), usize)| {
                if at + 1 == count {
                    0.0
                } else {
                    libm::sin(PI * f64::from(number) * at as f64 / (count - 1) as f64)
                }
            };
            site += mode.amplitude.vec3() * waves.map(sine).product::<f64>();
        }
        site
    }

    /// Whether `pin` holds the particle at a column, row and layer.
    pub(crate) fn pins(&self, cell: [usize; 3]) -> bool {
        let counts = self.counts();
        let (first, last) =
            (|axis: usize| cell[axis] == 0, |axis: usize| cell[axis] + 1 == counts[axis]);
        let corner = (0..3).all(|axis| first(axis) || last(axis));
        self.pin.0.iter().any(|pin| match pin {
            Pin::Left => first(0),
            Pin::Right => last(0),
            Pin::Bottom => first(1),
            Pin::Top => last(1),
            Pin::Back => first(2),
            Pin::Front => last(2),
            Pin::Corners => corner,
            Pin::TopCorners => corner && last(1),
        })
    }

    /// The steps from a particle of a row to the neighbours that come after it.
    fn steps(&self, row: usize) -> &'static [[isize; 3]] {
        const AXES_THEN_DIAGONALS: [[isize; 3]; 9] = [
            [1, 0, 0],
            [0, 1, 0],
            [0, 0, 1],
            [1, 1, 0],
            [-1, 1, 0],
            [1, 0, 1],
            [-1, 0, 1],
            [0, 1, 1],
            [0, -1, 1],
        ];
        match self.kind {
            _ if !self.is_tied() => &[],
            LatticeKind::Triangular if row.is_multiple_of(2) => &[[1, 0, 0], [0, 1, 0], [-1, 1, 0]],
            LatticeKind::Triangular => &[[1, 0, 0], [0, 1, 0], [1, 1, 0]],
            _ => &AXES_THEN_DIAGONALS[..if self.diagonals { 9 } else { 3 }],
        }
    }
}

impl Builder<'_> {
    pub fn lattice(&mut self, index: usize) {
        let (lattice, source) = (&self.scene.lattices[index], Source::Lattice(index as u32));
        let (p, pitch, mut random) =
            (&mut self.state.particles, lattice.pitch(), stream(self.scene, source));
        let first = p.len();
        note(&mut self.state.lattice_ids, index, p.next_id);
        let mut drift = Vec3::ZERO;
        for cell in (0..lattice.count()).map(|offset| lattice.cell_of(offset)) {
            let mut new = Particle::new(
                source,
                lattice.mass,
                lattice.radius,
                self.state.clock.time,
                random.bits(),
            );
            new.position = lattice.site(cell, pitch);
            new.velocity = random.thermal(lattice.temperature, lattice.mass, self.dimensions);
            drift += new.velocity;
            p.push(new);
        }
        // Heat alone does not move the whole.
        let velocity = lattice.velocity.vec3() - drift / lattice.count() as f64;
        (first..p.len()).for_each(|i| p.velocity.add(i, velocity));
        for node in &lattice.nodes {
            if let Some(i) = lattice.offset_of(&node.at).map(|offset| first + offset) {
                p.position.add(i, node.offset.vec3());
                p.velocity.add(i, node.velocity.vec3());
            }
        }
        self.dress_lattice(index, &|_| true);
        self.weave(lattice, first, source);
    }

    /// Gives a lattice's living particles their sources and, as far as `wanted`, their mass, radius and pins.
    pub fn dress_lattice(&mut self, index: usize, wanted: &dyn Fn(&str) -> bool) {
        let (lattice, p) = (&self.scene.lattices[index], &mut self.state.particles);
        let [mass, radius, pin] = ["mass", "radius", "pin"].map(wanted);
        let mut entries = vec![None; if lattice.nodes.is_empty() { 0 } else { lattice.count() }];
        for (entry, node) in lattice.nodes.iter().enumerate() {
            lattice
                .offset_of(&node.at)
                .into_iter()
                .for_each(|offset| entries[offset] = Some(entry));
        }
        for i in 0..p.len() {
            if p.source[i].item() != ("lattices", index) {
                continue;
            }
            // A particle that has respawned is past the end, and no longer has a place.
            let offset = Some(p.id[i].wrapping_sub(self.state.lattice_ids[index]))
                .filter(|&offset| offset < lattice.count() as u64);
            let entry = offset.and_then(|offset| *entries.get(offset as usize)?);
            let node = entry.map(|entry| &lattice.nodes[entry]);
            p.source[i] = entry.map_or(Source::Lattice(index as u32), |entry| {
                Source::Node(index as u32, entry as u32)
            });
            if mass {
                p.set_mass(i, node.and_then(|node| node.mass).unwrap_or(lattice.mass));
            }
            if radius {
                p.radius[i] = lattice.radius;
            }
            if pin {
                let pinned =
                    offset.is_some_and(|offset| lattice.pins(lattice.cell_of(offset as usize)));
                p.set_hold(
                    i,
                    if node.and_then(|node| node.pinned).unwrap_or(pinned) {
                        Hold::Pinned
                    } else {
                        Hold::Free
                    },
                );
            }
        }
    }

    /// Row by row, so that the strands of one row find its particles still in the cache.
    pub fn weave(&mut self, lattice: &Lattice, first: usize, source: Source) {
        let ([columns, rows, layers], pitch) = (lattice.counts(), lattice.pitch());
        for (row, layer) in (0..rows * layers).map(|line| (line % rows, line / rows)) {
            for &[right, up, out] in lattice.steps(row) {
                let (to_row, to_layer) =
                    (row.wrapping_add_signed(up), layer.wrapping_add_signed(out));
                let count = columns - right.unsigned_abs();
                if to_row >= rows || to_layer >= layers || count == 0 {
                    continue;
                }
                let a = first + columns * (row + rows * layer) + usize::from(right < 0);
                let b = first + columns * (to_row + rows * to_layer) + usize::from(right > 0);
                let across = right as f64 + lattice.indent(to_row) - lattice.indent(row);
                let length =
                    Vec3::new(across * pitch.x, up as f64 * pitch.y, out as f64 * pitch.z).length();
                self.state.strands.push(Strand {
                    a: a as u32,
                    b: b as u32,
                    count: count as u32,
                    length,
                    source,
                });
            }
        }
    }
}
