use crate::*;
use corpuscle::scene::{Constant, Units};
use corpuscle_studio::file::{self, Answers, Refusal};

fn drop_file(name: &str, bytes: &[u8], answers: &Answers) -> Result<Studio, Refusal> {
    file::open(name, bytes, answers, clock).map(|opened| opened.0)
}

#[test]
fn a_bare_table_opens_once_its_columns_and_units_are_told() {
    let (table, mut answers) = (b"2e30 0 0 0 0\n6e24 1.5e11 0 0 29830\n", Answers::default());
    let needs = |answers: &Answers| drop_file("earth.txt", table, answers).err().unwrap().needs;
    assert_eq!(needs(&answers), Some("columns"));
    answers.columns = Some("mass, x y,vx,vy".to_owned());
    assert_eq!(needs(&answers), Some("units"));
    answers.units = Some(Constant::Units(Units::Si));
    let mut studio = drop_file("earth.txt", table, &answers).unwrap();
    play(&mut studio, 1.0);
    let earth = studio.sim().particles().position.get(1);
    assert!(studio.sim().scene().title == "earth" && earth.y.abs() > 1e10);
    assert_near(earth.length(), 1.5e11, 1e9);
}

#[test]
fn a_checkpoint_goes_on_and_a_damaged_one_is_refused() {
    let mut studio = open(ORBIT);
    play(&mut studio, 0.5);
    let (bytes, none) = (studio.checkpoint(), Answers::default());
    assert_eq!(drop_file("run", &bytes, &none).unwrap().sim().hash(), studio.sim().hash());
    assert!(drop_file("run", &bytes[..99], &none).err().unwrap().message.contains("cut off"));
}

#[test]
fn a_file_that_is_wrong_or_too_large_is_refused_with_its_cause() {
    let huge = vec![b' '; file::FILE_BYTES + 1];
    let files: [(&str, &[u8], &str); 4] = [
        ("a.json", b"{\n\"seed\": true }", "line 2"),
        ("a.json", b"{ \"title\": \"\xe9\" }", "UTF-8"),
        ("a.csv", b"mass,x,y\n1,2,three\n", "three"),
        ("a.csv", &huge, "64 MB"),
    ];
    for (name, bytes, cause) in files {
        let refusal = drop_file(name, bytes, &Answers::default()).err().unwrap();
        assert!(refusal.message.contains(cause) && refusal.needs.is_none(), "{refusal:?}");
    }
}

#[test]
fn an_autosave_whose_run_cannot_be_read_still_opens_its_scene() {
    let studio = Studio::from_autosave(ORBIT, b"damaged", clock).unwrap();
    assert_eq!(studio.source(), ORBIT);
}
