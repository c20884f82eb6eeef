//! Reading through any decoder of the `image` crate.

use image::ImageDecoder;

use super::{
    error::{Error, Result},
    exif, png, samples,
    source::Limit,
};
use crate::raster::{
    Raster, cells,
    image::{Chunk, Format, Image},
    pixels::Pixels,
};

/// The pixels, the orientation, and the metadata that a PNG can keep.
pub fn decode(mut decoder: impl ImageDecoder, format: Format, limit: Limit) -> Result<Raster> {
    let size = admit(&decoder, limit)?;
    decoder.set_limits(image::Limits::no_limits())?;
    let channels = usize::from(decoder.color_type().channel_count());
    let depth = (decoder.color_type().bits_per_pixel() / channels as u16) as u8;
    if depth > 16 {
        return Err(Error::Unsupported(
            "floating-point samples are not read; convert it to 16 bits".into(),
        ));
    }

    let mut image = Image::new(format, Pixels::samples(channels, depth), depth);
    // A profile names its colour space here. One for CMYK is not true of the decoded pixels.
    let space = if channels < 3 { b"GRAY" } else { b"RGB " };
    if let Some(profile) = decoder.icc_profile()?.filter(|it| it.get(16..20) == Some(space)) {
        image.chunks.push(png::icc_chunk(&profile)?);
    }
    image.chunks.extend(decoder.exif_metadata()?.map(|data| Chunk { kind: *b"eXIf", data }));
    image.orientation = match format {
        Format::Tiff => exif::transform(decoder.orientation()?),
        _ => exif::take_orientation(&mut image.chunks),
    };

    let mut cells = cells::blank(cells::cell_for(channels, depth), size)?;
    decoder.read_image(cells.bytes_mut())?;
    if depth == 16 {
        samples::to_big_endian(cells.bytes_mut());
    }
    Ok(Raster::of_image(image, cells))
}

pub fn admit(decoder: &impl ImageDecoder, limit: Limit) -> Result<(usize, usize)> {
    limit.admit(decoder.dimensions().0.into(), decoder.dimensions().1.into())
}
