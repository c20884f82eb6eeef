//! Seeking in a pipe, by keeping all that has come through it. The pipe is read only as far as a
//! reader looks, so that a header can be refused at once.

use std::io::{self, BufRead, Cursor, Read, Seek, SeekFrom};

use super::{Error, Limit};

pub struct Spool<R> {
    pipe: R,
    kept: Cursor<Vec<u8>>,
    limit: Limit,
}

/// No format takes nearly so many, so a longer pipe cannot hold a grid that is within the limit.
const BYTES_PER_CELL: u64 = 64;
/// These bytes are allowed on top, for metadata.
const ALLOWANCE: u64 = 32 << 20;

impl<R: Read> Spool<R> {
    pub fn new(pipe: R, limit: Limit) -> Self {
        Self { pipe, kept: Cursor::default(), limit }
    }

    /// Returns whether there was more.
    fn read_more(&mut self) -> io::Result<bool> {
        let most_bytes = self.limit.0.saturating_mul(BYTES_PER_CELL).saturating_add(ALLOWANCE);
        let bytes = self.kept.get_mut();
        if bytes.len() as u64 > most_bytes {
            return Err(io::Error::other(Error::Endless { limit: self.limit.0 }));
        }
        let mut piece = [0; 1 << 16];
        let len = self.pipe.read(&mut piece)?;
        bytes.try_reserve(len)?;
        bytes.extend_from_slice(&piece[..len]);
        Ok(len > 0)
    }
}

impl<R: Read> BufRead for Spool<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.kept.fill_buf()?.is_empty() && self.read_more()? {}
        self.kept.fill_buf()
    }

    fn consume(&mut self, len: usize) {
        self.kept.consume(len);
    }
}

impl<R: Read> Read for Spool<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.kept.read(buffer)
    }
}

impl<R: Read> Seek for Spool<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        while matches!(to, SeekFrom::End(_)) && self.read_more()? {}
        self.kept.seek(to)
    }
}
