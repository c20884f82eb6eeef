//! Which inputs a solution is run on, and what follows from each.

use std::time::Duration;

use super::{
    diagnose,
    judgement::{Judgement, Suits},
    messages,
    mistake::Mistake,
    run::{Ending, Input, Outcome, Run, Verdict},
    source::Source,
    source_checks,
    warning::{Concern, Warning},
};
use crate::contest::{
    case::Case,
    suite::{self, MAX_SIZE},
};

pub struct Submission {
    /// `None` for a ready program.
    pub source: Option<Source>,
    pub build: Build,
    pub time_limit: Duration,
}

#[derive(Clone, Default)]
pub struct Build {
    pub failed: bool,
    /// All that the compiler said.
    pub messages: String,
    /// The standard that it took, where Luogu's default would not do.
    pub other_standard: Option<String>,
    /// For Java, with its package.
    pub main_class: Option<String>,
}

/// Inputs for a front to run. It returns their outcomes in order, up to and including the first
/// that overruns a limit.
pub struct Batch {
    pub mode: Mode,
    pub inputs: Vec<Input>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// They may run side by side.
    Together,
    Alone,
    /// On a build with the compiler's run-time checks. Where there is none, nothing is returned.
    Checked,
}

/// How often a failing case is repeated, to see whether its answer changes.
const REPEATS: usize = 4;

/// Judges a solution that `run` can run. Given the same outcomes, it asks for the same batches.
pub fn examine<E>(
    submission: &Submission,
    run: impl FnMut(Batch) -> Result<Vec<Outcome>, E>,
) -> Result<Judgement, E> {
    let (suite, build) = (suite::suite(), &submission.build);
    let judgement = Judgement {
        source: submission.source.clone(),
        compile_error: build.failed.then(|| build.messages.clone()),
        runs: Vec::new(),
        total: suite.len(),
        time_limit: submission.time_limit,
        mistakes: Vec::new(),
        warnings: Vec::new(),
        suits: None,
        unchecked: false,
        pragma: submission.source.as_ref().and_then(source_checks::optimize_pragma),
    };
    let mut examiner = Examiner { run, judgement, mode: Mode::Together };
    if !build.failed {
        examiner.run_suite(&suite)?;
        let wants_crlf = examiner.is_right_only_with_crlf(&suite)?;
        let judgement = &mut examiner.judgement;
        judgement.mistakes =
            if wants_crlf { vec![Mistake::LineEnds] } else { diagnose::mistakes(&judgement.runs) };
        examiner.run_checked(&suite, build)?;
        // The probes compare one run with another, which tells nothing if answers change anyway.
        if !examiner.is_unstable()? {
            examiner.probe_line_ends(&suite)?;
            examiner.probe_input_and_output()?;
        }
    }
    let mut judgement = examiner.judgement;
    judgement.warnings.extend(from_source(&judgement, build));
    for warning in &mut judgement.warnings {
        if let (Concern::MissingReturn { .. }, Some(source)) = (&warning.concern, &judgement.source)
        {
            warning.line = warning.line.map(|line| source.start_of_block_ending_at(line));
        }
    }
    // The first of each kind is enough to go on with.
    let mut kinds = std::collections::BTreeSet::new();
    judgement.warnings.retain(|warning| kinds.insert(warning.concern.name()));
    Ok(judgement)
}

struct Examiner<R> {
    run: R,
    judgement: Judgement,
    /// `Alone`, once running side by side has been seen to matter.
    mode: Mode,
}

impl<E, R: FnMut(Batch) -> Result<Vec<Outcome>, E>> Examiner<R> {
    fn run_cases(
        &mut self,
        mode: Mode,
        cases: &[Case],
        text: fn(&Case) -> String,
    ) -> Result<Vec<Run>, E> {
        if cases.is_empty() {
            return Ok(Vec::new());
        }
        let inputs = cases.iter().map(|case| Input::both_ways(text(case))).collect();
        let outcomes = (self.run)(Batch { mode, inputs })?;
        Ok(cases
            .iter()
            .cloned()
            .zip(outcomes)
            .map(|(case, outcome)| Run { case, outcome })
            .collect())
    }

