//! Where each particle appears, how large, and in what colour.

use super::{Sight, Spot, Studio};
use crate::color::{faded, mixed};
use crate::look::Look;

use corpuscle::scene::{Range, Shading};
use corpuscle::{Hold, Source, Vec3};

const LARGEST_RADIUS: f32 = 1e6;
/// New brightnesses of a twinkling particle in a second of play.
const TWINKLES_A_SECOND: f64 = 14.0;

impl Sight<'_> {
    /// The quantity by which a particle is coloured.
    #[inline(always)]
    fn measure(&self, shading: Shading, index: usize) -> f64 {
        let particles = self.sim.particles();
        match shading {
            Shading::Own => 0.0,
            Shading::Speed => particles.velocity.get(index).length(),
            Shading::Mass => particles.mass[index],
            Shading::Height => self.positions[1][index],
            Shading::Age => {
                let (born, dies) = (particles.born[index], particles.dies[index]);
                (self.time - born) / if dies.is_finite() { dies - born } else { 1.0 }
            }
        }
    }

    /// The values at the ends of each look's ramp.
    fn ranges(&self) -> Vec<Range> {
        let looks = self.looks;
        let is_open = |look: &Look| {
            look.range.is_none() && !matches!(look.shading, Shading::Own | Shading::Age)
        };
        let mut found = [Range { min: f64::MAX, max: f64::MIN }; Shading::Age as usize];
        if looks.all.iter().any(is_open) {
            for (index, &source) in self.sim.particles().source.iter().enumerate() {
                let look = &looks.all[looks.index(source)];
                if is_open(look) {
                    let (value, range) =
                        (self.measure(look.shading, index), &mut found[look.shading as usize]);
                    (range.min, range.max) = (range.min.min(value), range.max.max(value));
                }
            }
        }
        let range = |look: &Look| match is_open(look) {
            true => found[look.shading as usize],
            false => look.range.unwrap_or([0.0, 1.0].into()),
        };
        looks.all.iter().map(range).collect()
    }
    /// Gives the place and size of the particles from `start` on.
    #[inline(never)]
    fn locate(&self, start: usize, which: usize, spots: &mut [Spot]) {
        let (particles, look, lens) = (self.sim.particles(), &self.looks.all[which], self.lens);
        let range = start..start + spots.len();
        let [x, y, z] = [0, 1, 2].map(|axis| &self.positions[axis][range.clone()]);
        let (radii, born) = (&particles.radius[range.clone()], &particles.born[range]);
        let latest_birth = if self.time < self.sim.time() { self.time } else { f64::INFINITY };
        let (least, largest) =
            (look.size, ((look.largest * lens.scale) as f32).min(LARGEST_RADIUS));
        for (index, spot) in spots.iter_mut().enumerate() {
            *spot = match lens.project(Vec3::new(x[index], y[index], z[index])) {
                Some((at, enlargement)) if born[index] <= latest_birth => {
                    let size = (radii[index] * lens.scale) as f32;
                    let size = if size < largest { size } else { largest };
                    let radius = enlargement * if size > least { size } else { least };
                    Spot { at, radius, enlargement, color: [0; 4], look: which as u32 }
                }
                _ => Spot::ABSENT,
            };
        }
    }

    /// Gives them their colours.
    #[inline(never)]
    fn tint(&self, start: usize, look: &Look, range: Range, spots: &mut [Spot]) {
        let (particles, palette) = (self.sim.particles(), &self.looks.palette);
        let source = particles.source[start];
        let per_unit = 1.0 / (range.max - range.min);
        let mut ramp = (None, look.ramp(0));
        for (index, spot) in (start..).zip(spots.iter_mut()) {
            let pick = if let Source::Body(body) = source { body } else { particles.tint[index] };
            if look.has_choices() && ramp.0 != Some(pick) {
                ramp = (Some(pick), look.ramp(pick));
            }
            let share = (self.measure(look.shading, index) - range.min) * per_unit;
            spot.color = ramp.1[((share * ramp.1.len() as f64) as usize).min(ramp.1.len() - 1)];
        }
        if let Source::Lattice(_) = source {
            let grey = mixed(palette.background, palette.ink, 0.4);
            let holds = spots.iter_mut().zip(&particles.hold[start..]);
            for (spot, _) in holds.filter(|(_, hold)| **hold == Hold::Pinned) {
                spot.color = mixed(spot.color, grey, 0.8);
            }
        }
        if look.twinkle > 0.0 {
            let beats = self.time / self.sim.speed() * TWINKLES_A_SECOND;
            let beats = (beats - 4096.0 * (beats / 4096.0).floor()) as f32;
            for (spot, &id) in spots.iter_mut().zip(&particles.id[start..]) {
                spot.color = faded(spot.color, 1.0 - look.twinkle * flicker(id, beats));
            }
        }
        if self.sim.dimensions() == 3 {
            // What is far is dim, but still hides what is further.
            for spot in spots {
                let [red, green, blue, alpha] =
                    faded(spot.color, 0.3 + 0.7 * spot.enlargement * spot.enlargement);
                spot.color = [red, green, blue, if palette.night { spot.color[3] } else { alpha }];
            }
        }
    }
}

/// A brightness from 0 to 1 that wanders, differently for each particle.
#[inline(always)]
fn flicker(id: u64, beats: f32) -> f32 {
    let phase = (id as u32).wrapping_mul(0x9e37_79b9);
    let along = beats + (phase >> 24) as f32 / 256.0;
    let level = |beat: u32| {
        let bits = (phase ^ beat.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0xc2b2_ae35);
        ((bits ^ bits >> 15).wrapping_mul(0x27d4_eb2f) >> 24) as f32 / 255.0
    };
    let beat = along as u32;
    level(beat) + (level(beat + 1) - level(beat)) * (along - beat as f32)
}

impl Studio {
    /// Finds each particle's spot.
    pub(super) fn place(&mut self, sight: &Sight) {
        let (particles, looks, ranges) = (sight.sim.particles(), sight.looks, sight.ranges());
        self.spots.resize(particles.len(), Spot::ABSENT);
        // Particles from one source lie together, and share all that is looked up here.
        let mut start = 0;
        for run in particles.source.chunk_by(|a, b| a == b) {
            let which = looks.index(run[0]);
            let spots = &mut self.spots[start..start + run.len()];
            sight.locate(start, which, spots);
            sight.tint(start, &looks.all[which], ranges[which], spots);
            start += run.len();
        }
    }
}
