//! From a solution to its judgement: what is built and run, in which order, and what follows.

use std::{collections::BTreeSet, time::Duration};

use super::{
    building::{self, Built},
    diagnose,
    examiner::Examiner,
    front::Front,
    judgement::{Judgement, Suits},
    messages,
    mistake::Mistake,
    run::{Ending, Run, Verdict},
    source::Source,
    source_checks,
    warning::{Concern, Warning},
};
use crate::contest::suite;

/// Builds a source and judges it. Only the given `standard` is tried, if there is one.
pub async fn examine_source<F: Front>(
    front: &mut F,
    source: Source,
    standard: Option<&str>,
    time_limit: Duration,
) -> Result<Judgement, F::Error> {
    let standards = source.syntax.standards_to_try(standard);
    let mut other_standard = None;
    let mut judgement = match building::build(front, &source, &standards).await? {
        Err(messages) => {
            let total = suite::suite().len();
            Judgement { compile_error: Some(messages), ..Judgement::new(total, time_limit) }
        }
        Ok(built) => {
            let mut judgement = examine_program(front, &built.program, time_limit).await?;
            if source.syntax.is_c_family() {
                add_undefined_behaviour(front, &built, &source, &mut judgement).await?;
            }
            other_standard = built.other_standard;
            judgement
        }
    };
    judgement.warnings.extend(in_the_text(&source, &judgement));
    if let Some(needed) = other_standard {
        judgement.warnings.push(Concern::Standard { usual: standards[0], needed }.at(None));
    }
    judgement.warnings.extend(for_its_judge(&source, judgement.suits).map(|it| it.at(None)));
    // The first of each kind is enough to go on with.
    let mut kinds = BTreeSet::new();
    judgement.warnings.retain(|warning| kinds.insert(warning.concern.name()));
    judgement.pragma = source_checks::optimize_pragma(&source);
    Ok(Judgement { source: Some(source), ..judgement })
}

/// Judges a program by its behaviour alone.
pub async fn examine_program<F: Front>(
    front: &mut F,
    program: &F::Program,
    time_limit: Duration,
) -> Result<Judgement, F::Error> {
    let suite = suite::suite();
    let mut judgement = Judgement::new(suite.len(), time_limit);
    let mut examiner = Examiner::new(front, program);
    judgement.runs = examiner.run_suite(&suite).await?;
    if let Some(failure) = judgement.first_failure().cloned() {
        judgement.mistakes = if examiner.is_right_with_crlf(&failure.case, &suite).await? {
            vec![Mistake::LineEnds]
        } else {
            diagnose::mistakes(&judgement.runs)
        };
        // The probes below compare one run with another, which tells nothing if answers change.
        if let Some(unstable) = examiner.probe_stability(&failure).await? {
            judgement.warnings.push(unstable.at(None));
            return Ok(judgement);
        }
    }
    let line_ends = examiner.probe_line_ends(&suite, &judgement.runs).await?;
    judgement.warnings.extend(line_ends.map(|concern| concern.at(None)));
    match examiner.probe_input_and_output(&judgement.runs).await? {
        Some(Ok(suits)) => judgement.suits = Some(suits),
        Some(Err(mixed)) => judgement.warnings.push(mixed.at(None)),
        None => {}
    }
    Ok(judgement)
}

/// Adds what the checked build meets and what the compiler foresaw. These warnings go first, since
/// they are the likeliest to be behind a failure.
async fn add_undefined_behaviour<F: Front>(
    front: &mut F,
    built: &Built<F::Program>,
    source: &Source,
    judgement: &mut Judgement,
) -> Result<(), F::Error> {
    let mut cases = suite::through_all_code(&suite::suite());
    cases.extend(judgement.first_failure().map(|run| run.case.clone()));
    let runs = match &built.checked {
        Some(checked) => Examiner::new(front, checked).run_cases(&cases).await?,
        None => Vec::new(),
    };
    let (name, mut found) = (source.file_name(), Vec::new());
    for run in &runs {
        found.extend(messages::from_checks(&run.outcome.stderr, &name, run.case.size()));
    }
    // The checks' own library may fail to start, where the plain build runs.
    let any_finished = |runs: &[Run]| runs.iter().any(|it| it.outcome.ending == Ending::Finished);
    let did_not_start = found.is_empty() && !any_finished(&runs) && any_finished(&judgement.runs);
    judgement.unchecked = built.checked.is_none() || did_not_start;

    found.extend(messages::from_compiler(&built.messages, &name));
    for warning in &mut found {
        if let Concern::MissingReturn { .. } = warning.concern {
            warning.line = warning.line.map(|line| source.start_of_block_ending_at(line));
        }
    }
    judgement.warnings.splice(..0, found);
    Ok(())
}

fn in_the_text(source: &Source, judgement: &Judgement) -> Vec<Warning> {
    let mut warnings = Vec::new();
    // This holds for a source that did not build too, since that has no runs.
    if judgement.runs.iter().all(|run| run.verdict() == Verdict::RuntimeError) {
        warnings = source_checks::if_it_cannot_start(source);
    }
    warnings.extend(source_checks::windows_only(source, judgement.compile_error.is_none()));
    warnings
}

/// Each judge wants something of a source: USACO a header, and Luogu a name for Java's class.
fn for_its_judge(source: &Source, suits: Option<Suits>) -> Option<Concern> {
    match suits? {
        Suits::Usaco | Suits::Both => {
            (!source_checks::has_usaco_header(source)).then_some(Concern::UsacoHeader)
        }
        Suits::Luogu => source.main_class().filter(|class| class != "Main").map(Concern::JavaClass),
    }
}
