#![no_main]

use corpuscle_fuzz::{is_light, is_small};
use corpuscle_studio::{Studio, link};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = link::decode(text);
    // Packed with a right checksum too, or no change would get past it.
    let code = link::pack(text.as_bytes());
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
});
