//! Reading GIF. Where the first frame does not cover the screen, the rest is transparent.

use super::{
    Flaw, Limit, Result, Stream, bytes_at,
    metadata::resolution,
    raster::{CLEAR, Format, Image, Pixels, Raster, cells, recode},
};
use crate::engine::{Point, Size};

pub fn read(stream: &mut dyn Stream, limit: Limit) -> Result<Raster> {
    let mut decoder = gif::Decoder::new(&mut *stream)?;
    let screen = limit.admit(decoder.width(), decoder.height())?;
    let frame = decoder.next_frame_info()?.ok_or(Flaw::NoFrame)?;
    let (corner, clear) = (Point::new(frame.left.into(), frame.top.into()), frame.transparent);
    let mut cells = cells::blank(cells::cell_for(1, 8), limit.admit(frame.width, frame.height)?)?;
    let mut palette = decoder.palette()?.to_vec();
    decoder.read_into_buffer(cells.bytes_mut())?;
    let has_more = decoder.next_frame_info().is_ok_and(|next| next.is_some());

    // An index beyond the palette is black, as viewers show it.
    let used = cells.bytes().iter().copied().max().map_or(0, usize::from) + 1;
    palette.resize(palette.len().max(3 * used), 0);
    let alphas =
        Vec::from_iter((0..=u8::MAX).map(|it| if Some(it) == clear { 0 } else { u8::MAX }));
    let mut pixels = Pixels::palette(&palette, &alphas);
    if (corner, cells.size()) != (Point::ORIGIN, screen) {
        let spare = clear.or_else(|| (0..=u8::MAX).rfind(|it| !cells.bytes().contains(it)));
        if let (Some(spare), Pixels::Palette(colours)) = (spare, &mut pixels) {
            colours.resize(colours.len().max(usize::from(spare) + 1), CLEAR);
            colours[usize::from(spare)] = CLEAR;
        } else {
            cells = recode(&cells.view(), &pixels, &Pixels::samples(4, 8), cells::cell_for(4, 8))?;
            pixels = Pixels::samples(4, 8);
        }
        let mut whole = cells::blank(cells.cell(), screen)?;
        whole.bytes_mut().fill(spare.unwrap_or(0));
        let width = cells.width().min(screen.width.saturating_sub(corner.x));
        let height = cells.height().min(screen.height.saturating_sub(corner.y));
        let shown = Size { width, height };
        if shown.area() > 0 {
            cells::copy_part(&cells.view(), Point::ORIGIN, &mut whole, corner, shown);
        }
        cells = whole;
    }
    let mut image = Image::new(Format::Gif, pixels, 8);
    // This byte of the header, plus 15, is the width of a pixel in 64ths of its height.
    if let [shape @ 1..=u8::MAX] = bytes_at(stream, 12, 1)?[..] {
        image.chunks.extend(resolution::chunk([64.0, f64::from(shape) + 15.0], None));
    }
    Ok(Raster::of_image(image, cells).with_more_frames(has_more))
}
