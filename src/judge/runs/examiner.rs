//! The experiments that are made on one program: the suite, and a few probes of its habits.

use std::{collections::BTreeSet, slice, time::Duration};

use super::{Company, Front, Input, Limits, Outcome, Rules, Run, number};
use crate::{
    contest::{Case, suite},
    judge::warning::Concern,
};

/// How often a failing case is repeated, to see whether its answer changes.
const REPEATS: usize = 4;

pub struct Examiner<'a, F: Front> {
    front: &'a mut F,
    program: &'a F::Program,
    /// It becomes `Alone` once running side by side has been seen to matter.
    pub company: Company,
    /// Whether standard input is empty, and standard output is no answer.
    files_only: bool,
    /// The longest that a run has taken to reach its end.
    slowest: Option<Duration>,
}

/// The judge whose way of input and output a solution follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suits {
    Luogu,
    Usaco,
    Both,
}

fn with_crlf(case: &Case) -> String {
    case.to_string().replace('\n', "\r\n")
}

fn without_last_lf(case: &Case) -> String {
    case.to_string().trim_end().into()
}

impl<'a, F: Front> Examiner<'a, F> {
    pub fn new(front: &'a mut F, program: &'a F::Program, rules: &Rules) -> Self {
        let files_only = rules.files.is_some();
        Self { front, program, company: Company::Together, files_only, slowest: None }
    }

    pub async fn run_cases(&mut self, cases: &[Case]) -> Result<Vec<Run>, F::Error> {
        self.run(cases, Case::to_string, self.company, None).await
    }

    async fn run_alone(&mut self, cases: &[Case]) -> Result<Vec<Run>, F::Error> {
        self.run(cases, Case::to_string, Company::Alone, None).await
    }

    /// For cases that may well hang. They are not waited for much longer than any other has taken.
    pub async fn run_briefly(
        &mut self,
        cases: &[Case],
        company: Company,
    ) -> Result<Vec<Run>, F::Error> {
        self.run(cases, Case::to_string, company, self.enough()).await
    }

    fn enough(&self) -> Option<Duration> {
        // Even Java starts within the longer of these times.
        let [unknown, margin] = [500, 200].map(Duration::from_millis);
        Some(self.slowest.map_or(unknown, |time| margin + 4 * time))
    }

    async fn run(
        &mut self,
        cases: &[Case],
        write: fn(&Case) -> String,
        company: Company,
        enough: Option<Duration>,
    ) -> Result<Vec<Run>, F::Error> {
        if cases.is_empty() {
            return Ok(Vec::new());
        }
        let on_stdin = !self.files_only;
        let input = |case| Input::new(write(case), on_stdin, true);
        let inputs = Vec::from_iter(cases.iter().map(input));
        let mut outcomes = self.front.run(self.program, &inputs, company, enough).await?;
        let times = outcomes.iter().filter(|it| !it.ending.overran()).map(|it| it.time);
        self.slowest = self.slowest.max(times.max());
        for outcome in outcomes.iter_mut().filter(|it| self.files_only && !it.in_file) {
            outcome.printed.clear();
        }
        let paired = cases.iter().cloned().zip(outcomes);
        Ok(paired.map(|(case, outcome)| Run { case, outcome }).collect())
    }

    /// A busy machine, a shared file or a shared interpreter may have changed an outcome, so some cases are
    /// run again alone. If any of them then differs, so is the whole suite.
    pub async fn run_suite(&mut self) -> Result<Vec<Run>, F::Error> {
        let runs = self.run_cases(&suite::suite()).await?;
        let (passes, failures): (Vec<&Run>, Vec<&Run>) = runs.iter().partition(|run| run.passed());
        // The first failure gives the verdict. The others stand for the rest, on which the diagnosis rests.
        // Only the very last can be an overrun, which would end this run too.
        let middle = failures.get(failures.len() / 2);
        let picks = [passes.first(), passes.last(), failures.first(), middle, failures.last()];
        let mut picks = Vec::from_iter(picks.into_iter().flatten());
        picks.dedup_by_key(|run| &run.case);
        let cases = Vec::from_iter(picks.iter().map(|run| run.case.clone()));
        let again = self.run_alone(&cases).await?;
        if picks.iter().zip(&again).all(|(run, now)| now.outcome.is_like(&run.outcome)) {
            return Ok(runs);
        }
        self.company = Company::Alone;
        self.run_cases(&suite::suite()).await
    }

