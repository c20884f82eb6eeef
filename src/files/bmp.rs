//! BMP. Uncompressed indices keep their palette, which `image` would turn into RGB.

use std::io::{Read, SeekFrom};

use image::codecs::bmp::BmpDecoder;

use super::{
    decoder::{admit, decode},
    error::Result,
    samples,
    source::{Limit, Source},
};
use crate::files::raster::{
    Raster,
    image::{Format, Image},
    pixels::Pixels,
};

pub fn read(source: &mut dyn Source, limit: Limit) -> Result<Raster> {
    let mut header = Vec::new();
    source.take(34).read_to_end(&mut header)?;
    let field = |at: usize| header.get(at..)?.first_chunk().copied().map(i32::from_le_bytes);
    // Sizes that are too large for the decoder should get our message too.
    let modern = field(14) >= Some(40);
    if let (true, Some(width), Some(height)) = (modern, field(18), field(22)) {
        limit.admit(width.unsigned_abs().into(), height.unsigned_abs().into())?;
    }
    source.rewind()?;
    let decoder = BmpDecoder::new(&mut *source)?;
    let uncompressed = modern && field(30) == Some(0);
    let Some(palette) = decoder.get_palette().filter(|_| uncompressed) else {
        return decode(decoder, Format::Bmp, limit);
    };

    // Such rows are our cells already, but for their padding and their order.
    let (depth, size, bottom_up) = (header[28], admit(&decoder, limit)?, field(22) > Some(0));
    let pixels = Pixels::palette(palette[..1 << depth].as_flattened(), &[]);
    source.seek(SeekFrom::Start(field(10).unwrap_or(0).cast_unsigned().into()))?;
    let cells = samples::from_packed_rows(1, depth, size, |rows| {
        let len = rows.len() / size.1;
        for y in 0..size.1 {
            source
                .read_exact(&mut rows[if bottom_up { size.1 - 1 - y } else { y } * len..][..len])?;
            source.seek_relative((len.wrapping_neg() % 4) as i64)?;
        }
        Ok(())
    })?;
    Ok(Raster::of_image(Image::new(Format::Bmp, pixels, depth), cells))
}
