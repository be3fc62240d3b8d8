use crate::*;
use corpuscle::Hold;

#[test]
fn the_orbit_tool_makes_a_circular_binary_with_a_planet_and_no_drift() {
    let mut studio = open(SPACE);
    tap(&mut studio, Tool::Body, Weight::Heavy, [-0.75, 0.0]).unwrap();
    tap(&mut studio, Tool::Orbit, Weight::Heavy, [0.75, 0.0]).unwrap();
    tap(&mut studio, Tool::Orbit, Weight::Light, [0.0, 7.0]).unwrap();
    for _ in 0..20 {
        play(&mut studio, 1.0);
        let [a, b, planet] = ["Star 1", "Star 2", "Planet 1"].map(|name| position(&studio, name));
        assert_near((a - b).length(), 1.5, 0.02);
        assert_near((a + b).length(), 0.0, 0.03);
        assert_near(planet.length(), 7.0, 0.3);
    }
    let (around, [axis, eccentricity, _]) = studio.selected_particle().unwrap().orbit.unwrap();
    assert!(around == "Star 1 and Star 2" && (axis - 7.0).abs() < 0.3 && eccentricity < 0.05);
}

#[test]
fn fit_takes_in_what_has_left_and_then_goes_back() {
    let mut studio = open(ORBIT);
    studio.set("bodies.planet.position", [90.0, -200.0].into()).unwrap();
    let seen = |studio: &Studio, name| {
        let [x, y] = studio.player.lens().project(position(studio, name)).unwrap().0;
        (0.0..1000.0).contains(&x) && (0.0..800.0).contains(&y)
    };
    for whole in [true, false] {
        studio.fit();
        assert!(seen(&studio, "sun") && seen(&studio, "planet") == whole);
    }
}

#[test]
fn the_orbit_tool_gives_a_planet_a_moon() {
    let mut studio = open(ORBIT);
    studio.set("bodies.planet.mass", 4.0.into()).unwrap();
    tap(&mut studio, Tool::Orbit, Weight::Light, [4.35, 0.0]).unwrap();
    play(&mut studio, 6.0);
    assert_near((position(&studio, "Planet 1") - position(&studio, "planet")).length(), 0.35, 0.05);
}

#[test]
fn a_tool_that_cannot_work_says_why_and_changes_nothing() {
    for (scene, words) in [(SPACE, "Add a body"), (ROOM, "needs gravity"), (ORBIT, "beside")] {
        let mut studio = open(scene);
        let error = tap(&mut studio, Tool::Orbit, Weight::Light, [0.0, 0.1]).unwrap_err();
        assert!(error.message.contains(words), "{error}");
        assert!(!studio.status().can_undo && studio.sim().log().is_empty());
    }
}

#[test]
fn a_slingshot_launches_away_from_the_pull_along_the_path_that_it_showed() {
    let mut studio = open(ORBIT);
    studio.set_playing(false);
    let plain = studio.frame().lines.len();
    studio.choose_tool(Tool::Body, Weight::Medium);
    mouse(&mut studio, Phase::Down, [-3.0, 0.0]).unwrap();
    mouse(&mut studio, Phase::Move, [-3.0, 2.5]).unwrap();
    let preview: Vec<[f32; 2]> = studio.frame().lines[plain..].iter().map(|line| line.to).collect();
    mouse(&mut studio, Phase::Up, [-3.0, 2.5]).unwrap();
    let velocity = studio.sim().particles().velocity.get(2);
    assert!(velocity.x == 0.0 && velocity.y < 0.0);
    for tick in [100, 300, 700] {
        seek(&mut studio, tick);
        let [x, y] = studio.player.lens().project(position(&studio, "Dwarf 1")).unwrap().0;
        assert!(preview.iter().any(|at| (at[0] - x).abs() + (at[1] - y).abs() < 0.01));
    }
}

