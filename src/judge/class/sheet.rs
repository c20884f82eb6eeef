//! The marks as a table for a spreadsheet.

use std::io::{self, Write};

use csv::{Terminator, WriterBuilder};

use super::row::Row;
use crate::judge::{Mistake, Verdict, warning::Concern, words::escape};

const COLUMNS: [&str; 9] =
    ["pupil", "path", "verdict", "score", "passed", "total", "mistakes", "warnings", "note"];

pub fn write_sheet<'a>(
    file: &mut dyn Write,
    rows: impl IntoIterator<Item = &'a Row>,
) -> io::Result<()> {
    // Without a byte-order mark, Excel reads the file in the system's old code page.
    file.write_all("\u{feff}".as_bytes())?;
    let mut sheet = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(file);
    sheet.write_record(COLUMNS)?;
    for row in rows {
        sheet.serialize((
            as_text(&escape::path(&row.pupil)),
            as_text(&escape::path(&row.path)),
            row.verdict.map(Verdict::name),
            row.score,
            row.cases.map(|[passed, _]| passed),
            row.cases.map(|[_, total]| total),
            Vec::from_iter(row.mistakes.iter().map(Mistake::name)).join(" "),
            Vec::from_iter(row.concerns.iter().map(Concern::name)).join(" "),
            as_text(&escape::text(&row.note)),
        ))?;
    }
    sheet.flush()
}

/// A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe comes first.
/// Where the list separator is a semicolon, a cell starts after each of those too.
pub(super) fn as_text(text: &str) -> String {
    let guard = |part: &str| {
        let start = part.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{part}") } else { part.into() }
    };
    Vec::from_iter(text.split(';').map(guard)).join(";")
}
