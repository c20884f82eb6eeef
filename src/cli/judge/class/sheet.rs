//! The marks as a table for a spreadsheet.

use std::{
    io::{self, Write},
    path::Path,
};

use csv::{Terminator, WriterBuilder};

use super::mark::Mark;
use crate::{cli::escape, judge::Mistake};

const COLUMNS: [&str; 8] =
    ["pupil", "path", "verdict", "score", "passed", "total", "mistakes", "warnings"];

pub fn write(file: &mut dyn Write, marks: &[Mark]) -> io::Result<()> {
    // Without a byte-order mark, Excel reads the file in the system's old code page.
    file.write_all("\u{feff}".as_bytes())?;
    let mut sheet = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(file);
    sheet.write_record(COLUMNS)?;
    for mark in marks {
        let judgement = mark.judgement();
        sheet.serialize((
            as_text(&mark.pupil.name),
            as_text(mark.path),
            judgement.map(|it| it.verdict().name()),
            mark.score(),
            judgement.map(|it| it.passed()),
            judgement.map(|it| it.total),
            judgement.map(|it| Vec::from_iter(it.mistakes.iter().map(Mistake::name)).join(" ")),
            judgement
                .map(|it| Vec::from_iter(it.warnings.iter().map(|it| it.concern.name())).join(" ")),
        ))?;
    }
    sheet.flush()
}

/// A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe comes first.
/// Where the list separator is a semicolon, a cell starts after each of those too.
fn as_text(name: &Path) -> String {
    let guard = |part: &str| {
        let start = part.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{part}") } else { part.into() }
    };
    Vec::from_iter(escape::path(name).split(';').map(guard)).join(";")
}

#[test]
fn no_name_becomes_a_formula() {
    let shown = ["=1+1", " @a", "＝1", "a;-2", "a-2", "张三"].map(|name| as_text(name.as_ref()));
    assert_eq!(shown, ["'=1+1", "' @a", "'＝1", "a;'-2", "a-2", "张三"]);
}
