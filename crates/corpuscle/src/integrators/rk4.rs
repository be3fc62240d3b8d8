//! The classical fourth-order Runge–Kutta scheme. It is not symplectic: an orbit slowly decays.

use crate::system::System;

/// For each stage, its weight and the time of the next as shares of the step.
const STAGES: [(f64, f64); 4] =
    [(1.0 / 6.0, 0.5), (1.0 / 3.0, 0.5), (1.0 / 3.0, 1.0), (1.0 / 6.0, 1.0)];

pub(super) fn step(system: &mut System, h: f64) {
    let (start, dimensions) = (system.state.clock.time, system.dimensions);
    let [mut x0, mut v0, mut x1, mut v1] = std::mem::take(&mut system.scratch.stages);
    let p = &system.state.particles;
    [&mut x0, &mut x1].into_iter().for_each(|copy| copy.clone_from(&p.position));
    [&mut v0, &mut v1].into_iter().for_each(|copy| copy.clone_from(&p.velocity));
    for (weight, next) in STAGES {
        system.accelerate();
        let power = system.add_friction();
        system.book_work(power, weight * h);
        let p = &mut system.state.particles;
        x1.add_scaled(&p.velocity, weight * h, dimensions);
        v1.add_scaled(&system.acceleration, weight * h, dimensions);
        p.position.copy_from(&x0, dimensions);
        p.position.add_scaled(&p.velocity, next * h, dimensions);
        p.velocity.copy_from(&v0, dimensions);
        p.velocity.add_scaled(&system.acceleration, next * h, dimensions);
        system.state.clock.time = start + next * h;
        system.moved();
    }
    std::mem::swap(&mut system.state.particles.position, &mut x1);
    std::mem::swap(&mut system.state.particles.velocity, &mut v1);
    system.scratch.stages = [x0, v0, x1, v1];
}
