//! What each column of a table holds, and which rows are bodies.

use corpuscle::scene::Units;

use super::column::{self, Column};
use super::rows::{Delimiter, Row, Rows};
use super::survey::{Line, Split, survey};
use super::{Need, TableError, quoted};

pub struct Layout<'a> {
    pub delimiter: Delimiter,
    pub columns: Vec<Column>,
    pub notes: Vec<String>,
    pub units: Option<Units>,
    titles: Vec<String>,
    /// The cells of the file's own header, which files that were joined end to end repeat.
    header: Vec<String>,
    first: Line<'a>,
}

impl<'a> Layout<'a> {
    pub fn find(text: &'a str, names: Option<&[String]>) -> Result<Self, TableError> {
        let (header, data) = survey(text)?;
        let header_line = header.as_ref().map(|header| header.line.number);
        let (titles, named_at) = match (names, &header) {
            (Some(names), _) => (names.iter().map(|name| name.trim().to_owned()).collect(), None),
            (None, Some(header)) => (header.cells.clone(), header_line),
            (None, None) => {
                let message = format!("no header names the {} columns", data.cells.len());
                return Err(TableError::new(data.line.number, message).needing(Need::Columns));
            }
        };
        // Below a header every line must be a row, so that a mistake in the first is not taken for a title.
        let (delimiter, first) = match &header {
            Some(header) if !header.line.is_comment() => (header.delimiter, header.line),
            Some(header) => (data.delimiter, header.line),
            None => (data.delimiter, data.line),
        };
        let columns = titles.iter().map(|title| Column::named(title)).collect();
        let header = header.map(|header| header.cells).unwrap_or_default();
        let mut layout =
            Self { delimiter, columns, notes: Vec::new(), units: None, titles, header, first };
        if header_line.is_none() && first.number > 1 {
            layout.notes.push(format!("the first row of numbers is on line {}", first.number));
        }
        layout.close_tab_gaps(&data);
        let unit_row = layout.pass_unit_row(&data);
        layout.read_units(&unit_row).map_err(|message| TableError::new(named_at, message))?;
        layout
            .check_columns(&data, names.is_some())
            .map_err(|e| TableError::new(named_at, e).needing(Need::Columns))?;
        Ok(layout)
    }

    /// Names that are lined up with several tabs stand for no columns between them.
    fn close_tab_gaps(&mut self, data: &Split) {
        let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count();
        if self.delimiter == Delimiter::Byte(b'\t') && filled(&self.titles) == filled(&data.cells) {
            self.titles.retain(|title| !title.is_empty());
            self.columns = self.titles.iter().map(|title| Column::named(title)).collect();
        }
    }

    /// Starts after a row of units or a rule below the header, and returns its cells.
    fn pass_unit_row(&mut self, data: &Split) -> Vec<String> {
        let Some(line) = self.first.next().filter(|line| line.number < data.line.number) else {
            return Vec::new();
        };
        let cells = self.delimiter.split(line.text);
        let has_figure = |cell: &String| {
            cell.trim_start_matches(['+', '-', '.']).starts_with(|c: char| c.is_ascii_digit())
        };
        match line.next() {
            Some(next)
                if !self.first.is_comment()
                    && !cells.is_empty()
                    && !cells.iter().any(has_figure) =>
            {
                self.first = next
            }
            _ => return Vec::new(),
        }
        cells
    }

    fn read_units(&mut self, unit_row: &[String]) -> Result<(), String> {
        let unit = |index: usize| {
            let below =
                unit_row.get(index).map(|cell| cell.trim_matches(['(', ')', '[', ']', '-', ':']));
            column::split_unit(&self.titles[index])
                .1
                .or(below)
                .filter(|unit| !unit.is_empty())
                .map(column::usual_spelling)
        };
        let shared = |is_of_kind: fn(Column) -> bool| {
            let columns = (0..self.columns.len()).filter(|&index| is_of_kind(self.columns[index]));
            let mut units = columns.filter_map(|index| Some((index, unit(index)?)));
            let Some((first, unit)) = units.next() else { return Ok(None) };
            match units.find(|other| other.1 != unit) {
                Some((other, _)) => Err(format!(
                    "{} and {} are in different units",
                    self.title(first),
                    self.title(other)
                )),
                None => Ok(Some(unit)),
            }
        };
        let mass = shared(|column| column == Column::Mass)?;
        let length = shared(|column| matches!(column, Column::Position(_) | Column::Radius))?;
        let speed = shared(|column| matches!(column, Column::Velocity(_)))?;
        self.units = mass
            .as_ref()
            .zip(length.as_ref())
            .and_then(|(m, l)| column::system(m, l, speed.as_deref()));
        let stated: Vec<String> =
            [mass, length, speed].iter().flatten().map(|unit| quoted(unit)).collect();
        if self.units.is_none() && !stated.is_empty() {
            self.notes.push(format!(
                "the units {} are not converted: they must suit the scene",
                stated.join(", ")
            ));
        }
        Ok(())
    }

