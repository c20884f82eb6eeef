//! A hint and its fix, as the page shows them.

use gridsym::internal::web::{self as library, DiffLine, Hint, Judgement, Language};
use serde::Serialize;
use tsify::Tsify;

use crate::report::Line;

#[derive(Serialize, Tsify)]
pub struct Help {
    lines: Vec<usize>,
    lead: String,
    pointers: Vec<Pointer>,
    fix: Option<Fix>,
}

#[derive(Serialize, Tsify)]
pub struct Pointer {
    lines: Vec<Line>,
    words: String,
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
        let library::Help { lead, pointers, fix, .. } =
            library::Help::new(language, judgement, hint);
        let pointer = |it: library::Pointer| Pointer {
            lines: it.lines.into_iter().map(|line| Line::new(language, line)).collect(),
            words: it.words,
        };
        let fix = fix.zip(hint.repair.as_ref()).map(|(fix, repair)| Fix {
            diff: fix.diff.into_iter().map(Change::from).collect(),
            reasons: fix.reasons,
            proof: fix.proof,
            code: repair.source.text().into(),
        });
        Self {
            lines: hint.lines(),
            lead,
            pointers: pointers.into_iter().map(pointer).collect(),
            fix,
        }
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
