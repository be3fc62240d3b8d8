//! `run` gives published results, ends where it is told to, and takes changes to the scene.

use std::fs;

use crate::{Desk, checkout};

fn copy_reference(desk: &Desk, name: &str) {
    fs::copy(checkout().join("crates/corpuscle/tests/reference").join(name), desk.path(name))
        .unwrap();
}

#[test]
fn the_benchmarks_game_energies_come_out_to_nine_decimals() {
    let desk = Desk::new();
    copy_reference(&desk, "benchgame.csv");
    desk.write(
        "game.json",
        r#"{ "gravity": { "G": 1 }, "time": { "step": 0.01, "integrator": "symplectic-euler" } }"#,
    );
    for (steps, published) in [(0, "-0.169075164"), (1000, "-0.169087605")] {
        let result = desk.json(&format!("run game.json --bodies benchgame.csv --steps {steps}"));
        assert_eq!(format!("{:.9}", result["energy"]["total"].as_f64().unwrap()), published);
        assert_eq!(
            (result["steps"].as_u64(), result["particles"].as_u64()),
            (Some(steps), Some(5))
        );
    }
}

#[test]
fn the_gallerys_earth_is_within_200_km_of_the_real_one_after_a_year() {
    const KM_PER_AU: f64 = 149_597_870.7;
    let desk = Desk::new();
    copy_reference(&desk, "solar-de421-1y.end.csv");
    desk.ok("run solar-system --until 365.25 --final year.csv");
    let earth = |file: &str, axis| {
        let row = desk.text(file).lines().skip(1).position(|row| row.contains("Earth")).unwrap();
        desk.column(file, axis)[row]
    };
    let misses =
        ["x", "y", "z"].map(|axis| earth("year.csv", axis) - earth("solar-de421-1y.end.csv", axis));
    let km = misses.iter().map(|miss| miss * miss).sum::<f64>().sqrt() * KM_PER_AU;
    assert!(km < 200.0, "{km} km");
}

#[test]
fn until_ends_at_exactly_that_time() {
    let desk = Desk::new();
    let result = desk.json("run orbit.json --until 1.2345 --final end.csv");
    assert_eq!(result["time"], 1.2345);
    assert!(desk.text("end.csv").starts_with("id,name,mass,radius,x,y,z,vx,vy,vz\n0,star,"));
    // A circular orbit of unit radius and speed; this is the cosine of 1.2345.
    assert!((desk.column("end.csv", "x")[1] - 0.329_993_157_678_567_8).abs() < 1e-12);
}

#[test]
fn set_takes_numbers_words_and_lists() {
    let desk = Desk::new();
    let settings = "--set gravity=null --set time.integrator=euler --set time.step=.5 --set bodies.moon.velocity=[2,0]";
    desk.ok(&format!("run orbit.json {settings} --steps 3 --final end.csv"));
    assert_eq!(desk.column("end.csv", "x"), [0.0, 4.0]);
    assert!(
        desk.fails("run orbit.json --steps 1 --set gravity.g=2", 2).contains(r#"did you mean "G""#)
    );
    assert!(
        desk.fails("run orbit.json --steps 1 --set bodies.moon.mass=-1", 2)
            .contains("--set: bodies.1.mass")
    );
}

#[test]
fn neither_threads_nor_sampling_change_the_hash() {
    let desk = Desk::new();
    desk.write("cloud.json", r#"{ "time": { "step": 0.01 }, "gravity": { "G": 1, "softening": 0.1 }, "clouds": [{ "count": 600 }] }"#);
    let plain = desk.json("run cloud.json --steps 10 --threads 1");
    for more in [
        "--threads 3",
        "--ledger l.csv --trajectory t.npz --every 0.0137 --checkpoint c --checkpoint-every 0",
    ] {
        let other = desk.json(&format!("run cloud.json --steps 10 {more}"));
        assert_eq!((&other["hash"], &other["steps"]), (&plain["hash"], &plain["steps"]), "{more}");
    }
}

#[test]
fn the_solver_is_reported_with_its_measured_error() {
    let desk = Desk::new();
    desk.write(
        "stars.json",
        r#"{ "gravity": { "G": 1 }, "clouds": [{ "shape": "plummer", "count": 5000 }] }"#,
    );
    let tree = &desk.json("run stars.json --steps 0")["solver"];
    assert_eq!(tree["name"], "tree");
    assert!((1e-9..1e-3).contains(&tree["error"].as_f64().unwrap()), "{tree}");
    assert!(desk.fails("run orbit.json --steps 0", 0).contains("gravity    exact"));
}

#[test]
fn an_unstable_step_is_told_beforehand() {
    let desk = Desk::new();
    for line in ["check spheres", "run spheres --steps 0"] {
        let told = desk.fails(&format!("{line} --set time.step=2 --set time.integrator=verlet"), 0);
        assert!(told.contains("warning: time.step: 2 is above 1.31"), "{told}");
    }
}

#[test]
fn the_final_table_reads_back_exactly_and_its_names_stay_text() {
    let desk = Desk::new();
    let names =
        ["=1+1", "'=x", "-2", "@a", " lead", "a, \\\"b\\\"; c", "# 7", "Ω\\nline", "'plain"];
    let bodies = names
        .iter()
        .zip(1..)
        .map(|(name, n)| format!(r#"{{ "name": "{name}", "position": [{n}, 0.{n}, 1e-{n}] }}"#));
    desk.write(
        "odd.json",
        format!(
            r#"{{ "gravity": {{ "G": 0.1 }}, "bodies": [{}] }}"#,
            bodies.collect::<Vec<_>>().join(",")
        ),
    );
    desk.ok("run odd.json --steps 5 --final first.csv");
    desk.ok("run orbit.json --bodies first.csv --steps 0 --final second.csv");
    assert_eq!(desk.text("first.csv"), desk.text("second.csv"));
    assert!(desk.text("first.csv").contains("\n0,'=1+1,"));
}

#[test]
fn a_table_without_a_header_shows_how_to_name_its_columns() {
    let desk = Desk::new();
    desk.write("bare.txt", "1 0.25 1 0\n2 0.75 -1 0\n");
    assert!(desk.fails("run orbit.json --bodies bare.txt --steps 0", 2).contains("--columns"));
    let table = desk.ok("run orbit.json --bodies bare.txt --columns id,m,x,y --steps 0 --final -");
    assert!(table.ends_with("\n1,,0.75,0.0,-1.0,0.0,0.0,0.0,0.0,0.0\n"), "{table}");
}
