//! Yoshida's (1990) fourth-order symplectic scheme: three Verlet steps, the middle one backward.

use super::splitting::VERLET;
use crate::system::System;

/// 1 / (2 − ∛2).
const OUTER: f64 = 1.351_207_191_959_657_8;

pub(super) fn step(system: &mut System, h: f64) {
    for share in [OUTER, 1.0 - 2.0 * OUTER, OUTER] {
        VERLET.step(system, share * h, &mut |_| ());
    }
}
