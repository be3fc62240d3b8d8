//! One walk for a whole group of bodies: which cells to take whole, and which to open.

use super::Law;
use super::cells::{CHILDREN, Cells, Family};
use super::order::{Point, bounds};
use crate::Vec3;
use fearless_simd::{f32x8, f64x4, f64x8, prelude::*, u32x8};
use fearless_simd_macros::simd;

/// Errors of round cells add up at random. In a sheet they lean the same way, and the square of
/// their sum counts for this much.
const ALIGNMENT: f64 = 0.025;
/// The squared error of the series is this times (size / distance)⁶ of a cell's squared pull.
const SERIES: f32 = 0.07;
/// Those errors always lean the same way, so each may take only this share of what is allowed.
const SERIES_SHARE: f32 = 0.03;

/// The squared size of a group over the squared distance, beyond which the series is not tried.
const WIDEST_ANGLE: f32 = 0.5;

/// The box around a group.
pub(super) struct Region {
    pub centre: Vec3,
    half: Vec3,
    /// Half the diagonal, squared.
    pub size: f64,
}

impl Region {
    #[inline(always)]
    pub fn around(group: &[Point]) -> Self {
        let (low, high) = bounds(group);
        let centre = (low + high) * 0.5;
        // The box must hold every body, however the walk rounds.
        let half = Vec3::from_fn(|k| (high - centre)[k].max((centre - low)[k]) * (1.0 + 1e-6));
        Self { centre, half, size: half.length_squared() }
    }
}

/// What becomes of a cell.
#[derive(Clone, Copy)]
pub(super) enum Fate {
    /// It joins the group's Taylor series.
    Series,
    Monopole,
    Quadrupole,
    /// It acts body by body.
    Leaf,
    Opened,
}

/// The cells of each fate, in the order of the walk.
#[derive(Clone, Default)]
pub(super) struct Lists {
    lists: [Vec<u32>; 5],
    lengths: [usize; 5],
    visits: Vec<Visit>,
}

/// A group before a family.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// In the family's units: the group's centre, its half sides, its size, and the softening.
    lengths: [f32; 8],
    /// The family's unit of acceleration over the error allowed.
    strictness: f32,
    family: u32,
    first: u32,
    /// For each fate, a bit for each child.
    fates: [u8; 5],
}

impl Lists {
    pub fn of(&self, fate: Fate) -> &[u32] {
        &self.lists[fate as usize][..self.lengths[fate as usize]]
    }
}

/// For each byte, the places of the bits that are set.
static PLACES: [[u32; CHILDREN]; 256] = {
    let (mut places, mut bits) = ([[0; CHILDREN]; 256], 1_usize);
    while bits < 256 {
        let [a, b, c, d, e, f, g, _] = places[bits & (bits - 1)];
        places[bits] = [bits.trailing_zeros(), a, b, c, d, e, f, g];
        bits += 1;
    }
    places
};

