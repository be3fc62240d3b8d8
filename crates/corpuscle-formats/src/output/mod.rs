//! What a run writes, one sample at a time and in constant memory.

pub mod csv;
#[cfg(feature = "npz")]
mod npz;
mod xyz;

use std::io::{self, Read, Seek, Write};

use corpuscle::{Simulation, Target};

/// The formats of a trajectory.
pub const TRAJECTORIES: &[Format] = &[
    csv::TRAJECTORY,
    xyz::FORMAT,
    #[cfg(feature = "npz")]
    npz::FORMAT,
];

/// A stream of samples. Cut off after any sample it is whole, and more can be added to it.
#[derive(Clone, Copy)]
pub struct Format {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Writes what comes before the first sample.
    pub begin: fn(&mut Simulation, &mut dyn Write) -> io::Result<()>,
    /// Writes the present state.
    pub sample: fn(&mut Simulation, &Options, &mut dyn Write) -> io::Result<()>,
    /// For a format whose file is not the stream itself.
    pub packing: Option<Packing>,
}

/// What the user may have to say about samples.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The particle at the focus of orbits. Left out, it is the heaviest.
    pub around: Option<Target>,
}

/// Turns a stream into its file, and back.
#[derive(Clone, Copy)]
pub struct Packing {
    pub pack: fn(&Simulation, Open, &mut dyn Sink) -> io::Result<()>,
    pub unpack: fn(Open, &mut dyn Write) -> io::Result<()>,
}

/// Opens the same bytes afresh each time.
pub type Open<'a> = &'a dyn Fn() -> io::Result<Box<dyn Source>>;

pub trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

pub trait Sink: Write + Seek {}
impl<T: Write + Seek> Sink for T {}

/// Adds each number after a separator, in the shortest form that reads back exactly.
fn push_numbers(line: &mut String, separator: char, numbers: impl IntoIterator<Item = f64>) {
    let mut digits = zmij::Buffer::new();
    for number in numbers {
        line.push(separator);
        line.push_str(digits.format(number));
    }
}
