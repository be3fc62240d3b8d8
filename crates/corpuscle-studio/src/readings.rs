//! What the panels show.

use crate::{Plot, Studio, Tool};
use corpuscle::scene::{Shading, Vector, View};
use corpuscle::{Source, Target, Value};
use corpuscle_view::css_color;
use serde::Serialize;

/// Items of one list that the outline names, and rows on a page of the table of bodies.
const MOST_LISTED: usize = 100;
const PAGE: usize = 25;

/// What every frame tells.
#[derive(Serialize)]
pub struct Status {
    pub playing: bool,
    pub seeking: bool,
    /// Whether a link's recording has yet to end.
    pub replaying: bool,
    pub time: f64,
    pub tick: u64,
    pub last_tick: u64,
    /// The share of the asked speed that play keeps.
    pub pace: f64,
    pub count: usize,
    pub dimensions: usize,
    /// Changes whenever the scene may have.
    pub revision: String,
    pub edits: u64,
    pub altered: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub tool: Tool,
    /// The path and the id of what is selected.
    pub selected: Option<(String, Option<u64>)>,
    /// The ghost's path and value, and why it has stopped.
    pub ghost: Option<(String, Value, Option<String>)>,
    pub background: String,
    pub said: String,
}

/// The scene without the items of its lists.
#[derive(Serialize)]
pub struct Outline {
    title: String,
    description: String,
    controls: Value,
    /// Each list's name and length, and the names of its first items.
    lists: Vec<(&'static str, usize, Vec<Option<String>>)>,
    /// The optional parts that are there, and the switches of the view that are on.
    on: Vec<&'static str>,
    color_by: Shading,
    follow: Option<String>,
    /// The plot that tells most about this scene, if it is not the energy.
    featured: Option<Plot>,
    warnings: Vec<String>,
}

/// The exact state of the run.
#[derive(Serialize)]
pub struct Vitals {
    pub tick: u64,
    pub hash: String,
    pub error: f64,
    pub springs: usize,
}

/// A particle as it is now.
#[derive(Serialize)]
pub struct Particle {
    pub path: String,
    pub name: Option<String>,
    pub mass: f64,
    pub position: Vector,
    pub velocity: Vector,
    /// What it goes round, and its semi-major axis, eccentricity and period.
    pub orbit: Option<(String, [f64; 3])>,
}

impl Studio {
    pub fn status(&mut self) -> Status {
        let background = css_color(self.player.colors()[0]);
        let (said, sim) = (std::mem::take(&mut self.said), self.sim());
        let particle = self.selected().map(|i| (self.path_of(i), Some(sim.particles().id[i])));
        Status {
            playing: self.player.playing(),
            seeking: self.timeline.goal.is_some(),
            replaying: self.timeline.pause_at.is_some(),
            time: sim.time(),
            tick: sim.tick(),
            last_tick: self.last_tick(),
            pace: self.timeline.pace,
            count: sim.particles().len(),
            dimensions: sim.dimensions(),
            revision: format!("{}.{}", self.edits, sim.revision()),
            edits: self.edits,
            altered: self.altered,
            can_undo: !self.undo.before.is_empty(),
            can_redo: !self.undo.after.is_empty(),
            tool: self.hand.tool,
            selected: particle.or(self.item.clone().map(|path| (path, None))),
            ghost: self
                .ghost
                .as_ref()
                .map(|g| (g.path.clone(), g.value.clone(), g.failure.clone())),
            background,
            said,
        }
    }

    pub fn outline(&self) -> Outline {
        let (scene, styles) = (self.sim().scene(), self.styles());
        macro_rules! lists {
            ($($list:ident),*) => { vec![$((
                stringify!($list),
                scene.$list.len(),
                scene.$list.iter().take(MOST_LISTED).map(|item| item.name.clone()).collect(),
            )),*] };
        }
        let styles = || styles.iter().map(|entry| entry.1);
        let switches = [
            ("gravity", scene.gravity.is_some()),
            ("field", scene.field.is_some()),
            ("collisions", scene.collisions.is_some()),
            ("lennard_jones", scene.lennard_jones.is_some()),
            ("box", scene.bounds.is_some()),
            ("grid", scene.view.grid),
            ("strain", scene.view.strain.is_some()),
            ("vectors", styles().any(|style| style.arrow.is_some_and(|time| time > 0.0))),
            ("trails", styles().any(|style| style.trail.is_some_and(|time| time > 0.0))),
            ("labels", styles().any(|style| style.label == Some(true))),
        ];
        Outline {
            title: scene.title.clone(),
            description: scene.description.clone(),
            controls: Value::of(&scene.controls),
            lists: lists!(bodies, springs, lattices, clouds, emitters, obstacles, controls),
            on: switches.into_iter().filter(|switch| switch.1).map(|switch| switch.0).collect(),
            color_by: styles().find_map(|style| style.color_by).unwrap_or(Shading::Own),
            follow: scene.view.follow.as_ref().map(|target| match target {
                Target::Name(name) if name == View::CENTER_OF_MASS => name.clone(),
                _ => "selection".to_owned(),
            }),
            featured: crate::plots::featured(self.sim()),
            warnings: self.sim().warnings(),
        }
    }

    pub fn vitals(&mut self) -> Vitals {
        let sim = self.player.sim_mut();
        let (hash, springs) = (sim.hash().to_string(), sim.springs().count());
        Vitals { tick: sim.tick(), hash, error: sim.ledger().error, springs }
    }

    /// The path of the item that the particle at an index comes from.
    pub(crate) fn path_of(&self, index: usize) -> String {
        let (list, item) = self.sim().particles().source[index].item();
        format!("{list}.{item}")
    }

    fn particle(&self, index: usize) -> Particle {
        let (sim, particles) = (self.sim(), self.sim().particles());
        Particle {
            path: self.path_of(index),
            name: sim.name(index).map(str::to_owned),
            mass: particles.mass[index],
            position: Vector::of(particles.position.get(index), sim.dimensions()),
            velocity: Vector::of(particles.velocity.get(index), sim.dimensions()),
            orbit: None,
        }
    }

    /// A page of the bodies that are alive.
    pub fn bodies(&self, page: usize) -> Vec<Particle> {
        let sources = self.sim().particles().source.iter().enumerate();
        let bodies = sources.filter(|(_, source)| matches!(source, Source::Body(_)));
        bodies
            .skip(page.saturating_mul(PAGE))
            .take(PAGE)
            .map(|(index, _)| self.particle(index))
            .collect()
    }

    pub fn selected_particle(&self) -> Option<Particle> {
        let index = self.selected()?;
        let orbit = crate::tools::orbit_of(self.sim(), index).map(|(around, elements)| {
            (around, [elements.semi_major_axis, elements.eccentricity, elements.period])
        });
        Some(Particle { orbit, ..self.particle(index) })
    }
}
