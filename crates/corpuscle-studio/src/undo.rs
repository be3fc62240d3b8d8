//! Undo and redo, each of which goes back to a whole moment of the run, exactly as it was.

use crate::Studio;
use crate::looks::Dress;
use crate::plots::Record;
use crate::source::Source;
use crate::studio::HISTORY_BYTES;
use corpuscle::{SceneError, Simulation};
use std::collections::VecDeque;

const UNDO_BYTES: usize = 256 << 20;
const MOST_STEPS: usize = 200;
/// Of a moment's own snapshots. It shares them with the run for as long as that keeps them.
const MOMENT_HISTORY_BYTES: usize = 2 << 20;
/// Changes to one value that follow within so many milliseconds are one step, as a slider's are.
const ONE_STEP_WITHIN: f64 = 800.0;

pub(crate) struct Moment {
    sim: Simulation,
    record: Record,
    source: Source,
    dress: Dress,
    selection: Vec<u64>,
    pause_at: Option<u64>,
}

impl Moment {
    /// An estimate.
    fn bytes(&self) -> usize {
        let sim = &self.sim;
        600 * sim.particles().len() + 150 * sim.log().len() + sim.history_bytes()
    }
}

#[derive(Default)]
pub(crate) struct Undo {
    pub before: VecDeque<Moment>,
    pub after: Vec<Moment>,
    /// What was changed last, and when.
    last: Option<(String, f64)>,
}

/// Differs whenever a command has been given, or the run has been replaced.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mark(u64, usize, Option<u64>);

impl Studio {
    pub(crate) fn moment(&self) -> Moment {
        let mut sim = self.sim().clone();
        sim.keep_history(MOMENT_HISTORY_BYTES);
        let (record, source) = (self.record.clone(), self.source.clone());
        let (dress, selection) = (self.dress.clone(), self.player.selection.clone());
        Moment { sim, record, source, dress, selection, pause_at: self.timeline.pause_at }
    }

    pub(crate) fn mark(&self) -> Mark {
        let log = self.sim().log();
        let revision = self.sim().revision().wrapping_sub(self.dress.revisions);
        Mark(revision, log.len(), log.last().map(|entry| entry.tick))
    }

    /// Makes a change as one step of undo, which a change with the same `key` may extend.
    /// A change that fails part of the way is taken back.
    pub(crate) fn edit<T>(
        &mut self,
        key: &str,
        change: impl FnOnce(&mut Self) -> Result<T, SceneError>,
    ) -> Result<T, SceneError> {
        let last = self.undo.last.as_ref().filter(|last| !key.is_empty() && last.0 == key);
        let extends = last.is_some_and(|last| (self.clock)() - last.1 < ONE_STEP_WITHIN);
        let (before, mark, edits) = (self.moment(), self.mark(), self.edits);
        let outcome = change(self);
        if self.mark() == mark && self.edits == edits {
            return outcome;
        }
        if outcome.is_err() {
            self.return_to(before);
            return outcome;
        }
        if self.mark() != mark {
            self.branch();
        }
        self.shed();
        if !extends {
            self.keep(before);
        }
        self.undo.last = Some((key.to_owned(), (self.clock)()));
        outcome
    }

    /// Makes `before` what the next undo goes back to.
    pub(crate) fn keep(&mut self, before: Moment) {
        self.altered |= !std::ptr::eq(before.sim.scene(), self.player.sim().scene());
        let undo = &mut self.undo;
        undo.last = None;
        undo.after.clear();
        undo.before.push_back(before);
        let bytes = |undo: &Undo| undo.before.iter().map(Moment::bytes).sum::<usize>();
        while undo.before.len() > MOST_STEPS || (undo.before.len() > 1 && bytes(undo) > UNDO_BYTES)
        {
            undo.before.pop_front();
        }
    }

    /// After a change, what was known of later ticks no longer holds.
    pub(crate) fn branch(&mut self) {
        let tick = self.sim().tick();
        self.player.sim_mut().keep_history(HISTORY_BYTES);
        self.timeline.end_at(tick);
        self.let_go();
        self.record.end_at(tick);
        self.edits += 1;
    }

    fn return_to(&mut self, moment: Moment) {
        self.hand.drop_gesture();
        self.player.travel(|sim| *sim = moment.sim);
        (self.record, self.source, self.dress) = (moment.record, moment.source, moment.dress);
        (self.player.selection, self.item) = (moment.selection, None);
        self.player.sim_mut().keep_history(HISTORY_BYTES);
        self.timeline.end_at(self.sim().last_tick().max(self.sim().tick()));
        self.timeline.pause_at = moment.pause_at;
        self.renew_ghost();
        self.edits += 1;
    }

    pub fn undo(&mut self) {
        let Some(moment) = self.undo.before.pop_back() else { return };
        let now = self.moment();
        self.undo.after.push(now);
        self.return_to(moment);
        (self.undo.last, self.said) = (None, "Undone".to_owned());
    }

    pub fn redo(&mut self) {
        let Some(moment) = self.undo.after.pop() else { return };
        let now = self.moment();
        self.undo.before.push_back(now);
        self.return_to(moment);
        self.said = "Redone".to_owned();
    }
}
