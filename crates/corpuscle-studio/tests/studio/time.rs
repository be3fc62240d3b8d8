use crate::*;
use corpuscle::{Hold, Simulation};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const MERGING: &str = r#"{ "time": { "step": 0.01, "speed": 1 }, "box": { "min": [0, 0], "max": [9, 9] },
  "drag": { "rate": 0.2 }, "collisions": { "mode": "merge" }, "clouds": [{ "count": 40, "radius": 0.2, "speed": 3 }] }"#;

#[test]
fn ten_seconds_are_the_same_scene_time_at_any_refresh_rate() {
    for hertz in [30, 60, 144, 240] {
        let mut studio = open(ORBIT);
        (0..10 * hertz).for_each(|_| studio.advance(1.0 / f64::from(hertz)).unwrap());
        assert_near(studio.sim().time(), 10.0, 0.0101);
    }
}

#[test]
fn the_rate_of_play_changes_no_bit() {
    for rate in [0.25, 1.0, 16.0] {
        let mut studio = open(MERGING);
        let mut plain = Simulation::new(studio.sim().scene().clone()).unwrap();
        studio.player.rate = rate;
        play(&mut studio, 1.0);
        assert_near(studio.sim().time(), rate, 0.0101);
        plain.step(studio.sim().tick()).unwrap();
        assert_eq!(studio.sim().hash(), plain.hash());
    }
}

#[test]
fn a_heavy_scene_slows_its_clock_and_says_so() {
    let mut studio = open(ORBIT);
    studio.player.rate = 16.0;
    COST.set(20.0);
    play(&mut studio, 4.0);
    let status = studio.status();
    assert_near(status.pace, status.time / 64.0, 0.05);
    assert!(status.pace < 0.2);
}

#[test]
fn scrubbing_is_exact_through_drag_and_merges() {
    let mut studio = open(MERGING);
    let passed: Vec<_> = (0..6)
        .map(|_| {
            play(&mut studio, 0.5);
            (studio.sim().tick(), studio.sim().hash())
        })
        .collect();
    assert!(studio.sim().particles().len() < 30);
    for (tick, hash) in [3, 0, 5, 1, 4].map(|index| passed[index]) {
        seek(&mut studio, tick);
        assert_eq!((studio.sim().hash(), studio.last_tick()), (hash, passed[5].0));
    }
}

#[test]
fn a_change_in_the_past_goes_on_from_there_and_undo_brings_the_future_back() {
    let mut studio = open(ORBIT);
    play(&mut studio, 1.0);
    drag_planet(&mut studio);
    seek(&mut studio, 200);
    let end = studio.sim().hash();
    seek(&mut studio, 50);
    studio.set("gravity.G", 2.0.into()).unwrap();
    assert_eq!(studio.last_tick(), 50);
    studio.undo();
    assert_eq!(studio.last_tick(), 200);
    seek(&mut studio, 200);
    assert_eq!(studio.sim().hash(), end);
}

#[test]
fn the_view_and_the_title_hold_at_every_tick_and_leave_the_future_alone() {
    let mut studio = open(ORBIT);
    play(&mut studio, 1.0);
    drag_planet(&mut studio);
    seek(&mut studio, 200);
    let end = studio.sim().hash();
    seek(&mut studio, 70);
    studio.show("vectors", true).unwrap();
    studio.set("title", "Mine".into()).unwrap();
    for tick in [5, 40, 200] {
        seek(&mut studio, tick);
        let scene = studio.sim().scene();
        assert!(scene.view.style.arrow.is_some() && scene.title == "Mine");
    }
    assert_eq!(studio.sim().hash(), end);
    let shared = Studio::from_link(&studio.link(true).unwrap(), clock).unwrap();
    assert_eq!(shared.sim().scene().title, "Mine");
    studio.undo();
    seek(&mut studio, 5);
    assert_eq!(studio.sim().scene().title, "");
}

#[test]
fn going_on_from_the_middle_of_a_drag_lets_the_particle_go() {
    let mut studio = open(ORBIT);
    drag_planet(&mut studio);
    seek(&mut studio, 10);
    assert_eq!(studio.sim().particles().hold[1], Hold::Grabbed);
    let mut shared = Studio::from_link(&studio.link(true).unwrap(), clock).unwrap();
    play(&mut shared, 0.5);
    play(&mut shared, 0.1);
    studio.set("drag.rate", 0.1.into()).unwrap();
    for studio in [studio, shared] {
        assert_eq!(studio.sim().particles().hold[1], Hold::Free);
    }
}

#[test]
fn a_slide_is_one_step_of_undo_and_a_refused_value_is_none() {
    let mut studio = open(ORBIT);
    for (pause, g) in [(0.0, 2.0), (50.0, 3.0), (50.0, 4.0), (5000.0, 5.0)] {
        wait(pause);
        studio.set("gravity.G", g.into()).unwrap();
    }
    studio.set("bodies.0.mass", (-1.0).into()).unwrap_err();
    for g in [4.0, 1.0] {
        studio.undo();
        assert_eq!(studio.sim().scene().get("gravity.G").unwrap(), g.into());
    }
    assert!(!studio.status().can_undo);
}

#[test]
fn a_run_that_fails_pauses_with_its_cause_and_can_be_rewound() {
    let mut studio = open(
        r#"{ "gravity": { "G": 1 }, "time": { "speed": 1 }, "bodies": [{}, { "position": [1, 0] }] }"#,
    );
    assert!((0..100).any(|_| studio.advance(0.02).is_err()) && !studio.moving());
    // Two unit masses fall together from a unit apart in π / 4.
    assert_near(studio.sim().time(), std::f64::consts::FRAC_PI_4, 0.02);
    seek(&mut studio, 3);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, failure_persistence: None, rng_seed: RngSeed::Fixed(5), ..Default::default() })]

    #[test]
    fn whatever_is_done_a_link_an_autosave_and_the_text_hold_it(
        steps in prop::collection::vec((0..17usize, -5.0..5.0, -5.0..5.0), 1..12)
    ) {
        use Tool::*;
        // Softened, or a body that is drawn beside another would take all the time.
        let mut studio = open(&ORBIT.replace(r#""G": 1"#, r#""G": 1, "softening": 0.5"#));
        for (step, x, y) in steps {
            let (tick, tools) = (studio.sim().tick(), [Move, Body, Orbit, Spring, Wall, Emitter, Pin, Cut, Erase]);
            let last = studio.sim().particles().position.iter().last().unwrap_or_default();
            match step {
                0..9 => _ = stroke(&mut studio, tools[step], if x > 0.0 { [last.x, last.y] } else { [y, x] }, [x, y]),
                9 => studio.undo(),
                10 => studio.redo(),
                11 => seek(&mut studio, tick / 2),
                12 => studio.show("trails", x > 0.0).unwrap(),
                13 => studio.set("drag.rate", f64::abs(x).into()).unwrap(),
                _ => {
                    studio.set_playing(true);
                    let _ = studio.advance(0.1);
                }
            }
            studio.frame();
        }
        let mut shared = Studio::from_link(&studio.link(true).unwrap(), clock).unwrap();
        seek(&mut shared, studio.sim().tick());
        let saved = Studio::from_autosave(&studio.source(), &studio.checkpoint(), clock).unwrap();
        for other in [shared, saved] {
            prop_assert_eq!(other.sim().hash(), studio.sim().hash());
            prop_assert_eq!(other.sim().scene(), studio.sim().scene());
        }
        let written = open(&studio.source());
        prop_assert_eq!(written.sim().scene(), studio.sim().scene());
    }
}
