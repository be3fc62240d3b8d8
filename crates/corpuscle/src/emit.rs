//! Births and deaths: launches, lifetimes and bursts, each at its own instant inside a tick.

use crate::contacts::Motion;
use crate::particles::Particle;
use crate::scene::Emitter;
use crate::system::System;
use crate::{Cause, Source, Vec3, columns, limits};

impl System {
    /// Launches what the emitters owe for the `duration` that has just passed.
    pub fn emit(&mut self, duration: f64) -> Result<(), Cause> {
        if self.scene.emitters.is_empty() {
            return Ok(());
        }
        let scene = self.scene.clone();
        for (index, emitter) in
            scene.emitters.iter().enumerate().filter(|(_, e)| e.enabled && e.rate > 0.0)
        {
            let (mut nozzle, owed) = (self.state.nozzles[index], emitter.rate * duration);
            if owed > limits::EMITTED_PER_TICK as f64 {
                return Err(Cause::TooManyParticles);
            }
            // A launch that falls on the end of the tick, give or take rounding, belongs to the next.
            while nozzle.wait < owed * (1.0 - 1e-9)
                && emitter.total.is_none_or(|total| nozzle.launched < total)
            {
                self.launch(index, emitter, (owed - nozzle.wait) / emitter.rate);
                nozzle.wait +=
                    if emitter.irregular { self.state.random.exponential() } else { 1.0 };
                nozzle.launched += 1;
            }
            nozzle.wait = (nozzle.wait - owed).max(0.0);
            self.state.nozzles[index] = nozzle;
            self.check_room(0)?;
        }
        self.commit_exchange(|flows| &mut flows.emitters);
        Ok(())
    }

    /// Queues one particle that left an emitter `age` ago.
    pub fn launch(&mut self, index: usize, emitter: &Emitter, age: f64) {
        let (random, born) = (&mut self.state.random, self.state.clock.time - age);
        let size = random.uniform();
        let mut new = Particle::new(
            Source::Emitter(index as u32),
            emitter.mass.at(size),
            emitter.radius.at(size),
            born,
            random.bits(),
        );
        let mut direction = Vec3::unit(0).turned(2, random.within(emitter.angle));
        if self.dimensions == 3 {
            direction = direction.turned(1, random.within(emitter.azimuth));
        }
        new.position = emitter.position.vec3() + random.inside(emitter.spread.vec3());
        new.velocity = direction * random.within(emitter.speed);
        new.dies =
            emitter.lifetime.map_or(f64::INFINITY, |lifetime| born + random.within(lifetime));
        self.queue_aged(new, age);
    }

    /// Removes the particles whose life is over, and bursts those that should.
    pub fn expire(&mut self) -> Result<(), Cause> {
        if self.scene.emitters.is_empty() {
            return Ok(());
        }
        let (scene, now) = (self.scene.clone(), self.state.clock.time);
        let ended = |[dies]: [f64; 1]| dies <= now;
        columns::find([&self.state.particles.dies], ended, |index| self.gone.push(index as u32));
        let least_sparks = |&index: &u32| match self.state.particles.source[index as usize] {
            Source::Emitter(emitter) => {
                scene.emitters[emitter as usize].burst.as_ref().map_or(0.0, |burst| burst.count.min)
            }
            _ => 0.0,
        };
        self.check_room(self.gone.iter().map(least_sparks).sum::<f64>().min(1e9) as usize)?;
        for place in 0..self.gone.len() {
            let (index, p) = (self.gone[place] as usize, &self.state.particles);
            let Source::Emitter(emitter) = p.source[index] else { continue };
            let Some(burst) = &scene.emitters[emitter as usize].burst else { continue };
            let (age, mass, tint) = (now - p.dies[index], p.mass[index], p.tint[index]);
            let parent = self.ballistic(p.position.get(index), p.velocity.get(index)).after(-age);
            let count = self.state.random.within(burst.count).round() as usize;
            let scale = self.state.random.within(burst.scale);
            self.check_room(count)?;
            for _ in 0..count {
                let random = &mut self.state.random;
                let (mass, radius) =
                    (burst.mass.unwrap_or(mass / count as f64), random.within(burst.radius));
                let mut spark =
                    Particle::new(Source::Burst(emitter), mass, radius, now - age, tint);
                let mut direction =
                    random.direction(if burst.projected { 3 } else { self.dimensions });
                direction.z = if self.dimensions == 3 { direction.z } else { 0.0 };
                spark.position = parent.position;
                spark.velocity = parent.velocity * burst.inherit
                    + direction * (scale * random.within(burst.speed));
                spark.dies = spark.born + random.within(burst.lifetime);
                self.queue_aged(spark, age);
            }
        }
        self.commit_exchange(|flows| &mut flows.emitters);
        Ok(())
    }

    pub fn check_room(&self, more: usize) -> Result<(), Cause> {
        let count = self.state.particles.len() + self.new.len() + more - self.gone.len();
        if count <= limits::PARTICLES { Ok(()) } else { Err(Cause::TooManyParticles) }
    }

    /// Motion under the field and drag, good for a part of a tick.
    fn ballistic(&self, position: Vec3, velocity: Vec3) -> Motion {
        let rate = self.scene.drag.rate + self.scene.drag.quadratic * velocity.length();
        let rate = rate / (1.0 + rate * self.state.clock.step);
        Motion { position, velocity, acceleration: self.forces.field - velocity * rate }
    }

    /// Queues a particle as it is after flying for `age`, or as far as a wall or an obstacle.
    fn queue_aged(&mut self, mut new: Particle, age: f64) {
        let start = self.ballistic(new.position, new.velocity);
        let now = start.after(self.contacts.surfaces.clear_time(start, new.radius, age));
        (new.position, new.velocity) = (now.position, now.velocity);
        self.new.push(new);
    }

    /// Removes `gone` and adds `new`.
    pub fn commit_exchange(&mut self, account: crate::ledger::Account) {
        let (mut gone, mut new) = (std::mem::take(&mut self.gone), std::mem::take(&mut self.new));
        self.exchange(account, &gone, &new);
        gone.clear();
        new.clear();
        (self.gone, self.new) = (gone, new);
    }
}
