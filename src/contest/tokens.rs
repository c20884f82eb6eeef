//! A source cut into words, literals and symbols, with its comments left out.

use std::ops::Range;

use super::Syntax;

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// How many bytes of the source come before it.
    pub start: usize,
    /// It counts from 1.
    pub line: usize,
}

impl<'a> Token<'a> {
    /// Whether it is a name, a keyword or a number.
    pub fn is_word(&self) -> bool {
        self.text.starts_with(is_word)
    }

    /// For a literal, this is what stands between its quotes.
    pub fn quoted(&self) -> Option<&'a str> {
        self.text.starts_with(QUOTES).then(|| self.text.trim_matches(QUOTES))
    }

    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

const QUOTES: [char; 2] = ['"', '\''];

fn is_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_' || symbol == '$'
}

pub fn cut(syntax: Syntax, source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start, mut line) = (Vec::new(), 0, 1);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let comment = syntax.comments().iter().find(|(opening, _)| rest.starts_with(opening));
        let len = match comment {
            Some((opening, closing)) => {
                let inside = rest[opening.len()..].find(closing);
                inside.map_or(rest.len(), |len| opening.len() + len + closing.len())
            }
            None if QUOTES.contains(&first) => literal_len(syntax, rest),
            None if is_word(first) => {
                // A number may be written as 1'000.
                let goes_on = |symbol| is_word(symbol) || symbol == '\'' && first.is_ascii_digit();
                rest.find(|symbol| !goes_on(symbol)).unwrap_or(rest.len())
            }
            None => first.len_utf8(),
        };
        let text = &rest[..len];
        if comment.is_none() && !first.is_ascii_whitespace() {
            tokens.push(Token { text, start, line });
        }
        start += len;
        line += text.matches('\n').count();
    }
    tokens
}

/// The length of the literal that `text` starts with.
fn literal_len(syntax: Syntax, text: &str) -> usize {
    let is_triple =
        syntax != Syntax::Pascal && ["\"\"\"", "'''"].iter().any(|it| text.starts_with(it));
    let quote = &text[..if is_triple { 3 } else { 1 }];
    let mut symbols = text.char_indices().skip(quote.len());
    while let Some((at, symbol)) = symbols.next() {
        match symbol {
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            '\\' if syntax != Syntax::Pascal => drop(symbols.next()),
            // A lone quote, such as a lifetime's, must not swallow the file.
            '\n' if !is_triple => return at,
            _ => {}
        }
    }
    text.len()
}

/// Whether `tokens` start with those of `phrase`, in which a space stands between any two.
pub fn start_with(tokens: &[Token], phrase: &str) -> bool {
    let texts = tokens.iter().map(|token| token.text);
    texts.take(phrase.split(' ').count()).eq(phrase.split(' '))
}

/// The index at which `phrase` first stands.
pub fn position(tokens: &[Token], phrase: &str) -> Option<usize> {
    (0..tokens.len()).find(|&at| start_with(&tokens[at..], phrase))
}

/// The line on which `phrase` first stands.
pub fn line_of(tokens: &[Token], phrase: &str) -> Option<usize> {
    position(tokens, phrase).map(|at| tokens[at].line)
}

pub fn by_line<'a, 'b>(tokens: &'a [Token<'b>]) -> impl Iterator<Item = &'a [Token<'b>]> {
    tokens.chunk_by(|a, b| a.line == b.line)
}

/// How many more braces `tokens` open than they close.
pub fn open_braces(tokens: &[Token]) -> isize {
    let count = |brace| tokens.iter().filter(|token| token.text == brace).count() as isize;
    count("{") - count("}")
}

/// The index of the bracket that closes the first token. It is 0 if that is no opening bracket.
pub fn closing(tokens: &[Token], opening: &str, closing: &str) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth += isize::from(token.text == opening) - isize::from(token.text == closing);
        depth == 0
    })
}

/// If a line of C is an `#include`, this is the name of its header.
pub fn included(line: &[Token]) -> Option<String> {
    let name = line.get(2..).filter(|_| start_with(line, "# include"))?;
    // Compilers only warn of anything after the name, such as a semicolon.
    let rest = String::from_iter(name.iter().map(|token| token.text));
    rest.trim_start_matches(['<', '"']).split(['>', '"']).next().map(String::from)
}
