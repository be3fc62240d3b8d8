//! What happened during a step, for those who ask.

use serde::Serialize;

/// Something that happened at an instant. Particles are given by id.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Event {
    /// Two particles hit, approaching at `speed`.
    Collision { time: f64, a: u64, b: u64, speed: f64 },
    /// A particle hit a wall, or the obstacle with this index.
    Wall { time: f64, particle: u64, obstacle: Option<u32>, speed: f64 },
    /// One particle took in another.
    Merge { time: f64, kept: u64, absorbed: u64 },
    /// A spring broke.
    Break { time: f64, a: u64, b: u64 },
}

impl Event {
    /// The scene time at which it happened.
    pub fn time(&self) -> f64 {
        let (Self::Collision { time, .. }
        | Self::Wall { time, .. }
        | Self::Merge { time, .. }
        | Self::Break { time, .. }) = self;
        *time
    }
}

/// Events, kept only while someone is watching.
#[derive(Clone, Default)]
pub(crate) struct Events {
    pub watched: bool,
    pub list: Vec<Event>,
}

impl Events {
    #[inline]
    pub fn report(&mut self, event: Event) {
        if self.watched {
            self.list.push(event);
        }
    }
}
