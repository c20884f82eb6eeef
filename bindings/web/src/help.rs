//! An account, a hint and its fix, as the page shows them.

use gridsym::{
    Transform,
    internal::web::{self as library, DiffLine, Hint, Judgement, Language},
};
use serde::Serialize;
use tsify::Tsify;

use crate::report::Line;

#[derive(Serialize, Tsify)]
pub struct Help {
    lines: Vec<usize>,
    /// These are the facts of the account, as `gridsym judge --json` names them.
    tests: Vec<Test>,
    account: Vec<AccountRow>,
    lead: String,
    pointers: Vec<Pointer>,
    fix: Option<Fix>,
}

#[derive(Serialize, Tsify)]
pub struct Test {
    transform: Option<&'static str>,
    answer: Option<u8>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AccountRow {
    line: Option<Line>,
    /// These make a sentence: who, what it looks for, and what it answers.
    parts: Vec<String>,
    is_right: Option<bool>,
    remark: String,
    drawings: Vec<Drawing>,
}

#[derive(Serialize, Tsify)]
pub struct Drawing {
    title: String,
    cells: Vec<char>,
}

#[derive(Serialize, Tsify)]
pub struct Pointer {
    lines: Vec<Line>,
    words: String,
    drawings: Vec<Drawing>,
}

#[derive(Serialize, Tsify)]
pub struct Fix {
    diff: Vec<Change>,
    reasons: Vec<String>,
    proof: String,
    /// This is the whole repaired source.
    code: String,
}

#[derive(Serialize, Tsify)]
pub struct Change {
    #[tsify(type = "'kept' | 'removed' | 'added' | 'gap'")]
    kind: &'static str,
    number: Option<usize>,
    text: String,
}

impl Help {
    pub fn new(language: Language, judgement: &Judgement, hint: &Hint) -> Self {
        let library::Help { account, lead, pointers, fix } =
            library::Help::new(language, judgement, hint);
        let tests = hint.true_account().into_iter().flat_map(|it| &it.tests).map(|test| Test {
            transform: test.transform().map(Transform::name),
            answer: test.answer(),
        });
        let quote = |number| {
            let text = judgement.source.as_ref()?.line(number)?;
            Some(Line::new(language, (number, text.into())))
        };
        let row = |it: library::AccountRow| AccountRow {
            line: it.line.and_then(quote),
            parts: it.parts.into(),
            is_right: it.is_right,
            remark: it.remark,
            drawings: it.drawings.into_iter().map(Drawing::from).collect(),
        };
        let pointer = |it: library::Pointer| Pointer {
            lines: it.lines.into_iter().map(|line| Line::new(language, line)).collect(),
            words: it.words,
            drawings: it.drawings.into_iter().map(Drawing::from).collect(),
        };
        let fix = fix.zip(hint.repair.as_ref()).map(|(fix, repair)| Fix {
            diff: fix.diff.into_iter().map(Change::from).collect(),
            reasons: fix.reasons,
            proof: fix.proof,
            code: repair.source.text().into(),
        });
        Self {
            lines: hint.lines(),
            tests: tests.collect(),
            account: account.into_iter().map(row).collect(),
            lead,
            pointers: pointers.into_iter().map(pointer).collect(),
            fix,
        }
    }
}

impl From<library::Drawing> for Drawing {
    fn from(library::Drawing { title, cells }: library::Drawing) -> Self {
        Self { title, cells }
    }
}

impl From<DiffLine> for Change {
    fn from(line: DiffLine) -> Self {
        let (kind, number, text) = match line {
            DiffLine::Kept(number, text) => ("kept", Some(number), text),
            DiffLine::Removed(number, text) => ("removed", Some(number), text),
            DiffLine::Added(text) => ("added", None, text),
            DiffLine::Gap => ("gap", None, String::new()),
        };
        Self { kind, number, text }
    }
}
