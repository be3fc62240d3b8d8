#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| corpuscle_fuzz::link(bytes));
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    corpuscle_fuzz::mutate(&mut data[..most], size, seed)
        .unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(data, size, most))
});
