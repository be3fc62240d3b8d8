//! Reading and changing a scene by dotted paths.

use super::error::{after, suggestion};
use super::names::split;
use super::{Scene, SceneError, Target, Value, read};
use serde::Serialize;
use serde::de::{DeserializeOwned, Error};

/// A path, resolved as far as the item of a top-level list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Address<'a> {
    pub section: &'static str,
    pub item: Option<usize>,
    /// The rest of the path.
    pub rest: &'a str,
}

impl Address<'_> {
    /// The first key after the section and the item.
    pub fn key(&self) -> &str {
        first(self.rest).0
    }

    fn blame(&self, error: SceneError) -> SceneError {
        self.item.into_iter().fold(error, SceneError::within).within(self.section)
    }
}

/// A piece of a scene that is edited through its JSON form. Only that piece is converted, so that a
/// slider costs the same beside a million bodies.
trait Part {
    fn value(&self) -> Value;
    fn replace(&mut self, value: &Value) -> Result<(), SceneError>;
    /// What `{}` stands for here; null if some key is required.
    fn defaults(&self) -> Value;
}

impl<T: Serialize + DeserializeOwned> Part for T {
    fn value(&self) -> Value {
        Value::of(self)
    }

    fn replace(&mut self, value: &Value) -> Result<(), SceneError> {
        read(value).map(|new| *self = new)
    }

    fn defaults(&self) -> Value {
        read::<T>(&Value::Object(Vec::new())).map_or(Value::Null, |defaults| defaults.value())
    }
}

/// A top-level list of a scene.
trait List {
    fn count(&self) -> usize;
    fn name(&self, index: usize) -> Option<&str>;
    fn item(&self, index: usize) -> &dyn Part;
    fn item_mut(&mut self, index: usize) -> &mut dyn Part;
    fn append(&mut self, value: &Value) -> Result<(), SceneError>;
    fn delete(&mut self, index: usize);
}

macro_rules! sections {
    ($($key:literal: $field:ident),*; $($list:ident: $type:ident),*) => {
        const SECTIONS: &[&str] = &[$($key,)* $(stringify!($list),)*];

        $(impl List for Vec<super::$type> {
            fn count(&self) -> usize { self.len() }
            fn name(&self, index: usize) -> Option<&str> { self[index].name.as_deref() }
            fn item(&self, index: usize) -> &dyn Part { &self[index] }
            fn item_mut(&mut self, index: usize) -> &mut dyn Part { &mut self[index] }
            fn append(&mut self, value: &Value) -> Result<(), SceneError> { read(value).map(|item| self.push(item)) }
            fn delete(&mut self, index: usize) { self.remove(index); }
        })*

        impl Scene {
            fn list(&self, section: &str) -> Option<&dyn List> {
                match section { $(stringify!($list) => Some(&self.$list),)* _ => None }
            }

            fn list_mut(&mut self, section: &str) -> Option<&mut dyn List> {
                match section { $(stringify!($list) => Some(&mut self.$list),)* _ => None }
            }

            fn part(&self, at: Address) -> &dyn Part {
                match (at.section, at.item) {
                    $(($key, _) => &self.$field,)*
                    $((stringify!($list), None) => &self.$list,
                      (stringify!($list), Some(index)) => self.$list.item(index),)*
                    _ => unreachable!("an address holds a known section"),
                }
            }

            fn part_mut(&mut self, at: Address) -> &mut dyn Part {
                match (at.section, at.item) {
                    $(($key, _) => &mut self.$field,)*
                    $((stringify!($list), None) => &mut self.$list,
                      (stringify!($list), Some(index)) => self.$list.item_mut(index),)*
                    _ => unreachable!("an address holds a known section"),
                }
            }
        }
    };
}

sections! {
    "format": format, "$schema": schema, "title": title, "description": description, "seed": seed,
    "dimensions": dimensions, "time": time, "box": bounds, "gravity": gravity,
    "lennard_jones": lennard_jones, "field": field, "drag": drag, "collisions": collisions, "view": view;
    bodies: Body, springs: Spring, lattices: Lattice, clouds: Cloud, emitters: Emitter,
    obstacles: Obstacle, controls: Control
}

impl Scene {
    /// The value at a path such as `gravity.G`, `bodies.0.mass` or `lattices.net.size.1`, with
    /// defaults filled in. Inside a part that the scene leaves out, it is null.
    pub fn get(&self, path: &str) -> Result<Value, SceneError> {
        let at = self.address(path)?;
        let mut whole = self.part(at).value();
        reach(&mut whole, at.rest).map(std::mem::take).map_err(|error| at.blame(error))
    }

