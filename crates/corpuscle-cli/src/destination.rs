//! Where output goes. A file is replaced in one move, by one that is whole and on the disk.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Outcome};

pub struct Destination {
    /// As the user wrote it.
    pub given: PathBuf,
    /// With links resolved; none for standard output, a pipe or a device, which are written as they are.
    pub file: Option<PathBuf>,
}

/// Hands out destinations that are neither an input nor each other.
pub struct Claims {
    taken: Vec<(PathBuf, &'static str)>,
}

impl Claims {
    pub fn beside<'a>(inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        Self { taken: inputs.into_iter().map(|input| (input.to_owned(), "an input")).collect() }
    }

    /// Finds out now, not after the run, whether `path` can be written. Its extension must be one of
    /// `extensions`, if there are any, so that a slip of the hand cannot replace a file of another kind.
    pub fn claim(&mut self, path: &Path, extensions: &[&str]) -> Outcome<Destination> {
        let refuse = |cause: &dyn std::fmt::Display| {
            Failure::input(format!("cannot write {}", path.display()), cause)
        };
        let destination = Destination::at(path).map_err(|error| refuse(&error))?;
        let file = destination.file.as_deref().unwrap_or("-".as_ref());
        self.check_free(file).map_err(|cause| refuse(&cause))?;
        if destination.file.is_some() {
            if !extensions.is_empty() && !extensions.contains(&extension(path).as_str()) {
                return Err(refuse(&format!("its name must end in .{}", extensions.join(", ."))));
            }
            destination.stage().map_err(|error| refuse(&error.kind()))?;
        }
        if destination.file.is_some() || destination.is_stdout() {
            self.taken.push((file.to_owned(), "another output"));
        }
        Ok(destination)
    }

    /// Lets an input be replaced.
    pub fn release(&mut self, input: &Path) {
        self.taken.retain(|(path, _)| path != input);
    }

    fn check_free(&self, file: &Path) -> Result<(), String> {
        let is_same = |other: &Path| {
            other == file || file.is_file() && same_file::is_same_file(other, file).unwrap_or(false)
        };
        self.taken
            .iter()
            .find(|(other, _)| is_same(other))
            .map_or(Ok(()), |(_, role)| Err(format!("it is {role} of this command")))
    }
}

/// In lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Destination {
    pub fn at(path: &Path) -> io::Result<Self> {
        let mut destination = Self { given: path.to_owned(), file: None };
        destination.file = match fs::metadata(path) {
            _ if destination.is_stdout()
                || path.starts_with("/dev/fd")
                || path == Path::new("/dev/stderr") =>
            {
                None
            }
            Ok(found) if found.is_dir() => return Err(io::Error::other("it is a folder")),
            Ok(found) if !found.is_file() => None,
            Ok(found) if found.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            Ok(_) => Some(fs::canonicalize(path)?),
            Err(_) => {
                let path = std::path::absolute(path)?;
                let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
                let file = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
                Some(file.ok_or(io::Error::other("its folder does not exist"))?)
            }
        };
        Ok(destination)
    }

    pub fn is_stdout(&self) -> bool {
        ["-", "/dev/stdout"].iter().any(|name| self.given == Path::new(name))
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        Failure::writing(&self.given, error)
    }

    /// Opens a destination that is not a file.
    pub fn stream(&self) -> io::Result<Box<dyn Write>> {
        Ok(if self.is_stdout() {
            Box::new(io::stdout())
        } else {
            Box::new(File::options().append(true).open(&self.given)?)
        })
    }

    /// An empty file to fill and [`Destination::commit`]. Dropped, it is deleted.
    pub fn stage(&self) -> io::Result<NamedTempFile> {
        let folder = self
            .file
            .as_deref()
            .and_then(Path::parent)
            .map_or_else(std::env::temp_dir, Path::to_owned);
        tempfile::Builder::new()
            .prefix(".corpuscle-")
            .make_in(folder, |path| File::create_new(path))
    }

    /// Puts a whole file in the destination's place.
    pub fn commit(&self, whole: &Path) -> io::Result<()> {
        let Some(file) = &self.file else {
            return io::copy(&mut File::open(whole)?, &mut self.stream()?).map(drop);
        };
        File::options().append(true).open(whole)?.sync_all()?;
        if let Ok(old) = fs::metadata(file) {
            fs::set_permissions(whole, old.permissions())?;
        }
        fs::rename(whole, file)
    }

    pub fn write(&self, fill: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> Outcome {
        let write = || {
            let staged = self.stage()?;
            let mut out = BufWriter::with_capacity(1 << 16, staged.as_file());
            fill(&mut out)?;
            out.flush()?;
            self.commit(staged.path())
        };
        write().map_err(|error| self.failure(&error))
    }
}
