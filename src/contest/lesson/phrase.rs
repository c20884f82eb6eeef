//! Everything that there is to say.

use std::time::Duration;

use crate::{
    Transform, TransformSet,
    contest::{
        ReadError,
        explanation::Base,
        formula::{FormulaError, Trial},
        judging::{Concern, Crash, Mistake, Run, Suits, Table, Verdict},
    },
};

#[derive(Clone, Copy)]
pub enum Phrase<'a> {
    BadInput(&'a ReadError),
    /// The cells of this line are not whole rows.
    UnevenLine(u64),

    Before,
    After,
    TooLargeToDraw,
    /// A transform's number, and the problem's words for it.
    Title(Transform),
    Matches,
    FirstWrong((usize, usize)),
    CountedFrom(Base),
    /// How to read the candidates of a case of this size.
    Guide(usize),
    /// Where the formula of a quarter turn comes from: a question, and its answer.
    WhyThisFormula,
    Derivation,
    /// Why the answer wins, where these transforms match.
    Reason(TransformSet),

    Trial(&'a Trial),
    BadFormula(&'a FormulaError),

    Verdict(Verdict),
    Score {
        passed: usize,
        total: usize,
        stopped: bool,
    },
    Suits(Suits),
    /// For an accepted solution with warnings.
    MayFailElsewhere,
    Unchecked,
    Pragma {
        line: usize,
    },
    /// The label of a quoted line of source.
    Line(usize),
    /// The three rows of the table.
    OnlyMatch {
        size: usize,
    },
    RightAnswer,
    YourProgram,
    /// A transform, or no match: in full, and as the heading of a narrow column.
    Only(Option<Transform>),
    Column(Option<Transform>),
    Crashed,
    TableInWords(&'a Table),
    /// Why a case has its answer, and what was printed instead.
    Failure(&'a Run),
    Paste,
    /// A few words for each, for a list of many solutions.
    MistakeInBrief(&'a Mistake),
    ConcernInBrief(&'a Concern),
}

/// Something that is wrong with a solution.
#[derive(Clone, Copy)]
pub enum Topic<'a> {
    Mistake(&'a Mistake),
    Concern(&'a Concern),
    DoesNotBuild,
    Crash {
        size: usize,
        crash: Crash,
    },
    TimedOut {
        size: usize,
        limit: Duration,
    },
    Flooded {
        size: usize,
    },
    /// Its output for some case is not one of the seven answers.
    NotAnAnswer(&'a str),
    /// Its answers are wrong, and fit no mistake that we know.
    Unexplained,
}

/// What was seen is a fact. Causes are only ever offered as likely.
pub struct Advice {
    pub seen: String,
    pub likely: String,
}

impl Advice {
    pub(super) fn new(seen: impl Into<String>, likely: impl Into<String>) -> Self {
        Self { seen: seen.into(), likely: likely.into() }
    }
}

/// A program's output, short and on one line. A lone digit needs no quotes.
pub(super) fn quote(printed: &str) -> String {
    const MOST: usize = 24;
    if printed.len() == 1 && printed.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return printed.into();
    }
    let start: String = printed.chars().take(MOST).collect();
    format!("{start:?}{}", if start.len() < printed.len() { "…" } else { "" })
}
