//! What is a warning to the compiler at hand, and an error to Luogu's.

use super::Translation;
use crate::{
    contest::{Syntax, tokens},
    judge::source::Source,
};

/// GCC made errors of these in version 14. Older ones have no flag of its own for the last three.
const OUTDATED_C: [&str; 9] = [
    "-Wimplicit-function-declaration]",
    "-Wimplicit-int]",
    "-Wint-conversion]",
    "-Wincompatible-pointer-types]",
    "-Wincompatible-function-pointer-types]",
    "-Wreturn-mismatch]",
    "'return' with no value",
    "'return' with a value",
    "parameter names (without types)",
];

pub fn is_outdated_c(said: &str) -> bool {
    OUTDATED_C.iter().any(|sign| said.contains(sign))
}

/// Whether one line of the messages is such a warning.
pub fn is_fatal(Translation { source, target, .. }: &Translation, message: &str) -> bool {
    let Some((place, said)) = message.split_once(": warning: ") else { return false };
    match source.syntax {
        _ if said.ends_with("[-Wunicode-whitespace]") => {
            follows_a_header(source, place) != Some(true)
        }
        Syntax::C if is_outdated_c(said) => !target.is_usaco,
        // Clang takes a `const int` for the length of a global array, and GCC does not.
        Syntax::C => said.starts_with("variable length array folded"),
        Syntax::Cpp if said.contains("[-Wvla") => is_outside_functions(source, place) == Some(true),
        Syntax::Cpp => said.starts_with("constant expression evaluates to"),
        _ => false,
    }
}

/// GCC takes no space but ASCII's, unless it is among what it ignores after the name of a header.
fn follows_a_header(source: &Source, place: &str) -> Option<bool> {
    let before = source.text().get(..source.offset_of(place)?)?.rsplit('\n').next()?;
    Some(before.starts_with("#include") && before.trim_end().ends_with(['>', '"']))
}

/// In C++, GCC lets an array have a variable length within a function, but not among its parameters.
fn is_outside_functions(source: &Source, place: &str) -> Option<bool> {
    let (tokens, offset) = (source.compiled_tokens(), source.offset_of(place)?);
    let at = tokens.iter().position(|token| token.start == offset)?;
    // A macro may hide a brace, so the bracket of the parameters must be open too.
    let count = |bracket| tokens[..at].iter().filter(|token| token.text == bracket).count();
    Some(tokens::open_braces(&tokens[..at]) == 0 && count("(") > count(")"))
}

/// Rewords those warnings as the errors that they are on Luogu.
pub fn raise(translation: &Translation, messages: &str) -> String {
    let raised = |message: &str| match is_fatal(translation, message) {
        true => message.replacen(": warning: ", ": error: ", 1),
        false => message.to_owned(),
    };
    messages.split_inclusive('\n').map(raised).collect()
}
