//! What helps to read a picture: the grid, walls, arrows, names and the selection.

use super::{Sight, Spot};
use crate::camera::stands_on_y;
use crate::color::{faded, tones};
use crate::{Disc, Frame, Label, Line, Profile, short_number};
use corpuscle::Vec3;
use corpuscle::scene::{Edges, Tone};

/// The least pixels between two lines of the grid.
const GRID_PIXELS: f64 = 56.0;
const MOST_LABELS: usize = 300;

/// A grid whose spacing is 1, 2 or 5 times a power of ten, with a bar that tells it.
pub(super) fn grid(sight: &Sight, frame: &mut Frame) {
    let (scene, lens, ink) = (sight.sim.scene(), &sight.lens, sight.looks.palette.ink);
    if !scene.view.grid {
        return;
    }
    let least = GRID_PIXELS / lens.scale;
    let power = libm::pow(10.0, libm::log10(least).floor());
    let spacing =
        power * [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= least).unwrap_or(10.0);
    let pixels = (spacing * lens.scale) as f32;
    if !pixels.is_normal() {
        return;
    }
    let spatial = sight.sim.dimensions() == 3;
    let floor = spatial && stands_on_y(scene);
    let plane = if floor { [0, 2] } else { [0, 1] };
    let mut middle = Vec3::from_fn(|axis| (lens.center[axis] / spacing + 0.5).floor() * spacing);
    middle[3 - plane[1]] =
        scene.bounds.as_ref().filter(|_| floor).map_or(0.0, |bounds| bounds.min.y);
    let count = (0.5 * frame.width.max(frame.height) / pixels) as i32 + 2;
    for [across, along] in [plane, [plane[1], plane[0]]] {
        for line in -count..=count {
            let start = middle + Vec3::unit(across) * (f64::from(line) * spacing);
            let is_axis = start[across].abs() < 0.5 * spacing;
            // In space the grid fades out, since it cannot reach the edges.
            let nearness =
                if spatial { 1.6 * (1.0 - line.abs() as f32 / count as f32) } else { 1.0 };
            let color = faded(ink, nearness * if is_axis { 0.2 } else { 0.08 });
            for reach in [-count, count] {
                let end = start + Vec3::unit(along) * (f64::from(reach) * spacing);
                frame.add_stroke(
                    lens,
                    [start, end],
                    1.0,
                    [color, if spatial { [0; 4] } else { color }],
                );
            }
        }
    }
    let (right, y, color) = (frame.width - 16.0, frame.height - 14.0, faded(ink, 0.7));
    frame.add_line(Line {
        from: [right - pixels, y],
        to: [right, y],
        width: [2.0; 2],
        color: [color; 2],
        lean: 0.0,
    });
    frame.labels.push(Label { at: [right - pixels, y - 7.0], text: short_number(spacing), color });
}

