//! Reading JPEG. The `image` crate decodes it. We first walk its markers, to refuse a file that is
//! too large or cut off: the decoder would fill in what is missing, and say nothing.

use image::codecs::jpeg::JpegDecoder;

use super::{
    decoder::decode,
    error::Result,
    limit::Limit,
    raster::{Legend, Raster, image::Format},
    stream::{Stream, take_bytes},
};
use crate::engine::geometry::Size;

/// Each marker is this byte, and then one that says what it marks.
const MARKER: u8 = 0xff;
const END_OF_IMAGE: u8 = 0xd9;
/// JPEG codes squares of this many samples a side.
const BLOCK: usize = 8;

pub fn read(stream: &mut dyn Stream, limit: Limit) -> Result<Raster> {
    let block = walk_markers(stream, limit)?;
    stream.rewind()?;
    let mut raster = decode(JpegDecoder::new(stream)?, Format::Jpeg, limit)?;
    if let Legend::Image(image) = &mut raster.legend {
        image.jpeg_block = Some(block);
    }
    Ok(raster)
}

/// Reads up to the end marker, and returns the size of a block in pixels.
fn walk_markers(stream: &mut dyn Stream, limit: Limit) -> Result<Size> {
    let mut block = Size::square(BLOCK);
    loop {
        stream.skip_until(MARKER)?;
        let mut kind = [MARKER];
        while kind == [MARKER] {
            stream.read_exact(&mut kind)?;
        }
        match kind[0] {
            END_OF_IMAGE => return Ok(block),
            // These start a frame: baseline, extended or progressive.
            0xc0..=0xc2 => block = read_frame_header(&take_segment(stream)?, limit)?,
            // A segment is stepped over whole, since a thumbnail in it has markers of its own.
            0xc3..=0xcf | 0xda..=0xfe => drop(take_segment(stream)?),
            _ => {}
        }
    }
}

fn take_segment(stream: &mut dyn Stream) -> Result<Vec<u8>> {
    let mut len = [0; 2];
    stream.read_exact(&mut len)?;
    // The length counts its own two bytes.
    take_bytes(stream, u16::from_be_bytes(len).saturating_sub(2).into())
}

fn read_frame_header(header: &[u8], limit: Limit) -> Result<Size> {
    let mut block = Size::square(BLOCK);
    let [_precision, h1, h0, w1, w0, count, components @ ..] = header else { return Ok(block) };
    limit.admit(u16::from_be_bytes([*w1, *w0]), u16::from_be_bytes([*h1, *h0]))?;
    // Colour is often sampled more coarsely than brightness, so that a block of it covers more pixels.
    if *count > 1 {
        for &[_id, factors, _table] in components.as_chunks().0 {
            block.width = block.width.max(BLOCK * usize::from(factors >> 4));
            block.height = block.height.max(BLOCK * usize::from(factors & 0xf));
        }
    }
    Ok(block)
}

#[cfg(test)]
mod tests {
    use std::{fs, io::Cursor};

    use super::*;

    #[test]
    fn a_block_is_larger_where_colour_is_sampled_coarsely() {
        for (ratio, width, height) in [("444", 8, 8), ("422", 16, 8), ("420", 16, 16)] {
            let file = fs::read(format!("tests/files/subsampled/{ratio}.jpg")).unwrap();
            let block = walk_markers(&mut Cursor::new(file), Limit(1000)).unwrap();
            assert_eq!(block, Size::new(width, height));
        }
    }
}
