//! The adaptive 15th-order Gauss–Radau scheme, after Rein and Spiegel (2015), with the step
//! criterion of Pham, Rein and Spiegel (2024).
//!
//! Steps are as long as accuracy allows, whatever the tick: a tick's state is read off the
//! polynomial of the step that it falls in. Positions are carried in two parts, and gravity is given
//! both, so that a close pass far from the origin keeps its digits.

mod contact;
mod path;
mod step;
mod tables;

pub(super) use contact::can_follow_contacts;

use crate::columns::LANES;
use crate::contacts::Partner;
use crate::forces::friction::Work;
use crate::system::System;
use crate::{Cause, Vectors, limits};
use path::{Lanes, Path, Stage};
use serde::{Deserialize, Serialize};

/// Contacts in one tick, after which the rest of it is left to the symplectic scheme.
const MOST_HITS: u32 = 200;

reusable! {
    /// The step under way. Its coordinates are those of each axis in turn, then three whose
    /// "acceleration" is a rate of work, so that the ledger is integrated with the motion.
    #[derive(Default, Serialize, Deserialize)]
    pub(crate) struct Radau {
        paths: Vec<Path>,
        /// The time at which it starts, in two parts.
        start: [f64; 2],
        length: f64,
        /// The length to try next.
        proposal: f64,
        /// The longest step that the forces have allowed so far.
        longest: f64,
        /// The first contact in it: the share of the step, and between what.
        contact: Option<(f64, u32, Partner)>,
        /// The work that is already in the ledger.
        booked: [f64; 3],
    }
}

impl Radau {
    pub fn interrupt(&mut self) {
        self.paths.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.paths[..])
    }

    /// Whether it fits so many coordinates, with any contact between things that exist.
    #[cfg(feature = "checkpoint")]
    pub fn fits(&self, system: &System) -> bool {
        let contact = self.contact.is_none_or(|(_, i, partner)| system.has_contact(i, partner));
        self.paths.is_empty()
            || (self.paths.len() == Layout::of(system).blocks() && contact && self.length > 0.0)
    }
}

#[derive(Clone, Default)]
pub(super) struct Scratch {
    stages: Vec<Stage>,
    derivatives: Vec<[Lanes; 4]>,
    last_node: Vec<Lanes>,
    residue: Vectors,
    travel: Vec<[f64; 2]>,
}

/// Where a coordinate is among the lanes.
#[derive(Clone, Copy)]
struct Layout {
    count: usize,
    dimensions: usize,
    /// Whether friction or drives are at work, so that velocities and the ledger are followed too.
    working: bool,
}

impl Layout {
    fn of(system: &System) -> Self {
        let working = system.has_friction() || system.forces.depends_on_time();
        Self { count: system.state.particles.len(), dimensions: system.dimensions, working }
    }

    fn blocks(self) -> usize {
        (self.count * self.dimensions + 3 * usize::from(self.working)).div_ceil(LANES)
    }

    /// The block and the lane of a particle's coordinate.
    #[inline(always)]
    fn at(self, axis: usize, particle: usize) -> (usize, usize) {
        let place = axis * self.count + particle;
        (place / LANES, place % LANES)
    }

    fn work(self, account: usize) -> (usize, usize) {
        self.at(self.dimensions, account)
    }
}

/// The integrator, with its state and scratch memory taken out of the system that it moves.
struct Run<'a> {
    system: &'a mut System,
    radau: Radau,
    scratch: Scratch,
    layout: Layout,
}

/// Advances to the time `end`. Returns false if it stopped short, where something came to rest.
pub(super) fn advance(system: &mut System, end: f64) -> Result<bool, Cause> {
    let (radau, scratch) = (
        std::mem::take(&mut system.state.integrator.radau),
        std::mem::take(&mut system.scratch.radau),
    );
    let mut run = Run { layout: Layout::of(system), system, radau, scratch };
    let outcome = run.advance(end);
    (run.system.state.integrator.radau, run.system.scratch.radau) = (run.radau, run.scratch);
    system.moved();
    outcome
}

