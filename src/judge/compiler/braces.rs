//! Finding the brace that has no partner. The compiler pairs them by count, and a reader by indent.

use crate::{contest::tokens, judge::source::Source};

/// Its line. There is none if the braces add up, or if a macro or a broken literal may hide one.
pub fn unmatched(source: &Source) -> Option<usize> {
    let tokens = source.compiled_tokens();
    let surplus = tokens::open_braces(&tokens);
    let hides_one = |line: &[tokens::Token]| {
        let is_broken = |it: &tokens::Token| {
            it.quoted().is_some() && it.text.chars().next() != it.text.chars().last()
        };
        line[0].text == "#" && tokens::open_braces(line) != 0 || line.iter().any(is_broken)
    };
    if surplus == 0
        || surplus != tokens::open_braces(&source.tokens())
        || tokens::by_line(&tokens).any(hides_one)
    {
        return None;
    }
    let indent = |line: usize| -> usize {
        let text = source.text().lines().nth(line - 1).unwrap_or_default();
        let blanks = text.chars().take_while(|it| it.is_whitespace());
        blanks.map(|it| if it == '\t' { 4 } else { 1 }).sum()
    };

    // Each block that is open is kept as the line of its brace.
    let mut open = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "{" {
            open.push(token.line);
        } else if token.text == "}" {
            let Some(opened) = open.pop() else { return (surplus < 0).then_some(token.line) };
            if tokens[at - 1].line == token.line {
                continue;
            }
            let (here, there) = (indent(token.line), indent(opened));
            if surplus > 0 && here < there && open.iter().any(|&outer| indent(outer) == here) {
                return Some(opened);
            } else if surplus < 0 && here > there {
                return Some(token.line);
            }
        }
    }
    open.pop()
}
