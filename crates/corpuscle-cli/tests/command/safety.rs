//! A mistyped command, a failed run or a full disk damages no file.

use crate::Desk;

fn contents(desk: &Desk) -> Vec<(String, Vec<u8>)> {
    desk.files().into_iter().map(|name| (name.clone(), desk.bytes(&name))).collect()
}

#[test]
fn a_mistyped_command_changes_nothing() {
    let desk = Desk::new();
    desk.ok("run orbit.json --steps 1 --final in.csv --ledger old.csv");
    std::fs::hard_link(desk.path("in.csv"), desk.path("link.csv")).unwrap();
    let before = contents(&desk);
    for (mistake, cause) in [
        ("--final orbit.json", "an input"),
        ("--final spray.json", "must end in .csv"),
        ("--checkpoint orbit.json", "not a checkpoint"),
        ("--checkpoint old.csv", "not a checkpoint"),
        ("--bodies in.csv --final ./in.csv", "an input"),
        ("--bodies in.csv --trajectory link.csv", "an input"),
        ("--final old.csv --ledger old.csv", "another output"),
        ("--final - --json", "another output"),
        ("--ledger old.csv --final nowhere/end.csv", "folder does not exist"),
        ("--ledger old.csv --trajectory t.h5", ".npz"),
        ("--ledger old.csv --set time.step=0", "above 0"),
        ("--ledger old.csv --every 1e-30", "limit"),
    ] {
        let message = desk.fails(&format!("run orbit.json --steps 5 {mistake}"), 2);
        assert!(message.contains(cause), "{mistake}: {message}");
        assert!(contents(&desk) == before, "{mistake}");
    }
}

#[test]
fn a_failed_run_keeps_its_samples_apart_from_earlier_results() {
    let desk = Desk::new();
    desk.write("end.csv", "earlier");
    desk.write("t.csv", "earlier");
    // The moon falls from rest into a point mass, which takes π / √8 = 1.11.
    let fall = "--set bodies.moon.velocity=[0,0] --set bodies.moon.mass=1e-9";
    let message = desk
        .fails(&format!("run orbit.json {fall} --until 2 --final end.csv --trajectory t.csv"), 1);
    assert!(message.contains("t.failed.csv"), "{message}");
    assert_eq!([desk.text("end.csv"), desk.text("t.csv")], ["earlier"; 2]);
    assert!((1.0..1.111).contains(desk.column("t.failed.csv", "time").last().unwrap()));
}

/// A limit on the size of files makes writes fail as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_earlier_results_whole() {
    let desk = Desk::new();
    for (line, file) in [
        ("run spheres --steps 1 --final", "end.csv"),
        ("run spheres --steps 9 --trajectory", "t.npz"),
        ("run spheres --steps 1 --checkpoint", "run.ckpt"),
        ("render spheres --size 300x300 -o", "picture.png"),
        ("render spheres --size 300x300 --duration 0.1 -o", "film.gif"),
    ] {
        desk.ok(&format!("{line} {file}"));
        let earlier = desk.bytes(file);
        let mut limited = desk.program("sh", "-c");
        limited
            .arg(format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {line} {file}"))
            .arg(env!("CARGO_BIN_EXE_corpuscle"));
        assert!(crate::fail(&mut limited, 1).contains(&format!("could not write {file}")));
        assert!(desk.bytes(file) == earlier, "{file}");
    }
    assert!(desk.files().iter().all(|name| !name.starts_with('.')), "{:?}", desk.files());
}

#[cfg(unix)]
#[test]
fn a_link_and_a_private_file_stay_what_they_are() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    desk.write("real.csv", "earlier");
    std::fs::set_permissions(desk.path("real.csv"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("real.csv", desk.path("link.csv")).unwrap();
    desk.ok("run orbit.json --steps 1 --final link.csv");
    assert!(desk.path("link.csv").is_symlink() && desk.text("real.csv").starts_with("id,"));
    assert_eq!(desk.path("real.csv").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
