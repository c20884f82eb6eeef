//! All that judging found, as facts.

use super::{
    compiler::{dialect::Target, messages::Remark, refusal::Refusal},
    diagnosis::{mistake::Mistake, table::Table},
    runs::{Crash, Ending, Rules, Run, Suits, score},
    source::Source,
    verdict::Verdict,
    warning::{Concern, Warning},
};
use crate::contest::{
    Answer, Syntax,
    explanation::{CANDIDATES, Candidate},
    suite,
};

#[derive(Default)]
pub struct Judgement {
    pub source: Option<Source>,
    pub compile_error: Option<Refusal>,
    /// In the suite's order, up to and including the first that overran a limit.
    pub runs: Vec<Run>,
    /// What was run after that, for the score alone.
    pub later_runs: Vec<Run>,
    pub total: usize,
    pub rules: Rules,
    /// The only standard that was to be tried, if there was one.
    pub wished_standard: Option<&'static str>,
    /// What the source was built for.
    pub target: Target,
    pub mistakes: Vec<Mistake>,
    pub warnings: Vec<Warning>,
    /// These are no warnings, since a sound solution may draw them. Each has its line.
    pub remarks: Vec<(usize, Remark)>,
    pub suits: Option<Suits>,
    /// It is C or C++, but could not be run with the compiler's checks.
    pub unchecked: bool,
}

impl Judgement {
    /// Nothing has been run yet.
    pub(super) fn new(rules: &Rules) -> Self {
        Self { total: suite::suite().len(), rules: rules.clone(), ..Self::default() }
    }

    /// A command has none.
    pub fn syntax(&self) -> Option<Syntax> {
        self.source.as_ref().map(|source| source.syntax)
    }

    /// The tools were given a copy of the source under a name of ours, which they put before a line's number.
    /// This puts the pupil's own name there.
    pub fn call_the_source(&mut self, name: &str) {
        let Some(ours) = self.source.as_ref().map(Source::file_name) else { return };
        if let Some(Refusal { messages, .. }) = &mut self.compile_error {
            for mark in [':', '(', '"'] {
                *messages = messages.replace(&format!("{ours}{mark}"), &format!("{name}{mark}"));
            }
        }
        for Run { outcome, .. } in &mut self.runs {
            outcome.stderr = outcome.stderr.replace(&format!("\"{ours}\""), &format!("\"{name}\""));
        }
    }

    pub fn first_failure(&self) -> Option<&Run> {
        self.runs.iter().find(|run| !run.passed())
    }

    pub fn first_crash(&self) -> Option<&Run> {
        self.runs.iter().find(|run| run.verdict() == Verdict::RuntimeError)
    }

    /// What the compiler said as it refused the source, or else what the first crash left behind.
    pub fn last_words(&self) -> Option<&str> {
        match &self.compile_error {
            Some(refusal) => Some(&refusal.messages),
            None => self.first_crash().map(|run| &*run.outcome.stderr),
        }
    }

    /// If so, the warning of that overflow says all that the crash and its last words would.
    pub fn has_crashed_of_an_overflow(&self) -> bool {
        let is_overflow = |it: &Warning| {
            matches!(it.concern, Concern::OutOfBounds(Some(_)) | Concern::BadAddress(_))
        };
        let is_by_itself =
            |run: &Run| matches!(run.outcome.ending, Ending::Crashed(Crash::Status(_)));
        self.warnings.iter().any(is_overflow)
            && self.first_crash().is_some_and(|run| !is_by_itself(run))
    }

    /// Whether it was seen to give two different answers. If not, it may never have read its input.
    pub(super) fn heeds_its_input(&self) -> bool {
        let mut answers = self.runs.iter().filter_map(|run| run.outcome.answer());
        answers.next().is_some_and(|first| answers.any(|other| other != first))
    }

    /// As in a contest, the first failure decides.
    pub fn verdict(&self) -> Verdict {
        match self.compile_error {
            Some(_) => Verdict::CompileError,
            None => self.first_failure().map_or(Verdict::Accepted, Run::verdict),
        }
    }

    pub fn passed(&self) -> usize {
        self.runs.iter().chain(&self.later_runs).filter(|run| run.passed()).count()
    }

    /// The mark out of 100. After an overrun it is fair only if the rules were for marks.
    pub fn score(&self) -> u8 {
        score::score(self.runs.iter().chain(&self.later_runs))
    }

    /// A small failing case to learn from, which shows the first mistake if one is named. A tie would
    /// only distract, unless ties are the mistake.
    pub fn example(&self) -> Option<&Run> {
        let (first, mistake) = (self.first_failure()?, self.mistakes.first());
        let wants_tie = mistake.is_some_and(Mistake::is_about_ties);
        let failures = self.runs.iter().filter(|run| run.verdict() == first.verdict());
        failures.min_by_key(|run| {
            let misses_the_point = mistake.is_some_and(|mistake| !mistake.is_shown_by(run));
            (misses_the_point, (run.case.matches().len() > 1) != wants_tie)
        })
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
        // Below N = 3 no pattern is lopsided enough. A size with a mistake of its own would not show the others.
        let size = self.example()?.case.size().max(3);
        let is_odd = matches!(self.mistakes[..], [Mistake::SizeAndOthers(odd, _)] if odd == size);
        Table::new(&self.runs, size + usize::from(is_odd))
    }

    /// Whether this warning is likely to be why the solution failed.
    pub fn is_explained_by(&self, warning: &Warning) -> bool {
        let (verdict, concern) = (self.verdict(), &warning.concern);
        if let Concern::SplitOutput(_) = concern {
            let is_lost = |run: &Run| run.outcome.in_file && run.outcome.on_screen.is_some();
            return self.first_failure().is_some_and(is_lost);
        }
        if let Concern::NotTheFiles { .. } = concern {
            return true;
        }
        verdict != Verdict::Accepted
            && concern.can_explain(verdict)
            && (self.unchecked || !concern.is_only_foreseen())
            && self.mistakes.iter().all(Mistake::is_a_symptom)
    }
}
