//! A twin of the run that differs in one value.

use crate::Studio;
use corpuscle::{Command, SceneError, Simulation, Value, Vec3};
use std::collections::VecDeque;

/// Up to so many particles, a ghost's have trails, of so many pieces.
const MOST_WITH_TRAILS: usize = 24;
const TRAIL_PIECES: usize = 240;

pub(crate) struct Ghost {
    pub path: String,
    pub value: Value,
    pub sim: Simulation,
    /// Why it has stopped.
    pub failure: Option<String>,
    /// Where its particles have been, the newest first.
    pub trail: VecDeque<Vec<Vec3>>,
    /// The run's tick and count of commands when the ghost last kept up with it.
    seen: (u64, usize),
}

impl Ghost {
    /// Pairs of a particle's index in the ghost and in the run.
    pub fn twins<'a>(&'a self, sim: &'a Simulation) -> impl Iterator<Item = (usize, usize)> + 'a {
        let ids = self.sim.particles().id.iter().enumerate();
        ids.filter_map(|(own, &id)| Some((own, sim.particles().index_of(id)?)))
    }

    /// The root mean square of the distances between twins.
    pub fn separation(&self, sim: &Simulation) -> f64 {
        let (own, real, wrap) = (self.sim.particles(), sim.particles(), sim.scene().wrap());
        let apart =
            |(a, b)| corpuscle::nearest_image(own.position.get(a) - real.position.get(b), wrap);
        let squares = self.twins(sim).map(|pair| apart(pair).length_squared());
        let (sum, count) = squares.fold((0.0, 0.0), |(sum, count), x| (sum + x, count + 1.0));
        (sum / count).sqrt()
    }
}

fn changes_motion(command: &Command) -> bool {
    let Command::Set { path, .. } = command else { return true };
    let looks = ["view", "controls", "title", "description", "style", "color", "name"];
    path != "time.speed" && !path.split('.').any(|key| looks.contains(&key))
}

impl Studio {
    /// Starts a ghost from this moment, with another value at `path`.
    pub fn start_ghost(&mut self, path: &str, value: Value) -> Result<(), SceneError> {
        let mut sim = self.sim().clone();
        sim.keep_history(0);
        sim.keep_log(false);
        sim.set(path, value.clone())?;
        let (path, seen) = (path.to_owned(), (self.sim().tick(), self.given()));
        self.ghost = Some(Ghost { path, value, sim, failure: None, trail: VecDeque::new(), seen });
        self.record.end_at(seen.0);
        Ok(())
    }

    pub fn stop_ghost(&mut self) {
        self.ghost = None;
    }

    /// Lets the ghost start again from this moment. It ends if its value no longer fits the scene.
    pub(crate) fn renew_ghost(&mut self) {
        if let Some(Ghost { path, value, .. }) = self.ghost.take() {
            let _ = self.start_ghost(&path, value);
        }
    }

    /// Brings the ghost to the run's time. After a rewind or a command, the two part afresh.
    pub(crate) fn follow_with_ghost(&mut self) {
        let (now, sim) = ((self.sim().tick(), self.given()), self.player.sim());
        let Some(ghost) = &mut self.ghost else { return };
        let (tick, given) = std::mem::replace(&mut ghost.seen, now);
        let commands = sim.log().get(given..now.1);
        let disturbed = commands.is_none_or(|new| new.iter().any(|e| changes_motion(&e.command)));
        if now.0 < tick || disturbed {
            return self.renew_ghost();
        }
        if now.0 == tick || ghost.failure.is_some() {
            return;
        }
        ghost.failure = ghost.sim.run_until(sim.time()).err().map(|error| error.to_string());
        let positions = &ghost.sim.particles().position;
        let kept = ghost.trail.front().is_none_or(|last| last.len() == positions.len());
        ghost.trail.truncate(if kept { TRAIL_PIECES } else { 0 });
        if positions.len() <= MOST_WITH_TRAILS {
            ghost.trail.push_front(positions.iter().collect());
        }
    }
}
