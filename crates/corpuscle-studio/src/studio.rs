//! One experiment on the bench.

use crate::ghost::Ghost;
use crate::link::{self, LinkError};
use crate::looks::Dress;
use crate::plots::Record;
use crate::size::Size;
use crate::source::Source;
use crate::timeline::Timeline;
use crate::tools::Hand;
use crate::undo::Undo;
use corpuscle::{Scene, SceneError, Simulation};
use corpuscle_view::Player;

/// Bytes of snapshots that make scrubbing quick.
pub(crate) const HISTORY_BYTES: usize = 96 << 20;
/// A run with more in its groups is autosaved as its scene alone.
const MOST_PARTICLES_SAVED: usize = 50_000;

/// Milliseconds from any start. It bounds the time spent on a frame, and never affects a run.
pub type Clock = fn() -> f64;

/// A player, and all that is needed to build, measure and share with it.
pub struct Studio {
    /// For the camera, the theme and the rate of play. Changes to the run go through the studio.
    pub player: Player,
    pub(crate) clock: Clock,
    pub(crate) hand: Hand,
    pub(crate) undo: Undo,
    pub(crate) timeline: Timeline,
    pub(crate) record: Record,
    /// How many plots are shown.
    pub(crate) watchers: usize,
    pub(crate) ghost: Option<Ghost>,
    pub(crate) source: Source,
    pub(crate) dress: Dress,
    /// The path of what is selected, if that is a spring, a wall or a whole group.
    pub(crate) item: Option<String>,
    /// Counts the changes that people have made.
    pub(crate) edits: u64,
    /// Whether one of those changes is worth keeping, as a mere drag is not.
    pub(crate) altered: bool,
    /// Words for a screen reader, until they are taken.
    pub(crate) said: String,
    pub(crate) size: [f64; 2],
}

impl Studio {
    pub fn new(mut sim: Simulation, clock: Clock) -> Self {
        sim.keep_history(HISTORY_BYTES);
        let timeline = Timeline::at(sim.tick());
        let mut player = Player::new(sim);
        player.whole_window = true;
        player.stir(clock().to_bits());
        Self {
            player,
            clock,
            hand: Hand::default(),
            undo: Undo::default(),
            timeline,
            record: Record::default(),
            watchers: 0,
            ghost: None,
            source: Source::default(),
            dress: Dress::default(),
            item: None,
            edits: 0,
            altered: false,
            said: String::new(),
            size: [800.0, 450.0],
        }
    }

    pub fn from_text(text: &str, clock: Clock) -> Result<Self, SceneError> {
        let scene = Scene::parse(text)?;
        Size::of(&scene)?;
        let sim = Simulation::new(scene).map_err(|error| error.located(text))?;
        let mut studio = Self::new(sim, clock);
        studio.source = Source::of(text, studio.sim().scene());
        Ok(studio)
    }

    /// A link's recording plays from the start, and pauses at the moment that was shared.
    pub fn from_link(code: &str, clock: Clock) -> Result<Self, LinkError> {
        let shared = link::decode(code)?;
        let mut size = Size::of(&shared.scene)?;
        shared.log.iter().try_for_each(|entry| size.follow(&entry.command))?;
        let mut studio = Self::new(Simulation::replay(shared.scene, shared.log)?, clock);
        if let Some(until) = shared.until {
            studio.timeline.pause_at = (until > 0).then_some(until);
            studio.player.set_playing(until > 0);
        }
        Ok(studio)
    }

    /// Goes on from an autosave's checkpoint, paused. If that cannot be read, its scene still opens.
    pub fn from_autosave(text: &str, checkpoint: &[u8], clock: Clock) -> Result<Self, SceneError> {
        let mut studio = match Simulation::resume(checkpoint) {
            Ok(sim) => Self::new(sim, clock),
            Err(_) => Self::from_text(text, clock)?,
        };
        studio.source = Source::of(text, studio.sim().scene());
        studio.player.set_playing(false);
        Ok(studio)
    }

    /// The run, for [`Studio::from_autosave`]. Empty if it is too large to save after every change.
    pub fn checkpoint(&self) -> Vec<u8> {
        // Bodies take as long to save as text, and a large table's text would be too long to open.
        let sim = self.sim();
        let small = sim.particles().len() <= MOST_PARTICLES_SAVED + sim.scene().bodies.len();
        if small { sim.checkpoint() } else { Vec::new() }
    }

    /// The code of a link to the scene as it is now or, if `recorded`, to the run up to this tick.
    pub fn link(&self, recorded: bool) -> Result<String, LinkError> {
        let sim = self.sim();
        if !recorded {
            return link::encode(sim.scene(), &[], None);
        }
        let log: Vec<_> = sim.log()[..self.given()].iter().cloned().chain(self.styling()).collect();
        link::encode(sim.first_scene(), &log, Some(sim.tick()))
    }

    pub fn sim(&self) -> &Simulation {
        self.player.sim()
    }

    /// How many of the log's commands have been given by now.
    pub(crate) fn given(&self) -> usize {
        self.sim().log().partition_point(|entry| entry.tick <= self.sim().tick())
    }

    /// Whether the run is known to go on beyond now, after a seek or in a replay.
    pub(crate) fn has_future(&self) -> bool {
        self.sim().tick() < self.last_tick()
    }

    /// Sets the picture's size, and what the page covers of it at the left, top, right and bottom.
    pub fn resize(&mut self, size: [f64; 2], insets: [f64; 4]) -> Result<(), SceneError> {
        let fills = self.sim().scene().view.fill.is_some();
        self.player.insets = if fills { [0.0; 4] } else { insets };
        if std::mem::replace(&mut self.size, size) == size {
            return Ok(());
        }
        // A box that followed the window would change a run that is being replayed.
        let replayed = (fills && self.has_future()).then(|| self.sim().clone());
        self.player.resize(size[0], size[1])?;
        if let Some(sim) = replayed {
            self.player.travel(|resized| *resized = sim);
        }
        Ok(())
    }

    /// The pixel in the middle of what the page leaves uncovered.
    pub fn middle(&self) -> [f64; 2] {
        let insets = self.player.insets;
        [0, 1].map(|axis| 0.5 * (self.size[axis] + insets[axis] - insets[axis + 2]))
    }
}
