//! What can be told about a wrong solution from its answers.

use std::collections::BTreeSet;

use crate::{Transform, TransformSet, contest::Answer, judge::runs::Run};

/// Each holds what was seen, for the sentence about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// It is right only with CRLF.
    LineEnds,
    NoOutput,
    Constant(String),
    SeveralAnswers,
    /// What it printed for some case, with something before the digit.
    Format(String),
    /// The sizes at which it fails.
    Size(BTreeSet<usize>),
    /// It has these other mistakes, and at one size it fails in a way that they do not explain.
    SizeAndOthers(usize, Vec<Mistake>),
    /// In a case where several numbers applied, it did not print the smallest.
    Priority {
        right: u8,
        printed: u8,
    },
    /// The transforms that are never tried.
    IncompleteCombination(TransformSet),
    UnchangedMissed,
    CounterClockwise,
    MirrorAxis,
    WrongFormula(Misnumbering),
    AnswerMissed(Missed),
    /// The numbers that it prints where nothing matches.
    PartialComparison(BTreeSet<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misnumbering {
    /// The transforms that get another's number when they alone match, from the smallest number up.
    pub misnumbered: Vec<(Transform, u8)>,
    /// The transforms that it never recognises.
    pub missed: TransformSet,
}

impl Misnumbering {
    /// The number of the first test that is wrong, and a transform that shows it. Later tests are
    /// often built on that one, and come right with it.
    pub fn first_wrong_test(&self) -> (u8, Transform) {
        let right = |transform| Answer::from(transform).code();
        let accepted = self.misnumbered.iter().map(|&(transform, code)| (code, transform));
        let overlooked = self.misnumbered.iter().map(|it| it.0).chain(self.missed);
        let wrong = accepted.chain(overlooked.map(|transform| (right(transform), transform)));
        wrong.min_by_key(|&(code, _)| code).expect("at least one is misnumbered")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missed {
    /// The transforms that it never recognises.
    pub transforms: TransformSet,
    /// What it prints where nothing matches, if that is not 7.
    pub instead_of_seven: Option<String>,
}

/// What some transforms have in common, and the others do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shared {
    Mirror,
    /// A turn, after the mirror or not. The half turn may have a formula of its own.
    Turn,
    SizeInFormula,
}

impl Missed {
    pub fn shared(&self) -> Option<Shared> {
        use Transform::*;
        let kinds = [
            (!TransformSet::ROTATIONS, Shared::Mirror),
            (!TransformSet::from([Identity, FlipLr]), Shared::Turn),
            (!TransformSet::FLIPS, Shared::Turn),
            (!TransformSet::from([Identity, Transpose]), Shared::SizeInFormula),
        ];
        kinds.into_iter().find(|(set, _)| *set == self.transforms).map(|(_, shared)| shared)
    }
}

impl Mistake {
    pub fn name(&self) -> &'static str {
        match self {
            Self::LineEnds => "line-ends",
            Self::NoOutput => "no-output",
            Self::Constant(_) => "constant",
            Self::SeveralAnswers => "several-answers",
            Self::Format(_) => "format",
            Self::Size(_) | Self::SizeAndOthers(..) => "size",
            Self::Priority { .. } => "priority",
            Self::IncompleteCombination(_) => "incomplete-combination",
            Self::UnchangedMissed => "unchanged-missed",
            Self::CounterClockwise => "counter-clockwise",
            Self::MirrorAxis => "mirror-axis",
            Self::WrongFormula(_) => "wrong-formula",
            Self::AnswerMissed(_) => "answer-missed",
            Self::PartialComparison(_) => "partial-comparison",
        }
    }

    pub fn is_about_ties(&self) -> bool {
        match self {
            Self::SizeAndOthers(_, others) => others[0].is_about_ties(),
            _ => matches!(self, Self::Priority { .. } | Self::SeveralAnswers),
        }
    }

    /// Whether a failed run is one that the sentence about this mistake speaks of.
    pub fn is_shown_by(&self, run: &Run) -> bool {
        let (matches, answer) = (run.case.matches(), run.case.answer());
        let has_only = |set: TransformSet| !matches.is_empty() && (matches - set).is_empty();
        match self {
            Self::SizeAndOthers(size, others) => {
                run.case.size() != *size && others[0].is_shown_by(run)
            }
            Self::Priority { right, printed } => {
                answer.code() == *right && run.number() == Some(*printed)
            }
            Self::IncompleteCombination(untried) => has_only(*untried),
            Self::UnchangedMissed => has_only(Transform::Identity.into()),
            Self::CounterClockwise => has_only([Transform::Rot90Cw, Transform::Rot270Cw].into()),
            Self::MirrorAxis => has_only(Transform::FlipTb.into()),
            Self::WrongFormula(wrong) => has_only(wrong.first_wrong_test().1.into()),
            Self::AnswerMissed(missed) if !missed.transforms.is_empty() => {
                has_only(missed.transforms)
            }
            _ => true,
        }
    }

    /// Whether it describes only a symptom, which a memory error or the like could be behind.
    pub fn is_a_symptom(&self) -> bool {
        use Mistake::*;
        matches!(self, NoOutput | Constant(_) | Size(_) | PartialComparison(_))
    }
}
