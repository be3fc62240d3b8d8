//! What the studio draws over the scene: the ghost, what a tool is about to make, and the keyboard's cursor.

use crate::ghost::Ghost;
use crate::tools::Sketch;
use crate::{Studio, Tool};
use corpuscle::{Hold, Simulation, Source, Vec3};
use corpuscle_view::{Disc, Frame, Lens, Line, Profile, Rgba, faded};

const GHOST: Rgba = [255, 105, 200, 255];
const ACCENT: Rgba = [91, 140, 255, 255];
const BLADE: Rgba = [255, 92, 92, 255];
/// In a larger crowd a ghost's particles are dots, without a tether.
const MOST_RINGS: usize = 400;

/// Marks to add to a frame.
struct Overlay {
    lens: Lens,
    marks: Frame,
}

impl Overlay {
    fn disc(&mut self, at: Vec3, radius: f64, color: Rgba, profile: Profile) {
        if let Some((center, _)) = self.lens.project(at) {
            self.marks.discs.push(Disc { center, radius: radius.min(1e5) as f32, color, profile });
        }
    }

    fn stroke(&mut self, ends: [Vec3; 2], width: f32, color: Rgba) {
        self.marks.add_stroke(&self.lens, ends, width, [color; 2]);
    }

    /// A line through some points, which fades from the first to the last.
    fn path(&mut self, points: &[Vec3], color: Rgba) {
        let longest = 0.4 * f64::from(self.marks.width.max(self.marks.height)) / self.lens.scale;
        for (index, pair) in points.windows(2).enumerate() {
            // A longer piece is a jump across the box.
            if (pair[1] - pair[0]).length() < longest {
                let strength = 0.9 - 0.8 * index as f32 / points.len() as f32;
                self.stroke([pair[0], pair[1]], 1.75, faded(color, strength));
            }
        }
    }

    fn ghost(&mut self, ghost: &Ghost, sim: &Simulation, lag: f64) {
        let (own, real) = (ghost.sim.particles(), sim.particles());
        let shown = |index: usize| own.position.get(index) - own.velocity.get(index) * lag;
        let few = own.len() <= MOST_RINGS;
        for index in 0..own.len() {
            let radius = (own.radius[index] * self.lens.scale).max(6.0);
            match few {
                true => self.disc(shown(index), radius, GHOST, Profile::Ring),
                false => self.disc(shown(index), 1.2, faded(GHOST, 0.7), Profile::Flat),
            }
        }
        for (a, b) in ghost.twins(sim).filter(|_| few) {
            let twin = real.position.get(b) - real.velocity.get(b) * lag;
            self.stroke([shown(a), twin], 1.0, faded(GHOST, 0.3));
        }
        for index in 0..ghost.trail.front().map_or(0, Vec::len).min(own.len()) {
            let earlier = ghost.trail.iter().skip(1).map(|positions| positions[index]);
            self.path(
                &[shown(index)].into_iter().chain(earlier).collect::<Vec<_>>(),
                faded(GHOST, 0.7),
            );
        }
    }

    fn sketch(&mut self, sketch: &Sketch, ink: Rgba) {
        match *sketch {
            Sketch::Body { at, radius, pull, ref path } => {
                self.path(path, ink);
                self.stroke([at, pull], 2.0, faded(ACCENT, 0.8));
                self.disc(at, radius * self.lens.scale, faded(ACCENT, 0.9), Profile::Sphere);
            }
            Sketch::Line(ends) => {
                self.stroke(ends, 3.0, ACCENT);
                ends.into_iter().for_each(|end| self.disc(end, 4.0, ACCENT, Profile::Flat));
            }
            Sketch::Blade(ends) => self.stroke(ends, 2.0, BLADE),
            Sketch::Rectangle([a, b]) => {
                let corners = [a, Vec3 { x: b.x, ..a }, b, Vec3 { x: a.x, ..b }, a];
                corners.windows(2).for_each(|side| self.stroke([side[0], side[1]], 1.5, ACCENT));
            }
            Sketch::Circle(center, radius) => {
                self.disc(center, radius * self.lens.scale, faded(ACCENT, 0.15), Profile::Flat);
                self.disc(center, radius * self.lens.scale, ACCENT, Profile::Ring);
            }
        }
    }

    fn cursor(&mut self, at: [f64; 2], ink: Rgba) {
        let [x, y] = at.map(|pixels| pixels as f32);
        for [right, down] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
            let [from, to] = [4.0, 13.0].map(|reach| [x + right * reach, y + down * reach]);
            self.marks.lines.push(Line { from, to, width: [2.0; 2], color: [ink; 2], lean: 0.0 });
        }
    }
}

impl Studio {
    /// Draws the picture of this moment.
    pub fn frame(&mut self) -> &Frame {
        let [width, height] = self.size.map(|pixels| pixels as f32);
        let ink = self.player.colors()[1];
        // The lens of this frame is known only once the player has drawn it.
        self.player.frame();
        let marks = Frame { width, height, ..Frame::default() };
        let mut overlay = Overlay { lens: self.player.lens(), marks };
        if let Some(ghost) = &self.ghost {
            overlay.ghost(ghost, self.sim(), self.sim().time() - self.player.time());
        }
        self.draw_handles(&mut overlay, ink);
        if let Some(sketch) = self.sketch() {
            overlay.sketch(&sketch, ink);
        }
        if let Some(at) = self.hand.cursor {
            overlay.cursor(at, ink);
        }
        let frame = self.player.last_frame_mut();
        frame.lines.append(&mut overlay.marks.lines);
        frame.discs.append(&mut overlay.marks.discs);
        frame
    }

    /// Pins, emitters, and the wall or spring that is selected.
    fn draw_handles(&self, overlay: &mut Overlay, ink: Rgba) {
        let (sim, tool) = (self.sim(), self.hand.tool);
        let particles = sim.particles();
        for index in (0..particles.len()).filter(|&index| particles.hold[index] == Hold::Pinned) {
            if tool == Tool::Pin || matches!(particles.source[index], Source::Node(..)) {
                let radius = (particles.radius[index] * overlay.lens.scale).max(3.0) + 3.0;
                let color = if tool == Tool::Pin { BLADE } else { faded(ink, 0.6) };
                overlay.disc(particles.position.get(index), radius, color, Profile::Ring);
            }
        }
        for emitter in sim.scene().emitters.iter().filter(|_| tool != Tool::Move) {
            overlay.disc(emitter.position.vec3(), 8.0, faded(ink, 0.7), Profile::Ring);
        }
        for (_, ends) in self.fixtures().filter(|(path, _)| Some(path) == self.item.as_ref()) {
            overlay.stroke(ends, 9.0, faded(ACCENT, 0.4));
            ends.into_iter().for_each(|end| overlay.disc(end, 8.0, ACCENT, Profile::Ring));
        }
    }
}
