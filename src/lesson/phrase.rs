//! Everything that there is to say about a case. Each language matches on all of it.

use crate::{Transform, TransformSet};

#[derive(Clone, Copy)]
pub enum Phrase {
    Before,
    After,
    TooLargeToDraw,
    /// A transform's number, and the problem's words for it.
    Title(Transform),
    Matches,
    FirstWrong((usize, usize)),
    CountedFrom(crate::contest::explanation::Base),
    /// How to read the candidates of a case of this size.
    Guide(usize),
    /// Where the formula of a quarter turn comes from: a question, and its answer.
    WhyThisFormula,
    Derivation,
    /// Why the answer wins, where these transforms match.
    Reason(TransformSet),
}
