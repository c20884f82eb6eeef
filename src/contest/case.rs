//! One input to the problem.

use std::fmt::{self, Write};

use super::answer::Answer;
use crate::{Grid, TransformSet};

/// Two square patterns of one size, in which `@` is `true`.
///
/// It is parsed from any layout that a [`Reader`](super::Reader) takes, and prints in the contest's own.
///
/// ```
/// use gridsym::{Transform, contest::Case};
///
/// let case: Case = "2 @@-- -@-@".parse()?;
/// assert_eq!(case.matches(), [Transform::Rot90Cw, Transform::Transverse].into());
/// assert_eq!(case.to_string(), "2\n@@\n--\n-@\n-@\n");
/// # Ok::<(), gridsym::contest::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub(super) before: Grid<bool>,
    pub(super) after: Grid<bool>,
}

impl Case {
    /// A case, if the patterns are square, of one size, and not empty.
    pub fn new(before: Grid<bool>, after: Grid<bool>) -> Option<Self> {
        let size = before.width();
        let square = size > 0 && [before.height(), after.width(), after.height()] == [size; 3];
        square.then_some(Self { before, after })
    }

    /// The problem's N.
    pub fn size(&self) -> usize {
        self.before.width()
    }

    /// The first pattern.
    pub fn before(&self) -> &Grid<bool> {
        &self.before
    }

    /// The second pattern.
    pub fn after(&self) -> &Grid<bool> {
        &self.after
    }

    /// Every transform that turns the first pattern into the second.
    pub fn matches(&self) -> TransformSet {
        crate::matches(&self.before, &self.after)
    }

    /// What a solution must print.
    pub fn answer(&self) -> Answer {
        Answer::of(self.matches())
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.size())?;
        for pattern in [&self.before, &self.after] {
            for y in 0..self.size() {
                for x in 0..self.size() {
                    f.write_char(if pattern[(x, y)] { '@' } else { '-' })?;
                }
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}
