//! What can be told about a wrong solution from its answers.

use std::collections::BTreeSet;

use crate::{Transform, TransformSet};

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
    /// Where both numbers applied, it printed the larger.
    Priority {
        right: u8,
        printed: u8,
    },
    /// The transforms that are never tried.
    IncompleteCombination(TransformSet),
    UnchangedMissed,
    CounterClockwise,
    MirrorAxis,
    /// Transforms that get another's number when they alone match, and those that are never found.
    WrongFormula {
        misnumbered: Vec<(Transform, u8)>,
        missed: TransformSet,
    },
    AnswerMissed(Missed),
    /// The numbers that it prints where nothing matches.
    PartialComparison(BTreeSet<u8>),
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
    /// A turn, after the mirror or not.
    Turn,
    /// A turn by 90° or 270°.
    QuarterTurn,
    SizeInFormula,
}

impl Missed {
    pub fn shared(&self) -> Option<Shared> {
        use Transform::*;
        let kinds = [
            (!TransformSet::ROTATIONS, Shared::Mirror),
            (!TransformSet::from([Identity, FlipLr]), Shared::Turn),
            (!TransformSet::FLIPS, Shared::QuarterTurn),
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
            Self::Size(_) => "size",
            Self::Priority { .. } => "priority",
            Self::IncompleteCombination(_) => "incomplete-combination",
            Self::UnchangedMissed => "unchanged-missed",
            Self::CounterClockwise => "counter-clockwise",
            Self::MirrorAxis => "mirror-axis",
            Self::WrongFormula { .. } => "wrong-formula",
            Self::AnswerMissed(_) => "answer-missed",
            Self::PartialComparison(_) => "partial-comparison",
        }
    }

    pub(super) fn is_about_ties(&self) -> bool {
        matches!(self, Self::Priority { .. } | Self::SeveralAnswers)
    }

    /// Whether it describes only a symptom, which a memory error or the like could be behind.
    pub(super) fn is_a_symptom(&self) -> bool {
        matches!(
            self,
            Self::NoOutput | Self::Constant(_) | Self::Size(_) | Self::PartialComparison(_)
        )
    }
}
