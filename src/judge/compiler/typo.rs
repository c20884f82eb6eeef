//! The commonest reasons for which a source does not build, and the line to look at.

use super::{
    braces,
    messages::{first_quoted, is_about_unknown_name, line_in},
};
use crate::{
    contest::{Syntax, Token, tokens},
    judge::{runs::Exception, source::Source},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typo {
    /// The line should end with one.
    Semicolon,
    /// One should stand before a closing brace on the line.
    SemicolonBeforeBrace,
    /// More braces are opened than closed.
    OpenBrace,
    SurplusBrace,
    /// A round or square bracket has no partner.
    Bracket,
    UnknownName(String),
    /// The name is the library's, and `using namespace std` is missing.
    NoNamespace(String),
    UnknownHeader(String),
    NoMain,
    Indentation,
    /// The line is Python, and should end with one.
    Colon,
    /// The line is Python, and has `=` where it compares.
    SingleEquals,
    /// The messages say all that is known.
    Other,
}

/// What the first of the compiler's errors is about. Later ones often only follow from it.
pub fn find(source: &Source, messages: &str) -> (Typo, Option<usize>) {
    if source.syntax == Syntax::Python {
        return Exception::find(source, messages)
            .map_or((Typo::Other, None), |it| (in_python(it), it.line));
    }
    let tokens = source.compiled_tokens();
    const NO_MAIN: [&str; 4] =
        ["to `main'", "to `WinMain", "symbol: main", "\"_main\", referenced"];
    if NO_MAIN.iter().any(|sign| messages.contains(sign)) {
        let is_near_main = |name: &str| {
            name.len() <= 5
                && "main".chars().filter(|&it| name.to_lowercase().contains(it)).count() >= 3
        };
        let mut definitions =
            tokens.windows(3).filter(|it| it[0].text == "int" && it[2].text == "(");
        let misspelt = definitions.rfind(|it| is_near_main(it[1].text));
        return (Typo::NoMain, misspelt.map(|it| it[1].line));
    }

    let first = messages.lines().find_map(|message| message.split_once(" error: "));
    let Some((place, said)) = first else { return (Typo::Other, None) };
    let line = line_in(place, &source.file_name());
    let Some(number) = line.filter(|_| source.syntax.is_c_family()) else {
        return (Typo::Other, line);
    };
    if let Some(header) = unknown_header(said) {
        return (Typo::UnknownHeader(header.into()), line);
    }
    // A compiler meets a lost brace far from its place, and says all sorts of things of it.
    let is_left_open = tokens::open_braces(&tokens) > 0;
    match braces::unmatched(source) {
        Some(brace) if !is_left_open => return (Typo::SurplusBrace, Some(brace)),
        Some(brace) if brace <= number => return (Typo::OpenBrace, Some(brace)),
        _ => {}
    }
    if let Some((typo, line)) = lacks_semicolon(source, place, said) {
        return (typo, Some(line));
    }
    let on_the_line =
        |text| tokens.iter().filter(|it| it.line == number && it.text == text).count();
    let is_uneven = on_the_line("(") != on_the_line(")") || on_the_line("[") != on_the_line("]");
    let typo = match first_quoted(said) {
        Some(name) if is_about_unknown_name(said) && on_the_line(name) > 0 => {
            let suggests_std = messages.contains(&format!("'std::{name}'"));
            if suggests_std && tokens::position(&tokens, "using namespace std").is_none() {
                Typo::NoNamespace(name.into())
            } else {
                Typo::UnknownName(name.into())
            }
        }
        _ if is_uneven && ["')'", "']'"].iter().any(|it| said.contains(it)) => Typo::Bracket,
        _ => Typo::Other,
    };
    (typo, line)
}

fn in_python(Exception { name, message, .. }: Exception) -> Typo {
    let says = |signs: &[&str]| signs.iter().any(|sign| message.contains(sign));
    match name {
        "IndentationError" | "TabError" => Typo::Indentation,
        _ if says(&["expected ':'"]) => Typo::Colon,
        _ if says(&["was never closed", "unmatched '", "does not match opening"]) => Typo::Bracket,
        _ if says(&["Maybe you meant '=='"]) => Typo::SingleEquals,
        _ => Typo::Other,
    }
}

fn unknown_header(said: &str) -> Option<&str> {
    let for_clang = said.strip_suffix("' file not found").and_then(|it| it.strip_prefix('\''));
    for_clang.or(said.strip_suffix(": No such file or directory"))
}

/// Finds a semicolon that is wanted at the end of a line or of a block. One that is wanted elsewhere is
/// more likely to stand for something else, such as a forgotten `<<`.
fn lacks_semicolon(source: &Source, place: &str, said: &str) -> Option<(Typo, usize)> {
    let (wanted, next) =
        said.split_once(" before ").map_or((said, None), |(it, next)| (it, first_quoted(next)));
    if !wanted.starts_with("expected ")
        || !wanted.contains("';'") && wanted != "expected initializer"
    {
        return None;
    }
    let (tokens, number) = (source.tokens(), line_in(place, &source.file_name())?);
    let start = tokens.iter().position(|token| token.line == number)?;
    let end = start + tokens::by_line(&tokens[start..]).next()?.len();
    let is_on_the_line =
        |range: std::ops::Range<usize>| tokens[range].iter().any(|it| Some(it.text) == next);
    let lacks_one_before_a_brace = tokens[start..end]
        .windows(2)
        .any(|pair| pair[1].text == "}" && pair[0].text != "}" && is_unfinished(&pair[0]));
    // GCC names the token that it met, on this line or the next. Clang gives the column after the last.
    let gap = match next {
        Some("}") if lacks_one_before_a_brace => return Some((Typo::SemicolonBeforeBrace, number)),
        Some(_) if tokens.get(end).map(|it| it.text) == next && is_unfinished(&tokens[end - 1]) => {
            end
        }
        Some(_) if is_on_the_line(start + 1..end) && next != Some("}") => return None,
        Some(_) if is_on_the_line(start..start + 1) => start,
        Some(_) => return None,
        None => {
            let offset = source.offset_of(place)?;
            match tokens[start..end].iter().find(|token| token.start >= offset) {
                Some(Token { text: "}", .. }) => return Some((Typo::SemicolonBeforeBrace, number)),
                Some(_) => return None,
                None => end,
            }
        }
    };
    tokens[..gap].last().filter(|last| is_unfinished(last)).map(|last| (Typo::Semicolon, last.line))
}

fn is_unfinished(last: &Token) -> bool {
    ![";", "{", ","].contains(&last.text)
}
