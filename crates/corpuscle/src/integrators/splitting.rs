//! Symplectic schemes as tables of kicks and drifts. Positions and velocities belong to the same
//! instant, so a drag or a slider between two steps costs no accuracy.

use crate::system::System;

/// A step of `kicks[0]`, `drifts[0]`, `kicks[1]`, … as shares of its length. The forces of the last
/// kick are those of the next step's first, so it costs one evaluation for each drift.
pub(super) struct Splitting {
    kicks: &'static [f64],
    pub drifts: &'static [f64],
}

/// Velocity Verlet.
pub(super) const VERLET: Splitting = Splitting { kicks: &[0.5, 0.5], drifts: &[1.0] };

/// Second order, with the outer kicks at (3 − √5) / 4, where a harmonic oscillator's energy has no
/// error of that order.
pub(super) const TWO_STAGE: Splitting = {
    const OUTER: f64 = 0.190_983_005_625_052_57;
    Splitting { kicks: &[OUTER, 1.0 - 2.0 * OUTER, OUTER], drifts: &[0.5, 0.5] }
};

/// Fourth order: SRKN₆ᵇ of Blanes and Moan (2002).
pub(super) const SIX_STAGE: Splitting = {
    const B: [f64; 3] = [0.082_984_406_417_405_2, 0.396_309_801_498_368, -0.039_056_304_922_348_6];
    const A: [f64; 2] = [0.245_298_957_184_271, 0.604_872_665_711_08];
    Splitting {
        kicks: &[B[0], B[1], B[2], 1.0 - 2.0 * (B[0] + B[1] + B[2]), B[2], B[1], B[0]],
        drifts: &[A[0], A[1], 0.5 - A[0] - A[1], 0.5 - A[0] - A[1], A[1], A[0]],
    }
};

impl Splitting {
    /// Takes a step as if nothing were in the way, and calls `staged` after each evaluation of the forces.
    pub fn step(&self, system: &mut System, h: f64, staged: &mut dyn FnMut(&System)) {
        system.brake(0.5 * h, false);
        system.accelerate();
        for (kick, drift) in self.kicks.iter().zip(self.drifts) {
            system.kick_and_drift(kick * h, drift * h);
            system.accelerate();
            staged(system);
        }
        system.kick(self.kicks[self.drifts.len()] * h);
        system.brake(0.5 * h, true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::integrators::tests::oscillator;

    #[test]
    fn each_table_has_its_order() {
        for (scheme, order) in [(VERLET, 2.0), (TWO_STAGE, 2.0), (SIX_STAGE, 4.0)] {
            let error = |steps: u32| {
                let mut system = oscillator();
                (0..steps)
                    .for_each(|_| scheme.step(&mut system, 2.0 / f64::from(steps), &mut |_| ()));
                (system.state.particles.position.get(1).x - libm::cos(2.0)).abs()
            };
            let found = libm::log2(error(20) / error(40));
            assert!((found - order).abs() < 0.1, "order {found}, not {order}");
        }
    }
}
