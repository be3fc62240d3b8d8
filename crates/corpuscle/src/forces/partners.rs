//! Forces between listed pairs: each particle sums over its own partners, eight particles abreast.
//!
//! That meets every pair twice, but writes only in order, so it runs in vectors and on threads. A
//! particle's sum follows the order in which its partners were added, and nothing else.

use super::World;
use crate::columns::LANES;
use crate::real::{Real, Wrap, dot, widest};
use crate::{Vectors, threads};

pub(super) trait PairLaw: Sync {
    /// Attraction over distance, for the pairs from a place in the table on. It must be finite at distance 0.
    fn pull<R: Real>(&self, place: usize, squared: R) -> R;
}

reusable! {
    #[derive(Default)]
    pub(super) struct Partners {
        /// Where the rows of each eight particles start in `others`.
        starts: Vec<usize>,
        /// Rows of one partner for each of eight particles. One that has no more is its own partner.
        others: Vec<u32>,
        counts: Vec<u32>,
        /// Each position in one piece, so that fetching a partner misses the cache once at most.
        packed: Vec<f64>,
    }
}

impl Partners {
    /// Empties the table, and makes room for some pairs, from both ends.
    pub fn lay_out(&mut self, pairs: &[[u32; 2]]) {
        let ends = pairs.as_flattened();
        self.counts.clear();
        self.counts.resize(ends.iter().max().map_or(0, |&last| last as usize + 1), 0);
        ends.iter().for_each(|&end| self.counts[end as usize] += 1);
        self.starts.clear();
        self.others.clear();
        for (first, counts) in (0..).step_by(LANES).zip(self.counts.chunks_mut(LANES)) {
            self.starts.push(self.others.len());
            let own: [u32; LANES] = std::array::from_fn(|lane| first + lane as u32);
            (0..counts.iter().copied().fold(0, u32::max)).for_each(|_| self.others.extend(own));
            counts.fill(0);
        }
        self.starts.push(self.others.len());
    }

    /// The size of the table.
    pub fn places(&self) -> usize {
        self.others.len()
    }

    /// How many particles, from the first, it covers.
    pub fn particles(&self) -> usize {
        self.counts.len()
    }

    /// Gives a particle its next partner, and returns the place.
    #[inline]
    pub fn add(&mut self, particle: u32, other: u32) -> usize {
        let i = particle as usize;
        let place = self.starts[i / LANES] + LANES * self.counts[i] as usize + i % LANES;
        self.others[place] = other;
        self.counts[i] += 1;
        place
    }

    #[inline]
    pub fn of(&self, i: usize) -> impl DoubleEndedIterator<Item = u32> {
        let first = self.starts[i / LANES] + i % LANES;
        (0..self.counts[i] as usize).map(move |row| self.others[first + LANES * row])
    }

    pub fn last_of(&self, particle: u32) -> Option<u32> {
        self.of(particle as usize).next_back()
    }

    pub fn accelerate(&mut self, law: &impl PairLaw, world: &World, acceleration: &mut Vectors) {
        match world.dimensions {
            _ if self.others.is_empty() => {}
            2 => self.accelerate_in::<2>(law, world, acceleration),
            _ => self.accelerate_in::<3>(law, world, acceleration),
        }
    }

    #[inline(never)]
    fn accelerate_in<const D: usize>(
        &mut self,
        law: &impl PairLaw,
        world: &World,
        acceleration: &mut Vectors,
    ) {
        let (count, size) = (self.particles(), threads::part(self.particles()));
        self.packed.resize(D * count.next_multiple_of(LANES), 0.0);
        let parts = self.packed.as_chunks_mut::<D>().0[..count].chunks_mut(size).enumerate();
        threads::share(count, parts, |(part, packed)| {
            let columns: [_; D] = world.particles.position.run(part * size, packed.len());
            for (i, point) in packed.iter_mut().enumerate() {
                *point = columns.map(|column| column[i]);
            }
        });
        threads::share(self.places(), acceleration.parts(count, size), |(first, mut out)| {
            widest!(zero => self.sum::<_, D>(zero, law, world, first, &mut out));
        });
    }

    #[inline(always)]
    fn sum<R: Real, const D: usize>(
        &self,
        zero: R,
        law: &impl PairLaw,
        world: &World,
        first: usize,
        out: &mut [&mut [f64]; 3],
    ) {
        let (packed, wrap) = (self.packed.as_chunks::<D>().0, Wrap::new(world.wrap));
        for at in (0..out[0].len()).step_by(R::WIDTH) {
            let (i, mut own, mut sum) = (first + at, [zero; D], [zero; D]);
            for (axis, own) in own.iter_mut().enumerate() {
                *own = zero.gather(|lane| packed[i + lane][axis]);
            }
            let (mut place, end) = (self.starts[i / LANES] + i % LANES, self.starts[i / LANES + 1]);
            while place < end {
                let (others, mut apart) = (&self.others[place..place + R::WIDTH], [zero; D]);
                for axis in 0..D {
                    let other = zero.gather(|lane| packed[others[lane] as usize][axis]);
                    apart[axis] = wrap.shortest(axis, other - own[axis]);
                }
                let pull = law.pull(place, dot(apart, apart));
                for axis in 0..D {
                    sum[axis] += apart[axis] * pull;
                }
                place += LANES;
            }
            let mobility = &world.particles.inverse_mass[i..];
            for (out, sum) in out.iter_mut().zip(sum) {
                if at + R::WIDTH <= out.len() {
                    (sum * zero.read(mobility, 0)).add_to(out, at);
                } else {
                    let mut last = [0.0; LANES];
                    sum.write(&mut last, 0);
                    (0..out.len() - at).for_each(|k| out[at + k] += last[k] * mobility[k]);
                }
            }
        }
    }
}
