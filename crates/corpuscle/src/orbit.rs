//! Between Keplerian elements and a relative position and velocity.

use crate::Vec3;
use crate::scene::Orbit;
use serde::Serialize;
use std::f64::consts::TAU;

/// The two-body orbit that touches a particle's path now. Angles are in degrees.
///
/// In the x–y plane the node is put on the x axis; on a circle, periapsis is put at the node.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elements {
    /// Negative if the orbit is not bound.
    pub semi_major_axis: f64,
    /// 0 is a circle.
    pub eccentricity: f64,
    /// From the x–y plane.
    pub inclination: f64,
    /// The longitude of the ascending node.
    pub ascending_node: f64,
    /// The argument of periapsis.
    pub periapsis: f64,
    /// From periapsis to the particle.
    pub true_anomaly: f64,
    /// Infinite if the orbit is not bound.
    pub period: f64,
}

impl Elements {
    /// From a relative position and velocity, and `mu` = G·(m₁ + m₂).
    pub fn of(position: Vec3, velocity: Vec3, mu: f64) -> Self {
        let spin = position.cross(velocity);
        let pole = if spin.length() > 0.0 { spin / spin.length() } else { Vec3::unit(2) };
        let angle = |from: Vec3, to: Vec3| {
            let degrees = libm::atan2(from.cross(to).dot(pole), from.dot(to)).to_degrees();
            if degrees < -1e-12 { degrees + 360.0 } else { degrees.max(0.0) }
        };
        let tilt = (pole.x * pole.x + pole.y * pole.y).sqrt();
        let node = if tilt > 1e-12 { Vec3::unit(2).cross(pole) } else { Vec3::unit(0) };
        let lenz = velocity.cross(spin) / mu - position / position.length();
        let apse = if lenz.length() > 1e-12 { lenz } else { node };
        let a = 1.0 / (2.0 / position.length() - velocity.length_squared() / mu);
        Self {
            semi_major_axis: a,
            eccentricity: lenz.length(),
            inclination: libm::atan2(tilt, pole.z).to_degrees(),
            ascending_node: (libm::atan2(node.y, node.x).to_degrees() + 360.0) % 360.0,
            periapsis: angle(node, apse),
            true_anomaly: angle(apse, position),
            period: if a > 0.0 { TAU * a * (a / mu).sqrt() } else { f64::INFINITY },
        }
    }
}

impl Orbit {
    /// The position and velocity relative to the focus, given `mu` = G·(m₁ + m₂).
    pub fn vectors(&self, mu: f64) -> (Vec3, Vec3) {
        let e = self.eccentricity;
        let semi_latus_rectum = self.semi_major_axis * (1.0 - e) * (1.0 + e);
        let outward = Vec3::unit(0).turned(2, self.true_anomaly);
        let position = outward * (semi_latus_rectum / (1.0 + e * outward.x));
        let velocity =
            Vec3::new(-outward.y, e + outward.x, 0.0) * (mu.max(0.0) / semi_latus_rectum).sqrt();
        let orient = |v: Vec3| {
            v.turned(2, self.periapsis).turned(0, self.inclination).turned(2, self.ascending_node)
        };
        (orient(position), orient(velocity))
    }
}
