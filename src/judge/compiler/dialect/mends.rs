//! Other ways to write what Luogu's GCC takes and other compilers do not. Each is made only on a line
//! where the compiler at hand has complained of it.

use crate::{
    contest::{Syntax, Token, tokens},
    judge::source::{Source, splice::Splice},
};

pub const INITIALISED: &str = "variable-sized object may not be initialized";

pub fn edits(source: &Source, tokens: &[Token], errors: &[(usize, &str)]) -> Vec<Splice> {
    let mut edits = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let complains =
            |words| errors.iter().any(|&(line, said)| line == token.line && said.contains(words));
        let (is_c, rest) = (source.syntax == Syntax::C, &tokens[at..]);
        let has_type = at > 0 && tokens[at - 1].text == "int";
        if complains(INITIALISED) {
            edits.extend(zeroed_array(is_c, rest));
        } else if !is_c
            && complains("a type specifier")
            && !has_type
            && tokens::start_with(rest, "main (")
        {
            edits.push((token.bytes(), "int main".into()));
        } else if is_c && complains("'main' must return") && tokens::start_with(rest, "void main (")
        {
            // With GCC its exit status is whatever a register last held, so a warning says that much.
            let end = source.text().len();
            edits.push((rest[1].bytes(), "gridsym_main".into()));
            edits.push((end..end, "\nint main(void) { gridsym_main(); }\n".into()));
        }
    }
    edits
}

/// Turns `a[n][n] = {0}` into `a[n][n]` and a second variable, whose initialiser fills the array with
/// zeros. That can stand anywhere in a list of variables. In C, GCC takes only empty braces.
fn zeroed_array(is_c: bool, tokens: &[Token]) -> Option<Splice> {
    const ZEROS: [&str; 6] = ["0", "false", "NULL", "nullptr", "'\\0'", "\"\""];
    let name = tokens.first().filter(|token| token.is_word())?.text;
    let mut at = 1;
    while tokens.get(at)?.text == "[" {
        at += tokens::closing(&tokens[at..], "[", "]")? + 1;
    }
    let start = tokens[at].start;
    let value = &tokens[at + usize::from(tokens[at].text == "=")..];
    let value = &value[..=tokens::closing(value, "{", "}")?];
    let is_zero = |it: &Token| "{},".contains(it.text) || ZEROS.contains(&it.text);
    let is_taken = if is_c { value.len() == 2 } else { value.iter().all(is_zero) };
    let last = value.last()?;
    if at == 1 || !is_taken || !(value[0].text == "{" || value[0].text == "\"\"") {
        return None;
    }
    // A string or a vector has been made empty by its own constructor.
    let is_plain =
        if is_c { "1".into() } else { format!("__is_trivial(__typeof__(*{name}_zeroed))") };
    let fill = format!("__builtin_memset((void *){name}, 0, {is_plain} * sizeof {name})");
    let line_ends = "\n".repeat(last.line - tokens[at].line);
    let second = format!(", *{name}_zeroed = (__typeof__({name}_zeroed)){fill}{line_ends}");
    Some((start..last.bytes().end, second))
}
