//! Measures how stiff the forces are: the change of a particle's acceleration over the distance that
//! it moved is the square of an angular frequency, whatever the force.

use crate::columns::LANES;
use crate::real::{Real, by_lanes, widest};
use crate::system::System;
use crate::{Vec3, Vectors, threads};

/// Among more particles than this, the single stiffest counts for less, as it does in the energy.
const CROWD: f64 = 100.0;

#[derive(Clone, Default)]
pub(super) struct Gauge {
    position: Vectors,
    acceleration: Vectors,
    /// The highest angular frequency since the start, and its particle.
    pub rate: f64,
    pub stiffest: usize,
}

/// Of the fourth powers of some particles' frequencies.
#[derive(Clone, Copy, Default)]
struct Reading {
    sum: f64,
    most: f64,
    stiffest: usize,
}

impl Reading {
    fn and(self, other: Self) -> Self {
        Self { sum: self.sum + other.sum, ..if other.most > self.most { other } else { self } }
    }
}

impl Gauge {
    pub fn start(&mut self, system: &System) {
        self.rate = 0.0;
        self.position.copy_from(&system.state.particles.position, system.dimensions);
        self.acceleration.copy_from(&system.acceleration, system.dimensions);
    }

    /// Takes in the stretch of motion since the last reading.
    pub fn read(&mut self, system: &System) {
        let (len, count) = (self.position.len(), self.position.len() as f64);
        let (sum, squares) = self.moves(system);
        // Motion that all share changes no force between them; but a lone particle shares with nobody.
        let common = if len > 1 { sum / count } else { Vec3::ZERO };
        // A particle that barely moves may still be pulled by others that do, or by rounding.
        let [first, last] = [0, len - 1].map(|i| self.position.get(i).length_squared());
        let rounding = 1e-22 * first.max(last) + f64::MIN_POSITIVE;
        let floor = squares / count - 0.9999 * common.length_squared() + rounding;

        let size = threads::part(len);
        let parts = self.position.parts(len, size).zip(self.acceleration.parts(len, size));
        let read = |((first, position), (_, acceleration))| {
            compare(system, first, [position, acceleration], common, floor)
        };
        let all = threads::fold(2 * len, parts, read, Reading::default(), Reading::and);
        let fourth_power = (all.most * (CROWD / count).min(1.0)).max(all.sum / count);
        let rate = if all.sum.is_nan() { f64::INFINITY } else { fourth_power.sqrt().sqrt() };
        if rate > self.rate {
            (self.rate, self.stiffest) = (rate, all.stiffest);
        }
    }

    /// The sum of the particles' moves, and of their squares.
    fn moves(&self, system: &System) -> (Vec3, f64) {
        let (now, len) = (&system.state.particles.position, self.position.len());
        let size = threads::part(len);
        let add_up = |first: usize| {
            let (mut sum, mut squares, count) = (Vec3::ZERO, [0.0; LANES], size.min(len - first));
            for axis in 0..system.dimensions {
                let [new, old] = [now, &self.position].map(|all| &all[axis][first..][..count]);
                let mut sums = [0.0; LANES];
                widest!(zero => by_lanes!(zero, i < count, {
                    let moved = zero.read(new, i) - zero.read(old, i);
                    moved.add_to(&mut sums, i % LANES);
                    (moved * moved).add_to(&mut squares, i % LANES);
                }));
                sum[axis] = sums.iter().sum();
            }
            (sum, squares.iter().sum::<f64>())
        };
        let parts = (0..len).step_by(size);
        threads::fold(len, parts, add_up, (Vec3::ZERO, 0.0), |a, b| (a.0 + b.0, a.1 + b.1))
    }
}

/// Compares some old positions and accelerations with the present ones, which then take their place.
fn compare(
    system: &System,
    first: usize,
    [mut position, mut acceleration]: [[&mut [f64]; 3]; 2],
    common: Vec3,
    floor: f64,
) -> Reading {
    let (count, dimensions) = (position[0].len(), system.dimensions);
    let [positions, accelerations]: [[_; 3]; 2] =
        [&system.state.particles.position, &system.acceleration].map(|all| all.run(first, count));
    let (mut sums, mut highest) = ([0.0; LANES], Reading::default());
    widest!(zero => by_lanes!(zero, i < count, {
        let (mut distance, mut change) = (zero, zero);
        for axis in 0..dimensions.min(3) {
            let (at, pull) = (zero.read(positions[axis], i), zero.read(accelerations[axis], i));
            let moved = at - zero.read(position[axis], i) - zero.constant(common[axis]);
            let changed = pull - zero.read(acceleration[axis], i);
            (distance, change) = (distance + moved * moved, change + changed * changed);
            at.write(position[axis], i);
            pull.write(acceleration[axis], i);
        }
        let floor = zero.constant(floor);
        let fourth_power = change / floor.if_below(distance, distance, floor);
        fourth_power.add_to(&mut sums, i % LANES);
        if fourth_power.any_above(highest.most) {
            let mut each = [0.0; LANES];
            fourth_power.write(&mut each, 0);
            for (stiffest, &most) in (first + i..).zip(&each[..zero.width()]) {
                highest = highest.and(Reading { sum: 0.0, most, stiffest });
            }
        }
    }));
    Reading { sum: sums.iter().sum(), ..highest }
}
