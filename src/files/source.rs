//! What a reader is given: bytes, and a limit on the cells.

use std::io::{BufRead, Seek};

use super::error::{Error, Result};

pub trait Source: BufRead + Seek {}
impl<T: BufRead + Seek> Source for T {}

/// The most cells that a grid may have.
#[derive(Clone, Copy)]
pub struct Limit(pub u64);

impl Limit {
    /// Every reader calls this before it takes memory for cells.
    pub fn admit(self, width: u64, height: u64) -> Result<(usize, usize)> {
        if width == 0 || height == 0 {
            return Err(Error::malformed(format!("a grid of {width}×{height} has no cells")));
        }
        match width.checked_mul(height) {
            Some(cells) if cells <= self.0 && usize::try_from(cells).is_ok() => {
                Ok((width as usize, height as usize))
            }
            _ => Err(Error::TooLarge { width, height, limit: self.0 }),
        }
    }
}
