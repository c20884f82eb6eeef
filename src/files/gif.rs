//! Reading GIF. A first frame that fills the screen keeps its palette. A smaller one is left to the
//! `image` crate, which places it on the screen in RGBA.

use image::codecs::gif::GifDecoder;

use super::{
    decoder::decode,
    error::{Flaw, Result},
    limit::Limit,
    stream::Stream,
};
use crate::files::raster::{
    Raster, cells,
    image::{Format, Image},
    pixels::Pixels,
};

pub fn read(stream: &mut dyn Stream, limit: Limit) -> Result<Raster> {
    let mut decoder = gif::Decoder::new(&mut *stream)?;
    let screen = (decoder.width(), decoder.height());
    limit.admit(screen.0, screen.1)?;
    let frame = decoder.next_frame_info()?.ok_or(Flaw::NoFrame)?;
    let fills_screen = (frame.left, frame.top, (frame.width, frame.height)) == (0, 0, screen);
    let clear = frame.transparent.map(usize::from);
    let mut cells = cells::blank(cells::cell_for(1, 8), limit.admit(frame.width, frame.height)?)?;
    let alphas: Vec<_> =
        (0..256).map(|index| if Some(index) == clear { 0 } else { u8::MAX }).collect();
    let mut palette = decoder.palette()?.to_vec();
    decoder.read_into_buffer(cells.bytes_mut())?;
    let has_more = decoder.next_frame_info().is_ok_and(|next| next.is_some());

    let raster = if fills_screen {
        // An index beyond the palette is black, as viewers show it.
        let used = cells.bytes().iter().copied().max().map_or(0, usize::from) + 1;
        palette.resize(palette.len().max(3 * used), 0);
        Raster::of_image(Image::new(Format::Gif, Pixels::palette(&palette, &alphas), 8), cells)
    } else {
        stream.rewind()?;
        decode(GifDecoder::new(stream)?, Format::Gif, limit)?
    };
    Ok(raster.with_more_frames(has_more))
}
