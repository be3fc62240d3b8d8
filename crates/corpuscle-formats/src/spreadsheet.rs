//! Keeps a name such as `=1+1` text in a spreadsheet, by a leading apostrophe that the table reader takes off.

/// Apostrophes are looked past, so that a name which has one of its own still reads back as it was.
pub fn needs_guard(name: &str) -> bool {
    name.trim_start_matches('\'').starts_with(|c: char| "=+-@".contains(c) || c.is_whitespace())
}

pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| needs_guard(name)).unwrap_or(cell)
}
