//! The particles themselves, as discs.

use super::{Sight, Spot, Studio};
use crate::color::faded;
use crate::look::Look;
use crate::{Disc, Frame, Profile, Rgba};
use corpuscle::scene::Mark;

/// A spark's or a halo's radius over the particle's.
const SPARK_SPREAD: f32 = 4.0;
const HALO_SPREAD: f32 = 5.0;
/// One spark in so many carries a wide, faint halo.
const SPARKS_TO_A_HAZE: u64 = 32;

impl Frame {
    /// Adds a disc, unless it lies wholly outside the picture.
    #[inline(always)]
    fn add_disc(&mut self, center: [f32; 2], radius: f32, color: Rgba, profile: Profile) {
        let [x, y] = center;
        if (x > -radius) & (y > -radius) & (x < self.width + radius) & (y < self.height + radius) {
            self.discs.push(Disc { center, radius, color, profile });
        }
    }
}

impl Studio {
    #[inline(never)]
    pub(super) fn draw_marks(&mut self, sight: &Sight) {
        let (looks, spatial, frame) = (sight.looks, sight.sim.dimensions() == 3, &mut self.frame);
        let haze_radius = 0.12 * frame.width.min(frame.height);
        let halo = |frame: &mut Frame, spot: &Spot, look: &Look| {
            let color = looks.palette.light(faded(spot.color, look.glow));
            frame.add_disc(spot.at, spot.radius * HALO_SPREAD + 6.0, color, Profile::Glow);
        };
        // A sphere's dark side would look like a hole in a halo behind it.
        let lit_by_halo = |look: &Look| look.mark == Mark::Sphere && looks.palette.night;
        // Light needs no order. Solid marks follow it, from far to near.
        self.order.clear();
        for (index, (spot, id)) in self.spots.iter().zip(&sight.sim.particles().id).enumerate() {
            if !spot.appears() {
                continue;
            }
            let look = &looks.all[spot.look as usize];
            if look.haze {
                if look.glow > 0.0 && id.is_multiple_of(SPARKS_TO_A_HAZE) {
                    frame.add_disc(
                        spot.at,
                        haze_radius,
                        faded(spot.color, 0.14 * look.glow),
                        Profile::Glow,
                    );
                }
            } else if look.glow > 0.0 && !lit_by_halo(look) {
                halo(frame, spot, look);
            }
            match look.mark {
                Mark::Spark => {
                    frame.add_disc(spot.at, spot.radius * SPARK_SPREAD, spot.color, Profile::Glow)
                }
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
            let look = &looks.all[spot.look as usize];
            let shaded = look.mark == Mark::Sphere;
            frame.add_disc(
                spot.at,
                spot.radius,
                spot.color,
                if shaded { Profile::Sphere } else { Profile::Flat },
            );
            if look.glow > 0.0 && lit_by_halo(look) {
                halo(frame, spot, look);
            }
        }
    }
}
