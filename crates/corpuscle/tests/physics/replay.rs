//! A run can be saved, resumed, replayed and rewound, bit for bit.

use crate::*;
use corpuscle::CheckpointError;

const BUSY: &str = r#"{ "gravity": { "G": 0.02, "softening": 0.1 }, "drag": { "rate": 0.1 }, "collisions": { "mode": "merge" },
    "box": { "min": [-5, -5], "max": [5, 5] }, "clouds": [{ "count": 40, "radius": 0.1, "speed": [0, 2] }],
    "emitters": [{ "rate": 3, "irregular": true, "radius": 0.05, "speed": [2, 4], "lifetime": [1, 3], "spread": [8, 8] }] }"#;

#[test]
fn a_checkpoint_half_way_changes_nothing() {
    let (mut whole, mut half) = (load(BUSY), load(BUSY));
    whole.step(2000).unwrap();
    half.step(1000).unwrap();
    let mut resumed = Simulation::resume(&half.checkpoint()).unwrap();
    resumed.step(1000).unwrap();
    assert_eq!((resumed.hash(), resumed.ledger()), (whole.hash(), whole.ledger()));
    assert!(whole.ledger().flows.merges < 0.0);
}

#[test]
fn a_checkpoint_between_ticks_and_inside_an_adaptive_step_resumes() {
    let (mut whole, mut half) = (gravitating("burrau", 1.0), gravitating("burrau", 1.0));
    half.run_until(15.8299).unwrap();
    let (mut resumed, note) =
        Simulation::resume_with(&half.checkpoint_with(b"note"), Vec::new()).unwrap();
    assert_eq!((resumed.time(), resumed.hash(), &note[..]), (15.8299, half.hash(), &b"note"[..]));
    [&mut whole, &mut resumed].into_iter().for_each(|sim| sim.run_until(70.0).unwrap());
    assert_eq!(resumed.hash(), whole.hash());
}

#[test]
fn a_cut_or_altered_checkpoint_is_refused() {
    let bytes = load(r#"{ "bodies": [{}] }"#).checkpoint();
    for place in 1..bytes.len() {
        assert_eq!(
            Simulation::resume(&bytes[..place]).err(),
            Some(CheckpointError::Truncated(place))
        );
        let mut altered = bytes.clone();
        altered[place] ^= 4;
        assert!(Simulation::resume(&altered).is_err());
    }
}

#[test]
fn seeking_back_and_going_on_gives_the_first_passs_hashes_within_any_budget() {
    for budget in [0, 40_000, 10_000_000] {
        let mut sim = load(BUSY);
        sim.keep_history(budget);
        let mut hashes = vec![sim.hash()];
        for tick in 1..=1000 {
            sim.step(1).unwrap();
            if tick % 150 == 0 {
                sim.kick(sim.particles().id[0], [1.0, 0.5]).unwrap();
                sim.set("drag.rate", f64::from(tick) / 2000.0).unwrap();
            }
            hashes.push(sim.hash());
            assert!(sim.history_bytes() <= budget);
        }
        sim.seek(400).unwrap();
        for expected in &hashes[400..] {
            assert_eq!(sim.hash(), *expected);
            sim.step(1).unwrap();
        }
        for tick in [0, 999, 150, 149, 601] {
            sim.seek(tick).unwrap();
            assert_eq!(sim.hash(), hashes[tick as usize]);
        }
        sim.set("drag.rate", 0.0).unwrap();
        assert_eq!((sim.last_tick(), sim.log().len()), (601, 9));
        let mut twin = Simulation::replay(sim.first_scene().clone(), sim.log().to_vec()).unwrap();
        [&mut sim, &mut twin].into_iter().for_each(|sim| sim.seek(1000).unwrap());
        assert!(sim.hash() == twin.hash() && sim.hash() != hashes[1000]);
    }
}

#[test]
fn a_command_between_ticks_is_replayed_at_its_time() {
    let mut sim = gravitating("figure8", 1.0);
    sim.run_until(1.2345).unwrap();
    sim.kick("b1", [0.01, 0.0]).unwrap();
    sim.set("time.step", 0.03).unwrap();
    sim.run_until(3.0).unwrap();
    let mut twin = Simulation::replay(sim.first_scene().clone(), sim.log().to_vec()).unwrap();
    twin.run_until(3.0).unwrap();
    assert_eq!(twin.hash(), sim.hash());
}

#[test]
fn without_a_log_hours_of_dragging_take_no_more_memory() {
    let mut sim = load(r#"{ "bodies": [{}] }"#);
    sim.keep_log(false);
    for _ in 0..1000 {
        sim.kick(0, [0.001, 0.0]).unwrap();
        sim.step(1).unwrap();
    }
    assert!(sim.log().len() < 100 && sim.seek(0).is_err());
    assert_near(velocity(&sim, 0).x, 1.0, 1e-12);
}
