//! The source of a solution.

use encoding_rs::{Encoding, UTF_8};

use super::{java::Outline, syntax::Syntax};

#[derive(Clone, Debug)]
pub struct Source {
    pub syntax: Syntax,
    /// Just as the pupil saved them, in whatever encoding.
    bytes: Vec<u8>,
    /// The same for reading and quoting, with U+FFFD for what is not Unicode.
    text: String,
    is_unicode: bool,
}

impl Source {
    pub fn of_file(syntax: Syntax, bytes: Vec<u8>) -> Self {
        let (text, _, has_errors) = UTF_8.decode(&bytes);
        Self { syntax, text: text.into(), is_unicode: !has_errors, bytes }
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
            Syntax::Java => Outline::of(&self.code()).file_name(),
            syntax => format!("solution.{}", syntax.extension()),
        }
    }

    /// For Java, the class that has `main`, with its package.
    pub fn main_class(&self) -> Option<String> {
        (self.syntax == Syntax::Java).then(|| Outline::of(&self.code()).main_class)?
    }

    /// A line, counted from 1, without its indent.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?).map(str::trim)
    }

    /// A compiler places a missing return at a function's closing brace, which tells a reader little.
    /// For a `line` that is no such brace, it is that line.
    pub(super) fn start_of_block_ending_at(&self, line: usize) -> usize {
        let code = self.code();
        let lines: Vec<_> = code.lines().take(line).map(str::trim).collect();
        let mut open = 0;
        for (index, text) in lines.iter().enumerate().rev() {
            open += text.matches('}').count() as isize - text.matches('{').count() as isize;
            if open <= 0 {
                return if text.starts_with('{') { index.max(1) } else { index + 1 };
            }
        }
        line
    }

    /// The text with a space for each comment and literal. Lines keep their numbers.
    pub(super) fn code(&self) -> String {
        let (mut code, mut rest) = (String::new(), self.text.chars());
        loop {
            let opened =
                self.syntax.brackets().iter().find(|(start, _)| rest.as_str().starts_with(start));
            let Some(&(start, end)) = opened else {
                let Some(symbol) = rest.next() else { return code };
                code.push(symbol);
                continue;
            };
            code.push(' ');
            rest = rest.as_str()[start.len()..].chars();
            while !rest.as_str().starts_with(end)
                && let Some(mut symbol) = rest.next()
            {
                if symbol == '\\' && start.starts_with(['"', '\'']) {
                    symbol = rest.next().unwrap_or(symbol);
                }
                if symbol == '\n' {
                    code.push('\n');
                    // A lone quote, such as a lifetime's, must not swallow the file.
                    if end.len() == 1 {
                        break;
                    }
                }
            }
            if end != "\n" {
                rest = rest.as_str().strip_prefix(end).unwrap_or(rest.as_str()).chars();
            }
        }
    }
}
