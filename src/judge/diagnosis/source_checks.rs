//! Warnings that a look at the source gives.

use std::ops::Range;

use crate::{
    contest::{Syntax, Token, tokens},
    judge::{
        compiler::dialect::windows,
        runs::Exception,
        source::Source,
        warning::{Concern, Warning},
    },
};

/// Why a source that does not build, or does not start, may not.
pub fn if_it_cannot_start(source: &Source) -> Vec<Warning> {
    let is_unreadable = match source.syntax {
        Syntax::Python | Syntax::Java => !source.saving.is_utf8(),
        _ => source.saving.is_utf16(),
    };
    let line = first_line(source.text(), |line| !line.is_ascii());
    let encoding =
        is_unreadable.then(|| Concern::Encoding.at(line.filter(|_| !source.saving.is_utf16())));
    let stray = strays(source).first().map(|it| Concern::FullWidth(it.symbol).at(it.line));
    [line_numbers(source), stray, encoding].into_iter().flatten().collect()
}

fn first_line(text: &str, test: impl Fn(&str) -> bool) -> Option<usize> {
    text.lines().position(test).map(|index| index + 1)
}

/// Most lines start with a number, one more than the line before's.
fn line_numbers(source: &Source) -> Option<Warning> {
    let leading = |line: &str| {
        line.trim_start().split(|it: char| !it.is_ascii_digit()).next()?.parse::<u64>().ok()
    };
    let numbers: Vec<_> =
        source.text().lines().filter(|line| !line.trim().is_empty()).map(leading).collect();
    let counted = Vec::from_iter(numbers.iter().flatten());
    let in_turn =
        counted.windows(2).filter(|pair| pair[1].checked_sub(*pair[0]) == Some(1)).count();
    (in_turn >= 2 && 3 * in_turn > numbers.len())
        .then(|| Concern::LineNumbers.at(first_line(source.text(), |line| leading(line).is_some())))
}

/// A character that no compiler takes.
pub struct Stray {
    pub symbol: char,
    pub bytes: Range<usize>,
    pub line: usize,
}

/// Outside comments and strings, these are all but ASCII and the letters of other scripts.
pub fn strays(source: &Source) -> Vec<Stray> {
    let mut strays = Vec::new();
    for token in source.tokens().iter().filter(|token| token.quoted().is_none()) {
        for (at, symbol) in token.text.char_indices() {
            let is_letter = symbol.is_alphanumeric() && !('！'..='～').contains(&symbol);
            if !symbol.is_ascii() && !is_letter {
                let bytes = token.start + at..token.start + at + symbol.len_utf8();
                strays.push(Stray { symbol, bytes, line: token.line });
            }
        }
    }
    strays
}

/// Web pages and chat programs slip these into text. They take no room.
pub fn is_invisible(symbol: char) -> bool {
    matches!(symbol, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Finds a name that only Microsoft's tools know, unless a `#define` has given it a meaning.
pub fn windows_only(source: &Source) -> Option<Warning> {
    let (tokens, mut defined) = (source.compiled_tokens(), Vec::new());
    let mut depth = 0;
    for line in tokens::by_line(&tokens) {
        let has = |phrase| tokens::position(line, phrase).is_some();
        // A class may have a method of that name.
        let main = (depth == 0).then_some("void main");
        depth += tokens::open_braces(line);
        let found = if let Some(header) = tokens::included(line) {
            windows::HEADERS.into_iter().find(|known| header.eq_ignore_ascii_case(known))
        } else if tokens::start_with(line, "# define") {
            defined.extend(line.get(2).map(|name| name.text));
            None
        } else {
            let mut names = windows::NAMES.into_iter().chain(main);
            names.find(|name| has(name) && !defined.contains(name))
        };
        if let Some(name) = found {
            return Some(Concern::WindowsOnly(name).at(line[0].line));
        }
    }
    None
}

/// GCC takes names in other scripts only from version 10 on.
pub fn first_foreign_name(source: &Source) -> Option<usize> {
    let tokens = source.compiled_tokens();
    let is_foreign = |token: &&Token| {
        token.is_word() && !token.text.is_ascii() || token.text.starts_with(is_invisible)
    };
    tokens.iter().find(is_foreign).map(|token| token.line)
}

/// `said` is what Python printed as it refused the source, or stopped it.
pub fn python_2(source: &Source, said: &str) -> Option<Warning> {
    const SIGNS: [&str; 6] = [
        "Missing parentheses in call to",
        "exception types must be parenthesized",
        "Did you mean \"print(<message>",
        "name 'raw_input' is not",
        "name 'xrange' is not",
        "name 'cmp' is not",
    ];
    match Exception::find(source, said) {
        Some(error) if SIGNS.iter().any(|sign| error.message.contains(sign)) => {
            Some(Concern::Python2 { was_stopped: true }.at(error.line))
        }
        _ => source.asks_for_python_2().then(|| Concern::Python2 { was_stopped: false }.at(None)),
    }
}

pub fn has_usaco_header(source: &Source) -> bool {
    let text = source.text().replace([' ', '\t'], "");
    text.contains("ID:")
        && text.contains("LANG:")
        && ["TASK:", "PROG:", "PROB:"].iter().any(|it| text.contains(it))
}

/// Whether C or C++ has USACO's header, and opens files as USACO wants.
pub fn is_for_usaco(source: &Source) -> bool {
    let tokens = source.compiled_tokens();
    let opens = |pair: &[Token]| {
        ["fopen", "freopen", "fstream", "ifstream", "ofstream"].contains(&pair[0].text)
            && pair[1].text != ">"
    };
    has_usaco_header(source) && tokens.windows(2).any(opens)
}
