//! What a point would go round, and how fast.

use corpuscle::{Elements, SceneError, Simulation, Vec3};

/// More massive particles than this are a crowd, which is orbited as a whole.
const CROWD: usize = 64;

/// A circular orbit through a point.
pub(super) struct Circle {
    pub velocity: Vec3,
    /// The particles that are orbited, and the change in their velocity that keeps the momentum.
    pub hosts: Vec<usize>,
    pub recoil: Vec3,
}

/// The particle whose tide is strongest at a point: a planet inside its Hill sphere, else its star.
fn host(sim: &Simulation, at: Vec3, allowed: impl Fn(usize) -> bool) -> Option<usize> {
    let particles = sim.particles();
    let tide = |index: usize| {
        let distance = (particles.position.get(index) - at).length();
        particles.mass[index] / (distance * distance * distance)
    };
    let massive =
        (0..particles.len()).filter(|&index| particles.mass[index] > 0.0 && allowed(index));
    massive.max_by(|&a, &b| tide(a).total_cmp(&tide(b)))
}

/// The mass of some particles, and the position and velocity of its centre.
fn center(sim: &Simulation, members: impl Iterator<Item = usize>) -> (f64, Vec3, Vec3) {
    let p = sim.particles();
    let (mass, moment, momentum) = members.fold((0.0, Vec3::ZERO, Vec3::ZERO), |sum, i| {
        (
            sum.0 + p.mass[i],
            sum.1 + p.position.get(i) * p.mass[i],
            sum.2 + p.velocity.get(i) * p.mass[i],
        )
    });
    (mass, moment / mass, momentum / mass)
}

/// The allowed particles that a point goes round: its host, and whatever lies nearer to that than the
/// point does, which pulls much as if it were there.
fn hosts(sim: &Simulation, at: Vec3, allowed: impl Fn(usize) -> bool) -> Vec<usize> {
    let p = sim.particles();
    let Some(nearest) = host(sim, at, &allowed) else { return Vec::new() };
    let massive = || (0..p.len()).filter(|&index| p.mass[index] > 0.0 && allowed(index));
    let hub =
        if massive().count() > CROWD { center(sim, massive()).1 } else { p.position.get(nearest) };
    massive().filter(|&i| (p.position.get(i) - hub).length() <= (at - hub).length()).collect()
}

/// In words, the heavier things that a particle goes round; and its orbit about their centre of mass.
pub(crate) fn orbit_of(sim: &Simulation, index: usize) -> Option<(String, Elements)> {
    let (p, g) = (sim.particles(), sim.scene().gravity.as_ref()?.g.value());
    let at = p.position.get(index);
    let hosts = hosts(sim, at, |other| other != index && p.mass[other] >= p.mass[index]);
    let (mass, middle, drift) = center(sim, hosts.iter().copied());
    let own = if hosts.iter().all(|&i| p.inverse_mass[i] > 0.0) { p.mass[index] } else { 0.0 };
    let chief: Vec<usize> = hosts.iter().copied().filter(|&i| p.mass[i] > 0.01 * mass).collect();
    let name = |index: usize| sim.name(index).unwrap_or("a heavier body");
    let words = match chief[..] {
        _ if hosts.is_empty() => return None,
        [one] => name(one).to_owned(),
        [a, b] => format!("{} and {}", name(a), name(b)),
        _ => format!("{} bodies", hosts.len()),
    };
    Some((words, Elements::of(at - middle, p.velocity.get(index) - drift, g * (mass + own))))
}

/// The unit vector about which the scene turns; z if it does not.
pub(super) fn normal(sim: &Simulation) -> Vec3 {
    let p = sim.particles();
    let (_, middle, drift) = center(sim, 0..p.len());
    let arms =
        (0..p.len()).map(|i| (p.position.get(i) - middle, (p.velocity.get(i) - drift) * p.mass[i]));
    let (spin, most) = arms.fold((Vec3::ZERO, 0.0), |(spin, most), (arm, momentum)| {
        (spin + arm.cross(momentum), most + arm.length() * momentum.length())
    });
    if spin.length() > 1e-3 * most { spin / spin.length() } else { Vec3::unit(2) }
}

pub(super) fn circle(sim: &Simulation, at: Vec3, mass: f64) -> Result<Circle, SceneError> {
    let refuse = |message: &str| SceneError::new("", message);
    let gravity = sim.scene().gravity.as_ref().filter(|gravity| gravity.g.value() > 0.0);
    let gravity =
        gravity.ok_or_else(|| refuse("An orbit needs gravity. Turn it on in the inspector."))?;
    let (p, hosts) = (sim.particles(), hosts(sim, at, |_| true));
    if hosts.is_empty() {
        return Err(refuse("Add a body to go round first."));
    }
    let (inner, middle, drift) = center(sim, hosts.iter().copied());
    let moving = if hosts.iter().all(|&index| p.inverse_mass[index] > 0.0) { mass } else { 0.0 };
    let (arm, total) = (at - middle, inner + moving);
    let softened = arm.length_squared() + gravity.softening * gravity.softening;
    let speed = arm.length() * (gravity.g.value() * total / (softened * softened.sqrt())).sqrt();
    let along = normal(sim).cross(arm);
    let relative = along * (speed / along.length());
    if !relative.is_finite() {
        return Err(refuse("There is no orbit through the centre itself."));
    }
    Ok(Circle {
        velocity: drift + relative * (inner / total),
        hosts,
        recoil: relative * (-moving / total),
    })
}
