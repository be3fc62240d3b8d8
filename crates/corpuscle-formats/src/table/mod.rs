//! Reads a table of bodies as people save or type it.
//!
//! ```
//! use corpuscle_formats::table;
//!
//! let table = table::read(b"Name;Mass (kg);X;Y\nEarth;6,0E+24;1,5E+11;0", &Default::default()).unwrap();
//! assert_eq!(table.bodies[0].mass, 6e24);
//! ```

mod column;
mod fill;
mod layout;
mod number;
mod rows;
mod size;
mod survey;

use corpuscle::scene::{self, Body, Units, Value, Vector};

use crate::spreadsheet;
use column::Column;
pub use fill::{Filled, dress};
use layout::Layout;
pub use number::Decimal;
use rows::Row;
pub use size::{LINE_BYTES, LINES, TABLE_BYTES, check_size};

/// What a spreadsheet's last row is called when it is no body.
const SUMS: [&str; 6] = ["total", "totals", "total:", "sum", "mean", "average"];

/// What the user may have to say about a table.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The name of each column, in place of any header. `_` skips one.
    pub columns: Option<Vec<String>>,
    /// The decimal mark, where the numbers leave it open.
    pub decimal: Option<Decimal>,
}

/// The bodies of a table.
#[derive(Clone, Debug)]
pub struct Table {
    pub bodies: Vec<Body>,
    /// What was skipped or assumed, for the user to see.
    pub notes: Vec<String>,
    /// The system of units that the header states.
    pub units: Option<Units>,
    columns: Vec<Column>,
    lines: Vec<usize>,
}

/// Why a table was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct TableError {
    /// From 1.
    pub line: Option<usize>,
    pub message: String,
    /// The option that would settle it.
    pub needs: Option<Need>,
}

/// One of the [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Columns,
    Decimal,
}

impl TableError {
    fn new(line: impl Into<Option<usize>>, message: impl Into<String>) -> Self {
        Self { line: line.into(), message: message.into(), needs: None }
    }

    fn needing(self, need: Need) -> Self {
        Self { needs: Some(need), ..self }
    }

    /// Whether the table can be read once the user names its columns.
    pub fn needs_columns(&self) -> bool {
        self.needs == Some(Need::Columns)
    }
}

/// Reads a table in UTF-8, or in UTF-16 with a byte-order mark.
pub fn read(bytes: &[u8], options: &Options) -> Result<Table, TableError> {
    if bytes.starts_with(b"PK\x03\x04") {
        let message = "this is a workbook or an archive, not text: save the sheet as CSV";
        return Err(TableError::new(None, message));
    }
    let lines = check_size(bytes)?;
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    let layout = Layout::find(&text, options.columns.as_deref())?;
    let decimal = match options.decimal {
        Some(decimal) => decimal,
        None => number::find_decimal(&layout)?,
    };
    let table = Table {
        bodies: Vec::with_capacity(lines),
        notes: layout.notes.clone(),
        units: layout.units,
        columns: layout.columns.clone(),
        lines: Vec::with_capacity(lines),
    };
    let mut reader =
        Reader { layout: &layout, decimal, is_garbled, time: None, saw_grouping: false, table };
    let mut rows = layout.rows();
    while let Some(row) = rows.next()? {
        reader.row(row).map_err(|message| TableError::new(row.line, message))?;
    }
    let mut table = reader.table;
    if table.bodies.is_empty() {
        return Err(TableError::new(None, "the table has no rows"));
    }
    table.flatten();
    Ok(table)
}

struct Reader<'a> {
    layout: &'a Layout<'a>,
    decimal: Decimal,
    is_garbled: bool,
    time: Option<f64>,
    saw_grouping: bool,
    table: Table,
}

impl Reader<'_> {
    fn row(&mut self, row: &Row) -> Result<(), String> {
        let layout = self.layout;
        if let Some(label) =
            row.cells().take(2).find(|cell| SUMS.iter().any(|word| cell.eq_ignore_ascii_case(word)))
        {
            return Err(format!(
                "{} looks like a row of sums, not a body: delete it, or rename it",
                quoted(label)
            ));
        }
        let mut body = Body::default();
        let mut vectors = [[0.0; 3]; 2];
        for (index, &column) in layout.columns.iter().enumerate() {
            let cell = row.cell(index);
            let in_column = |message: String| format!("{}: {message}", layout.title(index));
            match column {
                Column::Skipped | Column::Unknown => {}
                Column::Name | Column::Radius | Column::Color | Column::Pinned
                    if cell.is_empty() => {}
                Column::Name if self.is_garbled && cell.contains('\u{fffd}') => {
                    return Err(in_column(format!(
                        "{} is not UTF-8: save the table as \"CSV UTF-8\"",
                        quoted(cell)
                    )));
                }
                Column::Name => body.name = Some(spreadsheet::unguarded(cell).to_owned()),
                Column::Color => {
                    body.color =
                        scene::read(&Value::from(cell)).map_err(|e| in_column(e.message))?
                }
                Column::Pinned => body.pinned = flag(cell).map_err(in_column)?,
                Column::Mass => body.mass = self.number(cell, row).map_err(in_column)?,
                Column::Radius => body.radius = self.number(cell, row).map_err(in_column)?,
                Column::Position(axis) => {
                    vectors[0][axis] = self.number(cell, row).map_err(in_column)?
                }
                Column::Velocity(axis) => {
                    vectors[1][axis] = self.number(cell, row).map_err(in_column)?
                }
                Column::Time => {
                    let time = self.number(cell, row).map_err(in_column)?;
                    if *self.time.get_or_insert(time) != time {
                        return Err(in_column(
                            "differs from the rows above: keep the rows of one moment".into(),
                        ));
                    }
                }
            }
        }
        [body.position, body.velocity] = vectors.map(Vector::from);
        self.table.bodies.push(body);
        self.table.lines.push(row.line);
        Ok(())
    }

    fn number(&mut self, cell: &str, row: &Row) -> Result<f64, String> {
        let (value, is_grouped) = number::parse(cell, self.decimal)?;
        if is_grouped && !std::mem::replace(&mut self.saw_grouping, true) {
            self.table.notes.push(format!(
                "line {}: read {} as {value}, and others likewise",
                row.line,
                quoted(cell)
            ));
        }
        Ok(value)
    }
}

fn flag(cell: &str) -> Result<bool, String> {
    match cell.to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" => Ok(true),
        "false" | "no" | "n" | "0" => Ok(false),
        _ => Err(format!("expected true or false, found {}", quoted(cell))),
    }
}

/// The start of a user's text, safe to print.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

impl Table {
    /// Bodies that lie and move in the plane are two-dimensional, with or without a column of zeros.
    fn flatten(&mut self) {
        if self
            .bodies
            .iter()
            .all(|body| body.position.z == Some(0.0) && body.velocity.z == Some(0.0))
        {
            self.bodies
                .iter_mut()
                .for_each(|body| (body.position.z, body.velocity.z) = (None, None));
        }
    }
}
