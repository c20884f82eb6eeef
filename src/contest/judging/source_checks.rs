//! Warnings that a look at the source gives.

use super::{
    source::Source,
    syntax::Syntax,
    warning::{Concern, Warning},
};

const WINDOWS_ONLY: [&str; 12] = [
    "scanf_s",
    "printf_s",
    "gets_s",
    "freopen_s",
    "fopen_s",
    "strcpy_s",
    "conio.h",
    "windows.h",
    "stdafx.h",
    "pch.h",
    "__int64",
    "void main",
];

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
    // The last is what remains of any such mark in a file that is not UTF-8.
    let is_foreign = |symbol: &char| matches!(*symbol, '\u{a0}' | '‘'..='”' | '\u{3000}'..='〗' | '！'..='～' | char::REPLACEMENT_CHARACTER);
    let code = source.code();
    (1..).zip(code.lines()).find_map(|(number, line)| {
        Some(Concern::FullWidth(line.chars().find(is_foreign)?).at(number))
    })
}

/// Names that only Microsoft's tools know. Where the source `built`, those in a conditional block
/// or given a meaning by `#define` are harmless.
pub fn windows_only(source: &Source, built: bool) -> Option<Warning> {
    if !source.syntax.is_c_family() {
        return None;
    }
    let (code, mut depth) = (source.code(), 0);
    let mut defined = Vec::new();
    for (number, (line, original)) in (1..).zip(code.lines().zip(source.text().lines())) {
        // A header's name may stand in quotes.
        let line = if line.contains("#include") { original } else { line };
        let words: Vec<_> = line
            .split(|it: char| !it.is_alphanumeric() && !"#_.".contains(it))
            .filter(|it| !it.is_empty())
            .collect();
        match words[..] {
            ["#if" | "#ifdef" | "#ifndef", ..] => depth += 1,
            ["#endif", ..] => depth -= 1,
            ["#define", name, ..] => defined.push(name),
            _ if built && depth > 0 => {}
            _ => {
                let spaced = format!(" {} ", words.join(" ").to_ascii_lowercase());
                let used =
                    |name: &&str| spaced.contains(&format!(" {name} ")) && !defined.contains(name);
                if let Some(name) = WINDOWS_ONLY.into_iter().find(used) {
                    return Some(Concern::WindowsOnly(name).at(number));
                }
            }
        }
    }
    None
}

pub fn has_usaco_header(source: &Source) -> bool {
    let text = source.text().replace([' ', '\t'], "");
    text.contains("ID:")
        && text.contains("LANG:")
        && (text.contains("TASK:") || text.contains("PROG:"))
}

/// The line of a `#pragma GCC optimize`, which Luogu's compiler is patched to refuse.
pub fn optimize_pragma(source: &Source) -> Option<usize> {
    first_line(&source.code(), |line| {
        line.replace([' ', '\t'], "").starts_with("#pragmaGCCoptimize")
    })
}
