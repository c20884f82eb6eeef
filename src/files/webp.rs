//! Reading WebP, through the `image` crate.

use image::codecs::webp::WebPDecoder;

use super::{
    decoder::decode,
    error::{Error, Result},
    limit::Limit,
    stream::{Stream, bytes_left},
};
use crate::files::raster::{Raster, image::Format};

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
    let header = image_webp::WebPDecoder::new(&mut *stream)?;
    limit.admit(header.dimensions().0, header.dimensions().1)?;
    let has_more = header.num_frames() > 1;
    stream.rewind()?;
    Ok(decode(WebPDecoder::new(stream)?, Format::WebP, limit)?.with_more_frames(has_more))
}
