//! From space to pixels and back.

use corpuscle::scene::{Target, View};
use corpuscle::{Scene, Simulation, Vec3, Vectors};

/// How far a person has moved the camera from where the scene puts it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub zoom: f64,
    /// In scene lengths.
    pub pan: Vec3,
    /// In degrees.
    pub turn: f64,
    pub tilt: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, pan: Vec3::ZERO, turn: 0.0, tilt: 0.0 }
    }
}

/// A part of space to be seen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Region {
    pub center: Vec3,
    pub half: Vec3,
}

impl Region {
    /// Where the particles are, and where they can be expected to go.
    pub fn around_matter(sim: &Simulation) -> Self {
        let (scene, particles) = (sim.scene(), sim.particles());
        let (mut low, mut high) = (Vec3::from_fn(|_| f64::MAX), Vec3::from_fn(|_| f64::MIN));
        let mut hold = |at: Vec3, reach: f64| {
            low = Vec3::from_fn(|axis| low[axis].min(at[axis] - reach));
            high = Vec3::from_fn(|axis| high[axis].max(at[axis] + reach));
        };
        // A few stragglers of a crowd are left outside.
        let count = particles.len().max(1) as f64;
        let mean = particles.position.iter().fold(Vec3::ZERO, |sum, at| sum + at) * (1.0 / count);
        let usual = particles.position.iter().map(|at| (at - mean).length()).sum::<f64>() / count;
        let furthest = if count > 100.0 { 2.5 * usual } else { f64::INFINITY };
        // Under gravity things go round, so a circle is held.
        let hub = scene
            .gravity
            .is_some()
            .then(|| center_of_mass(sim, &particles.position, 0..particles.len()));
        for (at, &radius) in particles.position.iter().zip(&particles.radius) {
            match hub {
                _ if (at - mean).length() > furthest => {}
                Some(hub) => hold(hub, (at - hub).length() + radius),
                None => hold(at, radius),
            }
        }
        let fall = scene.field_acceleration().length();
        for emitter in &scene.emitters {
            let (speed, life) =
                (emitter.speed.max, emitter.lifetime.map_or(3.0 * sim.speed(), |life| life.max));
            hold(emitter.position.vec3(), speed * life.min(speed / fall));
        }
        for obstacle in &scene.obstacles {
            hold(obstacle.from.vec3(), obstacle.radius);
            hold(obstacle.to.vec3(), obstacle.radius);
        }
        if low.x > high.x {
            (low, high) = (Vec3::ZERO, Vec3::ZERO);
        }
        let half = (high - low) * 0.56;
        let least = if half.length() > 0.0 { 0.2 * half.length() } else { 5.0 };
        Self { center: (low + high) * 0.5, half: Vec3::from_fn(|axis| half[axis].max(least)) }
    }
}

fn center_of_mass(
    sim: &Simulation,
    positions: &Vectors,
    members: impl Iterator<Item = usize>,
) -> Vec3 {
    let (mut moment, mut mass) = (Vec3::ZERO, 0.0);
    for index in members {
        // Tracers count for next to nothing, unless there is nothing else.
        let weight = sim.particles().mass[index].max(1e-150);
        moment += positions.get(index) * weight;
        mass += weight;
    }
    if mass > 0.0 { moment * (1.0 / mass) } else { Vec3::ZERO }
}

/// The point that the view follows, unless there is none or it is gone.
pub(crate) fn followed(sim: &Simulation, positions: &Vectors) -> Option<Vec3> {
    let members = match sim.scene().view.follow.as_ref()? {
        Target::Name(name) if name == View::CENTER_OF_MASS => (0..positions.len()).collect(),
        target => sim.find(target).ok()?,
    };
    (!members.is_empty()).then(|| center_of_mass(sim, positions, members.into_iter()))
}

/// Whether y is the upright axis in three dimensions. If not, z is, as for orbits and galaxies.
pub(crate) fn stands_on_y(scene: &Scene) -> bool {
    scene.bounds.is_some() || scene.field.is_some() || !scene.lattices.is_empty()
}

/// The projection for one frame.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// The point in the middle of the picture.
    pub center: Vec3,
    /// Pixels to a scene length, at the depth of `center`.
    pub scale: f64,
    /// The directions right, up, and toward the eye.
    axes: [Vec3; 3],
    middle: [f64; 2],
    /// One over the distance of the eye; 0 without perspective.
    nearness: f64,
    flat: bool,
}

