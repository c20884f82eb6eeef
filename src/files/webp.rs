//! Reading WebP.

use image_webp::WebPDecoder;

use super::{
    Error, Limit, Result, Stream, bytes_left, metadata,
    raster::{Format, Image, Pixels, Raster},
    samples,
};

pub fn read(stream: &mut dyn Stream, limit: Limit) -> Result<Raster> {
    // The decoder would call a short file corrupt, if it noticed.
    let mut riff = [[0; 4]; 2];
    stream.read_exact(riff.as_flattened_mut())?;
    // Some writers leave out the byte that pads the length to an even number.
    let declared = u32::from_le_bytes(riff[1]) & !1;
    if bytes_left(stream)? < declared.into() {
        return Err(Error::CutOff);
    }
    stream.rewind()?;
    let mut decoder = WebPDecoder::new(stream)?;
    let size = limit.admit(decoder.dimensions().0, decoder.dimensions().1)?;
    let (channels, has_more) = (3 + usize::from(decoder.has_alpha()), decoder.num_frames() > 1);
    let mut image = Image::new(Format::WebP, Pixels::samples(channels, 8), 8);
    let (profile, exif) = (decoder.icc_profile()?, decoder.exif_metadata()?);
    let orientation = metadata::keep(&mut image, profile, exif, decoder.xmp_metadata()?)?;
    let cells = samples::from_packed_rows(channels, 8, size, |rows| Ok(decoder.read_image(rows)?))?;
    Ok(Raster { orientation, ..Raster::of_image(image, cells) }.with_more_frames(has_more))
}
