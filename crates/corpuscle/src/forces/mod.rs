//! The forces of a scene, and the trait that adds one of your own.

mod drive;
pub(crate) mod friction;
mod gravity;
mod lennard_jones;
mod partners;
pub(crate) mod spring;

pub use gravity::SolverReport;

use crate::bonds::Strand;
use crate::ledger::Potentials;
use crate::state::State;
use crate::{Cause, Hold, Particles, Scene, Vec3, Vectors};
pub(crate) use drive::Drives;

/// A force that depends on where the particles are.
///
/// To keep runs repeatable, make the result depend on the [`World`] alone, and take functions
/// beyond `+ − × ÷ √` from the `libm` crate.
///
/// ```
/// use corpuscle::{Force, Scene, Simulation, Vectors, World};
///
/// /// Pulls every particle toward the origin, with angular frequency 1.
/// #[derive(Clone)]
/// struct Trap;
///
/// impl Force for Trap {
///     fn accelerate(&mut self, world: &World, acceleration: &mut Vectors) {
///         for (i, position) in world.particles.position.iter().enumerate() {
///             acceleration.add(i, -position);
///         }
///     }
///
///     fn potential(&mut self, world: &World) -> f64 {
///         let p = world.particles;
///         p.position.iter().zip(&p.mass).map(|(x, mass)| 0.5 * mass * x.length_squared()).sum()
///     }
/// }
///
/// let scene = Scene::parse(r#"{ "bodies": [{ "position": [1, 0] }] }"#)?;
/// let mut sim = Simulation::with_forces(scene, vec![Box::new(Trap)])?;
/// sim.run_until(std::f64::consts::PI)?;
/// assert!((sim.particles().position.get(0).x + 1.0).abs() < 1e-4);
/// assert!(sim.ledger().error < 1e-3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Force: dyn_clone::DynClone + Send + Sync {
    /// Adds this force's acceleration of each particle. Held particles are seen to afterwards.
    fn accelerate(&mut self, world: &World, acceleration: &mut Vectors);

    /// The potential energy, for the ledger.
    fn potential(&mut self, world: &World) -> f64;

    /// Any part of the potential energy that has every term in which one particle figures. It keeps
    /// dragging cheap in a large scene.
    fn potential_around(&mut self, world: &World, _particle: usize) -> f64 {
        self.potential(world)
    }

    /// Called before the others once particles have come, gone or been edited: drop any cache.
    fn prepare(&mut self, _world: &World) {}
}

dyn_clone::clone_trait_object!(Force);

/// What a force sees.
#[derive(Clone, Copy)]
pub struct World<'a> {
    /// The particles, at the instant for which the force is wanted.
    pub particles: &'a Particles,
    /// That instant.
    pub time: f64,
    /// 2 or 3.
    pub dimensions: usize,
    /// The size of the box, if its edges wrap: see [`nearest_image`](crate::nearest_image).
    pub wrap: Option<Vec3>,
    pub(crate) strands: &'a [Strand],
    /// What rounding took from each position, where the integrator knows it.
    pub(crate) residue: Option<&'a Vectors>,
}

type Entry = fn(&mut Potentials) -> &mut f64;

/// The scene's forces, with their scratch memory.
#[derive(Clone, Default)]
pub(crate) struct Forces {
    pub field: Vec3,
    pub drives: Drives,
    pub springs: spring::Springs,
    gravity: Option<gravity::Attraction>,
    lennard_jones: Option<lennard_jones::LennardJones>,
    custom: Vec<Box<dyn Force>>,
    held: Vec<u32>,
    dimensions: usize,
    wrap: Option<Vec3>,
    prepared: bool,
}

impl Forces {
    pub fn new(custom: Vec<Box<dyn Force>>) -> Self {
        Self { custom, ..Self::default() }
    }

    pub fn follow(&mut self, scene: &Scene, dimensions: usize) {
        (self.dimensions, self.wrap, self.field) =
            (dimensions, scene.wrap(), scene.field_acceleration());
        self.gravity =
            scene.gravity.as_ref().filter(|law| law.g.value() != 0.0).map(gravity::Attraction::new);
        self.lennard_jones = scene.lennard_jones.as_ref().map(lennard_jones::LennardJones::new);
        self.springs = spring::Springs::new(scene);
        self.prepared = false;
    }

