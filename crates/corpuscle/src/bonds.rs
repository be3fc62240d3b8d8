//! Which particles the springs join.

use crate::Source;
use serde::{Deserialize, Serialize};

/// Springs side by side: `a + k` is tied to `b + k` for each `k` below `count`.
///
/// A row of a lattice is one strand, so it runs as a stencil over whole columns. Tearing only
/// splits strands, and a lone spring is a strand of one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Strand {
    pub a: u32,
    pub b: u32,
    pub count: u32,
    /// The distance at which they were laid out.
    pub length: f64,
    pub source: Source,
}

impl Strand {
    /// Pushes what is left of this strand without the springs at some ascending places.
    pub fn split(self, lost: impl Iterator<Item = u32>, out: &mut Vec<Self>) {
        let mut start = 0;
        for end in lost.chain([self.count]) {
            if end > start {
                out.push(Self { a: self.a + start, b: self.b + start, count: end - start, ..self });
            }
            start = end + 1;
        }
    }
}

/// One spring, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bond {
    /// The index of the particle at one end.
    pub a: usize,
    /// The index of the particle at the other.
    pub b: usize,
    /// Its length without tension.
    pub rest_length: f64,
    /// The distance at which it was laid out.
    pub laid_length: f64,
    /// The spring or lattice of the scene that it comes from.
    pub source: Source,
}

/// Drops the springs of the particles at the ascending indices `gone`, and renumbers the rest.
pub(crate) fn remove_particles(strands: &mut Vec<Strand>, gone: &[u32]) {
    let before = |index: u32| gone.partition_point(|&other| other < index);
    let (Some(&first), Some(last)) =
        (gone.first(), strands.iter().map(|s| s.a.max(s.b) + s.count).max())
    else {
        return;
    };
    if first >= last {
        return;
    }
    let (mut kept, mut lost) = (Vec::with_capacity(strands.len()), Vec::new());
    for strand in strands.iter() {
        lost.clear();
        for start in [strand.a, strand.b] {
            lost.extend(
                gone[before(start)..before(start + strand.count)].iter().map(|index| index - start),
            );
        }
        lost.sort_unstable();
        strand.split(lost.iter().copied(), &mut kept);
    }
    for strand in &mut kept {
        strand.a -= before(strand.a) as u32;
        strand.b -= before(strand.b) as u32;
    }
    *strands = kept;
}
