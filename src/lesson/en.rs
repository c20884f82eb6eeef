//! The lesson in English.

use super::{english::list, phrase::Phrase};
use crate::{
    Transform::{self, *},
    TransformSet,
    contest::{Answer, explanation::in_order},
};

pub fn say(phrase: Phrase) -> String {
    match phrase {
        Phrase::Before => "before (a)".into(),
        Phrase::After => "after (b)".into(),
        Phrase::TooLargeToDraw => "(too large to draw)".into(),
        Phrase::Title(transform) => format!("{}: {}", Answer::from(transform), wording(transform)),
        Phrase::Matches => "matches".into(),
        Phrase::FirstWrong((x, y)) => format!("wrong: row {}, column {}", y + 1, x + 1),
        Phrase::CountedFrom(base) => format!("{}-based", base as u8),
        Phrase::Guide(size) => format!(
            "Here n = {size}. Each candidate below moves a[i][j], in row i and column j, to the place \
             in its formula. It matches if the result is b. Its first wrong cell is in [brackets], \
             with rows and columns counted from 1."
        ),
        Phrase::WhyThisFormula => {
            "Why b[j][n-1-i]? Turn the page a quarter clockwise, and watch the top row:".into()
        }
        Phrase::Derivation => "Row i stands up as the i-th column from the right, which is column \
            n-1-i. Its j-th cell is now the j-th from the top, in row j. Turn twice for 180°."
            .into(),
        Phrase::Reason(matches) => reason(matches),
    }
}

/// A transform in the problem's words.
fn wording(transform: Transform) -> &'static str {
    match transform {
        Rot90Cw => "90° clockwise",
        Rot180 => "180°",
        Rot270Cw => "270° clockwise",
        FlipLr => "mirror",
        Transverse => "mirror, then 90°",
        FlipTb => "mirror, then 180°",
        Transpose => "mirror, then 270°",
        Identity => "unchanged",
    }
}

fn reason(matches: TransformSet) -> String {
    let answer = Answer::of(matches);
    let numbered = |transform| format!("{} ({})", Answer::from(transform), wording(transform));
    let fitting = list(in_order(matches).map(numbered), "and");
    match matches.len() {
        0 => "None of the eight matches, so the answer is 7.".into(),
        1 => format!("Only {fitting} matches, so the answer is {answer}."),
        8 => format!("All eight match. The smallest number wins, so the answer is {answer}."),
        _ => format!("{fitting} match. The smallest number wins, so the answer is {answer}."),
    }
}
