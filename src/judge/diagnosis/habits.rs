//! How a source reads and writes, and the ways of doing so that fail on a judge.

use crate::{
    contest::{Syntax, Token, tokens},
    judge::{
        Rules, Source,
        compiler::dialect::unsyncs,
        warning::{Concern, Warning},
    },
};

/// The functions and types that open a file by its name, in all the languages.
const OPENERS: &str = "assign assignfile create file fileinputstream fileoutputstream filereader \
    filewriter fopen freopen fstream ifstream loadtxt ofstream open path printstream printwriter \
    read_to_string";
const HARMLESS_NAMES: [&str; 5] = ["", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/null"];

/// The first file that it opens, other than the two that the rules name.
pub fn foreign_file(source: &Source, rules: &Rules) -> Option<Warning> {
    let provided = [rules.input_file(), rules.output_file()];
    let tokens = source.compiled_tokens();
    // A program that asks where it is running has a reason for whichever file it opens.
    let asks_at_run_time = tokens.iter().any(|token| token.quoted() == Some("ONLINE_JUDGE"));
    if asks_at_run_time || source.syntax == Syntax::Pascal && source.text().contains("ONLINE_JUDGE")
    {
        return None;
    }
    for line in tokens::by_line(&tokens) {
        // So has one that first looks whether the file is there.
        let is_test = line[0].text.eq_ignore_ascii_case("if") || line[0].text == "try";
        for at in 0..line.len() {
            let Some(name) = opened_at(source.syntax, line, at) else { continue };
            let plain = name.trim_start_matches("./");
            if HARMLESS_NAMES.contains(&plain) || provided.iter().any(|it| it == plain) {
                continue;
            }
            return (!is_test).then(|| Concern::FileName(name.into()).at(line[at].line));
        }
    }
    None
}

/// If the token at this place is all of a file's name in a call that opens it, this is the name.
fn opened_at<'a>(syntax: Syntax, line: &[Token<'a>], at: usize) -> Option<&'a str> {
    let name = line[at].quoted()?;
    let (before, after) = (&line[..at], &line[at + 1..]);
    let bracket = before.iter().rposition(|token| token.text == "(")?;
    // Pascal has the file's variable first, and Python may have an `r` before the quote.
    let is_first = match before[bracket + 1..] {
        [] | [Token { text: "r", .. }] => true,
        [_, Token { text: ",", .. }] => syntax == Syntax::Pascal,
        _ => false,
    };
    let is_whole = after.first().is_some_and(|token| [",", ")"].contains(&token.text));
    // In `ifstream in("a")` a variable's name stands between the type and the bracket.
    let mut callers = before[..bracket].iter().rev().take(2).take_while(|token| token.is_word());
    let opens = callers.any(|it| OPENERS.split(' ').any(|name| it.text.eq_ignore_ascii_case(name)));
    let is_for_debugging = after.iter().take(4).any(|token| token.text == "stderr");
    (opens && is_first && is_whole && !is_for_debugging).then_some(name)
}

/// `is_mute` says that it never printed anything. Only then has `fclose(stdout)` lost `cout`'s buffer.
pub fn unsynced(source: &Source, is_mute: bool) -> Option<Warning> {
    let tokens = source.compiled_tokens();
    let line = unsyncs(&tokens)?;
    let has = |phrase: &str| tokens::position(&tokens, phrase).is_some();
    let first_called = |functions: &[&'static str]| {
        functions.iter().copied().find(|function| has(&format!("{function} (")))
    };
    let uses_of_cin = ["cin > >", "cin . get", "cin . getline", "getline ( cin", "( std : : cin"];
    let reads = uses_of_cin.into_iter().any(has);
    let (stream, function) = match first_called(&["scanf", "getchar", "gets", "fgets"]) {
        Some(function) if reads => ("cin", function),
        _ if !has("cout < <") => return None,
        _ if is_mute && has("fclose ( stdout") => ("cout", "fclose"),
        _ => ("cout", first_called(&["printf", "puts", "putchar"])?),
    };
    Some(Concern::Unsynced { stream, function }.at(line))
}

pub fn flushes_input(source: &Source) -> Option<Warning> {
    let line = tokens::line_of(&source.compiled_tokens(), "fflush ( stdin")?;
    Some(Concern::FlushesInput { reads_characters: character_reader(source).is_some() }.at(line))
}

/// What it reads with, if that is something that takes line ends as they come.
pub fn character_reader(source: &Source) -> Option<&'static str> {
    let tokens = source.compiled_tokens();
    let calls = ["getchar", "getc", "fgetc", "cin.get", "getline", "gets", "fgets"];
    let has = |phrase: &str| tokens::position(&tokens, phrase).is_some();
    // A space before the %c makes it skip line ends.
    let scans_character = tokens.windows(5).any(|call| {
        let format = call[2..].iter().find_map(Token::quoted).unwrap_or_default();
        call[0].text.ends_with("scanf") && format.replace(" %c", "").contains("%c")
    });
    let called = calls.into_iter().find(|name| has(&format!("{} (", name.replace('.', " . "))));
    scans_character.then_some("%c").or(called).or(has("read ( 1 )").then_some("read(1)"))
}
