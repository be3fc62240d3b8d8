//! Hooke's law, with quadratic and cubic terms and a breaking strain.

use super::{Force, World};
use crate::bonds::Strand;
use crate::system::System;
use crate::{Event, Scene, Source, Vec3, Vectors, columns, nearest_image};
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

/// Springs of a strand whose forces are found before any is added up. It is part of the order of
/// the sums, so changing it changes the bits.
const BATCH: usize = 128;

/// How one spring pulls.
#[derive(Clone, Copy)]
pub(crate) struct Law {
    pub rest_length: f64,
    pub stiffness: f64,
    pub quadratic: f64,
    pub cubic: f64,
    pub damping: f64,
    pub breaking_length: f64,
}

impl Law {
    #[inline(always)]
    fn tension(&self, stretch: f64) -> f64 {
        stretch * (self.stiffness + stretch * (self.quadratic + stretch * self.cubic))
    }

    fn energy(&self, length: f64) -> f64 {
        let stretch = length - self.rest_length;
        stretch
            * stretch
            * (self.stiffness / 2.0 + stretch * (self.quadratic / 3.0 + stretch * self.cubic / 4.0))
    }

    /// Tension over length: the force is this times the vector between the ends.
    #[inline(always)]
    fn pull(&self, length_squared: f64) -> f64 {
        let length = length_squared.sqrt();
        // Ends that coincide have no direction, and get no force.
        self.tension(length - self.rest_length) / (length + 1e-150)
    }

    fn is_linear(&self) -> bool {
        self.quadratic == 0.0 && self.cubic == 0.0
    }
}

/// What the scene says of a spring or a lattice, apart from the length at which it was laid out.
#[derive(Clone, Copy)]
struct Material {
    law: Law,
    rest_ratio: f64,
    breaking_strain: f64,
}

/// A strand with its law.
#[derive(Clone, Copy)]
pub(crate) struct Coil {
    pub a: usize,
    pub b: usize,
    pub count: usize,
    pub law: Law,
}

