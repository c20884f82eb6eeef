//! Deciding what the cells of a text are.

use std::path::Path;

use super::cut::{LINE_ENDS, Rows, line_breaks};
use crate::files::{
    name,
    numbers::Value,
    raster::text::{Cut, Reading, SPACES},
};

/// What a file's name says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Csv,
    Tsv,
}

impl Table {
    pub fn of(path: &Path) -> Option<Self> {
        match &*name::extension(path) {
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            _ => None,
        }
    }
}

/// A way to cut a text that makes a rectangle of it.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    /// Those not read yet: all of them.
    pub rows: Rows<'a>,
    pub width: usize,
    pub height: usize,
    stray_quotes: bool,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "line {line} {}, but line {first_line} has {width}; every row needs the same number of {}",
    if *blank { "is blank".into() } else { format!("has {count}") },
    counting(*cut)
)]
pub struct Ragged {
    cut: Cut,
    line: usize,
    count: usize,
    blank: bool,
    first_line: usize,
    width: usize,
}

fn counting(cut: Cut) -> &'static str {
    match cut {
        Cut::Chars => "characters (spaces count)",
        Cut::Fields('\t') => "fields between tabs",
        Cut::Fields(';') => "fields between semicolons",
        Cut::Fields(',') => "fields between commas",
        Cut::Fields(_) => "fields between spaces",
    }
}

pub fn shape(
    text: &str,
    reading: Option<Reading>,
    table: Option<Table>,
) -> Result<Shape<'_>, Ragged> {
    let attempt = |blank: &[char]| {
        let (body, first_line) = without_edges(text, blank);
        guess(body, first_line, reading, table)
    };
    // A line of spaces can be a row of cells, so it is dropped only if it cannot be one.
    attempt(&[]).or_else(|_| attempt(&[' ', '\t', '\u{a0}']))
}

/// Without the lines at either end that hold nothing but `blank`, and the first line left.
fn without_edges<'a>(text: &'a str, blank: &[char]) -> (&'a str, usize) {
    let filled = |symbol| !blank.contains(&symbol) && !LINE_ENDS.contains(&symbol);
    let Some((first, last)) = text.find(filled).zip(text.rfind(filled)) else { return ("", 1) };
    let start = text[..first].rfind(LINE_ENDS).map_or(0, |at| at + 1);
    let end = text[last..].find(LINE_ENDS).map_or(text.len(), |at| last + at);
    (&text[start..end], 1 + line_breaks(&text[..start]))
}

fn guess(
    text: &str,
    first_line: usize,
    reading: Option<Reading>,
    table: Option<Table>,
) -> Result<Shape<'_>, Ragged> {
    let rows = |cut| Rows::new(text, first_line, cut, reading == Some(Reading::Numbers));
    if reading == Some(Reading::Chars) && table.is_none() {
        return measure(rows(Cut::Chars));
    }
    let separators: &[char] =
        if table == Some(Table::Tsv) { &['\t', ' '] } else { &['\t', ';', ',', ' '] };
    let may_cut = |&separator: &char| match separator {
        ' ' => {
            (text.contains(SPACES[0]) || text.contains(SPACES[1]))
                && (table.is_none() || are_numbers(rows(Cut::Fields(' '))))
        }
        _ => text.contains(separator),
    };
    let (mut doubtful, mut ragged) = (None, Vec::new());
    for separator in separators.iter().copied().filter(may_cut) {
        match measure(rows(Cut::Fields(separator))) {
            Ok(shape) if shape.width < 2 => {}
            // It has probably cut through another separator's quoted field.
            Ok(shape) if shape.stray_quotes => doubtful = doubtful.or(Some(shape)),
            Ok(shape) => return Ok(shape),
            Err(error) => ragged.push(error),
        }
    }
    if let Some(shape) = doubtful {
        return Ok(shape);
    }

    // The cut that got furthest is probably the one meant, and its complaint the useful one.
    let furthest = ragged.into_iter().rev().max_by_key(|ragged| (ragged.width >= 2, ragged.line));
    if reading.is_some() || table.is_some() {
        let lone_column = Cut::Fields(if table == Some(Table::Tsv) { '\t' } else { ',' });
        return furthest.map_or_else(|| measure(rows(lone_column)), Err);
    }
    measure(rows(Cut::Chars)).map_err(|chars| {
        let is_better = |it: &Ragged| {
            it.width >= 2 && it.line + usize::from(it.cut != Cut::Fields(' ')) > chars.line
        };
        furthest.filter(is_better).unwrap_or(chars)
    })
}

fn are_numbers(mut rows: Rows) -> bool {
    let mut all = true;
    while all && rows.next(|_, cell| all = all && Value::parse(cell).is_some()).is_some() {}
    all
}

fn measure(start: Rows<'_>) -> Result<Shape<'_>, Ragged> {
    let (mut rows, mut last) = (start, "");
    let (mut width, mut height) = (0, 0);
    while let (line, Some(count)) = (rows.line, rows.next(|_, cell| last = cell)) {
        if height > 0 && count != width {
            let blank = count == 0 || count == 1 && last.trim().is_empty();
            return Err(Ragged {
                cut: start.cut,
                line,
                count,
                blank,
                first_line: start.line,
                width,
            });
        }
        (width, height) = (count, height + 1);
    }
    Ok(Shape { rows: start, width, height, stray_quotes: rows.stray_quotes })
}
