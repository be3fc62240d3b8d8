//! The player, used as a host uses it.

mod clock;
mod demos;
mod drawing;
mod input;

use corpuscle::{Scene, Simulation};
use corpuscle_view::Player;

/// A player of 800 by 400 pixels.
fn player(text: &str) -> Player {
    let mut player = Player::new(Simulation::new(Scene::parse(text).unwrap()).unwrap());
    player.resize(800.0, 400.0).unwrap();
    player.frame();
    player
}

/// The same with 100 pixels to a unit and the origin in the middle. `view` gives further keys of the view.
fn staged(keys: &str, view: &str) -> Player {
    player(&format!(
        r#"{{ {keys}, "view": {{ "center": [0, 0], "size": [8, 4], "margin": 0, {view} }} }}"#
    ))
}

fn demo(name: &str) -> Player {
    player(
        &std::fs::read_to_string(format!(
            "{}/../../scenes/{name}.json",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap(),
    )
}

fn play(player: &mut Player, seconds: f64) {
    player.advance(seconds, &mut || false).unwrap();
}

#[track_caller]
fn assert_near(actual: [f32; 2], expected: [f32; 2]) {
    assert!(
        (0..2).all(|axis| (actual[axis] - expected[axis]).abs() < 0.01),
        "{actual:?} is not {expected:?}"
    );
}
