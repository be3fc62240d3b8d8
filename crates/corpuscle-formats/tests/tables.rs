//! A table as people save or type it gives the same bodies as a clean one, or a message that says why not.

use corpuscle::Scene;
use corpuscle::scene::{Constant, Units};
use corpuscle_formats::table::{
    self, Decimal, LINE_BYTES, LINES, Need, Options, Table, TableError,
};

const CLEAN: &str = "name,mass,x,y,vx,vy\nSol,2e30,0,0,0,-0.09\nTérra,6e24,1.5e11,0,0,29800\n";

fn read(text: &str) -> Result<Table, TableError> {
    table::read(text.as_bytes(), &Options::default())
}

fn named(text: &str, columns: &str) -> Result<Table, TableError> {
    let columns = Some(columns.split(',').map(str::to_owned).collect());
    table::read(text.as_bytes(), &Options { columns, ..Options::default() })
}

#[test]
fn a_clean_table_gives_its_numbers() {
    let table = read(CLEAN).unwrap();
    let earth = &table.bodies[1];
    assert_eq!((table.bodies.len(), earth.name.as_deref(), earth.mass), (2, Some("Térra"), 6e24));
    assert_eq!((earth.position, earth.velocity), ([1.5e11, 0.0].into(), [0.0, 29800.0].into()));
    assert!(table.notes.is_empty());
}

