//! Dampers that act alone for a while, one after another, which is stable at any strength.

use super::{Coil, Springs};
use crate::columns::LANES;
use crate::real::{Real, Wrap, by_lanes, dot, widest};
use crate::{Particles, Vec3, Vectors};

/// Dampers of a coil that share no particle, and so can act at once.
#[derive(Clone, Copy)]
struct Set {
    coil: Coil,
    /// Whether they are every other one of a chain, with their ends alternating in memory.
    chained: bool,
}

impl Set {
    #[inline(always)]
    fn ends<R: Real>(&self, zero: R, column: &[f64], k: usize) -> [R; 2] {
        if self.chained {
            let at = self.coil.a + 2 * k;
            R::unzip([zero.read(column, at), zero.read(column, at + R::WIDTH)])
        } else {
            [zero.read(column, self.coil.a + k), zero.read(column, self.coil.b + k)]
        }
    }

    #[inline(always)]
    fn add<R: Real>(&self, changes: [R; 2], column: &mut [f64], k: usize) {
        let (Coil { a, b, .. }, at) = (self.coil, self.coil.a + 2 * k);
        let ([first, second], places) = if self.chained {
            (R::zip(changes), [at, at + R::WIDTH])
        } else {
            (changes, [a + k, b + k])
        };
        first.add_to(column, places[0]);
        second.add_to(column, places[1]);
    }

    /// As [`Coil::in_vectors`].
    #[inline(always)]
    fn in_vectors(&self, width: usize, particles: usize) -> usize {
        let Coil { a, b, count, .. } = self.coil;
        match self.chained {
            true => Coil { a: 0, b: 0, ..self.coil }.in_vectors(width, (particles - a) / 2),
            false if a.abs_diff(b) < count => 0,
            false => self.coil.in_vectors(width, particles),
        }
    }
}

struct Sweep<'a> {
    position: &'a Vectors,
    velocity: &'a mut Vectors,
    mobility: &'a [f64],
    wrap: Wrap,
    time: f64,
    lost: [f64; LANES],
}

impl Springs {
    /// Returns the energy that the dampers took. Going `backward` mirrors the order of a sweep forward.
    pub fn damp(
        &self,
        p: &mut Particles,
        (dimensions, wrap): (usize, Option<Vec3>),
        time: f64,
        backward: bool,
    ) -> f64 {
        let (position, velocity, mobility) = (&p.position, &mut p.velocity, &self.mobility[..]);
        let (wrap, lost) = (Wrap::new(wrap), [0.0; LANES]);
        let mut sweep = Sweep { position, velocity, mobility, wrap, time, lost };
        match dimensions {
            2 => widest!(zero => sweep.all::<_, 2>(zero, &self.coils, backward)),
            _ => widest!(zero => sweep.all::<_, 3>(zero, &self.coils, backward)),
        }
        sweep.lost.iter().sum()
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn all<R: Real, const D: usize>(&mut self, zero: R, coils: &[Coil], backward: bool) {
        let nth = |place: usize, count: usize| if backward { count - 1 - place } else { place };
        for place in 0..coils.len() {
            let coil = &coils[nth(place, coils.len())];
            let chained = coil.count > 1 && coil.b == coil.a + 1;
            let sets = if coil.damping > 0.0 { 1 + usize::from(chained) } else { 0 };
            for turn in 0..sets {
                let rest = coil.after(nth(turn, sets));
                let count = if chained { rest.count.div_ceil(2) } else { rest.count };
                self.act::<R, D>(zero, Set { coil: Coil { count, ..rest }, chained });
            }
        }
    }

    #[inline(always)]
    fn act<R: Real, const D: usize>(&mut self, zero: R, set: Set) {
        let (count, strength) = (set.coil.count, set.coil.damping * self.time);
        by_lanes!(zero, k < count, set.in_vectors(R::WIDTH, self.mobility.len()), {
            let (mut apart, mut parting, one) = ([zero; D], [zero; D], zero.constant(1.0));
            for axis in 0..D {
                let [from, to] = set.ends(zero, &self.position[axis], k);
                apart[axis] = self.wrap.shortest(axis, to - from);
                let [from, to] = set.ends(zero, &self.velocity[axis], k);
                parting[axis] = to - from;
            }
            // The speed of stretching falls by 1 + x + x²/2, which is eˣ to second order and never overshoots.
            let [first, second] = set.ends(zero, self.mobility, k);
            let x = (first + second).times(strength);
            let (rise, squared) = (one + x.times(0.5), dot(apart, apart) + zero.constant(1e-300));
            let (share, stretching) = (rise / (squared * (one + x * rise)), dot(parting, apart));
            // Over the length, as `stretching` is the speed times it.
            let impulse = (stretching * share).times(strength).first(count - k);
            let kept = one - (x * share * squared).times(0.5);
            (impulse * stretching * kept).add_to(&mut self.lost, k % LANES);
            for (axis, apart) in apart.into_iter().enumerate() {
                let push = apart * impulse;
                set.add([push * first, zero - push * second], &mut self.velocity[axis], k);
            }
        });
    }
}