#[test]
fn a_tap_selects_a_moving_body_and_leaves_its_run_alone() {
    let (mut tapped, mut plain) = (open(ORBIT), open(ORBIT));
    mouse(&mut tapped, Phase::Down, [4.0, 0.0]).unwrap();
    play(&mut tapped, 0.2);
    mouse(&mut tapped, Phase::Up, [4.0, 0.0]).unwrap();
    play(&mut plain, 0.2);
    assert_eq!(tapped.selected_particle().unwrap().name.unwrap(), "planet");
    assert_eq!(tapped.sim().hash(), plain.sim().hash());
}

#[test]
fn a_drag_or_a_long_press_takes_the_body_that_was_pressed_though_it_has_moved_on() {
    for (seconds, to) in [(0.3, [5.0, -1.0]), (0.7, [4.0, 0.0])] {
        let mut studio = open(ORBIT);
        mouse(&mut studio, Phase::Down, [4.0, 0.0]).unwrap();
        for _ in 0..(seconds * 50.0) as usize {
            play(&mut studio, 0.02);
        }
        mouse(&mut studio, Phase::Move, to).unwrap();
        play(&mut studio, 0.2);
        assert_near(
            (position(&studio, "planet") - Vec3::new(to[0], to[1], 0.0)).length(),
            0.0,
            0.1,
        );
        mouse(&mut studio, Phase::Up, to).unwrap();
        assert_eq!(studio.sim().particles().hold[1], Hold::Free);
    }
}

#[test]
fn a_fling_leaves_at_the_speed_of_the_pointer() {
    let mut studio = open(ORBIT);
    mouse(&mut studio, Phase::Down, [4.0, 0.0]).unwrap();
    for step in 1..=20 {
        wait(20.0);
        mouse(&mut studio, Phase::Move, [4.0, -0.1 * f64::from(step)]).unwrap();
    }
    mouse(&mut studio, Phase::Up, [4.0, -2.0]).unwrap();
    assert_near(studio.sim().particles().velocity.get(1).y, -5.0, 0.01);
}

/// A lattice in the room, pinned at its upper corners.
fn hung_cloth() -> Studio {
    let mut studio = open(ROOM);
    stroke(&mut studio, Tool::Lattice, [-1.5, 7.0], [1.5, 5.0]).unwrap();
    let size = studio.sim().scene().lattices[0].size.clone();
    for column in [0, size[0] - 1] {
        let corner = place(&studio, &format!("Cloth 1[{column},{}]", size[1] - 1));
        tap(&mut studio, Tool::Pin, Weight::Medium, corner).unwrap();
    }
    studio
}

#[test]
fn a_drawn_cloth_hangs_whole_by_two_pins_and_falls_when_cut_across() {
    let mut studio = hung_cloth();
    let whole = studio.vitals().springs;
    studio.restart().unwrap();
    play(&mut studio, 2.0);
    assert_eq!(studio.vitals().springs, whole);
    assert!(position(&studio, "Cloth 1[0,0]").y > 3.5);
    stroke(&mut studio, Tool::Cut, [-3.0, 5.6], [3.0, 5.6]).unwrap();
    play(&mut studio, 1.2);
    assert!(position(&studio, "Cloth 1[0,0]").y < 2.5);
}

#[test]
fn a_spring_drawn_in_the_air_hangs_a_ball_from_a_hook_and_a_wall_stops_another() {
    let mut studio = open(ROOM);
    stroke(&mut studio, Tool::Spring, [-3.0, 8.0], [-3.0, 6.0]).unwrap();
    stroke(&mut studio, Tool::Wall, [1.0, 4.0], [5.0, 4.0]).unwrap();
    tap(&mut studio, Tool::Body, Weight::Medium, [3.0, 6.0]).unwrap();
    studio.set("drag.rate", 4.0.into()).unwrap();
    play(&mut studio, 8.0);
    let scene = studio.sim().scene();
    let sag = 9.82 * scene.bodies[1].mass / scene.springs[0].stiffness;
    assert_near(position(&studio, "Ball 1").y, 6.0 - sag, 0.01);
    assert!((4.0..4.3).contains(&position(&studio, "Ball 2").y));
}

