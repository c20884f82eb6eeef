//! Shrinking by averaging over areas, which gives the same result before or after any transform.

use crate::{
    Grid,
    kernel::PlaneRef,
    raster::pixels::{CLEAR, Decoder, OPAQUE, Pixels, WIDEN},
};

/// Red, green and blue, in 16 bits.
pub type Rgb = [u16; 3];
pub type Thumbnail = Grid<Rgb>;

/// An image at another size, and on white if it is transparent.
pub fn of_image(cells: &PlaneRef, pixels: &Pixels, size: (usize, usize)) -> Thumbnail {
    let extent = (cells.width() as f64, cells.height() as f64);
    // Nearly every photograph is stored so, and needs no decoding.
    if *pixels == Pixels::samples(3, 8) {
        return average(extent, size, |y, share, sums| {
            add(cells.row(y), share * f32::from(WIDEN), sums);
        });
    }
    let decoder = Decoder::new(pixels, cells.cell());
    let mut colours = vec![CLEAR; cells.width()];
    average(extent, size, |y, share, sums| {
        decoder.decode(cells.row(y), &mut colours);
        let white = f32::from(OPAQUE);
        for (sum, colour) in sums.iter_mut().zip(&colours) {
            let opacity = f32::from(colour[3]) / white;
            for channel in 0..3 {
                sum[channel] += share * (white + opacity * (f32::from(colour[channel]) - white));
            }
        }
    })
}

pub fn resized(thumbnail: &Thumbnail, size: (usize, usize)) -> Thumbnail {
    if size == thumbnail.view().plane.size() {
        return thumbnail.clone();
    }
    part(thumbnail, (1.0, 1.0), size)
}

/// So much of its width and height, from the top left.
pub fn part(thumbnail: &Thumbnail, (across, down): (f64, f64), size: (usize, usize)) -> Thumbnail {
    let width = thumbnail.width();
    average((across * width as f64, down * thumbnail.height() as f64), size, |y, share, sums| {
        add(thumbnail.as_slice()[y * width..][..width].as_flattened(), share, sums);
    })
}

fn add<Sample: Copy + Into<f32>>(row: &[Sample], share: f32, sums: &mut [[f32; 3]]) {
    for (sum, &sample) in sums.as_flattened_mut().iter_mut().zip(row) {
        *sum += share * sample.into();
    }
}

/// `add_row` adds a share of one row of the source to a sum for each column.
fn average(
    extent: (f64, f64),
    (width, height): (usize, usize),
    mut add_row: impl FnMut(usize, f32, &mut [[f32; 3]]),
) -> Thumbnail {
    let columns = spans(extent.0, width);
    let mut sums = vec![[0.0; 3]; extent.0.ceil() as usize];
    let mut cells = Vec::with_capacity(width * height);
    for rows in spans(extent.1, height) {
        sums.fill([0.0; 3]);
        for (y, &share) in (rows.first..).zip(&rows.shares) {
            add_row(y, share, &mut sums);
        }
        cells.extend(columns.iter().map(|span| {
            // The half makes the cast round.
            let mut mean = [0.5; 3];
            for (sum, share) in sums[span.first..].iter().zip(&span.shares) {
                for channel in 0..3 {
                    mean[channel] += share * sum[channel];
                }
            }
            [mean[0] as u16, mean[1] as u16, mean[2] as u16]
        }));
    }
    Grid::from_vec(cells, width, height).expect("a cell for each place")
}

/// The pixels along one axis that a cell covers, and how much of the cell each fills.
struct Span {
    first: usize,
    shares: Vec<f32>,
}

fn spans(extent: f64, cells: usize) -> Vec<Span> {
    let span = |cell: usize| {
        let [start, end] = [cell, cell + 1].map(|it| extent * (it as f64 / cells as f64));
        let share = |pixel: usize| {
            let overlap = end.min(pixel as f64 + 1.0) - start.max(pixel as f64);
            (overlap / (end - start)) as f32
        };
        let first = start as usize;
        Span { first, shares: (first..end.ceil() as usize).map(share).collect() }
    };
    (0..cells).map(span).collect()
}
