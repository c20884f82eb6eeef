//! The five slips that bend the rule itself, found by trying every combination on the answers.

use super::mistake::Mistake;
use crate::{
    Transform::{self, *},
    TransformSet,
    contest::Answer,
    judge::runs::number,
};

/// A solution that compares rightly, but has these slips in its eight tests.
#[derive(Clone, Copy)]
struct Slips {
    order: Order,
    untried: TransformSet,
    unchanged_missed: bool,
    counter_clockwise: bool,
    mirror_axis: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    /// The tests go by the numbers that they print, so that only a formula is wrong.
    AsPrinted,
    /// The tests go by the numbers that they ought to print, so that only those numbers are wrong.
    AsDue,
    Any,
}

/// The fewest slips that predict what was printed for each set of matching transforms.
pub fn fewest_slips(seen: &[(TransformSet, &str)]) -> Option<Vec<Mistake>> {
    let mut fitting = Vec::new();
    for chosen in 0..24 {
        let order = [Order::AsPrinted, Order::AsDue, Order::Any][chosen / 8];
        let [unchanged_missed, counter_clockwise, mirror_axis] =
            [0, 1, 2].map(|bit| chosen >> bit & 1 == 1);
        // To a solution with the wrong mirror, the left-right flip is one of the three of 5.
        let three =
            TransformSet::from([if mirror_axis { FlipLr } else { FlipTb }, Transpose, Transverse]);
        for untried in (0..=u8::MAX).map(TransformSet::from_bits) {
            let slips = Slips { order, untried, unchanged_missed, counter_clockwise, mirror_axis };
            if (untried - three).is_empty() && untried != three && slips.predict(seen) {
                fitting.push(slips.mistakes(seen));
            }
        }
    }
    fitting.into_iter().min_by_key(Vec::len)
}

impl Slips {
    /// The number that the solution's test of `transform` prints.
    fn code(self, transform: Transform) -> u8 {
        let taken_for = match transform {
            Rot90Cw | Rot270Cw if self.counter_clockwise => transform.inverse(),
            FlipLr | FlipTb if self.mirror_axis => transform.then(Rot180),
            _ => transform,
        };
        Answer::from(taken_for).code()
    }

    fn tests(self) -> TransformSet {
        if self.unchanged_missed { !self.untried - Identity.into() } else { !self.untried }
    }

    /// The smallest number among the tests that succeed.
    fn smallest(self, matches: TransformSet) -> Option<u8> {
        (matches & self.tests()).iter().map(|test| self.code(test)).min()
    }

    fn predict(self, seen: &[(TransformSet, &str)]) -> bool {
        let mut undecided = seen.to_vec();
        if self.order == Order::Any {
            // A test can come next if it gives what was printed wherever it is the first to
            // succeed. Taking any such test never rules out an order that would have fitted.
            let mut tests = self.tests();
            while let Some(next) = tests.iter().find(|&test| {
                undecided.iter().all(|&(matches, printed)| {
                    !matches.contains(test) || number(printed) == Some(self.code(test))
                })
            }) {
                tests -= next.into();
                undecided.retain(|(matches, _)| !matches.contains(next));
            }
            if !tests.is_empty() {
                return false;
            }
        }
        undecided.iter().all(|&(matches, printed)| match self.smallest(matches) {
            Some(_) if self.order == Order::AsDue => {
                let succeeding = matches & self.tests();
                let is_first = |&test: &Transform| Answer::from(test) == Answer::of(succeeding);
                let mut firsts = succeeding.iter().filter(is_first);
                firsts.any(|test| number(printed) == Some(self.code(test)))
            }
            Some(code) => number(printed) == Some(code),
            None if matches.contains(Identity) => printed != "6",
            None => printed == "7",
        })
    }

    fn mistakes(self, seen: &[(TransformSet, &str)]) -> Vec<Mistake> {
        let out_of_order = seen.iter().filter_map(|&(matches, printed)| {
            let (right, printed) = (Answer::of(matches).code(), number(printed)?);
            let is_out_of_order = self.smallest(matches)? != printed && right != printed;
            // A number that does not fit at all would show another of the slips too.
            let is_unfit = matches.iter().all(|it| Answer::from(it).code() != printed);
            is_out_of_order.then_some((is_unfit, matches.len(), right, printed))
        });
        let plainest = out_of_order.min().filter(|_| self.order == Order::Any);
        let mistakes = [
            plainest.map(|(_, _, right, printed)| Mistake::Priority { right, printed }),
            (!self.untried.is_empty()).then_some(Mistake::IncompleteCombination(self.untried)),
            self.unchanged_missed.then_some(Mistake::UnchangedMissed),
            self.counter_clockwise.then_some(Mistake::CounterClockwise),
            self.mirror_axis.then_some(Mistake::MirrorAxis),
        ];
        mistakes.into_iter().flatten().collect()
    }
}
