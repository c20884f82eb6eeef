//! From digits and cells to cases.

use std::{io::BufRead, str::FromStr};

use super::{
    case::Case,
    error::{Fault, OddLine, ReadError},
    lines::Lines,
    scanner::{Scanner, Token},
};
use crate::{
    Grid,
    engine::{MAX_CELLS, kernel::Solved},
};

/// Reads cases from UTF-8. The first error ends it.
pub struct Parser<S> {
    scanner: Scanner<S>,
    max_cells: u64,
    started: bool,
    failed: bool,
    uneven_line: Option<OddLine>,
}

impl<S> Parser<S> {
    pub fn max_cells(self, max_cells: u64) -> Self {
        Self { max_cells, ..self }
    }

    fn max_size(&self) -> usize {
        self.max_cells.isqrt() as usize
    }

    pub fn uneven_line(&self) -> Option<u64> {
        self.uneven_line.map(|odd| odd.end.line)
    }
}

impl<S: BufRead> Parser<S> {
    pub fn new(source: S) -> Self {
        let scanner = Scanner::new(source);
        Self { scanner, max_cells: MAX_CELLS, started: false, failed: false, uneven_line: None }
    }

    /// Replaces `batch` with the next cases, solved: one at least, until the end.
    pub fn solve_some(&mut self, batch: &mut Vec<Solved>) -> Result<(), ReadError> {
        batch.clear();
        self.unless_failed(|parser| {
            parser.scanner.solve_clean_cases(parser.max_size(), batch)?;
            if batch.is_empty() {
                let solve =
                    |case: Case| Solved { size: case.size() as u32, matches: case.matches() };
                batch.extend(parser.read_case()?.map(solve));
            } else {
                (parser.started, parser.uneven_line) = (true, None);
            }
            Ok(())
        })
    }

    pub fn next_case(&mut self) -> Result<Option<Case>, ReadError> {
        self.unless_failed(Self::read_case)
    }

    /// For a parser that has read nothing yet.
    pub fn first_case(&mut self) -> Result<Case, ReadError> {
        self.next_case().transpose().expect("input with no case is an error")
    }

    /// The same, where nothing may follow.
    pub fn only_case(&mut self) -> Result<Case, ReadError> {
        let case = self.first_case()?;
        if let (Token::Cell(_), Some(odd)) = (self.scanner.peek()?, self.uneven_line) {
            return Err(Fault::TrailingAfterOddLine(odd).at(odd.end));
        }
        self.expect_end().map(|()| case)
    }

    pub fn expect_end(&mut self) -> Result<(), ReadError> {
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

    fn read_case(&mut self) -> Result<Option<Case>, ReadError> {
        let Some(size) = self.read_size()? else { return Ok(None) };
        let mut lines = Lines::new(size, self.scanner.place());
        let before = self.read_pattern(size, &mut lines)?;
        let after = self.read_pattern(size, &mut lines)?;
        (self.started, self.uneven_line) = (true, lines.finish());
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
                bytes.push(self.read_cells((size - left).min(8), lines)?);
            }
        }
        Ok(Grid::from_units(bytes, size, size))
    }

    /// Up to eight cells, the first in the top bit.
    fn read_cells(&mut self, count: usize, lines: &mut Lines) -> Result<u8, ReadError> {
        if let Some(cells) = self.scanner.take_cells(count)? {
            lines.count_cells(count, self.scanner.place());
            return Ok(cells);
        }
        let mut cells = 0;
        for x in 0..count {
            match self.scanner.peek()? {
                Token::Cell(marked) => cells |= u8::from(marked) << (7 - x),
                other => return Err(lines.shortfall(other == Token::End, self.scanner.place())),
            }
            self.scanner.advance();
            lines.count_cells(1, self.scanner.place());
        }
        Ok(cells)
    }
}

impl FromStr for Case {
    type Err = ReadError;

    fn from_str(input: &str) -> Result<Self, ReadError> {
        let input = input.trim_start_matches('\u{feff}');
        Parser::new(input.as_bytes()).only_case()
    }
}
