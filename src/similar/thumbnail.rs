//! Shrinking by averaging over areas, which gives the same result before or after any transform.

use crate::{
    Grid,
    kernel::{self, PlaneRef},
    raster::pixels::{CLEAR, Decoder, OPAQUE, Pixels, WIDEN},
};

/// Red, green and blue, in 16 bits.
pub type Rgb = [u16; 3];
pub type Thumbnail = Grid<Rgb>;

/// An image at another size, and on white if it is transparent.
pub fn of_image(cells: &PlaneRef, pixels: &Pixels, size: (usize, usize)) -> Thumbnail {
    let extent = (cells.width() as f64, cells.height() as f64);
    if *pixels == Pixels::samples(3, 8) {
        let mut sums = vec![0; cells.row_len()];
        return average(extent, size, |rows, line| mix_bytes(cells, rows, &mut sums, line));
    }
    let decoder = Decoder::new(pixels, cells.cell());
    let mut colours = vec![CLEAR; cells.width()];
    average(extent, size, |rows, line| {
        line.fill(0.0);
        for (y, share) in (rows.first..).zip(&rows.shares) {
            decoder.decode(cells.row(y), &mut colours);
            let white = f32::from(OPAQUE);
            for (sum, colour) in line.as_chunks_mut::<3>().0.iter_mut().zip(&colours) {
                let opacity = f32::from(colour[3]) / white;
                for channel in 0..3 {
                    sum[channel] +=
                        share * (white + opacity * (f32::from(colour[channel]) - white));
                }
            }
        }
    })
}

/// Nearly every photograph is 8-bit RGB. With shares in 256ths, its sums fit 16 bits, which is far quicker.
fn mix_bytes(cells: &PlaneRef, rows: &Span, sums: &mut [u16], line: &mut [f32]) {
    sums.fill(0);
    let (mut covered, mut given) = (0.0, 0);
    for (y, share) in (rows.first..).zip(&rows.shares) {
        covered += share;
        let parts = (covered * 256.0).round() as u16 - given;
        given += parts;
        kernel::add_multiple(sums, cells.row(y), parts);
    }
    for (mean, &sum) in line.iter_mut().zip(&*sums) {
        *mean = f32::from(sum) * (f32::from(WIDEN) / 256.0);
    }
}

pub fn resized(thumbnail: &Thumbnail, size: (usize, usize)) -> Thumbnail {
    part(thumbnail, (1.0, 1.0), size)
}

/// So much of its width and height, from the top left.
pub fn part(thumbnail: &Thumbnail, (across, down): (f64, f64), size: (usize, usize)) -> Thumbnail {
    let width = thumbnail.width();
    average((across * width as f64, down * thumbnail.height() as f64), size, |rows, line| {
        line.fill(0.0);
        for (y, share) in (rows.first..).zip(&rows.shares) {
            let row = thumbnail.as_slice()[y * width..][..width].as_flattened();
            for (sum, &sample) in line.iter_mut().zip(row) {
                *sum += share * f32::from(sample);
            }
        }
    })
}

/// `mix_rows` makes one line of samples from some rows of the source.
fn average(
    extent: (f64, f64),
    (width, height): (usize, usize),
    mut mix_rows: impl FnMut(&Span, &mut [f32]),
) -> Thumbnail {
    let columns = spans(extent.0, width);
    // A pixel is read with the sample after it, since four numbers are one vector and three are not.
    let mut line = vec![0.0; 3 * extent.0.ceil() as usize + 1];
    let (mut means, mut cells) = (vec![0.0; 3 * width + 1], vec![[0; 3]; width * height]);
    for (rows, cells) in spans(extent.1, height).iter().zip(cells.chunks_mut(width)) {
        mix_rows(rows, &mut line);
        for (x, span) in columns.iter().enumerate() {
            let mut mean = [0.0_f32; 4];
            let mut rest = &line[3 * span.first..];
            for share in &span.shares {
                let Some(pixel) = rest.first_chunk::<4>() else { break };
                for lane in 0..4 {
                    mean[lane] += share * pixel[lane];
                }
                rest = &rest[3..];
            }
            means[3 * x..3 * x + 4].copy_from_slice(&mean);
        }
        for (sample, &mean) in cells.as_flattened_mut().iter_mut().zip(&means) {
            *sample = to_sample(mean);
        }
    }
    Grid::from_vec(cells, width, height).expect("a cell for each place")
}

/// The nearest sample. From 2²³ on a float holds only whole numbers, so its low bits are the answer;
/// unlike `as`, that works on a vector at a time.
pub fn to_sample(level: f32) -> u16 {
    (level.min(f32::from(u16::MAX)) + 8_388_608.0).to_bits() as u16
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
