//! `render`: pictures and films of the same frames that the browser paints.

mod ffmpeg;
mod gif;
mod paint;
mod png;
mod studio;
mod svg;

use std::io;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use corpuscle::Simulation;
use corpuscle_view::Theme;

use crate::destination::{Destination, extension};
use crate::failure::{Failure, Outcome, say};
use crate::input::Input;
use paint::Picture;
use studio::Studio;

const SIDE: usize = 16_384;
const PIXELS: usize = 1 << 27;
const FRAMES: f64 = 1e7;
const FPS: f64 = 240.0;
const USUAL_SECONDS: f64 = 5.0;
/// A larger picture shows the same as one of this size, more sharply.
const USUAL_SIZE: [usize; 2] = [1280, 720];

#[derive(Args)]
#[command(after_help = "Examples:
  corpuscle render spheres -o spheres.png --until 20 --size 3840x2160
  corpuscle render fireworks -o fireworks.mp4 --duration 10 --fps 60
  corpuscle render constellation -o header.gif --size 800x240 --theme light
  corpuscle render solar-system -o year.webm --until 365.25 --duration 6")]
pub struct Render {
    /// A picture (.png, .svg) or a film (.gif; with ffmpeg, .mp4 and .webm)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The time of the picture, or of the film's end [default: for a picture, the start, unless that is empty]
    #[arg(long, value_name = "T", value_parser = crate::not_negative)]
    until: Option<f64>,
    /// The time at which the film starts
    #[arg(long, value_name = "T", value_parser = crate::not_negative)]
    from: Option<f64>,
    /// Seconds of play; with --until, this sets the film's speed [default: 5, or as --until needs]
    #[arg(long, value_name = "SECONDS", value_parser = crate::positive)]
    duration: Option<f64>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value = "30", value_parser = crate::positive)]
    fps: f64,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [usize; 2],
    /// Pixels to a CSS pixel, as on a dense screen [default: 1, or more above 1280x720]
    #[arg(long, value_name = "RATIO", value_parser = crate::positive)]
    scale: Option<f64>,
    /// Colours in a GIF; fewer make a smaller file
    #[arg(long, value_name = "N", default_value = "256", value_parser = clap::value_parser!(u16).range(16..=256))]
    colors: u16,
    /// The page behind a scene whose background is transparent
    #[arg(long, value_enum, default_value_t = Page::Dark)]
    theme: Page,
    /// Leave that page out of a picture
    #[arg(long)]
    transparent: bool,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum Page {
    Dark,
    Light,
}

fn size(text: &str) -> Result<[usize; 2], String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(w, h)| Some([w.parse().ok()?, h.parse().ok()?]));
    match sides.ok_or("expected a width and a height, as in 1920x1080")? {
        [width @ 1..=SIDE, height @ 1..=SIDE] if width * height <= PIXELS => Ok([width, height]),
        _ => Err(format!("the limits are 1 to {SIDE} pixels a side, and {PIXELS} in all")),
    }
}

trait Encoder {
    fn add(&mut self, picture: &Picture) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// The scene times of a film's frames.
struct Timeline {
    start: f64,
    interval: f64,
    frames: u64,
}

impl Timeline {
    fn time(&self, frame: u64) -> f64 {
        self.start + self.interval * frame as f64
    }
}

impl Render {
    pub fn execute(&self) -> Outcome {
        let destination =
            self.input.claims().claim(&self.output, &["png", "svg", "gif", "mp4", "webm"])?;
        let (sim, _) = self.input.simulation()?;
        if let Some(early) = self.from.into_iter().chain(self.until).find(|&time| time < sim.time())
        {
            return Err(Failure::Input(format!(
                "the checkpoint is at time {}, which is past {early}",
                sim.time()
            )));
        }
        crate::interrupt::catch();
        match extension(&self.output).as_str() {
            kind @ ("gif" | "mp4" | "webm") => self.film(sim, kind, &destination),
            kind => self.picture(sim, kind, &destination),
        }
    }

    fn ratio(&self) -> f32 {
        let fit = |axis: usize| self.size[axis] as f64 / USUAL_SIZE[axis] as f64;
        self.scale.unwrap_or(fit(0).min(fit(1)).max(1.0)).clamp(0.1, 64.0) as f32
    }

