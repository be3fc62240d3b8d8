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
const BACKGROUND: u8 = 1;
/// A squared distance between colours. A pixel that is nearly as right as it could be is left as it is.
const UNNOTICED: u32 = 16;

/// Colours seen in a film.
#[derive(Default)]
pub struct Swatches(Vec<Rgba>);

impl Swatches {
    /// Takes one pixel from each run of a colour, so that the background does not use up the palette.
    pub fn add(&mut self, picture: &Picture) {
        let runs = || picture.pixels.chunk_by(|a, b| a == b).map(|run| run[0]);
        self.0.extend(runs().step_by(runs().count().div_ceil(SAMPLES_PER_PREVIEW)));
    }

    /// The entry for unchanged pixels, the background, and the colours that fill it up to `colors`.
    pub fn palette(&self, [red, green, blue, _]: Rgba, colors: usize) -> Vec<[u8; 3]> {
        // The network learns by repetition, which a film of few colours would not give it.
        let lesson: Vec<Rgba> =
            self.0.iter().copied().cycle().take(self.0.len().max(100_000)).collect();
        let learnt = NeuQuant::new(1, colors - 2, lesson.as_flattened()).color_map_rgb();
        [&[[red, green, blue]; 2], learnt.as_chunks().0].concat()
    }
}

fn squared_distance(entry: [u8; 3], pixel: Rgba) -> u32 {
    entry.into_iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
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
    pub fn new(file: File, size: [usize; 2], fps: f64, palette: Vec<[u8; 3]>) -> io::Result<Self> {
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

    fn entry(&mut self, pixel: Rgba) -> u8 {
        let nearest = &mut self.nearest[(u32::from_be_bytes(pixel) >> 8) as usize];
        if *nearest == 0 {
            let best = (1..self.palette.len())
                .min_by_key(|&entry| squared_distance(self.palette[entry], pixel));
            *nearest = best.expect("the palette is not empty") as u8;
        }
        *nearest
    }

    /// The background is always restored exactly, so that nothing leaves a faint track.
    fn change(&mut self, index: usize, pixel: Rgba) -> u8 {
        let (shown, best) = (self.shown[index], self.entry(pixel));
        let error = |entry: u8| squared_distance(self.palette[usize::from(entry)], pixel);
        if shown == best
            || (shown != UNCHANGED
                && best != BACKGROUND
                && error(shown) <= 2 * error(best) + UNNOTICED)
        {
            return UNCHANGED;
        }
        self.shown[index] = best;
        best
    }
}

impl Encoder for Gif {
    fn add(&mut self, picture: &Picture) -> io::Result<()> {
        let changes: Vec<u8> = picture
            .pixels
            .iter()
            .enumerate()
            .map(|(index, &pixel)| self.change(index, pixel))
            .collect();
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
