#![no_main]

use corpuscle::{Scene, Simulation};
use corpuscle_fuzz::{exercise, is_small};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Scene::parse(text) {
        Ok(scene) if is_small(&scene) => {
            assert_eq!(Scene::parse(&scene.to_json()).as_ref(), Ok(&scene));
            let sim = Simulation::new(scene).expect("the scene is valid");
            assert_eq!(
                Simulation::resume(&sim.checkpoint()).map(|resumed| resumed.hash()),
                Ok(sim.hash())
            );
            exercise(sim);
        }
        Ok(_) => {}
        Err(error) => assert!(error.place.is_none_or(|place| text.is_char_boundary(place.offset))),
    }
});
