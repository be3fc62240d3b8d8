//! The one search for nearby pairs: cell lists, with a grid for each size of particle.
//!
//! Cells wind around a table whose size follows the number of points, so space needs no bounds,
//! and a row of cells is still one run of memory.

use crate::{Vec3, Vectors};

/// Sizes that differ by more than 2 to this power share the finest grid.
const GRIDS: usize = 24;
const BATCH: usize = 64;

/// Finds the pairs of points that are near each other, in time linear in the points and the pairs.
/// Keep one and use it again: it holds on to its memory.
///
/// ```
/// use corpuscle::{Neighbours, Vec3, Vectors};
/// let mut points = Vectors::default();
/// [0.0, 5.0, 5.5].into_iter().for_each(|x| points.push(Vec3::new(x, 0.0, 0.0)));
/// let mut found = Vec::new();
/// Neighbours::default().within(&points, 2, 1.0, None, |i, j, _| found.push((i.min(j), i.max(j))));
/// assert_eq!(found, [(1, 2)]);
/// ```
#[derive(Clone, Default)]
pub struct Neighbours {
    /// From the coarsest to the finest.
    grids: Vec<Grid>,
    wrap: Option<Vec3>,
}

#[derive(Clone, Copy, Default)]
struct Ball {
    centre: Vec3,
    reach: f64,
    index: u32,
    slot: u32,
}

#[derive(Clone, Copy, Default)]
struct Pair {
    i: u32,
    j: u32,
    apart: Vec3,
    squared: f64,
}

/// Whether two balls overlap is a toss-up, which no branch predictor can learn. So every pair is
/// written down, and only those that overlap are counted.
struct Batch<'a> {
    pairs: [Pair; 2 * BATCH],
    count: usize,
    take: &'a mut dyn FnMut(&[Pair]),
}

impl Batch<'_> {
    #[inline(always)]
    fn meet(&mut self, ball: &Ball, others: &[Ball]) {
        for others in others.chunks(BATCH) {
            let mut count = self.count;
            for other in others {
                let (apart, reach) = (ball.centre - other.centre, ball.reach + other.reach);
                let squared = apart.length_squared();
                self.pairs[count % (2 * BATCH)] =
                    Pair { i: ball.index, j: other.index, apart, squared };
                count += usize::from((squared < reach * reach) & (other.index != ball.index));
            }
            self.count = count;
            if count >= BATCH {
                self.flush();
            }
        }
    }

    fn flush(&mut self) {
        (self.take)(&self.pairs[..std::mem::take(&mut self.count)]);
    }
}

#[derive(Clone, Default)]
struct Grid {
    unsorted: Vec<Ball>,
    balls: Vec<Ball>,
    /// Where each slot of the table starts in `balls`.
    starts: Vec<u32>,
    reach: f64,
    cells_per_length: f64,
    strides: [i64; 3],
    mask: usize,
    deep: bool,
}

impl Neighbours {
    /// Calls `pair` once with the indices and the squared distance of each two points that are
    /// closer than `distance`. `wrap` is the size of a box whose edges wrap.
    pub fn within(
        &mut self,
        points: &Vectors,
        dimensions: usize,
        distance: f64,
        wrap: Option<Vec3>,
        mut pair: impl FnMut(usize, usize, f64),
    ) {
        self.build(points, dimensions, wrap, &|_| 0.5 * distance);
        self.pairs(|i, j, _, squared| pair(i, j, squared));
    }

    /// Takes each point as a ball with a radius of its own.
    pub(crate) fn build(
        &mut self,
        points: &Vectors,
        dimensions: usize,
        wrap: Option<Vec3>,
        reach: &dyn Fn(usize) -> f64,
    ) {
        self.wrap = wrap;
        self.grids.iter_mut().for_each(|grid| grid.unsorted.clear());
        let largest = (0..points.len()).map(reach).fold(0.0, f64::max);
        for (index, point) in points.iter().enumerate() {
            let reach = reach(index);
            // The bits of a float count octaves in their exponent.
            let level =
                ((largest.to_bits().saturating_sub(reach.to_bits()) >> 52) as usize).min(GRIDS - 1);
            if level >= self.grids.len() {
                self.grids.resize_with(level + 1, Grid::default);
            }
            let centre = self.folded(point);
            self.grids[level].unsorted.push(Ball { centre, reach, index: index as u32, slot: 0 });
        }
        self.grids.iter_mut().for_each(|grid| grid.sort(dimensions));
    }

