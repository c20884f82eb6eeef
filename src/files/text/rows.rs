//! Cutting text into rows and cells.
//!
//! The `csv` crate does not serve here: it drops empty lines, forgets how a field was quoted, and
//! cannot take a run of spaces as one separator.

use unicode_segmentation::UnicodeSegmentation;

use crate::files::raster::{SPACES, Split, after_quoted};

pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// The rows of a text that neither starts nor ends with an empty line.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    rest: &'a str,
    pub split: Split,
    skips_empty_lines: bool,
    /// The line on which the next row starts.
    pub line: usize,
    /// Whether a quotation mark has stood where CSV has none.
    pub stray_quotes: bool,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, first_line: usize, split: Split, skips_empty_lines: bool) -> Self {
        Self { rest: text, split, skips_empty_lines, line: first_line, stray_quotes: false }
    }

    /// Shows `visit` the column and the spelling of each cell of the next row, and counts them.
    pub fn next(&mut self, mut visit: impl FnMut(usize, &'a str)) -> Option<usize> {
        if self.rest.is_empty() {
            return None;
        }
        let mut count = 0;
        let mut visit = |cell| {
            visit(count, cell);
            count += 1;
        };
        match self.split {
            Split::Chars => match self.take(memchr::memchr2(b'\r', b'\n', self.rest.as_bytes())) {
                line if line.is_ascii() => (0..line.len()).for_each(|x| visit(&line[x..x + 1])),
                line => line.graphemes(true).for_each(visit),
            },
            Split::Fields(' ') => loop {
                self.rest = self.rest.trim_start_matches(SPACES);
                if self.rest.is_empty() || self.rest.starts_with(LINE_ENDS) {
                    break;
                }
                visit(self.field(|symbol| SPACES.contains(&symbol)));
            },
            // Most lines have no quotes, and can be cut by a much faster search for bytes.
            Split::Fields(separator) => match self.take_line_without_quotes() {
                Some(line) => {
                    let mut start = 0;
                    for end in memchr::memchr_iter(separator as u8, line.as_bytes()) {
                        visit(&line[start..end]);
                        start = end + 1;
                    }
                    visit(&line[start..]);
                }
                None => loop {
                    visit(self.field(|symbol| symbol == separator));
                    let Some(rest) = self.rest.strip_prefix(separator) else { break };
                    self.rest = rest;
                },
            },
        }
        self.skip_line_end();
        // A line of spaces may be a row of a picture, but not where something else separates fields.
        let blank: &[char] =
            if matches!(self.split, Split::Chars | Split::Fields(' ')) { &[] } else { &SPACES };
        while self.skips_empty_lines && self.rest.trim_start_matches(blank).starts_with(LINE_ENDS) {
            self.rest = self.rest.trim_start_matches(blank);
            self.skip_line_end();
        }
        Some(count)
    }

    fn skip_line_end(&mut self) {
        self.rest = self.rest.strip_prefix("\r\n").or(self.rest.get(1..)).unwrap_or("");
        self.line += 1;
    }

    /// Takes so many bytes, or all that are left.
    fn take(&mut self, len: Option<usize>) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len.unwrap_or(self.rest.len()));
        taken
    }

    fn take_line_without_quotes(&mut self) -> Option<&'a str> {
        match memchr::memchr3(b'\r', b'\n', b'"', self.rest.as_bytes()) {
            Some(at) if self.rest.as_bytes()[at] == b'"' => None,
            end => Some(self.take(end)),
        }
    }

    /// A field counts as quoted only if its closing mark ends it. Then it may hold separators and
    /// line ends.
    fn field(&mut self, is_separator: impl Fn(char) -> bool) -> &'a str {
        let ends = |symbol| is_separator(symbol) || LINE_ENDS.contains(&symbol);
        if let Some(after) = after_quoted(self.rest.trim_start_matches(SPACES)) {
            let after =
                after.trim_start_matches(|symbol| SPACES.contains(&symbol) && !ends(symbol));
            if after.is_empty() || after.starts_with(ends) {
                let field = self.take(Some(self.rest.len() - after.len()));
                self.line += line_breaks(field);
                return field;
            }
        }
        let field = self.take(self.rest.find(ends));
        self.stray_quotes |= field.contains('"');
        field
    }
}

/// CRLF counts as one.
pub fn line_breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_break =
        |at: usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
    (0..bytes.len()).filter(|&at| is_break(at)).count()
}
