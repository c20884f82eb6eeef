//! Undoing a predictor. A writer may store each sample as its difference from the one to its left,
//! which compresses better.

use super::{page::Page, tag};
use crate::files::{Result, Unsupported};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Predictor {
    None,
    /// Whole samples are subtracted.
    Horizontal,
    /// A row is first sorted into the high bytes of all its samples, then the next bytes, and so
    /// on. Then bytes are subtracted.
    FloatingPoint,
}

impl Predictor {
    pub fn of(page: &Page) -> Result<Self> {
        match (page.directory.number(tag::PREDICTOR).unwrap_or(1), page.depth) {
            (1, _) => Ok(Self::None),
            (2, 8 | 16 | 32 | 64) => Ok(Self::Horizontal),
            (3, 16 | 32 | 64) => Ok(Self::FloatingPoint),
            (predictor, depth) => Err(Unsupported::Predictor { predictor, depth }.into()),
        }
    }

    /// Returns the true samples of a row, in little-endian, either where they are or in `spare`.
    pub fn undo<'a>(self, page: &Page, row: &'a mut [u8], spare: &'a mut Vec<u8>) -> &'a [u8] {
        let (channels, len) = (page.piece_channels(), page.sample_len());
        if self == Self::FloatingPoint {
            add_up(row, channels, 1);
            let count = row.len() / len;
            spare.clear();
            for sample in 0..count {
                spare.extend((0..len).rev().map(|byte| row[byte * count + sample]));
            }
            return spare;
        }
        if page.directory.dialect.big_endian && len > 1 {
            row.chunks_mut(len).for_each(<[u8]>::reverse);
        }
        if self == Self::Horizontal {
            add_up(row, channels, len);
        }
        row
    }
}

/// Adds to each little-endian sample of `len` bytes the one of the same channel before it.
fn add_up(row: &mut [u8], channels: usize, len: usize) {
    let stride = channels * len;
    for start in (stride..row.len()).step_by(len) {
        let mut carry = 0;
        for at in start..start + len {
            let sum = u16::from(row[at]) + u16::from(row[at - stride]) + carry;
            (row[at], carry) = (sum as u8, sum >> 8);
        }
    }
}