/// The sides of the box that particles meet, and the obstacles.
pub(super) fn walls(sight: &Sight, frame: &mut Frame) {
    let (scene, lens, palette) = (sight.sim.scene(), &sight.lens, &sight.looks.palette);
    let solid =
        scene.bounds.as_ref().filter(|bounds| matches!(bounds.edges, Edges::Bounce | Edges::Wrap));
    if let Some(bounds) = solid.filter(|_| scene.view.fill.is_none()) {
        let dimensions = sight.sim.dimensions();
        let color = [faded(palette.ink, if bounds.edges == Edges::Bounce { 0.3 } else { 0.12 }); 2];
        let corner = |bits: usize| {
            Vec3::from_fn(|axis| [bounds.min, bounds.max][bits >> axis & 1].vec3()[axis])
        };
        for bits in 0..1 << dimensions {
            for along in (0..dimensions).filter(|along| bits >> along & 1 == 0) {
                let closed =
                    |axis: usize| axis != along && bounds.span(axis)[bits >> axis & 1].is_finite();
                if (0..dimensions).any(closed) {
                    frame.add_stroke(lens, [corner(bits), corner(bits | 1 << along)], 1.25, color);
                }
            }
        }
    }
    for obstacle in &scene.obstacles {
        let plain = crate::color::mixed(palette.background, palette.ink, 0.6);
        let color = palette
            .resolve(tones(obstacle.color.as_ref()).map_or(Tone::Own, |tones| tones[0]), plain);
        let ends = [obstacle.from.vec3(), obstacle.to.vec3()].map(|end| lens.project(end));
        let [Some((from, near)), Some((to, far))] = ends else { continue };
        let radius = [near, far].map(|enlargement| {
            ((obstacle.radius * lens.scale) as f32 * enlargement).clamp(1.25, 1e6)
        });
        frame.add_line(Line {
            from,
            to,
            width: radius.map(|radius| 2.0 * radius),
            color: [color; 2],
            lean: 0.0,
        });
        for (center, radius) in [(from, radius[0]), (to, radius[1])] {
            frame.discs.push(Disc { center, radius, color, profile: Profile::Flat });
        }
    }
}

/// Arrows and names.
pub(super) fn notes(sight: &Sight, spots: &[Spot], frame: &mut Frame) {
    let looks = sight.looks;
    if !looks.all.iter().any(|look| look.label || look.arrow > 0.0) {
        return;
    }
    for (index, spot) in spots.iter().enumerate().filter(|(_, spot)| spot.appears()) {
        let look = &looks.all[spot.look as usize];
        let tip =
            sight.positions.get(index) + sight.sim.particles().velocity.get(index) * look.arrow;
        if let Some((tip, _)) = sight.lens.project(tip).filter(|_| look.arrow > 0.0) {
            arrow(spot, tip, frame);
        }
        let [x, y] = spot.at;
        let seen = (0.0..frame.width).contains(&x) && (0.0..frame.height).contains(&y);
        let Some(name) = sight.sim.name(index).filter(|_| look.label && seen) else { continue };
        // A name gives way to an earlier one that it would cover.
        let at = [x + 0.8 * spot.radius + 5.0, y - 0.8 * spot.radius - 2.0];
        let length = |text: &str| 0.55 * Label::SIZE * text.len() as f32;
        let covers = |other: &Label| {
            (other.at[1] - at[1]).abs() < Label::SIZE
                && (-length(&other.text)..length(name)).contains(&(other.at[0] - at[0]))
        };
        if frame.labels.len() < MOST_LABELS && !frame.labels.iter().any(covers) {
            frame.labels.push(Label {
                at,
                text: name.to_owned(),
                color: faded(looks.palette.ink, 0.8),
            });
        }
    }
}

fn arrow(spot: &Spot, tip: [f32; 2], frame: &mut Frame) {
    let (right, down) = (tip[0] - spot.at[0], tip[1] - spot.at[1]);
    let length = (right * right + down * down).sqrt();
    if length < 1.0 {
        return;
    }
    let (head, color) = ((0.4 * length).min(9.0), [spot.color; 2]);
    let neck = [tip[0] - right * head / length, tip[1] - down * head / length];
    frame.add_line(Line { from: spot.at, to: neck, width: [1.5; 2], color, lean: 0.0 });
    frame.add_line(Line { from: neck, to: tip, width: [0.8 * head, 0.0], color, lean: 0.0 });
}

/// A ring around each selected particle.
pub(super) fn rings(sight: &Sight, spots: &[Spot], selection: &[u64], frame: &mut Frame) {
    let selected = selection.iter().filter_map(|&id| sight.sim.particles().index_of(id));
    for spot in selected.map(|index| &spots[index]).filter(|spot| spot.appears()) {
        let color = sight.looks.palette.ink;
        frame.discs.push(Disc {
            center: spot.at,
            radius: spot.radius + 3.5,
            color,
            profile: Profile::Ring,
        });
    }
}