    /// Every force between particles, with its line in the ledger. A new force is listed here.
    fn each(&mut self, mut visit: impl FnMut(&mut dyn Force, Entry)) {
        self.gravity.iter_mut().for_each(|force| visit(force, |p| &mut p.gravity));
        self.lennard_jones.iter_mut().for_each(|force| visit(force, |p| &mut p.lennard_jones));
        if self.springs.exist() {
            visit(&mut self.springs, |p| &mut p.springs);
        }
        self.custom.iter_mut().for_each(|force| visit(&mut **force, |p| &mut p.custom));
    }

    pub fn custom(&self) -> Vec<Box<dyn Force>> {
        self.custom.clone()
    }

    /// Whether every free particle has the same, constant acceleration.
    pub fn is_uniform(&self) -> bool {
        !self.springs.exist() && !self.has_unbounded_stiffness()
    }

    /// Whether some force can be stiffer than is known beforehand.
    pub fn has_unbounded_stiffness(&self) -> bool {
        self.springs.nonlinear || !self.has_only_springs()
    }

    pub fn has_only_springs(&self) -> bool {
        self.gravity.is_none() && self.lennard_jones.is_none() && self.custom.is_empty()
    }

    /// Whether gravity is that of point masses, summed exactly, with no force that has an edge.
    pub fn is_celestial(&self) -> bool {
        self.lennard_jones.is_none()
            && self.gravity.as_ref().is_some_and(gravity::Attraction::is_exact_newton)
    }

    /// Whether that gravity and the field are all there is.
    pub fn is_only_celestial(&self) -> bool {
        self.is_celestial() && !self.springs.exist() && !self.depends_on_time()
    }

    pub fn has_gravity(&self) -> bool {
        self.gravity.is_some()
    }

    pub fn depends_on_time(&self) -> bool {
        !self.drives.is_empty() || !self.custom.is_empty()
    }

    pub fn world<'a>(&self, state: &'a State) -> World<'a> {
        let (particles, time, strands) = (&state.particles, state.clock.time, &state.strands[..]);
        World {
            particles,
            time,
            dimensions: self.dimensions,
            wrap: self.wrap,
            strands,
            residue: None,
        }
    }

    pub fn forget(&mut self) {
        self.prepared = false;
    }

    #[inline]
    pub fn prepare(&mut self, state: &State) {
        if std::mem::replace(&mut self.prepared, true) {
            return;
        }
        self.held.clear();
        let held = |[hold]: [Hold; 1]| hold != Hold::Free;
        crate::columns::find([&state.particles.hold], held, |index| self.held.push(index as u32));
        let world = self.world(state);
        self.each(|force, _| force.prepare(&world));
    }

    /// Finds every particle's acceleration, and returns the power that the drives put in.
    pub fn accelerate(
        &mut self,
        state: &State,
        residue: Option<&Vectors>,
        acceleration: &mut Vectors,
    ) -> f64 {
        self.prepare(state);
        let world = World { residue, ..self.world(state) };
        if acceleration.len() != state.particles.len() {
            acceleration.resize(state.particles.len());
        }
        self.springs.start(self.field, &world, acceleration);
        self.each(|force, _| force.accelerate(&world, acceleration));
        let power = self.drives.power(&world, acceleration);
        self.held.iter().for_each(|&index| acceleration.set(index as usize, Vec3::ZERO));
        self.drives.accelerate(world.time, acceleration);
        power
    }

    /// All of the potential energy, or a part that has every term of one particle.
    pub fn potentials(&mut self, state: &State, only: Option<usize>) -> Potentials {
        self.prepare(state);
        let (world, p) = (self.world(state), &state.particles);
        let mut potentials = Potentials::default();
        if self.field != Vec3::ZERO {
            let range = only.map_or(0..p.len(), |index| index..index + 1);
            potentials.field =
                range.fold(0.0, |sum, i| sum - p.mass[i] * self.field.dot(p.position.get(i)));
        }
        self.each(|force, entry| {
            *entry(&mut potentials) += match only {
                Some(index) => force.potential_around(&world, index),
                None => force.potential(&world),
            }
        });
        potentials
    }

    /// Whether a force had to give up.
    pub fn verdict(&self) -> Result<(), Cause> {
        if self.lennard_jones.as_ref().is_some_and(|force| force.crowded) {
            Err(Cause::TooCrowded)
        } else {
            Ok(())
        }
    }

    pub fn solver(&mut self, state: &State) -> Option<SolverReport> {
        self.prepare(state);
        let world = self.world(state);
        self.gravity.as_mut().map(|gravity| gravity.report(&world))
    }
}
