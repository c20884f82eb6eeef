//! Small ASCII cases in any layout, solved many at a time on any CPU.
//!
//! Like the vector kernel it reports nothing. It takes only whole rows, so a case that would draw
//! an error or a warning stops it, and is left to the parser.

use super::cell_run::{self, LONGEST};
use crate::engine::kernel::{self, SLACK, Small, Solved};

/// How far some text has been read.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub bytes: usize,
    pub line_breaks: u64,
    /// Where the line after the last of those starts.
    pub line_start: usize,
}

/// Solves the cases at the start of `padded`, whose last [`SLACK`] bytes are not text.
pub fn solve(padded: &[u8], max_size: usize, solved: &mut Vec<Solved>) -> Cursor {
    let mut done = Cursor::default();
    loop {
        let mut cursor = done;
        match solve_one(padded, max_size.min(LONGEST), &mut cursor) {
            Some(case) if cursor.bytes + SLACK <= padded.len() => solved.push(case),
            _ => return done,
        }
        done = cursor;
    }
}

#[inline(always)]
fn solve_one(text: &[u8], max_size: usize, cursor: &mut Cursor) -> Option<Solved> {
    let (size, digits) = match *cursor.skip_blanks(text)? {
        [b'1', units @ b'0'..=b'9', ..] => (usize::from(10 + units - b'0'), 2),
        [units @ b'1'..=b'9', ..] => (usize::from(units - b'0'), 1),
        _ => return None,
    };
    if size > max_size {
        return None;
    }
    cursor.bytes += digits;
    let mut patterns = [Small::default(); 2];
    for pattern in &mut patterns {
        for row in &mut pattern[..size] {
            let (cells, len) = cell_run::pack(cursor.skip_blanks(text)?, size)?;
            *row = cells;
            cursor.bytes += len;
        }
    }
    Some(Solved {
        size: size as u32,
        matches: kernel::match_small(size, &patterns[0], &patterns[1]),
    })
}

impl Cursor {
    /// The text from the next byte that is no blank.
    #[inline(always)]
    fn skip_blanks<'a>(&mut self, text: &'a [u8]) -> Option<&'a cell_run::Window> {
        loop {
            let window: &cell_run::Window = text.get(self.bytes..)?.first_chunk()?;
            match *window {
                [b'!'..=b'@', ..] => return Some(window),
                [b' ' | b'\t', ..] | [b'\r', b'\n', ..] => {}
                [b'\n' | b'\r', ..] => {
                    (self.line_breaks, self.line_start) = (self.line_breaks + 1, self.bytes + 1)
                }
                _ => return None,
            }
            self.bytes += 1;
        }
    }
}