    /// A busy machine or a shared file may have caused a failure, so some are run again alone: the
    /// first, which gives the verdict, and two more, since the diagnosis rests on all.
    fn run_suite(&mut self, suite: &[Case]) -> Result<(), E> {
        let runs = self.run_cases(Mode::Together, suite, Case::to_string)?;
        let failures: Vec<_> = runs.iter().filter(|run| !run.passed()).collect();
        let mut picks = vec![0, failures.len() / 2, failures.len().saturating_sub(1)];
        picks.dedup();
        let doubted: Vec<_> = picks.into_iter().filter_map(|pick| failures.get(pick)).collect();
        let cases: Vec<_> = doubted.iter().map(|run| run.case.clone()).collect();
        let again = self.run_cases(Mode::Alone, &cases, Case::to_string)?;
        if doubted.iter().zip(&again).all(|(first, second)| first.outcome.is_like(&second.outcome))
        {
            self.judgement.runs = runs;
        } else {
            self.mode = Mode::Alone;
            self.judgement.runs = self.run_cases(Mode::Alone, suite, Case::to_string)?;
        }
        Ok(())
    }

    fn is_unstable(&mut self) -> Result<bool, E> {
        let failure = self.judgement.first_failure().filter(|run| !run.outcome.ending.overran());
        // It has been run alone already, and gave this then.
        let Some(Run { case, outcome }) = failure.cloned() else { return Ok(false) };
        let repeats = self.run_cases(Mode::Alone, &vec![case; REPEATS], Case::to_string)?;
        let other = repeats
            .iter()
            .find(|run| run.outcome.answer() != outcome.answer() && !run.outcome.ending.overran());
        if let Some(other) = other {
            let answers = [&outcome, &other.outcome].map(|it| it.answer().map(String::from));
            self.judgement.warnings.push(Concern::Unstable(answers).at(None));
        }
        Ok(other.is_some())
    }

