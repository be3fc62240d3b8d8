//! Small values with a written form of their own: vectors, ranges, and one-or-many lists.

use super::{SceneError, Value, read};
use crate::Vec3;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Gives a type its JSON Schema, as a literal.
macro_rules! schema {
    ($type:ty, $name:literal, $schema:tt) => {
        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(super) use schema;

/// Reads a value that has several written forms by looking at it whole.
pub(super) fn by_form<'de, D: Deserializer<'de>, T>(
    input: D,
    read: impl FnOnce(&Value) -> Result<T, SceneError>,
) -> Result<T, D::Error> {
    read(&Value::deserialize(input)?).map_err(|error| D::Error::custom(error.message))
}

/// A vector as written: `[x, y]` or `[x, y, z]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: Option<f64>,
}

impl Vector {
    /// The vector in space, with 0 for a `z` that is not written.
    pub fn vec3(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z.unwrap_or(0.0))
    }

    /// A vector with as many components as there are dimensions.
    pub fn of(v: Vec3, dimensions: usize) -> Self {
        Self { x: v.x, y: v.y, z: (dimensions == 3).then_some(v.z) }
    }
}

impl From<[f64; 2]> for Vector {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y, z: None }
    }
}

impl From<[f64; 3]> for Vector {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z: Some(z) }
    }
}

impl Serialize for Vector {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        <[f64; 3]>::from(self.vec3())[..2 + usize::from(self.z.is_some())].serialize(out)
    }
}

impl<'de> Deserialize<'de> for Vector {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Vec::<f64>::deserialize(input)?[..] {
            [x, y] => Ok([x, y].into()),
            [x, y, z] => Ok([x, y, z].into()),
            _ => Err(D::Error::custom("expected two or three numbers: [x, y] or [x, y, z]")),
        }
    }
}

schema!(Vector, "Vector", { "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 3 });

/// A number, or `[min, max]` to draw from uniformly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Range {
    pub min: f64,
    pub max: f64,
}

impl Range {
    /// The value a fraction of the way from `min` to `max`.
    pub fn at(self, fraction: f64) -> f64 {
        self.min + (self.max - self.min) * fraction
    }
}

impl From<f64> for Range {
    fn from(only: f64) -> Self {
        Self { min: only, max: only }
    }
}

impl From<[f64; 2]> for Range {
    fn from([min, max]: [f64; 2]) -> Self {
        Self { min, max }
    }
}

impl Serialize for Range {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.min == self.max {
            self.min.serialize(out)
        } else {
            [self.min, self.max][..].serialize(out)
        }
    }
}

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        by_form(input, |value| match (value, read::<Vec<f64>>(value).as_deref()) {
            (Value::Number(only), _) => Ok((*only).into()),
            (_, Ok(&[a, b])) if a.is_nan() || b.is_nan() => Ok(f64::NAN.into()),
            (_, Ok(&[a, b])) => Ok([a.min(b), a.max(b)].into()),
            _ => Err(SceneError::new("", "expected a number, or a range as [min, max]")),
        })
    }
}

schema!(Range, "Range", { "anyOf": [
    { "type": "number" },
    { "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 },
] });

/// A list, in which a single item may be written without brackets.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OneOrMany<T>(pub Vec<T>);

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        by_form(input, |value| {
            let items =
                if let Value::List(items) = value { items } else { std::slice::from_ref(value) };
            items.iter().map(read).collect::<Result<_, _>>().map(Self)
        })
    }
}

#[cfg(feature = "schema")]
impl<T: schemars::JsonSchema> schemars::JsonSchema for OneOrMany<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("OneOrMany{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let item = generator.subschema_for::<T>();
        schemars::json_schema!({ "anyOf": [item, { "type": "array", "items": item }] })
    }
}
