//! Naming a solution's mistakes from its answers alone.

use std::collections::BTreeSet;

use super::Run;
use crate::{
    Transform::{self, *},
    TransformSet,
    contest::{Answer, suite::MAX_SIZE},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    Constant,
    SeveralAnswers,
    Priority,
    /// The transforms that are never tried.
    IncompleteCombination(TransformSet),
    UnchangedMissed,
    CounterClockwise,
    MirrorAxis,
    PartialComparison,
    /// The sizes with a wrong answer.
    Size(BTreeSet<usize>),
}

impl Mistake {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Constant => "constant",
            Self::SeveralAnswers => "several-answers",
            Self::Priority => "priority",
            Self::IncompleteCombination(_) => "incomplete-combination",
            Self::UnchangedMissed => "unchanged-missed",
            Self::CounterClockwise => "counter-clockwise",
            Self::MirrorAxis => "mirror-axis",
            Self::PartialComparison => "partial-comparison",
            Self::Size(_) => "size",
        }
    }
}

/// The first explanation that fits every answer. A run that was cut short has too few to tell.
pub fn mistakes(runs: &[Run]) -> Vec<Mistake> {
    if runs.iter().all(Run::passed) || runs.iter().any(Run::overran) {
        return Vec::new();
    }
    let answers: Option<Vec<_>> =
        runs.iter().map(|run| Some((run.case.matches(), run.answer()?))).collect();
    answers.and_then(|answers| in_the_logic(&answers)).unwrap_or_else(|| {
        let wrong: BTreeSet<_> =
            runs.iter().filter(|run| !run.passed()).map(|run| run.case.size()).collect();
        let sometimes_right = (2..=MAX_SIZE).any(|size| !wrong.contains(&size));
        Vec::from_iter(sometimes_right.then_some(Mistake::Size(wrong)))
    })
}

fn in_the_logic(answers: &[(TransformSet, &str)]) -> Option<Vec<Mistake>> {
    if answers.iter().all(|(_, got)| *got == answers[0].1) {
        return Some(vec![Mistake::Constant]);
    }
    if answers.iter().all(|&(matches, got)| lists_all(matches, got)) {
        return Some(vec![Mistake::SeveralAnswers]);
    }
    let fits = |mistakes: &Vec<Mistake>| {
        answers.iter().all(|&(matches, got)| predicts(mistakes, matches, got))
    };
    combinations().filter(fits).min_by_key(Vec::len).or_else(|| {
        let numbers =
            answers.iter().map(|&(matches, got)| (Answer::of(matches).code(), number(got)));
        let mut wrong = numbers.filter(|&(right, got)| got != Some(right));
        let too_small = wrong.clone().all(|(right, got)| got.is_some_and(|got| got < right));
        (too_small && wrong.any(|(right, _)| right == 7)).then(|| vec![Mistake::PartialComparison])
    })
}

pub fn number(got: &str) -> Option<u8> {
    if let &[digit @ b'1'..=b'7'] = got.as_bytes() { Some(digit - b'0') } else { None }
}

/// The numbers that apply if each transform has this one: 7, where none matches.
fn applying(matches: TransformSet, code: impl Fn(Transform) -> u8) -> BTreeSet<u8> {
    if matches.is_empty() { [7].into() } else { matches.iter().map(code).collect() }
}

fn lists_all(matches: TransformSet, got: &str) -> bool {
    let printed = got.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b',');
    let printed: BTreeSet<_> = printed.map(|digit| digit.wrapping_sub(b'0')).collect();
    printed == applying(matches, |transform| Answer::from(transform).code())
}

/// Every choice among the five mistakes that bend the rule itself.
fn combinations() -> impl Iterator<Item = Vec<Mistake>> {
    (0..16_u8).flat_map(|chosen| {
        let has = move |bit: u8| chosen >> bit & 1 == 1;
        // To a solution with the wrong mirror, the left-right flip is one of the three.
        let three =
            TransformSet::from([if has(3) { FlipLr } else { FlipTb }, Transpose, Transverse]);
        let subsets = (0..=u8::MAX).map(TransformSet::from_bits);
        subsets.filter(move |&it| (it - three).is_empty() && it != three).map(move |untried| {
            let choices = [
                (has(0), Mistake::Priority),
                (!untried.is_empty(), Mistake::IncompleteCombination(untried)),
                (has(1), Mistake::UnchangedMissed),
                (has(2), Mistake::CounterClockwise),
                (has(3), Mistake::MirrorAxis),
            ];
            choices.into_iter().filter_map(|(made, mistake)| made.then_some(mistake)).collect()
        })
    })
}

