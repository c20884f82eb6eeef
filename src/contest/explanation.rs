//! Why a case has its answer, as facts.

use std::fmt;

use super::case::Case;
use crate::{
    Grid,
    Transform::{self, *},
    TransformSet,
    engine::{Point, Size, transform::Steps},
};

/// The eight in the order in which the problem lists them.
pub const CANDIDATES: [Transform; 8] =
    [Rot90Cw, Rot180, Rot270Cw, FlipLr, Transverse, FlipTb, Transpose, Identity];

/// The members of a set, in the problem's order.
pub fn in_order(set: TransformSet) -> impl Iterator<Item = Transform> {
    CANDIDATES.into_iter().filter(move |&transform| set.contains(transform))
}

/// What one transform makes of the first pattern.
pub struct Candidate {
    pub transform: Transform,
    pub pattern: Grid<bool>,
    /// The first cell in which that is not the second pattern, if any.
    pub first_wrong: Option<Point>,
}

impl Candidate {
    pub fn new(case: &Case, transform: Transform) -> Self {
        let difference = crate::difference(transform, case.before(), case.after());
        let first_wrong = difference.and_then(|difference| difference.first_point());
        Self { transform, pattern: crate::apply(transform, case.before()), first_wrong }
    }

    /// As the problem puts it: whether the pattern is mirrored, and how many quarter turns follow.
    pub fn motion(&self) -> (bool, u8) {
        let mirrored = !TransformSet::ROTATIONS.contains(self.transform);
        let turn = if mirrored { FlipLr.then(self.transform) } else { self.transform };
        (mirrored, turn as u8)
    }
}

/// All eight candidates of a case, in the problem's order.
pub fn candidates(case: &Case) -> [Candidate; 8] {
    CANDIDATES.map(|transform| Candidate::new(case, transform))
}

/// The number of the first row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Zero = 0,
    One = 1,
}

impl Base {
    pub fn other(self) -> Self {
        if self == Self::Zero { Self::One } else { Self::Zero }
    }
}

/// Where a transform puts `a[i][j]`. It prints as in `b[j][n-1-i]`.
#[derive(Clone, Copy)]
pub struct Formula(pub Transform, pub Base);

impl Formula {
    /// Where one cell goes, with its numbers put in: `a[0][1] → b[1][3-1-0] = b[1][2]`.
    pub fn worked(self, size: usize, point: Point) -> String {
        let numbered = |Point { x, y }| (y + self.1 as usize, x + self.1 as usize);
        let ((i, j), (row, column)) =
            (numbered(point), numbered(point.after(self.0, Size::square(size))));
        let mut steps = vec![self.with(size, i, j), format!("b[{row}][{column}]")];
        steps.dedup();
        format!("a[{i}][{j}] → {}", steps.join(" = "))
    }

    /// The formula with something else in place of `n`, `i` and `j`.
    fn with<T: fmt::Display>(self, n: T, i: T, j: T) -> String {
        let Steps { transpose, flip_lr, flip_tb } = self.0.steps();
        let (row, column) = if transpose { (j, i) } else { (i, j) };
        let ends = if self.1 == Base::Zero { "-1" } else { "+1" };
        let index =
            |flip, name| if flip { format!("[{n}{ends}-{name}]") } else { format!("[{name}]") };
        format!("b{}{}", index(flip_tb, row), index(flip_lr, column))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with('n', 'i', 'j'))
    }
}

#[cfg(test)]
mod tests;
