//! A scene moves at the same speed, smoothly, and through the same states on any screen.

use crate::{assert_near, demo, play, staged};

#[test]
fn every_refresh_rate_reaches_the_same_time_and_picture() {
    let runs = [30, 60, 144, 240].map(|hertz| {
        let mut player = demo("fountain");
        (0..10 * hertz).for_each(|_| play(&mut player, 1.0 / f64::from(hertz)));
        assert!((player.time() - 10.0).abs() < 1e-9);
        (player.sim().hash().to_string(), player.frame().lines.len())
    });
    assert!(runs.iter().all(|run| *run == runs[0]), "{runs:?}");
}

#[test]
fn the_speed_of_play_leaves_the_states_alone() {
    let mut plain = demo("celestial").sim().clone();
    plain.step(480).unwrap();
    for (rate, frames) in [(0.25, 640), (1.0, 160), (16.0, 10)] {
        let mut player = demo("celestial");
        player.rate = rate;
        (0..frames).for_each(|_| play(&mut player, 0.025));
        assert_eq!(player.sim().hash().to_string(), plain.hash().to_string());
    }
}

#[test]
fn frames_between_ticks_move_evenly() {
    let mut player =
        staged(r#""time": { "step": 0.37, "speed": 1 }, "bodies": [{ "velocity": [1, 0] }]"#, "");
    for frame in 1..100u8 {
        play(&mut player, 0.01);
        assert_near(player.frame().discs[0].center, [400.0 + f32::from(frame), 200.0]);
    }
}

#[test]
fn a_wrapped_particle_is_never_shown_crossing_the_box() {
    let mut player = staged(
        r#""time": { "step": 0.3, "speed": 1 }, "box": { "min": [-4, -2], "max": [4, 2], "edges": "wrap" },
           "bodies": [{ "position": [3.5, 0], "velocity": [1, 0] }]"#,
        r#""style": { "trail": 2 }"#,
    );
    for _ in 0..30 {
        play(&mut player, 0.04);
        let frame = player.frame();
        assert!(frame.discs.iter().all(|disc| (disc.center[0] - 400.0).abs() > 300.0));
        assert!(
            frame
                .lines
                .iter()
                .all(|line| line.from[1] != 200.0 || (line.from[0] - line.to[0]).abs() < 31.0)
        );
    }
}

#[test]
fn a_scene_out_of_time_slows_down_and_owes_nothing() {
    let mut player = staged(r#""time": { "step": 0.001, "speed": 1 }"#, "");
    (0..50).for_each(|_| player.advance(0.1, &mut || true).unwrap());
    assert_eq!(player.sim().tick(), 50);
    assert!(player.pace() < 0.05);
    play(&mut player, 0.1);
    assert_eq!(player.sim().tick(), 150);
}
