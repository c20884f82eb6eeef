//! The source of a solution.

pub mod companions;
mod conditions;
pub mod encoding;
mod java;
pub mod splice;

use std::sync::Arc;

use super::runs::Rules;
use crate::contest::{Syntax, Token, tokens};
use companions::{Companion, Folder};
use encoding::Saving;
use java::Outline;
use splice::{Splice, spliced};

#[derive(Clone, Debug)]
pub struct Source {
    pub syntax: Syntax,
    text: String,
    pub saving: Saving,
    /// A front lays these out beside it, wherever it is built.
    pub companions: Arc<[Companion]>,
}

impl Source {
    pub fn of_file(syntax: Syntax, bytes: &[u8]) -> Self {
        let (text, saving) = Saving::read(bytes);
        Self { saving, ..Self::of_text(syntax, text) }
    }

    /// For code from an editor.
    pub fn of_text(syntax: Syntax, text: String) -> Self {
        Self { syntax, text, saving: Saving::PLAIN, companions: Arc::default() }
    }

    pub fn with_companions(self, beside: &impl Folder) -> Self {
        Self { companions: companions::find(self.syntax, &self.text, beside).into(), ..self }
    }

    /// Another text, saved as this one was and with the same companions.
    pub fn with_text(&self, text: String) -> Self {
        Self { text, companions: self.companions.clone(), ..*self }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Just as the pupil saved them.
    pub fn bytes(&self) -> Vec<u8> {
        self.saving.write(&self.text)
    }

    /// What reaches the compiler. A contest collects the file as it is. Otherwise the text is pasted into
    /// a form, which matters where the file could not be read: in UTF-16, or by the strict `javac`.
    /// Python is left to refuse the file, as it does on the pupil's own computer.
    pub fn as_submitted(&self, rules: &Rules) -> Self {
        let is_unreadable = match self.syntax {
            Syntax::Java => true,
            Syntax::Python => false,
            _ => self.saving.is_utf16(),
        };
        let is_pasted = is_unreadable && rules.files.is_none();
        Self { saving: if is_pasted { Saving::PLAIN } else { self.saving }, ..self.clone() }
    }

    /// The name under which a front gives it to the compiler, and by which its lines are found in
    /// messages.
    pub fn file_name(&self) -> String {
        if self.syntax == Syntax::Java {
            // Without a public type, it has the name that Luogu gives it.
            return Outline::of(&self.tokens()).public_type.unwrap_or("Main".into()) + ".java";
        }
        let mut name = format!("solution.{}", self.syntax.extension());
        while self.companions.iter().any(|it| it.path.as_os_str().eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "my_");
        }
        name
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
    pub fn offset_of(&self, place: &str) -> Option<usize> {
        let (_, numbers) = place.split_once(&format!("{}:", self.file_name()))?;
        let mut from_zero = numbers.split(':').map(|it| it.parse::<usize>().ok()?.checked_sub(1));
        let (line, column) = (from_zero.next()??, from_zero.next()??);
        Some(self.text.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + column)
    }

    /// A compiler places a missing return at a function's closing brace, which tells a reader little.
    /// For a `line` that has no such brace, it is that line.
    pub fn start_of_block_ending_at(&self, line: usize) -> usize {
        let tokens = self.tokens();
        let Some(end) = tokens.iter().rposition(|it| it.line == line && it.text == "}") else {
            return line;
        };
        let opening = (1..end).rfind(|&start| tokens::open_braces(&tokens[start..=end]) == 0);
        opening.map_or(line, |start| tokens[start - 1].line)
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        tokens::cut(self.syntax, &self.text)
    }

    /// Those of its tokens that no `#if` can keep from Luogu's compiler.
    pub fn compiled_tokens(&self) -> Vec<Token<'_>> {
        conditions::surely_compiled(&self.tokens())
    }

    /// The same source with some ranges of its text replaced. Where two overlap, the later is left out.
    pub fn edited(&self, mut edits: Vec<Splice>) -> Self {
        edits.sort_by_key(|(bytes, _)| bytes.start);
        edits.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        self.with_text(spliced(&self.text, 0..self.text.len(), &edits).expect("none overlap"))
    }
}
