//! The particles themselves.

use super::{Sight, Spot, Studio};
use crate::color::{faded, mixed};
use crate::look::Look;
use crate::{Disc, Profile};
use corpuscle::scene::{Mark, Range, Shading};
use corpuscle::{Hold, Source};

/// A spark's or a halo's radius over the particle's.
const SPARK_SPREAD: f32 = 4.0;
const HALO_SPREAD: f32 = 5.0;
/// One spark in so many carries a wide, faint halo.
const SPARKS_TO_A_HAZE: u64 = 32;
const LARGEST_RADIUS: f32 = 1e6;
/// New brightnesses of a twinkling particle in a second of play.
const TWINKLES_A_SECOND: f64 = 14.0;

impl Sight<'_> {
    /// The quantity by which a particle is coloured.
    #[inline]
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
}

/// A brightness from 0 to 1 that wanders, differently for each particle.
#[inline]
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
        let beats = sight.time / sight.sim.speed() * TWINKLES_A_SECOND;
        let beats = (beats - 4096.0 * (beats / 4096.0).floor()) as f32;
        let between_ticks = sight.time < sight.sim.time();
        let pinned = mixed(looks.palette.background, looks.palette.ink, 0.4);
        self.spots.clear();
        self.spots.extend(sight.positions.iter().enumerate().map(|(index, position)| {
            let unborn = between_ticks && particles.born[index] > sight.time;
            let Some((at, enlargement)) = sight.lens.project(position).filter(|_| !unborn) else {
                return Spot::ABSENT;
            };
            let source = particles.source[index];
            let which = looks.index(source);
            let (look, range) = (&looks.all[which], ranges[which]);
            let pick = if let Source::Body(body) = source { body } else { particles.tint[index] };
            let share = (sight.measure(look.shading, index) - range.min) as f32
                / (range.max - range.min) as f32;
            let mut color = look.color(pick, share);
            if particles.hold[index] == Hold::Pinned && matches!(source, Source::Lattice(_)) {
                color = mixed(color, pinned, 0.8);
            }
            if look.twinkle > 0.0 {
                color = faded(color, 1.0 - look.twinkle * flicker(particles.id[index], beats));
            }
            if enlargement < 1.0 {
                // What is far is dim, but still hides what is further.
                let [red, green, blue, alpha] = faded(color, 0.3 + 0.7 * enlargement * enlargement);
                color = [red, green, blue, if looks.palette.night { color[3] } else { alpha }];
            }
            let true_size = (particles.radius[index].min(look.largest) * sight.lens.scale) as f32;
            let radius =
                if true_size > look.size { true_size.min(LARGEST_RADIUS) } else { look.size };
            Spot { at, radius: radius * enlargement, color, look: which as u32 }
        }));
    }

    pub(super) fn draw_marks(&mut self, sight: &Sight) {
        let (looks, spatial) = (sight.looks, sight.sim.dimensions() == 3);
        let [width, height] = sight.size;
        let (ids, haze_radius) = (&sight.sim.particles().id, 0.12 * width.min(height));
        let discs = &mut self.frame.discs;
        let mut add = |center: [f32; 2], radius: f32, color, profile| {
            let [x, y] = center;
            if x > -radius && y > -radius && x < width + radius && y < height + radius {
                discs.push(Disc { center, radius, color, profile });
            }
        };
        // Light needs no order. Solid marks follow it, from far to near.
        self.order.clear();
        for (index, spot) in self.spots.iter().enumerate().filter(|(_, spot)| spot.appears()) {
            let look = &looks.all[spot.look as usize];
            if look.haze {
                if look.glow > 0.0 && ids[index].is_multiple_of(SPARKS_TO_A_HAZE) {
                    add(spot.at, haze_radius, faded(spot.color, 0.14 * look.glow), Profile::Glow);
                }
            } else if look.glow > 0.0 {
                add(
                    spot.at,
                    spot.radius * HALO_SPREAD + 6.0,
                    looks.palette.light(faded(spot.color, look.glow)),
                    Profile::Glow,
                );
            }
            match look.mark {
                Mark::Spark => add(spot.at, spot.radius * SPARK_SPREAD, spot.color, Profile::Glow),
                Mark::Hidden => {}
                _ if spatial => {
                    let bits = (sight.lens.depth(sight.positions.get(index)) as f32).to_bits();
                    let ascending = if bits >> 31 == 0 { bits | 1 << 31 } else { !bits };
                    self.order.push(u64::from(ascending) << 32 | index as u64);
                }
                _ => self.order.push(index as u64),
            }
        }
        if spatial {
            self.order.sort_unstable();
        }
        for &key in &self.order {
            let spot = &self.spots[key as u32 as usize];
            let shaded = looks.all[spot.look as usize].mark == Mark::Sphere;
            add(
                spot.at,
                spot.radius,
                spot.color,
                if shaded { Profile::Sphere } else { Profile::Flat },
            );
        }
    }
}