/// Takes each cell in the cheapest way whose error is within `allowed`, and returns the squared
/// error of the whole, in units of that. Fates cannot be predicted, so nothing branches on them.
/// A generation of families goes through short loops, which the processor can overlap.
#[simd]
#[inline(never)]
pub(super) fn walk<S: Simd>(
    simd: S,
    tree: &Cells,
    law: &Law,
    region: &Region,
    allowed: f64,
    with_series: bool,
    out: &mut Lists,
) -> f64 {
    const OPENED: usize = Fate::Opened as usize;
    let (mut errors, mut judged) = ([f32x8::splat(simd, 0.0); 2], 0);
    let (Region { centre, half, size }, softening) = (region, law.softening_squared.sqrt());
    let lengths = [centre.x, centre.y, centre.z, half.x, half.y, half.z, size.sqrt(), softening];
    let (lengths, strictness) = (f64x8::from_slice(simd, &lengths), 1.0 / allowed);
    // Cell 0 stands for a parent of the root.
    out.lists[OPENED].resize(out.lists[OPENED].len().max(1), 0);
    out.lengths = [0, 0, 0, 0, 1];
    while judged < out.lengths[OPENED] {
        let parents = &out.lists[OPENED][judged..out.lengths[OPENED]];
        judged += parents.len();
        out.visits.resize(parents.len().max(out.visits.len()), Visit::default());
        let visits = &mut out.visits[..parents.len()];
        for (visit, &parent) in visits.iter_mut().zip(parents) {
            visit.family = tree.links[parent as usize][0];
            let family = &tree.families[visit.family as usize];
            let origin = f64x4::from_slice(simd, &family.origin).combine(f64x4::splat(simd, 0.0));
            let (low, high) = ((lengths - origin) * family.per_length).split();
            visit.lengths = low.narrow(high).to_array();
            (visit.first, visit.strictness) = (family.first, (family.unit * strictness) as f32);
        }
        for visit in &mut *visits {
            visit.fates =
                judge(simd, &tree.families[visit.family as usize], visit, with_series, &mut errors);
        }
        for (fate, (list, length)) in out.lists.iter_mut().zip(&mut out.lengths).enumerate() {
            let mut end = *length;
            list.resize(list.len().max(end + CHILDREN * visits.len()), 0);
            let list = &mut list[..];
            for (first, bits) in visits.iter().map(|visit| (visit.first, visit.fates[fate])) {
                let places = u32x8::from_slice(simd, &PLACES[usize::from(bits)]);
                (places + first).store_slice(&mut list[end..end + CHILDREN]);
                end += bits.count_ones() as usize;
            }
            *length = end;
        }
    }
    let [random, aligned] =
        errors.map(|sum| sum.iter().fold(0.0, |sum, &lane| sum + f64::from(lane)));
    random + ALIGNMENT * aligned * aligned
}

#[inline(always)]
fn judge<S: Simd>(
    simd: S,
    family: &Family,
    visit: &Visit,
    with_series: bool,
    [random, aligned]: &mut [f32x8<S>; 2],
) -> [u8; 5] {
    let all = |value: f32| f32x8::splat(simd, value);
    let (zero, one, [.., size, softening]) = (all(0.0), all(1.0), visit.lengths);
    // Softened distances, squared, to the nearest point of the box and to its centre.
    let [mut near, mut middle] = [all(softening) * softening; 2];
    for (axis, centres) in family.centres.iter().enumerate() {
        let apart = (f32x8::from_slice(simd, centres) - visit.lengths[axis]).abs();
        let gap = apart - visit.lengths[3 + axis];
        near += gap.simd_gt(zero).select(gap * gap, zero);
        middle += apart * apart;
    }
    // Over the bodies of the box, the RMS of 1 / distance⁴ is about 1 / (near · middle).
    let (per_near, per_middle) = (one / near, one / middle);
    let fading = per_near * visit.strictness * per_middle;
    let [second, third, fourth] =
        family.pulls.each_ref().map(|pull| f32x8::from_slice(simd, pull) * fading);
    // The moments beyond the fourth count for more and more toward the cell's edge.
    let margin = near - f32x8::from_slice(simd, &family.clearances);
    let fine = (third * third + fourth * fourth / margin) * per_near;
    let coarse = second * second + fine;
    let ratio = all(size) * size * per_middle;
    let series = f32x8::from_slice(simd, &family.masses) * visit.strictness * per_middle * ratio;
    let series = series * series * (all(size) * size * SERIES * per_near);

    let clear = margin.simd_gt(zero);
    let (point, whole) = (clear & coarse.simd_le(one), clear & fine.simd_le(one));
    let limit = if with_series { SERIES_SHARE } else { 0.0 };
    let far = point & ratio.simd_lt(WIDEST_ANGLE) & series.simd_lt(limit);
    let (own, series) = (point.select(coarse, whole.select(fine, zero)), far.select(series, zero));
    // Halving the exponent is a good enough square root.
    let root = |squared: f32x8<S>| f32x8::from_bits((squared.to_bits() >> 1) + 0x1fbb_4000);
    *random += own + series;
    *aligned += root(own) * family.lean + root(series) * (0.5 + family.lean);

    let [far, point, whole] =
        [far, point, whole].map(|mask| mask.to_bitmask() as u8 & family.members);
    let point = point | family.points;
    let open = family.members & !(point | whole);
    [far, point & !far, whole & !point, open & !family.parents, open & family.parents]
}
