//! New things, each sized to the picture and timed to the speed of play.

use super::aim::{distance, meets};
use super::{Stroke, Tool, Weight, orbit};
use crate::Studio;
use corpuscle::scene::{Body, Cloud, Emitter, Lattice, Obstacle, Shape, Spring, Style, Vector};
use corpuscle::{Command, SceneError, Source, Target, Value, Vec3};
use corpuscle_view::{rounded, short_number};
use serde::Serialize;

type Done = Result<(), SceneError>;

/// A pull of one pixel launches at so many pixels a second.
const LAUNCH: f64 = 1.6;
const LATTICE_PIXELS: f64 = 20.0;
const MOST_ACROSS: f64 = 60.0;
/// Radians a second at which a new spring swings.
const SWING: f64 = 7.0;

impl Studio {
    /// The length that so many pixels span.
    fn length(&self, pixels: f64) -> f64 {
        rounded(pixels / self.player.lens().scale, 2)
    }

    fn short(&self, v: Vec3, digits: i32) -> Vector {
        Vector::of(Vec3::from_fn(|axis| rounded(v[axis], digits) + 0.0), self.sim().dimensions())
    }

    fn attracts(&self) -> bool {
        self.sim().scene().gravity.is_some()
    }

    /// The heaviest mass there is. Failing that, one that is orbited in some seconds.
    fn usual_mass(&self) -> f64 {
        let heaviest =
            self.sim().particles().mass.iter().fold(0.0, |most: f64, &mass| most.max(mass));
        let g = self.sim().scene().gravity.as_ref().map(|gravity| gravity.g.value().abs());
        let (radius, rate) = (self.length(110.0), 1.0 / self.sim().speed());
        let orbited = g.map(|g| rounded(radius * radius * radius * rate * rate / g, 1));
        [Some(heaviest), orbited].into_iter().flatten().find(|mass| mass.is_normal()).unwrap_or(1.0)
    }

    fn fresh_name(&self, stem: &str) -> Option<String> {
        let mut names = (1..).map(|number| format!("{stem} {number}"));
        let scene = self.sim().scene();
        let dead = |name: &String| scene.bodies.iter().any(|body| body.name.as_ref() == Some(name));
        names.find(|name| self.sim().find(&name.as_str().into()).is_err() && !dead(name))
    }

    fn append(&mut self, list: &str, item: &impl Serialize, said: String) -> Done {
        self.give(Command::Add { list: list.to_owned(), value: Value::of(item) })?;
        self.said = said;
        Ok(())
    }

    fn body_at(&self, at: Vec3) -> Body {
        let weight = self.hand.weight as usize;
        let (share, stem) = match self.attracts() {
            true => ([0.001, 0.1, 1.0][weight], ["Planet", "Dwarf", "Star"][weight]),
            false => ([0.2, 1.0, 5.0][weight], "Ball"),
        };
        // Without gravity, each heavy ball would outweigh the last.
        let first = self.sim().particles().mass.iter().copied().find(|&mass| mass > 0.0);
        let usual = if self.attracts() { self.usual_mass() } else { first.unwrap_or(1.0) };
        let shines = self.attracts() && self.hand.weight == Weight::Heavy;
        Body {
            name: self.fresh_name(stem),
            mass: rounded(usual * share, 4),
            radius: self.length([6.0, 10.0, 15.0][weight]),
            position: self.tidy(at),
            style: shines.then(|| Box::new(Style { glow: Some(0.9), ..Style::default() })),
            ..Body::default()
        }
    }

    /// The body that a stroke would add, and all the commands that would do it.
    pub(super) fn plan_body(&self, stroke: &Stroke) -> Result<(Body, Vec<Command>), SceneError> {
        let (sim, mut commands) = (self.sim(), Vec::new());
        let orbits = self.hand.tool == Tool::Orbit;
        let beneath = self.player.pick(if orbits { stroke.at } else { stroke.first.at }, false);
        let is_body = |index: usize| matches!(sim.particles().source[index], Source::Body(_));
        if self.attracts() && beneath.is_some_and(is_body) {
            return Err(SceneError::new("", "There is a body here already. Tap beside it."));
        }
        let mut body = self.body_at(if orbits { self.point_at(stroke.at) } else { stroke.origin });
        if orbits {
            let circle = orbit::circle(sim, body.position.vec3(), body.mass)?;
            body.velocity = self.short(circle.velocity, 7);
            for index in circle.hosts.into_iter().filter(|_| circle.recoil != Vec3::ZERO) {
                let Source::Body(host) = sim.particles().source[index] else { continue };
                commands.push(self.recoil(host, index, circle.recoil));
            }
        } else if stroke.moved {
            let pull = stroke.origin - self.point_at(stroke.at);
            body.velocity = self.short(pull * (LAUNCH / sim.speed()), 4);
        }
        commands.push(Command::Add { list: "bodies".to_owned(), value: Value::of(&body) });
        Ok((body, commands))
    }

