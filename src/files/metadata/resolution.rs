//! How many pixels go to a length, across and down. Without that, a fax would change its shape.

use std::io::Cursor;

use crate::files::{
    Stream,
    directory::{Dialect, Directory},
    raster::Chunk,
};

pub const INCH: f64 = 0.0254;
pub const CENTIMETRE: f64 = 0.01;
pub const METRE: f64 = 1.0;

/// So many `pixels` go to the `unit`. Without a unit they give only the shape of a pixel.
pub fn chunk(pixels: [f64; 2], unit: Option<f64>) -> Option<Chunk> {
    // PNG has whole pixels to the metre. Any small unit lets a mere ratio survive that rounding.
    let figures = pixels.map(|it| (it / unit.unwrap_or(CENTIMETRE)).round() as i32);
    let mut data = figures.map(i32::to_be_bytes).concat();
    data.push(unit.is_some().into());
    let says_something = figures.iter().all(|&it| it > 0 && it < i32::MAX)
        && (unit.is_some() || figures[0] != figures[1]);
    says_something.then_some(Chunk { kind: *b"pHYs", data })
}

/// TIFF and EXIF have the same tags for it: a fraction for each axis, and a unit.
pub fn in_directory(stream: &mut dyn Stream, directory: &Directory) -> Option<Chunk> {
    const ACROSS: u16 = 282;
    const DOWN: u16 = 283;
    const UNIT: u16 = 296;
    let mut fraction = |tag| {
        let bytes = directory.bytes(stream, tag).ok()?;
        let (above, below) = bytes.get(..8)?.split_at(4);
        Some(directory.dialect.number(above) as f64 / directory.dialect.number(below) as f64)
    };
    let unit = match directory.number(UNIT) {
        None | Some(2) => Some(INCH),
        Some(3) => Some(CENTIMETRE),
        _ => None,
    };
    chunk([fraction(ACROSS)?, fraction(DOWN)?], unit)
}

pub fn in_exif(exif: &[u8]) -> Option<Chunk> {
    let stream = &mut Cursor::new(&exif[super::exif::prefix_len(exif)..]);
    let (dialect, first) = Dialect::read(stream).ok()?;
    let directory = dialect.directory(stream, first).ok()?;
    in_directory(stream, &directory)
}

pub fn has_oblong_pixels(chunk: &Chunk) -> bool {
    &chunk.kind == b"pHYs" && chunk.data.get(..4) != chunk.data.get(4..8)
}
