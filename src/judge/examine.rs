//! From a solution to its judgement: what is built and run, in which order, and what follows.

use std::{collections::BTreeSet, slice};

use super::{
    Judgement, Source, Verdict,
    compiler::{
        building::{self, Built},
        dialect::{needs_gcc, windows},
        messages,
        refusal::{Cause, Refusal},
    },
    diagnosis::{answers, habits, mistake::Mistake, source_checks},
    runs::{Company, Ending, Examiner, Front, Rules, Run, Suits, score},
    warning::{Concern, Warning},
};
use crate::contest::{Syntax, suite};

/// Builds a source and judges it. Only the given `standard` is tried, if there is one.
pub async fn examine_source<F: Front>(
    front: &mut F,
    source: Source,
    standard: Option<&str>,
    rules: &Rules,
) -> Result<Judgement, F::Error> {
    let standards = source.syntax.standards_to_try(standard);
    let submitted = source.as_submitted(rules);
    let mut attempt = building::build(front, &submitted, &standards, false).await?;
    let mut for_luogu = None;
    if let Err(refusal) = &attempt
        && let Some(warning) = if_only_luogu_refuses(source.syntax, refusal)
        && rules.files.is_none()
        && source_checks::is_for_usaco(&source)
    {
        attempt = building::build(front, &submitted, &standards, true).await?;
        for_luogu = Some(warning);
    }
    let mut judgement = match attempt {
        // A changed source that does not build here is only passed over, and the search goes on.
        Err(Refusal { cause: Cause::Errors(_), messages, .. })
            if !rules.is_for_a_proof
                && needs_gcc(&submitted, &messages, front.has_an_old_gcc()) =>
        {
            return Err(front.needs_gcc(messages));
        }
        Err(refusal) => {
            let warnings = Vec::from_iter(behind_a_refusal(&source, &refusal));
            Judgement { compile_error: Some(refusal), warnings, ..Judgement::new(rules) }
        }
        Ok(built) => {
            let mut judgement = examine_program(front, &built.program, rules).await?;
            let has_no_input = judgement.warnings.iter().any(|warning| {
                matches!(warning.concern, Concern::NotTheFiles { reads_stdin: true, .. })
            });
            if source.syntax.is_c_family() && !has_no_input {
                add_undefined_behaviour(front, &built, &source, &mut judgement).await?;
            }
            judgement.target = built.target;
            judgement.warnings.extend(for_luogu);
            if let Some((refusal, needed)) = built.usual_refusal.zip(built.target.standard) {
                judgement.warnings.extend(behind_a_refusal(&source, &refusal));
                judgement.warnings.push(Concern::Standard { usual: standards[0], needed }.at(None));
            } else if source.syntax == Syntax::Cpp && standards.len() > 1 {
                let concern = Concern::Standard { usual: "c++14 (GCC 9)", needed: "c++14" };
                let line = source_checks::first_foreign_name(&source);
                judgement.warnings.extend(line.map(|line| concern.at(line)));
            }
            judgement
        }
    };
    // A program that has read nothing goes on to use what it never set. So the cause comes first.
    judgement.warnings.splice(..0, in_the_text(&submitted, &judgement));
    judgement.warnings.extend(for_its_judge(&source, judgement.suits).map(|it| it.at(None)));
    // The first of each kind is enough to go on with.
    let mut kinds = BTreeSet::new();
    judgement.warnings.retain(|warning| kinds.insert(warning.concern.name()));
    let wished_standard = standards.first().copied().filter(|&it| Some(it) == standard);
    Ok(Judgement { source: Some(source), wished_standard, ..judgement })
}

