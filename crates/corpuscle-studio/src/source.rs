//! The scene as text, in step with every other way of changing it.

use crate::Studio;
use crate::patch::patched;
use corpuscle::{Scene, SceneError, Value};
use serde::Serialize;
use std::rc::Rc;

/// A text that differs in more values starts a new run.
const MOST_LIVE_CHANGES: usize = 8;
/// A longer text was not laid out by hand, and is written anew after a change.
const LONGEST_PATCHED: usize = 200_000;

/// The text as its author wrote it, and the scene that it stands for.
#[derive(Clone, Default)]
pub(crate) struct Source(Option<Rc<(String, Scene)>>);

impl Source {
    pub fn of(text: &str, scene: &Scene) -> Self {
        Self(Some(Rc::new((text.to_owned(), scene.clone()))))
    }
}

/// What is wrong with a text.
#[derive(Debug, Serialize)]
pub struct Mistake {
    pub message: String,
    /// In UTF-16 units, as an editor counts.
    pub offset: usize,
}

/// The comments before the scene's opening brace, where a file says what its data is.
fn heading(text: &str) -> &str {
    let mut rest = text.trim_start_matches('\u{feff}').trim_start();
    while let Some(end) = [("//", "\n"), ("/*", "*/")].iter().find(|c| rest.starts_with(c.0)) {
        rest = rest.split_once(end.1).map_or("", |parts| parts.1).trim_start();
    }
    &text[..text.len() - rest.len()]
}

fn parse(text: &str) -> Result<Scene, SceneError> {
    let scene = Scene::parse(text)?;
    Ok(Scene { dimensions: Some(scene.dimensions() as u8), ..scene })
}

/// Adds the path and the new value of each place at which two values differ.
fn differences(path: String, old: &Value, new: &Value, found: &mut Vec<(String, Value)>) {
    let inner = |key: &dyn std::fmt::Display| format!("{path}.{key}").trim_matches('.').to_owned();
    match (old, new) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new)) if old.len() == new.len() => {
            for ((_, old), (key, new)) in old.iter().zip(new) {
                differences(inner(key), old, new, found);
            }
        }
        (Value::List(old), Value::List(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                differences(inner(&index), old, new, found);
            }
        }
        _ => found.push((path, new.clone())),
    }
}

impl Studio {
    /// The scene's text: as it was written, with whatever has since been changed by other means.
    pub fn source(&self) -> String {
        let scene = self.sim().scene();
        match self.source.0.as_deref() {
            Some((text, written)) if written == scene => text.clone(),
            Some((text, written)) => (text.len() <= LONGEST_PATCHED)
                .then(|| patched(text, &written.to_value(), &scene.to_value()))
                .flatten()
                .filter(|text| parse(text).is_ok_and(|read| read == *scene))
                .unwrap_or_else(|| heading(text).to_owned() + &scene.to_json()),
            None => scene.to_json(),
        }
    }

    /// Takes a new text. A few changed values apply to the run as it goes; more start it again.
    /// A text with a mistake changes nothing.
    pub fn write_source(&mut self, text: &str) -> Result<(), Mistake> {
        self.edit("source", |studio| studio.follow_text(text)).map_err(|error| {
            let error = error.located(text);
            let before = error.place.and_then(|place| text.get(..place.offset)).unwrap_or("");
            Mistake { message: error.to_string(), offset: before.encode_utf16().count() }
        })
    }

    fn follow_text(&mut self, text: &str) -> Result<(), SceneError> {
        let scene = parse(text)?;
        let mut changes = Vec::new();
        differences(
            String::new(),
            &Value::of(self.sim().scene()),
            &Value::of(&scene),
            &mut changes,
        );
        // A list that grows or shrinks makes its particles anew, which only a fresh start does well.
        let few = changes.len() <= MOST_LIVE_CHANGES;
        let live = few
            && changes
                .iter()
                .all(|(path, value)| path.contains('.') || !matches!(value, Value::List(_)));
        let followed =
            live && changes.into_iter().all(|(path, value)| self.put(&path, value).is_ok());
        if !followed || *self.sim().scene() != scene {
            self.begin_with(scene)?;
        }
        self.source = Source::of(text, self.sim().scene());
        (self.edits, self.altered) = (self.edits + 1, true);
        Ok(())
    }
}