    fn check_columns(&mut self, data: &Split, is_named_by_user: bool) -> Result<(), String> {
        let has = |column| self.columns.contains(&column);
        let mut unknown = Vec::new();
        for (index, &column) in self.columns.iter().enumerate() {
            // The first column without a name is the index that pandas and R write.
            let is_idle = self.titles[index].is_empty()
                && (index == 0 || data.cells.get(index).is_none_or(String::is_empty));
            match column {
                Column::Unknown if !is_idle => unknown.push(self.title(index)),
                Column::Unknown | Column::Skipped => {}
                _ => match self.columns[..index].iter().position(|&earlier| earlier == column) {
                    Some(earlier) => {
                        return Err(format!(
                            "{} and {} mean the same",
                            self.title(earlier),
                            self.title(index)
                        ));
                    }
                    None => continue,
                },
            }
        }
        unknown.truncate(20);
        let unknown = unknown.join(", ");
        let moves = (0..3).any(|axis| has(Column::Velocity(axis)));
        let spatial = has(Column::Position(2)) || has(Column::Velocity(2));
        // Each name, whether it is lacking, and whether the table makes no sense without it.
        let wanted = [
            ("mass", !has(Column::Mass), false),
            ("x", !has(Column::Position(0)), true),
            ("y", !has(Column::Position(1)), true),
            ("z", !has(Column::Position(2)) && spatial, false),
            ("vx", !has(Column::Velocity(0)), moves),
            ("vy", !has(Column::Velocity(1)), moves),
            ("vz", !has(Column::Velocity(2)) && spatial, false),
        ];
        let lacking: Vec<&str> = wanted.iter().filter(|want| want.1).map(|want| want.0).collect();
        match (unknown.is_empty(), lacking.join(", ")) {
            (false, _) if is_named_by_user => {
                return Err(format!("{unknown}: not a name of a column; \"_\" skips one"));
            }
            (false, lacking) if lacking.is_empty() => {
                self.notes.push(format!("not understood, and left out: {unknown}"))
            }
            // One of the unknown columns may well be the lacking one.
            (false, lacking) => {
                return Err(format!("no column for {lacking}; not understood: {unknown}"));
            }
            (true, lacking) if wanted.iter().any(|want| want.1 && want.2) => {
                return Err(format!("no column for {lacking}"));
            }
            (true, lacking) if lacking.is_empty() => {}
            (true, lacking) => self
                .notes
                .push(format!("no column for {lacking}: a mass is then 1, and all else 0")),
        }
        Ok(())
    }

    /// What a message calls the column.
    pub fn title(&self, index: usize) -> String {
        match self.titles[index].as_str() {
            "" => format!("column {}", index + 1),
            title => quoted(title),
        }
    }

    pub fn rows(&self) -> BodyRows<'_> {
        BodyRows {
            layout: self,
            rows: Rows::new(self.first.onward, self.first.number, self.delimiter),
        }
    }
}

/// The rows that hold bodies, each no wider than the header.
pub struct BodyRows<'a> {
    layout: &'a Layout<'a>,
    rows: Rows<'a>,
}

impl BodyRows<'_> {
    pub fn next(&mut self) -> Result<Option<&Row>, TableError> {
        let Layout { header, columns, delimiter, .. } = self.layout;
        loop {
            let Some(row) = self.rows.next()? else { return Ok(None) };
            if row.cells().eq(header) {
                continue;
            }
            if row.len() > columns.len() && *delimiter == Delimiter::Byte(b'\t') {
                row.drop_empty_cells();
            }
            // A spreadsheet may number its empty rows, or have remarks beside them.
            let is_read = |column: &Column| !matches!(column, Column::Skipped | Column::Unknown);
            if row.len() <= columns.len()
                && !columns.iter().zip(row.cells()).any(|(c, cell)| is_read(c) && !cell.is_empty())
                && *delimiter != Delimiter::Blanks
            {
                continue;
            }
            let hint = match delimiter {
                Delimiter::Blanks if row.len() != columns.len() => {
                    "; a name with spaces goes in quotes"
                }
                Delimiter::Byte(b',') if row.len() > columns.len() => {
                    "; a cell with a comma goes in quotes"
                }
                Delimiter::Byte(_) if row.len() > columns.len() => "",
                _ => return Ok(Some(self.rows.current())),
            };
            let message =
                format!("the row has {} cells for {} columns{hint}", row.len(), columns.len());
            return Err(TableError::new(row.line, message));
        }
    }
}
