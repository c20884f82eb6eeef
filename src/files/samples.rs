//! Samples as PNG, BMP and Netpbm lay them out.

use super::{
    Result,
    raster::{
        Cells,
        cells::{blank, cell_for},
    },
};
use crate::engine::{Point, Size};

/// Makes cells from the rows that `fill` writes, packed as image files pack them. Samples of 2 and
/// 4 bits are then spread to a byte each.
pub fn from_packed_rows(
    channels: usize,
    depth: u8,
    size: Size,
    fill: impl FnOnce(&mut [u8]) -> Result<()>,
) -> Result<Cells> {
    let mut cells = blank(cell_for(channels, depth), size)?;
    let (bytes, depth) = (cells.bytes_mut(), usize::from(depth));
    if !matches!(depth, 2 | 4) {
        fill(bytes)?;
        return Ok(cells);
    }
    let row_len = (size.width * depth).div_ceil(8);
    fill(&mut bytes[..row_len * size.height])?;
    // This goes from the end, so that nothing is overwritten before it is read.
    for y in (0..size.height).rev() {
        for x in (0..size.width).rev() {
            let packed = bytes[y * row_len + x * depth / 8];
            bytes[y * size.width + x] = packed << (x * depth % 8) >> (8 - depth);
        }
    }
    Ok(cells)
}

/// Finds the first cell, in reading order, with a sample of `depth` bits that is above `max`.
pub fn first_above(cells: &Cells, depth: u8, max: u16) -> Option<Point> {
    if u32::from(max) + 1 >= 1 << depth {
        return None;
    }
    if depth == 1 {
        return cells.size().points().find(|&point| cells.get(point) == 1);
    }
    let samples_per_cell = cells.cell().bytes_for(1) / usize::from(depth.div_ceil(8));
    for (y, row) in cells.rows().enumerate() {
        let position = match depth {
            16 => row.as_chunks().0.iter().position(|&sample| u16::from_be_bytes(sample) > max),
            _ => row.iter().position(|&sample| sample > max as u8),
        };
        if let Some(sample) = position {
            return Some(Point::new(sample / samples_per_cell, y));
        }
    }
    None
}
