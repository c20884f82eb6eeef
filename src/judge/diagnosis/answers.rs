//! Naming a solution's mistakes from its answers alone. The first step that fits every answer wins.

use std::collections::BTreeSet;

use super::{
    mistake::{Misnumbering, Missed, Mistake},
    slips,
};
use crate::{
    TransformSet,
    contest::{Answer, explanation::CANDIDATES, suite::MAX_SIZE},
    judge::runs::{Run, number},
};

/// The transforms that match a case, and what was printed for it.
type Seen<'a> = (TransformSet, &'a str);

pub fn mistakes(runs: &[Run]) -> Vec<Mistake> {
    let failing: BTreeSet<_> =
        runs.iter().filter(|run| !run.passed()).map(|run| run.case.size()).collect();
    // An overrun leaves the larger sizes untried.
    let cut_short = runs.last().is_some_and(|run| run.case.size() < MAX_SIZE);
    if failing.is_empty() || cut_short {
        return Vec::new();
    }
    let all = answers(runs.iter());
    if let Some(mistake) = all.as_deref().and_then(in_the_output) {
        return vec![mistake];
    }
    if failing.len() == 1 {
        return vec![Mistake::Size(failing)];
    }
    if let Some(mistakes) = all.as_deref().and_then(in_the_tests) {
        return mistakes;
    }
    if (2..=MAX_SIZE).all(|size| failing.contains(&size)) {
        return Vec::new();
    }
    // One odd size, as from a shortcut for N = 1, can hide a plain mistake at all the others.
    if failing.len() > 2 {
        for &odd in &failing {
            let seen = answers(runs.iter().filter(|run| run.case.size() != odd));
            if let Some(others) = seen.as_deref().and_then(in_the_tests) {
                return vec![Mistake::SizeAndOthers(odd, others)];
            }
        }
    }
    vec![Mistake::Size(failing)]
}

/// A crash gives no answer, and so fits only the steps about sizes.
fn answers<'a>(runs: impl Iterator<Item = &'a Run>) -> Option<Vec<Seen<'a>>> {
    runs.map(|run| Some((run.case.matches(), run.outcome.answer()?))).collect()
}

fn in_the_tests(seen: &[Seen]) -> Option<Vec<Mistake>> {
    let single = || in_a_formula(seen).or_else(|| in_the_comparison(seen));
    slips::fewest_slips(seen).or_else(|| Some(vec![single()?]))
}

fn in_the_output(seen: &[Seen]) -> Option<Mistake> {
    let first = seen[0].1;
    if seen.iter().all(|&(_, printed)| printed == first) {
        let is_mute = first.is_empty();
        return Some(if is_mute { Mistake::NoOutput } else { Mistake::Constant(first.into()) });
    }
    if seen.iter().all(|&(matches, printed)| lists_all(matches, printed)) {
        return Some(Mistake::SeveralAnswers);
    }
    let ends_rightly =
        |&(matches, printed): &Seen| printed.ends_with(&Answer::of(matches).to_string());
    let longer = seen.iter().find(|(_, printed)| printed.len() > 1)?;
    seen.iter().all(ends_rightly).then(|| Mistake::Format(longer.1.into()))
}

fn lists_all(matches: TransformSet, printed: &str) -> bool {
    let digits = printed.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b',');
    let mut listed: BTreeSet<_> = digits.map(|digit| digit.wrapping_sub(b'0')).collect();
    // With no `return` after a match, the 7 at the end may be printed as well.
    let has_seven = listed.remove(&7);
    (has_seven || !matches.is_empty())
        && listed == matches.iter().map(|it| Answer::from(it).code()).collect()
}

/// Where the answer depends only on which transforms match, the lone ones show what each test does.
fn in_a_formula(seen: &[Seen]) -> Option<Mistake> {
    let mut by_set = [None; 256];
    for &(matches, printed) in seen {
        if *by_set[usize::from(matches.bits())].get_or_insert(printed) != printed {
            return None;
        }
    }
    let for_no_match = by_set[0]?;
    let (mut misnumbered, mut missed) = (Vec::new(), TransformSet::EMPTY);
    for transform in CANDIDATES {
        let printed = by_set[usize::from(TransformSet::from(transform).bits())]?;
        match number(printed) {
            Some(code) if code == Answer::from(transform).code() => {}
            Some(code @ ..7) if printed != for_no_match => misnumbered.push((transform, code)),
            _ if [for_no_match, "7", ""].contains(&printed) => missed |= transform.into(),
            _ => return None,
        }
    }
    if !misnumbered.is_empty() {
        misnumbered.sort_by_key(|&(_, code)| code);
        return Some(Mistake::WrongFormula(Misnumbering { misnumbered, missed }));
    }
    let instead_of_seven = (for_no_match != "7").then(|| for_no_match.to_owned());
    let never_found = |code| (!missed).iter().all(|found| Answer::from(found).code() != code);
    ((1..7).any(never_found) || instead_of_seven.is_some())
        .then_some(Mistake::AnswerMissed(Missed { transforms: missed, instead_of_seven }))
}

fn in_the_comparison(seen: &[Seen]) -> Option<Mistake> {
    let mut claimed = BTreeSet::new();
    for &(matches, printed) in seen {
        let (right, printed) = (Answer::of(matches).code(), number(printed)?);
        if printed > right {
            return None;
        }
        claimed.extend((right == 7 && printed < 7).then_some(printed));
    }
    (!claimed.is_empty()).then_some(Mistake::PartialComparison(claimed))
}
