//! What is wrong with a scene or a command, and where.

use serde::de::{
    self, DeserializeSeed, Deserializer, Expected, MapAccess, SeqAccess, Unexpected, Visitor,
};
use std::fmt::{self, Display};

use super::{Number, Value};

/// A mistake in a scene, a path or a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SceneError {
    /// The dotted path of the value at fault; empty for the whole.
    pub path: String,
    /// The cause.
    pub message: String,
    /// Where the path stands in the scene's text, if there is a text.
    pub place: Option<Place>,
}

/// A point in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// In bytes from the start of the text.
    pub offset: usize,
}

const UNKNOWN_KEY: &str = "unknown key";

impl SceneError {
    /// An error with no place in a text.
    #[cold]
    #[inline(never)]
    pub fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into(), place: None }
    }

    /// The same error, seen from the list or object that holds `key`.
    #[cold]
    #[inline(never)]
    pub fn within(mut self, key: impl Display) -> Self {
        self.path = join(&key, &self.path);
        self
    }

    /// Adds the place of the path in `text`, or of as much of the path as is written there.
    pub fn located(mut self, text: &str) -> Self {
        let mut path = self.path.as_str();
        while self.place.is_none() {
            let body = text.trim_start_matches('\u{feff}');
            let stopped =
                Seek(Some(path)).deserialize(&mut serde_json_lenient::Deserializer::from_str(body));
            let (parent, key) = path.rsplit_once('.').unwrap_or(("", path));
            if let Err(stop) = stopped {
                let mut offset = offset_of(&stop, 0, text);
                if self.message.starts_with(UNKNOWN_KEY) {
                    offset = text[..offset].rfind(&format!("\"{key}\"")).unwrap_or(offset);
                }
                self.place = Some(Place::at(offset, text));
            }
            path = parent;
        }
        self
    }

    pub(super) fn syntax(path: String, error: &serde_json_lenient::Error, text: &str) -> Self {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
        let cause = match cause {
            _ if text.trim().is_empty() => "the text is empty; the smallest scene is {}",
            _ if error.is_eof() => "the text ends too soon: a bracket or a quote is not closed",
            "key must be a string" => "a key must be in double quotes",
            "expected value" | "expected ident" => "expected a value; words go in double quotes",
            cause => cause,
        };
        Self {
            path,
            message: cause.to_owned(),
            place: Some(Place::at(offset_of(error, 1, text), text)),
        }
    }
}

impl Place {
    fn at(offset: usize, text: &str) -> Self {
        let before = text[..offset].trim_start_matches('\u{feff}');
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        Self { line, column: before.chars().rev().take_while(|&c| c != '\n').count() + 1, offset }
    }
}

/// So many bytes `back` from where the parser stopped. It counts in bytes, after any byte-order mark.
fn offset_of(error: &serde_json_lenient::Error, back: usize, text: &str) -> usize {
    let body = text.trim_start_matches('\u{feff}');
    let lines: usize =
        body.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = text.len() - body.len() + lines + error.column().saturating_sub(back);
    (0..=offset).rev().find(|&offset| text.is_char_boundary(offset)).unwrap_or(0)
}

pub(super) fn join(key: &dyn Display, rest: &str) -> String {
    format!("{key}{}{rest}", if rest.is_empty() { "" } else { "." })
}

/// What follows `key` in a dotted path that starts with it.
pub(super) fn after<'a>(path: &'a str, key: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(key)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }
}

pub(super) fn unknown_word(word: &str, known: &[&str]) -> String {
    format!("unknown word {}{}", Value::from(word), suggestion(word, known))
}

/// The end of a message about a wrong word: the likely one, or else all of them.
pub(crate) fn suggestion(wrong: &str, known: &[&str]) -> String {
    let wrong: Vec<u8> = wrong.bytes().take(64).map(|byte| byte.to_ascii_lowercase()).collect();
    let distance = |word: &str| {
        let word: Vec<u8> = word.bytes().take(64).map(|byte| byte.to_ascii_lowercase()).collect();
        let edits = strsim::generic_levenshtein(&wrong, &word);
        let abbreviated = wrong.len() > 2
            && word.len() > 2
            && (word.starts_with(&wrong) || wrong.starts_with(&word));
        if abbreviated { edits.min(1) } else { edits }
    };
    match known.iter().map(|word| (distance(word), word)).min_by_key(|entry| entry.0) {
        Some((edits, word)) if edits <= wrong.len().div_ceil(3) => {
            format!("; did you mean \"{word}\"?")
        }
        Some(_) if known.len() <= 40 => format!("; expected one of {}", known.join(", ")),
        _ => String::new(),
    }
}

impl Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Place { line, column, .. }) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}

impl de::Error for SceneError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new("", message.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "f64" | "f32" => "a number",
            "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number from 0 up, within reason",
            "a boolean" => "true or false",
            "a string" => "text in double quotes",
            "a sequence" => "a list in [ ]",
            name if name.starts_with("struct") => "an object in { }",
            name if name.starts_with("enum") => "a word in double quotes",
            other => other,
        };
        let found = match found {
            Unexpected::Bool(flag) => flag.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Float(number) => Number(number).to_string(),
            Unexpected::Str(text) => Value::Text(text.chars().take(40).collect()).to_string(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            _ => "null".to_owned(),
        };
        Self::new("", format!("expected {expected}, found {found}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::new("", unknown_word(word, known))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::new("", format!("{UNKNOWN_KEY}{}", suggestion(key, known)))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(key, "this key is required")
    }
}

/// Walks a text and fails on reaching a path, which makes the parser say where it is.
/// With no path it skips a value.
#[derive(Clone, Copy)]
struct Seek<'a>(Option<&'a str>);

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        if self.0 == Some("") { Err(de::Error::custom("")) } else { input.deserialize_any(self) }
    }
}

macro_rules! skip {
    ($($method:ident($($type:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $type)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }

    skip!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let (first, rest) =
            self.0.map_or(("", ""), |path| path.split_once('.').unwrap_or((path, "")));
        let (wanted, mut index) = (first.parse::<usize>().ok(), 0);
        while list.next_element_seed(Seek((wanted == Some(index)).then_some(rest)))?.is_some() {
            index += 1;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key::<String>()? {
            object.next_value_seed(Seek(self.0.and_then(|path| after(path, &key))))?;
        }
        Ok(())
    }
}