    /// Calls `pair` with the indices, `xᵢ − xⱼ` and its square for each two balls that overlap.
    #[inline]
    pub(crate) fn pairs(&self, mut pair: impl FnMut(usize, usize, Vec3, f64)) {
        self.batches(&mut |batch| {
            for Pair { i, j, apart, squared } in batch {
                pair(*i as usize, *j as usize, *apart, *squared);
            }
        });
    }

    fn batches(&self, take: &mut dyn FnMut(&[Pair])) {
        let mut batch = Batch { pairs: [Pair::default(); 2 * BATCH], count: 0, take };
        for (level, grid) in self.grids.iter().enumerate() {
            for (place, ball) in grid.balls.iter().enumerate() {
                grid.ahead(place, &mut |others| batch.meet(ball, others));
            }
            let coarser = self.grids[..level + usize::from(self.wrap.is_some())].iter().enumerate();
            for (other_level, other) in coarser.filter(|entry| !entry.1.balls.is_empty()) {
                for ball in &grid.balls {
                    self.images(ball.centre, ball.reach + other.reach, &mut |centre, order| {
                        // Within one grid, the opposite shift would find the same pair again.
                        if other_level < level || order > 0 {
                            other.block(centre, 1, &mut |others| {
                                batch.meet(&Ball { centre, ..*ball }, others)
                            });
                        }
                    });
                }
            }
        }
        batch.flush();
    }

    /// About how many pairs share a cell, which is quicker to tell than which they are.
    pub(crate) fn crowding(&self) -> u64 {
        let cells = self
            .grids
            .iter()
            .filter(|grid| !grid.balls.is_empty())
            .flat_map(|grid| grid.starts.windows(2));
        cells.map(|ends| u64::from(ends[1] - ends[0]).pow(2) / 2).sum()
    }

    /// Appends, perhaps more than once, the index of each ball that overlaps a given one.
    pub(crate) fn around(&self, centre: Vec3, reach: f64, found: &mut Vec<u32>) {
        for grid in self.grids.iter().filter(|grid| !grid.balls.is_empty()) {
            let cells = ((reach + grid.reach) * grid.cells_per_length).ceil();
            let rows = if grid.deep {
                (2.0 * cells + 1.0) * (2.0 * cells + 1.0)
            } else {
                2.0 * cells + 1.0
            };
            self.images(self.folded(centre), reach + grid.reach, &mut |image, _| {
                let mut meet = |others: &[Ball]| {
                    let mut count = found.len();
                    found.resize(count + others.len(), 0);
                    for other in others {
                        let reach = reach + other.reach;
                        found[count] = other.index;
                        count +=
                            usize::from((image - other.centre).length_squared() < reach * reach);
                    }
                    found.truncate(count);
                };
                if rows * (2.0 * cells + 1.0) < grid.mask as f64 {
                    grid.block(image, cells as i64, &mut meet);
                } else {
                    meet(&grid.balls);
                }
            });
        }
    }

    fn folded(&self, point: Vec3) -> Vec3 {
        let Some(size) = self.wrap else { return point };
        let fold = |x: f64, size: f64| if size > 0.0 { x - size * (x / size).floor() } else { x };
        Vec3::from_fn(|axis| fold(point[axis], size[axis]))
    }

    /// A point and those of its wrapped copies that come within reach of the box, each with a
    /// number whose sign tells a shift from its opposite.
    #[inline]
    fn images(&self, point: Vec3, reach: f64, image: &mut impl FnMut(Vec3, i32)) {
        let Some(size) = self.wrap else { return image(point, 0) };
        let shifts = |axis: usize| {
            let near = |distance: f64| i32::from(size[axis] > 0.0 && distance <= reach);
            -near(size[axis] - point[axis])..=near(point[axis])
        };
        for z in shifts(2) {
            for y in shifts(1) {
                for x in shifts(0) {
                    let shift = Vec3::new(
                        f64::from(x) * size.x,
                        f64::from(y) * size.y,
                        f64::from(z) * size.z,
                    );
                    image(point + shift, x + 3 * y + 9 * z);
                }
            }
        }
    }
}

/// The shortest way from one point to another, given the plain difference.
#[inline]
pub fn nearest_image(apart: Vec3, wrap: Option<Vec3>) -> Vec3 {
    let Some(size) = wrap else { return apart };
    let fold = |x: f64, size: f64| {
        if size > 0.0 && x.abs() > 0.5 * size { x - size * (x / size).round() } else { x }
    };
    Vec3::from_fn(|axis| fold(apart[axis], size[axis]))
}