    /// Before the start a recoil is part of the set-up. Later, it belongs to this run alone.
    fn recoil(&self, body: u32, index: usize, by: Vec3) -> Command {
        let particles = self.sim().particles();
        if self.sim().tick() == 0 {
            let value = Value::of(&self.short(particles.velocity.get(index) + by, 15));
            return Command::Set { path: format!("bodies.{body}.velocity"), value };
        }
        let target = Target::Id(particles.id[index]);
        Command::Nudge { target, by: Vector::default(), velocity: self.short(by, 15) }
    }

    pub(super) fn make_body(&mut self, stroke: &Stroke) -> Done {
        let (body, commands) = self.plan_body(stroke)?;
        commands.into_iter().try_for_each(|command| self.player.apply(command))?;
        self.select(&format!("bodies.{}", self.sim().scene().bodies.len() - 1));
        self.said =
            format!("Added {}, of mass {}", body.name.unwrap_or_default(), short_number(body.mass));
        Ok(())
    }

    /// Adds a body at rest, at the first free place on a spiral out from the middle of the picture.
    pub fn add_body(&mut self) -> Done {
        let [x, y] = self.middle();
        let places = (0..100).map(f64::from).map(|turn| {
            let (sine, cosine) = libm::sincos(2.4 * turn);
            [x + 70.0 * turn.sqrt() * cosine, y - 70.0 * turn.sqrt() * sine]
        });
        let (lens, positions) = (self.player.lens(), &self.sim().particles().position);
        let taken = |&at: &[f64; 2]| positions.iter().any(|p| meets(&lens, [p; 2], [at; 2], 40.0));
        let free = places.into_iter().find(|at| !taken(at)).unwrap_or([x, y]);
        let body = self.body_at(self.point_at(free));
        self.edit("", |studio| studio.append("bodies", &body, "Added a body".to_owned()))
    }

    /// A spring that starts from nothing gets a fixed hook there, and one that ends at nothing a new body.
    pub(super) fn make_spring(&mut self, stroke: &Stroke) -> Done {
        let from = stroke.anchor.and_then(|id| self.sim().particles().index_of(id));
        let to = self.player.pick(stroke.at, stroke.first.touch);
        if !stroke.moved || (from.is_some() && from == to) {
            return Err(SceneError::new("", "Drag from one end of the spring to the other."));
        }
        let mut ends = [0; 2];
        for (end, found, at) in [(0, from, stroke.origin), (1, to, self.point_at(stroke.at))] {
            if found.is_none() {
                let mut body = self.body_at(at);
                if end == 0 {
                    (body.name, body.pinned, body.radius) =
                        (self.fresh_name("Hook"), true, self.length(4.0));
                }
                self.append("bodies", &body, String::new())?;
            }
            ends[end] = found.unwrap_or(self.sim().particles().len().saturating_sub(1));
        }
        let (sim, p) = (self.sim(), self.sim().particles());
        let [Some(a), Some(b)] = ends.map(|index| sim.address(index)) else {
            return Err(SceneError::new(
                "",
                "A spring needs a body, or a lattice or cloud that has a name.",
            ));
        };
        let inverse: f64 = ends.iter().map(|&index| p.inverse_mass[index]).sum();
        let (mass, rate) =
            (if inverse.is_normal() { 1.0 / inverse } else { 1.0 }, SWING / sim.speed());
        let spring = Spring {
            stiffness: rounded(mass * rate * rate, 2),
            rest_length: Some(rounded(
                (p.position.get(ends[0]) - p.position.get(ends[1])).length(),
                4,
            )),
            ..Spring::between(a, b)
        };
        self.append("springs", &spring, "Added a spring".to_owned())
    }

    /// A tap makes a peg.
    pub(super) fn make_wall(&mut self, stroke: &Stroke) -> Done {
        let from = self.tidy(stroke.origin);
        let to = if stroke.moved { self.tidy(self.point_at(stroke.at)) } else { from };
        let radius = self.length(if stroke.moved { 3.0 } else { 8.0 });
        let wall = Obstacle { from, to, radius, ..Obstacle::default() };
        self.append("obstacles", &wall, "Added a wall".to_owned())
    }

    /// Opposite corners of the lattice that a stroke would add.
    pub(super) fn lattice_corners(&self, stroke: &Stroke) -> [Vec3; 2] {
        let half = Vec3::new(6.0, 4.0, 0.0) * self.length(LATTICE_PIXELS);
        match stroke.moved {
            true => [stroke.origin, self.point_at(stroke.at)],
            false => [stroke.origin - half, stroke.origin + half],
        }
    }

