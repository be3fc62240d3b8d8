//! A film as GIF. One palette serves all frames, so that nothing flickers and a frame need hold only what changed.

use std::fs::File;
use std::io::{self, BufWriter};

use color_quant::NeuQuant;
use corpuscle_view::Rgba;

use super::Encoder;
use super::paint::Picture;

/// Players slow down anything faster.
pub const MAX_FPS: f64 = 50.0;
/// Pictures from which to learn the palette.
pub const PREVIEWS: u64 = 12;
const SAMPLES_PER_PREVIEW: usize = 20_000;
/// The palette's first entry is for pixels that stay as they were.
const UNCHANGED: u8 = 0;

/// Colours seen in a film.
#[derive(Default)]
pub struct Swatches(Vec<Rgba>);

impl Swatches {
    /// Takes one pixel from each run of a colour, so that the background does not use up the palette.
    pub fn add(&mut self, picture: &Picture) {
        let runs = || picture.pixels.chunk_by(|a, b| a == b).map(|run| run[0]);
        self.0.extend(runs().step_by(runs().count().div_ceil(SAMPLES_PER_PREVIEW)));
    }

    fn palette(&self, [red, green, blue, _]: Rgba) -> Vec<[u8; 3]> {
        // The network learns by repetition, which a film of few colours would not give it.
        let lesson: Vec<Rgba> =
            self.0.iter().copied().cycle().take(self.0.len().max(100_000)).collect();
        let learnt = NeuQuant::new(1, 254, lesson.as_flattened()).color_map_rgb();
        [&[[red, green, blue]; 2], learnt.as_chunks().0].concat()
    }
}

pub struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    palette: Vec<[u8; 3]>,
    /// The entry for each 24-bit colour, or 0 until it is first met.
    nearest: Vec<u8>,
    shown: Vec<u8>,
    fps: f64,
    frames: f64,
}

impl Gif {
    pub fn new(
        file: File,
        size: [usize; 2],
        fps: f64,
        swatches: &Swatches,
        background: Rgba,
    ) -> io::Result<Self> {
        let palette = swatches.palette(background);
        let encoder = gif::Encoder::new(
            BufWriter::new(file),
            size[0] as u16,
            size[1] as u16,
            palette.as_flattened(),
        );
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let shown = vec![UNCHANGED; size[0] * size[1]];
        Ok(Self { encoder, palette, nearest: vec![0; 1 << 24], shown, fps, frames: 0.0 })
    }

    fn entry(&mut self, [red, green, blue, _]: Rgba) -> u8 {
        let nearest = &mut self.nearest[u32::from_be_bytes([0, red, green, blue]) as usize];
        if *nearest == 0 {
            let distance = |entry: &u8| {
                let differences =
                    self.palette[usize::from(*entry)].into_iter().zip([red, green, blue]);
                differences.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
            };
            *nearest = (1..=u8::MAX).min_by_key(distance).expect("the palette is not empty");
        }
        *nearest
    }
}

impl Encoder for Gif {
    fn add(&mut self, picture: &Picture) -> io::Result<()> {
        let mut changes = Vec::with_capacity(picture.pixels.len());
        for (index, &pixel) in picture.pixels.iter().enumerate() {
            let entry = self.entry(pixel);
            changes.push(if std::mem::replace(&mut self.shown[index], entry) == entry {
                UNCHANGED
            } else {
                entry
            });
        }
        let (width, height) = (picture.width as u16, picture.height as u16);
        let mut frame = gif::Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        // Delays are whole hundredths of a second; rounding the running total keeps the film's length.
        let hundredths = |frames: f64| (100.0 * frames / self.fps).round();
        frame.delay = (hundredths(self.frames + 1.0) - hundredths(self.frames)) as u16;
        self.frames += 1.0;
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        io::Write::flush(&mut self.encoder.into_inner().map_err(io::Error::other)?)
    }
}
