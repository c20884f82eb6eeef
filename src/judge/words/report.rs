//! A judgement as sentences, in the order in which a learner should read them.

use super::{Label, advice::Advice, failures, mistakes, refusals, warnings};
use crate::{
    contest::words::Language,
    judge::{
        compiler::refusal::Cause,
        diagnosis::mistake::Mistake,
        judgement::Judgement,
        runs::{Ending, Exception, Run},
        verdict::Verdict,
    },
};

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
    /// `has_a_hint` says that one follows, and has seen a fault.
    pub fn new(language: Language, judgement: &Judgement, has_a_hint: bool) -> Self {
        let verdict = judgement.verdict();
        let stopped = judgement.runs.len() + judgement.later_runs.len() < judgement.total;
        // It would be no comfort beside a prompt, which no judge takes.
        let has_only_answers = judgement.runs.iter().all(|run| run.outcome.printed.len() <= 1);
        let score = Label::Score { passed: judgement.passed(), total: judgement.total, stopped };
        let summary = [
            (verdict != Verdict::CompileError).then_some(score),
            judgement.suits.filter(|_| has_only_answers).map(Label::Suits),
            (verdict == Verdict::Accepted && !judgement.warnings.is_empty())
                .then_some(Label::MayFailElsewhere),
        ];
        let finding = |advice, line: Option<usize>, is_aside| {
            let quoted = |number| Some((number, judgement.source.as_ref()?.line(number)?.into()));
            Finding { advice, is_aside, line: line.and_then(quoted) }
        };
        let (mut findings, mut asides) = (Vec::new(), Vec::new());
        for warning in &judgement.warnings {
            let advice = warnings::advice(language, &warning.concern, judgement);
            match judgement.is_explained_by(warning) {
                true => findings.push(finding(advice, warning.line, false)),
                false => asides.push(finding(advice, warning.line, true)),
            }
        }
        let is_explained = !findings.is_empty();
        for (mut advice, line) in on_the_failure(language, judgement, is_explained) {
            // A warning or a hint gives the cause, and a guess would only mislead.
            if is_explained || has_a_hint {
                advice.likely.clear();
            }
            let is_quoted = judgement.warnings.iter().any(|warning| warning.line == line);
            findings.push(finding(advice, line.filter(|_| !is_quoted), false));
        }
        findings.extend(asides);
        let said = judgement.last_words().filter(|_| !judgement.has_crashed_of_an_overflow());

        Self {
            verdict: language.say(Label::Verdict(verdict)),
            summary: summary.into_iter().flatten().map(|phrase| language.say(phrase)).collect(),
            findings,
            said: said.filter(|it| !it.trim().is_empty()).map(String::from),
            notes: Vec::from_iter(judgement.unchecked.then(|| language.say(Label::Unchecked))),
        }
    }
}

/// Each piece of advice comes with the line that it speaks of, if there is one.
fn on_the_failure(
    language: Language,
    judgement: &Judgement,
    is_explained: bool,
) -> Vec<(Advice, Option<usize>)> {
    if let Some(refusal) = &judgement.compile_error {
        let is_needless = is_explained && !matches!(refusal.cause, Cause::Overran(_));
        let advice = (refusals::advice(language, &refusal.cause, refusal.line), refusal.line);
        return Vec::from_iter((!is_needless).then_some(advice));
    }
    // A crash or an overrun is worth a word even if it is not the first failure.
    let overrun = judgement.runs.last().filter(|run| run.outcome.ending.overran());
    let crash = judgement.first_crash().filter(|_| !judgement.has_crashed_of_an_overflow());
    let bad_endings = crash.into_iter().chain(overrun);
    let mut advice =
        Vec::from_iter(bad_endings.filter_map(|run| bad_ending(language, judgement, run)));

    let hidden = match &judgement.mistakes[..] {
        [Mistake::SizeAndOthers(_, others)] => &others[..],
        _ => &[],
    };
    for mistake in hidden.iter().chain(&judgement.mistakes) {
        advice.push((mistakes::advice(language, mistake, judgement.source.as_ref()), None));
    }
    if let Some(run) = judgement.first_failure().filter(|_| judgement.mistakes.is_empty()) {
        match run.outcome.answer() {
            Some(printed) if run.number().is_none() => {
                advice.push((failures::not_an_answer(language, printed), None));
            }
            Some(_) if !is_explained => advice.push((failures::unexplained(language), None)),
            _ => {}
        }
    }
    advice
}

fn bad_ending(
    language: Language,
    judgement: &Judgement,
    run: &Run,
) -> Option<(Advice, Option<usize>)> {
    let size = run.case.size();
    let exception =
        judgement.source.as_ref().and_then(|it| Exception::find(it, &run.outcome.stderr));
    Some(match (run.outcome.ending, exception) {
        (Ending::Finished, _) => return None,
        (Ending::Overran(limit), _) => {
            (failures::overrun(language, size, limit, judgement.rules.limits), None)
        }
        (Ending::Crashed(_), Some(it)) => (failures::exception(language, size, it), it.line),
        (Ending::Crashed(crash), None) => {
            (failures::crash(language, size, crash, judgement.syntax()), None)
        }
    })
}
