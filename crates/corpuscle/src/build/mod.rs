//! From a scene's lists to particles and springs.

mod cloud;
mod lattice;
mod tempo;

pub(crate) use tempo::{default_speed, tick_length};

use crate::bonds::Strand;
use crate::particles::Particle;
use crate::scene::{Member, Names};
use crate::state::{Clock, Nozzle, State};
use crate::{Hold, Random, Scene, Source, Vec3, nearest_image};

/// Each part of a scene draws from a stream of its own, so that editing one leaves the others as they were.
fn stream(scene: &Scene, source: Source) -> Random {
    let (list, index) = source.item();
    Random::new(scene.seed, u64::from(list.as_bytes()[0]) << 32 | index as u64)
}

/// Adds parts of a valid scene to a state.
pub(crate) struct Builder<'a> {
    pub scene: &'a Scene,
    pub names: Names<'a>,
    pub state: &'a mut State,
    pub dimensions: usize,
}

impl State {
    /// A valid scene at time 0.
    pub fn of(scene: &Scene) -> Self {
        let mut state = Self {
            clock: Clock { tick: 0, time: 0.0, step: 1.0, epoch: (0, 0.0) },
            applied: 0,
            particles: Default::default(),
            strands: Vec::new(),
            body_ids: Vec::new(),
            lattice_ids: Vec::new(),
            cloud_ids: Vec::new(),
            nozzles: Vec::new(),
            random: Random::new(scene.seed, 0),
            resting: Vec::new(),
            integrator: Default::default(),
            books: Default::default(),
        };
        Builder::new(scene, &mut state).everything();
        state
    }
}

impl<'a> Builder<'a> {
    pub fn new(scene: &'a Scene, state: &'a mut State) -> Self {
        let dimensions = scene.dimensions();
        Self { scene, names: Names::of(scene, dimensions), state, dimensions }
    }

    /// Fills a state that has no particles.
    pub fn everything(&mut self) {
        let scene = self.scene;
        self.state.nozzles = vec![Nozzle::default(); scene.emitters.len()];
        (0..scene.bodies.len()).for_each(|index| self.body(index));
        (0..scene.lattices.len()).for_each(|index| self.lattice(index));
        (0..scene.clouds.len()).for_each(|index| self.cloud(index));
        (0..scene.springs.len()).for_each(|index| self.spring(index));
    }

    pub fn body(&mut self, index: usize) {
        let (body, source) = (&self.scene.bodies[index], Source::Body(index as u32));
        let mut new = Particle::new(
            source,
            body.mass,
            body.radius,
            self.state.clock.time,
            stream(self.scene, source).bits(),
        );
        (new.position, new.velocity) = self.placement(index);
        new.hold = if body.pinned || body.drive.is_some() { Hold::Pinned } else { Hold::Free };
        note(&mut self.state.body_ids, index, self.state.particles.next_id);
        self.state.particles.push(new);
    }

    /// Where a body starts, and how fast.
    pub fn placement(&self, index: usize) -> (Vec3, Vec3) {
        let (bodies, body) = (&self.scene.bodies, &self.scene.bodies[index]);
        let Some(orbit) = &body.orbit else { return (body.position.vec3(), body.velocity.vec3()) };
        let heaviest = || {
            (0..index).fold(
                0,
                |best, other| if bodies[other].mass > bodies[best].mass { other } else { best },
            )
        };
        let focus = orbit
            .around
            .as_ref()
            .and_then(|target| self.names.body(target).ok())
            .unwrap_or_else(heaviest);
        let Some(focus) = self.particle(Member::Body(focus)) else { return orbit.vectors(0.0) };
        let p = &self.state.particles;
        // A focus that is held does not fall toward the body.
        let (position, velocity) = orbit
            .vectors(self.g() * (p.mass[focus] + if p.is_free(focus) { body.mass } else { 0.0 }));
        (p.position.get(focus) + position, p.velocity.get(focus) + velocity)
    }

    /// Ties a spring, if both of its ends are alive.
    pub fn spring(&mut self, index: usize) {
        let ends = self.scene.springs[index]
            .between
            .each_ref()
            .map(|end| self.particle(self.names.member(end).ok()?));
        let [Some(a), Some(b)] = ends else { return };
        let position = &self.state.particles.position;
        let length = nearest_image(position.get(b) - position.get(a), self.scene.wrap()).length();
        self.state.strands.push(Strand {
            a: a as u32,
            b: b as u32,
            count: 1,
            length,
            source: Source::Spring(index as u32),
        });
    }

    fn particle(&self, member: Member) -> Option<usize> {
        self.state.particle(member)
    }

    fn g(&self) -> f64 {
        self.scene.gravity.as_ref().map_or(0.0, |gravity| gravity.g.value())
    }
}

impl State {
    /// The index of a particle of the scene, if it is alive.
    pub fn particle(&self, member: Member) -> Option<usize> {
        let (list, ids, index, offset) = match member {
            Member::Body(index) => ("bodies", &self.body_ids, index, 0),
            Member::Lattice(index, offset) => ("lattices", &self.lattice_ids, index, offset),
            Member::Cloud(index, offset) => ("clouds", &self.cloud_ids, index, offset),
        };
        let found = self.particles.index_of(ids.get(index)?.checked_add(offset as u64)?)?;
        (self.particles.source[found].item() == (list, index)).then_some(found)
    }
}

fn note(ids: &mut Vec<u64>, index: usize, id: u64) {
    if index < ids.len() { ids[index] = id } else { ids.push(id) }
}
