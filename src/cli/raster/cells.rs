//! Memory for the cells of a file.

use std::ops::{Deref, DerefMut};

use anyhow::{Context, Result};
use memmap2::MmapMut;

use crate::{
    Transform,
    kernel::{self, CellSize, Plane, View},
    orient::blocks,
};

const HUGE_PAGE: usize = 2 << 20;

/// Rows with no gaps.
pub type Cells = Plane<Memory>;

pub enum Memory {
    Heap(Vec<u8>),
    /// Page faults on a fresh buffer cost more than a transform, and huge pages save most of them.
    Mapped(MmapMut, usize),
}

impl Deref for Memory {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(pages, len) => &pages[..*len],
        }
    }
}

impl DerefMut for Memory {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Mapped(pages, len) => &mut pages[..*len],
        }
    }
}

/// Zeros. Lack of memory is an error, not an abort.
pub fn blank(cell: CellSize, (width, height): (usize, usize)) -> Result<Cells> {
    let too_large = || format!("there is not enough memory for {width}×{height} cells");
    let len = width.checked_mul(cell.bits()).and_then(|bits| bits.div_ceil(8).checked_mul(height));
    let len = len.filter(|&len| isize::try_from(len).is_ok()).with_context(too_large)?;
    let memory = if len < HUGE_PAGE {
        Memory::Heap(vec![0; len])
    } else {
        let pages =
            MmapMut::map_anon(len.next_multiple_of(HUGE_PAGE)).ok().with_context(too_large)?;
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Memory::Mapped(pages, len)
    };
    Ok(Plane::new(memory, cell, (width, height)))
}

pub fn transformed(transform: Transform, from: View) -> Result<Cells> {
    let mut cells = blank(from.cell(), transform.map_size(from.size()))?;
    blocks::apply(transform, from, cells.view_mut());
    Ok(cells)
}

/// Copies a rectangle, which for bits may start anywhere. Bits can be copied to bytes too.
pub fn copy_part(
    from: &View,
    source: (usize, usize),
    to: &mut Cells,
    target: (usize, usize),
    size: (usize, usize),
) {
    if from.cell() != CellSize::Bit {
        return kernel::copy(&from.crop(source, size), &mut to.view_mut().crop(target, size));
    }
    let mut to = to.view_mut();
    for y in 0..size.1 {
        (0..size.0).for_each(|x| {
            to.set((target.0 + x, target.1 + y), from.get((source.0 + x, source.1 + y)))
        });
    }
}

/// The cell that holds `channels` samples of `depth` bits.
pub fn cell_for(channels: usize, depth: u8) -> CellSize {
    if depth == 1 {
        CellSize::Bit
    } else {
        CellSize::of_bytes(channels * usize::from(depth.div_ceil(8)))
    }
}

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

/// Turns 16-bit samples from this machine's byte order to the big-endian one that cells have.
pub fn to_big_endian(samples: &mut [u8]) {
    for sample in samples.as_chunks_mut().0 {
        *sample = u16::from_ne_bytes(*sample).to_be_bytes();
    }
}
