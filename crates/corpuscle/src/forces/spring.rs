//! Hooke's law, with quadratic and cubic terms and a breaking strain.

mod damping;
mod listed;
mod stencil;

use super::{Force, World};
use crate::bonds::Strand;
use crate::real::{Real, Wrap, by_lanes, widest};
use crate::system::System;
use crate::{Event, Scene, Source, Vec3, Vectors, nearest_image};

/// How a spring pulls.
#[derive(Clone, Copy)]
pub(crate) struct Law<R = f64> {
    pub rest_length: R,
    stiffness: R,
    quadratic: R,
    cubic: R,
}

impl<R: Real> Law<R> {
    /// Tension over length: the force is this times the vector between the ends.
    #[inline(always)]
    fn pull(&self, length_squared: R, linear: bool) -> R {
        let length = length_squared.root();
        let stretch = length - self.rest_length;
        let mut stiffness = self.stiffness;
        if !linear {
            stiffness += stretch * (self.quadratic + stretch * self.cubic);
        }
        // The division need not wait for the root. Ends that coincide have no direction, and get no force.
        let per_square = length.constant(1.0) / (length_squared + length.constant(1e-300));
        stiffness * stretch * (length * per_square)
    }

    /// One law in every lane.
    #[inline(always)]
    fn alike(zero: R, law: &Law) -> Self {
        Self {
            rest_length: zero.constant(law.rest_length),
            stiffness: zero.constant(law.stiffness),
            quadratic: zero.constant(law.quadratic),
            cubic: zero.constant(law.cubic),
        }
    }
}

impl Law {
    fn energy(&self, length: f64) -> f64 {
        let stretch = length - self.rest_length;
        stretch
            * stretch
            * (self.stiffness / 2.0 + stretch * (self.quadratic / 3.0 + stretch * self.cubic / 4.0))
    }

    fn is_linear(&self) -> bool {
        self.quadratic == 0.0 && self.cubic == 0.0
    }

    /// Whether the force is the stiffness times the vector between the ends.
    fn is_proportional(&self) -> bool {
        self.rest_length == 0.0 && self.is_linear()
    }
}

/// What the scene says of a spring or a lattice, apart from the length at which it was laid out.
#[derive(Clone, Copy)]
struct Material {
    law: Law,
    damping: f64,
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
    pub damping: f64,
    breaking_length: f64,
}

impl Coil {
    #[inline(always)]
    pub fn apart(&self, k: usize, world: &World) -> Vec3 {
        let position = &world.particles.position;
        nearest_image(position.get(self.b + k) - position.get(self.a + k), world.wrap)
    }

    /// Without its first so many springs.
    #[inline(always)]
    fn after(&self, skipped: usize) -> Self {
        Self { a: self.a + skipped, b: self.b + skipped, count: self.count - skipped, ..*self }
    }

    /// How many of its springs to take in vectors. The last vector may reach past the coil's end,
    /// but not past that of the particles.
    #[inline(always)]
    fn in_vectors(&self, width: usize, particles: usize) -> usize {
        let room = particles - self.a.max(self.b);
        if self.count < 3 { 0 } else { self.count.min(room - room % width) }
    }