    /// Whether a program that fails a case passes the whole suite once lines end with CRLF.
    pub async fn is_right_with_crlf(&mut self, failing: &Case) -> Result<bool, F::Error> {
        let suite = &suite::suite();
        // The whole suite is run only if it is likely to pass.
        let steps = [
            (slice::from_ref(failing), Company::Alone, self.enough()),
            (&suite::probes(suite), self.company, None),
            (suite, self.company, None),
        ];
        for (cases, company, enough) in steps {
            if !self.run(cases, with_crlf, company, enough).await?.iter().all(Run::passed) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Repeats a failure, which has been confirmed alone already, to see whether its answer changes.
    pub async fn probe_stability(&mut self, failure: &Run) -> Result<Option<Concern>, F::Error> {
        if failure.outcome.ending.overran() {
            return Ok(None);
        }
        let cases = vec![failure.case.clone(); REPEATS];
        for Run { outcome, .. } in self.run_alone(&cases).await? {
            if !outcome.ending.overran() && outcome.answer() != failure.outcome.answer() {
                let answers = [&failure.outcome, &outcome].map(|it| it.answer().map(String::from));
                return Ok(Some(Concern::Unstable(answers)));
            }
        }
        Ok(None)
    }

    /// If a case took longer than Luogu allows, this runs it again alone to make sure.
    pub async fn probe_speed(&mut self, runs: &[Run]) -> Result<Option<Concern>, F::Error> {
        let is_slow =
            |run: &&Run| run.outcome.answer().is_some() && run.outcome.time > Limits::LUOGU.time;
        let slowest = runs.iter().filter(is_slow).max_by_key(|run| run.outcome.time);
        let cases = Vec::from_iter(slowest.map(|run| run.case.clone()));
        let again = self.run_alone(&cases).await?;
        let slow = again.iter().find(is_slow);
        Ok(slow.map(|run| Concern::Slow { size: run.case.size(), time: run.outcome.time }))
    }

    /// Gives the program some cases that it has passed, now with other line ends.
    pub async fn probe_line_ends(&mut self, runs: &[Run]) -> Result<Option<Concern>, F::Error> {
        let passed = runs.iter().filter(|run| run.passed()).map(|run| run.case.clone());
        let probes = suite::probes(&Vec::from_iter(passed));
        // A solution that has passed so few may have done that by luck.
        if probes.len() <= suite::MAX_SIZE {
            return Ok(None);
        }
        for crlf in [true, false] {
            let write = if crlf { with_crlf } else { without_last_lf };
            let runs = self.run(&probes, write, self.company, None).await?;
            let Some(failure) = runs.into_iter().find(|run| !run.passed()) else { continue };
            let again = self.run(&[failure.case], write, Company::Alone, None).await?;
            if !again.iter().all(Run::passed) {
                return Ok(Some(Concern::LineEnds { crlf }));
            }
        }
        Ok(None)
    }

    /// Where the contest names its files, this finds whether a failing program uses the standard streams.
    pub async fn probe_named_files(&mut self, runs: &[Run]) -> Result<Option<Concern>, F::Error> {
        if !self.files_only {
            return Ok(None);
        }
        // These have seven different answers.
        let cases = suite::most_telling(7);
        let input = |case: &Case| Input::new(case.to_string(), true, true);
        let inputs = Vec::from_iter(cases.iter().map(input));
        let fed = self.front.run(self.program, &inputs, Company::Alone, None).await?;
        let said = |outcome: &Outcome| outcome.on_screen.or_else(|| number(&outcome.printed));
        // A program that has no input may still say several things, from memory that it never set.
        let is_right = |case: &Case, outcome: &Outcome| said(outcome) == Some(case.answer().code());
        let right_if_fed = cases.iter().zip(&fed).filter(|(case, it)| is_right(case, it)).count();
        let unfed = self.run_alone(&cases).await?;
        let right_if_not = unfed.iter().filter(|run| is_right(&run.case, &run.outcome)).count();
        let reads_stdin = right_if_fed >= 2 && right_if_not < 2;
        let mut outcomes = runs.iter().map(|run| &run.outcome).chain(&fed);
        let prints = outcomes.any(|outcome| outcome.on_screen.is_some());
        Ok((reads_stdin || prints).then_some(Concern::NotTheFiles { reads_stdin, prints }))
    }

    /// Gives some cases on standard input alone, as Luogu does, and in the file alone, as USACO does.
    /// It finds which judge the program suits, or that it suits neither, or nothing at all.
    pub async fn probe_input_and_output(
        &mut self,
        runs: &[Run],
    ) -> Result<Option<Result<Suits, Concern>>, F::Error> {
        let on_screen = BTreeSet::from_iter(runs.iter().filter_map(|run| run.outcome.on_screen));
        let uses_file = runs.iter().any(|run| run.outcome.in_file);
        if uses_file && !on_screen.is_empty() {
            return Ok(Some(Err(Concern::SplitOutput(on_screen))));
        }
        // A program that gets no input gives one answer, so it takes two to show that input arrived.
        let mut answered =
            runs.iter().filter(|run| run.outcome.answer().is_some_and(|it| !it.is_empty()));
        let Some(first) = answered.next() else { return Ok(None) };
        let Some(second) = answered.find(|run| !run.outcome.is_like(&first.outcome)) else {
            return Ok(None);
        };

        let from_stdin = self.repeat([first, second], true).await?;
        let suits_luogu = from_stdin.as_ref().is_some_and(|outcome| !outcome.in_file);
        // If it prints even when the file is there, it cannot suit USACO as well.
        if suits_luogu && !uses_file {
            return Ok(Some(Ok(Suits::Luogu)));
        }
        let from_file = self.repeat([first, second], false).await?;
        let suits_usaco = from_file.as_ref().is_some_and(|outcome| outcome.in_file);
        Ok(match (suits_luogu, suits_usaco) {
            (true, true) => Some(Ok(Suits::Both)),
            (true, false) => Some(Ok(Suits::Luogu)),
            (false, true) => Some(Ok(Suits::Usaco)),
            _ if from_stdin.is_none() && from_file.is_none() => None,
            _ => Some(Err(Concern::MixedIo { reads_file: from_file.is_some() })),
        })
    }

    /// Gives the cases of two runs by one way only. If both get their answers as before, this is the
    /// outcome of the second.
    async fn repeat(
        &mut self,
        runs: [&Run; 2],
        on_stdin: bool,
    ) -> Result<Option<Outcome>, F::Error> {
        let inputs = runs.map(|run| Input::new(run.case.to_string(), on_stdin, !on_stdin));
        let outcomes = self.front.run(self.program, &inputs, Company::Alone, self.enough()).await?;
        let is_same = runs.iter().zip(&outcomes).all(|(run, now)| now.is_like(&run.outcome));
        Ok(outcomes.into_iter().nth(1).filter(|_| is_same))
    }
}
