//! Tells a table's header and its first row from the titles and comments above them.

use super::TableError;
use super::column::Column;
use super::number::is_number;
use super::rows::{self, Delimiter};

/// Lines of titles and comments above the header.
pub const PREAMBLE_LINES: usize = 10_000;
/// Lines of numbers after which no header is expected.
const PATIENCE: usize = 20;
/// A longer line is prose, or data, and not worth trying as a header in a comment.
const COMMENT_BYTES: usize = 1_000;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// The text from this line on.
    pub onward: &'a str,
}

/// A line split one way.
pub struct Split<'a> {
    pub line: Line<'a>,
    pub delimiter: Delimiter,
    pub cells: Vec<String>,
}

impl<'a> Line<'a> {
    fn at(number: usize, onward: &'a str) -> Self {
        Self { number, text: rows::first_line(onward).0, onward }
    }

    pub fn next(self) -> Option<Self> {
        let after = rows::first_line(self.onward).1;
        (!after.is_empty()).then(|| Self::at(self.number + 1, after))
    }

    /// The way to split `text` that gives the most cells of a kind, if that is at least two.
    fn best_split(self, text: &str, counts: impl Fn(&str) -> bool) -> Option<(usize, Split<'a>)> {
        let present = |delimiter: &Delimiter| !matches!(*delimiter, Delimiter::Byte(byte) if !text.contains(char::from(byte)));
        let splits = Delimiter::ALL.into_iter().rev().filter(present).map(|delimiter| {
            let cells = delimiter.split(text);
            (
                cells.iter().filter(|cell| counts(cell)).count(),
                Split { line: self, delimiter, cells },
            )
        });
        splits.max_by_key(|split| split.0).filter(|split| split.0 >= 2)
    }

    fn as_data(self) -> Option<Split<'a>> {
        let (numbers, split) = self.best_split(self.text, is_number)?;
        (2 * numbers >= split.cells.iter().filter(|cell| !cell.is_empty()).count() || numbers > 3)
            .then_some(split)
    }

    /// Returns the number of names that are understood too.
    fn as_header(self) -> Option<(usize, Split<'a>)> {
        let text = match rows::comment(self.text.trim_start()) {
            Some(comment) if comment.len() > COMMENT_BYTES => return None,
            // As in "# Columns: x, y, z".
            Some(comment) => comment.split_once(':').map_or(comment, |(_, names)| names),
            None => self.text,
        };
        self.best_split(text, |cell| {
            Column::named(cell) != Column::Unknown && !matches!(cell, "_" | "-")
        })
    }

    pub fn is_comment(self) -> bool {
        rows::comment(self.text.trim_start()).is_some()
    }
}

/// The header, if there is one, and the first line of numbers below it.
pub fn survey(text: &str) -> Result<(Option<Split<'_>>, Split<'_>), TableError> {
    let mut header: Option<(usize, Split)> = None;
    let mut numbers: Vec<Split> = Vec::new();
    for line in
        std::iter::successors(Some(Line::at(1, text)), |line| line.next()).take(PREAMBLE_LINES)
    {
        match (line.as_data(), &header) {
            (Some(data), Some((known, best))) if best.fits(*known, &data) => {
                return Ok((header.map(|h| h.1), data));
            }
            (Some(_), _) if numbers.len() == PATIENCE => break,
            (Some(data), _) => numbers.push(data),
            (None, _) => {
                let Some((known, split)) = line.as_header() else { continue };
                if header.as_ref().is_none_or(|best| known >= best.0)
                    && !numbers.iter().any(|data| data.is_like(&split))
                {
                    header = Some((known, split));
                }
            }
        }
    }
    // The widest line is a row; a narrower one above it is a count or a time.
    let widest = numbers.into_iter().rev().max_by_key(|data| data.cells.len());
    match (header, widest) {
        (_, Some(data)) => Ok((None, data)),
        // Let the rows, if there are any, show what is wrong with them.
        (Some((_, Split { line, delimiter, cells })), None) => Ok((
            Some(Split { line, delimiter, cells }),
            Split { line, delimiter, cells: Vec::new() },
        )),
        (None, None) if text.trim().is_empty() => Err(TableError::new(None, "the table is empty")),
        (None, None) => Err(TableError::new(
            None,
            "found no rows of numbers; a table starts like name,mass,x,y,vx,vy",
        )),
    }
}

impl Split<'_> {
    fn is_like(&self, other: &Self) -> bool {
        self.delimiter == other.delimiter && self.cells.len() == other.cells.len()
    }

    /// Whether this header, with `known` names that are understood, is one for the row. A comment, or a line
    /// of words, may be prose that happens to mention x and y.
    fn fits(&self, known: usize, data: &Self) -> bool {
        let is_names = 2 * known > self.cells.len();
        match (self.line.is_comment(), self.delimiter) {
            (true, _) => is_names && self.cells.len() == data.cells.len(),
            (false, Delimiter::Blanks) => is_names || self.cells.len() == data.cells.len(),
            (false, Delimiter::Byte(_)) => true,
        }
    }
}
