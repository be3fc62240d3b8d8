//! The tools that change what is there: pin, place, cut and erase.

use super::aim::{meets, slop};
use super::{Stroke, Tool};
use crate::Studio;
use corpuscle::scene::Node;
use corpuscle::{Command, SceneError, Source, Target, Value};

type Done = Result<(), SceneError>;

/// Springs or particles that one move of the pointer takes.
const MOST_AT_ONCE: usize = 400;

impl Studio {
    /// A pin in a body or a lattice is part of the scene, so it outlasts a restart.
    pub(super) fn toggle_pin(&mut self, stroke: &Stroke) -> Done {
        let Some(id) = stroke.anchor else { return Ok(()) };
        let Some(index) = self.sim().particles().index_of(id) else { return Ok(()) };
        let pinned = !self.is_pinned(index);
        self.said = if pinned { "Pinned" } else { "Freed" }.to_owned();
        match (self.sim().particles().source[index], self.cell_of(index)) {
            (Source::Body(body), _) => {
                self.player.set(&format!("bodies.{body}.pinned"), pinned.into())
            }
            (Source::Node(lattice, node), _) => {
                self.player.set(&format!("lattices.{lattice}.nodes.{node}.pinned"), pinned.into())
            }
            (Source::Lattice(lattice), Some(at)) => {
                let mut nodes = self.sim().scene().lattices[lattice as usize].nodes.clone();
                nodes.push(Node { at, pinned: Some(pinned), ..Node::default() });
                self.player.set(&format!("lattices.{lattice}.nodes"), Value::of(&nodes))
            }
            _ => {
                self.altered = true;
                self.player.apply(Command::Pin { target: Target::Id(id), pinned })
            }
        }
    }

    /// The column and row of a particle of a named lattice.
    fn cell_of(&self, index: usize) -> Option<Vec<u32>> {
        let Target::Name(address) = self.sim().address(index)? else { return None };
        let (_, cell) = address.strip_suffix(']')?.rsplit_once('[')?;
        cell.split(',').map(|number| number.parse().ok()).collect()
    }

    pub(super) fn place(&mut self, stroke: &Stroke) -> Done {
        self.choose_tool(Tool::Move, self.hand.weight);
        let Some(index) = self.selected() else { return Ok(()) };
        let (to, particles) = (self.tidy(self.point_at(stroke.at)), self.sim().particles());
        match particles.source[index] {
            Source::Body(body) => {
                self.player.set(&format!("bodies.{body}.position"), Value::of(&to))
            }
            _ => self.player.apply(Command::Move { target: Target::Id(particles.id[index]), to }),
        }?;
        self.said = self.player.describe_selection();
        Ok(())
    }

    pub(super) fn cut_along(&mut self, way: [[f64; 2]; 2], touch: bool) -> Done {
        let (lens, ids) = (self.player.lens(), &self.sim().particles().id);
        let (mut singles, mut cuts) = (Vec::new(), Vec::new());
        let met = self
            .sim()
            .springs()
            .filter(|bond| meets(&lens, self.ends(bond), way, 0.5 * slop(touch)));
        for bond in met.take(MOST_AT_ONCE) {
            match bond.source {
                Source::Spring(spring) => singles.push(spring),
                _ => cuts.push([bond.a, bond.b].map(|end| Target::Id(ids[end]))),
            }
        }
        if singles.len() + cuts.len() > 0 {
            (self.altered, self.said) = (true, "Cut".to_owned());
        }
        // From the last, so that the others keep their numbers.
        singles.sort_unstable();
        singles.iter().rev().try_for_each(|spring| self.take_out(&format!("springs.{spring}")))?;
        cuts.into_iter().try_for_each(|between| self.player.apply(Command::Cut { between }))
    }

    pub(super) fn erase_along(&mut self, way: [[f64; 2]; 2], touch: bool) -> Done {
        let (lens, p) = (self.player.lens(), self.sim().particles());
        let reach = |index: usize| slop(touch) + (p.radius[index] * lens.scale).max(3.0);
        let met = (0..p.len()).filter(|&i| meets(&lens, [p.position.get(i); 2], way, reach(i)));
        let ids: Vec<u64> = met.take(MOST_AT_ONCE).map(|index| p.id[index]).collect();
        self.erase(&ids)?;
        while let Some(path) = self.fixture_along(way, touch) {
            self.take_out(&path)?;
            self.said = "Erased".to_owned();
        }
        Ok(())
    }

    /// A body is taken out of the scene, so that it stays away after a restart.
    pub(super) fn erase(&mut self, ids: &[u64]) -> Done {
        for &id in ids {
            let Some(index) = self.sim().particles().index_of(id) else { continue };
            match self.sim().particles().source[index] {
                Source::Body(_) => self.take_out(&self.path_of(index))?,
                _ => self.player.apply(Command::Erase { target: Target::Id(id) })?,
            }
            (self.altered, self.said) = (true, "Erased".to_owned());
        }
        Ok(())
    }
}
