//! The law between two masses, apart from any way of summing it.

use crate::real::Real;
use crate::scene::Gravity;

/// Below this squared distance two particles are at one point, and pull in no direction.
pub(super) const COINCIDENT: f64 = 1e-200;

/// Newton's law with Plummer's softening and a cap on the force, for G·m = 1.
#[derive(Clone, Copy)]
pub(super) struct Law {
    pub softening_squared: f64,
    pub min_distance: f64,
    /// The force inside the minimum distance.
    pub cap: f64,
}

impl Law {
    pub fn new(gravity: &Gravity) -> Self {
        let free = Self {
            softening_squared: gravity.softening * gravity.softening,
            min_distance: 0.0,
            cap: 0.0,
        };
        let min_distance = gravity.min_distance;
        Self { min_distance, cap: min_distance * free.pull(min_distance * min_distance), ..free }
    }

    /// The same law where every length is multiplied by a factor.
    pub fn scaled(&self, factor: f64) -> Self {
        Self {
            softening_squared: self.softening_squared * factor * factor,
            min_distance: self.min_distance * factor,
            cap: self.cap / factor / factor,
        }
    }

    /// Force over distance, from the distance squared.
    #[inline(always)]
    pub fn pull<R: Real>(&self, squared: R) -> R {
        let softened = squared + squared.constant(self.softening_squared);
        let mut pull = squared.constant(1.0) / (softened * softened.root());
        if self.min_distance > 0.0 {
            pull = squared.if_below(
                squared.constant(self.min_distance * self.min_distance),
                squared.constant(self.cap) / squared.root(),
                pull,
            );
        }
        squared.if_below(squared.constant(COINCIDENT), squared.constant(0.0), pull)
    }

    /// Minus the potential, from the distance squared.
    #[inline(always)]
    pub fn depth<R: Real>(&self, squared: R) -> R {
        let number = |value: f64| squared.constant(value);
        let inner = number(self.min_distance * self.min_distance);
        let softened = squared.if_below(inner, inner, squared) + number(self.softening_squared);
        let mut depth =
            softened.if_below(number(COINCIDENT), number(0.0), number(1.0) / softened.root());
        if self.min_distance > 0.0 {
            let inside = depth + number(self.cap) * (number(self.min_distance) - squared.root());
            depth = squared.if_below(inner, inside, depth);
        }
        depth
    }
}
