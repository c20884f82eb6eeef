//! A judgement, told to a beginner on one screen.

use super::{
    Judgement, Run, Verdict,
    diagnose::{self, Mistake},
    platform,
    process::{Ending, MAX_OUTPUT},
};
use crate::{
    Transform::{self, *},
    TransformSet,
    cli::{
        draw, escape,
        explain::{self, PANEL_WIDTH},
        style::{BAD, FAINT, GOOD, STRONG, paint},
    },
    contest::{
        Answer,
        explanation::{CANDIDATES, Candidate},
    },
    lesson::{Language, Phrase, english::list},
};

pub fn text(judgement: &Judgement, mistakes: &[Mistake]) -> String {
    let (passed, total) = (judgement.passed(), judgement.total);
    if let Some(message) = &judgement.compile_error {
        let headline = paint(BAD, "Compile error.");
        return format!(
            "{headline} Start with the first message; it often causes the rest.\n\n{}",
            excerpt(message, 20, 0)
        );
    }
    let Some(failure) = judgement.first_failure() else {
        return format!("{} All {total} cases passed.\n", paint(GOOD, "Accepted."));
    };
    let headline = match failure.verdict() {
        Verdict::TimeLimit => "Time limit exceeded.",
        Verdict::RuntimeError => "Runtime error.",
        _ => "Wrong answer.",
    };
    let mut text = format!("{} {passed} of {total} cases passed", paint(BAD, headline));
    let overrun = judgement.runs.last().filter(|run| run.overran());
    text += if overrun.is_some() { " before judging stopped.\n\n" } else { ".\n\n" };

    // A crash or an overrun is worth a word even if it is not the first failure.
    let crash = judgement.runs.iter().find(|run| run.verdict() == Verdict::RuntimeError);
    let troubled = [Some(failure).filter(|run| run.answer().is_some()), crash, overrun];
    let advice = mistakes.iter().map(advice);
    let troubles =
        troubled.into_iter().flatten().filter_map(|run| trouble(run, judgement, mistakes));
    let points: String = troubles.chain(advice).map(|point| draw::wrap("* ", &point)).collect();
    let parts = [
        points,
        crash.map(|run| run.complaint.clone()).unwrap_or_default(),
        table(&judgement.runs, failure),
    ];
    text.extend(parts.into_iter().filter(|part| !part.is_empty()).map(|part| part + "\n"));
    text + &counterexample(failure)
}

/// The first and last lines of what a program said, indented and made safe to show.
pub fn excerpt(message: &str, first: usize, last: usize) -> String {
    let mut lines: Vec<_> = message.trim_matches(['\r', '\n']).lines().collect();
    if lines.len() > first + last + 1 {
        lines.splice(first..lines.len() - last, ["..."]);
    }
    lines
        .iter()
        .map(|line| format!("    {}\n", shorten(&line.replace('\t', "    "), 200)))
        .collect()
}

