//! A picture as plain lists, with the exact rules for painting it.

/// Red, green, blue and alpha in sRGB, **premultiplied**.
///
/// A channel may exceed alpha: such a colour adds light. That happens only over an opaque background.
pub type Rgba = [u8; 4];

/// One picture of a simulation.
///
/// Lengths are CSS pixels, from the top left corner, with y down. A painter multiplies them all by its
/// pixel ratio, fills with `background`, then paints `lines`, `discs` and `labels`, each in order.
/// There is one blend rule, applied to sRGB values at pixel centres and clamped to 1:
/// `result = source + below × (1 − source alpha)`. Every number in a frame is finite.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub width: f32,
    pub height: f32,
    pub background: Rgba,
    pub lines: Vec<Line>,
    pub discs: Vec<Disc>,
    pub labels: Vec<Label>,
}

/// How a disc's colour varies from its centre to its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Profile {
    Flat,
    /// A ball lit from the upper left.
    Sphere,
    /// A bright core in a halo that fades to nothing at the radius.
    Glow,
    /// An outline, [`Disc::RING_WIDTH`] wide and centred on the radius.
    Ring,
}

/// A round mark. Its 20 bytes go to the GPU as they are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Disc {
    pub center: [f32; 2],
    pub radius: f32,
    pub color: Rgba,
    pub profile: Profile,
}

impl Disc {
    pub const RING_WIDTH: f32 = 1.5;

    /// The radius as painted, in device pixels. Smaller discs would flicker as they cross pixels, so
    /// they are painted at this size, and fainter.
    fn painted_radius(&self, ratio: f32) -> f32 {
        (self.radius * ratio).max(if self.profile == Profile::Glow { 3.0 } else { 1.0 })
    }

    /// The distance from the centre, in device pixels, beyond which nothing is painted.
    pub fn reach(&self, ratio: f32) -> f32 {
        let ring = if self.profile == Profile::Ring { 0.5 * Self::RING_WIDTH * ratio } else { 0.0 };
        self.painted_radius(ratio) + ring + 0.5
    }

    /// The premultiplied colour, from 0 to 1, at `(dx, dy)` device pixels from the centre.
    pub fn sample(&self, dx: f32, dy: f32, ratio: f32) -> [f32; 4] {
        let radius = self.painted_radius(ratio);
        let distance = (dx * dx + dy * dy).sqrt();
        let shrink = self.radius * ratio / radius;
        let t2 = (distance * distance / (radius * radius)).min(1.0);
        let mut color = self.color.map(|channel| f32::from(channel) / 255.0);
        let coverage = match self.profile {
            Profile::Flat | Profile::Sphere => radius + 0.5 - distance,
            Profile::Glow => (1.0 - t2) * (1.0 - t2) / (1.0 + 16.0 * t2),
            Profile::Ring => 0.5 * Self::RING_WIDTH * ratio + 0.5 - (distance - radius).abs(),
        };
        if self.profile == Profile::Sphere {
            let (x, y, z) = (dx / radius, dy / radius, (1.0 - t2).sqrt());
            let diffuse = 0.34 + 0.72 * (-0.4 * x - 0.55 * y + 0.73 * z).max(0.0);
            let facing = (-0.27 * x - 0.37 * y + 0.888 * z).clamp(0.0, 1.0);
            let highlight = 0.5 * color[3] * (0..5).fold(facing, |power, _| power * power);
            for channel in &mut color[..3] {
                *channel = *channel * diffuse + highlight;
            }
            color = color.map(|channel| channel.min(color[3]));
        }
        color.map(|channel| channel * coverage.clamp(0.0, 1.0) * shrink * shrink)
    }
}

/// A straight stroke whose width and colour change evenly from one end to the other.
/// Its 36 bytes go to the GPU as they are.
///
/// The ends are cut hard, so that the pieces of a trail meet without a seam. An end may lie
/// far outside the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Line {
    pub from: [f32; 2],
    pub to: [f32; 2],
    pub width: [f32; 2],
    pub color: [Rgba; 2],
    /// Slants the first end, to meet the piece before it round a bend: how far that end lies forward
    /// for each pixel to the side (−dy, dx).
    pub lean: f32,
}

impl Line {
    /// The premultiplied colour, from 0 to 1, at the fraction `along` (from 0 up to but not including 1)
    /// of the way, and `across` device pixels to either side. A line under one device pixel wide is
    /// painted one wide, and fainter.
    pub fn sample(&self, along: f32, across: f32, ratio: f32) -> [f32; 4] {
        let mix = |from: f32, to: f32| from + (to - from) * along;
        let width = mix(self.width[0], self.width[1]) * ratio;
        let coverage = (0.5 * width.max(1.0) + 0.5 - across.abs()).clamp(0.0, 1.0) * width.min(1.0);
        let [from, to] = self.color;
        [0, 1, 2, 3].map(|c| mix(f32::from(from[c]), f32::from(to[c])) / 255.0 * coverage)
    }
}

/// Plain text in a sans-serif face of size [`Label::SIZE`]. `at` is the left end of its baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub at: [f32; 2],
    pub text: String,
    pub color: Rgba,
}

impl Label {
    pub const SIZE: f32 = 12.0;
}
