//! Trails, which thin and fade from each particle back along its way.

use super::{Sight, Spot, Studio};
use crate::color::faded;
use crate::motion::{Matcher, is_jump, longest_move};
use crate::trails::{History, Trails};
use crate::{Frame, Line, Rgba};
use corpuscle::Vec3;

/// Pieces shorter than this many pixels are joined to the next.
const SHORTEST_PIECE: f32 = 2.0;

/// Draws one particle's trail.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    index: usize,
    /// The last position passed, and its age as a share of the trail.
    position: Vec3,
    age: f32,
    /// The last point drawn, and its age.
    at: [f32; 2],
    drawn_age: f32,
    /// From the start of the last piece to its end.
    heading: [f32; 2],
    color: Rgba,
    width: f32,
}

impl Pen {
    #[inline(always)]
    fn new(sight: &Sight, index: usize, spot: &Spot) -> Self {
        let width = sight.looks.all[spot.look as usize]
            .trail_width
            .unwrap_or(if spot.radius < 2.5 { 1.2 * spot.radius } else { 3.0 });
        let position = sight.positions.get(index);
        Self {
            index,
            position,
            age: 0.0,
            at: spot.at,
            drawn_age: 0.0,
            heading: [0.0; 2],
            color: spot.color,
            width,
        }
    }

    /// Draws on to an earlier position. Returns whether the trail goes on from there.
    #[inline(always)]
    fn draw_to(
        &mut self,
        sight: &Sight,
        frame: &mut Frame,
        mut position: Vec3,
        mut age: f32,
    ) -> bool {
        if age > 1.0 {
            position = self.position
                + (position - self.position) * f64::from((1.0 - self.age) / (age - self.age));
            age = 1.0;
        }
        (self.position, self.age) = (position, age);
        let Some((to, _)) = sight.lens.project(position) else { return false };
        if (to[0] - self.at[0]).abs() + (to[1] - self.at[1]).abs() >= SHORTEST_PIECE {
            let color = |age: f32| faded(self.color, 0.75 * (1.0 - age) * (1.0 - 0.6 * age));
            let width = |age: f32| self.width * (1.0 - 0.6 * age);
            let (width, color) =
                ([width(self.drawn_age), width(age)], [color(self.drawn_age), color(age)]);
            let heading = [to[0] - self.at[0], to[1] - self.at[1]];
            frame.add_line(Line { from: self.at, to, width, color, lean: self.lean(heading) });
            (self.at, self.drawn_age, self.heading) = (to, age, heading);
        }
        age < 1.0
    }

    /// Square ends would leave a wedge open at each bend. One that is too sharp to mitre keeps them.
    #[inline(always)]
    fn lean(&self, [x, y]: [f32; 2]) -> f32 {
        let [last_x, last_y] = self.heading;
        let (ahead, aside) = (x * last_x + y * last_y, y * last_x - x * last_y);
        let room = (x.abs() + y.abs()) / (self.width + 2.0);
        if aside.abs() < ahead * if room < 0.5 { room } else { 0.5 } { aside / ahead } else { 0.0 }
    }

    /// Draws a straight streak back along the velocity, no further than to the time `since` or to the birth.
    #[inline(always)]
    fn streak(mut self, sight: &Sight, frame: &mut Frame, history: &History, since: f64) {
        let particles = sight.sim.particles();
        let born = particles.born[self.index];
        let span = sight.time - if born > since { born } else { since };
        if span > 0.0 {
            let start = self.position - particles.velocity.get(self.index) * span;
            self.draw_to(sight, frame, start, span as f32 / history.lasts as f32);
        }
    }
}

impl Studio {
    #[inline(never)]
    pub(super) fn draw_trails(&mut self, sight: &Sight, trails: &Trails) {
        let (particles, longest) = (sight.sim.particles(), longest_move(sight.sim));
        let (frame, pens) = (&mut self.frame, &mut self.pens);
        for (trail, history) in trails.0.iter().enumerate() {
            let has_trail = |spot: &Spot| {
                spot.appears() && sight.looks.all[spot.look as usize].trail == Some(trail)
            };
            let members = self.spots.iter().enumerate().filter(|(_, spot)| has_trail(spot));
            if history.notes.is_empty() {
                let since = history.since.max(sight.time - history.lasts);
                members.for_each(|(index, spot)| {
                    Pen::new(sight, index, spot).streak(sight, frame, history, since)
                });
                continue;
            }
            pens.clear();
            pens.extend(members.map(|(index, spot)| Pen::new(sight, index, spot)));
            for note in history.notes.iter().filter(|note| note.time < sight.time) {
                let age = ((sight.time - note.time) / history.lasts) as f32;
                let mut noted = Matcher::new(&note.ids);
                pens.retain_mut(|pen| {
                    let found = noted
                        .find(particles.id[pen.index])
                        .filter(|_| particles.born[pen.index] <= note.time);
                    let Some(position) = found.map(|place| note.positions[place] + sight.origin)
                    else {
                        if pen.age == 0.0 {
                            pen.streak(sight, frame, history, note.time);
                        }
                        return false;
                    };
                    if is_jump(position - pen.position, longest) {
                        // The trail goes on at the other side.
                        let Some((at, _)) = sight.lens.project(position) else { return false };
                        *pen = Pen { position, age, at, drawn_age: age, ..*pen };
                        return age < 1.0;
                    }
                    pen.draw_to(sight, frame, position, age)
                });
            }
        }
    }
}