    fn is_right_only_with_crlf(&mut self, suite: &[Case]) -> Result<bool, E> {
        let Some(failure) = self.judgement.first_failure() else { return Ok(false) };
        // The whole suite is run only if it is likely to pass.
        for cases in [&[failure.case.clone()][..], &suite::probes(suite), suite] {
            if !self.run_cases(self.mode, cases, with_crlf)?.iter().all(Run::passed) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn probe_line_ends(&mut self, suite: &[Case]) -> Result<(), E> {
        let mut probes = suite::probes(suite);
        let count = probes.len();
        probes
            .retain(|case| self.judgement.runs.iter().any(|run| run.case == *case && run.passed()));
        // A solution that fails most of them may pass the others by luck.
        if 2 * probes.len() <= count {
            return Ok(());
        }
        for (crlf, text) in
            [(true, with_crlf as fn(&Case) -> String), (false, without_last_newline)]
        {
            let runs = self.run_cases(self.mode, &probes, text)?;
            let failing: Vec<_> =
                runs.into_iter().filter(|run| !run.passed()).map(|run| run.case).take(1).collect();
            if !self.run_cases(Mode::Alone, &failing, text)?.iter().all(Run::passed) {
                self.judgement.warnings.push(Concern::LineEnds { crlf }.at(None));
                break;
            }
        }
        Ok(())
    }

    /// Gives one case on standard input alone, as Luogu does, and in the file alone, as USACO does.
    fn probe_input_and_output(&mut self) -> Result<(), E> {
        let answered = self
            .judgement
            .runs
            .iter()
            .filter(|run| run.outcome.answer().is_some_and(|it| !it.is_empty()));
        // With no input, a program is most likely to print 1 or 7.
        let telling = answered.min_by_key(|run| !matches!(run.number(), Some(2..=6)));
        let Some(Run { case, outcome }) = telling.cloned() else { return Ok(()) };
        let mut given_only = |on_stdin: bool| -> Result<Option<bool>, E> {
            let inputs = vec![Input { text: case.to_string(), on_stdin, in_file: !on_stdin }];
            let probe = (self.run)(Batch { mode: Mode::Alone, inputs })?.pop();
            Ok(probe.filter(|probe| probe.is_like(&outcome)).map(|probe| probe.in_file))
        };
        let from_stdin = given_only(true)?;
        let luogu = from_stdin == Some(false);
        let from_file = if luogu && !outcome.in_file { None } else { given_only(false)? };
        match (luogu, from_file) {
            (true, Some(true)) => self.judgement.suits = Some(Suits::Both),
            (true, _) => self.judgement.suits = Some(Suits::Luogu),
            (false, Some(true)) => self.judgement.suits = Some(Suits::Usaco),
            _ if from_file.or(from_stdin).is_none() => {}
            _ => self
                .judgement
                .warnings
                .push(Concern::MixedIo { reads_file: from_file.is_some() }.at(None)),
        }
        Ok(())
    }

    /// At each N a case that matches nothing, and so goes through all the code; and the failing one.
    fn run_checked(&mut self, suite: &[Case], build: &Build) -> Result<(), E> {
        let Some(source) = self.judgement.source.as_ref().filter(|it| it.syntax.is_c_family())
        else {
            return Ok(());
        };
        let name = source.file_name.clone();
        let mut cases = Vec::new();
        for size in 1..=MAX_SIZE {
            // A comparison that stops at the first difference needs a match to reach every cell.
            for matched in [false, true] {
                cases.extend(
                    suite
                        .iter()
                        .rfind(|it| it.size() == size && it.matches().is_empty() != matched)
                        .cloned(),
                );
            }
        }
        cases.extend(self.judgement.first_failure().map(|run| run.case.clone()));

        let runs = self.run_cases(Mode::Checked, &cases, Case::to_string)?;
        let warnings = &mut self.judgement.warnings;
        for run in &runs {
            warnings.extend(messages::from_checks(&run.outcome.stderr, &name, run.case.size()));
        }
        // The checks' own library may fail to start, where the plain build runs.
        let finished = |runs: &[Run]| runs.iter().any(|run| run.outcome.ending == Ending::Finished);
        self.judgement.unchecked = runs.is_empty()
            || warnings.is_empty() && !finished(&runs) && finished(&self.judgement.runs);
        warnings.extend(messages::from_compiler(&build.messages, &name));
        Ok(())
    }
}

fn with_crlf(case: &Case) -> String {
    case.to_string().replace('\n', "\r\n")
}

fn without_last_newline(case: &Case) -> String {
    case.to_string().trim_end().into()
}

fn from_source(judgement: &Judgement, build: &Build) -> Vec<Warning> {
    let Some(source) = &judgement.source else { return Vec::new() };
    let never_starts = judgement.runs.iter().all(|run| run.verdict() == Verdict::RuntimeError);
    let mut warnings =
        if never_starts { source_checks::if_it_cannot_start(source) } else { Vec::new() };
    warnings.extend(source_checks::windows_only(source, !build.failed));
    if let (Some(needed), Some(usual)) =
        (build.other_standard.clone(), source.syntax.standards().first())
    {
        warnings.push(Concern::Standard { usual: (*usual).into(), needed }.at(None));
    }
    match (judgement.suits, &build.main_class) {
        (Some(Suits::Usaco | Suits::Both), _) if !source_checks::has_usaco_header(source) => {
            warnings.push(Concern::UsacoHeader.at(None))
        }
        (Some(Suits::Luogu), Some(class)) if class != "Main" => {
            warnings.push(Concern::JavaClass(class.clone()).at(None))
        }
        _ => {}
    }
    warnings
}
