//! Splits text into rows of cells, passing over comments and empty rows.

use std::ops::Range;

use super::TableError;

const COMMENT_MARKS: [&str; 5] = ["#", "//", "%", "!", "```"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Byte(u8),
    /// Any run of spaces and tabs.
    Blanks,
}

impl Delimiter {
    /// Those that can stand inside a number or a name come last.
    pub const ALL: [Self; 5] =
        [Self::Byte(b';'), Self::Byte(b'\t'), Self::Byte(b'|'), Self::Byte(b','), Self::Blanks];

    /// The cells of one line, without empty ones at its end.
    pub fn split(self, line: &str) -> Vec<String> {
        let mut rows = Rows::new(line, 1, self);
        let Ok(Some(row)) = rows.next() else { return Vec::new() };
        row.cells().map(str::to_owned).collect()
    }
}

/// What follows the mark, if the line is a comment.
pub fn comment(line: &str) -> Option<&str> {
    COMMENT_MARKS
        .iter()
        .find(|&mark| line.starts_with(mark))
        .map(|mark| line.trim_start_matches(mark))
}

/// The cells of one row, trimmed, without empty ones at its end.
#[derive(Default)]
pub struct Row {
    pub line: usize,
    text: String,
    cells: Vec<Range<usize>>,
}

impl Row {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Empty past the end of the row.
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", |range| &self.text[range.clone()])
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.cell(index))
    }

    /// Columns that are lined up with tabs have more empty cells than the header.
    pub fn drop_empty_cells(&mut self) {
        self.cells.retain(|cell| !cell.is_empty());
    }

    fn push(&mut self, cell: &str) {
        let start = self.text.len();
        self.text.push_str(cell);
        self.cells.push(start..self.text.len());
    }

    fn push_cells(&mut self, line: &str, delimiter: u8) {
        let mut start = 0;
        for end in memchr::memchr_iter(delimiter, line.as_bytes()).chain([line.len()]) {
            self.push(line[start..end].trim());
            start = end + 1;
        }
    }

    /// Quotes and brackets keep words together, and a unit in brackets stays with the name before it.
    fn push_words(&mut self, line: &str) {
        let mut rest = line.trim();
        while !rest.is_empty() && !rest.starts_with("# ") {
            if let Some((word, after)) =
                rest.strip_prefix('"').and_then(|inside| inside.split_once('"'))
            {
                self.push(word);
                rest = after.trim_start();
                continue;
            }
            let mut end = rest.find(char::is_whitespace).unwrap_or(rest.len());
            let next = rest[end..].trim_start();
            if next.starts_with(['(', '['])
                || rest[..end].contains(['(', '[']) && !rest[..end].ends_with([')', ']'])
            {
                end = rest[end..].find([')', ']']).map_or(end, |close| end + close + 1);
            }
            self.push(&rest[..end]);
            rest = rest[end..].trim_start();
        }
    }
}

pub struct Rows<'a> {
    rest: &'a str,
    line: usize,
    delimiter: Delimiter,
    parser: Option<csv_core::Reader>,
    row: Row,
    unquoted: Vec<u8>,
}

impl<'a> Rows<'a> {
    /// `line` is the number of the text's first line.
    pub fn new(text: &'a str, line: usize, delimiter: Delimiter) -> Self {
        Self {
            rest: text,
            line,
            delimiter,
            parser: None,
            row: Row::default(),
            unquoted: Vec::new(),
        }
    }

    /// The row that `next` last gave.
    pub fn current(&self) -> &Row {
        &self.row
    }

    pub fn next(&mut self) -> Result<Option<&mut Row>, TableError> {
        while !self.rest.is_empty() {
            self.row.line = self.line;
            self.row.text.clear();
            self.row.cells.clear();
            let (line, after) = first_line(self.rest);
            let mut length = self.rest.len() - after.len();
            match self.delimiter {
                _ if comment(line.trim_start()).is_some() => {}
                Delimiter::Blanks => self.row.push_words(line),
                Delimiter::Byte(byte) => match memchr::memchr2(b'"', b'#', line.as_bytes()) {
                    None => self.row.push_cells(line, byte),
                    Some(_) if line.contains('"') => length = self.push_quoted(byte)?,
                    Some(_) => self.row.push_cells(line.split(" # ").next().unwrap_or(line), byte),
                },
            }
            self.line += 1;
            self.rest = &self.rest[length..];
            while self.row.cells.pop_if(|cell| cell.start == cell.end).is_some() {}
            if self.row.len() > 0 {
                return Ok(Some(&mut self.row));
            }
        }
        Ok(None)
    }

    /// Reads a row whose quoted cells may hold delimiters and line breaks, and returns its length in bytes.
    fn push_quoted(&mut self, delimiter: u8) -> Result<usize, TableError> {
        let parser = self
            .parser
            .get_or_insert_with(|| csv_core::ReaderBuilder::new().delimiter(delimiter).build());
        self.unquoted.resize(super::LINE_BYTES, 0);
        let mut input = self.rest.as_bytes();
        loop {
            // Typed tables have a space between the comma and the quote.
            input = &input[input.iter().take_while(|&&byte| byte == b' ').count()..];
            if input.is_empty() {
                break;
            }
            let (result, read, written) = parser.read_field(input, &mut self.unquoted);
            let raw = &input[..read];
            let cell = String::from_utf8_lossy(&self.unquoted[..written]);
            let is_open = raw.starts_with(b"\"") && memchr::memchr_iter(b'"', raw).count() % 2 == 1;
            if is_open || result == csv_core::ReadFieldResult::OutputFull {
                return Err(TableError::new(self.row.line, "a quote is opened and not closed"));
            }
            self.line += cell.matches('\n').count();
            self.row.push(cell.trim());
            input = &input[read..];
            if raw.ends_with(b"\r") {
                input = input.strip_prefix(b"\n").unwrap_or(input);
            }
            if result != (csv_core::ReadFieldResult::Field { record_end: false }) {
                break;
            }
        }
        parser.reset();
        Ok(self.rest.len() - input.len())
    }
}

/// The first line, and what follows its end: LF, CR LF or CR.
pub fn first_line(text: &str) -> (&str, &str) {
    let Some(end) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) else { return (text, "") };
    (&text[..end], text[end..].strip_prefix("\r\n").unwrap_or(&text[end + 1..]))
}
