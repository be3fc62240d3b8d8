use crate::*;
use corpuscle_studio::link::{self, LinkError};

fn refusal(code: &str) -> LinkError {
    Studio::from_link(code, clock).err().expect("the link should be refused")
}

#[test]
fn a_recording_replays_to_the_shared_moment_and_pauses_there() {
    let mut studio = open(ORBIT);
    play(&mut studio, 0.5);
    studio.set("time.step", 0.004.into()).unwrap();
    drag_planet(&mut studio);
    play(&mut studio, 0.5);
    let mut shared = shown(Studio::from_link(&studio.link(true).unwrap(), clock).unwrap());
    assert!(shared.status().replaying);
    play(&mut shared, 3.0);
    assert_eq!(shared.sim().hash(), studio.sim().hash());
    assert!(!shared.moving() && !shared.status().replaying);
}

#[test]
fn a_recording_of_a_scene_that_fills_its_window_replays_in_any_other() {
    let mut studio = open(include_str!("../../../../scenes/constellation.json"));
    play(&mut studio, 0.5);
    let mut shared = Studio::from_link(&studio.link(true).unwrap(), clock).unwrap();
    shared.resize([390.0, 500.0], [0.0; 4]).unwrap();
    play(&mut shared, 1.0);
    shared.resize([390.0, 500.0], [0.0, 0.0, 100.0, 0.0]).unwrap();
    assert_eq!(shared.sim().hash(), studio.sim().hash());
}

#[test]
fn a_plain_link_holds_the_scene_as_edited_from_its_start() {
    let mut studio = open(ORBIT);
    play(&mut studio, 0.5);
    studio.set("bodies.planet.mass", 0.1.into()).unwrap();
    let shared = Studio::from_link(&(studio.link(false).unwrap() + ")."), clock).unwrap();
    assert_eq!((shared.sim().scene(), shared.last_tick()), (studio.sim().scene(), 0));
}

#[test]
fn a_link_cut_anywhere_says_so_and_one_altered_anywhere_is_refused() {
    let code = open(ORBIT).link(true).unwrap();
    for at in 0..code.len() {
        assert_eq!(refusal(&code[..at]), LinkError::CutOff);
        let other = if &code[at..=at] == "1" { "2" } else { "1" };
        let error = refusal(&[&code[..at], other, &code[at + 1..]].concat());
        assert!(matches!(error, LinkError::Altered | LinkError::CutOff | LinkError::Version));
    }
}

#[test]
fn a_small_link_cannot_take_much_memory() {
    assert_eq!(refusal(&link::pack(&vec![b' '; link::UNPACKED_BYTES + 1])), LinkError::TooLarge);
    let grown = |command: &str| {
        format!(
            r#"{{ "scene": {{ "clouds": [{{}}] }}, "log": [{{ "tick": 0, "command": {command} }}] }}"#
        )
    };
    for json in [
        r#"{ "scene": { "lattices": [{ "size": [3000, 3000] }] } }"#.to_owned(),
        grown(r#"{ "set": { "path": "clouds.0.count", "value": 9e6 } }"#),
        grown(r#"{ "add": { "list": "clouds", "value": { "count": 9e6 } } }"#),
    ] {
        assert!(refusal(&link::pack(json.as_bytes())).to_string().contains("1,000,000 particles"));
    }
}

#[test]
fn a_mistake_in_a_link_is_named_by_its_path() {
    let code = link::pack(br#"{ "scene": { "bodies": [{ "mass": -1 }] } }"#);
    assert!(refusal(&code).to_string().contains("bodies.0.mass"));
}
