//! From the scene's colours to a frame's.

use crate::Rgba;
use corpuscle::scene::{Color, Paint, Tone, View};

/// What lies around a scene whose background is transparent. Neither colour is premultiplied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    /// The colour of text.
    pub ink: [u8; 4],
    /// Painted behind the scene. In a page it is transparent.
    pub paper: [u8; 4],
}

impl Default for Theme {
    /// A grey that reads on both light and dark, on nothing.
    fn default() -> Self {
        Self { ink: [125, 138, 163, 255], paper: [0; 4] }
    }
}

const NIGHT: [u8; 4] = [11, 15, 26, 255];
const LIGHT_INK: [u8; 4] = [226, 232, 244, 255];
const DARK_INK: [u8; 4] = [28, 34, 48, 255];

/// The colours of one scene in one theme.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Palette {
    pub background: Rgba,
    pub ink: Rgba,
    /// Whether the background is opaque and dark, so that light can be added to it.
    pub night: bool,
}

impl Palette {
    pub fn of(view: &View, theme: Theme) -> Self {
        let own = match view.background.as_ref().map(Color::tone) {
            Some(Tone::Fixed(color)) => color,
            _ => NIGHT,
        };
        let (over, under) = (
            premultiplied(own),
            faded(premultiplied(theme.paper), 1.0 - f32::from(own[3]) / 255.0),
        );
        let background = [0, 1, 2, 3].map(|channel| over[channel].saturating_add(under[channel]));
        let [red, green, blue, alpha] = background.map(u32::from);
        let dark = 2 * red + 7 * green + blue < 5 * alpha;
        let ink = match (own[3] < 128, dark) {
            (true, _) => theme.ink,
            (_, true) => LIGHT_INK,
            _ => DARK_INK,
        };
        Self { background, ink: premultiplied(ink), night: dark && alpha == 255 }
    }

    pub fn resolve(&self, tone: Tone, own: Rgba) -> Rgba {
        match tone {
            Tone::Fixed(color) => premultiplied(color),
            Tone::Ink => self.ink,
            Tone::Own => own,
        }
    }

    /// The colour of a line at a particle: `color`, or else ink of the given strength.
    pub fn strand(&self, color: &Option<Color>, strength: f32) -> impl Fn(Rgba) -> Rgba {
        let fixed = match color.as_ref().map(Color::tone) {
            None => Some(faded(self.ink, strength)),
            Some(Tone::Own) => None,
            Some(tone) => Some(self.resolve(tone, self.ink)),
        };
        move |own| fixed.unwrap_or_else(|| faded(own, 1.5 * strength))
    }

    /// The colour as light that adds to what is below, where the background allows that.
    pub fn light(&self, [red, green, blue, alpha]: Rgba) -> Rgba {
        [red, green, blue, if self.night { 0 } else { alpha }]
    }
}

/// The tones of a list of colours, if it has any.
pub(crate) fn tones(paint: Option<&Paint>) -> Option<Vec<Tone>> {
    paint.filter(|paint| !paint.0.is_empty()).map(|paint| paint.0.iter().map(Color::tone).collect())
}

/// An opaque colour written as `0xrrggbb`.
pub(crate) const fn rgb(hex: u32) -> Rgba {
    (hex << 8 | 0xff).to_be_bytes()
}

fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> Rgba {
    faded([red, green, blue, 255], f32::from(alpha) / 255.0)
}

/// A colour at a strength from 0 to 1.
#[inline(always)]
pub fn faded(color: Rgba, strength: f32) -> Rgba {
    // Two channels at a time, each in a 16-bit lane.
    const LANES: u32 = 0x00ff_00ff;
    let factor = ((strength * 256.0 + 0.5) as u32).min(256);
    let bits = u32::from_ne_bytes(color);
    let scaled = |lanes: u32| ((lanes & LANES) * factor + 0x0080_0080) >> 8 & LANES;
    (scaled(bits) | scaled(bits >> 8) << 8).to_ne_bytes()
}

pub(crate) fn mixed(from: Rgba, to: Rgba, share: f32) -> Rgba {
    let (from, to) = (faded(from, 1.0 - share), faded(to, share));
    [0, 1, 2, 3].map(|channel| from[channel].saturating_add(to[channel]))
}
