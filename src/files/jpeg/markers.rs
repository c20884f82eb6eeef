//! Walking through the markers of a JPEG, to refuse one that is too large or cut off before it is decoded.

use crate::{
    engine::Size,
    files::{
        Flaw, Limit, Result, Stream,
        metadata::resolution::{self, CENTIMETRE, INCH},
        raster::Chunk,
        take_bytes,
    },
};

/// Each marker is this byte, and then one that says what it marks.
const MARKER: u8 = 0xff;
const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;
const APPLICATION_0: u8 = 0xe0;
const APPLICATION_2: u8 = 0xe2;
const INDEX_OF_OTHERS: &[u8] = b"MPF\0";
/// JPEG codes squares of this many samples a side.
const BLOCK: usize = 8;

pub struct Outline {
    /// The first picture, without the stray bytes that some cameras leave between its headers.
    pub bytes: Vec<u8>,
    /// The size of a block, in pixels.
    pub block: Size,
    /// Where the file lists its further pictures.
    pub index_of_others: Option<u64>,
    pub resolution: Option<Chunk>,
}

impl Outline {
    pub fn read(stream: &mut dyn Stream, limit: Limit) -> Result<Self> {
        let (bytes, block) = (vec![MARKER, START_OF_IMAGE], Size::square(BLOCK));
        let mut this = Self { bytes, block, index_of_others: None, resolution: None };
        let (mut is_in_scan, mut blocks) = (false, 0);
        loop {
            if is_in_scan {
                stream.read_until(MARKER, &mut this.bytes)?;
                this.bytes.pop();
            } else {
                stream.skip_until(MARKER)?;
            }
            let mut kind = [MARKER];
            while kind == [MARKER] {
                stream.read_exact(&mut kind)?;
            }
            match kind[0] {
                END_OF_IMAGE => break,
                // A segment is taken whole, since a thumbnail in it has markers of its own.
                kind @ (0xc0..=0xcf | 0xda..=0xfe) => {
                    let segment = take_segment(stream)?;
                    // These start a frame: baseline, extended or progressive.
                    if let 0xc0..=0xc2 = kind {
                        blocks = this.read_frame_header(&segment, limit)?;
                    } else if kind == APPLICATION_0 && segment.starts_with(b"JFIF\0") {
                        this.resolution = resolution_in_jfif(&segment);
                    } else if kind == APPLICATION_2 && segment.starts_with(INDEX_OF_OTHERS) {
                        let len = (segment.len() - INDEX_OF_OTHERS.len()) as u64;
                        this.index_of_others = Some(stream.stream_position()? - len);
                    }
                    this.bytes.extend([MARKER, kind]);
                    this.bytes.extend((segment.len() as u16 + 2).to_be_bytes());
                    this.bytes.extend(segment);
                    is_in_scan = kind == START_OF_SCAN;
                }
                kind if is_in_scan => this.bytes.extend([MARKER, kind]),
                _ => {}
            }
        }
        // Each block takes a bit at least. The decoder would take its memory before it found that out.
        if 8 * this.bytes.len() < blocks {
            return Err(Flaw::TooFewBlocks.into());
        }
        this.bytes.extend([MARKER, END_OF_IMAGE]);
        Ok(this)
    }

    /// Returns how many blocks of brightness the picture has.
    fn read_frame_header(&mut self, header: &[u8], limit: Limit) -> Result<usize> {
        let [_precision, h1, h0, w1, w0, count, components @ ..] = header else { return Ok(0) };
        let size = limit.admit(u16::from_be_bytes([*w1, *w0]), u16::from_be_bytes([*h1, *h0]))?;
        // Colour is often sampled more coarsely than brightness, so that a block of it covers more pixels.
        if *count > 1 {
            for &[_id, factors, _table] in components.as_chunks().0 {
                self.block.width = self.block.width.max(BLOCK * usize::from(factors >> 4));
                self.block.height = self.block.height.max(BLOCK * usize::from(factors & 0xf));
            }
        }
        Ok(size.area() / (BLOCK * BLOCK))
    }
}

/// It follows the segment's name and version.
fn resolution_in_jfif(segment: &[u8]) -> Option<Chunk> {
    let &[unit, x1, x0, y1, y0] = segment.get(7..)?.first_chunk()?;
    let unit = *[None, Some(INCH), Some(CENTIMETRE)].get(usize::from(unit))?;
    resolution::chunk([[x1, x0], [y1, y0]].map(|it| u16::from_be_bytes(it).into()), unit)
}

fn take_segment(stream: &mut dyn Stream) -> Result<Vec<u8>> {
    let mut len = [0; 2];
    stream.read_exact(&mut len)?;
    // The length counts its own two bytes.
    take_bytes(stream, u16::from_be_bytes(len).saturating_sub(2).into())
}

#[cfg(test)]
mod tests;
