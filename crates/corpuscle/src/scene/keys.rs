//! How sections and choices are read: one loop for them all, where serde's derive would write one
//! for each. In wasm that is a tenth of the download.

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use std::fmt;
use std::marker::PhantomData;

/// What `section!` declares.
pub(super) trait Section: Default {
    const KEYS: &[&str];

    /// Reads the value of the key with this index.
    fn fill<'de, A: MapAccess<'de>>(&mut self, key: usize, map: &mut A) -> Result<(), A::Error>;
}

pub(super) fn read_section<'de, T: Section, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    input.deserialize_map(Entries(PhantomData))
}

#[inline(never)]
pub(super) fn assign<'de, A: MapAccess<'de>, T: Deserialize<'de>>(
    field: &mut T,
    map: &mut A,
) -> Result<(), A::Error> {
    map.next_value().map(|value| *field = value)
}

type Fill<'a, A, E> = &'a mut dyn FnMut(usize, &mut A) -> Result<(), E>;

struct Entries<T>(PhantomData<T>);

impl<'de, T: Section> Visitor<'de> for Entries<T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object in { }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut section = T::default();
        each_key(&mut map, T::KEYS, &mut |key, map| section.fill(key, map)).map(|()| section)
    }
}

#[inline(never)]
fn each_key<'de, A: MapAccess<'de>>(
    map: &mut A,
    keys: &'static [&'static str],
    fill: Fill<A, A::Error>,
) -> Result<(), A::Error> {
    while let Some(key) = map.next_key_seed(Key(keys))? {
        fill(key, map)?;
    }
    Ok(())
}

/// Reads a key as its index among the known ones.
struct Key(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<usize, D::Error> {
        input.deserialize_str(self)
    }
}

impl Visitor<'_> for Key {
    type Value = usize;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<usize, E> {
        self.0.iter().position(|known| *known == key).ok_or_else(|| E::unknown_field(key, self.0))
    }
}

/// Reads a word as its index among the names of a choice's variants, which are in camel case.
#[inline(never)]
pub(super) fn read_word<'de, D: Deserializer<'de>>(
    input: D,
    variants: &'static str,
) -> Result<usize, D::Error> {
    input.deserialize_str(Word(variants))
}

struct Word(&'static str);

impl Visitor<'_> for Word {
    type Value = usize;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a word in double quotes")
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<usize, E> {
        let mut kebab = String::new();
        for letter in self.0.chars() {
            if letter.is_ascii_uppercase() && !kebab.ends_with(' ') {
                kebab.push('-');
            }
            kebab.push(letter.to_ascii_lowercase());
        }
        let known: Vec<&str> = kebab.split(' ').skip(1).collect();
        known
            .iter()
            .position(|known| *known == word)
            .ok_or_else(|| E::custom(super::error::unknown_word(word, &known)))
    }
}
