//! Telling a file's format from its content, and handing it to that format's reader.

use std::{
    io::{self, Cursor, Read},
    path::Path,
};

use super::{
    bmp,
    error::{Error, Result},
    gif, jpeg, name, netpbm, png,
    source::{Limit, Source},
    text::{self, Document},
    tiff, webp,
};
use crate::raster::{Raster, image::Format, text::Reading};

/// Enough to tell a format by.
const HEAD: u64 = 4096;

/// A file that has been read. Text can still be cut into cells in more than one way.
pub enum Content {
    Image(Raster),
    Text(Document),
}

impl Content {
    pub fn into_raster(self, reading: Option<Reading>, limit: Limit) -> Result<Raster> {
        match self {
            Self::Image(raster) => Ok(raster),
            Self::Text(document) => document.parse(reading, limit),
        }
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
        _ => netpbm::detect(head),
    }
}

/// Decoders seek, so a pipe is read whole, unless its start shows that it is of no use.
pub fn spool(mut stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.by_ref().take(HEAD).read_to_end(&mut bytes)?;
    if detect(&bytes).is_some() || text::may_start(&bytes) {
        stream.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub fn read(source: &mut dyn Source, path: &Path, limit: Limit) -> Result<Content> {
    let mut bytes = Vec::with_capacity(HEAD as usize);
    source.take(HEAD).read_to_end(&mut bytes)?;
    let Some(format) = detect(&bytes) else {
        if text::may_start(&bytes) {
            source.read_to_end(&mut bytes)?;
        }
        let document = Document::decode(&bytes, &name::extension(path))?;
        // An editor may have saved plain Netpbm with a byte-order mark.
        return match netpbm::detect(document.text().as_bytes()) {
            Some(format) => read_image(format, &mut Cursor::new(document.text()), limit),
            None if document.text().starts_with("P7\nWIDTH") => {
                Err(Error::Unsupported("PAM is not read; convert it to PNG".into()))
            }
            None => Ok(Content::Text(document)),
        };
    };
    source.seek_relative(-(bytes.len() as i64))?;
    read_image(format, source, limit)
}

fn read_image(format: Format, source: &mut dyn Source, limit: Limit) -> Result<Content> {
    let raster = match format {
        Format::Png => png::read(source, limit),
        Format::Pbm | Format::Pgm | Format::Ppm => netpbm::read(source, limit),
        Format::Tiff => tiff::read(source, limit),
        Format::Jpeg => jpeg::read(source, limit),
        Format::Gif => gif::read(source, limit),
        Format::Bmp => bmp::read(source, limit),
        Format::WebP => webp::read(source, limit),
    };
    raster.map(Content::Image).map_err(|cause| Error::Image { format, cause: cause.into() })
}
