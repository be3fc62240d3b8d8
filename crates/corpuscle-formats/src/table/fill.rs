//! Puts a table's bodies into a scene.

use std::collections::HashMap;

use corpuscle::scene::{Body, Constant, Gravity};
use corpuscle::{Scene, SceneError, Simulation, limits};

use super::{Column, Table, TableError};

/// So many bodies can have trails and labels, and still be told apart.
const FEW_BODIES: usize = 30;
const TRAIL_SECONDS: f64 = 2.0;

impl Table {
    /// Bodies that come from arrays, without colours or pins, and perhaps without radii.
    pub fn of(bodies: Vec<Body>, has_radii: bool) -> Self {
        let columns = Vec::from_iter(has_radii.then_some(Column::Radius));
        Self { bodies, notes: Vec::new(), units: None, columns, lines: Vec::new() }
    }

    /// A scene in which the bodies attract each other: in the header's units, or else with G = 1.
    pub fn into_scene(self) -> Result<Scene, TableError> {
        let mut scene = self.empty_scene();
        self.fill(&mut scene).validate(&mut scene)??;
        dress(&mut scene);
        Ok(scene)
    }

    /// The scene of [`Table::into_scene`], before it has the bodies.
    pub fn empty_scene(&self) -> Scene {
        let g = self.units.map_or(Constant::Value(1.0), Constant::Units);
        Scene { gravity: Some(Gravity { g, ..Gravity::new(1.0) }), ..Scene::default() }
    }

    /// Puts the bodies in place of the scene's. One with the name of a body that it replaces keeps that body's
    /// style and drive, and its radius, colour and pin where the table has no column for them.
    pub fn fill(mut self, scene: &mut Scene) -> Filled {
        let was_spatial = scene.dimensions() == 3;
        let lacks = |column| !self.columns.contains(&column);
        let named: HashMap<&str, &Body> =
            scene.bodies.iter().filter_map(|b| Some((b.name.as_deref()?, b))).collect();
        for body in &mut self.bodies {
            let Some(old) = body.name.as_deref().and_then(|name| named.get(name)) else { continue };
            (body.style, body.drive) = (old.style.clone(), old.drive.clone());
            if lacks(Column::Radius) {
                body.radius = old.radius;
            }
            if lacks(Column::Color) {
                body.color.clone_from(&old.color);
            }
            if lacks(Column::Pinned) {
                body.pinned = old.pinned;
            }
        }
        scene.bodies = self.bodies;
        if was_spatial && scene.dimensions() == 2 {
            scene.dimensions = Some(3);
        }
        Filled { lines: self.lines }
    }
}

/// Gives a few bodies labels and trails, where the view does not say otherwise.
pub fn dress(scene: &mut Scene) {
    if scene.bodies.len() <= FEW_BODIES
        && let Ok(sim) = Simulation::new(scene.clone())
    {
        let style = &mut scene.view.style;
        style.trail.get_or_insert((TRAIL_SECONDS * sim.speed()).min(limits::MAGNITUDE));
        style.label.get_or_insert(true);
    }
}

/// Remembers which line of a table each body of a scene came from.
pub struct Filled {
    lines: Vec<usize>,
}

impl Filled {
    /// Validates the scene: the outer error is the table's, the inner one the rest of the scene's. A view or
    /// controls that were made for the bodies that are gone give way to the defaults.
    pub fn validate(&self, scene: &mut Scene) -> Result<Result<(), SceneError>, TableError> {
        loop {
            let Err(error) = scene.validate() else { return Ok(Ok(())) };
            let mut path = error.path.splitn(3, '.');
            match path.next() {
                Some("view") if scene.view != Default::default() => scene.view = Default::default(),
                Some("controls") if !scene.controls.is_empty() => scene.controls.clear(),
                Some("bodies") => {
                    let Some(line) = path.next().and_then(|index| self.line(index)) else {
                        return Ok(Err(error));
                    };
                    let message = match error
                        .message
                        .rsplit_once("bodies.")
                        .map(|(start, i)| (start, self.line(i)))
                    {
                        Some((start, Some(other))) => format!("{start}the body on line {other}"),
                        _ => error.message.clone(),
                    };
                    return Err(TableError::new(
                        line,
                        format!("{}: {message}", path.next().unwrap_or("body")),
                    ));
                }
                _ => return Ok(Err(error)),
            }
        }
    }

    fn line(&self, index: &str) -> Option<usize> {
        self.lines.get(index.parse::<usize>().ok()?).copied()
    }
}

impl From<SceneError> for TableError {
    fn from(error: SceneError) -> Self {
        Self::new(None, error.to_string())
    }
}
