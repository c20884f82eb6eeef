//! Deciding what the cells of a text are.

use super::cut::{LINE_ENDS, Rows, line_breaks};
use crate::raster::text::{Cut, Reading, SPACES};

const SEPARATORS: [char; 4] = ['\t', ';', ',', ' '];

/// A way to cut a text that makes a rectangle of it.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    text: &'a str,
    pub cut: Cut,
    pub width: usize,
    pub height: usize,
    stray_quotes: bool,
}

impl<'a> Shape<'a> {
    pub fn rows(&self) -> Rows<'a> {
        Rows::new(self.text, 1, self.cut)
    }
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

/// `in_table` is for a `.csv` or `.tsv` file, where a lone column may have spaces in its cells.
pub fn shape(text: &str, reading: Option<Reading>, in_table: bool) -> Result<Shape<'_>, Ragged> {
    let attempt = |blank: &[char]| {
        let (body, first_line) = without_edges(text, blank);
        guess(body, first_line, reading, in_table)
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
    in_table: bool,
) -> Result<Shape<'_>, Ragged> {
    let measure = |cut| measure(text, first_line, cut);
    if reading == Some(Reading::Chars) {
        return measure(Cut::Chars);
    }
    let occurs = |&separator: &char| {
        text.contains(separator) || separator == ' ' && text.contains(SPACES[1])
    };
    let tried: Vec<_> =
        SEPARATORS.into_iter().filter(occurs).map(|it| measure(Cut::Fields(it))).collect();
    // A separator that leaves stray quotes has probably cut through another's quoted field.
    let even = tried.iter().flatten().filter(|shape| shape.width >= 2);
    if let Some(shape) = even.min_by_key(|shape| shape.stray_quotes) {
        return Ok(*shape);
    }

    // The cut that got furthest is probably the one meant, and its complaint the useful one.
    let ragged = tried.iter().rev().filter_map(|tried| tried.err());
    let furthest = |ragged: &Ragged| (ragged.width >= 2, ragged.line);
    if reading.is_none() {
        return measure(Cut::Chars).map_err(|chars| {
            let better = |it: &Ragged| {
                it.width >= 2 && it.line + usize::from(it.cut != Cut::Fields(' ')) > chars.line
            };
            ragged.filter(better).max_by_key(furthest).unwrap_or(chars)
        });
    }
    match ragged.filter(|it| !in_table || it.cut != Cut::Fields(' ')).max_by_key(furthest) {
        Some(ragged) => Err(ragged),
        None => measure(Cut::Fields(',')),
    }
}

fn measure(text: &str, first_line: usize, cut: Cut) -> Result<Shape<'_>, Ragged> {
    let mut rows = Rows::new(text, first_line, cut);
    let (mut width, mut height) = (0, 0);
    let mut last = "";
    while let (line, Some(count)) = (rows.line, rows.next(|_, cell| last = cell)) {
        if height > 0 && count != width {
            let blank = count == 0 || count == 1 && last.trim().is_empty();
            return Err(Ragged { cut, line, count, blank, first_line, width });
        }
        (width, height) = (count, height + 1);
    }
    Ok(Shape { text, cut, width, height, stray_quotes: rows.stray_quotes })
}