impl Coil {
    #[inline(always)]
    fn apart(&self, k: usize, world: &World) -> Vec3 {
        let position = &world.particles.position;
        nearest_image(position.get(self.b + k) - position.get(self.a + k), world.wrap)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Springs {
    of_springs: Vec<Material>,
    of_lattices: Vec<Material>,
    pub coils: Vec<Coil>,
    /// No mode of the linear springs has a higher angular frequency.
    pub frequency_bound: f64,
    exist: bool,
    pub nonlinear: bool,
    pub damped: bool,
    pub breakable: bool,
    load: Vec<f64>,
}

macro_rules! material {
    ($of:expr, $rest_length:expr, $rest_ratio:expr) => {
        Material {
            law: Law {
                rest_length: $rest_length,
                stiffness: $of.stiffness,
                quadratic: $of.quadratic,
                cubic: $of.cubic,
                damping: $of.damping,
                breaking_length: f64::INFINITY,
            },
            rest_ratio: $rest_ratio,
            breaking_strain: $of.breaking_strain.unwrap_or(f64::INFINITY),
        }
    };
}

impl Springs {
    pub fn new(scene: &Scene) -> Self {
        let of_springs: Vec<_> = (scene.springs.iter())
            .map(|spring| {
                material!(
                    spring,
                    spring.rest_length.unwrap_or(0.0),
                    f64::from(spring.rest_length.is_none())
                )
            })
            .collect();
        let of_lattices: Vec<_> = scene
            .lattices
            .iter()
            .map(|lattice| material!(lattice, 0.0, lattice.rest_ratio))
            .collect();
        let any = |test: fn(&Material) -> bool| of_springs.iter().chain(&of_lattices).any(test);
        Self {
            exist: !of_springs.is_empty() || scene.lattices.iter().any(|lattice| lattice.is_tied()),
            nonlinear: any(|material| !material.law.is_linear()),
            damped: any(|material| material.law.damping > 0.0),
            breakable: any(|material| material.breaking_strain.is_finite()),
            of_springs,
            of_lattices,
            ..Self::default()
        }
    }

    pub fn exist(&self) -> bool {
        self.exist
    }

    pub fn law(&self, strand: &Strand) -> Law {
        let material = match strand.source {
            Source::Spring(index) => &self.of_springs[index as usize],
            source => &self.of_lattices[source.item().1],
        };
        let rest_length = material.law.rest_length + material.rest_ratio * strand.length;
        // A spring without a rest length measures its strain from the length that it was laid out at.
        let unstrained =
            if rest_length > 0.0 { rest_length } else { strand.length.max(f64::MIN_POSITIVE) };
        Law {
            rest_length,
            breaking_length: unstrained * (1.0 + material.breaking_strain),
            ..material.law
        }
    }
}

impl Force for Springs {
    fn prepare(&mut self, world: &World) {
        self.coils.clear();
        self.load.clear();
        self.load.resize(world.particles.len(), 0.0);
        for strand in world.strands {
            let (a, b, count) = (strand.a as usize, strand.b as usize, strand.count as usize);
            let law = self.law(strand);
            self.coils.push(Coil { a, b, count, law });
            for end in [a, b] {
                self.load[end..end + count].iter_mut().for_each(|load| *load += law.stiffness);
            }
        }
        // Gershgorin's bound on the largest eigenvalue.
        let p = world.particles;
        let free = (0..p.len()).filter(|&i| p.is_free(i));
        self.frequency_bound =
            free.fold(0.0, |most, i| (2.0 * self.load[i] * p.inverse_mass[i]).max(most)).sqrt();
    }

    fn accelerate(&mut self, world: &World, acceleration: &mut Vectors) {
        match world.dimensions {
            2 => {
                dispatch!(columns::level(), simd => pull_all::<_, 2>(simd, &self.coils, world, acceleration))
            }
            _ => {
                dispatch!(columns::level(), simd => pull_all::<_, 3>(simd, &self.coils, world, acceleration))
            }
        }
    }

    fn potential(&mut self, world: &World) -> f64 {
        let of = |coil: &Coil| {
            (0..coil.count).fold(0.0, |sum, k| sum + coil.law.energy(coil.apart(k, world).length()))
        };
        self.coils.iter().map(of).fold(0.0, |sum, energy| sum + energy)
    }

    fn potential_around(&mut self, world: &World, particle: usize) -> f64 {
        let mut sum = 0.0;
        for coil in &self.coils {
            for k in [coil.a, coil.b]
                .map(|end| particle.wrapping_sub(end))
                .into_iter()
                .filter(|&k| k < coil.count)
            {
                sum += coil.law.energy(coil.apart(k, world).length());
            }
        }
        sum
    }
}

#[simd]
fn pull_all<S: Simd, const D: usize>(
    _: S,
    coils: &[Coil],
    world: &World,
    acceleration: &mut Vectors,
) {
    let p = world.particles;
    let (mut force, mut pull) = ([[0.0; BATCH]; D], [0.0; BATCH]);
    for coil in coils {
        let law = coil.law;
        if coil.count < 4 || world.wrap.is_some() {
            for k in 0..coil.count {
                let apart = coil.apart(k, world);
                let force = apart * law.pull(apart.length_squared());
                acceleration.add(coil.a + k, force * p.inverse_mass[coil.a + k]);
                acceleration.add(coil.b + k, force * -p.inverse_mass[coil.b + k]);
            }
            continue;
        }
        for start in (0..coil.count).step_by(BATCH) {
            let (a, b, count) = (coil.a + start, coil.b + start, BATCH.min(coil.count - start));
            for (axis, force) in force.iter_mut().enumerate() {
                let (from, to) = (&p.position[axis][a..a + count], &p.position[axis][b..b + count]);
                force
                    .iter_mut()
                    .zip(from)
                    .zip(to)
                    .for_each(|((apart, from), to)| *apart = to - from);
            }
            if law.rest_length == 0.0 && law.is_linear() {
                pull[..count].fill(law.stiffness);
            } else {
                for k in 0..count {
                    pull[k] = law.pull((1..D).fold(force[0][k] * force[0][k], |sum, axis| {
                        sum + force[axis][k] * force[axis][k]
                    }));
                }
            }
            for (axis, force) in force.iter().enumerate() {
                for (end, sign) in [(a, 1.0), (b, -1.0)] {
                    let (out, mobility) = (
                        &mut acceleration[axis][end..end + count],
                        &p.inverse_mass[end..end + count],
                    );
                    for k in 0..count {
                        out[k] += force[k] * pull[k] * (sign * mobility[k]);
                    }
                }
            }
        }
    }
}

impl System {
    /// Breaks the springs that are stretched past their strain.
    pub fn break_springs(&mut self) {
        if !self.forces.springs.breakable {
            return;
        }
        self.forces.prepare(&self.state);
        let (world, coils) = (self.forces.world(&self.state), &self.forces.springs.coils);
        let snaps = |coil: &Coil, k: usize| {
            coil.apart(k, &world).length_squared()
                > coil.law.breaking_length * coil.law.breaking_length
        };
        if !coils.iter().any(|coil| (0..coil.count).any(|k| snaps(coil, k))) {
            return;
        }
        let (mut kept, mut released) = (Vec::new(), 0.0);
        for (strand, coil) in world.strands.iter().zip(coils) {
            let broken = (0..coil.count).filter(|&k| snaps(coil, k)).inspect(|&k| {
                released += coil.law.energy(coil.apart(k, &world).length());
                let (a, b) = (world.particles.id[coil.a + k], world.particles.id[coil.b + k]);
                self.events.report(Event::Break { time: world.time, a, b });
            });
            strand.split(broken.map(|k| k as u32), &mut kept);
        }
        self.state.strands = kept;
        self.state.books.flows.broken -= released;
        self.disturb();
    }
}
