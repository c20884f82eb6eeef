//! JPEG.

use std::io::{Cursor, Read};

use image::codecs::jpeg::JpegDecoder;

use super::{
    decoder::{admit, decode},
    error::{Error, Result},
    source::{Limit, Source},
};
use crate::raster::{Raster, image::Format};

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
    find_end(&bytes).ok_or(Error::CutOff)?;
    decode(decoder?, Format::Jpeg, limit)
}

/// Finds the end marker. Segments are stepped over, since a thumbnail in one has its own.
fn find_end(mut bytes: &[u8]) -> Option<()> {
    loop {
        bytes = &bytes[bytes.iter().position(|&byte| byte == 0xff)? + 1..];
        match *bytes {
            [0xd9, ..] => return Some(()),
            [0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                bytes = bytes.get(1 + usize::from(u16::from_be_bytes([high, low]))..)?;
            }
            _ => {}
        }
    }
}
