//! The buffer that contest text is read into.

use std::{
    io::{self, Read},
    ops::Range,
};

use crate::engine::kernel::SLACK;

/// Few reads, and still in the second-level cache.
pub const CAPACITY: usize = 256 << 10;
const PAGE: usize = 4096;

/// Room for one read, with a page before it for what is left of the last, and [`SLACK`] after it.
pub struct Buffer {
    pub(super) bytes: Box<[u8]>,
    pub(super) room: Range<usize>,
}

impl Buffer {
    pub fn new(capacity: usize) -> Self {
        let bytes: Box<[u8]> = vec![0; 2 * PAGE + capacity + SLACK].into();
        // On some CPUs the system copies four times as slowly to an address that starts no page.
        let start = PAGE + bytes.as_ptr().addr().wrapping_neg() % PAGE;
        Self { bytes, room: start..start + capacity }
    }
}

/// A source of text. Unlike [`Read`], it may hand over a buffer that it has filled beforehand.
pub trait Refill {
    /// Leaves the next text in the room of `buffer`, and returns its length: 0 at the end.
    fn refill(&mut self, buffer: &mut Buffer) -> io::Result<usize>;
}

impl<R: Read> Refill for R {
    fn refill(&mut self, buffer: &mut Buffer) -> io::Result<usize> {
        self.read(&mut buffer.bytes[buffer.room.clone()])
    }
}
