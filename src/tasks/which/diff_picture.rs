//! A picture of a near miss: the second grid in pale grey, its differing cells in red, and a frame around them that
//! grows with the picture, so that one pixel can be found in a photograph.

use crate::{
    Grid, Transform,
    engine::{
        kernel::{self, CellSize},
        orient::blocks,
    },
    files::raster::{
        cells::{self, Cells, OutOfMemory},
        comparable::{Comparable, SharedLegend},
        greys::{self, BLUE, RED},
    },
};

pub fn draw(comparable: &Comparable, transform: Transform) -> Result<Cells, OutOfMemory> {
    let (a, b) = (comparable.grid(0), comparable.grid(1));
    let mut picture = greys::draw(&comparable.legend, b)?;
    blocks::each(transform, &a, |(left, top), block| {
        let wanted = b.crop((left, top), block.size());
        for y in 0..block.height() {
            if kernel::first_in_row(b.cell(), block.row(y), wanted.row(y), block.width()).is_some()
            {
                let differing =
                    (0..block.width()).filter(|&x| block.cell_at((x, y)) != wanted.cell_at((x, y)));
                differing.for_each(|x| picture.row_mut(top + y)[left + x] = RED);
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
    Ok(picture)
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
        for (x, _) in row.chunks(mesh).enumerate().filter(|(_, run)| run.contains(&RED)) {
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
                    picture.row_mut(y)[x] = BLUE;
                }
            }
        }
    }
}
