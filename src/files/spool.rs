//! A pipe that can be sought in. It is read only as far as a reader looks, so that a header can be
//! refused at once.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use super::{error::Error, source::Limit};

pub struct Spool<R> {
    stream: R,
    bytes: Vec<u8>,
    at: u64,
    most: u64,
}

/// Far more than a cell takes in any format, and room for metadata.
const BYTES_PER_CELL: u64 = 64;
const ALLOWANCE: u64 = 32 << 20;

impl<R: Read> Spool<R> {
    pub fn new(stream: R, limit: Limit) -> Self {
        Self { stream, bytes: Vec::new(), at: 0, most: limit.0 }
    }

    /// Whether there was more.
    fn read_more(&mut self) -> io::Result<bool> {
        if self.bytes.len() as u64
            > self.most.saturating_mul(BYTES_PER_CELL).saturating_add(ALLOWANCE)
        {
            return Err(io::Error::other(Error::Endless { limit: self.most }));
        }
        let mut piece = [0; 1 << 16];
        let len = self.stream.read(&mut piece)?;
        self.bytes.try_reserve(len)?;
        self.bytes.extend_from_slice(&piece[..len]);
        Ok(len > 0)
    }
}

impl<R: Read> BufRead for Spool<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.at >= self.bytes.len() as u64 && self.read_more()? {}
        Ok(self.bytes.get(self.at as usize..).unwrap_or_default())
    }

    fn consume(&mut self, len: usize) {
        self.at += len as u64;
    }
}

impl<R: Read> Read for Spool<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&len| self.consume(len))
    }
}

impl<R: Read> Seek for Spool<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::Current(offset) => self.at.checked_add_signed(offset),
            SeekFrom::End(offset) => {
                while self.read_more()? {}
                (self.bytes.len() as u64).checked_add_signed(offset)
            }
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
