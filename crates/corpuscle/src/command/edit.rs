//! The commands that change the scene, and what each change does to the particles that are alive.

use super::hand::EDITS;
use crate::build::{Builder, tick_length};
use crate::scene::{Address, Member, Vector};
use crate::state::Nozzle;
use crate::system::System;
use crate::{Hold, Random, Scene, SceneError, Source, Value, Vec3};
use std::sync::Arc;

type Done = Result<(), SceneError>;

impl System {
    pub(super) fn set(&mut self, path: &str, value: &Value) -> Done {
        let at = self.scene.address(path)?;
        let mut scene = Scene::clone(&self.scene);
        self.make_way(&mut scene, at);
        scene.write(path, value)?;
        scene.dimensions = Some(scene.dimensions() as u8);
        self.edit(scene, at, |builder, old| builder.follow(at, old))?;
        if at.section == "time" && matches!(at.key(), "" | "step") {
            let step = tick_length(self);
            self.state.clock.restart_from_now(step);
        }
        Ok(())
    }

    /// A body is placed either by an orbit or by vectors, so setting the one takes away the other.
    fn make_way(&self, scene: &mut Scene, at: Address) {
        let Some(index) = at.item.filter(|_| at.section == "bodies") else { return };
        let (body, p) = (&mut scene.bodies[index], &self.state.particles);
        if at.key() == "orbit" && body.orbit.is_none() {
            (body.position, body.velocity) = Default::default();
        } else if matches!(at.key(), "position" | "velocity") && body.orbit.take().is_some() {
            let now = self
                .state
                .particle(Member::Body(index))
                .map(|i| [p.position.get(i), p.velocity.get(i)]);
            [body.position, body.velocity] =
                now.unwrap_or_default().map(|v| Vector::of(v, self.dimensions));
        }
    }

    pub(super) fn add(&mut self, list: &str, value: &Value) -> Done {
        let mut scene = Scene::clone(&self.scene);
        let at = scene.append(list, value)?;
        self.edit(scene, at, |builder, _| builder.make(at.section, at.item.unwrap_or(0)))
    }

    pub(super) fn remove(&mut self, path: &str) -> Done {
        let at = self.scene.address(path)?;
        let Some(index) = at.item.filter(|_| at.rest.is_empty()) else {
            return self.set(path, &Value::Null);
        };
        let mut scene = Scene::clone(&self.scene);
        let springs_kept = scene.delete(at.section, index);
        self.edit(scene, at, |builder, _| builder.close_gap(at.section, index, &springs_kept))
    }

    /// Goes over to a changed scene, if it is valid, and lets `follow` bring the state into line.
    fn edit(
        &mut self,
        scene: Scene,
        at: Address,
        follow: impl FnOnce(&mut Builder, &Scene),
    ) -> Done {
        scene.validate()?;
        let scene = Arc::new(scene);
        let looks = matches!(
            at.section,
            "format" | "$schema" | "title" | "description" | "view" | "controls"
        );
        if looks
            || matches!(at.key(), "name" | "color" | "style")
            || (at.section, at.key()) == ("time", "speed")
        {
            self.scene = scene;
            return Ok(());
        }
        self.book(EDITS, None, |system| {
            let old = std::mem::replace(&mut system.scene, scene.clone());
            follow(&mut Builder::new(&scene, &mut system.state), &old);
            if matches!(at.section, "box" | "obstacles" | "collisions") {
                system.state.resting.clear();
            }
            system.follow_scene();
            system.put_in_place();
        });
        Ok(())
    }

    /// Puts driven bodies on their sines, and the rest inside the walls.
    pub fn put_in_place(&mut self) {
        self.forces.drives.place(self.state.clock.time, &mut self.state.particles);
        let (surfaces, p) = (&self.contacts.surfaces, &self.state.particles);
        // One that only rests on a wall is left to the last bit as it is.
        let outside = |&i: &usize| {
            (surfaces.confined(p.position.get(i), 0.99 * p.radius[i]) - p.position.get(i)).length()
                > 0.0
        };
        let strays: Vec<usize> =
            (0..p.len()).filter(|_| !surfaces.walls.is_empty()).filter(outside).collect();
        strays.into_iter().for_each(|i| self.confine(i));
    }
}