    /// Changes the value at a path. On an error the scene is as it was.
    ///
    /// ```
    /// let mut scene = corpuscle::Scene::parse(r#"{ "bodies": [{ "name": "moon" }] }"#)?;
    /// scene.set("bodies.moon.position.y", &2.5.into())?;
    /// assert_eq!(scene.bodies[0].position.y, 2.5);
    /// # Ok::<(), corpuscle::SceneError>(())
    /// ```
    pub fn set(&mut self, path: &str, value: &Value) -> Result<(), SceneError> {
        let mut changed = self.clone();
        changed.write(path, value)?;
        changed.validate()?;
        *self = changed;
        Ok(())
    }

    /// [`Scene::set`] without validation, for changes that are only right together.
    pub fn write(&mut self, path: &str, value: &Value) -> Result<(), SceneError> {
        let at = self.address(path)?;
        let old_name = self.name_at(at);
        let mut whole = self.part(at).value();
        *reach(&mut whole, at.rest).map_err(|error| at.blame(error))? = value.clone();
        self.part_mut(at).replace(&whole).map_err(|error| at.blame(error))?;
        if let (Some(old), Some(new), "bodies" | "lattices" | "clouds") =
            (old_name, self.name_at(at), at.section)
        {
            self.retarget(&|target| match target {
                Target::Name(name) if refers_to(name, &old) => {
                    Some(Target::Name(name.replacen(&old, &new, 1)))
                }
                _ => Some(target.clone()),
            });
        }
        Ok(())
    }

    /// Appends to a top-level list, without validation.
    pub(crate) fn append(
        &mut self,
        list: &str,
        value: &Value,
    ) -> Result<Address<'static>, SceneError> {
        let section = self.address(list)?.section;
        let items = self.list_mut(list).ok_or_else(|| SceneError::new(list, "is not a list"))?;
        let at = Address { section, item: Some(items.count()), rest: "" };
        items.append(value).map(|()| at).map_err(|error| at.blame(error))
    }

    /// Takes an item out of a top-level list, with the springs tied to it, without validation.
    /// Returns which of the springs remain.
    pub(crate) fn delete(&mut self, section: &'static str, index: usize) -> Vec<bool> {
        let name = self.name_at(Address { section, item: Some(index), rest: "" });
        let (body, matter) =
            (section == "bodies", matches!(section, "bodies" | "lattices" | "clouds"));
        let mut kept = self.retarget(&|target| match target {
            Target::Name(end)
                if matter && name.as_ref().is_some_and(|name| refers_to(end, name)) =>
            {
                None
            }
            Target::Id(end) if body && *end == index as u64 => None,
            Target::Id(end) if body && *end > index as u64 => Some(Target::Id(end - 1)),
            _ => Some(target.clone()),
        });
        if section == "springs" {
            kept[index] = false;
        }
        if let Some(list) = self.list_mut(section) {
            list.delete(index);
        }
        kept
    }

    /// Rewrites every reference to a particle. A spring that loses an end goes; returns which remain.
    fn retarget(&mut self, change: &dyn Fn(&Target) -> Option<Target>) -> Vec<bool> {
        let orbits = self
            .bodies
            .iter_mut()
            .filter_map(|body| body.orbit.as_mut().map(|orbit| &mut orbit.around));
        for around in orbits.chain(self.clouds.iter_mut().map(|cloud| &mut cloud.around)) {
            *around = around.as_ref().and_then(change);
        }
        let mut kept = Vec::new();
        self.springs.retain_mut(|spring| {
            let ends = change(&spring.between[0]).zip(change(&spring.between[1]));
            kept.push(ends.is_some());
            ends.map(|ends| spring.between = ends.into()).is_some()
        });
        kept
    }

    fn name_at(&self, at: Address) -> Option<String> {
        self.list(at.section)?.name(at.item?).map(str::to_owned)
    }

    pub(crate) fn address<'a>(&self, path: &'a str) -> Result<Address<'a>, SceneError> {
        let (key, rest) = first(path);
        let Some(&section) = SECTIONS.iter().find(|&&section| section == key) else {
            return Err(SceneError::unknown_field(key, SECTIONS).within(key));
        };
        let Some(list) = self.list(section).filter(|_| !rest.is_empty()) else {
            return Ok(Address { section, item: None, rest });
        };
        let (item, rest) =
            find(rest, list.count(), &|index| list.name(index)).map_err(|e| e.within(section))?;
        Ok(Address { section, item: Some(item), rest })
    }

    /// The scene as JSON, with defaults left out.
    pub fn to_value(&self) -> Value {
        let blank = Self::default();
        let mut entries = Vec::new();
        for &section in SECTIONS {
            let at = Address { section, item: None, rest: "" };
            let value = match self.list(section) {
                Some(list) => {
                    Value::List((0..list.count()).map(|index| brief(list.item(index))).collect())
                }
                None => brief(self.part(at)),
            };
            if section == "format" || value != brief(blank.part(at)) {
                entries.push((section.to_owned(), value));
            }
        }
        Value::Object(entries)
    }
}

