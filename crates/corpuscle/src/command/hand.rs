//! The commands that handle particles, and leave the scene as it is.

use crate::ledger::Account;
use crate::scene::{Named, Names, Vector};
use crate::system::System;
use crate::{Hold, Particles, SceneError, Target, Vec3, limits, nearest_image};

type Done = Result<(), SceneError>;

const HAND: Account = |flows| &mut flows.hand;
pub(super) const EDITS: Account = |flows| &mut flows.edits;

impl System {
    /// Changes each particle of a target, but those that are driven.
    fn handle(
        &mut self,
        target: &Target,
        account: Account,
        change: &dyn Fn(&mut Particles, usize),
    ) -> Done {
        let mut found = self.find(target).map_err(|error| error.within("target"))?;
        found.retain(|&i| !self.forces.drives.moves(i));
        self.book(account, (found.len() == 1).then(|| found[0]), |system| {
            for &i in &found {
                change(&mut system.state.particles, i);
                system.confine(i);
            }
        });
        Ok(())
    }

    /// Brings a particle inside the walls, unless it is pinned.
    pub fn confine(&mut self, i: usize) {
        let p = &mut self.state.particles;
        if p.hold[i] != Hold::Pinned {
            p.position.set(i, self.contacts.surfaces.confined(p.position.get(i), p.radius[i]));
        }
    }

    fn vector(&self, key: &str, vector: Vector) -> Result<Vec3, SceneError> {
        vector.check(key, self.dimensions).map(|()| vector.vec3())
    }

    pub(super) fn pin(&mut self, target: &Target, pinned: bool) -> Done {
        self.handle(target, EDITS, &|p, i| {
            p.set_hold(i, if pinned { Hold::Pinned } else { Hold::Free })
        })
    }

    pub(super) fn nudge(&mut self, target: &Target, by: Vector, velocity: Vector) -> Done {
        let (by, velocity) = (self.vector("by", by)?, self.vector("velocity", velocity)?);
        self.handle(target, HAND, &|p, i| {
            p.position.add(i, by);
            p.velocity.add(i, if p.is_free(i) { velocity } else { Vec3::ZERO });
        })
    }

    pub(super) fn grab(&mut self, target: &Target) -> Done {
        self.handle(target, HAND, &|p, i| {
            p.set_hold(i, if p.is_free(i) { Hold::Grabbed } else { p.hold[i] })
        })
    }

    pub(super) fn move_to(&mut self, target: &Target, to: Vector) -> Done {
        let to = self.vector("to", to)?;
        let first = self.find(target).map_err(|error| error.within("target"))?.first().copied();
        let from = first.map(|i| self.state.particles.position.get(i)).unwrap_or_default();
        self.handle(target, HAND, &|p, i| p.position.set(i, to + (p.position.get(i) - from)))
    }

    pub(super) fn release(&mut self, target: &Target, velocity: Vector) -> Done {
        let velocity = self.vector("velocity", velocity)?;
        self.handle(target, HAND, &|p, i| {
            if p.hold[i] == Hold::Grabbed {
                p.set_hold(i, Hold::Free);
                p.velocity.set(i, velocity);
            }
        })
    }

    pub(super) fn push(&mut self, at: Vector, reach: f64, by: f64) -> Done {
        let at = self.vector("at", at)?;
        if !(reach > 0.0 && reach <= limits::MAGNITUDE && by.abs() <= limits::MAGNITUDE) {
            return Err(SceneError::new(
                "reach",
                "must be above 0, and `reach` and `by` within the limit of ±1e100",
            ));
        }
        self.book(HAND, None, |system| {
            for i in 0..system.state.particles.len() {
                let p = &mut system.state.particles;
                let away = nearest_image(p.position.get(i) - at, system.contacts.surfaces.wrap);
                if away.length_squared() < reach * reach && away.length() > 0.0 && p.is_free(i) {
                    let nearness = 1.0 - away.length() / reach;
                    p.position.add(i, away / away.length() * (by * nearness * nearness));
                    system.confine(i);
                }
            }
        });
        Ok(())
    }

    pub(super) fn erase(&mut self, target: &Target) -> Done {
        let gone: Vec<u32> = self
            .find(target)
            .map_err(|error| error.within("target"))?
            .into_iter()
            .map(|i| i as u32)
            .collect();
        self.book(EDITS, None, |system| system.state.remove(&gone));
        Ok(())
    }

    pub(super) fn cut(&mut self, between: &[Target; 2]) -> Done {
        let side = |which: usize| {
            self.find(&between[which]).map_err(|error| error.within(which).within("between"))
        };
        let sides = [side(0)?, side(1)?];
        let has = |which: usize, end: u32| sides[which].binary_search(&(end as usize)).is_ok();
        self.book(EDITS, (sides[0].len() == 1).then(|| sides[0][0]), |system| {
            for strand in std::mem::take(&mut system.state.strands) {
                let joins = |&k: &u32| {
                    [0, 1]
                        .into_iter()
                        .any(|which| has(which, strand.a + k) && has(1 - which, strand.b + k))
                };
                strand.split((0..strand.count).filter(joins), &mut system.state.strands);
            }
        });
        Ok(())
    }

    pub(super) fn emit_now(&mut self, emitter: &Target, count: u32) -> Done {
        let scene = self.scene.clone();
        let index = match emitter {
            Target::Id(index) => {
                usize::try_from(*index).ok().filter(|&index| index < scene.emitters.len())
            }
            Target::Name(name) => match Names::of(&scene, self.dimensions)
                .named(name)
                .map_err(|e| e.within("emitter"))?
            {
                Named::Emitter(index) => Some(index),
                _ => None,
            },
        };
        let index = index
            .ok_or_else(|| SceneError::new("emitter", "is not one of the scene's emitters"))?;
        if count as usize > limits::EMITTED_PER_TICK || self.check_room(count as usize).is_err() {
            return Err(SceneError::new("count", "makes more particles than the limit"));
        }
        (0..count).for_each(|_| self.launch(index, &scene.emitters[index], 0.0));
        self.commit_exchange(|flows| &mut flows.emitters);
        Ok(())
    }
}