/// Whether a solution with just these mistakes could print `got`.
fn predicts(mistakes: &[Mistake], matches: TransformSet, got: &str) -> bool {
    let made = |mistake| mistakes.contains(&mistake);
    let seen = mistakes.iter().fold(matches, |seen, mistake| match mistake {
        Mistake::IncompleteCombination(untried) => seen - *untried,
        _ => seen,
    });
    let numbers = applying(seen, |transform| {
        let taken_for = match transform {
            Rot90Cw | Rot270Cw if made(Mistake::CounterClockwise) => transform.inverse(),
            FlipLr | FlipTb if made(Mistake::MirrorAxis) => transform.then(Rot180),
            _ => transform,
        };
        Answer::from(taken_for).code()
    });
    if made(Mistake::UnchangedMissed) && numbers == [6].into() {
        got != "6"
    } else if made(Mistake::Priority) {
        number(got).is_some_and(|got| numbers.contains(&got))
    } else {
        number(got) == numbers.first().copied()
    }
}

#[cfg(test)]
mod tests {
    use std::process::ExitStatus;

    use super::{Mistake::*, *};
    use crate::{
        cli::judge::process::Ending,
        contest::{Case, suite::suite},
        orient::compare::difference,
    };

    fn diagnose<T: ToString>(solution: impl Fn(&Case) -> T) -> Vec<Mistake> {
        let run = |case| {
            let got = solution(&case).to_string();
            Run {
                case,
                ending: Ending::Exited(ExitStatus::default()),
                got,
                complaint: String::new(),
            }
        };
        mistakes(&suite().into_iter().map(run).collect::<Vec<_>>())
    }

    /// A solution that prints the number of the first of `checks` that matches.
    fn checking(checks: &[(u8, Transform)]) -> Vec<Mistake> {
        diagnose(|case| {
            checks.iter().find(|check| case.matches().contains(check.1)).map_or(7, |it| it.0)
        })
    }

    const RIGHT: [(u8, Transform); 8] = [
        (1, Rot90Cw),
        (2, Rot180),
        (3, Rot270Cw),
        (4, FlipLr),
        (5, FlipTb),
        (5, Transpose),
        (5, Transverse),
        (6, Identity),
    ];

    fn exchanging(a: usize, b: usize) -> [(u8, Transform); 8] {
        let mut checks = RIGHT;
        (checks[a].1, checks[b].1) = (RIGHT[b].1, RIGHT[a].1);
        checks
    }

    #[test]
    fn each_slip_in_the_rule_is_named() {
        assert_eq!(checking(&RIGHT), []);
        assert_eq!(checking(&[&RIGHT[7..], &RIGHT[..7]].concat()), [Priority]);
        assert_eq!(
            checking(&[&RIGHT[..6], &RIGHT[7..]].concat()),
            [IncompleteCombination(Transverse.into())]
        );
        assert_eq!(checking(&RIGHT[..7]), [UnchangedMissed]);
        assert_eq!(checking(&exchanging(0, 2)), [CounterClockwise]);
        assert_eq!(checking(&exchanging(3, 4)), [MirrorAxis]);
    }

    #[test]
    fn slips_are_named_together() {
        let mut checks = exchanging(3, 4).to_vec();
        checks.retain(|check| ![FlipLr, Transpose, Identity].contains(&check.1));
        checks.reverse();
        let untried = IncompleteCombination([FlipLr, Transpose].into());
        assert_eq!(checking(&checks), [Priority, untried, UnchangedMissed, MirrorAxis]);
    }

    #[test]
    fn other_mistakes_are_named() {
        assert_eq!(diagnose(|_| ""), [Constant]);
        let every = |case: &Case| match case.matches() {
            TransformSet::EMPTY => "7".into(),
            matches => {
                matches.iter().map(|it| format!("{}\n", Answer::from(it))).collect::<String>()
            }
        };
        assert_eq!(diagnose(every), [SeveralAnswers]);
        let lenient = |case: &Case| {
            let (before, after) = (case.before().view().plane, case.after().view().plane);
            let nearly = |&it: &Transform| difference(it, &before, &after, |_| ()).differing < 2;
            Answer::of(Transform::ALL.into_iter().filter(nearly).collect())
        };
        assert_eq!(diagnose(lenient), [PartialComparison]);
        assert_eq!(
            diagnose(|case| if case.size() == 10 { 7 } else { case.answer().code() }),
            [Size([10].into())]
        );
    }

    #[test]
    fn nothing_is_named_where_nothing_fits() {
        assert_eq!(diagnose(|case| format!("Answer: {}", case.answer())), []);
        assert_eq!(checking(&exchanging(1, 3)), []);
    }
}
