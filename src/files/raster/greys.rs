//! Any grid in shades of grey, to be looked at.

use super::{
    cells::{self, Cells, OutOfMemory},
    comparable::SharedLegend,
    image::{Format, Image},
    pixels::{Colour, Decoder, OPAQUE, Pixels},
};
use crate::{
    engine::kernel::{CellSize, PlaneRef},
    files::numbers::Value,
};

/// Shades run from dark to light. The other half of a byte is free for marks.
pub const LEVELS: u8 = 128;
pub const WHITE: u8 = LEVELS - 1;
pub const RED: u8 = LEVELS;
pub const BLUE: u8 = LEVELS + 1;

/// Shows the shades pale, so that marks stand out.
pub fn marked_image() -> Image {
    let greys = (0..LEVELS).flat_map(|level| [128 + level; 3]);
    let palette: Vec<_> = greys.chain([255, 0, 0]).chain([0, 80, 255]).collect();
    Image::new(Format::Png, Pixels::palette(&palette, &[]), 8)
}

pub fn draw(legend: &SharedLegend, grid: PlaneRef) -> Result<Cells, OutOfMemory> {
    let mut picture = cells::blank(CellSize::BYTES1, grid.size())?;
    match legend {
        SharedLegend::Pixels(pixels) => {
            Decoder::new(pixels, grid.cell()).each_run(&grid, |(x, y), colours| {
                picture.row_mut(y)[x..]
                    .iter_mut()
                    .zip(colours)
                    .for_each(|(cell, colour)| *cell = grey(colour));
                true
            })
        }
        &SharedLegend::Numbers { scalar, channels } => {
            // The first channel, from its least finite number to its greatest.
            let levels = |row| {
                let mut values = Vec::new();
                scalar.decode(row, &mut values);
                values.into_iter().step_by(channels).map(Value::float)
            };
            let finite = grid.rows().flat_map(levels).filter(|level| level.is_finite());
            let (least, greatest) = finite.fold((f64::MAX, f64::MIN), |(least, greatest), it| {
                (least.min(it), greatest.max(it))
            });
            for (y, row) in grid.rows().enumerate() {
                for (cell, level) in picture.row_mut(y).iter_mut().zip(levels(row)) {
                    *cell = (((level - least) / (greatest - least) * f64::from(LEVELS)) as u8)
                        .min(WHITE);
                }
            }
        }
        SharedLegend::Spellings => picture.bytes_mut().fill(LEVELS / 2),
        SharedLegend::Symbols(symbols) => {
            for y in 0..grid.height() {
                let level = |x| {
                    u64::from(WHITE) - grid.get((x, y)) * u64::from(LEVELS) / symbols.len() as u64
                };
                (0..grid.width()).for_each(|x| picture.set((x, y), level(x)));
            }
        }
    }
    Ok(picture)
}

/// The lightness over white, in seven bits.
fn grey(colour: &Colour) -> u8 {
    let [red, green, blue, alpha] = colour.map(u32::from);
    let full = u32::from(OPAQUE);
    let darkness = full - (2 * red + 5 * green + blue) / 8;
    ((full - darkness * alpha / full) >> 9) as u8
}
