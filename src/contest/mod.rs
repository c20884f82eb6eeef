//! The contest problem "Transformations" (USACO Training, Luogu P1205).
//!
//! A [`Case`] is a size N and two N×N patterns of `@` and `-`. Its [`Answer`] is the smallest of
//! seven numbers that applies. [`solve`] answers one case, and a [`Reader`] a stream of them.

mod answer;
pub(crate) mod buffer;
mod case;
mod error;
mod reader;
mod scanner;
pub(crate) mod suite;
#[cfg(test)]
mod tests;

pub use answer::Answer;
pub use case::Case;
pub use error::{ReadError, ReadErrorKind};
pub use reader::Reader;

/// Answers the one case in `input`, which may be laid out in any way that a [`Reader`] takes.
///
/// ```
/// use gridsym::contest::{Answer, solve};
///
/// // This pattern is unchanged, but a quarter turn fits too, and 1 is smaller than 6.
/// assert_eq!(solve("2  @@ @@  @@ @@")?, Answer::Rot90);
/// # Ok::<(), gridsym::contest::ReadError>(())
/// ```
///
/// # Errors
///
/// If `input` is not a case, or holds more than one.
pub fn solve(input: impl AsRef<[u8]>) -> Result<Answer, ReadError> {
    Case::parse(input.as_ref()).map(|case| case.answer())
}
