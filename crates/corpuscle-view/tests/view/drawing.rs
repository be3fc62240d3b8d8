//! What frames hold.

use crate::{assert_near, player, staged};
use corpuscle::Scene;
use corpuscle_view::{Frame, Profile};

#[test]
fn colours_are_read_as_in_css_and_premultiplied() {
    let colors =
        ["RebeccaPurple", "#f00", "#00ff0080"].map(|color| format!(r#"{{ "color": "{color}" }}"#));
    let mut player = staged(&format!(r#""bodies": [{}]"#, colors.join(",")), "");
    let drawn: Vec<_> = player.frame().discs.iter().map(|disc| disc.color).collect();
    assert_eq!(drawn, [[102, 51, 153, 255], [255, 0, 0, 255], [0, 128, 0, 128]]);
    let error = Scene::parse(r#"{ "bodies": [{ "color": "gould" }] }"#).unwrap_err();
    assert!(
        error.path == "bodies.0.color" && error.message.contains("did you mean \"gold\""),
        "{error}"
    );
}

#[test]
fn light_adds_up_only_on_a_dark_opaque_background() {
    for (background, alpha) in [("black", 0), ("white", 255), ("transparent", 255)] {
        let view = format!(r#""background": "{background}", "style": {{ "mark": "spark" }}"#);
        let mut player = staged(r#""bodies": [{ "color": "red" }]"#, &view);
        assert_eq!(player.frame().discs[0].color, [255, 0, 0, alpha]);
    }
}

#[test]
fn speed_picks_a_colour_from_the_ramp() {
    let mut player = staged(
        r#""bodies": [{}, { "velocity": [3, 4] }, { "velocity": [0, 50] }]"#,
        r#""style": { "color_by": "speed", "ramp": ["black", "white"], "range": [0, 10] }"#,
    );
    let greys: Vec<_> = player.frame().discs.iter().map(|disc| disc.color[0]).collect();
    assert!(greys[0] == 0 && greys[1].abs_diff(128) < 4 && greys[2] == 255, "{greys:?}");
}

#[test]
fn links_join_exactly_the_pairs_within_the_cutoff_and_fade() {
    let mut player = staged(
        r#""clouds": [{ "count": 200, "size": [7, 3] }], "gravity": { "G": 1, "cutoff": 0.5, "min_distance": 0.1 }"#,
        r#""links": true"#,
    );
    let points: Vec<_> = player.sim().particles().position.iter().collect();
    let near = (0..200)
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .filter(|&(a, b)| (points[a] - points[b]).length() < 0.5);
    let lines = &player.frame().lines;
    assert_eq!(lines.len(), near.count());
    for line in lines {
        let pixels = libm::hypotf(line.to[0] - line.from[0], line.to[1] - line.from[1]);
        assert!((f32::from(line.color[0][3]) - 128.0 * (1.0 - pixels / 50.0)).abs() < 2.0);
    }
}

#[test]
fn a_trail_passes_through_the_last_positions_and_ends_in_nothing() {
    let mut player = staged(
        r#""time": { "step": 0.1 }, "field": { "acceleration": [0, -2] }, "bodies": [{ "velocity": [1, 0] }]"#,
        r#""style": { "trail": 0.5 }"#,
    );
    player.step(10).unwrap();
    let lines = &player.frame().lines;
    assert_eq!(lines.len(), 5);
    for (line, time) in lines.iter().zip([0.9, 0.8, 0.7, 0.6, 0.5]) {
        assert_near(line.to, [400.0 + 100.0 * time, 200.0 + 100.0 * time * time]);
    }
    assert_eq!(lines[4].color[1], [0; 4]);
}

#[test]
fn a_followed_body_stays_in_the_middle_and_trails_are_seen_from_it() {
    let mut player = staged(
        r#""time": { "step": 0.5 }, "bodies": [{ "name": "a", "velocity": [9, 0] }, { "velocity": [9, 1] }]"#,
        r#""follow": "a", "style": { "trail": 1 }"#,
    );
    player.step(2).unwrap();
    let frame = player.frame();
    assert_near(frame.discs[0].center, [400.0, 200.0]);
    assert_near(frame.lines[0].from, [400.0, 100.0]);
    assert_near(frame.lines[0].to, [400.0, 150.0]);
}

#[test]
fn near_things_are_larger_brighter_and_in_front() {
    let mut player = staged(
        r#""bodies": [{ "position": [0, 0, 2], "radius": 1, "color": "white" }, { "position": [0, 0, -2], "radius": 1, "color": "white" }]"#,
        r#""tilt": 0"#,
    );
    let [far, near] = player.frame().discs[..] else { panic!() };
    assert!(far.radius < 100.0 && near.radius > 100.0 && far.color[0] < near.color[0]);
}

#[test]
fn guides_give_names_velocities_and_the_scale() {
    let mut player = staged(
        r#""bodies": [{ "name": "moon", "velocity": [0, 2] }]"#,
        r#""grid": true, "style": { "label": true, "arrow": 0.5 }"#,
    );
    let frame = player.frame();
    assert_eq!(frame.labels.iter().map(|label| &*label.text).collect::<Vec<_>>(), ["1", "moon"]);
    assert_near(frame.lines.last().unwrap().to, [400.0, 100.0]);
}

#[test]
fn a_stretched_spring_is_red_and_a_squeezed_one_blue() {
    for (rest, channel) in [(0.5, 0), (2.0, 2)] {
        let keys = format!(
            r#""bodies": [{{}}, {{ "position": [1, 0] }}], "springs": [{{ "between": [0, 1], "rest_length": {rest} }}]"#
        );
        let color = staged(&keys, r#""strain": 0.2"#).frame().lines[0].color[0];
        assert!(color[channel] == 255 && color[2 - channel] < 100);
    }
}

#[test]
fn a_scene_without_a_view_is_seen_whole_at_any_scale() {
    for far in ["1e-30", "1", "1e30"] {
        let mut player = player(&format!(
            r#"{{ "bodies": [{{ "position": [{far}, 0] }}, {{ "position": [0, {far}] }}] }}"#
        ));
        let [a, b] = player.frame().discs[..] else { panic!() };
        assert!(
            (300.0..400.0).contains(&(a.center[1] - b.center[1])) && a.profile == Profile::Sphere
        );
    }
}

fn is_finite(frame: &Frame) -> bool {
    let discs = frame.discs.iter().flat_map(|disc| [disc.center[0], disc.center[1], disc.radius]);
    let lines = frame.lines.iter().flat_map(|line| [line.from, line.to, line.width]).flatten();
    discs.chain(lines).all(f32::is_finite)
}

#[test]
fn extreme_views_give_finite_frames() {
    let keys = [
        "margin",
        "perspective",
        "spin",
        "spring_width",
        "size.0",
        "center.0",
        "style.size",
        "style.trail",
        "style.arrow",
    ];
    for key in keys {
        for value in [1e-100, 1e100] {
            let mut player = staged(
                r#""lattices": [{ "size": [2, 2, 2], "radius": 1e9, "velocity": [1, 0] }]"#,
                r#""grid": true"#,
            );
            player.set(&format!("view.{key}"), value.into()).unwrap();
            player.step(3).unwrap();
            assert!(is_finite(player.frame()), "{key} = {value}");
        }
    }
}
