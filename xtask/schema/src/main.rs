//! Prints the scene's JSON Schema or, given `reference`, the manual's page that is made from it.

mod reference;

use schemars::generate::SchemaSettings;
use serde_json::Value;

/// In draft 7, which editors and type generators know best.
fn schema() -> Value {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<corpuscle::Scene>().to_value()
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("reference") => print!("{}", reference::page(&schema())),
        _ => println!("{:#}", schema()),
    }
}

#[test]
fn the_manuals_reference_is_up_to_date() {
    let stored = include_str!("../../../docs/scene-reference.md");
    assert!(stored.lines().eq(reference::page(&schema()).lines()), "run `cargo xtask reference`");
}
