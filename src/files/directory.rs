//! Reading the image file directories (IFDs) that TIFF and EXIF are made of. A directory is a list
//! of entries, each a numbered tag with some values.

use super::{Result, Stream, bytes_at};

/// How a file writes its numbers and offsets.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub big_endian: bool,
    /// This is four bytes, or eight in a BigTIFF.
    offset_len: usize,
}

struct Entry {
    tag: u16,
    /// The bytes that one value takes.
    value_len: usize,
    count: u64,
    /// This holds the values if they fit, and else their offset in the file.
    field: Vec<u8>,
}

pub struct Directory {
    pub dialect: Dialect,
    entries: Vec<Entry>,
    /// The offset of the next directory, or 0 if there is none.
    pub next: u64,
}

impl Dialect {
    /// Reads the start of a file, and returns the offset of the first directory too.
    pub fn read(stream: &mut dyn Stream) -> Result<(Self, u64)> {
        const BIG_TIFF: u8 = 43;
        let start = bytes_at(stream, 0, 4)?;
        let offset_len = if start[2..].contains(&BIG_TIFF) { 8 } else { 4 };
        let dialect = Self { big_endian: start[0] == b'M', offset_len };
        Ok((dialect, dialect.number(&bytes_at(stream, offset_len as u64, offset_len as u64)?)))
    }

    pub fn number(self, bytes: &[u8]) -> u64 {
        let push = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        if self.big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rev().fold(0, push) }
    }

    /// A directory is a count, that many entries, and the offset of the next.
    pub fn directory(self, stream: &mut dyn Stream, offset: u64) -> Result<Directory> {
        let count_len = if self.offset_len == 8 { 8 } else { 2 };
        let entry_len = 4 + 2 * self.offset_len;
        let count = self.number(&bytes_at(stream, offset, count_len)?).min(u16::MAX.into());
        let len = count * entry_len as u64 + self.offset_len as u64;
        let bytes = bytes_at(stream, offset + count_len, len)?;
        let entries = bytes.chunks_exact(entry_len);
        let next = self.number(entries.remainder());
        Ok(Directory { dialect: self, entries: entries.map(|it| self.entry(it)).collect(), next })
    }

    fn entry(self, bytes: &[u8]) -> Entry {
        let value_len = match self.number(&bytes[2..4]) {
            // These types are the shorts.
            3 | 8 => 2,
            // These are the longs, the float and the offset of a directory.
            4 | 9 | 11 | 13 => 4,
            // These are the fractions, the double and BigTIFF's longs.
            5 | 10 | 12 | 16..=18 => 8,
            _ => 1,
        };
        let (count, field) = bytes[4..].split_at(self.offset_len);
        let (tag, count) = (self.number(&bytes[..2]) as u16, self.number(count));
        Entry { tag, value_len, count, field: field.into() }
    }
}

impl Directory {
    fn entry(&self, tag: u16) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.tag == tag)
    }

    /// The values of a tag as they are stored. A tag that is missing has none.
    pub fn bytes(&self, stream: &mut dyn Stream, tag: u16) -> Result<Vec<u8>> {
        let Some(entry) = self.entry(tag) else { return Ok(Vec::new()) };
        let len = entry.count.saturating_mul(entry.value_len as u64);
        if len <= entry.field.len() as u64 {
            return Ok(entry.field[..len as usize].into());
        }
        bytes_at(stream, self.dialect.number(&entry.field), len)
    }

    pub fn numbers(&self, stream: &mut dyn Stream, tag: u16) -> Result<Vec<u64>> {
        let len = self.entry(tag).map_or(1, |entry| entry.value_len);
        Ok(self.bytes(stream, tag)?.chunks(len).map(|bytes| self.dialect.number(bytes)).collect())
    }

    /// The value of a tag that has just one.
    pub fn number(&self, tag: u16) -> Option<u64> {
        let entry = self.entry(tag).filter(|entry| entry.count == 1)?;
        Some(self.dialect.number(entry.field.get(..entry.value_len)?))
    }
}
