use crate::*;
use corpuscle_studio::Plot;

fn column(studio: &Studio, plot: Plot, name: &str) -> Vec<f64> {
    let columns = studio.chart(plot, f64::INFINITY, usize::MAX).columns;
    columns.into_iter().find(|column| column.0 == name).expect(name).1
}

#[test]
fn the_energy_of_a_circular_orbit_is_that_of_the_closed_form_and_reads_back_from_csv() {
    let mut studio = open(ORBIT);
    play(&mut studio, 2.0);
    let csv = studio.chart(Plot::Energy, f64::INFINITY, usize::MAX).csv();
    let (header, rows) = csv.split_once('\n').unwrap();
    assert_eq!((header, rows.lines().count()), ("time,kinetic,potential,total", 67));
    for (row, kinetic) in rows.lines().zip(column(&studio, Plot::Energy, "kinetic")) {
        let cells: Vec<f64> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(cells[1], kinetic);
        cells[1..].iter().zip([4.0, -8.0, -4.0]).for_each(|(&a, b)| assert_near(a, b, 1e-9));
    }
}

#[test]
fn samples_do_not_depend_on_the_frame_rate() {
    let [slow, fast] = [5, 240].map(|hertz| {
        let mut studio = open(ORBIT);
        (0..hertz).for_each(|_| studio.advance(1.0 / f64::from(hertz)).unwrap());
        studio.chart(Plot::Momentum, f64::INFINITY, usize::MAX).csv()
    });
    assert_eq!(slow, fast);
}

#[test]
fn the_ledger_shows_what_drag_took_and_no_empty_line() {
    let mut studio = open(
        r#"{ "time": { "speed": 1 }, "drag": { "rate": 1 }, "bodies": [{ "velocity": [2, 0] }] }"#,
    );
    play(&mut studio, 1.0);
    let [times, taken] = ["time", "drag"].map(|name| column(&studio, Plot::Ledger, name));
    for (time, taken) in times.into_iter().zip(taken) {
        assert_near(taken, 2.0 * libm::exp(-2.0 * time) - 2.0, 1e-9);
    }
    assert!(!studio.chart(Plot::Ledger, 9.0, 99).csv().contains("gravity"));
}

#[test]
fn playing_a_stretch_again_fills_in_a_body_that_was_selected_late() {
    let bodies = vec![r#"{ "velocity": [1, 0] }"#; 20].join(",");
    let mut studio = open(&format!(r#"{{ "time": {{ "speed": 1 }}, "bodies": [{bodies}] }}"#));
    play(&mut studio, 1.0);
    studio.select("bodies.19");
    seek(&mut studio, 0);
    play(&mut studio, 1.0);
    let [times, xs] = ["time", "x"].map(|name| column(&studio, Plot::Position, name));
    assert!(times.is_sorted_by(|a, b| a < b));
    times.into_iter().zip(xs).for_each(|(time, x)| assert_near(x, time, 1e-12));
}

#[test]
fn a_long_run_is_thinned_evenly_from_its_start() {
    let mut studio = open(r#"{ "time": { "step": 1, "speed": 30 }, "bodies": [{}] }"#);
    seek(&mut studio, 20_000);
    let times = column(&studio, Plot::Count, "time");
    assert_eq!(times, (0..=5000).map(|sample| f64::from(4 * sample)).collect::<Vec<_>>());
    assert!((50..=100).contains(&studio.chart(Plot::Count, 1e9, 100).columns[0].1.len()));
}

#[test]
fn the_speeds_of_the_gas_spread_into_the_curve_that_is_drawn() {
    let mut studio = open(include_str!("../../../../scenes/gas.json"));
    let misfit = |studio: &Studio| {
        let [counts, curve] =
            ["particles", "maxwell"].map(|name| column(studio, Plot::Speeds, name));
        let total = studio.sim().particles().len() as f64;
        assert_eq!(counts.iter().sum::<f64>(), total);
        assert_near(curve.iter().sum(), total, 0.01 * total);
        counts.iter().zip(curve).map(|(count, curve)| (count - curve).abs()).sum::<f64>() / total
    };
    assert!(misfit(&studio) > 1.5);
    play(&mut studio, 10.0);
    assert!(misfit(&studio) < 0.25);
}

#[test]
fn a_linear_chain_keeps_all_its_energy_in_the_mode_that_it_starts_in() {
    let mut studio = open(
        r#"{ "time": { "speed": 10 }, "lattices": [{ "size": [17, 1], "pin": ["left", "right"],
             "modes": [{ "number": [2], "amplitude": [0.1, 0] }] }] }"#,
    );
    play(&mut studio, 1.0);
    let total = column(&studio, Plot::Energy, "total")[0];
    for (name, share) in [("mode_1", 0.0), ("mode_2", 1.0), ("mode_3", 0.0)] {
        column(&studio, Plot::Modes, name).iter().for_each(|e| assert_near(e / total, share, 1e-3));
    }
}

#[test]
fn a_ghost_parts_as_its_value_makes_it_and_leaves_the_run_alone() {
    let scene =
        r#"{ "time": { "speed": 1 }, "field": { "acceleration": [0, -1] }, "bodies": [{}] }"#;
    let (mut studio, mut plain) = (open(scene), open(scene));
    play(&mut studio, 1.0);
    let start = studio.sim().time();
    studio.start_ghost("field.acceleration.y", (-3.0).into()).unwrap();
    play(&mut studio, 1.0);
    studio.show("trails", true).unwrap();
    play(&mut studio, 1.0);
    let [times, gaps] = ["time", "separation"].map(|name| column(&studio, Plot::Separation, name));
    for (time, gap) in times.into_iter().zip(gaps) {
        assert!(if time < start {
            gap.is_nan()
        } else {
            (gap - (time - start) * (time - start)).abs() < 1e-9
        });
    }
    play(&mut plain, 3.0);
    assert_eq!(studio.sim().hash(), plain.sim().hash());
}

#[test]
fn a_ghost_under_euler_gains_energy_and_starts_afresh_after_a_rewind() {
    let mut studio = open(ORBIT);
    assert!(studio.start_ghost("time.integrator", "oiler".into()).is_err());
    studio.start_ghost("time.integrator", "euler".into()).unwrap();
    play(&mut studio, 3.0);
    assert!(column(&studio, Plot::Energy, "ghost_total").is_sorted_by(|a, b| a < b));
    let last = |studio: &Studio| column(studio, Plot::Separation, "separation").pop().unwrap();
    // Euler's 300 steps by a plain loop, against the circle; the sun is half of the mean.
    let (mut at, mut velocity) = (Vec3::new(4.0, 0.0, 0.0), Vec3::new(0.0, 4.0, 0.0));
    for _ in 0..300 {
        let pull = at * (-64.0 / (at.length() * at.length_squared()));
        (at, velocity) = (at + velocity * 0.01, velocity + pull * 0.01);
    }
    let circle = Vec3::new(libm::cos(3.0), libm::sin(3.0), 0.0) * 4.0;
    assert_near(last(&studio), (at - circle).length() / 2f64.sqrt(), 1e-9);
    seek(&mut studio, 150);
    assert!(last(&studio) < 0.1);
}
