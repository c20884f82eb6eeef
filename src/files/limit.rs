//! Refusing a grid by its size.

use super::{Error, Flaw, Result};
use crate::engine::Size;

/// The most cells that a grid may have.
#[derive(Clone, Copy, Debug)]
pub struct Limit(pub u64);

impl Limit {
    /// Every reader calls this before it takes memory for cells.
    pub fn admit(self, width: impl Into<u64>, height: impl Into<u64>) -> Result<Size> {
        let (width, height) = (width.into(), height.into());
        match width.checked_mul(height) {
            Some(0) => Err(Flaw::NoCells { width, height }.into()),
            Some(cells) if cells <= self.0 && usize::try_from(cells).is_ok() => {
                Ok(Size::new(width as usize, height as usize))
            }
            _ => Err(Error::TooLarge { width, height, limit: self.0 }),
        }
    }
}
