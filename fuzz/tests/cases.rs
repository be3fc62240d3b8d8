//! `cases/` holds each target's seeds, and every input on which it once failed.

fn replay(target: &str, read: fn(&[u8])) {
    let cases = std::fs::read_dir(format!("cases/{target}")).unwrap();
    let cases: Vec<_> = cases.map(|entry| entry.unwrap().path()).collect();
    assert!(!cases.is_empty());
    for case in cases {
        println!("{}", case.display());
        read(&std::fs::read(case).unwrap());
    }
}

#[test]
fn no_scene_ends_in_a_panic() {
    replay("scene", corpuscle_fuzz::scene);
}

#[test]
fn no_table_ends_in_a_panic() {
    replay("table", corpuscle_fuzz::table);
}

#[test]
fn no_checkpoint_ends_in_a_panic() {
    replay("checkpoint", corpuscle_fuzz::checkpoint);
}

#[test]
fn no_link_ends_in_a_panic() {
    replay("link", corpuscle_fuzz::link);
}