#[test]
fn a_cloud_drawn_from_a_star_is_a_ring_that_stays() {
    let mut studio = open(ORBIT);
    studio.remove("bodies.1").unwrap();
    studio.frame();
    stroke(&mut studio, Tool::Cloud, [0.0, 0.0], [3.0, 0.0]).unwrap();
    play(&mut studio, 2.0);
    let ring: Vec<f64> = studio.sim().particles().position.iter().map(Vec3::length).collect();
    assert!(ring.len() > 100 && ring[1..].iter().all(|radius| (1.4..3.1).contains(radius)));
}

#[test]
fn an_emitter_launches_along_its_stroke() {
    let mut studio = open(SPACE);
    stroke(&mut studio, Tool::Emitter, [0.0, 0.0], [-2.0, 0.0]).unwrap();
    play(&mut studio, 1.0);
    let p = studio.sim().particles();
    assert!(p.len() > 10 && p.velocity.iter().all(|v| v.x < -5.0 * v.y.abs()));
}

#[test]
fn erasing_a_body_takes_its_controls_and_rebinds_the_others() {
    let mut studio = open(ORBIT);
    for path in ["bodies.0.mass", "bodies.sun.radius", "bodies.1.mass"] {
        studio.add("controls", format!(r#"{{ "path": "{path}" }}"#).parse().unwrap()).unwrap();
    }
    tap(&mut studio, Tool::Erase, Weight::Medium, [0.0, 0.0]).unwrap();
    let scene = studio.sim().scene();
    assert_eq!(scene.bodies[0].name.as_deref(), Some("planet"));
    assert_eq!(scene.controls.iter().map(|c| &*c.path).collect::<Vec<_>>(), ["bodies.0.mass"]);
}

#[test]
fn every_tool_works_by_keyboard_and_is_one_step_of_undo() {
    use Tool::*;
    for tool in [Body, Orbit, Spring, Wall, Lattice, Cloud, Emitter, Pin, Erase] {
        let mut studio = open(ORBIT);
        let before = studio.sim().scene().clone();
        studio.choose_tool(tool, Weight::Light);
        let keys: &[&str] = match tool {
            Pin | Erase => &["n", "Enter"],
            Orbit => &["ArrowUp", "Enter"],
            _ => &["ArrowUp", "Enter", "ArrowLeft", "ArrowUp", "Enter"],
        };
        for key in keys {
            assert!(studio.key(key, true).unwrap());
            studio.frame();
        }
        let after = studio.sim().scene().clone();
        assert!(after != before && !studio.status().said.is_empty(), "{tool:?}");
        studio.undo();
        assert!(*studio.sim().scene() == before && !studio.status().can_undo, "{tool:?}");
        studio.redo();
        assert!(*studio.sim().scene() == after, "{tool:?}");
    }
}

#[test]
fn a_scene_gains_and_loses_its_third_dimension() {
    let mut studio = open(include_str!("../../../../scenes/celestial.json"));
    let flat = studio.sim().scene().clone();
    studio.set_spatial(true).unwrap();
    studio.set("bodies.Jade.velocity.z", 2.0.into()).unwrap();
    play(&mut studio, 0.5);
    assert!(position(&studio, "Jade").z > 0.5);
    studio.set_spatial(false).unwrap();
    assert_eq!(*studio.sim().scene(), flat);
}

#[test]
fn starting_from_here_keeps_the_bodies_as_they_are_and_drops_those_that_merged() {
    let mut studio = open(
        r#"{ "collisions": { "mode": "merge" }, "time": { "speed": 1 }, "bodies": [
             { "radius": 0.1, "velocity": [3, 0] }, { "name": "big", "mass": 2, "radius": 0.1, "position": [1, 0] }] }"#,
    );
    play(&mut studio, 1.0);
    let here = position(&studio, "big");
    studio.start_here().unwrap();
    let [body] = &studio.sim().scene().bodies[..] else { panic!("one body should be left") };
    assert_eq!((studio.sim().tick(), body.mass, body.position.vec3()), (0, 3.0, here));
    assert_near(body.velocity.x, 1.0, 1e-12);
}
