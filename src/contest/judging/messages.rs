//! Reading what GCC and Clang say, and what their run-time checks do.

use super::warning::{Concern, Warning};

/// The number after `NAME:` in a line of a message.
fn line_in(message: &str, file_name: &str) -> Option<usize> {
    let (_, after) = message.split_once(&format!("{file_name}:"))?;
    after.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok()
}

/// Whether Clang's errors are of a kind that another standard of C++ often cures.
pub fn suggest_another_standard(errors: &str) -> bool {
    const PHRASES: [&str; 9] = [
        "is ambiguous",
        "different kind of symbol",
        "namespace 'std'",
        "no template named",
        "'auto' not allowed",
        "C++1",
        "C++2",
        "__cplusplus",
        "#error",
    ];
    // Later standards add these, or in the case of `gets` remove it.
    const NAMES: &str = "byte clamp concept consteval contains ends_with erase erase_if gcd gets \
        lcm ranges size ssize starts_with string_view views";
    PHRASES.iter().any(|phrase| errors.contains(phrase))
        || NAMES.split(' ').any(|name| errors.contains(&format!("'{name}'")))
}

/// Only the warnings that are certain: a "may be" would trouble sound solutions.
pub fn from_compiler(messages: &str, file_name: &str) -> Vec<Warning> {
    let warning = |message: &str| {
        let (place, said) = message.split_once(": warning: ")?;
        let (words, flag) = said.rsplit_once(" [-W")?;
        let concern = match flag.trim_end_matches([']', '=']) {
            "return-type" if words.contains("non-void") => {
                Concern::MissingReturn { happened: false }
            }
            "array-bounds" | "aggressive-loop-optimizations" => Concern::OutOfBounds(None),
            "uninitialized"
            | "sequence-point"
            | "unsequenced"
            | "return-local-addr"
            | "return-stack-address" => Concern::Undefined(words.into()),
            _ => return None,
        };
        Some(concern.at(line_in(place, file_name)?))
    };
    messages.lines().filter_map(warning).collect()
}

/// What a checked build wrote to standard error on a case of this size.
pub fn from_checks(stderr: &str, file_name: &str, size: usize) -> Vec<Warning> {
    let out_of_bounds = Concern::OutOfBounds(Some(size));
    let lines: Vec<_> = stderr.lines().collect();
    let mut warnings = Vec::new();
    for (index, message) in lines.iter().enumerate() {
        let concern = if let Some((_, said)) = message.split_once(": runtime error: ") {
            if said.contains("out of bounds") || said.contains("insufficient space") {
                out_of_bounds.clone()
            } else if said.contains("end of a value-returning function") {
                Concern::MissingReturn { happened: true }
            } else {
                Concern::Undefined(said.into())
            }
        } else if let Some((_, said)) = message.split_once("ERROR: AddressSanitizer: ") {
            match said.split([' ', ':']).next().unwrap_or(said) {
                // The program's own `abort`, or recursion: the plain build shows those too.
                "ABRT" | "FPE" | "ILL" | "stack-overflow" => continue,
                kind if kind == "SEGV" || kind.contains("buffer-") || kind == "unknown-crash" => {
                    out_of_bounds.clone()
                }
                kind => Concern::Undefined(kind.into()),
            }
        } else if message.contains("Assertion '") && message.contains("size()") {
            // The C++ library's check of an index.
            out_of_bounds.clone()
        } else {
            continue;
        };
        // The line is in the message, or in the trace of calls that follows it.
        warnings.push(concern.at(lines[index..].iter().find_map(|line| line_in(line, file_name))));
    }
    warnings
}
