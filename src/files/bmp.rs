//! Reading BMP. Colours are left to the `image` crate. It would turn a palette into RGB, so we read
//! indices ourselves.

use std::io::SeekFrom;

use image::{ImageDecoder, codecs::bmp::BmpDecoder};

use super::{
    Flaw, Limit, Result, Stream, Unsupported, bytes_at,
    metadata::resolution::{self, METRE},
    raster::{Cells, Format, Image, Pixels, Raster, cells},
    samples, take_bytes,
};
use crate::engine::{Point, Size};

/// The header proper comes after so many bytes, and starts with its own length.
const FILE_HEADER: usize = 14;
/// The oldest header has sizes of 16 bits, and three bytes to a colour.
const CORE_HEADER: usize = 12;
/// This is the shortest header of Windows. That of OS/2 has the same fields, but may end after any.
const INFO_HEADER: usize = 40;

struct Header {
    pixels_at: usize,
    len: usize,
    width: i32,
    /// It is negative if the top row comes first.
    height: i32,
    depth: u8,
    compression: usize,
    pixels_per_metre: [f64; 2],
    /// 0 stands for as many as the depth allows.
    colours: usize,
}

impl Header {
    fn read(stream: &mut dyn Stream) -> Result<Self> {
        let mut bytes = take_bytes(stream, FILE_HEADER as u64 + 4)?;
        let field = |bytes: &[u8], at: usize, len: usize| {
            let low_first = bytes.iter().skip(at).take(len);
            low_first.rfold(0, |number, &byte| number << 8 | usize::from(byte))
        };
        let len = field(&bytes, FILE_HEADER, 4);
        bytes.extend(take_bytes(stream, len.clamp(CORE_HEADER, INFO_HEADER) as u64 - 4)?);
        let side = if len == CORE_HEADER { 2 } else { 4 };
        Ok(Self {
            pixels_at: field(&bytes, 10, 4),
            len,
            width: field(&bytes, 18, side) as i32,
            height: field(&bytes, 18 + side, side) as i32,
            depth: field(&bytes, 20 + 2 * side, 2) as u8,
            compression: field(&bytes, 30, 4),
            pixels_per_metre: [38, 42].map(|at| field(&bytes, at, 4) as f64),
            colours: field(&bytes, 46, 4),
        })
    }

    fn is_of_os2(&self) -> bool {
        matches!(self.len, 16..=64) && ![INFO_HEADER, 52, 56].contains(&self.len)
    }

    /// Which row of the picture is stored in this place.
    fn row(&self, nth: usize) -> usize {
        if self.height > 0 { self.height as usize - 1 - nth } else { nth }
    }
}

pub fn read(stream: &mut dyn Stream, limit: Limit) -> Result<Raster> {
    let header = Header::read(stream)?;
    let size = limit.admit(header.width.unsigned_abs(), header.height.unsigned_abs())?;
    let (mut image, cells) = match (header.depth, header.compression) {
        (1 | 2 | 4 | 8, 0) | (8, 1) | (4, 2) if header.width > 0 => {
            let pixels = read_palette(stream, &header)?;
            stream.seek(SeekFrom::Start(header.pixels_at as u64))?;
            let read_indices = if header.compression == 0 { read_rows } else { read_runs };
            (Image::new(Format::Bmp, pixels, header.depth), read_indices(stream, &header, size)?)
        }
        _ if header.is_of_os2() => return Err(Unsupported::Os2Colours.into()),
        (_, 3) if has_deep_channel(stream)? => return Err(Unsupported::DeepBmp.into()),
        _ => read_colours(stream, size)?,
    };
    image.chunks.extend(resolution::chunk(header.pixels_per_metre, Some(METRE)));
    Ok(Raster::of_image(image, cells))
}

fn read_colours(stream: &mut dyn Stream, size: Size) -> Result<(Image, Cells)> {
    stream.rewind()?;
    let decoder = BmpDecoder::new(stream)?;
    let channels = decoder.color_type().channel_count().into();
    let cells = samples::from_packed_rows(channels, 8, size, |rows| Ok(decoder.read_image(rows)?))?;
    Ok((Image::new(Format::Bmp, Pixels::samples(channels, 8), 8), cells))
}

/// A mask gives the bits of red, of green and of blue. The decoder would keep only eight of each.
fn has_deep_channel(stream: &mut dyn Stream) -> Result<bool> {
    let masks = bytes_at(stream, (FILE_HEADER + INFO_HEADER) as u64, 12)?;
    Ok(masks.as_chunks().0.iter().any(|&mask| u32::from_le_bytes(mask).count_ones() > 8))
}

/// An index beyond the palette is black, as viewers show it.
fn read_palette(stream: &mut dyn Stream, header: &Header) -> Result<Pixels> {
    let (start, most) = (FILE_HEADER.saturating_add(header.len), 1 << header.depth);
    let entry_len = if header.len == CORE_HEADER { 3 } else { 4 };
    let declared = if header.colours == 0 { most } else { header.colours.min(most) };
    let count = declared.min(header.pixels_at.saturating_sub(start) / entry_len);
    if count == 0 {
        return Err(Flaw::NoPalette.into());
    }
    let entries = bytes_at(stream, start as u64, (count * entry_len) as u64)?;
    let mut rgb = Vec::from_iter(entries.chunks(entry_len).flat_map(|it| [it[2], it[1], it[0]]));
    rgb.resize(3 * most, 0);
    Ok(Pixels::palette(&rgb, &[]))
}

/// Such rows are our cells already, but for their padding and their order.
fn read_rows(stream: &mut dyn Stream, header: &Header, size: Size) -> Result<Cells> {
    samples::from_packed_rows(1, header.depth, size, |rows| {
        let len = rows.len() / size.height;
        for nth in 0..size.height {
            stream.read_exact(&mut rows[header.row(nth) * len..][..len])?;
            stream.seek_relative((len.next_multiple_of(4) - len) as i64)?;
        }
        Ok(())
    })
}

/// Each code is a count and a byte to repeat, or else 0 and a command. A pixel that is skipped has index 0.
fn read_runs(stream: &mut dyn Stream, header: &Header, size: Size) -> Result<Cells> {
    const END_OF_ROW: u8 = 0;
    const END_OF_PICTURE: u8 = 1;
    const SKIP: u8 = 2;
    let mut cells = cells::blank(cells::cell_for(1, 8), size)?;
    let (mut x, mut nth, mut code) = (0, 0, [0; 2]);
    while nth < size.height {
        stream.read_exact(&mut code)?;
        let (count, bytes) = match code {
            [0, END_OF_PICTURE] => break,
            [0, END_OF_ROW] => {
                (x, nth) = (0, nth + 1);
                continue;
            }
            [0, SKIP] => {
                stream.read_exact(&mut code)?;
                (x, nth) = (x + usize::from(code[0]), nth + usize::from(code[1]));
                continue;
            }
            // So many pixels follow as they are, in an even number of bytes.
            [0, count] => (
                count,
                take_bytes(stream, (u64::from(count) * u64::from(header.depth)).div_ceil(16) * 2)?,
            ),
            [count, byte] => (count, vec![byte]),
        };
        let per_byte = usize::from(8 / header.depth);
        for pixel in 0..usize::from(count).min(size.width.saturating_sub(x)) {
            let byte = bytes[pixel / per_byte % bytes.len()];
            let index = byte << (4 * (pixel % per_byte)) >> (8 - header.depth);
            cells.set(Point::new(x + pixel, header.row(nth)), index.into());
        }
        x += usize::from(count);
    }
    Ok(cells)
}
