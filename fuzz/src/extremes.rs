//! Changes to bytes seldom leave a text valid, so half of all changes put an extreme in place of a number.

const EXTREMES: [&str; 16] = [
    "0",
    "1",
    "2",
    "-1",
    "0.5",
    "1000",
    "1e-9",
    "1e9",
    "1e-100",
    "1e100",
    "-1e100",
    "5e-324",
    "1e-300",
    "4294967295",
    "9007199254740993",
    "0.9999999999999999",
];

/// Changes the first `size` bytes, and returns how many there are then; or leaves it to the fuzzer.
pub fn mutate(data: &mut [u8], size: usize, seed: u32) -> Option<usize> {
    let (text, seed) = (data.get(..size)?, seed as usize);
    let is_start = |&at: &usize| text[at].is_ascii_digit() && b" [,:;".contains(&text[at - 1]);
    let starts: Vec<usize> = (1..size).filter(is_start).collect();
    let start = *starts.get(seed / EXTREMES.len() % (2 * starts.len()).max(1))?;
    let end =
        start + text[start..].iter().take_while(|byte| b"0123456789.e-".contains(byte)).count();
    let new = [&text[..start], EXTREMES[seed % EXTREMES.len()].as_bytes(), &text[end..]].concat();
    data.get_mut(..new.len())?.copy_from_slice(&new);
    Some(new.len())
}
