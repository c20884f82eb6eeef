//! Reading BMP. The `image` crate does most of it, but would turn a palette into RGB. So we read
//! uncompressed indices ourselves, and keep their palette.

use std::io::{Read, SeekFrom};

use image::{ImageDecoder, codecs::bmp::BmpDecoder};

use super::{
    decoder::decode,
    error::Result,
    limit::Limit,
    raster::{
        Raster,
        image::{Format, Image},
        pixels::Pixels,
    },
    samples,
    stream::Stream,
};

/// The fields that we need of a Windows header. The older headers of OS/2 are left to the decoder.
struct Header {
    pixels_at: u32,
    width: i32,
    /// It is negative if the top row comes first.
    height: i32,
    depth: u8,
    is_compressed: bool,
}

impl Header {
    const LEN: u64 = 34;

    fn parse(bytes: &[u8]) -> Option<Self> {
        const WINDOWS_INFO_LEN: i32 = 40;
        let field = |at: usize| bytes.get(at..)?.first_chunk().copied().map(i32::from_le_bytes);
        if field(14)? < WINDOWS_INFO_LEN {
            return None;
        }
        Some(Self {
            pixels_at: field(10)?.cast_unsigned(),
            width: field(18)?,
            height: field(22)?,
            depth: *bytes.get(28)?,
            is_compressed: field(30)? != 0,
        })
    }
}

pub fn read(stream: &mut dyn Stream, limit: Limit) -> Result<Raster> {
    let mut start = Vec::new();
    stream.take(Header::LEN).read_to_end(&mut start)?;
    let header = Header::parse(&start);
    // A size that is too large even for the decoder should get our message too.
    if let Some(Header { width, height, .. }) = header {
        limit.admit(width.unsigned_abs(), height.unsigned_abs())?;
    }
    stream.rewind()?;
    let decoder = BmpDecoder::new(&mut *stream)?;
    let (Some(header @ Header { is_compressed: false, depth, .. }), Some(palette)) =
        (header, decoder.get_palette())
    else {
        return decode(decoder, Format::Bmp, limit);
    };

    // Such rows are our cells already, but for their padding and their order.
    let size = limit.admit(decoder.dimensions().0, decoder.dimensions().1)?;
    let pixels = Pixels::palette(palette[..1 << depth].as_flattened(), &[]);
    stream.seek(SeekFrom::Start(header.pixels_at.into()))?;
    let cells = samples::from_packed_rows(1, depth, size, |rows| {
        let len = rows.len() / size.height;
        let padding = len.next_multiple_of(4) - len;
        for nth in 0..size.height {
            let y = if header.height > 0 { size.height - 1 - nth } else { nth };
            stream.read_exact(&mut rows[y * len..][..len])?;
            stream.seek_relative(padding as i64)?;
        }
        Ok(())
    })?;
    Ok(Raster::of_image(Image::new(Format::Bmp, pixels, depth), cells))
}
