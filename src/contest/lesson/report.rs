//! A judgement as sentences, in the order in which a learner should read them.

use super::{
    language::Language,
    phrase::{Advice, Phrase, Topic},
};
use crate::contest::judging::{Ending, Judgement, Run, Verdict, Warning};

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
                advice: language.advise(Topic::Concern(&warning.concern)),
                is_aside: !judgement.is_explained_by(warning),
                line: warning.line.and_then(quoted),
            }
        };
        let (asides, mut findings): (Vec<_>, Vec<_>) =
            judgement.warnings.iter().map(of_warning).partition(|finding| finding.is_aside);
        for topic in topics(judgement, !findings.is_empty()) {
            findings.push(Finding { advice: language.advise(topic), is_aside: false, line: None });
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

/// What to say of the failure itself. General advice is left out where a warning has `explained` it.
fn topics(judgement: &Judgement, explained: bool) -> Vec<Topic<'_>> {
    let mut topics = Vec::new();
    // A crash or an overrun is worth a word even if it is not the first failure.
    for run in first_crash(judgement)
        .into_iter()
        .chain(judgement.runs.last().filter(|run| run.outcome.ending.overran()))
    {
        let size = run.case.size();
        topics.push(match run.outcome.ending {
            Ending::Crashed(crash) => Topic::Crash { size, crash },
            Ending::TimedOut => Topic::TimedOut { size, limit: judgement.time_limit },
            _ => Topic::Flooded { size },
        });
    }
    let first_answer = judgement.first_failure().and_then(|run| Some((run, run.outcome.answer()?)));
    let general = match first_answer {
        _ if !judgement.mistakes.is_empty() => None,
        Some((run, printed)) if run.number().is_none() => Some(Topic::NotAnAnswer(printed)),
        _ if explained => None,
        Some(_) => Some(Topic::Unexplained),
        None => judgement.compile_error.is_some().then_some(Topic::DoesNotBuild),
    };
    topics.extend(judgement.mistakes.iter().map(Topic::Mistake).chain(general));
    topics
}
