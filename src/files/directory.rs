//! The directories of tags that TIFF and EXIF are made of.

use std::io::{Read, SeekFrom};

use super::{
    error::{Error, Result},
    source::Source,
};

/// How a file writes its numbers and offsets.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub big_endian: bool,
    /// Four bytes, or eight in a BigTIFF.
    offset_len: usize,
}

pub struct Entry {
    pub tag: u16,
    kind: u16,
    count: u64,
    /// The values, if they fit, and else where they are.
    field: Vec<u8>,
}

pub struct Directory {
    pub dialect: Dialect,
    pub entries: Vec<Entry>,
    /// Where the next directory is, or 0.
    pub next: u64,
}

pub fn read_bytes(source: &mut dyn Source, at: u64, len: u64) -> Result<Vec<u8>> {
    // It grows with what is there, whatever length was declared.
    let mut bytes = Vec::with_capacity(len.min(1 << 20) as usize);
    source.seek(SeekFrom::Start(at.min(1 << 42)))?;
    if (source.take(len).read_to_end(&mut bytes)? as u64) < len {
        Err(Error::CutOff)
    } else {
        Ok(bytes)
    }
}

impl Dialect {
    /// With the place of the first directory.
    pub fn read(source: &mut dyn Source) -> Result<(Self, u64)> {
        let start = read_bytes(source, 0, 4)?;
        let offset_len = if start[2] | start[3] == 43 { 8 } else { 4 };
        let dialect = Self { big_endian: start[0] == b'M', offset_len };
        Ok((dialect, dialect.number(&read_bytes(source, offset_len as u64, offset_len as u64)?)))
    }

    pub fn number(self, bytes: &[u8]) -> u64 {
        let push = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        if self.big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rev().fold(0, push) }
    }

    pub fn directory(self, source: &mut dyn Source, at: u64) -> Result<Directory> {
        let (count_len, entry_len) =
            (if self.offset_len == 8 { 8 } else { 2 }, 4 + 2 * self.offset_len);
        let count = self.number(&read_bytes(source, at, count_len)?).min(u16::MAX.into());
        let bytes =
            read_bytes(source, at + count_len, count * entry_len as u64 + self.offset_len as u64)?;
        let entries = bytes.chunks_exact(entry_len);
        let next = self.number(entries.remainder());
        let entry = |bytes: &[u8]| {
            let (count, field) = bytes[4..].split_at(self.offset_len);
            Entry {
                tag: self.number(&bytes[..2]) as u16,
                kind: self.number(&bytes[2..4]) as u16,
                count: self.number(count),
                field: field.into(),
            }
        };
        Ok(Directory { dialect: self, entries: entries.map(entry).collect(), next })
    }
}

impl Entry {
    fn value_len(&self) -> usize {
        match self.kind {
            3 | 8 => 2,
            4 | 9 | 11 | 13 => 4,
            5 | 10 | 12 | 16..=18 => 8,
            _ => 1,
        }
    }
}

impl Directory {
    fn entry(&self, tag: u16) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.tag == tag)
    }

    /// Empty if there is no such tag.
    pub fn bytes(&self, source: &mut dyn Source, tag: u16) -> Result<Vec<u8>> {
        let Some(entry) = self.entry(tag) else { return Ok(Vec::new()) };
        let len = entry.count.saturating_mul(entry.value_len() as u64);
        if len <= entry.field.len() as u64 {
            return Ok(entry.field[..len as usize].into());
        }
        read_bytes(source, self.dialect.number(&entry.field), len)
    }

    pub fn numbers(&self, source: &mut dyn Source, tag: u16) -> Result<Vec<u64>> {
        let len = self.entry(tag).map_or(1, Entry::value_len);
        Ok(self.bytes(source, tag)?.chunks(len).map(|bytes| self.dialect.number(bytes)).collect())
    }

    /// The value of a tag that has just one.
    pub fn number(&self, tag: u16) -> Option<u64> {
        let entry = self.entry(tag).filter(|entry| entry.count == 1)?;
        Some(self.dialect.number(entry.field.get(..entry.value_len())?))
    }
}