#[test]
fn every_usual_form_gives_the_same_bodies() {
    let forms = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "\t\t"),
        CLEAN.replace(',', "   "),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', "|"),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', " ").replace('.', ","),
        format!("\"{}\"", CLEAN.trim_end().replace(',', "\", \"").replace('\n', "\"\r\n\"")),
        CLEAN.replace("e30", "D+30").replace('-', "−"),
        CLEAN.replace("29800", "\"29,800\""),
        CLEAN.replace("29800", "29 800"),
        CLEAN.replace("29800", "29800 # measured"),
        CLEAN.replace("Sol", "# Luna,1,2,3,4,5\n// and x, y\nSol"),
        CLEAN.replace("Térra", "name,mass,x,y,vx,vy\nTérra"),
        CLEAN.replace("vy\n", "vy\n,kg,m,m,m/s,m/s\n"),
        CLEAN.replace("name,mass,x,y,vx,vy", "Body,M,Pos X,pos_y,Velocity X,V_y"),
        CLEAN.replace("name,mass,x,y,vx,vy", "NAME,mass_kg,x [m],y / m,vx (m/s),vy_m_s"),
        CLEAN.replace("name,mass,x,y,vx,vy", "name mass (kg) x [m] y [m] vx vy").replace(',', " "),
        format!("\u{feff}sep=,\nMy planets, with x and y\nRun 7, 2026\n,,,\n{CLEAN},,,\n"),
        format!("# x and y are in metres\n# Format: {CLEAN}"),
        CLEAN.replace("name", "\"# Format: name\""),
        format!("#{}", CLEAN.replacen(',', " ", 5)),
        format!("```csv\n{CLEAN}```\n"),
        "id,name,m,x,y,vx,vy\n1,Sol,2e30,0,0,0,-0.09\n2,Térra,6e24,1.5e11,0,0,29800\n3,,,,,,".to_owned(),
        format!("2\n0.0 1.0\n{CLEAN}"),
        ",vy,vx,y,x,mass,name\n0,-0.09,0,0,0,2e30,Sol\n1,29800,0,0,1.5e11,6e24,Térra".to_owned(),
        "id,name,m,radius,x,y,z,vx,vy,vz\n4,Sol,2e30,,0,0,0,0,-.09,0\n9,Térra,6e24,0,1.5e11,0,0,0,+29800,0".to_owned(),
        "| name | m | x | y | vx | vy |\n|-|-|-|-|-|-|\n|Sol|2e30|0|0|0|-0.09|\n|Térra|6e24|1.5e11|0|0|29800|".to_owned(),
    ];
    let expected = read(CLEAN).unwrap().bodies;
    for form in forms {
        assert_eq!(read(&form).map(|table| table.bodies).as_ref(), Ok(&expected), "{form}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(table::read(&utf16, &Options::default()).unwrap().bodies, expected);
}

#[test]
fn a_mistake_is_refused_with_its_line_and_cause() {
    for (text, expected) in [
        ("", "the table is empty"),
        ("x,y\n", "the table has no rows"),
        ("Dear diary", "found no rows of numbers"),
        ("x,y\n\n1,2\r\n3,four", r#"line 4: "y": expected a number, found "four""#),
        ("x,y\n1,oops\n1,2", r#"line 2: "y": expected a number"#),
        ("x,y\n1,nan", r#"line 2: "y": expected a number"#),
        ("x,y\n1,1e999", r#"line 2: "y": expected a number"#),
        ("m,x,y\n1,2,3\n1,2", r#"line 3: "y": the cell is empty"#),
        ("x,y\n1,2\n1,5,2,5", "line 3: the row has 4 cells for 2 columns"),
        (
            "name x y\nAlpha Centauri 1 2",
            "line 2: the row has 4 cells for 3 columns; a name with spaces",
        ),
        ("x;y\n0,5;0.5", r#"line 2: "y": "0.5" does not have the decimal mark of the table"#),
        ("x,y,name\n1,2,\"a\n3,4,b\n", "line 2: a quote is opened and not closed"),
        ("x,y,name\n1,2,\"a\nb\"\n3,,c", r#"line 4: "y": the cell is empty"#),
        ("x,y,vx\n1,2,3", "line 1: no column for mass, vy"),
        ("x,y,X\n1,2,3", r#"line 1: "x" and "X" mean the same"#),
        ("x (km),y (m)\n1,2", r#"line 1: "x (km)" and "y (m)" are in different units"#),
        ("time,x,y\n0,1,2\n1,1,2", r#"line 3: "time": differs from the rows above"#),
        ("name,x,y\na,1,2\nTotal,1,2", r#"line 3: "Total" looks like a row of sums"#),
        ("PK\x03\x04", "save the sheet as CSV"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text:?}: {message}");
    }
    let latin = table::read(b"name,x,y\nT\xe9rra,1,2", &Options::default()).unwrap_err();
    assert!(latin.line == Some(2) && latin.message.contains("UTF-8"), "{latin}");
}

#[test]
fn an_unknown_column_is_named_and_never_guessed() {
    let text = CLEAN.replace("mass", "Gewicht");
    let error = read(&text).unwrap_err();
    assert!(
        error.needs_columns()
            && error.message.contains(r#"no column for mass; not understood: "Gewicht""#)
    );
    assert_eq!(named(&text, "name,mass,x,y,vx,vy").unwrap().bodies, read(CLEAN).unwrap().bodies);

    let spare = read("m,x,y,vx,vy,albedo\n1,2,3,4,5,0.3").unwrap();
    assert_eq!(spare.notes, [r#"not understood, and left out: "albedo""#]);
}

#[test]
fn a_table_without_a_header_is_read_once_its_columns_are_named() {
    let text = "7 0.25 1 0 2 0 0.5 0\n7 0.75 -1 0 0 0 -0.5 0\n";
    assert!(read(text).unwrap_err().needs_columns());
    for text in [text.to_owned(), format!("2\n0.0\n{text}")] {
        let bodies = named(&text, "_,mass,x,y,z,vx,vy,vz").unwrap().bodies;
        assert_eq!(
            (bodies.len(), bodies[1].mass, bodies[0].position),
            (2, 0.75, [1.0, 0.0, 2.0].into())
        );
    }
    assert!(named(text, "mass,x,y").unwrap_err().message.contains("8 cells for 3 columns"));
    assert!(named(text, "_,mas,x,y,z,vx,vy,vz").unwrap_err().message.contains(r#""mas""#));
}

#[test]
fn a_number_that_reads_two_ways_is_settled_by_another_or_by_the_user() {
    let x = |table: Result<Table, TableError>| table.unwrap().bodies[0].position.x;
    for text in ["x;y\n1,234;5", "x;y\n1.234;5", "x,y\n\"1,234\",5"] {
        assert_eq!(read(text).unwrap_err().needs, Some(Need::Decimal), "{text}");
    }
    assert_eq!(x(read("x,y\n1.234,5")), 1.234);
    assert_eq!(x(read("x;y\n1,234;5\n0,5;1")), 1.234);
    assert_eq!(x(read("x;y\n1.234;5\n0,5;1")), 1234.0);
    for (decimal, expected) in [(Decimal::Comma, 1.234), (Decimal::Point, 1234.0)] {
        assert_eq!(
            x(table::read(b"x;y\n1,234;5", &Options { decimal: Some(decimal), columns: None })),
            expected
        );
    }
}

#[test]
fn units_in_the_header_choose_the_constant_of_gravitation() {
    let g = |text| read(text).unwrap().into_scene().unwrap().gravity.unwrap().g;
    assert_eq!(g("Mass (kg),X [m],Y [m]\n1,2,3"), Constant::Units(Units::Si));
    assert_eq!(g("m,x,y\n1,2,3"), Constant::Value(1.0));
    let mixed = read("m (kg),x (m),y (m),vx (km/s),vy (km/s)\n1,2,3,4,5").unwrap();
    assert!(mixed.units.is_none() && mixed.notes[0].contains("not converted"));
}

#[test]
fn what_the_engine_refuses_is_told_by_line() {
    let refusal = |text| read(text).unwrap().into_scene().unwrap_err().to_string();
    assert!(refusal("m,x,y\n1,0,0\n\n-1,0,1").starts_with("line 4: mass: must be 0 or more"));
    assert_eq!(
        refusal("name,x,y\na,0,0\na,0,1"),
        r#"line 3: name: "a" is already the name of the body on line 2"#
    );
}

#[test]
fn a_body_keeps_from_its_namesake_what_the_table_does_not_give() {
    let mut scene =
        Scene::parse(r#"{ "bodies": [{ "name": "Sol", "radius": 2, "pinned": true }, {}, {}] }"#)
            .unwrap();
    read(CLEAN).unwrap().fill(&mut scene);
    let summary: Vec<_> =
        scene.bodies.iter().map(|body| (body.mass, body.radius, body.pinned)).collect();
    assert_eq!(summary, [(2e30, 2.0, true), (6e24, 0.0, false)]);
}

#[test]
fn a_table_past_a_limit_is_refused() {
    for text in [",".repeat(LINE_BYTES + 1), "\n".repeat(LINES + 1)] {
        assert!(read(&text).unwrap_err().message.contains("limit"));
    }
}
