//! Prints the scene's JSON Schema, in draft 7, which editors and type generators know best.

use schemars::generate::SchemaSettings;

fn main() {
    let schema =
        SchemaSettings::draft07().into_generator().into_root_schema_for::<corpuscle::Scene>();
    println!("{:#}", schema.as_value());
}
