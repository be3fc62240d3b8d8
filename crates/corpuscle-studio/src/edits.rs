//! What the inspector and the scene's own controls change.

use crate::Studio;
use crate::size::Size;
use corpuscle::scene::{Bounds, Edges, Field, Gravity, Vector};
use corpuscle::{Command, Hold, SceneError, Source, Target, Value, Vec3};
use corpuscle_view::rounded;

impl Studio {
    pub fn set(&mut self, path: &str, value: Value) -> Result<(), SceneError> {
        self.edit(path, |studio| studio.put(path, value))
    }

    /// Sets a value, inside an edit.
    pub(crate) fn put(&mut self, path: &str, value: Value) -> Result<(), SceneError> {
        if crate::looks::is_timeless(path) {
            return self.wear(path, &value);
        }
        self.give(Command::Set { path: path.to_owned(), value })
    }

    pub(crate) fn give(&mut self, command: Command) -> Result<(), SceneError> {
        Size::of(self.sim().scene())?.follow(&command)?;
        self.player.apply(command)
    }

    /// Uses the scene's control number `index`.
    pub fn operate(&mut self, index: usize, value: f64) -> Result<(), SceneError> {
        let key = self.sim().scene().controls.get(index).map(|control| control.path.clone());
        self.said =
            self.edit(&key.unwrap_or_default(), |studio| studio.player.operate(index, value))?;
        Ok(())
    }

    /// Appends to one of the scene's lists.
    pub fn add(&mut self, list: &str, value: Value) -> Result<(), SceneError> {
        self.edit("", |studio| studio.give(Command::Add { list: list.to_owned(), value }))
    }

    /// Takes away an item of a list, or a part of the scene that may be left out.
    pub fn remove(&mut self, path: &str) -> Result<(), SceneError> {
        self.edit("", |studio| studio.take_out(path))?;
        self.said = "Removed".to_owned();
        Ok(())
    }

    /// Removes what is at a path, with the controls that were bound to it.
    pub(crate) fn take_out(&mut self, path: &str) -> Result<(), SceneError> {
        let item = path
            .split_once('.')
            .and_then(|(list, index)| Some((list, index.parse::<usize>().ok()?)));
        let name = item.and_then(|_| self.sim().scene().get(&format!("{path}.name")).ok());
        let by_name = item
            .zip(name.as_ref().and_then(Value::as_str))
            .map(|(item, name)| format!("{}.{name}.", item.0));
        let doomed = [Some(format!("{path}.")), by_name];
        let mut controls = self.sim().scene().controls.clone();
        controls.retain(|control| {
            !doomed.iter().flatten().any(|start| control.path.starts_with(start))
        });
        for control in &mut controls {
            let keys: Vec<&str> = control.path.splitn(3, '.').collect();
            let (Some((list, gone)), [own_list, index, rest]) = (item, &keys[..]) else { continue };
            if let Some(index) =
                index.parse::<usize>().ok().filter(|&i| *own_list == list && i > gone)
            {
                control.path = format!("{list}.{}.{rest}", index - 1);
            }
        }
        // Controls must fit the scene at every moment, so those that change stand aside meanwhile.
        let rebound = controls != self.sim().scene().controls;
        if rebound {
            self.player.set("controls", Value::List(Vec::new()))?;
        }
        self.player.apply(Command::Remove { path: path.to_owned() })?;
        self.item = None;
        if rebound { self.player.set("controls", Value::of(&controls)) } else { Ok(()) }
    }

    /// Adds a part that the scene left out, with values that suit what is in view.
    pub fn enable(&mut self, path: &str) -> Result<(), SceneError> {
        let lens = self.player.lens();
        let value = match path {
            "gravity" => Value::of(&Gravity::new(1.0)),
            "field" => {
                // A fall of some hundred pixels takes a second.
                let pull = 700.0 / (lens.scale * self.sim().speed() * self.sim().speed());
                let pull = if (3.0..30.0).contains(&pull) { 9.82 } else { rounded(pull, 2) };
                Value::of(&Field { acceleration: [0.0, -pull].into() })
            }
            "box" => {
                let room = self.size.map(|pixels| 0.36 * pixels / lens.scale);
                let half = Vec3::new(room[0], room[1], room[1]);
                let [min, max] =
                    [lens.center - half, lens.center + half].map(|corner| self.tidy(corner));
                let (edges, open) = (Edges::Bounce, Default::default());
                Value::of(&Bounds { min, max, edges, restitution: 1.0, open })
            }
            _ => Value::Object(Vec::new()),
        };
        self.set(path, value)
    }

    /// Sets one component of the selected particle's position or velocity, for this run alone.
    pub fn set_motion(
        &mut self,
        velocity: bool,
        axis: usize,
        value: f64,
    ) -> Result<(), SceneError> {
        let Some(index) = self.selected().filter(|_| axis < 3) else { return Ok(()) };
        let particles = self.sim().particles();
        let now = if velocity { &particles.velocity } else { &particles.position }[axis][index];
        let change = Vector::of(Vec3::unit(axis) * (value - now), self.sim().dimensions());
        let (target, none) = (Target::Id(particles.id[index]), Vector::default());
        let (by, velocity) = if velocity { (none, change) } else { (change, none) };
        self.edit("motion", |studio| studio.player.apply(Command::Nudge { target, by, velocity }))
    }

    /// Selects an item of one of the scene's lists by its path, or nothing.
    pub fn select(&mut self, path: &str) {
        let body = path.strip_prefix("bodies.").and_then(|index| index.parse().ok());
        let particles = self.sim().particles();
        let index =
            body.and_then(|body| particles.source.iter().position(|&s| s == Source::Body(body)));
        self.player.selection = index.map(|index| particles.id[index]).into_iter().collect();
        self.item = (index.is_none() && !path.is_empty()).then(|| path.to_owned());
    }

    /// The index of the particle that was selected last.
    pub(crate) fn selected(&self) -> Option<usize> {
        self.player.selection.last().and_then(|&id| self.sim().particles().index_of(id))
    }

    pub(crate) fn is_pinned(&self, index: usize) -> bool {
        self.sim().particles().hold[index] == Hold::Pinned
    }

    /// A point without the digits that lie far below a pixel.
    pub(crate) fn tidy(&self, point: Vec3) -> Vector {
        let grain = libm::pow(10.0, libm::log10(0.5 / self.player.lens().scale).floor());
        let snapped =
            Vec3::from_fn(|axis| rounded((point[axis] / grain).round() * grain, 12) + 0.0);
        Vector::of(snapped, self.sim().dimensions())
    }
}
