//! The further pictures of a JPEG, as its Multi-Picture Format (CIPA DC-007) lists them.

use std::io::{Cursor, SeekFrom};

use memchr::memmem;

use crate::files::{Result, Stream, directory::Dialect, read_up_to};

const ENTRIES: u16 = 0xb002;
/// The high byte of a picture's type is its class.
const THUMBNAILS: u64 = 1;
const GAIN_MAPS: u64 = 5;
/// The headers of a gain map or a depth map have one of these, by Adobe, ISO, Apple or Google.
const SIGNS_OF_A_MAP: [&str; 4] =
    ["/hdr-gain-map/", "iso:ts:21496", "ns.apple.com/pixeldatainfo", "/photos/dd/"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Other {
    /// It shows something else, as the second of a stereo pair does.
    View,
    /// It only tells more about the first, such as how much brighter a screen may show it.
    GainMap,
}

/// `index` is where the list is, and what its offsets count from. An editor may have kept the list and
/// dropped the pictures, so what cannot be found is not there.
pub fn find(stream: &mut dyn Stream, index: u64) -> Result<Vec<Other>> {
    let list = &mut Cursor::new(head_at(stream, index)?);
    let (dialect, start) = Dialect::read(list)?;
    let entries = dialect.directory(list, start)?.bytes(list, ENTRIES)?;
    let mut others = Vec::new();
    for entry in entries.as_chunks::<16>().0.iter().skip(1) {
        let (class, offset) =
            (dialect.number(&entry[..4]) >> 16 & 0xff, dialect.number(&entry[8..12]));
        let head = head_at(stream, index + offset).unwrap_or_default();
        if class != THUMBNAILS && head.starts_with(b"\xff\xd8") {
            let has_sign =
                SIGNS_OF_A_MAP.iter().any(|sign| memmem::find(&head, sign.as_bytes()).is_some());
            others.push(if class == GAIN_MAPS || has_sign { Other::GainMap } else { Other::View });
        }
    }
    Ok(others)
}

/// As much as one segment can hold.
fn head_at(stream: &mut dyn Stream, offset: u64) -> Result<Vec<u8>> {
    stream.seek(SeekFrom::Start(offset))?;
    Ok(read_up_to(stream, 1 << 16)?)
}
