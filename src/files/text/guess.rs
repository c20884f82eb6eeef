//! Deciding what the cells of a text are.

use std::path::Path;

use super::rows::{LINE_ENDS, Rows, line_breaks};
use crate::files::{
    Ragged, name,
    numbers::Value,
    raster::{Reading, SPACES, Split},
};

/// A kind of table that a file's name can declare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spreadsheet {
    Csv,
    Tsv,
}

impl Spreadsheet {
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
    /// None of these has been read yet.
    pub rows: Rows<'a>,
    pub width: usize,
    pub height: usize,
    /// Whether a space follows every separator, as in "1, 2". Such a space is no part of a cell.
    pub is_spaced: bool,
    /// The line before the rows that names their separator.
    pub declaration: Option<&'a str>,
    stray_quotes: bool,
}

/// Cuts the text into fields if it is a `sheet`, and else as `reading` says or its content suggests.
pub fn shape(
    text: &str,
    reading: Option<Reading>,
    sheet: Option<Spreadsheet>,
) -> Result<Shape<'_>, Ragged> {
    let declared =
        declared_separator(text).filter(|_| reading != Some(Reading::Chars) || sheet.is_some());
    let attempt = |blank: &[char]| {
        let Some((declaration, separator)) = declared else {
            let (body, first_line) = without_edges(text, blank);
            return guess(body, first_line, reading, sheet);
        };
        let (body, first_line) = without_edges(&text[declaration.len()..], blank);
        let shape = measure(Rows::new(body, first_line, Split::Fields(separator), true))?;
        Ok(Shape { declaration: Some(declaration), ..shape })
    };
    // A line of spaces can be a row of cells, so it is dropped only if it cannot be one.
    attempt(&[]).or_else(|_| attempt(&[' ', '\t', '\u{a0}']))
}

/// Excel obeys a first line such as `sep=;`, which may be quoted. This returns it, and its separator.
fn declared_separator(text: &str) -> Option<(&str, char)> {
    let line = &text[..text.find(LINE_ENDS)?];
    match *line.trim_matches('"').as_bytes() {
        [b's', b'e', b'p', b'=', separator] => Some((line, separator.into())),
        _ => None,
    }
}

/// Drops the lines at either end that hold nothing but `blank`, and gives the number of the first
/// line that is left.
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
    sheet: Option<Spreadsheet>,
) -> Result<Shape<'_>, Ragged> {
    let rows = |split| Rows::new(text, first_line, split, reading == Some(Reading::Numbers));
    // Python on Windows writes an empty line after each row. Only in one column could that be a cell.
    let rows_of_fields = |separator| Rows::new(text, first_line, Split::Fields(separator), true);
    if reading == Some(Reading::Chars) && sheet.is_none() {
        return measure(rows(Split::Chars));
    }
    let separators: &[char] =
        if sheet == Some(Spreadsheet::Tsv) { &['\t', ' '] } else { &['\t', ';', ',', ' '] };
    let may_cut = |&separator: &char| match separator {
        ' ' => {
            (text.contains(SPACES[0]) || text.contains(SPACES[1]))
                && (sheet.is_none() || are_numbers(rows_of_fields(' ')))
        }
        _ => text.contains(separator),
    };
    let (mut doubtful, mut ragged) = (None, Vec::new());
    for separator in separators.iter().copied().filter(may_cut) {
        match measure(rows_of_fields(separator)) {
            Ok(Shape { width: ..2, .. }) => {}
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
    let reach = |it: &Ragged| (it.has_title && it.count >= 2, it.width >= 2, it.line);
    let furthest = ragged.into_iter().rev().max_by_key(reach);
    if reading.is_some() || sheet.is_some() {
        let lone_column = Split::Fields(if sheet == Some(Spreadsheet::Tsv) { '\t' } else { ',' });
        return furthest.map_or_else(|| measure(rows(lone_column)), Err);
    }
    measure(rows(Split::Chars)).map_err(|chars| {
        // Spaces stand in pictures too, so on a tie they lose to characters.
        let is_better = |it: &Ragged| match it.split {
            _ if it.has_title && it.count >= 2 => true,
            Split::Fields(' ') => it.width >= 2 && it.line > chars.line,
            _ => it.width >= 2 && it.line >= chars.line,
        };
        furthest.filter(is_better).unwrap_or(chars)
    })
}

fn are_numbers(mut rows: Rows) -> bool {
    let mut all = true;
    while all && rows.next(|_, cell| all = all && Value::parse(cell).is_some()).is_some() {}
    all
}

/// Whether at least `least_height` rows are left, and all of them have `width` cells.
fn is_table(mut rows: Rows, width: usize, least_height: usize) -> bool {
    let mut height = 0;
    while let Some(count) = rows.next(|_, _| {}) {
        if count != width {
            return false;
        }
        height += 1;
    }
    height >= least_height
}

/// Walks through all the rows, to see whether they make a rectangle.
fn measure(start: Rows<'_>) -> Result<Shape<'_>, Ragged> {
    let (mut rows, mut width, mut height) = (start, 0, 0);
    let (split, first_line, mut is_spaced) = (start.split, start.line, true);
    loop {
        let (line, mut last) = (rows.line, "");
        let Some(count) = rows.next(|x, cell| {
            is_spaced = is_spaced && (x == 0 || cell.starts_with(' '));
            last = cell;
        }) else {
            break;
        };
        if height > 0 && count != width {
            let is_blank = count <= 1 && last.trim().is_empty();
            // A title is one line, or several with no separator, above a longer table that is regular.
            let is_prose = height == 1 || (width == 1 && split != Split::Chars);
            let has_title = is_prose && !is_blank && is_table(rows, count, height);
            return Err(Ragged { split, line, count, is_blank, first_line, width, has_title });
        }
        (width, height) = (count, height + 1);
    }
    is_spaced &= width > 1 && split != Split::Chars;
    let stray_quotes = rows.stray_quotes;
    Ok(Shape { rows: start, width, height, is_spaced, declaration: None, stray_quotes })
}
