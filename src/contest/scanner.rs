//! From UTF-8 to the digits and cells of a case, with the place of each.

use std::io::{BufRead, ErrorKind};

use super::error::{Fault, Place, ReadError};
use crate::engine::kernel::{self, Solved};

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
    /// A terminal would wait again if it were asked again.
    is_exhausted: bool,
    place: Place,
    after_cr: bool,
    /// What `peek` has taken from the source, until `advance`.
    peeked: Option<Token>,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(source: R) -> Self {
        let place = Place { line: 1, column: 1 };
        Self { source, is_exhausted: false, place, after_cr: false, peeked: None }
    }

    /// After `peek`, the place of the token.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Skips whitespace, and tells what comes next.
    pub fn peek(&mut self) -> Result<Token, ReadError> {
        let token = self.peeked.map_or_else(|| self.take_token(), Ok)?;
        Ok(*self.peeked.insert(token))
    }

    /// Moves past what `peek` found.
    pub fn advance(&mut self) {
        self.peeked = None;
        self.place.column += 1;
        self.after_cr = false;
    }

    /// Skips whitespace, and takes up to eight cells at once if they stand side by side. Cell by cell,
    /// the CPU would have to guess at each which of the two it is.
    pub fn take_cells(&mut self, count: usize) -> Result<Option<u8>, ReadError> {
        let Some(run) = self.text_at_hand()?.get(..count) else { return Ok(None) };
        let bits = |cell| run.iter().rfold(0, |bits, &it| bits >> 1 | u8::from(it == cell) << 7);
        let marks = bits(b'@');
        if (marks | bits(b'-')).leading_ones() as usize != count {
            return Ok(None);
        }
        self.source.consume(count);
        self.place.column += count as u64;
        self.after_cr = false;
        Ok(Some(marks))
    }

    /// Lets the vector kernel take what cases it can. It waits for input only if none is left.
    pub fn solve_clean_cases(
        &mut self,
        max_size: usize,
        solved: &mut Vec<Solved>,
    ) -> Result<(), ReadError> {
        let consumed = kernel::solve_clean_cases(self.text_at_hand()?, max_size, solved);
        if consumed.bytes > 0 {
            self.source.consume(consumed.bytes);
            self.place = Place { line: self.place.line + consumed.lines, column: 1 };
            self.after_cr = false;
        }
        Ok(())
    }

    /// For the shortcuts: the source's buffer, from the next byte that is no ASCII blank. They get
    /// nothing if a token has been taken out of it.
    fn text_at_hand(&mut self) -> Result<&[u8], ReadError> {
        while self.peeked.is_none()
            && let Some(byte) = self.peek_byte()?
        {
            if !byte.is_ascii_whitespace() {
                return self.source.fill_buf().map_err(|error| Fault::Io(error).at(self.place));
            }
            self.source.consume(1);
            self.count_blank(byte.into());
        }
        Ok(&[])
    }

    fn count_blank(&mut self, blank: char) {
        self.place.column += 1;
        if matches!(blank, '\n' | '\r') {
            let line = self.place.line + u64::from(blank == '\r' || !self.after_cr);
            self.place = Place { line, column: 1 };
        }
        self.after_cr = blank == '\r';
    }

    fn take_token(&mut self) -> Result<Token, ReadError> {
        let mut ctrl_z = None;
        while let Some(symbol) = self.take_char()? {
            match (symbol, ctrl_z) {
                (CTRL_Z, None) => ctrl_z = Some(self.place),
                (CTRL_Z | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}', _) => {}
                _ if symbol.is_whitespace() => {}
                (_, Some(place)) => return Err(Fault::AfterCtrlZ.at(place)),
                _ => return token(symbol).map_err(|fault| fault.at(self.place)),
            }
            self.count_blank(symbol);
        }
        Ok(Token::End)
    }

    /// It goes byte by byte, since the source's buffer may end inside a character.
    fn take_char(&mut self) -> Result<Option<char>, ReadError> {
        let (mut bytes, mut len) = ([0; size_of::<char>()], 0);
        while let Some(byte) = self.peek_byte()? {
            self.source.consume(1);
            if len == 0 && byte.is_ascii() {
                return Ok(Some(byte.into()));
            }
            (bytes[len], len) = (byte, len + 1);
            match str::from_utf8(&bytes[..len]) {
                Ok(text) => return Ok(text.chars().next()),
                Err(error) if error.error_len().is_some() => break,
                Err(_incomplete) => {}
            }
        }
        if len == 0 { Ok(None) } else { Err(Fault::Encoding.at(self.place)) }
    }

    fn peek_byte(&mut self) -> Result<Option<u8>, ReadError> {
        while !self.is_exhausted {
            match self.source.fill_buf() {
                Ok(&[byte, ..]) => return Ok(Some(byte)),
                Ok([]) => self.is_exhausted = true,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Fault::Io(error).at(self.place)),
            }
        }
        Ok(None)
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
