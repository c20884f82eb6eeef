//! The legend of a text grid.

use std::borrow::Cow;

use encoding_rs::Encoding;
use unicode_normalization::UnicodeNormalization;

use super::symbols::Symbols;

pub const SPACES: [char; 2] = [' ', '\u{a0}'];

/// What the user can say that the cells of a text are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A character is a cell.
    Chars,
    /// Tabs, semicolons, commas or spaces separate the cells.
    Fields,
    /// The cells are such fields, but compare by value, and a `#` starts a comment.
    Numbers,
}

/// How the lines of a text were cut into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    Chars,
    /// They were cut at this separator, which is ASCII.
    Fields(char),
}

/// The legend of a text grid: how each cell is spelled, and the form of the file.
pub struct Text {
    /// The same spelling may stand here more than once.
    pub symbols: Symbols,
    /// The line with which Excel can be told the separator, such as `sep=;`.
    pub declaration: Option<String>,
    /// Only a text of numbers has these.
    pub comments: Vec<String>,
    pub split: Split,
    /// Whether a space follows every separator.
    pub is_spaced: bool,
    pub line_end: &'static str,
    /// The encoding, if a byte-order mark declared it.
    pub marked: Option<&'static Encoding>,
}

impl Text {
    pub fn reading(&self) -> Reading {
        if self.split == Split::Chars { Reading::Chars } else { Reading::Fields }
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

    /// Few cells need this. It is not inlined, so that the loops over all the others stay tight.
    #[inline(never)]
    fn normalised<'a>(&self, spelling: &'a str) -> Cow<'a, str> {
        let value = if self.split == Split::Chars { spelling.into() } else { unquote(spelling) };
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

/// What follows the quoted text at the start of `text`, if it starts with one.
pub fn after_quoted(text: &str) -> Option<&str> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        // Fields are short, and any cleverer search takes longer to start.
        rest = &rest[rest.bytes().position(|byte| byte == b'"')? + 1..];
        match rest.strip_prefix('"') {
            Some(after_doubled) => rest = after_doubled,
            None => return Some(rest),
        }
    }
}

/// What a field says, without its padding and its quotes.
fn unquote(field: &str) -> Cow<'_, str> {
    let field = field.trim_matches(SPACES);
    if after_quoted(field) != Some("") {
        return field.into();
    }
    let inside = &field[1..field.len() - 1];
    if inside.bytes().any(|byte| byte == b'"' || byte == b'\r') {
        inside.replace("\"\"", "\"").replace("\r\n", "\n").into()
    } else {
        inside.into()
    }
}
