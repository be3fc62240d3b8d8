#![no_main]

use corpuscle::Simulation;
use corpuscle_fuzz::{exercise, is_small};

/// Where the body's length stands, and where the body starts.
const LENGTH: usize = 16;
const BODY: usize = 24;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Simulation::resume(bytes);
    // The length and the checksum are put right, or no change would get past them.
    let Some(body) = bytes.len().checked_sub(BODY + 8) else { return };
    let mut sealed = bytes[..BODY + body].to_vec();
    sealed[LENGTH..BODY].copy_from_slice(&(body as u64).to_le_bytes());
    sealed.extend(xxhash_rust::xxh64::xxh64(&sealed, 0).to_le_bytes());
    if let Some(sim) = Simulation::resume(&sealed).ok().filter(|sim| is_small(sim.scene())) {
        exercise(sim);
    }
});
