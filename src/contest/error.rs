//! What can be wrong with contest input, and how to say it.

use std::{fmt, io};

/// Input that could not be read as a case. It prints as the place and the cause.
///
/// ```
/// use gridsym::contest::{ReadErrorKind, solve};
///
/// let error = solve("1\n@\nx\n").unwrap_err();
/// assert_eq!((error.kind(), error.line(), error.column()), (ReadErrorKind::Symbol, 3, 1));
/// assert_eq!(error.to_string(), "line 3, column 1: 'x' is neither '@' nor '-'");
/// ```
#[derive(Debug)]
pub struct ReadError(Box<(Place, Fault)>);

/// The sorts of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The source failed. Its error is the [`source`](std::error::Error::source).
    Io,
    /// The bytes are not UTF-8, nor UTF-16 after a byte-order mark.
    Encoding,
    /// A character has no place in a case.
    Symbol,
    /// There is no size of 1 or more where a case should start.
    Size,
    /// The size is over the reader's limit.
    TooLarge,
    /// A case has too few cells.
    Incomplete,
    /// Something follows what should be the only case.
    Trailing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub line: u64,
    pub column: u64,
}

/// A line whose cells are not whole rows.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this line has {cells} cell{}, but a row has {size}", if *cells == 1 { "" } else { "s" })]
pub(crate) struct OddLine {
    /// Just after its last cell.
    pub end: Place,
    pub cells: u64,
    pub size: usize,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the input cannot be read")]
    Io(io::Error),
    #[error("this is not UTF-8 text, nor UTF-16 with a byte-order mark; save it as UTF-8")]
    Encoding,
    #[error("{0:?} is neither '@' nor '-'")]
    Symbol(char),
    #[error("{0:?} is a long dash, which web pages print for '--' or '---'; type the hyphens")]
    LongDash(char),
    #[error("more follows this Ctrl-Z, which marks the end of a file")]
    AfterCtrlZ,
    #[error("the input is empty; a case starts with its size, N")]
    Empty,
    #[error("a case starts with its size, a whole number of 1 or more, not with {0:?}")]
    NoSize(char),
    #[error("the case before is complete, so a new size should stand here, not {0:?}")]
    Surplus(char),
    #[error("the size is 0, but must be 1 or more")]
    Zero,
    #[error("a pattern of this size is over the limit of {0} cells")]
    TooLarge(u64),
    #[error(transparent)]
    Short(Shortfall),
    #[error("{0}, and {1}")]
    ShortAfterOddLine(OddLine, Shortfall),
    #[error("more follows the case")]
    Trailing,
}

#[derive(Debug, thiserror::Error)]
#[error("{} after {read} of the {} cells of two {size}×{size} patterns",
    if *at_end { "the input ends" } else { "a number comes" }, 2 * (*size as u128).pow(2))]
pub(crate) struct Shortfall {
    pub size: usize,
    pub read: u64,
    pub at_end: bool,
}

impl Fault {
    pub fn at(self, place: Place) -> ReadError {
        ReadError(Box::new((place, self)))
    }
}

impl ReadError {
    /// What sort of fault it is.
    pub fn kind(&self) -> ReadErrorKind {
        match self.fault() {
            Fault::Io(_) => ReadErrorKind::Io,
            Fault::Encoding => ReadErrorKind::Encoding,
            Fault::Symbol(_) | Fault::LongDash(_) | Fault::AfterCtrlZ => ReadErrorKind::Symbol,
            Fault::Empty | Fault::NoSize(_) | Fault::Surplus(_) | Fault::Zero => {
                ReadErrorKind::Size
            }
            Fault::TooLarge(_) => ReadErrorKind::TooLarge,
            Fault::Short(_) | Fault::ShortAfterOddLine(..) => ReadErrorKind::Incomplete,
            Fault::Trailing => ReadErrorKind::Trailing,
        }
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> u64 {
        self.0.0.line
    }

    /// The column of the fault, in characters from 1.
    pub fn column(&self) -> u64 {
        self.0.0.column
    }

    pub(crate) fn fault(&self) -> &Fault {
        &self.0.1
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line(), self.column(), self.fault())
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Fault::Io(error) = self.fault() { Some(error) } else { None }
    }
}
