//! The software painter. The frame's own rules give each pixel's colour; this finds the pixels, and blends.

use std::ops::Range;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use corpuscle_view::{Disc, Frame, Label, Line, Rgba};
use rayon::prelude::*;

/// Rows that one thread paints together: few enough to stay in its cache.
const BAND_ROWS: usize = 32;

static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::try_from_slice(notosans::REGULAR_TTF).expect("the font is valid"));

/// Premultiplied pixels, row by row from the top.
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgba>,
    /// Pixels to a unit of the frame.
    ratio: f32,
}

impl Picture {
    pub fn new([width, height]: [usize; 2], ratio: f32) -> Self {
        Self { width, height, pixels: vec![[0; 4]; width * height], ratio }
    }

    pub fn paint(&mut self, frame: &Frame) {
        let (width, ratio) = (self.width, self.ratio);
        let background = frame.background.map(|channel| f32::from(channel) / 255.0);
        let bands = self.pixels.par_chunks_mut(BAND_ROWS * width).enumerate();
        bands.for_each_init(Vec::new, |pixels, (index, out)| {
            pixels.clear();
            pixels.resize(out.len(), background);
            let top = index * BAND_ROWS;
            let mut band =
                Band { pixels, columns: 0..width, rows: top..top + out.len() / width, ratio };
            frame.lines.iter().for_each(|line| band.line(line));
            frame.discs.iter().for_each(|disc| band.disc(disc));
            frame.labels.iter().for_each(|label| band.label(label));
            for (out, pixel) in out.iter_mut().zip(pixels) {
                *out = if *pixel == background {
                    frame.background
                } else {
                    pixel.map(|channel| (channel * 255.0 + 0.5) as u8)
                };
            }
        });
    }
}

struct Band<'a> {
    pixels: &'a mut [[f32; 4]],
    columns: Range<usize>,
    rows: Range<usize>,
    ratio: f32,
}

/// Those of `all` whose centres may lie from `low` to `high`.
fn between(low: f64, high: f64, all: &Range<usize>) -> Range<usize> {
    (low as usize).max(all.start)..((high + 1.0) as usize).min(all.end)
}

/// The values of x for which `offset + slope · x` lies from `low` to `high`.
fn solve(offset: f64, slope: f64, low: f64, high: f64) -> [f64; 2] {
    if slope == 0.0 {
        return [f64::NEG_INFINITY, f64::INFINITY];
    }
    let (a, b) = ((low - offset) / slope, (high - offset) / slope);
    [a.min(b), a.max(b)]
}

