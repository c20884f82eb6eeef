//! Cases from any source of bytes.

use std::{
    fmt,
    io::{BufReader, Read},
    iter::{self, FusedIterator},
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{answer::Answer, case::Case, error::ReadError, parser::Parser};

/// Reads a stream of cases, in memory that follows the cells of one.
///
/// Whitespace may stand anywhere or nowhere. Lines may end in LF, CRLF or CR, and text may be
/// UTF-8, or UTF-16 after a byte-order mark. Full-width digits, `＠`, `－`, Unicode's other spaces
/// and a closing Ctrl-Z are understood.
///
/// A case is returned as soon as its last cell has come. Input with no case is an error, and the
/// first error ends the stream. The source needs no buffering.
///
/// ```
/// use gridsym::contest::Reader;
///
/// let input = "1\n@\n@\n1\n@\n-\n".as_bytes();
/// let codes: Result<Vec<_>, _> = Reader::new(input).answers().map(|a| a.map(|a| a.code())).collect();
/// assert_eq!(codes?, [1, 7]);
/// # Ok::<(), gridsym::contest::ReadError>(())
/// ```
pub struct Reader<R>(Parser<BufReader<Decoded<R>>>);

impl<R: Read> Reader<R> {
    /// A reader that refuses patterns of more than 2<sup>28</sup> cells.
    pub fn new(source: R) -> Self {
        Self(Parser::new(buffered(source)))
    }

    /// The answers alone. For cases as the contest has them, this is many times faster than asking each [`Case`] for
    /// its own.
    pub fn answers(mut self) -> impl Iterator<Item = Result<Answer, ReadError>> {
        let (mut batch, mut taken) = (Vec::new(), 0);
        iter::from_fn(move || {
            if taken == batch.len() {
                taken = 0;
                if let Err(error) = self.0.solve_some(&mut batch) {
                    return Some(Err(error));
                }
            }
            batch.get(taken).map(|solved| Ok(Answer::of(solved.matches))).inspect(|_| taken += 1)
        })
    }
}

impl<R> Reader<R> {
    /// Sets the most cells that one pattern may have.
    #[must_use]
    pub fn max_cells(self, max_cells: u64) -> Self {
        Self(self.0.max_cells(max_cells))
    }

    /// If the case just read had lines of uneven length, the first that was not whole rows. Such a
    /// case is probably not what its author meant.
    pub fn uneven_line(&self) -> Option<u64> {
        self.0.uneven_line()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next_case().transpose()
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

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
    Parser::new(BufReader::new(decoded(input.as_ref()))).only_case().map(|case| case.answer())
}

type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// UTF-16 after a byte-order mark comes out as UTF-8, and anything else as it is.
pub fn decoded<R: Read>(source: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The same, read as much at a time as a pipe holds.
pub fn buffered<R: Read>(source: R) -> BufReader<Decoded<R>> {
    BufReader::with_capacity(64 << 10, decoded(source))
}