fn brief(part: &dyn Part) -> Value {
    fn prune(value: &mut Value, defaults: &Value) {
        match value {
            Value::List(items) => items.iter_mut().for_each(|item| prune(item, &Value::Null)),
            Value::Object(entries) => entries.retain_mut(|(key, item)| {
                let default = defaults.get(key).unwrap_or(&Value::Null);
                // As text, which tells −0 from 0.
                let differs = item != default || item.to_string() != default.to_string();
                prune(item, default);
                differs
            }),
            _ => {}
        }
    }
    let mut value = part.value();
    prune(&mut value, &part.defaults());
    value
}

fn refers_to(end: &str, name: &str) -> bool {
    end == name || split(end).is_some_and(|(group, _)| group == name)
}

fn first(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

/// The item of a list that a path starts with, and the rest of the path. An index comes before a
/// name, and a name may hold dots.
fn find<'a, 'n>(
    path: &'a str,
    count: usize,
    name: &dyn Fn(usize) -> Option<&'n str>,
) -> Result<(usize, &'a str), SceneError> {
    let (key, rest) = first(path);
    let index = key.parse::<usize>().ok();
    let named = || {
        (0..count)
            .filter_map(|i| Some((i, after(path, name(i)?)?)))
            .min_by_key(|found| found.1.len())
    };
    index.filter(|&index| index < count).map(|index| (index, rest)).or_else(named).ok_or_else(
        || {
            let names: Vec<&str> = (0..count.min(10_000)).filter_map(name).collect();
            let message = match index {
                Some(_) => format!("there is no such item: the list has {count}, counted from 0"),
                None => format!("no item has this name{}", suggestion(key, &names)),
            };
            SceneError::new(key, message)
        },
    )
}

/// The value at a path, making on the way whatever is left out.
fn reach<'v>(value: &'v mut Value, path: &str) -> Result<&'v mut Value, SceneError> {
    let (key, rest) = first(path);
    if path.is_empty() {
        return Ok(value);
    }
    let axis =
        ["x", "y", "z", "0", "1", "2"].iter().position(|&axis| axis == key).map(|axis| axis % 3);
    match (&*value, axis) {
        (Value::Null, None) => *value = Value::Object(vec![(key.to_owned(), Value::Null)]),
        (Value::Null, Some(_)) => *value = [0.0, 0.0].into(),
        // A range whose ends are equal is written as one number.
        (&Value::Number(only), Some(0 | 1)) => *value = [only, only].into(),
        _ => {}
    }
    let (inner, rest) = match value {
        Value::Object(entries) => {
            // A part that was just made holds only the keys that were asked for.
            let made = entries.iter().all(|entry| entry.1 == Value::Null);
            let index = entries.iter().position(|entry| entry.0 == key);
            if index.is_none() && !made {
                let known: Vec<&str> = entries.iter().map(|entry| entry.0.as_str()).collect();
                return Err(SceneError::new(
                    key,
                    format!("unknown key{}", suggestion(key, &known)),
                ));
            }
            let index = index.unwrap_or_else(|| {
                entries.push((key.to_owned(), Value::Null));
                entries.len() - 1
            });
            (&mut entries[index].1, rest)
        }
        Value::List(items) => {
            let numbers = matches!(items.first(), Some(Value::Number(_)));
            if numbers && axis == Some(2) && items.len() == 2 {
                items.push(0.0.into());
            }
            let (index, rest) = match axis.filter(|&axis| numbers && axis < items.len()) {
                Some(axis) => (axis, rest),
                None => find(path, items.len(), &|index| items[index].get("name")?.as_str())?,
            };
            (&mut items[index], rest)
        }
        _ => {
            return Err(SceneError::new(
                key,
                "the value before this is neither an object nor a list",
            ));
        }
    };
    if path.matches('.').count() > crate::limits::NESTING {
        return Err(SceneError::new(key, "the path is too long"));
    }
    reach(inner, rest).map_err(|error| error.within(key))
}