impl Run<'_> {
    fn advance(&mut self, end: f64) -> Result<bool, Cause> {
        self.scratch.stages.resize(self.layout.blocks(), Stage::default());
        let (mut steps, mut hits, mut counted_from) = (0, 0, self.system.state.clock.time);
        loop {
            if self.radau.paths.is_empty() {
                if self.is_entangled() {
                    return Ok(false);
                }
                self.start()?;
            }
            let Radau { start, length, contact, .. } = self.radau;
            let share = ((end - start[0]) - start[1]) / length;
            match contact {
                Some((at, i, partner)) if at <= share => {
                    self.show(at);
                    self.radau.interrupt();
                    hits += 1;
                    // Hits without end mean a jam, or a collapse into rest.
                    if hits > MOST_HITS || !self.strike(i as usize, partner) {
                        return Ok(false);
                    }
                }
                _ if share <= 1.0 => {
                    self.show(share);
                    self.system.state.clock.time = end;
                    return Ok(true);
                }
                _ => self.go_on()?,
            }
            steps += 1;
            if start[0] > counted_from + self.system.state.clock.step {
                (steps, counted_from) = (0, start[0]);
            } else if steps > limits::SUBSTEPS {
                return Err(Cause::TooFine(self.system.describe(self.stiffest())));
            }
        }
    }

    /// Takes a first step from the particles as they are.
    fn start(&mut self) -> Result<(), Cause> {
        self.layout = Layout::of(self.system);
        self.check_apart()?;
        let (layout, clock, p) =
            (self.layout, self.system.state.clock, &self.system.state.particles);
        self.scratch.stages.clear();
        self.scratch.stages.resize(layout.blocks(), Stage::default());
        for axis in 0..layout.dimensions {
            for i in 0..layout.count {
                let (block, lane) = layout.at(axis, i);
                self.scratch.stages[block].x[0][lane] = p.position[axis][i];
                self.scratch.stages[block].v[0][lane] = p.velocity[axis][i];
            }
        }
        self.radau.paths.resize(layout.blocks(), Path::default());
        (self.radau.start, self.radau.booked) = ([clock.time, 0.0], [0.0; 3]);
        let proposal = self.radau.proposal;
        self.radau.proposal = if proposal > 0.0 { proposal.min(clock.step) } else { clock.step };
        self.step()
    }

    /// Takes the step after the present one.
    fn go_on(&mut self) -> Result<(), Cause> {
        let Radau { start: [high, low], length, proposal, .. } = self.radau;
        path::evaluate(&self.radau.paths, &mut self.scratch.stages, 1.0, length);
        path::carry(&mut self.radau.paths, proposal / length, true);
        let sum = high + (length + low);
        self.radau.start = [sum, ((high - sum) + length) + low];
        self.step()
    }

    /// Puts the particles at a share of the step, and brings the ledger up to there.
    fn show(&mut self, share: f64) {
        let Radau { start, length, .. } = self.radau;
        path::evaluate(&self.radau.paths, &mut self.scratch.stages, share, length);
        self.place(start[0] + (start[1] + share * length), true);
        if self.layout.working {
            let work = [0, 1, 2]
                .map(|account| self.layout.work(account))
                .map(|(block, lane)| self.scratch.stages[block].v[0][lane]);
            let [drag, damping, drivers] =
                [0, 1, 2].map(|account| work[account] - self.radau.booked[account]);
            self.system.book_work(Work { drag, damping, drivers }, 1.0);
            self.radau.booked = work;
        }
    }

    /// Copies the stages into the particles.
    #[inline]
    fn place(&mut self, time: f64, moving: bool) {
        let (layout, p, scratch) =
            (self.layout, &mut self.system.state.particles, &mut self.scratch);
        self.system.state.clock.time = time;
        if scratch.residue.len() != layout.count {
            scratch.residue.resize(layout.count);
        }
        for axis in 0..layout.dimensions {
            for (i, (x, residue)) in
                p.position[axis].iter_mut().zip(&mut scratch.residue[axis]).enumerate()
            {
                let (block, lane) = layout.at(axis, i);
                (*x, *residue) =
                    (scratch.stages[block].x[0][lane], scratch.stages[block].x[1][lane]);
            }
            for (i, v) in
                p.velocity[axis].iter_mut().enumerate().take(if moving { layout.count } else { 0 })
            {
                let (block, lane) = layout.at(axis, i);
                *v = scratch.stages[block].v[0][lane];
            }
        }
    }

    /// Finds the stages' accelerations.
    #[inline]
    fn accelerate(&mut self, time: f64) {
        let layout = self.layout;
        self.place(time, layout.working);
        let (system, stages) = (&mut *self.system, &mut self.scratch.stages);
        system.drive_power = system.forces.accelerate(
            &system.state,
            Some(&self.scratch.residue),
            &mut system.acceleration,
        );
        if layout.working {
            let Work { drag, damping, drivers } = system.add_friction();
            for (account, power) in [drag, damping, drivers].into_iter().enumerate() {
                let (block, lane) = layout.work(account);
                stages[block].a[lane] = power;
            }
        }
        for axis in 0..layout.dimensions {
            for (i, &a) in system.acceleration[axis].iter().enumerate() {
                let (block, lane) = layout.at(axis, i);
                stages[block].a[lane] = a;
            }
        }
    }
}
