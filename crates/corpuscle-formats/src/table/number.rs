//! Numbers as people and spreadsheets write them.

use super::layout::Layout;
use super::rows::Delimiter;
use super::{Need, TableError, quoted};

/// The mark before the fraction. The other of the two may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    fn mark(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }
}

/// The value, and whether a point or a comma grouped its thousands.
pub fn parse(cell: &str, decimal: Decimal) -> Result<(f64, bool), String> {
    let plain = match decimal {
        Decimal::Point => cell.parse().ok(),
        Decimal::Comma => parse_with_comma(cell),
    };
    match plain.map(|value| (value, false)).or_else(|| parse_written(cell, decimal)) {
        Some((value, is_grouped)) if f64::is_finite(value) => Ok((value, is_grouped)),
        _ if cell.is_empty() => Err("the cell is empty, and needs a number".to_owned()),
        None if is_number(cell) => Err(format!(
            "{} does not have the decimal mark of the table, \"{}\"",
            quoted(cell),
            decimal.mark()
        )),
        _ => Err(format!("expected a number, found {}", quoted(cell))),
    }
}

/// The usual case, without allocating. With the marks swapped, a point is not taken for the comma.
fn parse_with_comma(cell: &str) -> Option<f64> {
    let mut buffer = [0; 32];
    let swapped = buffer.get_mut(..cell.len())?;
    for (to, byte) in swapped.iter_mut().zip(cell.bytes()) {
        *to = match byte {
            b',' => b'.',
            b'.' => b',',
            other => other,
        };
    }
    str::from_utf8(swapped).ok()?.parse().ok()
}

/// Whether the cell is a number under either decimal mark.
pub fn is_number(cell: &str) -> bool {
    [Decimal::Point, Decimal::Comma]
        .into_iter()
        .any(|decimal| parse_written(cell, decimal).is_some())
}

/// Takes groups of thousands, a typographic minus and Fortran's exponent too.
fn parse_written(cell: &str, decimal: Decimal) -> Option<(f64, bool)> {
    let is_grouping = |c: char| c != decimal.mark() && (".,'’_".contains(c) || c.is_whitespace());
    let start = cell.find(|c| !matches!(c, '+' | '-' | '−' | '–'))?;
    let whole = cell[start..].split([decimal.mark(), 'e', 'E', 'd', 'D']).next()?;
    if whole.contains(is_grouping) {
        let mut groups = whole.split(is_grouping);
        let leads = groups
            .next()
            .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
        // No one groups the thousands of a number with an exponent.
        if !leads || groups.any(|group| group.len() != 3) || cell.contains(['e', 'E', 'd', 'D']) {
            return None;
        }
    }
    let mut plain = String::with_capacity(cell.len());
    for (at, c) in cell.char_indices() {
        match c {
            _ if is_grouping(c) && at < start + whole.len() => {}
            _ if is_grouping(c) => return None,
            ',' => plain.push('.'),
            '−' | '–' => plain.push('-'),
            'd' | 'D' => plain.push('e'),
            _ => plain.push(c),
        }
    }
    Some((plain.parse().ok()?, whole.contains(['.', ','])))
}

/// The first number that can be read only one way settles the mark for the table.
pub fn find_decimal(layout: &Layout) -> Result<Decimal, TableError> {
    let mut open = None;
    let mut rows = layout.rows();
    while let Some(row) = rows.next()? {
        for index in (0..layout.columns.len()).filter(|&index| layout.columns[index].is_numeric()) {
            let cell = row.cell(index);
            if !cell.contains(['.', ',']) {
                continue;
            }
            match [Decimal::Point, Decimal::Comma]
                .map(|decimal| parse_written(cell, decimal).is_some())
            {
                [true, false] => return Ok(Decimal::Point),
                [false, true] => return Ok(Decimal::Comma),
                // Points that group thousands come only from spreadsheets, which then use semicolons or tabs.
                [true, true] if cell.contains(',') || layout.delimiter == Delimiter::Byte(b';') => {
                    open.get_or_insert_with(|| (row.line, cell.to_owned()));
                }
                _ => {}
            }
        }
    }
    let Some((line, cell)) = open else { return Ok(Decimal::Point) };
    let (fraction, whole) = (cell.replace(',', "."), cell.replace(['.', ','], ""));
    let message =
        format!("{} could be {fraction} or {whole}, and no other number settles it", quoted(&cell));
    Err(TableError::new(line, message).needing(Need::Decimal))
}
