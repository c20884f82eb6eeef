//! From bytes to the digits and cells of a case, with the place of each.

use std::io;

use super::{
    buffer::{Buffer, Refill},
    error::{Fault, Place, ReadError},
};
use crate::kernel::{self, SLACK, Solved};

const CTRL_Z: char = '\x1a';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Digit(u8),
    Cell(bool),
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Undecided,
    Utf8,
    Utf16 { big_endian: bool },
}

/// It reads only when it has nothing left to look at, so it never waits for input needlessly.
pub struct Scanner<R> {
    pub source: R,
    /// The text not yet looked at is `start..end` of it.
    buffer: Buffer,
    start: usize,
    end: usize,
    exhausted: bool,
    encoding: Encoding,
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
            encoding: Encoding::Undecided,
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
        match self.buffer.bytes[self.start] {
            cell @ (b'@' | b'-') if self.start < self.end && self.encoding == Encoding::Utf8 => {
                self.peeked = 1;
                Ok(Token::Cell(cell == b'@'))
            }
            _ => self.peek_any(),
        }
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
            let line = self.place.line + u64::from(symbol == '\r' || !self.after_cr);
            self.advance();
            if matches!(symbol, '\n' | '\r') {
                self.place = Place { line, column: 1 };
                self.after_cr = symbol == '\r';
            }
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

    /// Lets the vector kernel take what cases it can. It waits for input only if it has solved none.
    pub fn solve_clean_cases(
        &mut self,
        max_size: usize,
        solved: &mut Vec<Solved>,
    ) -> Result<(), ReadError> {
        self.peek()?;
        while self.encoding == Encoding::Utf8 {
            let padded = &self.buffer.bytes[self.start..self.end + SLACK];
            let consumed = kernel::solve_clean_cases(padded, max_size, solved);
            if consumed.bytes > 0 {
                self.start += consumed.bytes;
                self.place = Place { line: self.place.line + consumed.lines, column: 1 };
                self.after_cr = false;
            }
            // A case that only the end of the buffer has cut need not go the slow way.
            if consumed.bytes > 0 || !consumed.cut_short || self.end < self.buffer.room.end {
                break;
            }
            self.read()?;
        }
        Ok(())
    }

    #[inline]
    fn peek_char(&mut self) -> Result<Option<char>, ReadError> {
        if !self.have(1)? {
            return Ok(None);
        }
        let first = self.buffer.bytes[self.start];
        let (symbol, len) = match self.encoding {
            Encoding::Utf8 if first.is_ascii() => (Some(char::from(first)), 1),
            Encoding::Utf8 => self.decode_utf8(first.leading_ones() as usize)?,
            Encoding::Utf16 { big_endian } => self.decode_utf16(big_endian)?,
            Encoding::Undecided => return self.first_char(),
        };
        self.peeked = len;
        // A NUL betrays UTF-16 with no mark, or a file that is not text at all.
        symbol
            .filter(|&symbol| symbol != '\0')
            .map(Some)
            .ok_or_else(|| Fault::Encoding.at(self.place))
    }

    #[cold]
    fn first_char(&mut self) -> Result<Option<char>, ReadError> {
        let marks = [
            ("\u{feff}".as_bytes(), Encoding::Utf8),
            (b"\xff\xfe", Encoding::Utf16 { big_endian: false }),
            (b"\xfe\xff", Encoding::Utf16 { big_endian: true }),
        ];
        self.encoding = Encoding::Utf8;
        if let Some((mark, encoding)) =
            marks.into_iter().find(|(mark, _)| mark[0] == self.buffer.bytes[self.start])
            && self.have(mark.len())?
            && self.buffer.bytes[self.start..].starts_with(mark)
        {
            self.start += mark.len();
            self.encoding = encoding;
        }
        self.peek_char()
    }

    fn decode_utf8(&mut self, len: usize) -> Result<(Option<char>, usize), ReadError> {
        if len > size_of::<char>() || !self.have(len)? {
            return Ok((None, 0));
        }
        let text = str::from_utf8(&self.buffer.bytes[self.start..][..len]);
        Ok((text.ok().and_then(|text| text.chars().next()), len))
    }

    fn decode_utf16(&mut self, big_endian: bool) -> Result<(Option<char>, usize), ReadError> {
        let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        for len in [2, 4] {
            if self.have(len)? {
                let units =
                    self.buffer.bytes[self.start..][..len].as_chunks().0.iter().copied().map(unit);
                if let Some(Ok(symbol)) = char::decode_utf16(units).next() {
                    return Ok((Some(symbol), len));
                }
            }
        }
        Ok((None, 0))
    }

    /// Whether `len` more bytes exist.
    #[inline]
    fn have(&mut self, len: usize) -> Result<bool, ReadError> {
        while self.end - self.start < len && !self.exhausted {
            self.read()?;
        }
        Ok(self.end - self.start >= len)
    }

    #[cold]
    fn read(&mut self) -> Result<(), ReadError> {
        // Less than one small case is left.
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
        _ => Err(Fault::Symbol(symbol)),
    }
}
