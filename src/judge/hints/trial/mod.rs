//! Running a solution with some edits switched on. A trial is quick, but proves nothing.

mod source;

use std::collections::BTreeSet;

use super::{code::Code, edit::Edit};
use crate::{
    contest::Case,
    judge::{
        compiler::building::build_trial,
        judgement::Judgement,
        runs::{
            front::{Company, Front},
            run::{Input, Run},
        },
        source::Source,
    },
};
use source::FIRST_EDIT;

/// Each build that fails loses the edits that the compiler has named.
const MOST_BUILDS: usize = 4;
/// A run can have so many switches on.
const SWITCHES: usize = 6;
const TRACE: usize = 1;

/// The numbers of the edits that are on in a run.
pub type Choice = Vec<usize>;

pub struct Trial<'a, F: Front> {
    pub front: &'a mut F,
    program: F::Program,
    files_only: bool,
    /// The edits that did not compile.
    pub refused: BTreeSet<usize>,
    pub runs: usize,
}

impl<'a, F: Front> Trial<'a, F> {
    /// There is none if the solution does not build even without the edits.
    pub async fn build(
        front: &'a mut F,
        judgement: &Judgement,
        code: &Code,
        edits: &[Edit],
        flags: &[&str],
    ) -> Result<Option<Self>, F::Error> {
        let mut refused = BTreeSet::new();
        for _ in 0..MOST_BUILDS {
            let kept = edits
                .iter()
                .enumerate()
                .map(|(number, edit)| (!refused.contains(&number)).then_some(edit));
            let written = source::write(code, &Vec::from_iter(kept), flags);
            let companions =
                judgement.source.as_ref().map(|it| it.companions.clone()).unwrap_or_default();
            let mut source = Source::of_text(code.syntax, written.text);
            source.companions = companions;
            let lines = match build_trial(front, &source, judgement.target).await? {
                Ok(program) => {
                    let files_only = judgement.rules.files.is_some();
                    return Ok(Some(Self { front, program, files_only, refused, runs: 0 }));
                }
                Err(lines) => lines,
            };
            let before = refused.len();
            let named =
                written.owners.iter().filter(|(own, _)| lines.iter().any(|it| own.contains(it)));
            refused.extend(named.map(|(_, number)| number));
            if refused.len() == before {
                break;
            }
        }
        Ok(None)
    }

    /// Runs each choice on its case. An overrun counts as a failure, and the rest go on.
    pub async fn run(
        &mut self,
        wanted: &[(&Choice, &Case)],
        is_traced: bool,
    ) -> Result<Vec<Run>, F::Error> {
        let mut inputs = Vec::new();
        for (choice, case) in wanted {
            let mut switches = Vec::from_iter(choice.iter().map(|number| FIRST_EDIT + number));
            switches.extend(is_traced.then_some(TRACE));
            switches.resize(SWITCHES, 0);
            let mut stdin = String::from_iter(switches.iter().map(|it| format!("{it:05}")));
            stdin.extend((!self.files_only).then(|| case.to_string()));
            inputs.push(Input { stdin, file: Some(case.to_string()) });
        }
        let mut outcomes = Vec::new();
        while outcomes.len() < inputs.len() {
            let rest = &inputs[outcomes.len()..];
            outcomes.extend(self.front.run(&self.program, rest, Company::Together, None).await?);
        }
        self.runs += outcomes.len();
        for outcome in outcomes.iter_mut().filter(|it| self.files_only && !it.in_file) {
            outcome.printed.clear();
        }
        Ok(wanted
            .iter()
            .zip(outcomes)
            .map(|((_, case), outcome)| Run { case: (*case).clone(), outcome })
            .collect())
    }

    /// Whether one choice passes each of these cases.
    pub async fn passes(&mut self, choice: &Choice, cases: &[Case]) -> Result<Vec<bool>, F::Error> {
        let runs =
            self.run(&Vec::from_iter(cases.iter().map(|case| (choice, case))), false).await?;
        Ok(runs.iter().map(Run::passed).collect())
    }

    /// The choices for which `is_good` holds on every case. Most are dropped at the first.
    pub async fn sift(
        &mut self,
        mut choices: Vec<Choice>,
        cases: &[Case],
        is_good: impl Fn(&Run) -> bool,
    ) -> Result<Vec<Choice>, F::Error> {
        for case in cases {
            let runs = self
                .run(&Vec::from_iter(choices.iter().map(|choice| (choice, case))), false)
                .await?;
            choices = choices
                .into_iter()
                .zip(runs)
                .filter(|(_, run)| is_good(run))
                .map(|it| it.0)
                .collect();
        }
        Ok(choices)
    }
}

/// What a trial's own code wrote on standard error, after this mark.
fn said(run: &Run, mark: char) -> impl Iterator<Item = usize> {
    let messages = run.outcome.stderr.split('\u{1}').skip(1);
    messages.filter_map(move |it| it.strip_prefix(mark)?.get(..5)?.parse().ok())
}

/// The lines that a traced run came to, in the order in which it first did.
pub fn trace(run: &Run) -> Vec<usize> {
    said(run, 'L').collect()
}

/// The value that a saver gave its flag.
pub fn flag(run: &Run) -> Option<bool> {
    said(run, 'F').last().map(|value| value == 1)
}

/// The line that a run was at when it was ended for looping too long.
pub fn stuck_at(run: &Run) -> Option<usize> {
    said(run, 'S').next()
}
