//! Reading, checking and writing scenes.

use crate::*;

fn gallery() -> impl Iterator<Item = (String, Scene)> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let scenes = files.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
    scenes.map(|path| {
        (
            path.file_stem().unwrap().to_string_lossy().into_owned(),
            scene(&std::fs::read_to_string(&path).unwrap()),
        )
    })
}

#[test]
fn a_mistake_is_told_with_its_line_column_path_and_cause() {
    for (text, expected) in [
        (
            "{\n  \"gravty\": {}\n}",
            r#"line 2, column 3: gravty: unknown key; did you mean "gravity"?"#,
        ),
        (
            r#"{ "gravity": { "g": 1 } }"#,
            r#"line 1, column 16: gravity.g: unknown key; did you mean "G"?"#,
        ),
        (r#"{ "gravity": {} }"#, "line 1, column 14: gravity.G: this key is required"),
        (
            r#"{ "title": "Térra", "bodies": [{}, { "mass": -2 }] }"#,
            "line 1, column 46: bodies.1.mass: must be 0 or more, but is -2",
        ),
        (
            r#"{ "bodies": [{ "mass": "2" }] }"#,
            r#"line 1, column 24: bodies.0.mass: expected a number, found "2""#,
        ),
        (
            r#"{ "bodies": [[1, 2]] }"#,
            "line 1, column 14: bodies.0: expected an object in { }, found a list",
        ),
        (
            r#"{ "bodies": [{ "position": [1] }] }"#,
            "line 1, column 28: bodies.0.position: expected two or three numbers",
        ),
        (
            r#"{ "dimensions": 2, "bodies": [{ "position": [1, 2, 3] }] }"#,
            "line 1, column 45: bodies.0.position: has a z",
        ),
        (
            r#"{ "time": { "integrator": "verlett" } }"#,
            r#"line 1, column 27: time.integrator: unknown word "verlett"; did you mean "verlet"?"#,
        ),
        (
            r#"{ "bodies": [{ "name": "sun" }], "springs": [{ "between": ["sun", "sum"] }] }"#,
            r#"line 1, column 67: springs.0.between.1: nothing is named "sum"; did you mean "sun"?"#,
        ),
        (r#"{ "seed": 1, "seed": 2 }"#, "line 1, column 19: seed: this key is given twice"),
        (
            r#"{ "drag": { "rate": 1 "quadratic": 2 } }"#,
            "line 1, column 23: drag: expected `,` or `}`",
        ),
        (
            r#"{ "format": 2, "novelty": 1 }"#,
            "line 1, column 13: format: this version of Corpuscle reads format 1, not 2",
        ),
        (
            r#"{ "lattices": [{ "size": [100000, 100000] }] }"#,
            "line 1, column 26: lattices.0.size: makes more than the limit of 10000000 particles",
        ),
        ("", "line 1, column 1: the text is empty"),
    ] {
        let error = Scene::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text}\n gave {error}\n  not {expected}");
    }
    assert!(Scene::parse(&"[".repeat(100_000)).unwrap_err().message.contains("nested deeper"));
}

#[test]
fn comments_trailing_commas_and_a_byte_order_mark_change_nothing() {
    assert_eq!(
        scene("\u{feff}// A note\r\n{ \"bodies\": [{ /* heavy */ \"mass\": 2, },], }\r\n"),
        scene(r#"{"bodies":[{"mass":2}]}"#)
    );
}

#[test]
fn dimensions_follow_the_vectors() {
    assert_eq!(scene("{}").dimensions(), 2);
    assert_eq!(scene(r#"{ "bodies": [{ "velocity": [0, 0, 0] }] }"#).dimensions(), 3);
    assert_eq!(scene(r#"{ "clouds": [{ "shape": "plummer" }] }"#).dimensions(), 3);
}

#[test]
fn a_written_scene_leaves_out_defaults_and_reads_back_equal() {
    let text =
        scene(r#"{ "field": {}, "bodies": [{ "mass": 1, "position": [0.1, 1e-320] }] }"#).to_json();
    assert_eq!(
        text,
        "{\n  \"format\": 1,\n  \"field\": {},\n  \"bodies\": [{ \"position\": [0.1, 1e-320] }]\n}\n"
    );
    for (name, original) in gallery() {
        assert_eq!(scene(&original.to_json()), original, "{name}");
    }
}

#[test]
fn every_gallery_scene_keeps_its_energy_under_auto() {
    for (name, scene) in
        gallery().filter(|(_, scene)| scene.time.integrator == corpuscle::scene::Integrator::Auto)
    {
        let mut sim = Simulation::new(scene).unwrap();
        assert_eq!(sim.warnings(), [""; 0], "{name}");
        let worst = (0..20).fold(0.0, |worst, _| {
            sim.step(50).unwrap();
            sim.ledger().error.max(worst)
        });
        report(&format!("{name}, energy over 1,000 ticks"), worst, 1e-3);
    }
}
