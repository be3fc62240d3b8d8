//! `check`, `list`, `new` and `completions`.

use crate::Desk;

#[test]
fn a_bad_scene_gets_its_line_column_path_and_cause() {
    let desk = Desk::new();
    desk.write("bad.json", "{\n  \"bodies\": [{ \"mas\": 2 }]\n}");
    for line in ["check bad.json", "run bad.json --steps 1", "render bad.json -o bad.png"] {
        let message = desk.fails(line, 2);
        assert!(
            message
                .contains(r#"line 2, column 16: bodies.0.mas: unknown key; did you mean "mass"?"#),
            "{message}"
        );
        assert!(message.contains(r#"2 |   "bodies": [{ "mas": 2 }]"#), "{message}");
    }
}

#[test]
fn what_is_no_scene_is_refused_with_a_cause() {
    let desk = Desk::new();
    for (contents, cause) in [
        (&b""[..], "empty"),
        (b"{ \"title\": \"T\xe9rra\" }", "UTF-8"),
        (b"{ \"title\": \"\xc3\xa9", "ends too soon"),
        (&[b'['; 100_000], "limit"),
        (&vec![b','; 5_000_001], "limit of 5000000 values"),
        (format!(r#"{{ "clouds": [{}"#, "{},".repeat(20_000)).as_bytes(), "limit of 10000 entries"),
        (br#"{ "clouds": [{ "count": 2000000000 }] }"#, "limit"),
    ] {
        desk.write("bad.json", contents);
        let message = desk.fails("check bad.json", 2);
        assert!(message.contains(cause), "{message}");
    }
    std::fs::File::create(desk.path("huge.json")).unwrap().set_len(65 << 20).unwrap();
    assert!(desk.fails("check huge.json", 2).contains("limit of 64 MiB"));
    assert!(desk.fails("check sphere", 2).contains(r#"did you mean "spheres""#));
}

#[test]
fn every_listed_scene_is_valid() {
    let desk = Desk::new();
    let list = desk.ok("list");
    assert!(list.contains("constellation"));
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        assert!(desk.ok(&format!("check {name}")).contains("is valid"));
    }
}

#[test]
fn new_writes_a_scene_that_runs_and_replaces_nothing() {
    let desk = Desk::new();
    desk.ok("new mine");
    assert_eq!(desk.json("run mine.json --steps 10")["particles"], 2);
    assert!(desk.fails("new orbit --from spheres", 2).contains("exists"));
    assert_eq!(desk.text("orbit.json"), crate::ORBIT);
}

#[test]
fn new_makes_a_scene_of_a_table_in_its_units() {
    let desk = Desk::new();
    desk.write("pair.csv", "Mass (kg);X (m);Y (m)\n1e10;0;0\n1e10;0,5;0\n");
    desk.ok("new pair --bodies pair.csv");
    let potential = desk.json("run pair.json --steps 0")["energy"]["potential"].as_f64().unwrap();
    assert!((potential / (-6.6743e-11 * 1e20 / 0.5) - 1.0).abs() < 1e-12);
}

#[test]
fn completions_and_help_name_the_options() {
    let desk = Desk::new();
    assert!(desk.ok("completions bash").contains("--trajectory"));
    assert!(desk.ok("run --help").contains("Examples:"));
}
