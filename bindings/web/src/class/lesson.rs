//! What the lesson shows of a pupil. The whole class sees it, so it must not tell whose it is.

use gridsym::internal::web::{
    Account, CANDIDATES, Hint, Judgement, Language, Phrase, Source, Syntax, lesson,
};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{
    both::Both,
    help::Help,
    report::{self, Example},
};

#[derive(Serialize, Tsify)]
pub struct Slip {
    slide: Both<Slide>,
}

#[derive(Serialize, Tsify)]
pub struct Slide {
    heading: String,
    help: Help,
    example: Option<Example>,
}

#[wasm_bindgen(js_name = moveTitles)]
pub fn move_titles(language: &str) -> Vec<String> {
    CANDIDATES.map(|it| Language::of_locale(language).say(Phrase::Title(it))).into()
}

pub fn slip(mut judgement: Judgement, mut hint: Hint) -> Slip {
    judgement.source = judgement.source.as_ref().map(unsigned);
    for run in &mut judgement.runs {
        star(&mut run.outcome.printed);
    }
    star_what_is_printed(&mut hint.account);
    if let Some(repair) = &mut hint.repair {
        repair.source = unsigned(&repair.source);
    }
    for mend in &mut hint.mends {
        let syntax = judgement.syntax().expect("only a source is mended");
        mend.old = without_names(syntax, &mend.old);
        mend.new = without_names(syntax, &mend.new);
        if let Some((fault, account)) = &mut mend.fault {
            fault.printed().into_iter().for_each(star);
            star_what_is_printed(account);
        }
    }
    let slide = |language| Slide {
        heading: lesson::heading(language, &judgement, &hint),
        help: Help::new(language, &judgement, &hint),
        example: judgement.example().map(|run| report::example(language, &judgement, run)),
    };
    Slip { slide: Both::new(slide) }
}

/// A long number may be a pupil's own, so then the digits go too. A `\n` stays.
fn star(text: &mut String) {
    let has_a_number = text.split(|it: char| !it.is_ascii_digit()).any(|it| it.len() > 4);
    let tells = |it: char| it.is_alphabetic() || has_a_number && it.is_ascii_digit();
    *text = Vec::from_iter(text.split("\\n").map(|it| it.replace(tells, "*"))).join("\\n");
}

fn star_what_is_printed(account: &mut Account) {
    let answers = account.tests.iter_mut().map(|test| &mut test.printed);
    answers.chain([&mut account.otherwise]).flatten().for_each(star);
    account.faults.iter_mut().flat_map(|it| it.printed()).for_each(star);
}

fn unsigned(source: &Source) -> Source {
    source.with_text(without_names(source.syntax, source.text()))
}

/// Pupils sign their work in comments, in what they print and in the names of files. So comments go, and so do
/// the letters of any string that may hold a name. Every line keeps its number.
fn without_names(syntax: Syntax, code: &str) -> String {
    let source = Source::of_text(syntax, code.into());
    let (mut kept, mut end) = (String::new(), 0);
    for token in source.tokens() {
        kept += &without_comments(&code[end..token.start]);
        let mut text = token.text.to_owned();
        if token.quoted().is_some_and(may_hold_a_name) || is_meant_as_a_comment(code, token.start) {
            star(&mut text);
        }
        // A signature that lacks its quotes or its `//` is the very line that a slide would show.
        kept += &text.replace(|it: char| it.is_alphabetic() && !it.is_ascii(), "*");
        end = token.bytes().end;
    }
    kept + &without_comments(&code[end..])
}

/// Whether the line with this byte starts as a comment would in the other language.
fn is_meant_as_a_comment(code: &str, at: usize) -> bool {
    const DIRECTIVES: [&str; 7] = ["include", "define", "undef", "pragma", "if", "el", "endif"];
    let line = code[code[..at].rfind('\n').map_or(0, |it| it + 1)..].trim_start();
    let is_a_directive = |rest: &str| DIRECTIVES.iter().any(|it| rest.trim_start().starts_with(it));
    line.starts_with("//") || line.strip_prefix('#').is_some_and(|rest| !is_a_directive(rest))
}

/// The problem's own files, a mode such as `"r"` and a format such as `"%lld\n"` hold none.
fn may_hold_a_name(string: &str) -> bool {
    let is_a_word = |it: &str| !it.is_ascii() || it.len() > 2 && !it.starts_with('%');
    !["transform.in", "transform.out", "__main__"].contains(&string)
        && string.split(|it: char| !it.is_alphanumeric() && it != '%').any(is_a_word)
}

/// `gap` lies between two tokens. Of each of its lines, only the space at the start stays.
fn without_comments(gap: &str) -> String {
    let indent = |line: &str| line[..line.len() - line.trim_start().len()].to_owned();
    Vec::from_iter(gap.split('\n').map(indent)).join("\n")
}
