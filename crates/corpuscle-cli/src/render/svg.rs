//! A frame as SVG. The stops of its gradients are sampled from the frame's own painting rules.

use std::collections::HashMap;
use std::io::{self, Write};

use corpuscle_formats::page::escape;
use corpuscle_view::{Disc, Frame, Label, Line, Profile, Rgba};

const STOPS: u16 = 16;
/// Where a sphere is brightest, in radii from its centre.
const HIGHLIGHT: [f32; 2] = [-0.27, -0.37];

pub fn write(
    frame: &Frame,
    [width, height]: [usize; 2],
    title: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let view = format!("0 0 {} {}", frame.width, frame.height);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view}">"#
    )?;
    writeln!(out, "<title>{}</title>", escape(title))?;
    writeln!(
        out,
        r#"<rect width="100%" height="100%" {}/>"#,
        paint("fill", unit(frame.background))
    )?;
    let mut svg = Svg { out, gradients: HashMap::new(), lines: 0 };
    frame.lines.iter().try_for_each(|line| svg.line(line))?;
    let is_seen = |disc: &&Disc| {
        let [x, y] = disc.center;
        (x.max(frame.width - x) - frame.width).max(y.max(frame.height - y) - frame.height)
            < disc.reach(1.0)
    };
    frame.discs.iter().filter(is_seen).try_for_each(|disc| svg.disc(disc))?;
    for Label { at: [x, y], text, color } in &frame.labels {
        let font = format!(r#"font-family="sans-serif" font-size="{}""#, Label::SIZE);
        writeln!(
            out,
            r#"<text x="{x:.2}" y="{y:.2}" {font} {}>{}</text>"#,
            paint("fill", unit(*color)),
            escape(text)
        )?;
    }
    writeln!(out, "</svg>")
}

fn unit(color: Rgba) -> [f32; 4] {
    color.map(|channel| f32::from(channel) / 255.0)
}

/// A premultiplied colour as SVG's colour and opacity. Light, whose channels exceed its alpha, is made
/// as opaque as its brightest channel, and blended by [`blend`].
fn straight(color: [f32; 4]) -> (String, f32) {
    let opacity = color.into_iter().fold(0.0, f32::max);
    let [red, green, blue, _] = color.map(|channel| (255.0 * channel / opacity + 0.5) as u8);
    (format!("#{red:02x}{green:02x}{blue:02x}"), opacity)
}

fn paint(attribute: &str, color: [f32; 4]) -> String {
    let (color, opacity) = straight(color);
    format!(r#"{attribute}="{color}" {attribute}-opacity="{opacity:.3}""#)
}

/// Programs that lack `plus-lighter` keep `screen`, which is close.
fn blend([red, green, blue, alpha]: Rgba) -> &'static str {
    if red.max(green).max(blue) > alpha {
        r#" style="mix-blend-mode:screen;mix-blend-mode:plus-lighter""#
    } else {
        ""
    }
}

struct Svg<'a> {
    out: &'a mut dyn Write,
    /// The id of each disc's gradient so far, by its profile and colour.
    gradients: HashMap<(u32, Rgba), usize>,
    lines: usize,
}

impl Svg<'_> {
    /// SVG blends stops without premultiplying, so a clear one takes the hue of the most opaque.
    fn stops(&mut self, colors: &[[f32; 4]]) -> io::Result<()> {
        let stops: Vec<_> = colors.iter().map(|&color| straight(color)).collect();
        let hue = stops.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or("", |stop| &stop.0);
        for (index, (color, opacity)) in stops.iter().enumerate() {
            let (offset, color) =
                (index as f32 / (stops.len() - 1) as f32, if *opacity > 0.0 { color } else { hue });
            write!(
                self.out,
                r#"<stop offset="{offset}" stop-color="{color}" stop-opacity="{opacity:.3}"/>"#
            )?;
        }
        Ok(())
    }

    fn line(&mut self, line: &Line) -> io::Result<()> {
        let ([x1, y1], [x2, y2]) = (line.from, line.to);
        let place = format!(r#"x1="{x1:.2}" y1="{y1:.2}" x2="{x2:.2}" y2="{y2:.2}""#);
        let [from, to] = line.color;
        let stroke = if from.iter().zip(to).all(|(a, b)| a.abs_diff(b) < 8) {
            paint(
                "stroke",
                [0, 1, 2, 3].map(|channel| unit(from)[channel].midpoint(unit(to)[channel])),
            )
        } else {
            self.lines += 1;
            write!(
                self.out,
                r#"<linearGradient id="l{}" gradientUnits="userSpaceOnUse" {place}>"#,
                self.lines
            )?;
            self.stops(&line.color.map(unit))?;
            write!(self.out, "</linearGradient>")?;
            format!(r#"stroke="url(#l{})""#, self.lines)
        };
        let width = line.width[0].midpoint(line.width[1]);
        writeln!(
            self.out,
            r#"<line {place} stroke-width="{width:.2}" {stroke}{}/>"#,
            blend(from.max(to))
        )
    }

    fn disc(&mut self, disc: &Disc) -> io::Result<()> {
        let look = match disc.profile {
            Profile::Flat => paint("fill", unit(disc.color)),
            Profile::Ring => format!(
                r#"fill="none" stroke-width="{}" {}"#,
                Disc::RING_WIDTH,
                paint("stroke", unit(disc.color))
            ),
            _ => format!(r#"fill="url(#d{})""#, self.gradient(disc)?),
        };
        let Disc { center: [x, y], radius, color, .. } = *disc;
        writeln!(
            self.out,
            r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.3}" {look}{}/>"#,
            blend(color)
        )
    }

    /// A glow fades from its centre; a sphere darkens from its highlight to the far rim.
    fn gradient(&mut self, disc: &Disc) -> io::Result<usize> {
        let next = self.gradients.len();
        let id = *self.gradients.entry((disc.profile as u32, disc.color)).or_insert(next);
        if id == next {
            let large = Disc { radius: 1000.0, ..*disc };
            let (start, end) = if disc.profile == Profile::Sphere {
                (HIGHLIGHT, [0.58, 0.81])
            } else {
                ([0.0; 2], [1.0, 0.0])
            };
            let colors = (0..=STOPS).map(|stop| {
                let [x, y] = [0, 1].map(|axis| {
                    start[axis] + (end[axis] - start[axis]) * f32::from(stop) / f32::from(STOPS)
                });
                large.sample(x * large.radius, y * large.radius, 1.0)
            });
            let ([x, y], radius) = (
                start.map(|at| 0.5 + 0.5 * at),
                0.5 + 0.5 * (start[0] * start[0] + start[1] * start[1]).sqrt(),
            );
            write!(self.out, r#"<radialGradient id="d{id}" cx="{x}" cy="{y}" r="{radius}">"#)?;
            self.stops(&colors.collect::<Vec<_>>())?;
            write!(self.out, "</radialGradient>")?;
        }
        Ok(id)
    }
}
