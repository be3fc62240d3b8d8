//! A whole simulation as bytes.
//!
//! The layout is the magic, the version (u32), the length of the body (u64), the body in postcard's
//! encoding, and the XXH64 of all that came before; integers are little-endian. In the body the
//! scenes and the log are JSON, so they migrate as scene files do.

use super::{Between, Simulation};
use crate::contacts::Partner;
use crate::state::State;
use crate::system::System;
use crate::{Force, Logged, Scene, Source};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::Arc;
use xxhash_rust::xxh64::xxh64;

/// The first byte is not text, and a transfer that changes line ends would spoil the last two.
const MAGIC: &[u8; 12] = b"\x89Corpuscle\r\n";
const VERSION: u32 = 1;
const HEADER: usize = MAGIC.len() + 4 + 8;

/// Why some bytes cannot be resumed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// They do not start as a checkpoint does.
    #[error("this is not a Corpuscle checkpoint")]
    NotACheckpoint,
    /// A later version wrote them.
    #[error("the checkpoint has format {0}, but this version of Corpuscle reads format {VERSION}")]
    Version(u32),
    /// They end too soon.
    #[error("the checkpoint is cut off after {0} bytes")]
    Truncated(usize),
    /// They are not as they were written.
    #[error("the checkpoint has been altered or damaged")]
    Altered,
    /// The run had forces of its user's own, which bytes cannot hold.
    #[error("the run had {0} custom forces; resume it with as many")]
    Forces(u32),
}

/// Whether some bytes start as a checkpoint does.
pub fn is_checkpoint(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

#[derive(Serialize, Deserialize)]
struct Body<'a> {
    first_scene: String,
    /// If it differs.
    scene: Option<String>,
    log: String,
    forgotten: u64,
    custom_forces: u32,
    /// At the last whole tick.
    state: Cow<'a, State>,
    /// The time shown, if the run had stopped between ticks.
    time: Option<f64>,
    note: Cow<'a, [u8]>,
}

impl Simulation {
    /// The whole simulation, from which [`resume`](Self::resume) goes on bit for bit.
    ///
    /// ```
    /// # use corpuscle::{Scene, Simulation};
    /// let mut sim = Simulation::new(Scene::parse(r#"{ "emitters": [{}] }"#)?)?;
    /// sim.step(100)?;
    /// let mut resumed = Simulation::resume(&sim.checkpoint())?;
    /// sim.step(100)?;
    /// resumed.step(100)?;
    /// assert_eq!(resumed.hash(), sim.hash());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn checkpoint(&self) -> Vec<u8> {
        self.checkpoint_with(&[])
    }

    /// A checkpoint that also carries some bytes of the caller's.
    pub fn checkpoint_with(&self, note: &[u8]) -> Vec<u8> {
        let (state, time) = match &self.between {
            Between::No => (&self.system.state, None),
            Between::Nearly(time) => (&self.system.state, Some(*time)),
            Between::After(whole) => (&whole.state, Some(self.time())),
        };
        let body = Body {
            first_scene: json(&*self.first_scene),
            scene: (!Arc::ptr_eq(&self.first_scene, &self.system.scene))
                .then(|| json(self.scene())),
            log: json(&self.log),
            forgotten: self.forgotten,
            custom_forces: self.system.forces.custom().len() as u32,
            state: Cow::Borrowed(state),
            time,
            note: note.into(),
        };
        let header = [&MAGIC[..], &VERSION.to_le_bytes(), &[0; 8]].concat();
        let mut bytes =
            postcard::to_extend(&body, header).expect("a vector takes any number of bytes");
        let length = (bytes.len() - HEADER) as u64;
        bytes[HEADER - 8..HEADER].copy_from_slice(&length.to_le_bytes());
        bytes.extend(xxh64(&bytes, 0).to_le_bytes());
        bytes
    }

    /// Opens a checkpoint.
    pub fn resume(bytes: &[u8]) -> Result<Self, CheckpointError> {
        Self::resume_with(bytes, Vec::new()).map(|resumed| resumed.0)
    }

    /// Opens a checkpoint, given again any forces of your own, and returns its note too.
    pub fn resume_with(
        bytes: &[u8],
        forces: Vec<Box<dyn Force>>,
    ) -> Result<(Self, Vec<u8>), CheckpointError> {
        let body: Body =
            postcard::from_bytes(unwrap(bytes)?).map_err(|_| CheckpointError::Altered)?;
        if body.custom_forces as usize != forces.len() {
            return Err(CheckpointError::Forces(body.custom_forces));
        }
        let note = body.note.to_vec();
        Ok((open(body, forces).ok_or(CheckpointError::Altered)?, note))
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json_lenient::to_string(value).expect("scenes and commands have only text for keys")
}

