//! What a reader reads from.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use super::{Error, Result};

/// A file, a buffer, or a pipe behind a [`Spool`](super::Spool).
pub trait Stream: BufRead + Seek {}
impl<T: BufRead + Seek> Stream for T {}

/// Reads the next `most` bytes, or all that are left.
pub fn read_up_to(source: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most.min(1 << 20) as usize);
    source.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads the next `len` bytes. A damaged file may declare any length, so the memory taken grows
/// only with what is really there.
pub fn take_bytes(stream: &mut dyn Stream, len: u64) -> Result<Vec<u8>> {
    let bytes = read_up_to(stream, len)?;
    if (bytes.len() as u64) < len { Err(Error::CutOff) } else { Ok(bytes) }
}

/// As [`take_bytes`], from an offset that the file itself has given.
pub fn bytes_at(stream: &mut dyn Stream, offset: u64, len: u64) -> Result<Vec<u8>> {
    // File systems refuse to seek much further, with an error that would hide the true cause.
    const FARTHEST: u64 = 1 << 42;
    stream.seek(SeekFrom::Start(offset.min(FARTHEST)))?;
    take_bytes(stream, len)
}

/// Counts the bytes that are left, and stays where it is.
pub fn bytes_left(stream: &mut dyn Stream) -> Result<u64> {
    let (here, end) = (stream.stream_position()?, stream.seek(SeekFrom::End(0))?);
    stream.seek(SeekFrom::Start(here))?;
    Ok(end.saturating_sub(here))
}
