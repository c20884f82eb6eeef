//! Reading JPEG. zune-jpeg decodes it, in its strict mode: otherwise it would fill in what is missing,
//! and say nothing.

mod markers;
mod others;

use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use super::{
    Limit, Result, Stream, metadata,
    raster::{Format, Image, Pixels, Raster, cells},
};
use markers::Outline;
use others::Other;

pub fn read(stream: &mut dyn Stream, limit: Limit) -> Result<Raster> {
    let Outline { bytes, block, index_of_others, resolution } = Outline::read(stream, limit)?;
    let others = index_of_others.and_then(|at| others::find(stream, at).ok()).unwrap_or_default();

    let most = u16::MAX.into();
    let options =
        DecoderOptions::default().set_strict_mode(true).set_max_width(most).set_max_height(most);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&bytes), options);
    decoder.decode_headers()?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = limit.admit(width as u64, height as u64)?;
    let is_grey = decoder.input_colorspace() == Some(ColorSpace::Luma);
    let colours = if is_grey { ColorSpace::Luma } else { ColorSpace::RGB };
    let channels = colours.num_components();

    let mut image = Image::new(Format::Jpeg, Pixels::samples(channels, 8), 8);
    (image.jpeg_block, image.has_gain_map) = (Some(block), others.contains(&Other::GainMap));
    image.was_cmyk =
        matches!(decoder.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK));
    image.chunks.extend(resolution);
    let (exif, xmp) = (decoder.exif().cloned(), decoder.xmp().cloned());
    let orientation = metadata::keep(&mut image, decoder.icc_profile(), exif, xmp)?;
    let mut cells = cells::blank(cells::cell_for(channels, 8), size)?;
    // The colours must be chosen before a decoder reads the headers.
    JpegDecoder::new_with_options(ZCursor::new(&bytes), options.jpeg_set_out_colorspace(colours))
        .decode_into(cells.bytes_mut())?;
    Ok(Raster { orientation, ..Raster::of_image(image, cells) }
        .with_more_frames(others.contains(&Other::View)))
}
