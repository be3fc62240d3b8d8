//! NumPy's `.npz`. Its arrays lie one after another and state their lengths first, so samples go to a
//! stream that is sorted into arrays at the end.
//!
//! A sample in the stream is its time, its count of particles, then its rows of each array in turn.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use corpuscle::Simulation;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Format, Open, Options, Packing, Sink};

pub const FORMAT: Format = Format {
    name: "NumPy trajectory",
    extensions: &["npz"],
    begin: |_, _| Ok(()),
    sample,
    packing: Some(Packing { pack, unpack }),
};

/// Each array's name, its type, and the numbers in a row. All numbers have eight bytes.
const ARRAYS: [(&str, &str, u64); 7] = [
    ("time", "<f8", 1),
    ("count", "<i8", 1),
    ("id", "<i8", 1),
    ("mass", "<f8", 1),
    ("radius", "<f8", 1),
    ("position", "<f8", 3),
    ("velocity", "<f8", 3),
];
/// The first arrays have a row for each sample, and the rest one for each particle in each sample.
const SAMPLE_ARRAYS: usize = 2;
const HEADER_BYTES: usize = 128;
/// The array of names is as wide as the longest, which is cut off here.
const NAME_CHARACTERS: usize = 256;

fn sample(sim: &mut Simulation, _: &Options, out: &mut dyn Write) -> io::Result<()> {
    let particles = sim.particles();
    let vectors =
        particles.position.iter().chain(particles.velocity.iter()).flat_map(<[f64; 3]>::from);
    let floats =
        particles.mass.iter().chain(&particles.radius).copied().chain(vectors).map(f64::to_bits);
    let mut words = [sim.time().to_bits(), particles.len() as u64]
        .into_iter()
        .chain(particles.id.iter().copied())
        .chain(floats);
    words.try_for_each(|word| out.write_all(&word.to_le_bytes()))
}

/// The bytes that an array has in a sample of `count` particles.
fn share(array: usize, count: u64) -> u64 {
    (8 * ARRAYS[array].2).saturating_mul(if array < SAMPLE_ARRAYS { 1 } else { count })
}

/// Calls `visit` with each sample's count and its part of one array, until the stream ends.
fn each_sample(
    open: Open,
    array: usize,
    mut visit: impl FnMut(u64, &mut dyn Read) -> io::Result<()>,
) -> io::Result<()> {
    let mut stream = BufReader::with_capacity(1 << 16, open()?);
    let mut head = [0; 16];
    while !io::BufRead::fill_buf(&mut stream)?.is_empty() {
        stream.read_exact(&mut head)?;
        let count = u64::from_le_bytes(head[8..].try_into().expect("eight bytes"));
        let bytes =
            |arrays: std::ops::Range<usize>| arrays.map(|array| share(array, count) as i64).sum();
        if array < SAMPLE_ARRAYS {
            visit(count, &mut &head[8 * array..][..8])?;
        } else {
            stream.seek_relative(bytes(SAMPLE_ARRAYS..array))?;
            visit(count, &mut stream.by_ref().take(share(array, count)))?;
        }
        stream.seek_relative(bytes(SAMPLE_ARRAYS.max(array + 1)..ARRAYS.len()))?;
    }
    Ok(())
}

fn pack(sim: &Simulation, open: Open, out: &mut dyn Sink) -> io::Result<()> {
    let (mut samples, mut rows) = (0, 0);
    each_sample(open, 0, |count, _| {
        (samples, rows) = (samples + 1, rows + count);
        Ok(())
    })?;
    let mut zip = ZipWriter::new(out);
    for (array, (name, kind, width)) in ARRAYS.into_iter().enumerate() {
        let length = if array < SAMPLE_ARRAYS { samples } else { rows };
        begin_array(
            &mut zip,
            name,
            kind,
            &if width == 1 { format!("{length},") } else { format!("{length}, {width}") },
        )?;
        each_sample(open, array, |_, part| io::copy(part, &mut zip).map(drop))?;
    }
    // A body's id is its place in the scene's list.
    let bodies = &sim.first_scene().bodies;
    let names = || {
        bodies
            .iter()
            .map(|body| body.name.as_deref().unwrap_or_default().chars().take(NAME_CHARACTERS))
    };
    let width = names().map(Iterator::count).max().unwrap_or(0).max(1);
    begin_array(&mut zip, "names", &format!("<U{width}"), &format!("{},", bodies.len()))?;
    for name in names() {
        let padded = name.map(u32::from).chain(std::iter::repeat(0)).take(width);
        zip.write_all(&padded.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())?;
    }
    zip.finish()?;
    Ok(())
}

/// Starts a member with the header of NumPy's format 1.0.
fn begin_array(
    zip: &mut ZipWriter<impl Write + Seek>,
    name: &str,
    kind: &str,
    shape: &str,
) -> io::Result<()> {
    zip.start_file(format!("{name}.npy"), SimpleFileOptions::default().large_file(true))?;
    let length = HEADER_BYTES - 10;
    zip.write_all(b"\x93NUMPY\x01\x00")?;
    zip.write_all(&(length as u16).to_le_bytes())?;
    let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape}), }}");
    writeln!(zip, "{header:0$}", length - 1)
}

fn unpack(open: Open, out: &mut dyn Write) -> io::Result<()> {
    let mut zip = ZipArchive::new(open()?)?;
    let mut arrays = Vec::new();
    for (name, ..) in ARRAYS {
        let member = zip.by_name(&format!("{name}.npy"))?;
        let mut array = BufReader::new(open()?);
        array
            .seek(SeekFrom::Start(member.data_start().unwrap_or_default() + HEADER_BYTES as u64))?;
        arrays.push(array.take(member.size().saturating_sub(HEADER_BYTES as u64)));
    }
    while arrays[0].limit() > 0 {
        let mut head = [[0; 8]; SAMPLE_ARRAYS];
        for (array, word) in arrays.iter_mut().zip(&mut head) {
            array.read_exact(word)?;
            out.write_all(word)?;
        }
        for (index, array) in arrays.iter_mut().enumerate().skip(SAMPLE_ARRAYS) {
            io::copy(&mut array.take(share(index, u64::from_le_bytes(head[1]))), out)?;
        }
    }
    Ok(())
}
