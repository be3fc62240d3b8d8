//! JSON as a tree that keeps its keys in order, and refuses a key that is given twice.

use super::SceneError;
use crate::limits;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt::{self, Display, Write};
use std::str::FromStr;

/// Any JSON value: what a path in a scene holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
}

/// No object in a scene has more keys, and the search for repeats is quadratic.
const MOST_KEYS: usize = 256;
const LINE_WIDTH: usize = 100;

impl Value {
    /// The JSON form of anything serializable. Numbers that are not finite become null.
    pub fn of<T: Serialize + ?Sized>(item: &T) -> Self {
        Self::written_by(&|out| {
            item.serialize(&mut serde_json_lenient::Serializer::new(out)).is_ok()
        })
    }

    #[inline(never)]
    fn written_by(write: &dyn Fn(&mut Vec<u8>) -> bool) -> Self {
        let mut text = Vec::new();
        let written = write(&mut text);
        str::from_utf8(&text)
            .ok()
            .filter(|_| written)
            .and_then(|text| parse(text).ok())
            .unwrap_or_default()
    }

    /// The value under a key, if this is an object that has it.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Object(entries) = self else { return None };
        entries.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    /// The number, if this is one.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The text, if this is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The value laid out for reading: whatever fits on a line stays on one.
    pub fn pretty(&self) -> String {
        let mut text = String::new();
        self.lay_out(&mut text, Some(0));
        text + "\n"
    }

    /// Writes on one line, or, given a depth of indentation, on as many as it takes.
    fn lay_out(&self, out: &mut String, depth: Option<usize>) {
        let (brackets, entries): (_, Vec<_>) = match self {
            Self::List(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
            Self::Object(entries) => {
                (['{', '}'], entries.iter().map(|(k, v)| (Some(k), v)).collect())
            }
            _ => return out.push_str(&self.to_string()),
        };
        if depth.is_some_and(|depth| depth > 0) {
            let start = out.len();
            self.lay_out(out, None);
            if out.len() - out[..start].rfind('\n').unwrap_or(0) <= LINE_WIDTH {
                return;
            }
            out.truncate(start);
        }
        let gap = |depth: Option<usize>, inline: &str| {
            depth.map_or(inline.to_owned(), |depth| format!("\n{}", "  ".repeat(depth)))
        };
        let (inner, padding) = (depth.map(|d| d + 1), if brackets[0] == '{' { " " } else { "" });
        out.push(brackets[0]);
        for (index, (key, item)) in entries.iter().enumerate() {
            out.push_str(if index > 0 { "," } else { "" });
            out.push_str(&gap(inner, if index > 0 { " " } else { padding }));
            if let Some(key) = key {
                let _ = write!(out, "{}: ", Self::from(key.as_str()));
            }
            item.lay_out(out, inner);
        }
        if !entries.is_empty() {
            out.push_str(&gap(depth, padding));
        }
        out.push(brackets[1]);
    }
}

fn parse(text: &str) -> Result<Value, SceneError> {
    let mut path = String::new();
    let mut json = serde_json_lenient::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    let value = Build { path: &mut path, depth: 0, most: usize::MAX }.deserialize(&mut json);
    value
        .and_then(|value| json.end().map(|()| value))
        .map_err(|e| SceneError::syntax(path, &e, text))
}

impl FromStr for Value {
    type Err = SceneError;

    fn from_str(text: &str) -> Result<Self, SceneError> {
        if text.len() > limits::SCENE_BYTES {
            let most = limits::SCENE_BYTES >> 20;
            return Err(SceneError::new(
                "",
                format!("the text is larger than the limit of {most} MB"),
            ));
        }
        if text.bytes().filter(|&byte| byte == b',').count() > limits::SCENE_VALUES {
            let message =
                format!("the text has more than the limit of {} values", limits::SCENE_VALUES);
            return Err(SceneError::new("", message));
        }
        parse(text)
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&serde_json_lenient::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// Shows a number in a message, to four significant digits.
pub(crate) struct Number(pub f64);

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.0.is_finite() {
            return f.write_str(if self.0.is_nan() { "NaN" } else { "infinity" });
        }
        let exponent = libm::log10(self.0.abs().max(1e-300)).floor() - 3.0;
        let digits = (self.0 / libm::pow(10.0, exponent)).round();
        parse(&format!("{}e{}", digits as i64, exponent as i32)).unwrap_or_default().fmt(f)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let whole = |x: f64| (x as i64 as f64).to_bits() == x.to_bits() && x.abs() < 1e16;
        match self {
            Self::Null => out.serialize_unit(),
            Self::Bool(flag) => out.serialize_bool(*flag),
            Self::Number(x) if whole(*x) => out.serialize_i64(*x as i64),
            Self::Number(x) => out.serialize_f64(*x),
            Self::Text(text) => out.serialize_str(text),
            Self::List(items) => out.collect_seq(items),
            Self::Object(entries) => out.collect_map(entries.iter().map(|(k, v)| (k, v))),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Build { path: &mut String::new(), depth: 0, most: usize::MAX }.deserialize(input)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Value {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Value".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({})
    }
}

/// Builds a value, and on failure leaves the path that it had reached.
struct Build<'a> {
    path: &'a mut String,
    depth: usize,
    /// Items, if the value is a list. A list that is too long is refused before it fills memory.
    most: usize,
}

impl Build<'_> {
    fn inner(&mut self) -> Build<'_> {
        Build { path: self.path, depth: self.depth + 1, most: usize::MAX }
    }

    fn failed_in(&mut self, key: &dyn Display) {
        *self.path = super::error::join(key, self.path);
    }
}

impl<'de> DeserializeSeed<'de> for Build<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Value, D::Error> {
        if self.depth > limits::NESTING {
            let most = limits::NESTING;
            return Err(de::Error::custom(format_args!("nested deeper than the limit of {most}")));
        }
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Build<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        loop {
            match list
                .next_element_seed(self.inner())
                .inspect_err(|_| self.failed_in(&items.len()))?
            {
                Some(_) if items.len() == self.most => {
                    return Err(de::Error::custom(format_args!(
                        "has more than the limit of {} entries",
                        self.most
                    )));
                }
                Some(item) => items.push(item),
                None => return Ok(Value::List(items)),
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Value, A::Error> {
        let mut entries: Vec<(String, Value)> = Vec::new();
        while let Some(key) = object.next_key::<String>()? {
            let value = if entries.iter().any(|entry| entry.0 == key) {
                Err(de::Error::custom("this key is given twice"))
            } else if entries.len() == MOST_KEYS {
                Err(de::Error::custom("too many keys in one object"))
            } else {
                let most = match key.as_str() {
                    "lattices" | "clouds" | "emitters" | "controls" => limits::GROUPS,
                    "obstacles" => limits::OBSTACLES,
                    _ => usize::MAX,
                };
                object.next_value_seed(Build { most, ..self.inner() })
            };
            let value = value.inspect_err(|_| self.failed_in(&key))?;
            entries.push((key, value));
        }
        Ok(Value::Object(entries))
    }
}
