//! From pixels to the things that a tool is aimed at.

use crate::Studio;
use corpuscle::{Bond, Source, Vec3};
use corpuscle_view::Lens;

/// Pixels by which a mouse or a finger may miss a line.
const SLOP: [f64; 2] = [5.0, 12.0];
/// A plane seen more nearly edge-on than this is too hard to aim at.
const LEAST_FACING: f64 = 0.2;

type Pixel = [f64; 2];

pub(super) fn distance(a: Pixel, b: Pixel) -> f64 {
    libm::hypot(a[0] - b[0], a[1] - b[1])
}

fn flat([x, y]: Pixel) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

fn gap(point: Vec3, [a, b]: [Vec3; 2]) -> f64 {
    let along = (point - a).dot(b - a) / (b - a).length_squared().max(1e-12);
    (a + (b - a) * along.clamp(0.0, 1.0) - point).length()
}

/// Whether a line in space, as it is drawn, comes within `slop` of the pointer's way.
pub(super) fn meets(lens: &Lens, ends: [Vec3; 2], way: [Pixel; 2], slop: f64) -> bool {
    let [Some(a), Some(b)] = ends.map(|end| lens.project(end)) else { return false };
    let (line, way) = ([a, b].map(|end| flat(end.0.map(f64::from))), way.map(flat));
    let parts = |[a, b]: [Vec3; 2], [c, d]: [Vec3; 2]| {
        (b - a).cross(c - a).z * (b - a).cross(d - a).z < 0.0
    };
    (parts(line, way) && parts(way, line))
        || way.iter().any(|&point| gap(point, line) < slop)
        || line.iter().any(|&point| gap(point, way) < slop)
}

pub(super) fn slop(touch: bool) -> f64 {
    SLOP[usize::from(touch)]
}

impl Studio {
    /// The point of space at a pixel. Among orbits in three dimensions, it lies in their plane.
    pub(super) fn point_at(&self, pixel: Pixel) -> Vec3 {
        let (lens, sim) = (self.player.lens(), self.sim());
        let facing = lens.unproject(pixel, lens.center);
        if sim.dimensions() == 2 || sim.scene().gravity.is_none() {
            return facing;
        }
        let toward_eye = lens.across([1.0, 0.0]).cross(lens.across([0.0, -1.0])) * lens.scale;
        let ray = lens.unproject(pixel, lens.center + toward_eye) - facing;
        let normal = super::orbit::normal(sim);
        match ray.dot(normal) {
            rise if rise.abs() < LEAST_FACING * ray.length() => facing,
            rise => facing + ray * ((lens.center - facing).dot(normal) / rise),
        }
    }

    pub(super) fn ends(&self, bond: &Bond) -> [Vec3; 2] {
        [bond.a, bond.b].map(|end| self.sim().particles().position.get(end))
    }

    /// The emitters, walls and single springs, each with its path and its ends.
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = (String, [Vec3; 2])> {
        let scene = self.sim().scene();
        let emitters = scene.emitters.iter().enumerate();
        let walls = scene.obstacles.iter().enumerate();
        let springs =
            (!scene.springs.is_empty()).then(|| self.sim().springs()).into_iter().flatten();
        (emitters.map(|(i, emitter)| (format!("emitters.{i}"), [emitter.position.vec3(); 2])))
            .chain(
                walls.map(|(i, wall)| {
                    (format!("obstacles.{i}"), [wall.from.vec3(), wall.to.vec3()])
                }),
            )
            .chain(springs.filter_map(|bond| match bond.source {
                Source::Spring(i) => Some((format!("springs.{i}"), self.ends(&bond))),
                _ => None,
            }))
    }

    /// The path of a fixture that the pointer's way meets.
    pub(super) fn fixture_along(&self, way: [Pixel; 2], touch: bool) -> Option<String> {
        let lens = self.player.lens();
        let mut fixtures = self.fixtures();
        fixtures.find(|(_, ends)| meets(&lens, *ends, way, slop(touch) + 3.0)).map(|found| found.0)
    }
}
