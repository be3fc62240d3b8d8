//! From a JSON tree to the scene's types, with the path of whatever does not fit.

use super::{SceneError, Value};
use serde::de::value::StrDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Error, Unexpected, Visitor,
};

/// Reads any of the scene's types, or a command, from JSON. It does not validate.
pub fn read<T: DeserializeOwned>(value: &Value) -> Result<T, SceneError> {
    T::deserialize(Reader(value))
}

/// Each method calls the one visitor method that fits its type. That keeps a list from being taken
/// for an object, and leaves the rest of each derived visitor out of the wasm.
#[derive(Clone, Copy)]
struct Reader<'a>(&'a Value);

impl Reader<'_> {
    fn mismatch(self, expected: &dyn de::Expected) -> SceneError {
        let found = match self.0 {
            Value::Null => Unexpected::Unit,
            Value::Bool(flag) => Unexpected::Bool(*flag),
            Value::Number(number) => Unexpected::Float(*number),
            Value::Text(text) => Unexpected::Str(text),
            Value::List(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        SceneError::invalid_type(found, expected)
    }
}

macro_rules! readers {
    ($($($method:ident)|+ : $pattern:pat $(if $guard:expr)? => |$visitor:ident| $visit:expr;)*) => {
        $(readers!(@each [$($method)+] ($pattern $(if $guard)?) $visitor $visit);)*
    };
    (@each [$($method:ident)+] $arm:tt $visitor:ident $visit:expr) => {
        $(readers!(@one $method $arm $visitor $visit);)+
    };
    (@one $method:ident ($pattern:pat $(if $guard:expr)?) $visitor:ident $visit:expr) => {
        fn $method<V: Visitor<'de>>(self, $visitor: V) -> Result<V::Value, SceneError> {
            match self.0 {
                $pattern $(if $guard)? => $visit,
                _ => Err(self.mismatch(&$visitor)),
            }
        }
    };
}

/// Past 2⁵³ a JSON number no longer tells whole numbers apart.
fn is_whole(number: f64) -> bool {
    number.fract() == 0.0 && (0.0..=9_007_199_254_740_991.0).contains(&number)
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = SceneError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, SceneError> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => visitor.visit_seq(Items { items, next: 0 }),
            Value::Object(entries) => visitor.visit_map(Entries(entries)),
        }
    }

    readers! {
        deserialize_bool: Value::Bool(flag) => |v| v.visit_bool(*flag);
        deserialize_f32 | deserialize_f64: Value::Number(x) => |v| v.visit_f64(*x);
        deserialize_u8 | deserialize_u16 | deserialize_u32 | deserialize_u64:
            Value::Number(x) if is_whole(*x) => |v| v.visit_u64(*x as u64);
        deserialize_i32 | deserialize_i64: Value::Number(x) if is_whole(x.abs()) => |v| v.visit_i64(*x as i64);
        deserialize_str | deserialize_string: Value::Text(text) => |v| v.visit_str(text);
        deserialize_seq: Value::List(items) => |v| v.visit_seq(Items { items, next: 0 });
        deserialize_map: Value::Object(entries) => |v| v.visit_map(Entries(entries));
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, SceneError> {
        if matches!(self.0, Value::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, SceneError> {
        match self.0 {
            Value::List(items) if items.len() == len => self.deserialize_seq(visitor),
            _ => Err(SceneError::new("", format!("expected a list of {len}"))),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, SceneError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, SceneError> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, SceneError> {
        match self.0 {
            Value::Text(word) => visitor.visit_enum(Variant(word, &Value::Null)),
            Value::Object(entries) if entries.len() == 1 => {
                visitor.visit_enum(Variant(&entries[0].0, &entries[0].1))
            }
            _ => Err(self.mismatch(&visitor)),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 char bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

struct Items<'a> {
    items: &'a [Value],
    next: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = SceneError;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, SceneError> {
        let index = self.next;
        let Some(item) = self.items.get(index) else { return Ok(None) };
        self.next += 1;
        seed.deserialize(Reader(item)).map(Some).map_err(|error| error.within(index))
    }
}

struct Entries<'a>(&'a [(String, Value)]);

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = SceneError;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, SceneError> {
        let Some((key, _)) = self.0.first() else { return Ok(None) };
        seed.deserialize(StrDeserializer::new(key))
            .map(Some)
            .map_err(|error: SceneError| error.within(key))
    }

    #[inline(never)]
    fn next_value_seed<V: DeserializeSeed<'de>>(
        &mut self,
        seed: V,
    ) -> Result<V::Value, SceneError> {
        let (key, value) = &self.0[0];
        self.0 = &self.0[1..];
        seed.deserialize(Reader(value)).map_err(|error| error.within(key))
    }
}

/// A word alone, or an object with that word as its one key.
#[derive(Clone, Copy)]
struct Variant<'a>(&'a str, &'a Value);

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = SceneError;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(
        self,
        seed: V,
    ) -> Result<(V::Value, Self), SceneError> {
        Ok((seed.deserialize(StrDeserializer::<SceneError>::new(self.0))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = SceneError;

    fn unit_variant(self) -> Result<(), SceneError> {
        if matches!(self.1, Value::Null) {
            Ok(())
        } else {
            Err(SceneError::new(self.0, "takes no value"))
        }
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(
        self,
        seed: T,
    ) -> Result<T::Value, SceneError> {
        seed.deserialize(Reader(self.1)).map_err(|error| error.within(self.0))
    }

    fn tuple_variant<V: Visitor<'de>>(
        self,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, SceneError> {
        Reader(self.1).deserialize_tuple(len, visitor).map_err(|error| error.within(self.0))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, SceneError> {
        Reader(self.1).deserialize_map(visitor).map_err(|error| error.within(self.0))
    }
}