/// Pixels past which `f32` places a point too coarsely.
const FAR_OUTSIDE: f64 = 4e6;
/// Things that perspective would enlarge more than this are taken to be behind the eye.
const MOST_ENLARGEMENT: f64 = 6.0;

impl Lens {
    /// `seconds` is the time for which the scene has played.
    pub(crate) fn new(
        sim: &Simulation,
        camera: &Camera,
        matter: Region,
        follow: Option<Vec3>,
        [width, height]: [f64; 2],
        seconds: f64,
    ) -> Self {
        let (scene, flat) = (sim.scene(), sim.dimensions() == 2);
        let view = &scene.view;
        let mut axes = [0, 1, 2].map(Vec3::unit);
        let on_y = stands_on_y(scene);
        if !flat {
            let turn = view.turn.unwrap_or(if on_y { 25.0 } else { 0.0 })
                + camera.turn
                + view.spin * seconds;
            let tilt = view.tilt.unwrap_or(if on_y { 18.0 } else { 55.0 }) + camera.tilt;
            let (lean, upright) = if on_y { (-tilt, 1) } else { (tilt, 2) };
            axes = axes.map(|axis| axis.turned(0, lean).turned(upright, turn));
        }
        let boxed = scene
            .bounds
            .as_ref()
            .map(|bounds| Region { center: bounds.center(), half: bounds.size() * 0.5 });
        let Region { center, half } = boxed.unwrap_or(matter);
        let seen = match view.size {
            Some(size) => [size.x, size.y],
            None if flat => [2.0 * half.x, 2.0 * half.y],
            None if boxed.is_some() => [2.1 * half.length(); 2],
            None => [2.0 * half.x.max(half.y).max(half.z); 2],
        };
        let room = |pixels: f64| (pixels - 2.0 * view.margin).max(0.5 * pixels);
        let fitted = view.fill.unwrap_or((room(width) / seen[0]).min(room(height) / seen[1]));
        let scale = camera.zoom * fitted;
        let spare = if view.grounded { room(height) / fitted - seen[1] } else { 0.0 };
        Self {
            center: follow.or(view.center.map(|center| center.vec3())).unwrap_or(center)
                + axes[1] * (0.5 * spare)
                + camera.pan,
            scale,
            axes,
            middle: [0.5 * width, 0.5 * height],
            nearness: if flat { 0.0 } else { view.perspective * scale / (1.8 * width.min(height)) },
            flat,
        }
    }

    pub(crate) fn shifted(self, [right, down]: [f64; 2]) -> Self {
        Self { middle: [self.middle[0] + right, self.middle[1] + down], ..self }
    }

    /// The pixel at which a point is drawn, and by how much its nearness enlarges it.
    /// `None` if it is behind the eye, or very far outside the picture.
    #[inline(always)]
    pub fn project(&self, point: Vec3) -> Option<([f32; 2], f32)> {
        let from_center = point - self.center;
        let (mut right, mut up, mut enlargement) = (from_center.x, from_center.y, 1.0);
        if !self.flat {
            let distance = 1.0 - from_center.dot(self.axes[2]) * self.nearness;
            if distance < 1.0 / MOST_ENLARGEMENT {
                return None;
            }
            enlargement = 1.0 / distance;
            (right, up) = (
                from_center.dot(self.axes[0]) * enlargement,
                from_center.dot(self.axes[1]) * enlargement,
            );
        }
        let (x, y) = (self.middle[0] + right * self.scale, self.middle[1] - up * self.scale);
        (x.abs() + y.abs() < FAR_OUTSIDE).then_some(([x as f32, y as f32], enlargement as f32))
    }

    /// The point that is drawn at a pixel, as far from the eye as `beside`.
    pub fn unproject(&self, [x, y]: [f64; 2], beside: Vec3) -> Vec3 {
        let depth = self.depth(beside);
        let across = self.across([x - self.middle[0], y - self.middle[1]]);
        self.center + across * (1.0 - depth * self.nearness) + self.axes[2] * depth
    }

    /// The displacement that spans so many pixels right and down, at the depth of `center`.
    pub fn across(&self, [right, down]: [f64; 2]) -> Vec3 {
        (self.axes[0] * right - self.axes[1] * down) * (1.0 / self.scale)
    }

    /// How much nearer to the eye than `center` a point is.
    pub fn depth(&self, point: Vec3) -> f64 {
        (point - self.center).dot(self.axes[2])
    }
}
