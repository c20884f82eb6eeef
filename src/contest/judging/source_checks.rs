//! Warnings that a look at the source gives.

use super::{
    dialect::windows,
    exception::Exception,
    source::Source,
    syntax::Syntax,
    tokens,
    warning::{Concern, Warning},
};

/// Why a source that does not build, or does not start, may not.
pub fn if_it_cannot_start(source: &Source) -> Vec<Warning> {
    let encoding = (!source.is_unicode() && source.syntax == Syntax::Python).then(|| {
        Concern::Encoding
            .at(first_line(source.text(), |line| line.contains(char::REPLACEMENT_CHARACTER)))
    });
    [line_numbers(source), full_width(source), encoding].into_iter().flatten().collect()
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

fn full_width(source: &Source) -> Option<Warning> {
    // Blogs make dashes of minus signs, and curl quotes. The last is what remains of any such mark in
    // a file that is not UTF-8.
    let is_foreign = |symbol: &char| matches!(*symbol, '\u{a0}' | '\u{2010}'..='”' | '\u{3000}'..='〗' | '！'..='～' | '\u{fffd}');
    source.tokens().iter().filter(|token| token.quoted().is_none()).find_map(|token| {
        Some(Concern::FullWidth(token.text.chars().find(is_foreign)?).at(token.line))
    })
}

/// Finds a name that only Microsoft's tools know, unless a `#define` has given it a meaning.
pub fn windows_only(source: &Source) -> Option<Warning> {
    let (tokens, mut defined) = (source.compiled_tokens(), Vec::new());
    for line in tokens::by_line(&tokens) {
        let has = |phrase| tokens::position(line, phrase).is_some();
        let found = if let Some(header) = tokens::included(line) {
            windows::HEADERS.into_iter().find(|known| header.eq_ignore_ascii_case(known))
        } else if tokens::start_with(line, "# define") {
            defined.extend(line.get(2).map(|name| name.text));
            None
        } else {
            let mut names = windows::NAMES.into_iter().chain(["void main"]);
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
    tokens.iter().find(|token| token.is_word() && !token.text.is_ascii()).map(|token| token.line)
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
        && (text.contains("TASK:") || text.contains("PROG:"))
}