fn shorten(text: &str, most: usize) -> String {
    let text = escape::text(text);
    if text.chars().count() <= most {
        text
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// What went wrong with a run, other than its number.
fn trouble(run: &Run, judgement: &Judgement, mistakes: &[Mistake]) -> Option<String> {
    let size = run.case.size();
    Some(match run.ending {
        Ending::TimedOut => format!(
            "At N = {size} it was still running after {} s. Look for a loop that never ends, or that \
             waits for more input than there is.",
            judgement.time_limit.as_secs_f64()
        ),
        Ending::Flooded => format!(
            "At N = {size} it printed more than {} MiB. Look for a print inside a loop that never ends.",
            MAX_OUTPUT >> 20
        ),
        Ending::Exited(status) if !status.success() => match platform::crash_cause(status) {
            Some(cause) => format!("At N = {size} it crashed: {cause} ({status})."),
            None => {
                format!("At N = {size} it ended with a failure ({status}). It must end with 0.")
            }
        },
        _ if mistakes.is_empty() && diagnose::number(&run.got).is_none() => {
            "It must print one number from 1 to 7 and nothing else: no prompt, no words.".into()
        }
        _ => return None,
    })
}

fn advice(mistake: &Mistake) -> String {
    match mistake {
        Mistake::Constant => {
            "It prints the same for every input, so it probably never reads it. Read \
            standard input or transform.in, and no other file."
                .into()
        }
        Mistake::SeveralAnswers => {
            "It prints every number that fits. Print only the smallest: stop at \
            the first match, with return or else-if."
                .into()
        }
        Mistake::Priority => {
            "When several numbers fit, it does not always print the smallest. Test 1, \
            2, 3, 4, 5, 6 in that order, and stop at the first match. \"Unchanged\" comes last."
                .into()
        }
        Mistake::IncompleteCombination(untried) => {
            let turn = |transform| match transform {
                Transverse => "90°",
                Transpose => "270°",
                _ => "180°",
            };
            format!(
                "Answer 5 is three things: the mirror, then 90°, 180° or 270°. It misses the mirror \
                 followed by {}. Mirror once, then turn and compare three times.",
                list(CANDIDATES.into_iter().filter(|&it| untried.contains(it)).map(turn), "or")
            )
        }
        Mistake::UnchangedMissed => "It misses 6, \"unchanged\". Often the original has been \
            overwritten by then: turn and mirror a copy, and keep the original to compare."
            .into(),
        Mistake::CounterClockwise => {
            "It turns the wrong way, so 1 and 3 are exchanged. Clockwise, the \
            top row becomes the right column: b[j][n-1-i] = a[i][j], counting from 0."
                .into()
        }
        Mistake::MirrorAxis => {
            "Its mirror exchanges top and bottom. The problem's exchanges left and \
            right: b[i][n-1-j] = a[i][j], counting from 0."
                .into()
        }
        Mistake::PartialComparison => "It finds a match where a few cells differ, so it does not \
            compare them all. Check that both loops cover every row and column, and that one wrong \
            cell is enough to say no."
            .into(),
        Mistake::Size(wrong) => format!(
            "It fails only when N is {}. Check the lengths of arrays, the bounds of loops, and how N \
             is read: 10 has two digits.",
            list(wrong, "or")
        ),
    }
}

/// The solution's answers where just one transform matches, or none.
fn table(runs: &[Run], failure: &Run) -> String {
    // Below N = 3 no pattern is lopsided enough.
    let size = failure.case.size().max(3);
    let sets = CANDIDATES.map(TransformSet::from).into_iter().chain([TransformSet::EMPTY]);
    let find = |set| runs.iter().find(|run| run.case.size() == size && run.case.matches() == set);
    let shown = sets.map(find).collect::<Option<Vec<_>>>();
    let Some(shown) = shown.filter(|runs| runs.iter().any(|run| run.answer().is_some())) else {
        return String::new();
    };

    let row = |label: &str, cells: &mut dyn Iterator<Item = String>| {
        let cells: String = cells.map(|cell| draw::pad(&cell, 7)).collect();
        format!("{label:<16}{}\n", cells.trim_end())
    };
    let heading =
        |label, words: [&str; 9]| row(label, &mut words.iter().map(|word| paint(FAINT, word)));
    let got = |run: &&Run| match run.answer() {
        _ if run.passed() => run.got.clone(),
        Some(got) => paint(BAD, format_args!("[{}]", shorten(&got.replace('\n', " "), 4))),
        None => paint(BAD, "[fail]"),
    };
    [
        heading(
            &format!("With N = {size} and"),
            ["turn", "turn", "turn", "mirror", "mirror", "mirror", "mirror", "no", "no"],
        ),
        heading(
            "only this:",
            ["90°", "180°", "270°", "alone", "+90°", "+180°", "+270°", "change", "match"],
        ),
        row("right answer", &mut shown.iter().map(|run| run.case.answer().to_string())),
        row("your program", &mut shown.iter().map(got)),
    ]
    .concat()
}

fn counterexample(run: &Run) -> String {
    let (case, right) = (&run.case, run.case.answer());
    let printed = match run.answer() {
        Some("") => " Your program printed nothing.".into(),
        Some(got) => format!(" Your program printed {}.", paint(BAD, shorten(got, 30))),
        None => String::new(),
    };
    // Show the match that was missed or, where there is none, the one that was claimed.
    let number =
        if right == Answer::Invalid { diagnose::number(&run.got) } else { Some(right.code()) };
    let numbered = |&transform: &Transform| Some(Answer::from(transform).code()) == number;
    let shown =
        CANDIDATES.into_iter().filter(numbered).min_by_key(|&it| !case.matches().contains(it));
    let mut panels = explain::patterns(Language::English, case).to_vec();
    panels.extend(
        shown.map(|transform| {
            explain::candidate(Language::English, &Candidate::new(case, transform))
        }),
    );
    let lead = paint(STRONG, "The smallest case that fails.") + " ";
    [
        draw::wrap("", &(lead + &Language::English.say(Phrase::Reason(case.matches())) + &printed))
            + "\n",
        draw::side_by_side(&panels, PANEL_WIDTH),
        format!("{}\n{case}", paint(STRONG, "Paste this into your program:")),
    ]
    .concat()
}
