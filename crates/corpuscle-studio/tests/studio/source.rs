use crate::*;

const WRITTEN: &str = r#"// Two balls.
{
  "title": "é😀 [pair]", /* a name */
  "bodies": [
    { "name": "a", "mass": 2.50, "position": [1, 0] }, // the heavy one
    { "name": "b" },
  ],
}
"#;

#[test]
fn a_change_in_the_inspector_alters_only_its_own_place_in_the_text() {
    type Change = fn(&mut Studio) -> Result<(), SceneError>;
    let changes: [(Change, &str, &str); 6] = [
        (|s| s.set("bodies.a.position.y", 3.0.into()), "[1, 0]", "[1, 3]"),
        (|s| s.set("bodies.a.mass", 1.0.into()), r#" "mass": 2.50,"#, ""),
        (|s| s.set("bodies.b.radius", 2.0.into()), r#""b" }"#, r#""b", "radius": 2 }"#),
        (|s| s.set("drag.rate", 1.0.into()), "  ],\n", "  ],\n  \"drag\": { \"rate\": 1 },\n"),
        (
            |s| s.add("bodies", r#"{"mass":3}"#.parse()?),
            "\"b\" },",
            "\"b\" },\n    { \"mass\": 3 },",
        ),
        (|s| s.remove("bodies.1"), " // the heavy one\n    { \"name\": \"b\" },", ""),
    ];
    for (change, old, new) in changes {
        let mut studio = open(WRITTEN);
        change(&mut studio).unwrap();
        assert_eq!(studio.source(), WRITTEN.replace(old, new));
        studio.undo();
        assert_eq!(studio.source(), WRITTEN);
    }
}

#[test]
fn a_few_new_values_apply_as_it_runs_and_a_new_body_starts_it_again() {
    let mut studio = open(ORBIT);
    play(&mut studio, 1.0);
    let here = position(&studio, "planet");
    studio.write_source(&ORBIT.replace("64", "32")).unwrap();
    assert_eq!((studio.sim().particles().mass[0], position(&studio, "planet")), (32.0, here));
    studio.write_source(&ORBIT.replace("[\n", r#"[{ "position": [9, 9] },"#)).unwrap();
    assert_eq!((studio.sim().particles().len(), studio.last_tick()), (3, 0));
}

#[test]
fn a_mistake_is_placed_as_an_editor_counts_and_changes_nothing() {
    let mut studio = open(WRITTEN);
    let wrong = WRITTEN.replace("\"mass\"", "\"mas\"");
    let mistake = studio.write_source(&wrong).unwrap_err();
    let rest: Vec<u16> = wrong.encode_utf16().skip(mistake.offset).collect();
    assert!(String::from_utf16_lossy(&rest).starts_with("\"mas\""));
    assert!(mistake.message.contains("did you mean \"mass\""));
    assert!(studio.source() == WRITTEN && !studio.status().altered);
}

#[test]
fn no_edit_passes_the_limit_on_particles() {
    let mut studio = open(r#"{ "clouds": [{}] }"#);
    assert!(studio.set("clouds.0.count", 2e6.into()).is_err());
    assert!(studio.write_source(r#"{ "clouds": [{ "count": 2000000 }] }"#).is_err());
    assert_eq!(studio.sim().particles().len(), 100);
}