    /// Whether any of its springs is past its breaking length.
    #[inline(always)]
    fn snaps<R: Real>(&self, zero: R, world: &World, wrap: &Wrap) -> bool {
        let (p, mut snaps) = (world.particles, false);
        by_lanes!(zero, k < self.count, self.in_vectors(R::WIDTH, p.len()), {
            let mut squared = zero;
            for (axis, column) in p.position.0.iter().enumerate().take(world.dimensions) {
                let plain = zero.read(column, self.b + k) - zero.read(column, self.a + k);
                let apart = wrap.shortest(axis, plain);
                squared += apart * apart;
            }
            let limit = self.breaking_length * self.breaking_length;
            snaps |= squared.first(self.count - k).any_above(limit);
        });
        snaps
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
    /// With damping: each particle's inverse mass, or 0 if it is held.
    pub mobility: Vec<f64>,
    /// With damping: the fastest rate at which one damper slows its stretching.
    pub damping_rate: f64,
    stencil: stencil::Stencil,
    listed: listed::Listed,
    /// The coils that are about to lose a spring.
    snapping: Vec<usize>,
}

macro_rules! material {
    ($of:expr, $rest_length:expr, $rest_ratio:expr) => {
        Material {
            law: Law {
                rest_length: $rest_length,
                stiffness: $of.stiffness,
                quadratic: $of.quadratic,
                cubic: $of.cubic,
            },
            damping: $of.damping,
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
            damped: any(|material| material.damping > 0.0),
            breakable: any(|material| material.breaking_strain.is_finite()),
            of_springs,
            of_lattices,
            ..Self::default()
        }
    }

    pub fn exist(&self) -> bool {
        self.exist
    }

    pub fn coil(&self, strand: &Strand) -> Coil {
        let material = match strand.source {
            Source::Spring(index) => &self.of_springs[index as usize],
            source => &self.of_lattices[source.item().1],
        };
        let rest_length = material.law.rest_length + material.rest_ratio * strand.length;
        // A spring without a rest length measures its strain from the length that it was laid out at.
        let unstrained =
            if rest_length > 0.0 { rest_length } else { strand.length.max(f64::MIN_POSITIVE) };
        Coil {
            a: strand.a as usize,
            b: strand.b as usize,
            count: strand.count as usize,
            law: Law { rest_length, ..material.law },
            damping: material.damping,
            breaking_length: unstrained * (1.0 + material.breaking_strain),
        }
    }

    /// Sets each acceleration to `base` and what the lattices add, which saves a pass over memory.
    /// [`Force::accelerate`] adds the other springs.
    pub fn start(&mut self, base: Vec3, world: &World, acceleration: &mut Vectors) {
        self.stencil.set(base, world, acceleration);
    }
}

impl Force for Springs {
    fn prepare(&mut self, world: &World) {
        self.coils.clear();
        self.load.clear();
        self.load.resize(world.particles.len(), 0.0);
        for strand in world.strands {
            let coil = self.coil(strand);
            self.coils.push(coil);
            for end in [coil.a, coil.b] {
                let loads = &mut self.load[end..end + coil.count];
                loads.iter_mut().for_each(|load| *load += coil.law.stiffness);
            }
        }
        let of_kind = |listed: bool| {
            self.coils.iter().zip(world.strands).filter_map(move |(coil, strand)| {
                let alone = matches!(strand.source, Source::Spring(_)) && coil.count == 1;
                (alone == listed).then_some(coil)
            })
        };
        self.stencil.lay_out(of_kind(false), world.particles.len());
        self.listed.lay_out(of_kind(true));
        // Gershgorin's bound on the largest eigenvalue.
        let p = world.particles;
        let free = (0..p.len()).filter(|&i| p.is_free(i));
        self.frequency_bound =
            free.fold(0.0, |most, i| (2.0 * self.load[i] * p.inverse_mass[i]).max(most)).sqrt();
        if self.damped {
            self.mobility.clear();
            self.mobility.extend((0..p.len()).map(|i| p.inverse_mass[i] * f64::from(p.is_free(i))));
            let rate =
                |coil: &Coil| coil.damping * (p.inverse_mass[coil.a] + p.inverse_mass[coil.b]);
            self.damping_rate = self.coils.iter().map(rate).fold(0.0, f64::max);
        }
    }

    fn accelerate(&mut self, world: &World, acceleration: &mut Vectors) {
        self.listed.accelerate(world, acceleration);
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

impl System {
    /// Breaks the springs that are stretched past their strain.
    pub fn break_springs(&mut self) {
        if !self.forces.springs.breakable {
            return;
        }
        self.forces.prepare(&self.state);
        let world = self.forces.world(&self.state);
        let (Springs { coils, snapping, .. }, wrap) =
            (&mut self.forces.springs, Wrap::new(world.wrap));
        widest!(zero => for (place, coil) in coils.iter().enumerate() {
            if coil.snaps(zero, &world, &wrap) {
                snapping.push(place);
            }
        });
        if snapping.is_empty() {
            return;
        }
        let (mut kept, mut released) = (Vec::new(), 0.0);
        let mut snapping = snapping.drain(..).peekable();
        for (place, (strand, coil)) in world.strands.iter().zip(&*coils).enumerate() {
            let suspects = if snapping.next_if_eq(&place).is_some() { coil.count } else { 0 };
            let snaps = |&k: &usize| Coil { count: 1, ..coil.after(k) }.snaps(0.0, &world, &wrap);
            let broken = (0..suspects).filter(snaps).inspect(|&k| {
                released += coil.law.energy(coil.apart(k, &world).length());
                let (a, b) = (world.particles.id[coil.a + k], world.particles.id[coil.b + k]);
                self.events.report(Event::Break { time: world.time, a, b });
            });
            strand.split(broken.map(|k| k as u32), &mut kept);
        }
        drop(snapping);
        self.state.strands = kept;
        self.state.books.flows.broken -= released;
        self.disturb();
    }
}
