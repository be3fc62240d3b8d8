#![no_main]

use corpuscle::Simulation;
use corpuscle_formats::output::csv;
use corpuscle_formats::table::{self, Options};
use corpuscle_fuzz::exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let columns = Some(["name", "x", "y"].map(String::from).into());
    let tables = [Options::default(), Options { columns, decimal: None }]
        .map(|options| table::read(bytes, &options));
    for mut scene in tables.into_iter().filter_map(|table| table.ok()?.into_scene().ok()) {
        // The scene's target covers the slow search for close passes.
        scene.time.integrator = corpuscle::scene::Integrator::Verlet;
        let sim = Simulation::new(scene).expect("the scene is valid");
        let mut written = Vec::new();
        csv::write_state(&sim, &mut written).unwrap();
        let again = table::read(&written, &Options::default()).expect("our own output reads back");
        assert!(
            again
                .bodies
                .iter()
                .map(|body| body.position.vec3())
                .eq(sim.particles().position.iter())
        );
        assert!(
            again.bodies.iter().map(|body| &body.name).eq(sim
                .scene()
                .bodies
                .iter()
                .map(|body| &body.name))
        );
        exercise(sim);
    }
});
