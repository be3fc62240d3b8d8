//! The scene: plain data that says what there is and which laws it follows.

/// A field's key in the scene: its name, unless one of its attributes renames it.
macro_rules! key {
    ($field:ident) => { stringify!($field) };
    ($field:ident [serde(rename = $key:literal)] $($rest:tt)*) => { $key };
    ($field:ident $other:tt $($rest:tt)*) => { key!($field $($rest)*) };
}

/// Declares a part of the scene whose keys all have defaults, each given beside its field.
macro_rules! section {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[$($attribute:tt)*])* pub $field:ident: $type:ty = $default:expr,)*
    }) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name {
            $($(#[$($attribute)*])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $crate::scene::keys::Section for $name {
            const KEYS: &[&str] = &[$(key!($field $([$($attribute)*])*),)*];

            fn fill<'de, A: serde::de::MapAccess<'de>>(&mut self, key: usize, map: &mut A) -> Result<(), A::Error> {
                let mut index = 0..;
                $(if index.next() == Some(key) {
                    return $crate::scene::keys::assign(&mut self.$field, map);
                })*
                Ok(())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::scene::keys::read_section(input)
            }
        }
    };
}

/// Declares a set of words, written in kebab case in the scene.
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$word_meta:meta])* $word:ident,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case")]
        $(#[$meta])*
        pub enum $name {
            $($(#[$word_meta])* $word,)*
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let index = $crate::scene::keys::read_word(input, concat!($(" ", stringify!($word)),*));
                index.map(|index| [$(Self::$word),*][index])
            }
        }
    };
}

mod body;
mod check;
mod cloud;
mod color;
mod controls;
mod emitter;
mod error;
mod forms;
mod keys;
mod lattice;
mod laws;
mod names;
mod path;
mod read;
mod space;
mod spring;
mod value;
mod view;

pub use body::{Body, Drive, Orbit};
pub use cloud::{Cloud, Shape};
pub use color::*;
pub use controls::*;
pub use emitter::{Burst, Emitter};
pub use error::{Place, SceneError};
pub use forms::{OneOrMany, Range, Vector};
pub use lattice::{Lattice, LatticeKind, Mode, Node, Pin};
pub use laws::*;
pub use names::Target;
pub use read::read;
pub use space::{Bounds, Edges, Obstacle, Side};
pub use spring::Spring;
pub use value::Value;
pub use view::*;

pub(crate) use check::Check;
pub(crate) use names::{Member, Named, Names};
pub(crate) use path::Address;
pub(crate) use value::Number;

/// The version of the scene format that this engine writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

section! {
    /// Everything about a simulation before it starts. Y points up.
    pub struct Scene {
        /// The version of the scene format.
        pub format: u32 = FORMAT,
        /// The address of the format's JSON Schema, for editors.
        #[serde(rename = "$schema")]
        pub schema: Option<String> = None,
        /// A short name for people.
        pub title: String = String::new(),
        /// What the scene shows, and what to try.
        pub description: String = String::new(),
        /// Starts the random numbers of clouds and emitters.
        pub seed: u64 = 1,
        /// 2 or 3. Left out, it is 3 if any vector has three components.
        pub dimensions: Option<u8> = None,
        /// The tick, the speed of play and the integrator.
        pub time: Time = Time::default(),
        /// The box that holds the particles. Without one, space has no end.
        #[serde(rename = "box")]
        pub bounds: Option<Bounds> = None,
        /// Single particles.
        pub bodies: Vec<Body> = Vec::new(),
        /// Springs between two particles.
        pub springs: Vec<Spring> = Vec::new(),
        /// Regular grids of particles, joined by springs.
        pub lattices: Vec<Lattice> = Vec::new(),
        /// Groups of particles drawn at random.
        pub clouds: Vec<Cloud> = Vec::new(),
        /// Sources of new particles.
        pub emitters: Vec<Emitter> = Vec::new(),
        /// Fixed lines off which particles bounce.
        pub obstacles: Vec<Obstacle> = Vec::new(),
        /// Newton's attraction between particles.
        pub gravity: Option<Gravity> = None,
        /// The Lennard-Jones force between all particles.
        pub lennard_jones: Option<LennardJones> = None,
        /// A uniform acceleration.
        pub field: Option<Field> = None,
        /// Friction against still air.
        pub drag: Drag = Drag::default(),
        /// What happens when particles touch. Left out, they pass through each other.
        pub collisions: Option<Collisions> = None,
        /// How the scene is drawn.
        pub view: View = View::default(),
        /// The sliders, toggles, choices and buttons shown with the scene.
        pub controls: Vec<Control> = Vec::new(),
    }
}

impl Scene {
    /// Reads and validates a scene: JSON, in which comments and trailing commas are allowed.
    ///
    /// ```
    /// let error = corpuscle::Scene::parse(r#"{ "bodies": [{ "mas": 2 }] }"#).unwrap_err();
    /// assert_eq!(error.to_string(), r#"line 1, column 16: bodies.0.mas: unknown key; did you mean "mass"?"#);
    /// ```
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        Self::from_value(&text.parse()?).map_err(|error| error.located(text))
    }

    /// Reads and validates a scene from JSON that is already parsed.
    pub fn from_value(value: &Value) -> Result<Self, SceneError> {
        // Before anything else, since a newer format would fail on its new keys.
        if let Some(format) = value.get("format") {
            check::format(read(format).map_err(|error| error.within("format"))?)?;
        }
        let scene: Self = read(value)?;
        scene.validate()?;
        Ok(scene)
    }

    /// The scene as text that [`Scene::parse`] reads back equal, with defaults left out.
    pub fn to_json(&self) -> String {
        self.to_value().pretty()
    }

    /// 2 or 3: as stated, or else as the box or the other vectors imply.
    pub fn dimensions(&self) -> usize {
        let deep = |v: &Vector| v.z.is_some();
        let spatial = match (self.dimensions, &self.bounds) {
            (Some(stated), _) => stated == 3,
            (None, Some(bounds)) => deep(&bounds.min) || deep(&bounds.max),
            (None, None) => {
                self.bodies.iter().any(Body::is_spatial)
                    || self.lattices.iter().any(Lattice::is_spatial)
                    || self.clouds.iter().any(Cloud::is_spatial)
                    || self.emitters.iter().any(|e| deep(&e.position) || deep(&e.spread))
                    || self.obstacles.iter().any(|o| deep(&o.from) || deep(&o.to))
                    || self.field.as_ref().is_some_and(|field| deep(&field.acceleration))
            }
        };
        2 + usize::from(spatial)
    }

    /// The uniform field's acceleration, which is zero without one.
    pub fn field_acceleration(&self) -> crate::Vec3 {
        self.field.as_ref().map(|field| field.acceleration.vec3()).unwrap_or_default()
    }

    /// The box's size along each axis, if its edges wrap.
    pub fn wrap(&self) -> Option<crate::Vec3> {
        self.bounds.as_ref().filter(|bounds| bounds.edges == Edges::Wrap).map(Bounds::size)
    }

    /// How particles collide with each other, if they do.
    pub(crate) fn colliding(&self) -> Option<&Collisions> {
        self.collisions.as_ref().filter(|collisions| collisions.mode != CollisionMode::Off)
    }
}
