//! Pointers and controls become commands.

use crate::{assert_near, demo, play, staged};
use corpuscle::{Scene, Simulation, Vec3};
use corpuscle_view::{Phase, Player, Pointer, Response};

fn finger(player: &mut Player, id: i32, phase: Phase, at: [f64; 2], time: f64) -> Response {
    let response =
        player.pointer(Pointer { phase, id, at, time, touch: true, shift: false }).unwrap();
    player.frame();
    response
}

const MOVING: &str = r#""time": { "speed": 2 }, "bodies": [{ "radius": 0.2, "velocity": [0, 3] }]"#;

#[test]
fn a_fling_has_the_pointers_speed_and_a_rest_before_release_has_none() {
    for (wait, expected) in [(0.0, 2.5), (0.5, 0.0)] {
        let mut player = staged(MOVING, "");
        finger(&mut player, 1, Phase::Down, [400.0, 200.0], 0.0);
        // 500 pixels a second is 5 lengths in 2 units of scene time.
        for step in (1..=50).map(f64::from) {
            finger(&mut player, 1, Phase::Move, [400.0 + 5.0 * step, 200.0], 0.01 * step);
        }
        finger(&mut player, 1, Phase::Up, [650.0, 200.0], 0.5 + wait);
        assert!(
            (player.sim().particles().velocity.get(0) - Vec3::new(expected, 0.0, 0.0)).length()
                < 1e-3
        );
    }
}

#[test]
fn a_tap_selects_and_leaves_the_motion_alone() {
    let mut player = staged(MOVING, "");
    assert_eq!(finger(&mut player, 1, Phase::Down, [428.0, 200.0], 0.0), Response::Dragging);
    play(&mut player, 0.2);
    finger(&mut player, 1, Phase::Up, [429.0, 200.0], 0.2);
    assert_eq!(player.selection, [0]);
    assert!(player.sim().tick() > 0 && player.sim().log().is_empty());
}

#[test]
fn a_long_press_brings_the_particle_back_under_the_pointer() {
    let mut player = staged(MOVING, "");
    finger(&mut player, 1, Phase::Down, [400.0, 200.0], 0.0);
    (0..8).for_each(|_| play(&mut player, 0.1));
    assert_eq!(player.sim().particles().position.get(0), Vec3::ZERO);
    finger(&mut player, 1, Phase::Up, [400.0, 200.0], 0.8);
    assert_eq!(player.sim().particles().velocity.get(0), Vec3::new(0.0, 3.0, 0.0));
}

#[test]
fn one_finger_is_the_pages_and_two_zoom_about_their_middle() {
    let mut player = staged(MOVING, r#""navigate": true"#);
    assert_eq!(finger(&mut player, 1, Phase::Down, [100.0, 200.0], 0.0), Response::Nothing);
    assert_eq!(finger(&mut player, 2, Phase::Down, [200.0, 200.0], 0.0), Response::Steering);
    finger(&mut player, 2, Phase::Move, [300.0, 200.0], 0.1);
    // What was under each finger still is.
    assert_near(player.lens().project(Vec3::new(-3.0, 0.0, 0.0)).unwrap().0, [100.0, 200.0]);
    assert_near(player.lens().project(Vec3::new(-2.0, 0.0, 0.0)).unwrap().0, [300.0, 200.0]);
}

#[test]
fn drags_and_sliders_replay_from_the_log() {
    let mut player = demo("spheres");
    let at = player
        .frame()
        .discs
        .iter()
        .rfind(|disc| disc.center[1] > 190.0 && disc.center[0] < 400.0)
        .unwrap()
        .center;
    let at = at.map(f64::from);
    assert_eq!(finger(&mut player, 1, Phase::Down, at, 0.0), Response::Dragging);
    for step in (1..20).map(f64::from) {
        finger(&mut player, 1, Phase::Move, [at[0] + 3.0 * step, at[1]], 0.02 * step);
        play(&mut player, 0.02);
    }
    player.operate(0, 1.5).unwrap();
    finger(&mut player, 1, Phase::Up, at, 1.0);
    play(&mut player, 0.2);
    let sim = player.sim();
    let mut again = Simulation::replay(sim.first_scene().clone(), sim.log().to_vec()).unwrap();
    again.step(sim.tick()).unwrap();
    assert_eq!(again.hash().to_string(), sim.hash().to_string());
}

#[test]
fn a_log_slider_gives_each_factor_of_ten_the_same_length() {
    let mut player = staged(
        r#""controls": [{ "path": "drag.rate", "min": 0.01, "max": 100, "log": true, "unit": "/ s" }]"#,
        "",
    );
    let [low, high, _] = player.widget(0).track;
    player.operate(0, low + 0.75 * (high - low)).unwrap();
    assert_eq!(player.sim().scene().drag.rate, 10.0);
    assert_eq!(player.widget(0).text, "10 / s");
}

#[test]
fn a_control_with_a_mistake_is_refused_when_the_scene_is_read() {
    for (control, path, cause) in [
        (r#"{ "path": "drag.rat" }"#, "controls.0.path", "did you mean \"rate\""),
        (r#"{ "path": "title" }"#, "controls.0.path", "one number"),
        (r#"{ "type": "button", "do": [{ "nudg": {} }] }"#, "controls.0.do.0", "nudge"),
    ] {
        let error = Scene::parse(&format!(r#"{{ "controls": [{control}] }}"#)).unwrap_err();
        assert!(error.path.starts_with(path) && error.message.contains(cause), "{error}");
    }
}
