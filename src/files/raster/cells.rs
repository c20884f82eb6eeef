//! Memory for the cells of a file.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::{
    Transform,
    engine::{
        kernel::{self, CellSize, Plane, PlaneRef},
        orient::blocks,
    },
};

const HUGE_PAGE: usize = 2 << 20;
/// Below this, the allocator does better: it uses the same memory again for the next file.
const LEAST_MAPPED: usize = 4 * HUGE_PAGE;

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

#[derive(Debug, thiserror::Error)]
#[error("there is not enough memory for {}×{} cells", size.0, size.1)]
pub struct OutOfMemory {
    pub size: (usize, usize),
}

/// Zeros. Lack of memory is an error, not an abort.
pub fn blank(cell: CellSize, (width, height): (usize, usize)) -> Result<Cells, OutOfMemory> {
    let too_large = || OutOfMemory { size: (width, height) };
    let len = width.checked_mul(cell.bits()).and_then(|bits| bits.div_ceil(8).checked_mul(height));
    let len = len.filter(|&len| isize::try_from(len).is_ok()).ok_or_else(too_large)?;
    let memory = if len < LEAST_MAPPED {
        Memory::Heap(vec![0; len])
    } else {
        let pages =
            MmapMut::map_anon(len.next_multiple_of(HUGE_PAGE)).ok().ok_or_else(too_large)?;
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Memory::Mapped(pages, len)
    };
    Ok(Plane::new(memory, cell, (width, height)))
}

pub fn transformed(transform: Transform, from: PlaneRef) -> Result<Cells, OutOfMemory> {
    let mut cells = blank(from.cell(), transform.map_size(from.size()))?;
    blocks::apply(transform, from, cells.view_mut());
    Ok(cells)
}

/// Copies a rectangle, which for bits may start anywhere. Bits can be copied to bytes, and back.
pub fn copy_part(
    from: &PlaneRef,
    source: (usize, usize),
    to: &mut Cells,
    target: (usize, usize),
    size: (usize, usize),
) {
    if from.cell() != CellSize::BIT && to.cell() != CellSize::BIT {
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
        CellSize::BIT
    } else {
        CellSize::of_bytes(channels * usize::from(depth.div_ceil(8)))
    }
}
