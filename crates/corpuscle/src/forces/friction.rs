//! Drag, and the damping of springs: the forces that depend on velocity.
//!
//! Splitting schemes let them act alone for a while, which is stable at any strength. The others
//! take them as accelerations.

use crate::system::System;

/// Rates of work, or work done.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    pub drag: f64,
    pub damping: f64,
    pub drivers: f64,
}

impl System {
    pub fn has_friction(&self) -> bool {
        self.scene.drag.rate > 0.0 || self.scene.drag.quadratic > 0.0 || self.forces.springs.damped
    }

    /// The fastest rate at which friction changes a velocity.
    pub fn friction_rate(&self) -> f64 {
        let mut rate = self.scene.drag.rate;
        if self.scene.drag.quadratic > 0.0 {
            let fastest = self
                .state
                .particles
                .velocity
                .iter()
                .fold(0.0, |most, v| v.length_squared().max(most));
            rate += 2.0 * self.scene.drag.quadratic * fastest.sqrt();
        }
        if self.forces.springs.damped {
            // Dampers act on the fastest modes, which hold little of the energy for long.
            rate += 0.3 * self.forces.springs.damping_rate;
        }
        rate
    }

    /// Lets friction alone act for a time. A step that brakes twice goes `backward` the second
    /// time, which makes it symmetric and so of second order.
    #[inline]
    pub fn brake(&mut self, time: f64, backward: bool) {
        if !self.has_friction() {
            return;
        }
        if backward {
            self.damp(time, true);
        }
        self.drag(time);
        if !backward {
            self.damp(time, false);
        }
    }

    /// The exact solution of dv/dt = −(rate + quadratic·|v|)·v.
    fn drag(&mut self, time: f64) {
        let (rate, quadratic) = (self.scene.drag.rate, self.scene.drag.quadratic);
        let kept = libm::exp(-rate * time);
        if quadratic > 0.0 {
            let span = if rate * time.abs() > 1e-6 {
                (1.0 - kept) / rate
            } else {
                time * (1.0 - 0.5 * rate * time)
            };
            let before = self.kinetic_energy();
            let p = &mut self.state.particles;
            for i in (0..p.len()).filter(|&i| p.hold[i] == crate::Hold::Free) {
                let v = p.velocity.get(i);
                p.velocity.set(i, v * (kept / (1.0 + quadratic * span * v.length())));
            }
            self.state.books.flows.drag += self.kinetic_energy() - before;
        } else if rate > 0.0 {
            if self.keeps_books {
                self.state.books.flows.drag += self.kinetic_energy() * (kept * kept - 1.0);
            }
            let p = &mut self.state.particles;
            crate::columns::scale(&mut p.velocity, kept, self.dimensions);
            if !self.forces.drives.is_empty() {
                self.forces.drives.place(self.state.clock.time, p);
                self.moved();
            }
        }
    }

    fn damp(&mut self, time: f64, backward: bool) {
        if !self.forces.springs.damped {
            return;
        }
        self.forces.prepare(&self.state);
        let driven = !self.forces.drives.is_empty();
        let before = if driven { self.kinetic_energy() } else { 0.0 };
        let space = (self.dimensions, self.scene.wrap());
        let lost = self.forces.springs.damp(&mut self.state.particles, space, time, backward);
        self.state.books.flows.damping -= lost;
        if driven {
            self.state.books.flows.drivers += self.kinetic_energy() - before + lost;
        }
    }

    /// Adds friction to the accelerations, and returns every rate of work.
    pub fn add_friction(&mut self) -> Work {
        let mut power = Work { drivers: self.drive_power, ..Work::default() };
        if !self.has_friction() {
            return power;
        }
        self.accelerated = false;
        let (p, drag, acceleration) =
            (&self.state.particles, &self.scene.drag, &mut self.acceleration);
        for (i, v) in p.velocity.iter().enumerate().filter(|entry| p.is_free(entry.0)) {
            let rate = drag.rate + drag.quadratic * v.length();
            acceleration.add(i, v * -rate);
            power.drag -= p.mass[i] * rate * v.length_squared();
        }
        let (world, springs) = (self.forces.world(&self.state), &self.forces.springs);
        for coil in springs.coils.iter().filter(|coil| coil.damping > 0.0) {
            for k in 0..coil.count {
                let apart = coil.apart(k, &world);
                let axis = apart * (1.0 / apart.length().max(f64::MIN_POSITIVE));
                let speed = (p.velocity.get(coil.b + k) - p.velocity.get(coil.a + k)).dot(axis);
                let tension = axis * (coil.damping * speed);
                power.damping -= coil.damping * speed * speed;
                for (end, force) in [(coil.a + k, tension), (coil.b + k, -tension)] {
                    acceleration.add(end, force * springs.mobility[end]);
                    if !p.is_free(end) {
                        power.drivers -= force.dot(p.velocity.get(end));
                    }
                }
            }
        }
        power
    }

    pub fn book_work(&mut self, power: Work, time: f64) {
        let flows = &mut self.state.books.flows;
        flows.drag += power.drag * time;
        flows.damping += power.damping * time;
        flows.drivers += power.drivers * time;
    }
}
