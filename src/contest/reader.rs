//! From digits and cells to cases.

use std::{
    fmt,
    io::Read,
    iter::{self, FusedIterator},
};

use super::{
    Answer, Case,
    buffer::{CAPACITY, Refill},
    error::{Fault, OddLine, Place, ReadError, Shortfall},
    scanner::{Scanner, Token},
};
use crate::{Grid, kernel::Solved};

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
pub struct Reader<R> {
    scanner: Scanner<R>,
    max_cells: u64,
    started: bool,
    failed: bool,
    uneven_line: Option<u64>,
}

impl<R: Read> Reader<R> {
    /// A reader that refuses patterns of more than 2<sup>28</sup> cells.
    pub fn new(source: R) -> Self {
        Self::over(CAPACITY, source)
    }

    /// The answers alone. For small cases laid out a row a line, this is many times faster than
    /// asking each [`Case`] for its own.
    pub fn answers(mut self) -> impl Iterator<Item = Result<Answer, ReadError>> {
        let (mut batch, mut taken) = (Vec::new(), 0);
        iter::from_fn(move || {
            if taken == batch.len() {
                taken = 0;
                if let Err(error) = self.solve_some(&mut batch) {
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
        Self { max_cells, ..self }
    }

    /// If the case just read had lines of uneven length, the first that was not whole rows. Such a
    /// case is probably not what its author meant.
    pub fn uneven_line(&self) -> Option<u64> {
        self.uneven_line
    }
}

impl<R: Refill> Reader<R> {
    pub(crate) fn over(capacity: usize, source: R) -> Self {
        let scanner = Scanner::new(capacity, source);
        Self {
            scanner,
            max_cells: crate::MAX_CELLS,
            started: false,
            failed: false,
            uneven_line: None,
        }
    }

    pub(crate) fn source_mut(&mut self) -> &mut R {
        &mut self.scanner.source
    }

    /// Replaces `batch` with the next cases, solved: one at least, until the end.
    pub(crate) fn solve_some(&mut self, batch: &mut Vec<Solved>) -> Result<(), ReadError> {
        batch.clear();
        self.unless_failed(|reader| {
            reader.scanner.solve_clean_cases(reader.max_size(), batch)?;
            if batch.is_empty() {
                let solve =
                    |case: Case| Solved { size: case.size() as u32, matches: case.matches() };
                batch.extend(reader.read_case()?.map(solve));
            } else {
                (reader.started, reader.uneven_line) = (true, None);
            }
            Ok(())
        })
    }

    pub(crate) fn next_case(&mut self) -> Result<Option<Case>, ReadError> {
        self.unless_failed(Self::read_case)
    }

    /// For a reader that has read nothing yet.
    pub(crate) fn first_case(&mut self) -> Result<Case, ReadError> {
        self.next_case().transpose().expect("input with no case is an error")
    }

    pub(crate) fn expect_end(&mut self) -> Result<(), ReadError> {
        match self.scanner.peek()? {
            Token::End => Ok(()),
            _ => Err(Fault::Trailing.at(self.scanner.place())),
        }
    }

    fn unless_failed<T: Default>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        if self.failed { Ok(T::default()) } else { read(self).inspect_err(|_| self.failed = true) }
    }

    fn max_size(&self) -> usize {
        self.max_cells.isqrt() as usize
    }

    fn read_case(&mut self) -> Result<Option<Case>, ReadError> {
        let Some(size) = self.read_size()? else { return Ok(None) };
        let mut lines = Lines::new(size, self.scanner.place());
        let before = self.read_pattern(size, &mut lines)?;
        let after = self.read_pattern(size, &mut lines)?;
        lines.close_line();
        self.uneven_line = lines.odd.filter(|_| lines.uneven).map(|odd| odd.end.line);
        self.started = true;
        Ok(Some(Case { before, after }))
    }

    /// The digits on one line.
    fn read_size(&mut self) -> Result<Option<usize>, ReadError> {
        let first = self.scanner.peek()?;
        let start = self.scanner.place();
        let symbol = if first == Token::Cell(true) { '@' } else { '-' };
        match (first, self.started) {
            (Token::End, true) => return Ok(None),
            (Token::End, false) => return Err(Fault::Empty.at(start)),
            (Token::Cell(_), true) => return Err(Fault::Surplus(symbol).at(start)),
            (Token::Cell(_), false) => return Err(Fault::NoSize(symbol).at(start)),
            (Token::Digit(_), _) => {}
        }
        let mut size = 0_usize;
        while let Token::Digit(digit) = self.scanner.peek()?
            && self.scanner.place().line == start.line
        {
            size = size.saturating_mul(10).saturating_add(digit.into());
            if size > self.max_size() {
                return Err(Fault::TooLarge(self.max_cells).at(start));
            }
            self.scanner.advance();
        }
        if size == 0 { Err(Fault::Zero.at(start)) } else { Ok(Some(size)) }
    }

    fn read_pattern(&mut self, size: usize, lines: &mut Lines) -> Result<Grid<bool>, ReadError> {
        // It grows with the cells that come, whatever size was declared.
        let mut bytes = Vec::with_capacity(32);
        for _ in 0..size {
            for left in (0..size).step_by(8) {
                let mut byte = 0;
                for x in 0..(size - left).min(8) {
                    match self.scanner.peek()? {
                        Token::Cell(marked) => byte |= u8::from(marked) << (7 - x),
                        other => return Err(lines.shortfall(other, self.scanner.place())),
                    }
                    self.scanner.advance();
                    lines.count_cell(self.scanner.place());
                }
                bytes.push(byte);
            }
        }
        Ok(Grid::from_units(bytes, size, size))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_case().transpose()
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("max_cells", &self.max_cells).finish_non_exhaustive()
    }
}

/// How the cells of one case fall into lines. The layout is free, but a line that is not whole
/// rows is where to look for a slip.
struct Lines {
    size: usize,
    /// Just after the last cell so far.
    end: Place,
    on_this_line: u64,
    on_first_line: Option<u64>,
    on_earlier_lines: u64,
    uneven: bool,
    odd: Option<OddLine>,
}

impl Lines {
    fn new(size: usize, end: Place) -> Self {
        Self {
            size,
            end,
            on_this_line: 0,
            on_first_line: None,
            on_earlier_lines: 0,
            uneven: false,
            odd: None,
        }
    }

    #[inline]
    fn count_cell(&mut self, end: Place) {
        if end.line != self.end.line {
            self.close_line();
        }
        self.end = end;
        self.on_this_line += 1;
    }

    fn close_line(&mut self) {
        let cells = std::mem::take(&mut self.on_this_line);
        self.on_earlier_lines += cells;
        self.uneven |= cells != *self.on_first_line.get_or_insert(cells);
        if self.odd.is_none() && !cells.is_multiple_of(self.size as u64) {
            self.odd = Some(OddLine { end: self.end, cells, size: self.size });
        }
    }

    #[cold]
    fn shortfall(&mut self, found: Token, place: Place) -> ReadError {
        self.close_line();
        let at_end = found == Token::End;
        let shortfall = Shortfall { size: self.size, read: self.on_earlier_lines, at_end };
        // A digit amid cells is itself the slip; the line that it cuts short is not.
        match self.odd.filter(|odd| at_end || odd.end.line < place.line) {
            Some(odd) => Fault::ShortAfterOddLine(odd, shortfall).at(odd.end),
            None => Fault::Short(shortfall).at(if at_end { self.end } else { place }),
        }
    }
}
