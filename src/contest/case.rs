//! One input to the problem.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use super::{Answer, ReadError, Reader, buffer::CAPACITY};
use crate::{Grid, TransformSet};

/// Two square patterns of one size, in which `@` is `true`.
///
/// It is parsed from any layout that a [`Reader`] takes, and prints in the contest's own.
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

    pub(super) fn parse(input: &[u8]) -> Result<Self, ReadError> {
        let mut reader = Reader::over(input.len().min(CAPACITY), input);
        let case = reader.first_case()?;
        reader.expect_end().map(|()| case)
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

impl FromStr for Case {
    type Err = ReadError;

    fn from_str(input: &str) -> Result<Self, ReadError> {
        Self::parse(input.as_bytes())
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.size())?;
        for pattern in [&self.before, &self.after] {
            for y in 0..self.size() {
                for x in 0..self.size() {
                    f.write_char(if pattern.get(x, y) == Some(true) { '@' } else { '-' })?;
                }
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}
