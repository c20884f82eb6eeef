//! The legend of a text grid.

use std::borrow::Cow;

use encoding_rs::Encoding;
use unicode_normalization::UnicodeNormalization;

use super::symbols::Symbols;

pub const SPACES: [char; 2] = [' ', '\u{a0}'];

/// What the user, or a file's name, can insist on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A character is a cell
    Chars,
    /// Tabs, semicolons, commas or spaces separate the cells
    Fields,
    /// Such fields, compared by value, with comments after a `#`
    Numbers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Chars,
    /// By this separator, which is ASCII.
    Fields(char),
}

/// The legend of a text grid: how each cell is spelled, and the form of the file.
pub struct Text {
    /// The same spelling may stand here more than once.
    pub symbols: Symbols,
    /// Those of a text of numbers.
    pub comments: Vec<String>,
    pub cut: Cut,
    pub spaced: bool,
    pub line_end: &'static str,
    pub marked: Option<&'static Encoding>,
}

impl Text {
    pub fn reading(&self) -> Reading {
        if self.cut == Cut::Chars { Reading::Chars } else { Reading::Fields }
    }

    /// What a symbol says, however it is quoted, and however its accents are composed.
    #[inline(always)]
    pub fn value(&self, symbol: usize) -> Cow<'_, str> {
        let spelling = self.symbols.get(symbol);
        match spelling.as_bytes() {
            [b'"' | b' ', ..] | [.., b' '] => self.normalised(spelling),
            bytes if bytes.is_ascii() => spelling.into(),
            _ => self.normalised(spelling),
        }
    }

    /// Few cells need it, and kept apart it lets the loops over the rest be tight.
    #[inline(never)]
    fn normalised<'a>(&self, spelling: &'a str) -> Cow<'a, str> {
        let value = if self.cut == Cut::Chars { spelling.into() } else { unquote(spelling) };
        if value.is_ascii() { value } else { value.nfc().collect() }
    }

    pub fn values(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.symbols.len()).map(|symbol| self.value(symbol))
    }

    /// The start of a symbol, for a message.
    pub fn excerpt(&self, symbol: usize) -> String {
        unquote(self.symbols.get(symbol)).chars().take(40).collect()
    }
}

/// What follows the quoted text at the start of `text`, if there is such.
pub fn after_quoted(text: &str) -> Option<&str> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_doubled) => rest = after_doubled,
            None => return Some(rest),
        }
    }
}

/// What a field says, without its padding and its quotes.
fn unquote(field: &str) -> Cow<'_, str> {
    let field = field.trim_matches(SPACES);
    match after_quoted(field) {
        Some("") => field[1..field.len() - 1].replace("\"\"", "\"").replace("\r\n", "\n").into(),
        _ => field.into(),
    }
}
