//! A file of samples that grows in `FILE.partial`, and takes the place of `FILE` when it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use corpuscle::Simulation;
use corpuscle_formats::output::{Format, Options, Source};
use serde::{Deserialize, Serialize};

use crate::destination::Destination;
use crate::failure::{Failure, Outcome};

/// How far a recording had got. Checkpoints keep it, so its form must stay readable.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mark {
    pub format: String,
    bytes: u64,
    crc: u32,
    /// The time of the last sample.
    time: Option<f64>,
}

/// Passes bytes on, counting and summing them.
struct Tally {
    out: Box<dyn Write>,
    bytes: u64,
    crc: u32,
}

impl Write for Tally {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc);
        hasher.update(&bytes[..written]);
        (self.bytes, self.crc) = (self.bytes + written as u64, hasher.finalize());
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Mark {
    /// Whether the file starts with the bytes that were marked.
    fn is_start_of(&self, file: &Path) -> bool {
        let mut tally = Tally { out: Box::new(io::sink()), bytes: 0, crc: 0 };
        let read =
            File::open(file).and_then(|file| io::copy(&mut file.take(self.bytes), &mut tally));
        read.is_ok() && (tally.bytes, tally.crc) == (self.bytes, self.crc)
    }
}

pub fn partial_path(file: &Path) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(".partial");
    name.into()
}

/// Where the samples of a run that failed go: `orbit.failed.csv` for `orbit.csv`.
pub fn failed_path(file: &Path) -> PathBuf {
    file.with_extension(format!("failed.{}", file.extension().unwrap_or_default().display()))
}

fn opener(path: &Path) -> impl Fn() -> io::Result<Box<dyn Source>> {
    move || Ok(Box::new(File::open(path)?))
}

pub struct Recording {
    format: Format,
    options: Options,
    destination: Destination,
    /// The partial file, unless samples go straight to a pipe.
    partial: Option<(PathBuf, File)>,
    out: BufWriter<Tally>,
    time: Option<f64>,
}

impl Recording {
    /// Goes on from a mark that [`recover`] gave, or else starts at the present.
    pub fn open(
        format: Format,
        options: Options,
        destination: Destination,
        kept: Option<Mark>,
        sim: &mut Simulation,
    ) -> Outcome<Self> {
        let given = destination.given.clone();
        let failure = |error: io::Error| Failure::writing(&given, &error);
        let kept = kept.unwrap_or_default();
        let partial = match destination.file.as_deref().map(partial_path) {
            Some(path) => Some((path.clone(), open_partial(&path, kept.bytes).map_err(failure)?)),
            None => None,
        };
        let out = match &partial {
            Some((_, file)) => Box::new(file.try_clone().map_err(failure)?),
            None => destination.stream().map_err(failure)?,
        };
        let out =
            BufWriter::with_capacity(1 << 18, Tally { out, bytes: kept.bytes, crc: kept.crc });
        let mut recording = Self { format, options, destination, partial, out, time: kept.time };
        if kept.time.is_none() {
            (format.begin)(sim, &mut recording.out).map_err(failure)?;
            recording.sample(sim)?;
        }
        Ok(recording)
    }

    /// Adds the present state, unless it is there already.
    pub fn sample(&mut self, sim: &mut Simulation) -> Outcome {
        if self.time.is_some_and(|last| last >= sim.time()) {
            return Ok(());
        }
        self.time = Some(sim.time());
        (self.format.sample)(sim, &self.options, &mut self.out)
            .map_err(|error| self.destination.failure(&error))
    }

    /// Puts everything so far on the disk, where a checkpoint can count on it.
    pub fn mark(&mut self) -> Outcome<Mark> {
        let synced = self
            .out
            .flush()
            .and_then(|()| self.partial.as_ref().map_or(Ok(()), |(_, file)| file.sync_data()));
        synced.map_err(|error| self.destination.failure(&error))?;
        let &Tally { bytes, crc, .. } = self.out.get_ref();
        Ok(Mark { format: self.format.name.to_owned(), bytes, crc, time: self.time })
    }

    /// Makes the whole file, and returns its name. That of a run that failed replaces no earlier result.
    pub fn finish(mut self, sim: &Simulation, has_failed: bool) -> Outcome<Option<PathBuf>> {
        self.mark()?;
        let mut destination = self.destination;
        let (Some((partial, _lock)), Some(file)) = (self.partial, &destination.file) else {
            return Ok(None);
        };
        if has_failed {
            let path = failed_path(file);
            destination =
                Destination::at(&path).map_err(|error| Failure::writing(&path, &error))?;
        }
        let moved = match self.format.packing {
            Some(packing) => {
                destination.write(|out| (packing.pack)(sim, &opener(&partial), out))?;
                fs::remove_file(&partial)
            }
            None => destination.commit(&partial),
        };
        moved.map_err(|error| destination.failure(&error))?;
        Ok(Some(destination.given))
    }
}

/// Opens the file at the end of its first `keep` bytes, and drops the rest.
fn open_partial(path: &Path, keep: u64) -> io::Result<File> {
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
        return Err(io::Error::other("another run is writing it"));
    }
    file.set_len(keep)?;
    file.seek(io::SeekFrom::End(0))?;
    Ok(file)
}

/// Sees to it that the partial file starts with the marked bytes. A run that was killed left them there;
/// one that ended, in its whole file. Returns nothing if there is no file to go on with.
pub fn recover(format: Format, destination: &Destination, mark: &Mark) -> Outcome<Option<Mark>> {
    let Some(file) = destination.file.as_deref() else { return Ok(None) };
    let partial = partial_path(file);
    if mark.is_start_of(&partial) {
        return Ok(Some(mark.clone()));
    }
    for whole in [file, &failed_path(file)].into_iter().filter(|whole| whole.is_file()) {
        let copy = || {
            let staged = destination.stage()?;
            let mut out = BufWriter::new(staged.as_file());
            match format.packing {
                Some(packing) => (packing.unpack)(&opener(whole), &mut out)?,
                None => _ = io::copy(&mut File::open(whole)?.take(mark.bytes), &mut out)?,
            }
            out.flush()?;
            drop(out);
            Ok(mark
                .is_start_of(staged.path())
                .then(|| fs::rename(&staged, &partial))
                .transpose()?
                .is_some())
        };
        if copy().map_err(|error: io::Error| {
            Failure::Run(format!("could not go on with {}: {error}", whole.display()))
        })? {
            return Ok(Some(mark.clone()));
        }
    }
    if partial.exists() || file.exists() {
        let cause = format!(
            "is not the {} of this checkpoint's run; name a new file to start one from here",
            format.name
        );
        return Err(Failure::input(destination.given.display(), cause));
    }
    Ok(None)
}