    pub(super) fn make_lattice(&mut self, stroke: &Stroke) -> Done {
        let [a, b] = self.lattice_corners(stroke);
        let sides = [(b.x - a.x).abs(), (b.y - a.y).abs()];
        let spacing =
            self.length(LATTICE_PIXELS).max(rounded(sides[0].max(sides[1]) / MOST_ACROSS, 2));
        let size = sides.map(|side| (side / spacing).round() as u32 + 1);
        let (count, rate) = (f64::from(size[0] * size[1]), 3.0 * SWING / self.sim().speed());
        let mass = rounded(
            self.usual_mass() / if self.attracts() { 1e3 * count } else { count.sqrt() },
            1,
        );
        // Stiff enough to hang whole from two corners.
        let load = 3.0 * count * self.sim().scene().field_acceleration().length() / spacing;
        let stiffness = rounded(mass * load.max(rate * rate), 2);
        let lattice = Lattice {
            name: self.fresh_name("Cloth"),
            size: size.to_vec(),
            origin: self.tidy(Vec3::new(a.x.min(b.x), a.y.min(b.y), a.z)),
            spacing,
            mass,
            radius: rounded(0.16 * spacing, 2),
            stiffness,
            damping: rounded(0.2 * (stiffness * mass).sqrt(), 2),
            breaking_strain: Some(1.5),
            ..Lattice::default()
        };
        self.append("lattices", &lattice, format!("Added a lattice of {} by {}", size[0], size[1]))
    }

    pub(super) fn cloud_radius(&self, stroke: &Stroke) -> f64 {
        self.length(if stroke.moved {
            distance(stroke.first.at, stroke.at).max(20.0)
        } else {
            80.0
        })
    }

    /// Under gravity it is dust, in orbit if there is something to go round. Otherwise it is a gas.
    pub(super) fn make_cloud(&mut self, stroke: &Stroke) -> Done {
        let (sim, outer_radius) = (self.sim(), self.cloud_radius(stroke));
        let (name, center) = (self.fresh_name("Cloud"), Some(self.tidy(stroke.origin)));
        let mut cloud =
            Cloud { name, shape: Shape::Disc, center, outer_radius, ..Cloud::default() };
        let pressed = stroke.anchor.and_then(|id| sim.particles().index_of(id));
        let body =
            pressed.filter(|&index| matches!(sim.particles().source[index], Source::Body(_)));
        if self.attracts() {
            (cloud.count, cloud.mass) = (300, 0.0.into());
            cloud.style =
                Some(Box::new(Style { size: Some(1.5), trail: Some(0.0), ..Style::default() }));
            if let Some(index) = body {
                (cloud.around, cloud.center) = (sim.address(index), None);
                cloud.inner_radius = Some(rounded(0.5 * outer_radius, 2));
            } else if let Ok(circle) = orbit::circle(sim, stroke.origin, 0.0) {
                cloud.velocity = self.short(circle.velocity, 4);
            }
        } else {
            let (radius, room) = (self.length(5.0), outer_radius / self.length(5.0));
            (cloud.radius, cloud.count) = (radius.into(), (0.25 * room * room).min(600.0) as u32);
            cloud.mass = rounded(0.1 * self.usual_mass(), 1).into();
            cloud.speed = [0.0, self.length(120.0 / sim.speed())].into();
        }
        self.append("clouds", &cloud, format!("Added a cloud of {}", cloud.count))
    }

    /// It launches along the stroke, or upward after a tap.
    pub(super) fn make_emitter(&mut self, stroke: &Stroke) -> Done {
        let (speed, dragged) = (self.sim().speed(), self.point_at(stroke.at) - stroke.origin);
        let aim = if stroke.moved { dragged } else { Vec3::unit(1) * self.length(140.0) };
        let angle = libm::atan2(aim.y, aim.x).to_degrees().round();
        let fastest = 2.0 * LAUNCH * aim.length() / speed;
        let emitter = Emitter {
            name: self.fresh_name("Emitter"),
            position: self.tidy(stroke.origin),
            rate: rounded(20.0 / speed, 2),
            speed: [0.9, 1.0].map(|share| rounded(share * fastest, 2)).into(),
            angle: [angle - 6.0, angle + 6.0].into(),
            azimuth: 0.0.into(),
            lifetime: Some(rounded(6.0 * speed, 2).into()),
            mass: if self.attracts() { 0.0 } else { rounded(0.05 * self.usual_mass(), 1) }.into(),
            radius: self.length(3.0).into(),
            style: Some(Box::new(Style {
                trail: Some(rounded(0.15 * speed, 2)),
                ..Style::default()
            })),
            ..Emitter::default()
        };
        self.append("emitters", &emitter, "Added an emitter".to_owned())
    }
}
