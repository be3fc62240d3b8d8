//! What each fuzz target does with its bytes. Any of it may end in a message; none may panic.

mod exercise;
mod extremes;

use corpuscle::scene::Integrator;
use corpuscle::{Scene, Simulation};
use corpuscle_formats::output::csv;
use corpuscle_formats::table::{self, Options};
use corpuscle_studio::{Studio, link};

use exercise::{exercise, is_light, is_small};
pub use extremes::mutate;

pub fn scene(bytes: &[u8]) {
    let text = &String::from_utf8_lossy(bytes);
    match Scene::parse(text) {
        Ok(scene) if is_small(&scene) => {
            assert_eq!(Scene::parse(&scene.to_json()).as_ref(), Ok(&scene));
            let sim = Simulation::new(scene).expect("the scene is valid");
            let resumed = Simulation::resume(&sim.checkpoint());
            assert_eq!(resumed.map(|resumed| resumed.hash()), Ok(sim.hash()));
            exercise(sim);
        }
        Ok(_) => {}
        Err(error) => assert!(error.place.is_none_or(|place| text.is_char_boundary(place.offset))),
    }
}

pub fn table(bytes: &[u8]) {
    let columns = Some(["name", "x", "y"].map(String::from).into());
    let tables = [Options::default(), Options { columns, decimal: None }]
        .map(|options| table::read(bytes, &options));
    for mut scene in tables.into_iter().filter_map(|table| table.ok()?.into_scene().ok()) {
        // The scene's target covers the slow search for close passes.
        scene.time.integrator = Integrator::Verlet;
        let sim = Simulation::new(scene).expect("the scene is valid");
        let mut written = Vec::new();
        csv::write_state(&sim, &mut written).unwrap();
        let again = table::read(&written, &Options::default()).expect("our own output reads back");
        for (body, again) in std::iter::zip(&sim.scene().bodies, &again.bodies) {
            assert_eq!((&body.name, body.position.vec3()), (&again.name, again.position.vec3()));
        }
        assert_eq!(again.bodies.len(), sim.particles().len());
        exercise(sim);
    }
}

pub fn checkpoint(bytes: &[u8]) {
    /// Where the body's length stands, and where the body starts.
    const LENGTH: usize = 16;
    const BODY: usize = 24;
    _ = Simulation::resume(bytes);
    // The length and the checksum are put right, or no change would get past them.
    let Some(body) = bytes.len().checked_sub(BODY + 8) else { return };
    let mut sealed = bytes[..BODY + body].to_vec();
    sealed[LENGTH..BODY].copy_from_slice(&(body as u64).to_le_bytes());
    sealed.extend(xxhash_rust::xxh64::xxh64(&sealed, 0).to_le_bytes());
    if let Some(sim) = Simulation::resume(&sealed).ok().filter(|sim| is_small(sim.scene())) {
        exercise(sim);
    }
}

pub fn link(bytes: &[u8]) {
    _ = link::decode(&String::from_utf8_lossy(bytes));
    // Packed with a right checksum too, or no change would get past it.
    let code = link::pack(bytes);
    if !link::decode(&code).is_ok_and(|shared| is_small(&shared.scene)) {
        return;
    }
    let Ok(mut studio) = Studio::from_link(&code, || 0.0) else { return };
    for tick in [1, 2, 3, 1] {
        if !is_light(studio.sim()) || studio.seek(tick).and_then(|()| studio.advance(0.0)).is_err()
        {
            return;
        }
        studio.frame();
    }
}
