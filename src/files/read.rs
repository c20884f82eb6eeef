//! Telling a file's format from its content, and handing it to that format's reader.

use std::{
    io::{Cursor, Read},
    path::Path,
};

use super::{
    bmp,
    error::{Error, Result},
    gif, guard, jpeg, netpbm, npy, png,
    source::{Limit, Source},
    text::{self, Document, Table},
    tiff, webp,
};
use crate::files::raster::{Raster, image::Format, text::Reading};

/// Enough to tell a format by.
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

    /// An image gives its stored samples.
    pub fn into_numbers(self, limit: Limit) -> Result<Raster> {
        match self {
            Self::Binary(raster) => Ok(raster.into_samples()?),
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

/// `reading` is what the user said the cells of any text are.
pub fn read(
    source: &mut dyn Source,
    path: &Path,
    reading: Option<Reading>,
    limit: Limit,
) -> Result<Content> {
    let mut head = Vec::with_capacity(HEAD as usize);
    source.take(HEAD).read_to_end(&mut head)?;
    source.rewind()?;
    let table = Table::of(path);
    let may_be_text = (table.is_some() || reading.is_some()) && text::may_start(&head);
    if let Some(format) = detect(&head) {
        match read_binary(format, source, limit) {
            Err(_) if format.is_netpbm() && may_be_text => source.rewind()?,
            result => return result,
        }
    }
    let document = Document::read(source, table, reading, limit)?;
    // An editor may have saved plain Netpbm with a byte-order mark.
    match netpbm::detect(document.text().as_bytes())
        .map(|format| read_binary(format, &mut Cursor::new(document.text()), limit))
    {
        Some(result) if result.is_ok() || !may_be_text => result,
        _ if document.text().starts_with("P7\nWIDTH") => {
            Err(Error::Unsupported("PAM is not read; convert it to PNG".into()))
        }
        _ => Ok(Content::Text(document)),
    }
}

fn read_binary(format: Format, source: &mut dyn Source, limit: Limit) -> Result<Content> {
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
    let raster = guard::without_panic(|| read(source, limit));
    raster.map(Content::Binary).map_err(|cause| Error::Image { format, cause: cause.into() })
}
