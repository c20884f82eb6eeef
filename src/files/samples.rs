//! Samples as image files lay them out.

use super::error::Result;
use crate::files::raster::cells::{Cells, blank, cell_for};

/// Cells from rows as image files pack them, which `fill` writes. Samples of 2 and 4 bits are then
/// spread to a byte each.
pub fn from_packed_rows(
    channels: usize,
    depth: u8,
    (width, height): (usize, usize),
    fill: impl FnOnce(&mut [u8]) -> Result<()>,
) -> Result<Cells> {
    let mut cells = blank(cell_for(channels, depth), (width, height))?;
    let (bytes, depth) = (cells.bytes_mut(), usize::from(depth));
    if !matches!(depth, 2 | 4) {
        return fill(bytes).map(|()| cells);
    }
    let row_len = (width * depth).div_ceil(8);
    fill(&mut bytes[..row_len * height])?;
    // From the end, so that nothing is overwritten before it is read.
    for y in (0..height).rev() {
        for x in (0..width).rev() {
            bytes[y * width + x] =
                bytes[y * row_len + x * depth / 8] << (x * depth % 8) >> (8 - depth);
        }
    }
    Ok(cells)
}

/// The first cell, in reading order, with a sample of `depth` bits that is above `max`.
pub fn first_above(cells: &Cells, depth: u8, max: u16) -> Option<(usize, usize)> {
    if u32::from(max) + 1 >= 1 << depth {
        return None;
    }
    cells.rows().enumerate().find_map(|(y, row)| {
        let bit = match depth {
            1 => (0..cells.width()).find(|&x| cells.get((x, y)) == 1)?,
            16 => {
                16 * row
                    .as_chunks()
                    .0
                    .iter()
                    .position(|&sample| u16::from_be_bytes(sample) > max)?
            }
            // The maximum is found many times faster than a position.
            _ if row.iter().copied().max() <= Some(max as u8) => return None,
            _ => 8 * row.iter().position(|&sample| sample > max as u8)?,
        };
        Some((bit / cells.cell().bits(), y))
    })
}
