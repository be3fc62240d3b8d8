//! A film as MP4 or WebM, through a pipe to ffmpeg.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::Encoder;
use super::paint::Picture;
use crate::failure::warn;

const MP4: &str = "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4";
const WEBM: &str =
    "-c:v libvpx-vp9 -b:v 0 -crf 28 -deadline realtime -cpu-used 6 -row-mt 1 -f webm";
/// Without these, players guess at the conversion, and colours shift.
const COLOR: &str = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";

pub struct Ffmpeg(Child);

impl Ffmpeg {
    pub fn new(
        file: &Path,
        is_mp4: bool,
        [width, height]: [usize; 2],
        fps: f64,
    ) -> io::Result<Self> {
        let is_odd = is_mp4 && (width % 2, height % 2) != (0, 0);
        if is_odd {
            warn("an MP4 of odd width or height needs 4:4:4 colour, which not every player takes");
        }
        let (codec, pixels) =
            (if is_mp4 { MP4 } else { WEBM }, if is_odd { "yuv444p" } else { "yuv420p" });
        let input =
            format!("-f rawvideo -pix_fmt rgb0 -s {width}x{height} -framerate {fps} -i pipe:");
        let mut command = Command::new("ffmpeg");
        command
            .args(
                format!("-v error -xerror -y {input} {COLOR} -pix_fmt {pixels} {codec}").split(' '),
            )
            .arg(file);
        // Ctrl-C is ours to answer, by closing the pipe after a whole frame.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().map(Self).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                io::Error::other("MP4 and WebM need ffmpeg, which is not on the PATH; install it, or write a .gif")
            }
            _ => error,
        })
    }
}

impl Encoder for Ffmpeg {
    fn add(&mut self, picture: &Picture) -> io::Result<()> {
        let pipe = self.0.stdin.as_mut().expect("the pipe is open until the end");
        pipe.write_all(picture.pixels.as_flattened())
            .map_err(|_| io::Error::other("ffmpeg stopped early"))
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        let status = self.0.wait()?;
        if status.success() {
            Ok(())
        } else {
            Err(io::Error::other(format!("ffmpeg failed ({status})")))
        }
    }
}

impl Drop for Ffmpeg {
    /// Lets it end before its file is deleted.
    fn drop(&mut self) {
        _ = self.0.wait();
    }
}
