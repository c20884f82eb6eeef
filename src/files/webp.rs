//! WebP.

use std::io::SeekFrom;

use image::codecs::webp::WebPDecoder;

use super::{
    decoder::decode,
    error::{Error, Result},
    source::{Limit, Source},
};
use crate::files::raster::{Raster, image::Format};

pub fn read(source: &mut dyn Source, limit: Limit) -> Result<Raster> {
    // The decoder would call a short file corrupt, if it noticed.
    let mut riff = [[0; 4]; 2];
    source.read_exact(riff.as_flattened_mut())?;
    if source.seek(SeekFrom::End(0))? < 8 + u64::from(u32::from_le_bytes(riff[1]) & !1) {
        return Err(Error::CutOff);
    }
    source.rewind()?;
    let header = image_webp::WebPDecoder::new(&mut *source)?;
    limit.admit(header.dimensions().0.into(), header.dimensions().1.into())?;
    let has_more = header.num_frames() > 1;
    source.rewind()?;
    Ok(decode(WebPDecoder::new(source)?, Format::WebP, limit)?.with_more_frames(has_more))
}
