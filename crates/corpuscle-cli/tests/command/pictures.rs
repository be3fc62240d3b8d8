//! `render`, read back with other programs' decoders. The tests of MP4 and WebM need ffmpeg.

use std::io::Cursor;

use crate::{Desk, fail, succeed};

/// A red ball of radius 10 px that starts at (100, 50) in a picture of 200 by 100, and moves right at 10 px a second.
const BALL: &str = r##"{ "title": "<b> & co", "bodies": [{ "name": "<i>", "radius": 1, "velocity": [1, 0], "color": "#f00" }],
  "view": { "center": [0, 0], "size": [20, 10], "margin": 0, "background": "transparent", "style": { "mark": "disc", "trail": 0 } } }"##;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("ball.json", BALL);
    desk
}

/// The middle of the red pixels, and their number.
fn red_patch(rgba: &[u8], width: usize) -> [f64; 3] {
    let is_red = |(_, pixel): &(usize, &[u8])| pixel[0] > 128 && pixel[1] < 128 && pixel[3] > 128;
    let places: Vec<usize> =
        rgba.chunks(4).enumerate().filter(is_red).map(|(index, _)| index).collect();
    let mean = |of: &dyn Fn(usize) -> usize| {
        places.iter().map(|&at| of(at) as f64 + 0.5).sum::<f64>() / places.len() as f64
    };
    [mean(&|at| at % width), mean(&|at| at / width), places.len() as f64]
}

fn assert_ball(rgba: &[u8], width: usize, [x, y, radius]: [f64; 3]) {
    let found = red_patch(rgba, width);
    let area = std::f64::consts::PI * radius * radius;
    assert!(
        (found[0] - x).abs() < 0.5
            && (found[1] - y).abs() < 0.5
            && (found[2] / area - 1.0).abs() < 0.1,
        "{found:?}"
    );
}

fn decode_png(bytes: Vec<u8>) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut rgba).unwrap();
    rgba
}

#[test]
fn a_png_shows_the_scene_at_its_time_and_size() {
    let desk = desk();
    desk.ok("render ball.json -o a.png --size 200x100 --until 3 --theme light");
    let light = decode_png(desk.bytes("a.png"));
    assert_ball(&light, 200, [130.0, 50.0, 10.0]);
    desk.ok("render ball.json -o b.png --size 601x300 --transparent");
    let clear = decode_png(desk.bytes("b.png"));
    assert_ball(&clear, 601, [300.5, 150.0, 30.0]);
    assert_eq!((&light[..4], clear[3]), (&[255; 4][..], 0));
}

#[test]
fn an_svg_holds_the_same_disc_and_keeps_text_as_text() {
    let desk = desk();
    desk.ok("render ball.json -o a.svg --size 200x100 --until 3 --set view.style.label=true");
    let svg = desk.text("a.svg");
    assert!(svg.contains(r##"<circle cx="130.00" cy="50.00" r="10.000" fill="#ff0000""##), "{svg}");
    assert!(svg.contains("&lt;b&gt; &amp; co") && svg.contains(">&lt;i&gt;</text>"), "{svg}");
}

#[test]
fn five_seconds_at_30_fps_are_150_frames_in_every_kind_of_film() {
    let desk = desk();
    for file in ["a.gif", "a.mp4", "a.webm"] {
        desk.ok(&format!("render ball.json -o {file} --size 200x100 --until 5"));
        succeed(&mut desk.program(
            "ffmpeg",
            &format!("-y -i {file} -fps_mode passthrough -f rawvideo -pix_fmt rgba raw"),
        ));
        let raw = desk.bytes("raw");
        let frames: Vec<&[u8]> = raw.chunks(200 * 100 * 4).collect();
        assert_eq!(frames.len(), 150, "{file}");
        assert_ball(frames[0], 200, [100.0, 50.0, 10.0]);
        assert_ball(frames[120], 200, [140.0, 50.0, 10.0]);
        let seconds = succeed(
            &mut desk
                .program("ffprobe", &format!("-show_entries format=duration -of csv=p=0 {file}")),
        );
        assert!((seconds.trim().parse::<f64>().unwrap() - 5.0).abs() < 0.011, "{file}: {seconds}");
    }
}

#[test]
fn a_film_may_have_odd_sides() {
    let desk = desk();
    for file in ["a.mp4", "a.webm"] {
        desk.ok(&format!("render ball.json -o {file} --size 101x51 --duration 0.1"));
        let size =
            succeed(&mut desk.program(
                "ffprobe",
                &format!("-show_entries stream=width,height -of csv=p=0 {file}"),
            ));
        assert!(size.starts_with("101,51"), "{size}");
    }
}

#[test]
fn what_cannot_be_rendered_is_said_and_leaves_no_file() {
    let desk = desk();
    assert!(
        fail(desk.command("render ball.json -o a.mp4").env("PATH", ""), 1).contains("need ffmpeg")
    );
    for (line, cause) in [
        ("-o a.png --size 100000x100000", "limit"),
        ("-o a.gif --duration 1e9", "limit"),
        ("-o a.gif --fps 60", "50 frames"),
        ("-o a.jpg", ".png"),
    ] {
        assert!(desk.fails(&format!("render ball.json {line}"), 2).contains(cause), "{line}");
    }
    assert_eq!(desk.files(), ["ball.json", "orbit.json", "spray.json"]);
}
