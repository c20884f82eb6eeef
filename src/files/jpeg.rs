//! JPEG.

use std::io::{Cursor, Read};

use image::codecs::jpeg::JpegDecoder;

use super::{
    decoder::{admit, decode},
    error::{Error, Result},
    source::{Limit, Source},
};
use crate::files::raster::{Legend, Raster, image::Format};

pub fn read(source: &mut dyn Source, limit: Limit) -> Result<Raster> {
    let mut bytes = Vec::new();
    // The size is nearly always in the first part, so a huge file need not be read to be refused.
    if source.take(4 << 20).read_to_end(&mut bytes)? == 4 << 20
        && let Ok(start) = JpegDecoder::new(Cursor::new(&bytes))
    {
        admit(&start, limit)?;
    }
    source.read_to_end(&mut bytes)?;
    let decoder = JpegDecoder::new(Cursor::new(&bytes));
    if let Ok(decoder) = &decoder {
        admit(decoder, limit)?;
    }
    // The decoder would fill in what is missing, and say nothing.
    let block = read_markers(&bytes).ok_or(Error::CutOff)?;
    let mut raster = decode(decoder?, Format::Jpeg, limit)?;
    if let Legend::Image(image) = &mut raster.legend {
        image.jpeg_block = Some(block);
    }
    Ok(raster)
}

/// The size of a block, if the file has its end marker. Segments are stepped over, since a thumbnail
/// in one has markers of its own.
fn read_markers(mut bytes: &[u8]) -> Option<(usize, usize)> {
    let mut block = (8, 8);
    loop {
        bytes = &bytes[memchr::memchr(0xff, bytes)? + 1..];
        // A frame header gives each component's samples to a block, as two four-bit factors.
        if let [0xc0..=0xc2, _, _, _, _, _, _, _, count @ 2..=4, components @ ..] = bytes {
            for &[_, factors, _] in components.as_chunks().0.iter().take(usize::from(*count)) {
                let (across, down) = (usize::from(factors >> 4), usize::from(factors & 15));
                block = (block.0.max(8 * across), block.1.max(8 * down));
            }
        }
        match *bytes {
            [0xd9, ..] => return Some(block),
            [0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                bytes = bytes.get(1 + usize::from(u16::from_be_bytes([high, low]))..)?;
            }
            _ => {}
        }
    }
}