/// The body, once the header and the checksum hold.
fn unwrap(bytes: &[u8]) -> Result<&[u8], CheckpointError> {
    let truncated = CheckpointError::Truncated(bytes.len());
    if !is_checkpoint(bytes) {
        return Err(if !bytes.is_empty() && MAGIC.starts_with(bytes) {
            truncated
        } else {
            CheckpointError::NotACheckpoint
        });
    }
    let (version, rest) = bytes[MAGIC.len()..].split_first_chunk().ok_or(truncated.clone())?;
    let (length, rest) = rest.split_first_chunk().ok_or(truncated.clone())?;
    if u32::from_le_bytes(*version) != VERSION {
        return Err(CheckpointError::Version(u32::from_le_bytes(*version)));
    }
    let (body, sum) = rest
        .split_last_chunk()
        .filter(|parts| parts.0.len() as u64 >= u64::from_le_bytes(*length))
        .ok_or(truncated)?;
    if xxh64(&bytes[..bytes.len() - 8], 0) == u64::from_le_bytes(*sum) {
        Ok(body)
    } else {
        Err(CheckpointError::Altered)
    }
}

/// A checksum can be forged, so nothing that is later used as an index is taken on trust.
fn open(body: Body, forces: Vec<Box<dyn Force>>) -> Option<Simulation> {
    let read = |text: &str| {
        serde_json_lenient::from_str::<Scene>(text)
            .ok()
            .filter(|scene| scene.validate().is_ok())
            .map(Arc::new)
    };
    let first_scene = read(&body.first_scene)?;
    let scene = body.scene.map_or(Some(first_scene.clone()), |text| read(&text))?;
    let (log, state): (Vec<Logged>, _) =
        (serde_json_lenient::from_str(&body.log).ok()?, body.state.into_owned());
    let logged = state
        .applied
        .checked_sub(body.forgotten)
        .is_some_and(|applied| applied <= log.len() as u64);
    if !logged
        || state.applied > 1 << 62
        || !log.is_sorted_by_key(|entry| entry.tick)
        || !state.fits(&scene)
    {
        return None;
    }
    let system = System::new(scene, state, forces);
    let resting = system
        .state
        .resting
        .iter()
        .all(|contact| system.has_contact(contact.particle, contact.partner));
    if !resting || !system.state.integrator.radau.fits(&system) {
        return None;
    }
    let mut simulation = Simulation::around(system, first_scene);
    simulation.history.last_tick = log.last().map_or(0, |entry| entry.tick).max(simulation.tick());
    (simulation.log, simulation.forgotten) = (log, body.forgotten);
    if let Some(time) = body.time {
        let clock = simulation.system.state.clock;
        (time <= clock.time + clock.step * 1.001).then(|| simulation.look_ahead(time).ok())??;
    }
    Some(simulation)
}

impl State {
    fn fits(&self, scene: &Scene) -> bool {
        let (p, clock) = (&self.particles, self.clock);
        let scalars = [&p.mass, &p.inverse_mass, &p.radius, &p.born, &p.dies];
        let columns = scalars.into_iter().chain(&p.position.0).chain(&p.velocity.0).map(Vec::len);
        let exists = |source: &Source| match *source {
            Source::Body(index) => (index as usize) < scene.bodies.len(),
            Source::Spring(index) => (index as usize) < scene.springs.len(),
            Source::Lattice(index) => (index as usize) < scene.lattices.len(),
            Source::Node(index, node) => {
                scene.lattices.get(index as usize).is_some_and(|l| (node as usize) < l.nodes.len())
            }
            Source::Cloud(index) => (index as usize) < scene.clouds.len(),
            Source::Emitter(index) | Source::Burst(index) => {
                (index as usize) < scene.emitters.len()
            }
        };
        let lists =
            [self.body_ids.len(), self.lattice_ids.len(), self.cloud_ids.len(), self.nozzles.len()];
        let sizes = p.mass.iter().chain(&p.radius).all(|size| (0.0..f64::INFINITY).contains(size));
        columns.chain([p.source.len(), p.tint.len(), p.hold.len()]).all(|len| len == p.len())
            && lists
                == [
                    scene.bodies.len(),
                    scene.lattices.len(),
                    scene.clouds.len(),
                    scene.emitters.len(),
                ]
            && sizes
            && p.position
                .iter()
                .chain(p.velocity.iter())
                .all(|v| v.is_finite() && (v.z == 0.0 || scene.dimensions() == 3))
            && p.id.iter().chain([&p.next_id, &(1 << 62)]).is_sorted_by(|a, b| a < b)
            && p.source.iter().all(|source| exists(source) && !matches!(source, Source::Spring(_)))
            && self.nozzles.iter().all(|nozzle| nozzle.wait >= 0.0 && nozzle.launched < 1 << 62)
            && self.strands.iter().all(|strand| {
                let inside =
                    u64::from(strand.a.max(strand.b)) + u64::from(strand.count) <= p.len() as u64;
                inside
                    && strand.count > 0
                    && exists(&strand.source)
                    && matches!(strand.source, Source::Spring(_) | Source::Lattice(_))
            })
            && (clock.epoch.0..1 << 62).contains(&clock.tick)
            && (f64::MIN_POSITIVE..=crate::limits::MAGNITUDE).contains(&clock.step)
            && clock.time.is_finite()
            && clock.time == clock.time_at(clock.tick)
    }
}

impl System {
    pub fn has_contact(&self, particle: u32, partner: Partner) -> bool {
        let alive = |index: u32| (index as usize) < self.state.particles.len();
        alive(particle)
            && match partner {
                Partner::Particle(other) => alive(other),
                fixed => self.contacts.surfaces.fixed().any(|surface| surface == fixed),
            }
    }
}
