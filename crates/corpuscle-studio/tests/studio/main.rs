//! The studio, used as the playground uses it.

mod files;
mod links;
mod plots;
mod source;
mod time;
mod tools;

use corpuscle::{SceneError, Vec3};
use corpuscle_studio::{Studio, Tool, Weight};
use corpuscle_view::{Phase, Pointer};
use std::cell::Cell;

const SPACE: &str = include_str!("../../../../web/playground/src/starters/space.json");
const ROOM: &str = include_str!("../../../../web/playground/src/starters/room.json");

/// A planet on a circle of radius 4, with a period of 2π.
const ORBIT: &str = r#"{
  "time": { "step": 0.01, "speed": 1 },
  "gravity": { "G": 1 },
  "bodies": [
    { "name": "sun", "mass": 64, "radius": 0.3, "pinned": true },
    { "name": "planet", "mass": 0.5, "radius": 0.2, "position": [4, 0], "velocity": [0, 4] }
  ],
  "view": { "center": [0, 0], "size": [12, 12] }
}"#;

thread_local! {
    /// In milliseconds. It moves only when a test says so, or by `COST` at each reading.
    static NOW: Cell<f64> = const { Cell::new(0.0) };
    static COST: Cell<f64> = const { Cell::new(0.0) };
}

fn clock() -> f64 {
    wait(COST.get());
    NOW.get()
}

fn wait(milliseconds: f64) {
    NOW.set(NOW.get() + milliseconds);
}

fn shown(mut studio: Studio) -> Studio {
    studio.resize([1000.0, 800.0], [0.0; 4]).unwrap();
    studio.frame();
    studio
}

fn open(text: &str) -> Studio {
    shown(Studio::from_text(text, clock).unwrap())
}

/// Plays for so many seconds, at 50 frames in each.
fn play(studio: &mut Studio, seconds: f64) {
    studio.set_playing(true);
    for _ in 0..(50.0 * seconds).round() as usize {
        wait(20.0);
        studio.advance(0.02).unwrap();
    }
    studio.frame();
}

fn seek(studio: &mut Studio, tick: u64) {
    studio.seek(tick).unwrap();
    while studio.moving() {
        studio.advance(0.0).unwrap();
    }
    studio.frame();
    assert_eq!(studio.sim().tick(), tick);
}

fn position(studio: &Studio, name: &str) -> Vec3 {
    studio.sim().particles().position.get(studio.sim().find(&name.into()).unwrap()[0])
}

fn place(studio: &Studio, name: &str) -> [f64; 2] {
    let at = position(studio, name);
    [at.x, at.y]
}

/// The mouse at a point of the scene.
fn mouse(studio: &mut Studio, phase: Phase, [x, y]: [f64; 2]) -> Result<(), SceneError> {
    let at = studio.player.lens().project(Vec3::new(x, y, 0.0)).unwrap().0.map(f64::from);
    let time = NOW.get() / 1e3;
    studio.pointer(Pointer { phase, id: 1, at, time, touch: false, shift: false })?;
    studio.frame();
    Ok(())
}

fn stroke(studio: &mut Studio, tool: Tool, from: [f64; 2], to: [f64; 2]) -> Result<(), SceneError> {
    studio.choose_tool(tool, Weight::Medium);
    mouse(studio, Phase::Down, from)?;
    mouse(studio, Phase::Move, to)?;
    mouse(studio, Phase::Up, to)
}

fn tap(studio: &mut Studio, tool: Tool, weight: Weight, at: [f64; 2]) -> Result<(), SceneError> {
    studio.choose_tool(tool, weight);
    mouse(studio, Phase::Down, at)?;
    mouse(studio, Phase::Up, at)
}

/// Drags the planet of `ORBIT` for a fifth of a second as it plays.
fn drag_planet(studio: &mut Studio) {
    let from = place(studio, "planet");
    mouse(studio, Phase::Down, from).unwrap();
    mouse(studio, Phase::Move, [5.0, 1.0]).unwrap();
    play(studio, 0.2);
    mouse(studio, Phase::Move, [5.0, 1.2]).unwrap();
    mouse(studio, Phase::Up, [5.0, 1.2]).unwrap();
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
