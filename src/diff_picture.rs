//! A picture of a near miss: the second grid in pale grey, its differing cells in red, and a frame around them that
//! grows with the picture, so that one pixel can be found in a photograph.

use crate::{
    Grid, Transform,
    kernel::{self, CellSize},
    numbers::Value,
    orient::blocks,
    raster::{
        cells::{self, Cells, OutOfMemory},
        comparable::{Comparable, SharedLegend},
        image::{Format, Image},
        pixels::{Colour, Decoder, OPAQUE, Pixels},
    },
};

/// Palette indices. Those below are greys, from dark to light.
const MARK: u8 = 128;
const FRAME: u8 = 129;

pub fn draw(comparable: &Comparable, transform: Transform) -> Result<(Image, Cells), OutOfMemory> {
    let (a, b) = (comparable.grid(0), comparable.grid(1));
    let mut picture = background(comparable)?;
    blocks::each(transform, &a, |(left, top), block| {
        let wanted = b.crop((left, top), block.size());
        for y in 0..block.height() {
            if kernel::first_in_row(b.cell(), block.row(y), wanted.row(y), block.width()).is_some()
            {
                let differing =
                    (0..block.width()).filter(|&x| block.cell_at((x, y)) != wanted.cell_at((x, y)));
                differing.for_each(|x| picture.row_mut(top + y)[left + x] = MARK);
            }
        }
    });
    // A character or a number is far larger than a pixel.
    if let (SharedLegend::Symbols(_) | SharedLegend::Numbers { .. }, zoom @ 2..) =
        (&comparable.legend, 640 / b.width().max(b.height()))
    {
        picture = enlarged(&picture, zoom.min(24))?;
    } else {
        draw_frames(&mut picture);
    }
    let greys = (0..MARK).flat_map(|level| [128 + level; 3]);
    let palette: Vec<_> = greys.chain([255, 0, 0]).chain([0, 80, 255]).collect();
    Ok((Image::new(Format::Png, Pixels::palette(&palette, &[]), 8), picture))
}

fn background(comparable: &Comparable) -> Result<Cells, OutOfMemory> {
    let grid = comparable.grid(1);
    let mut picture = cells::blank(CellSize::BYTES1, grid.size())?;
    match &comparable.legend {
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
                    *cell = (((level - least) / (greatest - least) * f64::from(MARK)) as u8)
                        .min(MARK - 1);
                }
            }
        }
        SharedLegend::Spellings => picture.bytes_mut().fill(MARK / 2),
        SharedLegend::Symbols(symbols) => {
            for y in 0..grid.height() {
                let level = |x| {
                    u64::from(MARK - 1) - grid.get((x, y)) * u64::from(MARK) / symbols.len() as u64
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

fn enlarged(picture: &Cells, zoom: usize) -> Result<Cells, OutOfMemory> {
    let mut large =
        cells::blank(CellSize::BYTES1, (picture.width() * zoom, picture.height() * zoom))?;
    for y in 0..large.height() {
        large
            .row_mut(y)
            .chunks_mut(zoom)
            .zip(picture.row(y / zoom))
            .for_each(|(run, &cell)| run.fill(cell));
    }
    Ok(large)
}

/// Lays a coarse mesh over the picture, and outlines the squares that hold or touch a mark. Marks
/// that are close share one frame.
fn draw_frames(picture: &mut Cells) {
    let (width, height) = picture.size();
    let mesh = width.max(height) / 64;
    if mesh < 2 {
        return;
    }
    let mut near = Grid::<bool>::new(width / mesh + 3, height / mesh + 3);
    for (y, row) in picture.rows().enumerate() {
        for (x, _) in row.chunks(mesh).enumerate().filter(|(_, run)| run.contains(&MARK)) {
            (0..9).for_each(|around| near.set(x + around % 3, y / mesh + around / 3, true));
        }
    }
    // The mesh starts one square outside the picture.
    let inside = |x: usize, y: usize| near.get(x / mesh, y / mesh) == Some(true);
    let thickness = mesh.div_ceil(5);
    for y in 0..height {
        for left in (0..width).step_by(mesh).filter(|left| inside(left + mesh, y + mesh)) {
            for x in left..width.min(left + mesh) {
                let [xs, ys] = [x, y].map(|it| [it + mesh - thickness, it + mesh + thickness]);
                if !xs.iter().all(|&x| ys.iter().all(|&y| inside(x, y))) {
                    picture.row_mut(y)[x] = FRAME;
                }
            }
        }
    }
}
