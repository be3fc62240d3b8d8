//! Lines between particles: springs and links.

use super::{Sight, Spot, Studio};
use crate::color::{faded, mixed, rgb};
use crate::{Frame, Line, Rgba};
use corpuscle::scene::Mark;
use corpuscle::{Vec3, nearest_image};

/// More links than this would only make a blot.
const MOST_LINKS: usize = 1_000_000;
const STRETCHED: Rgba = rgb(0xff5347);
const SQUEEZED: Rgba = rgb(0x3d9bff);

/// Draws lines between particles, the short way round if the box wraps.
struct Joiner<'a> {
    sight: &'a Sight<'a>,
    spots: &'a [Spot],
    wrap: Option<Vec3>,
    width: f32,
    /// Two particles that are fewer pixels apart are not joined across an edge.
    never_across: f32,
}

impl<'a> Joiner<'a> {
    fn new(sight: &'a Sight, spots: &'a [Spot], width: f64) -> Self {
        let wrap = sight.sim.scene().wrap();
        let never_across = match wrap {
            Some(size) if sight.sim.dimensions() == 2 => {
                0.4 * size.x.min(size.y) * sight.lens.scale
            }
            Some(_) => 0.0,
            None => f64::INFINITY,
        };
        Self { sight, spots, wrap, width: width.min(1e3) as f32, never_across: never_across as f32 }
    }

    fn separation(&self, a: usize, b: usize) -> Vec3 {
        nearest_image(self.sight.positions.get(b) - self.sight.positions.get(a), self.wrap)
    }

    #[inline(always)]
    fn join(&self, frame: &mut Frame, a: usize, b: usize, color: impl Fn(Rgba) -> Rgba) {
        let (from, to) = (&self.spots[a], &self.spots[b]);
        let color = [color(from.color), color(to.color)];
        let far_apart =
            (from.at[0] - to.at[0]).abs() + (from.at[1] - to.at[1]).abs() >= self.never_across;
        if from.appears()
            && to.appears()
            && !(far_apart && self.join_across_edge(frame, a, b, color))
        {
            frame.add_line(Line {
                from: from.at,
                to: to.at,
                width: [self.width; 2],
                color,
                lean: 0.0,
            });
        }
    }

    /// If the short way crosses an edge, draws a half from each end.
    fn join_across_edge(&self, frame: &mut Frame, a: usize, b: usize, color: [Rgba; 2]) -> bool {
        let (from, to, short) =
            (self.sight.positions.get(a), self.sight.positions.get(b), self.separation(a, b));
        let crosses = short != to - from;
        if crosses {
            frame.add_stroke(
                &self.sight.lens,
                [from, from + short * 0.5],
                self.width,
                [color[0]; 2],
            );
            frame.add_stroke(&self.sight.lens, [to, to - short * 0.5], self.width, [color[1]; 2]);
        }
        crosses
    }
}

impl Studio {
    pub(super) fn draw_springs(&mut self, sight: &Sight) {
        let view = &sight.sim.scene().view;
        if view.spring_width == 0.0 {
            return;
        }
        let joiner = Joiner::new(sight, &self.spots, view.spring_width);
        let plain = sight.looks.palette.strand(&view.spring_color, 0.36);
        sight.sim.springs().for_each(|bond| {
            let (from, to) = (&self.spots[bond.a], &self.spots[bond.b]);
            let pixels = (from.at[0] - to.at[0]).abs() + (from.at[1] - to.at[1]).abs();
            if pixels < from.radius + to.radius
                && sight.looks.all[from.look as usize].mark == Mark::Sphere
            {
                // Its ends cover it, as they do all the springs of a fine lattice.
                return;
            }
            let strain = match view.strain {
                Some(full) if bond.rest_length > 0.0 => {
                    ((joiner.separation(bond.a, bond.b).length() / bond.rest_length - 1.0) / full)
                        as f32
                }
                _ => 0.0,
            };
            joiner.join(&mut self.frame, bond.a, bond.b, |own| match strain {
                0.0 => plain(own),
                _ => mixed(
                    plain(own),
                    if strain > 0.0 { STRETCHED } else { SQUEEZED },
                    strain.abs().min(1.0),
                ),
            });
        });
    }

    pub(super) fn draw_links(&mut self, sight: &Sight, hover: Option<[f64; 2]>) {
        let scene = sight.sim.scene();
        let view = &scene.view;
        let distance =
            view.link_distance.or(scene.gravity.as_ref().and_then(|gravity| gravity.cutoff));
        let Some(distance) = distance.filter(|_| view.links) else { return };
        let (frame, joiner) = (&mut self.frame, Joiner::new(sight, &self.spots, view.link_width));
        let plain = sight.looks.palette.strand(&view.link_color, 0.5);
        let per_square = 1.0 / (distance * distance);
        self.neighbours.within(
            sight.positions,
            sight.sim.dimensions(),
            distance,
            joiner.wrap,
            |a, b, square| {
                if frame.lines.len() < MOST_LINKS {
                    let strength = 1.0 - ((square * per_square) as f32).sqrt();
                    joiner.join(frame, a, b, |own| faded(plain(own), strength));
                }
            },
        );

        let Some(from) = hover.map(|at| at.map(|pixels| pixels as f32)) else { return };
        for spot in self.spots.iter().filter(|spot| spot.appears()) {
            let (right, down) = (spot.at[0] - from[0], spot.at[1] - from[1]);
            let strength =
                1.0 - (right * right + down * down).sqrt() / (1.5 * view.pointer_reach as f32);
            if strength > 0.0 {
                let color = [[0; 4], faded(plain(spot.color), 2.0 * strength)];
                frame.add_line(Line {
                    from,
                    to: spot.at,
                    width: [joiner.width; 2],
                    color,
                    lean: 0.0,
                });
            }
        }
    }
}
