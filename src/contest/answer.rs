//! The seven answers, and the rule that picks one.

use std::fmt;

use crate::{Transform, TransformSet};

/// An answer to the problem. It prints as its number, and sorts by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Answer {
    /// 1: turned 90° clockwise.
    Rot90 = 1,
    /// 2: turned 180°.
    Rot180,
    /// 3: turned 270° clockwise.
    Rot270,
    /// 4: mirrored left to right.
    Mirror,
    /// 5: mirrored, then turned as in 1, 2 or 3.
    Combination,
    /// 6: unchanged.
    Unchanged,
    /// 7: none of these.
    Invalid,
}

impl Answer {
    /// The smallest answer that any of `matches` has.
    ///
    /// ```
    /// use gridsym::{Transform::{FlipTb, Identity}, TransformSet, contest::Answer};
    ///
    /// assert_eq!(Answer::of([Identity, FlipTb].into()).code(), 5);
    /// assert_eq!(Answer::of(TransformSet::EMPTY).code(), 7);
    /// ```
    pub const fn of(matches: TransformSet) -> Self {
        use Answer::*;
        const BY_RANK: [Answer; 9] = [
            Rot90,
            Rot180,
            Rot270,
            Mirror,
            Combination,
            Combination,
            Combination,
            Unchanged,
            Invalid,
        ];
        // Transforms are in the problem's order already, but for the identity, which goes last.
        BY_RANK[matches.bits().rotate_right(1).trailing_zeros() as usize]
    }

    /// The number, 1 to 7.
    pub const fn code(self) -> u8 {
        self as u8
    }
}

/// The answer where this transform alone matches.
impl From<Transform> for Answer {
    fn from(transform: Transform) -> Self {
        Self::of(transform.into())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.code().fmt(f)
    }
}
