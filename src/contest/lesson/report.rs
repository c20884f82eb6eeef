//! A judgement as sentences, in the order in which a learner should read them.

use super::{advice::Advice, failures, language::Language, mistakes, phrase::Phrase, warnings};
use crate::contest::judging::{Judgement, Run, Verdict, Warning};

pub struct Report {
    pub verdict: String,
    /// Sentences to follow the verdict.
    pub summary: Vec<String>,
    /// The first is the one thing to do next.
    pub findings: Vec<Finding>,
    /// What the compiler or the crashing program said.
    pub said: Option<String>,
    pub notes: Vec<String>,
}

pub struct Finding {
    pub advice: Advice,
    /// Whether it is about other judges only, or at least not known to be behind the verdict.
    pub is_aside: bool,
    /// The number and the text of a line of the source.
    pub line: Option<(usize, String)>,
}

impl Report {
    pub fn new(language: Language, judgement: &Judgement) -> Self {
        let verdict = judgement.verdict();
        let stopped = judgement.runs.len() < judgement.total;
        let score = Phrase::Score { passed: judgement.passed(), total: judgement.total, stopped };
        let summary = [
            (verdict != Verdict::CompileError).then_some(score),
            judgement.suits.map(Phrase::Suits),
            (verdict == Verdict::Accepted && !judgement.warnings.is_empty())
                .then_some(Phrase::MayFailElsewhere),
        ];
        let notes = [
            judgement.unchecked.then_some(Phrase::Unchecked),
            judgement.pragma.map(|line| Phrase::Pragma { line }),
        ];

        let of_warning = |warning: &Warning| {
            let quoted =
                |number| Some((number, judgement.source.as_ref()?.line(number)?.to_owned()));
            Finding {
                advice: warnings::advice(language, &warning.concern),
                is_aside: !judgement.is_explained_by(warning),
                line: warning.line.and_then(quoted),
            }
        };
        let (asides, mut findings): (Vec<_>, Vec<_>) =
            judgement.warnings.iter().map(of_warning).partition(|finding| finding.is_aside);
        for advice in on_the_failure(language, judgement, !findings.is_empty()) {
            findings.push(Finding { advice, is_aside: false, line: None });
        }
        findings.extend(asides);

        let crash_message = first_crash(judgement).map(|run| &run.outcome.stderr);
        Self {
            verdict: language.say(Phrase::Verdict(verdict)),
            summary: summary.into_iter().flatten().map(|phrase| language.say(phrase)).collect(),
            findings,
            said: judgement
                .compile_error
                .as_ref()
                .or(crash_message)
                .filter(|it| !it.trim().is_empty())
                .cloned(),
            notes: notes.into_iter().flatten().map(|phrase| language.say(phrase)).collect(),
        }
    }
}

fn first_crash(judgement: &Judgement) -> Option<&Run> {
    judgement.runs.iter().find(|run| run.verdict() == Verdict::RuntimeError)
}

/// General advice is left out where a warning has `explained` the failure.
fn on_the_failure(language: Language, judgement: &Judgement, explained: bool) -> Vec<Advice> {
    let mut advice = Vec::new();
    // A crash or an overrun is worth a word even if it is not the first failure.
    let overrun = judgement.runs.last().filter(|run| run.outcome.ending.overran());
    for run in first_crash(judgement).into_iter().chain(overrun) {
        advice.extend(failures::bad_ending(language, run, judgement.time_limit));
    }
    advice.extend(judgement.mistakes.iter().map(|mistake| mistakes::advice(language, mistake)));
    let first_answer = judgement.first_failure().and_then(|run| Some((run, run.outcome.answer()?)));
    advice.extend(match first_answer {
        _ if !judgement.mistakes.is_empty() => None,
        Some((run, printed)) if run.number().is_none() => {
            Some(failures::not_an_answer(language, printed))
        }
        _ if explained => None,
        Some(_) => Some(failures::unexplained(language)),
        None => judgement.compile_error.is_some().then(|| failures::does_not_build(language)),
    });
    advice
}
