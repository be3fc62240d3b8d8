//! The limits on a table, checked without holding it in memory.

use std::io::BufRead;

use corpuscle::limits::PARTICLES;

use super::TableError;
use super::survey::PREAMBLE_LINES;

/// Bytes in a table.
pub const TABLE_BYTES: usize = i32::MAX as usize;
/// Bytes in one line of a table.
pub const LINE_BYTES: usize = 64 << 10;
/// Lines in a table: as many as there may be particles, and room for titles and comments.
pub const LINES: usize = PARTICLES + PREAMBLE_LINES;

/// Refuses a table that is past a limit, and otherwise returns its number of lines.
pub fn check_size(mut table: impl BufRead) -> Result<usize, TableError> {
    // A line ends in LF, in CR, or in both.
    let (mut ends, mut line_start, mut offset) = ([0, 0], 0, 0);
    loop {
        let chunk = table.fill_buf().map_err(|error| TableError::new(None, error.to_string()))?;
        let length = chunk.len();
        if length > TABLE_BYTES - offset {
            return Err(TableError::new(None, "the table is larger than the limit of 2 GiB"));
        }
        for at in memchr::memchr2_iter(b'\n', b'\r', chunk).chain([length]) {
            let line = 1 + ends[0].max(ends[1]);
            if offset + at - line_start > LINE_BYTES {
                let message = format!("the line is longer than the limit of {LINE_BYTES} bytes");
                return Err(TableError::new(line, message));
            }
            if line > LINES {
                let message = format!("the table has more than the limit of {PARTICLES} rows");
                return Err(TableError::new(None, message));
            }
            match chunk.get(at) {
                Some(&end) => ends[usize::from(end == b'\r')] += 1,
                None if length == 0 => return Ok(line),
                None => break,
            }
            line_start = offset + at + 1;
        }
        offset += length;
        table.consume(length);
    }
}
