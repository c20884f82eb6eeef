//! From UTF-8 to the digits and cells of a case, with the place of each.

use std::io;

use super::{
    buffer::{Buffer, Refill},
    error::{Fault, Place, ReadError},
};
use crate::engine::kernel::{self, SLACK, Solved};

const CTRL_Z: char = '\x1a';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Digit(u8),
    Cell(bool),
    End,
}

/// It reads only when it has nothing left to look at, so it never waits for input needlessly.
pub struct Scanner<R> {
    source: R,
    /// The text not yet looked at is `start..end` of it.
    buffer: Buffer,
    start: usize,
    end: usize,
    exhausted: bool,
    place: Place,
    after_cr: bool,
    /// The length of the token that `peek` found.
    peeked: usize,
}

impl<R: Refill> Scanner<R> {
    pub fn new(capacity: usize, source: R) -> Self {
        Self {
            source,
            buffer: Buffer::new(capacity.max(1)),
            start: 0,
            end: 0,
            exhausted: false,
            place: Place { line: 1, column: 1 },
            after_cr: false,
            peeked: 0,
        }
    }

    /// After `peek`, the place of the token.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Skips whitespace, and tells what comes next.
    #[inline]
    pub fn peek(&mut self) -> Result<Token, ReadError> {
        self.skip_ascii_blanks();
        self.peeked = 1;
        match self.unread().first() {
            Some(&cell @ (b'@' | b'-')) => Ok(Token::Cell(cell == b'@')),
            Some(&digit @ b'0'..=b'9') => Ok(Token::Digit(digit - b'0')),
            _ => self.peek_any(),
        }
    }

    /// Skips whitespace, and takes up to eight cells at once if they stand side by side. Cell by cell,
    /// the CPU would have to guess at each which of the two it is.
    #[inline]
    pub fn take_cells(&mut self, count: usize) -> Option<u8> {
        self.skip_ascii_blanks();
        let run = self.unread().get(..count)?;
        let bits = |cell| run.iter().rfold(0, |bits, &it| bits >> 1 | u8::from(it == cell) << 7);
        let marks = bits(b'@');
        if (marks | bits(b'-')).leading_ones() as usize != count {
            return None;
        }
        self.start += count;
        self.place.column += count as u64;
        self.after_cr = false;
        Some(marks)
    }

    #[inline(always)]
    fn unread(&self) -> &[u8] {
        &self.buffer.bytes[self.start..self.end]
    }

    #[inline(always)]
    fn skip_ascii_blanks(&mut self) {
        while self.start < self.end
            && let blank @ (b' ' | b'\t' | b'\n' | b'\r') = self.buffer.bytes[self.start]
        {
            self.skip(blank.into());
        }
    }

    #[inline(always)]
    fn skip(&mut self, blank: char) {
        self.start += blank.len_utf8();
        self.place.column += 1;
        if matches!(blank, '\n' | '\r') {
            let line = self.place.line + u64::from(blank == '\r' || !self.after_cr);
            self.place = Place { line, column: 1 };
        }
        self.after_cr = blank == '\r';
    }

    fn peek_any(&mut self) -> Result<Token, ReadError> {
        let mut ctrl_z = None;
        while let Some(symbol) = self.peek_char()? {
            match (symbol, ctrl_z) {
                (CTRL_Z, None) => ctrl_z = Some(self.place),
                (CTRL_Z | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}', _) => {}
                _ if symbol.is_whitespace() => {}
                (_, Some(place)) => return Err(Fault::AfterCtrlZ.at(place)),
                _ => return token(symbol).map_err(|fault| fault.at(self.place)),
            }
            self.skip(symbol);
        }
        Ok(Token::End)
    }

    /// Moves past what `peek` found.
    #[inline]
    pub fn advance(&mut self) {
        self.start += self.peeked;
        self.place.column += 1;
        self.after_cr = false;
    }

    /// Lets the vector kernel take what cases it can. It waits for input only if none is left.
    pub fn solve_clean_cases(
        &mut self,
        max_size: usize,
        solved: &mut Vec<Solved>,
    ) -> Result<(), ReadError> {
        self.peek()?;
        let padded = &self.buffer.bytes[self.start..self.end + SLACK];
        let consumed = kernel::solve_clean_cases(padded, max_size, solved);
        if consumed.bytes > 0 {
            self.start += consumed.bytes;
            self.place = Place { line: self.place.line + consumed.lines, column: 1 };
            self.after_cr = false;
        }
        Ok(())
    }

    fn peek_char(&mut self) -> Result<Option<char>, ReadError> {
        loop {
            let head = &self.unread()[..self.unread().len().min(size_of::<char>())];
            match head.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
                Some(symbol) => {
                    self.peeked = symbol.len_utf8();
                    return Ok(Some(symbol));
                }
                None if head.len() < size_of::<char>() && !self.exhausted => self.read()?,
                None if head.is_empty() => return Ok(None),
                None => return Err(Fault::Encoding.at(self.place)),
            }
        }
    }

    #[cold]
    fn read(&mut self) -> Result<(), ReadError> {
        // At most the start of a character is left.
        let kept = self.buffer.bytes[self.start..self.end].to_vec();
        let read = self.source.refill(&mut self.buffer);
        (self.start, self.end) = (self.buffer.room.start - kept.len(), self.buffer.room.start);
        self.buffer.bytes[self.start..self.end].copy_from_slice(&kept);
        match read {
            Ok(0) => self.exhausted = true,
            Ok(len) => self.end += len,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(Fault::Io(error).at(self.place)),
        }
        Ok(())
    }
}

fn token(symbol: char) -> Result<Token, Fault> {
    match symbol {
        '@' | '＠' => Ok(Token::Cell(true)),
        '-' | '－' => Ok(Token::Cell(false)),
        '0'..='9' => Ok(Token::Digit(symbol as u8 - b'0')),
        '０'..='９' => Ok(Token::Digit((symbol as u32 - '０' as u32) as u8)),
        '\u{2012}'..='\u{2015}' | '\u{2e3a}' | '\u{2e3b}' => Err(Fault::LongDash(symbol)),
        // A NUL betrays UTF-16 with no mark, or a file that is not text at all.
        '\0' | char::REPLACEMENT_CHARACTER => Err(Fault::Encoding),
        _ => Err(Fault::Symbol(symbol)),
    }
}