impl Grid {
    /// A counting sort, which keeps the order of indices inside a slot.
    fn sort(&mut self, dimensions: usize) {
        self.balls.resize(self.unsorted.len(), Ball::default());
        let Some(first) = self.unsorted.first() else { return };
        let (mut low, mut high) = (first.centre, first.centre);
        self.reach = 0.0;
        for ball in &self.unsorted {
            low = Vec3::from_fn(|axis| {
                if ball.centre[axis] < low[axis] { ball.centre[axis] } else { low[axis] }
            });
            high = Vec3::from_fn(|axis| {
                if ball.centre[axis] > high[axis] { ball.centre[axis] } else { high[axis] }
            });
            self.reach = if ball.reach > self.reach { ball.reach } else { self.reach };
        }
        // Cells are a little wide, so that rounding never puts neighbours two cells apart.
        let far = (0..3).map(|axis| low[axis].abs().max(high[axis].abs())).fold(1e-150, f64::max);
        self.cells_per_length = 1.0 / (2.0 * self.reach * (1.0 + 1e-6)).max(far * 1e-18);
        self.deep = dimensions == 3;
        self.lay_out(high - low);

        self.starts.clear();
        self.starts.resize(self.mask + 3, 0);
        for place in 0..self.unsorted.len() {
            let slot = self.slot(self.unsorted[place].centre) as usize & self.mask;
            self.unsorted[place].slot = slot as u32;
            self.starts[slot + 2] += 1;
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        for ball in &self.unsorted {
            let next = &mut self.starts[ball.slot as usize + 1];
            self.balls[*next as usize] = *ball;
            *next += 1;
        }
    }

    /// Chooses the table's size and strides such that no two of the 27 cells around any share a slot.
    fn lay_out(&mut self, extent: Vec3) {
        let count = |axis: usize| ((extent[axis] * self.cells_per_length) as u64).min(1 << 20) + 3;
        let mut counts = [count(0), count(1), if self.deep { count(2) } else { 1 }];
        let slots = counts
            .iter()
            .product::<u64>()
            .min(2 * self.unsorted.len() as u64)
            .max(64)
            .next_power_of_two();
        while counts.iter().product::<u64>() > slots {
            let longest = (0..3).max_by_key(|&axis| counts[axis]).unwrap_or(0);
            counts[longest] = ((counts[longest] * 2 / 3) | 1).max(3);
        }
        self.strides = [1, counts[0] as i64, (counts[0] * counts[1]) as i64];
        self.mask = slots as usize - 1;
    }

    #[inline]
    fn slot(&self, point: Vec3) -> i64 {
        let cell = |axis: usize| {
            let scaled = point[axis] * self.cells_per_length;
            let cut = scaled as i64;
            cut.wrapping_sub(i64::from(scaled < cut as f64)).wrapping_mul(self.strides[axis])
        };
        cell(0).wrapping_add(cell(1)).wrapping_add(cell(2))
    }

    /// The balls of `len` slots in a row.
    #[inline(always)]
    fn row(&self, first: i64, len: usize, visit: &mut impl FnMut(&[Ball])) {
        let first = first as usize & self.mask;
        let (end, size) = (first + len, self.mask + 1);
        visit(&self.balls[self.starts[first] as usize..self.starts[end.min(size)] as usize]);
        if end > size {
            visit(&self.balls[..self.starts[end - size] as usize]);
        }
    }

    /// The half of a ball's surroundings that comes after it.
    #[inline(always)]
    fn ahead(&self, place: usize, visit: &mut impl FnMut(&[Ball])) {
        let slot = self.balls[place].slot as usize;
        visit(&self.balls[place + 1..self.starts[(slot + 2).min(self.mask + 1)] as usize]);
        if slot == self.mask {
            visit(&self.balls[..self.starts[1] as usize]);
        }
        let [_, up, out] = self.strides;
        for offset in &[up, out - up, out, out + up][..if self.deep { 4 } else { 1 }] {
            self.row(slot as i64 + offset - 1, 3, visit);
        }
    }

    /// The cells up to `cells` away from that of a point.
    fn block(&self, point: Vec3, cells: i64, visit: &mut impl FnMut(&[Ball])) {
        let (middle, layers) = (self.slot(point), if self.deep { cells } else { 0 });
        for z in -layers..=layers {
            for y in -cells..=cells {
                let first = middle.wrapping_add(z * self.strides[2] + y * self.strides[1] - cells);
                self.row(first, 2 * cells as usize + 1, visit);
            }
        }
    }
}