impl Band<'_> {
    fn blend(&mut self, x: usize, y: usize, source: [f32; 4]) {
        let below = &mut self.pixels[(y - self.rows.start) * self.columns.end + x];
        *below = [0, 1, 2, 3]
            .map(|channel| (source[channel] + below[channel] * (1.0 - source[3])).min(1.0));
    }

    fn disc(&mut self, disc: &Disc) {
        let [center_x, center_y] = disc.center.map(|length| length * self.ratio);
        let reach = disc.reach(self.ratio);
        for y in between((center_y - reach).into(), (center_y + reach).into(), &self.rows) {
            let dy = y as f32 + 0.5 - center_y;
            let half_chord = (reach * reach - dy * dy).max(0.0).sqrt();
            for x in between(
                (center_x - half_chord).into(),
                (center_x + half_chord).into(),
                &self.columns,
            ) {
                self.blend(x, y, disc.sample(x as f32 + 0.5 - center_x, dy, self.ratio));
            }
        }
    }

    /// In double precision, since an end may lie far outside the picture.
    fn line(&mut self, line: &Line) {
        let [from, to] =
            [line.from, line.to].map(|end| end.map(|length| f64::from(length * self.ratio)));
        let reach = 0.5 * f64::from(line.width[0].max(line.width[1]) * self.ratio).max(1.0) + 0.5;
        let rows = between(from[1].min(to[1]) - reach, from[1].max(to[1]) + reach, &self.rows);
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        if rows.is_empty() || [dx, dy] == [0.0; 2] {
            return;
        }
        let length = (dx * dx + dy * dy).sqrt();
        let (along_per_x, across_per_x) = (dx / (length * length), -dy / length);
        let lean = f64::from(line.lean) / length;
        for y in rows {
            let (left, down) = (-from[0], y as f64 + 0.5 - from[1]);
            let (along_at_0, across_at_0) =
                ((left * dx + down * dy) / (length * length), (down * dx - left * dy) / length);
            let ends = solve(along_at_0, along_per_x, -lean.abs() * reach, 1.0);
            let sides = solve(across_at_0, across_per_x, -reach, reach);
            for x in between(ends[0].max(sides[0]), ends[1].min(sides[1]), &self.columns) {
                let center = x as f64 + 0.5;
                let (along, across) =
                    (along_at_0 + along_per_x * center, across_at_0 + across_per_x * center);
                let along = (along - lean * across) / (1.0 - lean * across);
                if (0.0..1.0).contains(&along) {
                    self.blend(x, y, line.sample(along as f32, across as f32, self.ratio));
                }
            }
        }
    }

    fn label(&mut self, label: &Label) {
        let size = Label::SIZE * self.ratio;
        let [mut pen, baseline] = label.at.map(|length| length * self.ratio);
        if between((baseline - 2.0 * size).into(), (baseline + size).into(), &self.rows).is_empty()
        {
            return;
        }
        let font =
            FONT.as_scaled(size * FONT.height_unscaled() / FONT.units_per_em().unwrap_or(1.0));
        for character in label.text.chars() {
            let mut glyph = font.scaled_glyph(character);
            glyph.position = (pen, baseline.round()).into();
            pen += font.h_advance(glyph.id);
            if pen < 0.0 || glyph.position.x > self.columns.end as f32 {
                continue;
            }
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let [x, y] = [corner.x + x as f32, corner.y + y as f32]
                    .map(|at| if at < 0.0 { usize::MAX } else { at as usize });
                if self.columns.contains(&x) && self.rows.contains(&y) {
                    self.blend(
                        x,
                        y,
                        label.color.map(|channel| f32::from(channel) / 255.0 * coverage.min(1.0)),
                    );
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use corpuscle_view::Profile;

    use super::*;

    fn ink(frame: &Frame, ratio: f32) -> f32 {
        let mut picture = Picture::new([200 * ratio as usize; 2], ratio);
        picture.paint(frame);
        picture.pixels.iter().map(|pixel| f32::from(pixel[3]) / 255.0).sum::<f32>()
            / (ratio * ratio)
    }

    #[test]
    fn a_disc_covers_its_area_across_bands() {
        let disc =
            Disc { center: [90.3, 64.0], radius: 40.0, color: [255; 4], profile: Profile::Flat };
        for ratio in [1.0, 3.0] {
            let area = ink(&Frame { discs: vec![disc], ..Frame::default() }, ratio);
            assert!((area / (std::f32::consts::PI * 1600.0) - 1.0).abs() < 1e-3, "{area}");
        }
    }

    #[test]
    fn a_line_covers_its_length_times_its_width_in_any_direction() {
        for to in [[150.0, 100.0], [100.0, 50.0], [130.0, 140.0], [60.0, 70.0], [52.0, 114.0]] {
            let line =
                Line { from: [100.0; 2], to, width: [3.0; 2], color: [[255; 4]; 2], lean: 0.0 };
            let area = ink(&Frame { lines: vec![line], ..Frame::default() }, 2.0);
            assert!((area - 150.0).abs() < 1.5, "{to:?}: {area}");
        }
    }

    #[test]
    fn a_leaning_line_closes_the_gap_at_a_bend() {
        let first = Line {
            from: [20.0, 100.0],
            to: [100.0; 2],
            width: [20.0; 2],
            color: [[255; 4]; 2],
            lean: 0.0,
        };
        let is_open = |lean: f32| {
            let second = Line { from: first.to, to: [180.0, 140.0], lean, ..first };
            let mut picture = Picture::new([200; 2], 1.0);
            picture.paint(&Frame { lines: vec![first, second], ..Frame::default() });
            picture.pixels[93 * 200 + 100][3] < 255
        };
        assert!(is_open(0.0) && !is_open(0.5));
    }

    #[test]
    fn a_line_with_far_ends_crosses_the_picture() {
        let line = Line {
            from: [-1e9, 50.0],
            to: [1e9, 50.0],
            width: [2.0; 2],
            color: [[255; 4]; 2],
            lean: 0.0,
        };
        assert!((ink(&Frame { lines: vec![line], ..Frame::default() }, 1.0) - 400.0).abs() < 1.0);
    }
}
