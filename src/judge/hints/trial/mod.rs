//! Running a changed solution with some switches on. A trial is quick, but proves nothing.

mod source;

use std::{collections::BTreeSet, slice};

use super::{Case, Code, Edit, Front, Judgement};
use crate::judge::{Company, Input, Run, Source, compiler::building::build_trial};

pub const START_OF_C: &str = include_str!("switches.h");
pub const START_OF_PYTHON: &str = include_str!("switches.py");
/// Each edit has the switch of its number. This one allows for a program that takes many steps as it is.
const PATIENT: usize = 99_999;
/// Each build that fails loses the edits that the compiler has named.
const MOST_BUILDS: usize = 4;

/// The numbers of the edits that are on in a run.
pub type Choice = Vec<usize>;

/// A program that reads some switches before its input.
pub struct Switched<'a, F: Front> {
    pub front: &'a mut F,
    program: F::Program,
    files_only: bool,
    /// These switches are on in every run.
    pub always: Vec<usize>,
}

impl<'a, F: Front> Switched<'a, F> {
    /// `write` gives the text, and is told its last one, with the lines at which that did not build.
    pub async fn build(
        front: &'a mut F,
        judgement: &Judgement,
        most_builds: usize,
        mut write: impl FnMut(&str, &[usize]) -> String,
    ) -> Result<Option<Self>, F::Error> {
        let (Some(original), None) = (&judgement.source, &judgement.compile_error) else {
            return Ok(None);
        };
        let files_only = judgement.rules.files.is_some();
        let (mut source, mut lines) = (Source::of_text(original.syntax, String::new()), Vec::new());
        source.companions = original.companions.clone();
        for _ in 0..most_builds {
            let text = write(source.text(), &lines);
            if text == source.text() {
                break;
            }
            source = source.with_text(text);
            match build_trial(front, &source, judgement.target).await? {
                Ok(program) => {
                    return Ok(Some(Self { front, program, files_only, always: Vec::new() }));
                }
                Err(named) => lines = named,
            }
        }
        Ok(None)
    }

    /// Runs each set of switches on each case. An overrun counts as a failure, and the rest go on.
    pub async fn run(&mut self, sets: &[Vec<usize>], cases: &[Case]) -> Result<Vec<Run>, F::Error> {
        let mut inputs = Vec::new();
        for on in sets.iter().map(|set| [&self.always[..], set].concat()) {
            for case in cases {
                let numbers = [case.size(), on.len()].into_iter().chain(on.iter().copied());
                let mut stdin = String::from_iter(numbers.map(|it| format!("{it:05}")));
                stdin.extend((!self.files_only).then(|| case.to_string()));
                inputs.push(Input { stdin, file: Some(case.to_string()) });
            }
        }
        let mut outcomes = Vec::new();
        while outcomes.len() < inputs.len() {
            let rest = &inputs[outcomes.len()..];
            outcomes.extend(self.front.run(&self.program, rest, Company::Together, None).await?);
        }
        for outcome in outcomes.iter_mut().filter(|it| self.files_only && !it.in_file) {
            outcome.printed.clear();
        }
        let cases = cases.iter().cycle().cloned();
        Ok(cases.zip(outcomes).map(|(case, outcome)| Run { case, outcome }).collect())
    }

    /// One program that holds many edits, each behind a switch. `refused` gets those that do not compile.
    pub async fn with_edits(
        front: &'a mut F,
        judgement: &Judgement,
        code: &Code,
        edits: &[Edit],
        refused: &mut BTreeSet<usize>,
    ) -> Result<Option<Self>, F::Error> {
        let write = |last: &str, lines: &[usize]| {
            refused.extend(lines.iter().filter_map(|&it| source::owner(last, it)));
            let is_kept = |it: &(usize, &Edit)| it.1.can_be_switched && !refused.contains(&it.0);
            source::write(code, &Vec::from_iter((0..).zip(edits).filter(is_kept)))
        };
        let mut trial = Self::build(front, judgement, MOST_BUILDS, write).await?;
        let ended = judgement.runs.iter().rfind(|run| run.outcome.answer().is_some());
        if let Some((trial, ended)) = trial.as_mut().zip(ended) {
            let runs = trial.run(&[Vec::new()], slice::from_ref(&ended.case)).await?;
            trial.always.extend(runs[0].outcome.answer().is_none().then_some(PATIENT));
        }
        Ok(trial)
    }

    /// The choices that do well in every case. Most are dropped at the first.
    pub async fn sift(
        &mut self,
        mut choices: Vec<Choice>,
        cases: &[Case],
        is_good: fn(&Run) -> bool,
    ) -> Result<Vec<Choice>, F::Error> {
        for case in cases {
            let runs = self.run(&choices, slice::from_ref(case)).await?;
            let mut runs = runs.iter();
            choices.retain(|_| runs.next().is_some_and(is_good));
        }
        Ok(choices)
    }
}

/// Line ends stay as they are, so that Python's server can see which libraries to load early.
pub fn python_string(text: &str) -> String {
    format!("\"\"\"{}\"\"\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\r', "\\r"))
}
