//! Requests for optimisation, which Luogu's GCC is patched to refuse.
//!
//! A request counts only if it gets past `#if` and, in a macro, only if the macro is used. The
//! compiler knows both. So each request is turned into an error of our own, for the compiler to meet.

use crate::{
    contest::{Token, tokens},
    judge::source::splice::Splice,
};

const TRAP: &str = "gridsym_optimize";
pub const COMPLAINT: &str = "Luogu does not allow the 'optimize' pragma or attribute";

pub fn traps(tokens: &[Token]) -> Vec<Splice> {
    let mut edits = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let follows = |phrase: &str| {
            let start = at.checked_sub(phrase.split(' ').count());
            start.is_some_and(|start| tokens::start_with(&tokens[start..], phrase))
        };
        let is_the_word = token.text.trim_matches('_') == "optimize";
        let is_pragma_text = |text: &str| text.replace(' ', "").starts_with("GCCoptimize");
        let mut bytes = token.bytes();
        let trap = if is_the_word && follows("pragma GCC") {
            let rest_of_line = tokens[at..].iter().take_while(|it| it.line == token.line);
            bytes.end = rest_of_line.last().unwrap_or(token).bytes().end;
            format!("error \"{TRAP}\"")
        } else if is_the_word && (follows("gnu : :") || is_in_attribute(&tokens[..at])) {
            format!("aligned({TRAP}), unknown")
        } else if follows("_Pragma (") && token.quoted().is_some_and(is_pragma_text) {
            format!("\"GCC error \\\"{TRAP}\\\"\"")
        } else {
            continue;
        };
        edits.push((bytes, trap));
    }
    edits
}

/// Whether the tokens end within the two brackets of an `__attribute__((`.
fn is_in_attribute(before: &[Token]) -> bool {
    let Some(start) = before.iter().rposition(|it| it.text.starts_with("__attribute")) else {
        return false;
    };
    let inside = &before[start + 1..];
    let count = |bracket| inside.iter().filter(|token| token.text == bracket).count();
    tokens::closing(inside, "(", ")").is_none() && count("(") == count(")") + 2
}

/// The line of the first trap that the compiler met.
pub fn sprung(errors: &[(usize, &str)]) -> Option<usize> {
    errors.iter().find(|(_, said)| said.contains(TRAP)).map(|&(line, _)| line)
}