/// Judges a program by its behaviour alone.
pub async fn examine_program<F: Front>(
    front: &mut F,
    program: &F::Program,
    rules: &Rules,
) -> Result<Judgement, F::Error> {
    let mut judgement = Judgement::new(rules);
    let mut examiner = Examiner::new(front, program, rules);
    judgement.runs = examiner.run_suite().await?;
    if rules.is_for_a_proof && judgement.first_failure().is_none() {
        let runs = examiner.run_cases(&suite::random_cases()).await?;
        judgement.runs.extend(runs.into_iter().find(|run| !run.passed()));
    }
    if rules.is_for_marks {
        judgement.later_runs = score::run_the_rest(&mut examiner, &judgement.runs).await?;
    }
    let slow = examiner.probe_speed(&judgement.runs).await?;
    judgement.warnings.extend(slow.map(|concern| concern.at(None)));
    if let Some(failure) = judgement.first_failure().cloned() {
        judgement.mistakes = if examiner.is_right_with_crlf(&failure.case).await? {
            vec![Mistake::LineEnds]
        } else {
            answers::mistakes(&judgement.runs)
        };
        if let Some(concern) = examiner.probe_named_files(&judgement.runs).await? {
            // Whatever else it does without its input is beside the point.
            judgement.warnings = vec![concern.at(None)];
            judgement.mistakes.retain(|mistake| *mistake == Mistake::NoOutput);
            return Ok(judgement);
        }
        // The probes below compare one run with another, which tells nothing if answers change.
        if let Some(unstable) = examiner.probe_stability(&failure).await? {
            judgement.warnings.push(unstable.at(None));
            return Ok(judgement);
        }
    }
    let line_ends = examiner.probe_line_ends(&judgement.runs).await?;
    judgement.warnings.extend(line_ends.map(|concern| concern.at(None)));
    if rules.files.is_some() {
        return Ok(judgement);
    }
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
    let overrun = judgement.runs.last().filter(|run| run.outcome.ending.overran());
    cases.retain(|case| overrun.is_none_or(|run| case.size() < run.case.size()));
    let failure = judgement.first_failure().filter(|run| !run.outcome.ending.overran());
    cases.extend(failure.map(|run| run.case.clone()));
    cases.dedup();
    let mut runs = Vec::new();
    if let Some(checked) = &built.checked {
        let mut examiner = Examiner::new(front, checked, &judgement.rules);
        runs = examiner.run_cases(&cases).await?;
        if let Some(overrun) = overrun {
            let case = slice::from_ref(&overrun.case);
            runs.extend(examiner.run_briefly(case, Company::Alone).await?);
        }
    }
    let (name, mut found) = (source.file_name(), Vec::new());
    for run in &runs {
        found.extend(messages::from_checks(&run.outcome.stderr, &name, run.case.size()));
    }
    // The checks' own library may fail to start, where the plain build runs.
    let has_finished = |run: &&Run| run.outcome.ending == Ending::Finished;
    let should_finish =
        judgement.runs.iter().filter(has_finished).any(|run| cases.contains(&run.case));
    let did_not_start =
        found.is_empty() && should_finish && !runs.iter().any(|it| has_finished(&it));
    judgement.unchecked = built.checked.is_none() || did_not_start;

    judgement.remarks = messages::remarks(&built.messages, &name);
    found.extend(messages::from_compiler(&built.messages, &name));
    // A wrong format overruns a variable. The checks see that too, but take it for an array.
    let is_format = |warning: &Warning| matches!(warning.concern, Concern::WrongType { .. });
    let formats = Vec::from_iter(found.extract_if(.., |warning| is_format(warning)));
    found.retain(|warning| formats.iter().all(|format| format.line != warning.line));
    found.splice(..0, formats);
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
    if source.syntax == Syntax::Python {
        warnings.extend(source_checks::python_2(source, judgement.last_words().unwrap_or("")));
    }
    let is_unstable =
        judgement.warnings.iter().any(|it| matches!(it.concern, Concern::Unstable(_)));
    if is_unstable || !judgement.heeds_its_input() {
        warnings.extend(habits::foreign_file(source, &judgement.rules));
    }
    if source.syntax.is_c_family() {
        warnings.extend(source_checks::windows_only(source));
        warnings.extend(habits::flushes_input(source));
        warnings.extend(habits::unsynced(source, judgement.mistakes == [Mistake::NoOutput]));
    }
    warnings
}

fn if_only_luogu_refuses(syntax: Syntax, refusal: &Refusal) -> Option<Warning> {
    let concern = match (&refusal.cause, syntax) {
        (Cause::Optimize, _) => Concern::Optimize,
        (Cause::OutdatedC | Cause::Undeclared { .. }, Syntax::C) => Concern::OutdatedC,
        _ => return None,
    };
    Some(concern.at(refusal.line))
}

fn behind_a_refusal(source: &Source, refusal: &Refusal) -> Option<Warning> {
    match refusal.cause {
        Cause::Optimize => Some(Concern::Optimize.at(refusal.line)),
        _ => messages::name_collision(&refusal.messages, &source.file_name())
            .or_else(|| windows::missing_function(&refusal.messages, &source.file_name())),
    }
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