impl Builder<'_> {
    fn follow(&mut self, at: Address, old: &Scene) {
        match (at.section, at.item) {
            ("bodies", Some(index)) => self.follow_body(index, at),
            ("lattices", Some(index)) => self.follow_lattice(index, at, old),
            ("clouds", Some(index)) if matches!(at.key(), "count" | "density") => {
                self.refill(index, old)
            }
            ("clouds", Some(index)) => self.remake("clouds", index),
            ("springs", Some(index)) if matches!(at.key(), "" | "between") => {
                self.remake("springs", index)
            }
            ("box", _) if matches!(at.key(), "" | "min" | "max") => {
                let scene = self.scene;
                (0..scene.clouds.len())
                    .filter(|&index| scene.clouds[index].fills_box())
                    .for_each(|index| self.refill(index, old));
            }
            (
                "seed" | "dimensions" | "bodies" | "springs" | "lattices" | "clouds" | "emitters",
                None,
            ) => {
                let state = &mut *self.state;
                state.remove(&(0..state.particles.len() as u32).collect::<Vec<_>>());
                [&mut state.body_ids, &mut state.lattice_ids, &mut state.cloud_ids]
                    .into_iter()
                    .for_each(Vec::clear);
                state.random = Random::new(self.scene.seed, 0);
                self.everything();
            }
            _ => {}
        }
    }

    fn follow_body(&mut self, index: usize, at: Address) {
        let Some(i) = self.state.particle(Member::Body(index)) else { return };
        let (body, (position, velocity)) = (&self.scene.bodies[index], self.placement(index));
        let (p, wanted) = (&mut self.state.particles, |keys: &[&str]| {
            at.key().is_empty() || keys.contains(&at.key())
        });
        // Setting one component leaves the others where the body has got to.
        let component = ["x", "y", "z", "0", "1", "2"]
            .iter()
            .position(|&axis| at.rest.split_once('.').is_some_and(|parts| parts.1 == axis));
        let blend = |old: Vec3, new: Vec3| {
            Vec3::from_fn(|axis| {
                if component.is_none_or(|only| only % 3 == axis) { new[axis] } else { old[axis] }
            })
        };
        if wanted(&["mass"]) {
            p.set_mass(i, body.mass);
        }
        if wanted(&["radius"]) {
            p.radius[i] = body.radius;
        }
        if wanted(&["pinned", "drive"]) {
            p.set_hold(
                i,
                if body.pinned || body.drive.is_some() { Hold::Pinned } else { Hold::Free },
            );
        }
        if wanted(&["position", "orbit"]) {
            p.position.set(i, blend(p.position.get(i), position));
        }
        if wanted(&["velocity", "orbit"]) && p.is_free(i) {
            p.velocity.set(i, blend(p.velocity.get(i), velocity));
        }
    }

    fn follow_lattice(&mut self, index: usize, at: Address, old: &Scene) {
        let (lattice, source) = (&self.scene.lattices[index], Source::Lattice(index as u32));
        match at.key() {
            "mass" | "radius" | "pin" => self.dress_lattice(index, &|key| key == at.key()),
            "nodes" if !at.rest.contains("offset") && !at.rest.contains("velocity") => {
                let (before, after) = (&old.lattices[index].nodes, &lattice.nodes);
                let repinned = !before
                    .iter()
                    .map(|node| (&node.at, node.pinned))
                    .eq(after.iter().map(|node| (&node.at, node.pinned)));
                self.dress_lattice(index, &|key| key == "mass" || (key == "pin" && repinned));
            }
            "rest_ratio" | "damping" | "breaking_strain" => {}
            "stiffness" | "quadratic" | "cubic"
                if old.lattices[index].is_tied() && lattice.is_tied() => {}
            "stiffness" | "quadratic" | "cubic" | "diagonals" => {
                let ends = [0, lattice.count() - 1]
                    .map(|offset| self.state.particle(Member::Lattice(index, offset)));
                match ends {
                    [Some(first), Some(last)] if last - first + 1 == lattice.count() => {
                        self.state.strands.retain(|strand| strand.source != source);
                        self.weave(lattice, first, source);
                    }
                    _ => self.remake("lattices", index),
                }
            }
            _ => self.remake("lattices", index),
        }
    }

    /// Stretches a cloud to its new room and makes up its count, so that the picture does not jump.
    fn refill(&mut self, index: usize, old: &Scene) {
        let (cloud, scene, dimensions) = (&self.scene.clouds[index], self.scene, self.dimensions);
        if self.state.clock.tick == 0 || cloud.total_mass.is_some() {
            return self.remake("clouds", index);
        }
        let members = self.members("clouds", index);
        if let (true, Some(before), Some(after)) = (cloud.fills_box(), &old.bounds, &scene.bounds) {
            let scale = Vec3::from_fn(|axis| {
                if axis < dimensions { after.size()[axis] / before.size()[axis] } else { 0.0 }
            });
            let position = &mut self.state.particles.position;
            for i in members
                .iter()
                .map(|&i| i as usize)
                .filter(|_| before.min != after.min || before.max != after.max)
            {
                let offset = position.get(i) - before.min.vec3();
                position
                    .set(i, after.min.vec3() + Vec3::from_fn(|axis| offset[axis] * scale[axis]));
            }
        }
        let count = cloud.count_in(scene, dimensions);
        self.state.remove(members.get(count..).unwrap_or_default());
        let mut random = Random::new(self.state.random.bits().into(), 1);
        self.add_to_cloud(index, count.saturating_sub(members.len()), &mut random);
    }

    fn members(&self, list: &str, index: usize) -> Vec<u32> {
        (0..)
            .zip(&self.state.particles.source)
            .filter(|entry| entry.1.item() == (list, index))
            .map(|entry| entry.0)
            .collect()
    }

    fn make(&mut self, list: &str, index: usize) {
        match list {
            "bodies" => self.body(index),
            "springs" => self.spring(index),
            "lattices" => self.lattice(index),
            "clouds" => self.cloud(index),
            "emitters" => self.state.nozzles.push(Nozzle::default()),
            _ => {}
        }
    }

    fn unmake(&mut self, list: &str, index: usize) {
        let members = self.members(list, index);
        self.state.remove(&members);
        self.state.strands.retain(|strand| strand.source.item() != (list, index));
    }

    fn remake(&mut self, list: &str, index: usize) {
        self.unmake(list, index);
        self.make(list, index);
        for (spring, ends) in self.scene.springs.iter().map(|spring| &spring.between).enumerate() {
            let inside = |end| match self.names.member(end) {
                Ok(Member::Lattice(group, _)) => (list, index) == ("lattices", group),
                Ok(Member::Cloud(group, _)) => (list, index) == ("clouds", group),
                _ => false,
            };
            if ends.iter().any(inside) {
                self.spring(spring);
            }
        }
    }

    /// Follows the removal of an item from one of the scene's lists.
    fn close_gap(&mut self, list: &str, index: usize, springs_kept: &[bool]) {
        self.unmake(list, index);
        let state = &mut *self.state;
        let renumbered: Vec<u32> = springs_kept
            .iter()
            .scan(0, |next, &kept| Some(std::mem::replace(next, *next + u32::from(kept))))
            .collect();
        state.strands.retain_mut(|strand| match &mut strand.source {
            Source::Spring(spring) => {
                springs_kept[std::mem::replace(spring, renumbered[*spring as usize]) as usize]
            }
            _ => true,
        });
        let sources = state
            .particles
            .source
            .iter_mut()
            .chain(state.strands.iter_mut().map(|strand| &mut strand.source));
        for (own_list, own) in sources.map(Source::item_mut) {
            *own -= u32::from(own_list == list && list != "springs" && *own as usize > index);
        }
        match list {
            "bodies" => _ = state.body_ids.remove(index),
            "lattices" => _ = state.lattice_ids.remove(index),
            "clouds" => _ = state.cloud_ids.remove(index),
            "emitters" => _ = state.nozzles.remove(index),
            _ => {}
        }
    }
}
