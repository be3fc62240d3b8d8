//! Why a command did not finish, and the exit code that says so.

use std::fmt::Display;
use std::io;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use corpuscle::SceneError;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A mistake in the command or in a file that it reads.
    Input(String),
    /// A mistake at a place in a scene's text.
    Scene(String, Excerpt),
    /// The simulation, or writing its results, went wrong.
    Run(String),
    Interrupted,
    /// Whatever read standard output, such as `head`, has seen enough.
    PipeClosed,
}

/// The line that holds a mistake.
#[derive(Debug)]
pub struct Excerpt {
    origin: String,
    line: String,
    number: usize,
    /// In bytes from the start of the line.
    at: usize,
}

impl Failure {
    pub fn in_scene(origin: &str, text: &str, error: SceneError) -> Self {
        let error = error.located(text);
        let message = format!("{origin}: {error}");
        let Some(place) = error.place else { return Self::Input(message) };
        let start = text[..place.offset].rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        // A scene on one line may be megabytes long.
        if line.len() > 100_000 {
            return Self::Input(message);
        }
        let at = (place.offset - start).min(line.len());
        Self::Scene(
            message,
            Excerpt { origin: origin.to_owned(), line: line.to_owned(), number: place.line, at },
        )
    }

    pub fn input(place: impl Display, cause: impl Display) -> Self {
        Self::Input(format!("{place}: {cause}"))
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Run(format!("could not write {}: {error}", path.display())),
        }
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Run(_) => 1,
            Self::Input(_) | Self::Scene(..) => 2,
            // As shells report SIGINT and SIGPIPE.
            Self::Interrupted => 130,
            Self::PipeClosed => 141,
        }
    }

    pub fn print(&self) {
        let (Self::Input(message) | Self::Run(message) | Self::Scene(message, _)) = self else {
            return;
        };
        let mut report = Group::with_title(Level::ERROR.primary_title(message));
        if let Self::Scene(_, Excerpt { origin, line, number, at }) = self {
            let mark = *at..at + line[*at..].chars().next().map_or(0, char::len_utf8);
            let snippet = Snippet::source(line).line_start(*number).path(origin);
            report = report.element(snippet.annotation(AnnotationKind::Primary.span(mark)));
        }
        say(Renderer::styled().render(&[report]));
    }
}

impl From<corpuscle::RunError> for Failure {
    fn from(error: corpuscle::RunError) -> Self {
        Self::Run(error.to_string())
    }
}

/// Tells the user something on standard error. A terminal that has gone away must not end a long run.
pub fn say(message: impl Display) {
    _ = io::Write::write_all(&mut anstream::stderr(), format!("{message}\n").as_bytes());
}

/// Tells of something that does not stop the command. The text may quote a user's file.
pub fn warn(message: impl Display) {
    let title = Level::WARNING.primary_title(message.to_string());
    say(Renderer::styled().render(&[Group::with_title(title)]));
}

/// Prints a result on standard output.
pub fn print(text: impl Display) -> Outcome {
    io::Write::write_all(&mut io::stdout(), format!("{text}\n").as_bytes())
        .map_err(|error| Failure::writing("standard output".as_ref(), &error))
}
