//! Reading through any decoder of the `image` crate.

use image::ImageDecoder;

use super::{error::Result, limit::Limit, metadata};
use crate::files::raster::{
    Raster, cells,
    image::{Format, Image},
    pixels::Pixels,
};

/// Reads the pixels, the orientation, and the metadata that a PNG can keep.
pub fn decode(mut decoder: impl ImageDecoder, format: Format, limit: Limit) -> Result<Raster> {
    let size = limit.admit(decoder.dimensions().0, decoder.dimensions().1)?;
    decoder.set_limits(image::Limits::no_limits())?;
    let channels = usize::from(decoder.color_type().channel_count());
    // Neither BMP nor WebP has wider samples.
    let depth = 8;
    let mut image = Image::new(format, Pixels::samples(channels, depth), depth);
    let orientation = metadata::keep(
        &mut image,
        decoder.icc_profile()?,
        decoder.exif_metadata()?,
        decoder.xmp_metadata()?,
    )?;

    let mut cells = cells::blank(cells::cell_for(channels, depth), size)?;
    decoder.read_image(cells.bytes_mut())?;
    Ok(Raster { orientation, ..Raster::of_image(image, cells) })
}