    fn studio(&self, sim: Simulation, end: f64) -> Outcome<Studio> {
        let (ink, paper) = match self.theme {
            Page::Dark => ([226, 232, 244, 255], [11, 15, 26, 255]),
            Page::Light => ([28, 34, 48, 255], [255; 4]),
        };
        let theme = Theme { ink, paper: if self.transparent { [0; 4] } else { paper } };
        Studio::new(
            sim,
            self.size.map(|pixels| pixels as f64 / f64::from(self.ratio())),
            theme,
            end,
        )
    }

    fn picture(&self, sim: Simulation, kind: &str, destination: &Destination) -> Outcome {
        // A scene of emitters starts with nothing to show.
        let usual = if sim.particles().is_empty() { USUAL_SECONDS } else { 0.0 };
        let played = self.from.unwrap_or(sim.time()) + self.duration.unwrap_or(usual) * sim.speed();
        let time = self.until.unwrap_or(played);
        let title = sim.scene().title.clone();
        let mut studio = self.studio(sim, time)?;
        let frame = studio.frame_at(time)?;
        if kind == "svg" {
            return destination.write(|out| svg::write(frame, self.size, &title, out));
        }
        let mut picture = Picture::new(self.size, self.ratio());
        picture.paint(frame);
        destination.write(|out| png::write(&picture, out))
    }

    fn timeline(&self, sim: &Simulation, max_fps: f64) -> Outcome<Timeline> {
        let start = self.from.unwrap_or(sim.time());
        let span = self.until.map(|until| until - start);
        let seconds =
            self.duration.or(span.map(|span| span / sim.speed())).unwrap_or(USUAL_SECONDS);
        let frames = (seconds * self.fps).round().max(1.0);
        let cause = match span {
            _ if self.transparent => "--transparent is for .png and .svg".to_owned(),
            _ if !(0.01..=max_fps).contains(&self.fps) => {
                format!("--fps: this format takes 0.01 to {max_fps} frames a second")
            }
            _ if frames > FRAMES => format!(
                "the film would have more than the limit of {FRAMES} frames; give --duration"
            ),
            Some(..=0.0) => "--until must come after the film's start".to_owned(),
            _ => {
                let interval = span.map_or(sim.speed() / self.fps, |span| span / frames);
                return Ok(Timeline { start, interval, frames: frames as u64 });
            }
        };
        Err(Failure::Input(cause))
    }

    fn film(&self, sim: Simulation, kind: &str, destination: &Destination) -> Outcome {
        let timeline = self.timeline(&sim, if kind == "gif" { gif::MAX_FPS } else { FPS })?;
        let end = timeline.time(timeline.frames);
        let failure = |error: io::Error| destination.failure(&error);
        let staged = destination.stage().map_err(failure)?;
        let mut picture = Picture::new(self.size, self.ratio());
        let mut encoder: Box<dyn Encoder> = if kind == "gif" {
            // A first, sparse pass finds the film's colours.
            let mut preview = self.studio(sim.clone(), end)?;
            let mut swatches = gif::Swatches::default();
            for frame in
                (1..=gif::PREVIEWS).map(|preview| (timeline.frames - 1) * preview / gif::PREVIEWS)
            {
                picture.paint(preview.frame_at(timeline.time(frame))?);
                swatches.add(&picture);
            }
            let palette = swatches.palette(preview.background(), self.colors.into());
            Box::new(
                gif::Gif::new(staged.reopen().map_err(failure)?, self.size, self.fps, palette)
                    .map_err(failure)?,
            )
        } else {
            Box::new(
                ffmpeg::Ffmpeg::new(staged.path(), kind == "mp4", self.size, self.fps)
                    .map_err(failure)?,
            )
        };
        let mut studio = self.studio(sim, end)?;
        let mut ending = Ok(());
        for index in 0..timeline.frames {
            match studio.frame_at(timeline.time(index)) {
                Ok(frame) => picture.paint(frame),
                Err(Failure::Interrupted) if index > 0 => {
                    say(format!("Stopped early, after {index} frames."));
                    ending = Err(Failure::Interrupted);
                    break;
                }
                Err(failure) => return Err(failure),
            }
            encoder.add(&picture).map_err(failure)?;
        }
        encoder.finish().and_then(|()| destination.commit(staged.path())).map_err(failure)?;
        ending
    }
}
