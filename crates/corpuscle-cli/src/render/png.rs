//! A picture as PNG.

use std::io::{self, Write};

use super::paint::Picture;

pub fn write(picture: &Picture, out: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    for row in picture.pixels.chunks(picture.width) {
        rows.write_all(&row.iter().flat_map(|&pixel| straight(pixel)).collect::<Vec<u8>>())?;
    }
    rows.finish()?;
    Ok(writer.finish()?)
}

/// PNG's colours are not premultiplied.
fn straight([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let divide = |channel: u8| {
        ((u32::from(channel) * 255 + u32::from(alpha) / 2) / u32::from(alpha.max(1))).min(255) as u8
    };
    [divide(red), divide(green), divide(blue), alpha]
}
