//! All that judging found, as facts.

use std::time::Duration;

use super::{
    mistake::Mistake,
    run::{Run, Verdict},
    source::Source,
    table::Table,
    warning::Warning,
};
use crate::contest::{
    answer::Answer,
    explanation::{CANDIDATES, Candidate},
};

#[derive(Default)]
pub struct Judgement {
    pub source: Option<Source>,
    /// What the compiler said, if it failed.
    pub compile_error: Option<String>,
    /// In the suite's order, up to and including the first that overran a limit.
    pub runs: Vec<Run>,
    pub total: usize,
    pub time_limit: Duration,
    pub mistakes: Vec<Mistake>,
    pub warnings: Vec<Warning>,
    pub suits: Option<Suits>,
    /// It is C or C++, but could not be run with the compiler's checks.
    pub unchecked: bool,
    /// The line of a `#pragma GCC optimize`.
    pub pragma: Option<usize>,
}

/// The judge whose way of input and output a solution follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suits {
    Luogu,
    Usaco,
    Both,
}

impl Judgement {
    /// Nothing has been run yet, of a suite of `total` cases.
    pub(super) fn new(total: usize, time_limit: Duration) -> Self {
        Self { total, time_limit, ..Self::default() }
    }

    pub fn first_failure(&self) -> Option<&Run> {
        self.runs.iter().find(|run| !run.passed())
    }

    /// As in a contest, the first failure decides.
    pub fn verdict(&self) -> Verdict {
        match self.compile_error {
            Some(_) => Verdict::CompileError,
            None => self.first_failure().map_or(Verdict::Accepted, Run::verdict),
        }
    }

    pub fn passed(&self) -> usize {
        self.runs.iter().filter(|run| run.passed()).count()
    }

    /// A small failing case to learn from. A tie would only distract, unless ties are the mistake.
    pub fn example(&self) -> Option<&Run> {
        let first = self.first_failure()?;
        if self.mistakes.first().is_some_and(Mistake::is_about_ties) {
            let is_tie = |run: &&Run| run.case.matches().len() > 1 && !run.passed();
            return self.runs.iter().find(is_tie).or(Some(first));
        }
        let plain = |run: &&Run| run.verdict() == first.verdict() && run.case.matches().len() <= 1;
        self.runs.iter().find(plain).or(Some(first))
    }

    /// In the example, the match that was missed or, where there is none, the one that was claimed.
    pub fn telling_candidate(&self) -> Option<Candidate> {
        let run = self.example()?;
        let right = run.case.answer();
        let code = if right == Answer::Invalid { run.number()? } else { right.code() };
        let numbered = CANDIDATES.into_iter().filter(|&it| Answer::from(it).code() == code);
        let nearest = numbered.min_by_key(|&it| {
            crate::difference(it, run.case.before(), run.case.after()).map(|it| it.differing)
        });
        Some(Candidate::new(&run.case, nearest?))
    }

    pub fn table(&self) -> Option<Table> {
        Table::new(&self.runs, self.example()?.case.size())
    }

    /// Whether this warning is likely to be why the solution failed.
    pub fn is_explained_by(&self, warning: &Warning) -> bool {
        self.verdict() != Verdict::Accepted
            && warning.concern.can_explain_failure()
            && (self.unchecked || !warning.concern.is_only_foreseen())
            && self.mistakes.iter().all(Mistake::is_a_symptom)
    }
}
