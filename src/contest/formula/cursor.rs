//! The tokens of a line, taken one at a time, and the marks that end a statement or open a body.

use super::error::FormulaError;
use crate::contest::{Syntax, Token, tokens};

pub type Parsed<T> = Result<T, FormulaError>;

const PAIRS: [&str; 10] = ["++", "--", "+=", "-=", "==", "!=", "<=", ">=", "->", "//"];

pub struct Cursor<'a> {
    source: &'a str,
    /// In Python, a line break with its indentation is a token too.
    tokens: Vec<Token<'a>>,
    next: usize,
    /// The token that each line of the present Python block starts with.
    indent: &'a str,
    pub is_python: bool,
    /// The variables whose values the line has used so far.
    pub used: Vec<String>,
}

impl<'a> Cursor<'a> {
    /// `source` starts with a line break.
    pub fn new(syntax: Syntax, source: &'a str) -> Self {
        let (is_python, mut tokens) = (syntax == Syntax::Python, Vec::<Token>::new());
        // Blogs and Chinese input methods have spaces of their own.
        for token in tokens::cut(syntax, source).into_iter().filter(|it| it.text.trim() != "") {
            if is_python && tokens.last().is_none_or(|last| last.line < token.line) {
                let start = source[..token.start].rfind('\n').unwrap_or(0);
                tokens.push(Token { text: &source[start..token.start], start, ..token });
            }
            let joined = |last: &Token| &source[last.start..token.bytes().end];
            match tokens.last_mut() {
                Some(last) if PAIRS.contains(&joined(last)) => last.text = joined(last),
                _ => tokens.push(token),
            }
        }
        let indent = tokens.first().filter(|_| is_python).map_or("", |it| it.text);
        Self { source, tokens, next: is_python.into(), indent, is_python, used: Vec::new() }
    }

    /// The token after this many others. It is empty at the end.
    pub fn peek(&self, others: usize) -> &'a str {
        self.tokens.get(self.next + others).map_or("", |token| token.text)
    }

    /// The text that has not been taken yet.
    pub fn rest(&self) -> &'a str {
        self.tokens.get(self.next).map_or("", |token| self.source[token.start..].trim_start())
    }

    pub fn take(&mut self, text: &str) -> bool {
        self.take_any(&[text]).is_some()
    }

    pub fn take_any<'b>(&mut self, texts: &[&'b str]) -> Option<&'b str> {
        let found = texts.iter().find(|&&text| text == self.peek(0))?;
        self.next += 1;
        Some(found)
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.take(text) { Ok(()) } else { self.decline(self.rest()) }
    }

    pub fn name(&mut self) -> Parsed<&'a str> {
        let name = self.peek(0);
        let is_name = name.starts_with(|first: char| first.is_alphabetic() || first == '_');
        if is_name && self.take(name) { Ok(name) } else { self.decline(self.rest()) }
    }

    /// Gives up on `part`, unless the next token shows a plainer cause.
    pub fn decline<T>(&self, part: &str) -> Parsed<T> {
        let is_foreign = |mark: &char| !mark.is_ascii() && !mark.is_alphanumeric();
        Err(match (self.peek(0).chars().next().filter(is_foreign), part.lines().next()) {
            (Some(mark), _) => FormulaError::ForeignMark(mark),
            (None, Some(part)) => FormulaError::CannotFollow(part.into()),
            (None, None) => FormulaError::NoFormula,
        })
    }

    /// The last statement needs no end, since the text was cut out of a program.
    pub fn end_statement(&mut self) -> Parsed<()> {
        let end = if self.is_python { self.indent } else { ";" };
        if self.rest().is_empty() { Ok(()) } else { self.expect(end) }
    }

    /// Enters the body of a loop or an `if`, and returns whether that is a block of statements.
    pub fn open_body(&mut self) -> Parsed<bool> {
        if self.is_python && !self.rest().is_empty() {
            self.expect(":")?;
            let is_deeper = self.peek(0).starts_with(self.indent) && self.peek(0) != self.indent;
            if is_deeper {
                self.indent = self.peek(0);
            }
            return Ok(is_deeper && self.take(self.indent));
        }
        if self.take(";") { Err(FormulaError::EmptyBody) } else { Ok(self.take("{")) }
    }
}
