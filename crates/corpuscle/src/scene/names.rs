//! How springs and commands refer to particles.

use super::error::suggestion;
use super::forms::{by_form, schema};
use super::{Scene, SceneError, Value, read};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One particle, or a group of them.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// In a command, a particle's id. In a scene, an index into `bodies`; at the start these agree.
    Id(u64),
    /// A body or node (`moon`), a whole group (`net`), or one of a group (`net[3,4]`, `gas[17]`).
    Name(String),
}

impl From<u64> for Target {
    fn from(id: u64) -> Self {
        Self::Id(id)
    }
}

impl From<&str> for Target {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl Serialize for Target {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Id(id) => id.serialize(out),
            Self::Name(name) => name.serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        by_form(input, |value| match value {
            Value::Text(name) => Ok(Self::Name(name.clone())),
            _ => read(value)
                .map(Self::Id)
                .map_err(|_| SceneError::new("", "expected a name or a whole number")),
        })
    }
}

schema!(Target, "Target", { "anyOf": [{ "type": "string" }, { "type": "integer", "minimum": 0 }] });

/// One particle of the scene: the index in its list and, in a group, its place there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Member {
    Body(usize),
    Lattice(usize, usize),
    Cloud(usize, usize),
}

/// Whatever has a name, by its index in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Named {
    Body(usize),
    Lattice(usize),
    Node(usize, usize),
    Cloud(usize),
    Emitter(usize),
}

/// A scene's names, sorted for look-up: by their digests, which are far quicker to compare.
pub(crate) struct Names<'a> {
    scene: &'a Scene,
    dimensions: usize,
    sorted: Vec<((u64, &'a str), Named)>,
}

fn key(name: &str) -> (u64, &str) {
    (name.bytes().fold(0, |digest: u64, byte| digest.wrapping_mul(257) ^ u64::from(byte)), name)
}

impl<'a> Names<'a> {
    pub fn of(scene: &'a Scene, dimensions: usize) -> Self {
        let mut sorted = Vec::new();
        let mut add = |name: &'a Option<String>, named| {
            sorted.extend(name.as_deref().map(|name| (key(name), named)))
        };
        scene.bodies.iter().enumerate().for_each(|(i, body)| add(&body.name, Named::Body(i)));
        for (i, lattice) in scene.lattices.iter().enumerate() {
            add(&lattice.name, Named::Lattice(i));
            lattice
                .nodes
                .iter()
                .enumerate()
                .for_each(|(j, node)| add(&node.name, Named::Node(i, j)));
        }
        scene.clouds.iter().enumerate().for_each(|(i, cloud)| add(&cloud.name, Named::Cloud(i)));
        scene
            .emitters
            .iter()
            .enumerate()
            .for_each(|(i, emitter)| add(&emitter.name, Named::Emitter(i)));
        sorted.sort_unstable();
        Self { scene, dimensions, sorted }
    }

    pub fn check_unique(&self) -> Result<(), SceneError> {
        let Some(pair) = self.sorted.windows(2).find(|pair| pair[0].0 == pair[1].0) else {
            return Ok(());
        };
        let path = |named| match named {
            Named::Body(i) => format!("bodies.{i}"),
            Named::Lattice(i) => format!("lattices.{i}"),
            Named::Node(i, j) => format!("lattices.{i}.nodes.{j}"),
            Named::Cloud(i) => format!("clouds.{i}"),
            Named::Emitter(i) => format!("emitters.{i}"),
        };
        let message =
            format!("{} is already the name of {}", Value::from(pair[0].0.1), path(pair[0].1));
        Err(SceneError::new(path(pair[1].1) + ".name", message))
    }

    pub fn named(&self, name: &str) -> Result<Named, SceneError> {
        let found = self.sorted.binary_search_by(|entry| entry.0.cmp(&key(name)));
        found.map(|index| self.sorted[index].1).map_err(|_| {
            let known: Vec<&str> = self.sorted.iter().take(10_000).map(|entry| entry.0.1).collect();
            SceneError::new(
                "",
                format!("nothing is named {}{}", Value::from(name), suggestion(name, &known)),
            )
        })
    }

    pub fn body(&self, target: &Target) -> Result<usize, SceneError> {
        match self.member(target)? {
            Member::Body(index) => Ok(index),
            _ => Err(SceneError::new("", "must be one of `bodies`")),
        }
    }

    pub fn member(&self, target: &Target) -> Result<Member, SceneError> {
        let name = match target {
            Target::Name(name) => name,
            Target::Id(index) if *index < self.scene.bodies.len() as u64 => {
                return Ok(Member::Body(*index as usize));
            }
            Target::Id(index) => {
                let count = self.scene.bodies.len();
                return Err(SceneError::new(
                    "",
                    format!("there is no body {index}: there are {count}, from 0"),
                ));
            }
        };
        let (named, at) = match (self.named(name), split(name)) {
            (Err(_), Some((group, at))) => (self.named(group)?, Some(at)),
            (named, _) => (named?, None),
        };
        let node = |index: usize, at: &[u32]| {
            Some(Member::Lattice(index, self.scene.lattices[index].offset_of(at)?))
        };
        let member = match (named, at.as_deref()) {
            (Named::Body(index), None) => Some(Member::Body(index)),
            (Named::Node(index, entry), None) => {
                node(index, &self.scene.lattices[index].nodes[entry].at)
            }
            (Named::Lattice(index), Some(at)) => node(index, at),
            (Named::Cloud(index), Some(&[place])) => {
                let count = self.scene.clouds[index].count_in(self.scene, self.dimensions);
                ((place as usize) < count).then_some(Member::Cloud(index, place as usize))
            }
            (_, None) => {
                return Err(SceneError::new(
                    "",
                    format!("\"{name}\" is a group; name one of it, as in \"{name}[0]\""),
                ));
            }
            _ => None,
        };
        member.ok_or_else(|| {
            SceneError::new("", format!("there is no particle at \"{name}\"; places count from 0"))
        })
    }
}

/// `net[3,4]` as `net` and `[3, 4]`.
pub(super) fn split(name: &str) -> Option<(&str, Vec<u32>)> {
    let (group, at) = name.strip_suffix(']')?.rsplit_once('[')?;
    Some((group, at.split(',').map(|index| index.trim().parse().ok()).collect::<Option<_>>()?))
}
