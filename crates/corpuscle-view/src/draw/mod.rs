//! From a simulation to a frame, a layer at a time.

mod guides;
mod marks;
mod spots;
mod strands;
mod trails;

use crate::look::Looks;
use crate::trails::Trails;
use crate::{Frame, Lens, Line, Rgba};
use corpuscle::{Neighbours, Simulation, Vec3, Vectors};

/// What there is to see at one moment.
pub(crate) struct Sight<'a> {
    pub sim: &'a Simulation,
    pub looks: &'a Looks,
    pub lens: Lens,
    pub positions: &'a Vectors,
    /// The point that the view follows, or zero.
    pub origin: Vec3,
    pub time: f64,
    pub size: [f32; 2],
}

/// Where and how one particle appears.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub at: [f32; 2],
    /// Below 0 if it does not appear at all.
    pub radius: f32,
    /// By how much its nearness enlarges it.
    pub enlargement: f32,
    pub color: Rgba,
    pub look: u32,
}

impl Spot {
    const ABSENT: Self =
        Self { at: [0.0; 2], radius: -1.0, enlargement: 1.0, color: [0; 4], look: 0 };

    #[inline]
    pub fn appears(&self) -> bool {
        self.radius >= 0.0
    }
}

/// A frame, and the memory that drawing the next one reuses.
#[derive(Default)]
pub(crate) struct Studio {
    pub frame: Frame,
    /// One for each particle.
    pub spots: Vec<Spot>,
    order: Vec<u64>,
    pens: Vec<trails::Pen>,
    neighbours: Neighbours,
}

impl Clone for Studio {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Studio {
    pub fn draw(
        &mut self,
        sight: &Sight,
        trails: &Trails,
        selection: &[u64],
        hover: Option<[f64; 2]>,
    ) -> &mut Frame {
        let frame = &mut self.frame;
        [frame.width, frame.height] = sight.size;
        frame.background = sight.looks.palette.background;
        frame.lines.clear();
        frame.discs.clear();
        frame.labels.clear();

        self.place(sight);
        guides::grid(sight, &mut self.frame);
        guides::walls(sight, &mut self.frame);
        self.draw_trails(sight, trails);
        self.draw_links(sight, hover);
        self.draw_springs(sight);
        self.draw_marks(sight);
        guides::notes(sight, &self.spots, &mut self.frame);
        guides::rings(sight, &self.spots, selection, &mut self.frame);
        &mut self.frame
    }
}

impl Frame {
    /// Adds a line, unless it lies wholly beyond one side of the picture.
    #[inline(always)]
    pub(crate) fn add_line(&mut self, line: Line) {
        let Line { from, to, width: [pad, _], .. } = line;
        let beyond = |axis: usize, size: f32| {
            ((from[axis] < -pad) & (to[axis] < -pad))
                | ((from[axis] > size + pad) & (to[axis] > size + pad))
        };
        if !beyond(0, self.width) && !beyond(1, self.height) {
            self.lines.push(line);
        }
    }

    /// Adds a line between two points of space, with a colour at each.
    pub fn add_stroke(&mut self, lens: &Lens, [from, to]: [Vec3; 2], width: f32, color: [Rgba; 2]) {
        if let (Some((from, _)), Some((to, _))) = (lens.project(from), lens.project(to)) {
            self.add_line(Line { from, to, width: [width; 2], color, lean: 0.0 });
        }
    }
}
