//! Telling a file's format from its content, and handing it to that format's reader.

use std::path::Path;

use super::{
    Error, Limit, Result, Stream, Unsupported, bmp, gif, guard, jpeg, name, netpbm, npy, png,
    raster::{Format, Raster, Reading},
    read_up_to,
    text::{self, Document, Spreadsheet},
    tiff, webp,
};

/// So many bytes are enough to tell a format by.
const HEAD: u64 = 4096;

/// A file that has been read. Text can still be cut into cells in more than one way.
pub enum Content {
    Binary(Raster),
    Text(Document),
}

impl Content {
    pub fn into_raster(self, reading: Option<Reading>, limit: Limit) -> Result<Raster> {
        match self {
            Self::Binary(raster) => Ok(raster),
            Self::Text(document) => document.parse(reading, limit),
        }
    }

    /// Takes the cells as numbers. An image gives its stored samples.
    pub fn into_numbers(self, limit: Limit) -> Result<Raster> {
        match self {
            Self::Binary(raster) => Ok(raster.into_stored_numbers()?),
            Self::Text(document) => text::numbers(&document.parse(Some(Reading::Numbers), limit)?),
        }
    }

    pub fn is_numbers(&self) -> bool {
        matches!(self, Self::Binary(raster) if raster.array().is_some())
    }
}

/// A text grid may start with "BM" or "P1" too, so short signatures are not enough.
pub fn detect(head: &[u8]) -> Option<Format> {
    match head {
        [0x89, b'P', b'N', b'G', ..] => Some(Format::Png),
        [0xff, 0xd8, 0xff, ..] => Some(Format::Jpeg),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] if !text::may_start(head) => {
            Some(Format::Gif)
        }
        [b'B', b'M', ..] if !text::may_start(head) => Some(Format::Bmp),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Format::WebP),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Format::Tiff),
        _ if head.starts_with(npy::MAGIC) => Some(Format::Npy),
        _ => netpbm::detect(head),
    }
}

/// `reading` is what the user has said that the cells of any text are.
pub fn read(
    stream: &mut dyn Stream,
    path: &Path,
    reading: Option<Reading>,
    limit: Limit,
) -> Result<Content> {
    let head = read_up_to(&mut *stream, HEAD)?;
    stream.rewind()?;
    // A table may start with "P1 10 20" too, so the user's word that a file is text goes first.
    let sheet = Spreadsheet::of(path);
    let is_called_text = sheet.is_some() || reading.is_some() && name::promised_by(path).is_empty();
    // The head may end in the middle of a character.
    let is_text =
        !head.contains(&0) && str::from_utf8(&head).err().is_none_or(|it| it.error_len().is_none());
    if let Some(format) = detect(&head).filter(|it| !(it.is_netpbm() && is_called_text && is_text))
    {
        return read_binary(format, stream, limit);
    }
    if head.starts_with(b"P7\nWIDTH") {
        return Err(Unsupported::Pam.into());
    }
    Ok(Content::Text(Document::read(stream, sheet, reading, limit)?))
}

fn read_binary(format: Format, stream: &mut dyn Stream, limit: Limit) -> Result<Content> {
    let read = match format {
        Format::Png => png::read,
        Format::Pbm | Format::Pgm | Format::Ppm => netpbm::read,
        Format::Tiff => tiff::read,
        Format::Jpeg => jpeg::read,
        Format::Gif => gif::read,
        Format::Bmp => bmp::read,
        Format::WebP => webp::read,
        Format::Npy => npy::read,
    };
    let raster = guard::without_panic(|| read(stream, limit));
    raster.map(Content::Binary).map_err(|cause| Error::InFormat { format, cause: cause.into() })
}
