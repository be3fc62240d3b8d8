//! Changes to how the scene starts, each of which begins a new run.

use crate::Studio;
use crate::size::Size;
use corpuscle::scene::Vector;
use corpuscle::{Scene, SceneError, Simulation, Source};

impl Studio {
    /// Replaces the run by one of another scene, at time 0.
    pub(crate) fn begin_with(&mut self, scene: Scene) -> Result<(), SceneError> {
        Size::of(&scene)?;
        let fresh = Simulation::new(scene)?;
        self.hand.drop_gesture();
        self.player.travel(|sim| *sim = fresh);
        self.player.selection.clear();
        self.player.restart();
        self.item = None;
        self.branch();
        Ok(())
    }

    /// Makes the bodies as they are now the ones that the scene starts with.
    pub fn start_here(&mut self) -> Result<(), SceneError> {
        self.edit("", |studio| {
            let mut alive = vec![false; studio.sim().scene().bodies.len()];
            studio.living_bodies().for_each(|(body, _)| alive[body] = true);
            for body in (0..alive.len()).rev().filter(|&body| !alive[body]) {
                studio.take_out(&format!("bodies.{body}"))?;
            }
            let (sim, p) = (studio.sim(), studio.sim().particles());
            let mut scene = sim.scene().clone();
            for (body, index) in studio.living_bodies() {
                let body = &mut scene.bodies[body];
                (body.mass, body.radius) = (p.mass[index], p.radius[index]);
                if body.drive.is_none() {
                    [body.position, body.velocity] = [&p.position, &p.velocity]
                        .map(|all| Vector::of(all.get(index), sim.dimensions()));
                    body.orbit = None;
                }
            }
            studio.said = "The scene now starts from here".to_owned();
            studio.begin_with(scene)
        })
    }

    /// The place in the scene of each body that is alive, and the index of its particle.
    fn living_bodies(&self) -> impl Iterator<Item = (usize, usize)> {
        let sources = self.sim().particles().source.iter().enumerate();
        sources.filter_map(|(index, source)| match source {
            Source::Body(body) => Some((*body as usize, index)),
            _ => None,
        })
    }

    /// Gives the scene a third dimension, with a box as deep as it is high, or flattens it.
    pub fn set_spatial(&mut self, spatial: bool) -> Result<(), SceneError> {
        let mut scene = self.sim().scene().clone();
        scene.dimensions = Some(2 + u8::from(spatial));
        if !spatial {
            flatten(&mut scene);
        } else if let Some(bounds) = &mut scene.bounds {
            let half = 0.5 * bounds.size().y;
            bounds.min.z.get_or_insert(-half);
            bounds.max.z.get_or_insert(half);
        }
        self.edit("", |studio| studio.begin_with(scene))
    }
}

fn flatten(scene: &mut Scene) {
    let bounds = scene.bounds.iter_mut().flat_map(|b| [&mut b.min, &mut b.max]);
    let bodies = scene.bodies.iter_mut().flat_map(|b| [&mut b.position, &mut b.velocity]);
    let lattices = scene.lattices.iter_mut().flat_map(|l| [&mut l.origin, &mut l.velocity]);
    let emitters = scene.emitters.iter_mut().flat_map(|e| [&mut e.position, &mut e.spread]);
    let walls = scene.obstacles.iter_mut().flat_map(|wall| [&mut wall.from, &mut wall.to]);
    let clouds = scene.clouds.iter_mut().flat_map(|cloud| {
        (cloud.thickness, cloud.tilt) = Default::default();
        cloud.center.iter_mut().chain(&mut cloud.size).chain([&mut cloud.velocity])
    });
    let field = scene.field.iter_mut().map(|field| &mut field.acceleration);
    let matter = bodies.chain(lattices).chain(emitters).chain(clouds);
    let rest = bounds.chain(walls).chain(field).chain(&mut scene.view.center);
    matter.chain(rest).for_each(|vector| vector.z = None);
}
