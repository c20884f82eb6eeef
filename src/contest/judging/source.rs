//! The source of a solution.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::{
    conditions,
    java::Outline,
    syntax::Syntax,
    tokens::{self, Token},
};

/// Some bytes of a text, and what takes their place.
pub(super) type Edit = (Range<usize>, String);

#[derive(Clone, Debug)]
pub struct Source {
    pub syntax: Syntax,
    /// Just as the pupil saved them, in whatever encoding.
    pub(super) bytes: Vec<u8>,
    /// The same for reading and quoting, with U+FFFD for what is not Unicode.
    text: String,
    is_unicode: bool,
}

impl Source {
    pub fn of_file(syntax: Syntax, bytes: Vec<u8>) -> Self {
        let (text, _, has_errors) = UTF_8.decode(&bytes);
        // Old Macs end a line with CR alone, and compilers take that too.
        let text = if text.contains('\n') { text.into() } else { text.replace('\r', "\n") };
        Self { syntax, text, is_unicode: !has_errors, bytes }
    }

    /// For code from an editor. It keeps the decoder's tables out of the page.
    pub fn of_text(syntax: Syntax, text: String) -> Self {
        Self { syntax, bytes: text.clone().into(), text, is_unicode: true }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn is_unicode(&self) -> bool {
        self.is_unicode
    }

    #[cfg(feature = "cli")]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The pupil's own bytes, unless no compiler would take them: none reads UTF-16, and `javac`
    /// refuses a byte-order mark and any byte that is not UTF-8.
    pub fn for_compiler(&self) -> &[u8] {
        let is_utf16 =
            Encoding::for_bom(&self.bytes).is_some_and(|(encoding, _)| encoding != UTF_8);
        if is_utf16 || self.syntax == Syntax::Java { self.text.as_bytes() } else { &self.bytes }
    }

    /// The name under which a front gives it to the compiler, and by which its lines are found in
    /// messages.
    pub fn file_name(&self) -> String {
        match self.syntax {
            Syntax::Java => Outline::of(&self.tokens()).file_name(),
            syntax => format!("solution.{}", syntax.extension()),
        }
    }

    /// For Java, the class that has `main`, with its package.
    pub fn main_class(&self) -> Option<String> {
        (self.syntax == Syntax::Java).then(|| Outline::of(&self.tokens()).main_class)?
    }

    /// Whether its header comment tells USACO to run it with Python 2.
    pub fn asks_for_python_2(&self) -> bool {
        self.syntax == Syntax::Python && self.text.replace([' ', '\t'], "").contains("LANG:PYTHON2")
    }

    /// A line, counted from 1, without its indent.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?).map(str::trim)
    }

    /// How many bytes come before a place in a compiler's message, such as `solution.c:3:14`.
    pub(super) fn offset_of(&self, place: &str) -> Option<usize> {
        let (_, numbers) = place.split_once(&format!("{}:", self.file_name()))?;
        let mut from_zero = numbers.split(':').map(|it| it.parse::<usize>().ok()?.checked_sub(1));
        let (line, column) = (from_zero.next()??, from_zero.next()??);
        Some(self.text.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + column)
    }

    /// A compiler places a missing return at a function's closing brace, which tells a reader little.
    /// For a `line` that has no such brace, it is that line.
    pub(super) fn start_of_block_ending_at(&self, line: usize) -> usize {
        let tokens = self.tokens();
        let Some(end) = tokens.iter().rposition(|it| it.line == line && it.text == "}") else {
            return line;
        };
        let opening = (1..end).rfind(|&start| tokens::open_braces(&tokens[start..=end]) == 0);
        opening.map_or(line, |start| tokens[start - 1].line)
    }

    pub(super) fn tokens(&self) -> Vec<Token<'_>> {
        tokens::cut(self.syntax, &self.text)
    }

    /// Those of its tokens that no `#if` can keep from Luogu's compiler.
    pub(super) fn compiled_tokens(&self) -> Vec<Token<'_>> {
        conditions::surely_compiled(&self.tokens())
    }

    /// The same source with some ranges of its text replaced. Where two overlap, the later is left out.
    pub(super) fn edited(&self, mut edits: Vec<Edit>) -> Self {
        if edits.is_empty() {
            return self.clone();
        }
        edits.sort_by_key(|(bytes, _)| bytes.start);
        edits.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        let mut text = self.text.clone();
        for (bytes, replacement) in edits.into_iter().rev() {
            text.replace_range(bytes, &replacement);
        }
        Self::of_text(self.syntax, text)
    }
}
