//! Reading a transformed grid one cache-sized block at a time.

use std::{convert::Infallible, ops::ControlFlow};

use crate::{
    Transform,
    engine::{
        Point, Size,
        kernel::{self, CellSize, Plane, PlaneMut, PlaneRef},
        transform::Steps,
    },
};

/// Up to this size, source and target stay in the second-level cache together.
const DIRECT_BYTES: usize = 256 << 10;
/// The bytes in a cache line.
const LINE: usize = 64;

/// Writes the transformed `from` to `to`, which must have the size of the result.
#[inline]
pub fn apply(transform: Transform, from: PlaneRef, mut to: PlaneMut) {
    let Steps { transpose, flip_lr, flip_tb } = transform.steps();
    if from.is_empty() {
        return;
    }
    // Writing columns straight to a large target would touch a cache line for every few cells.
    let bytes = from.row_len() * from.height();
    if transpose && bytes > DIRECT_BYTES {
        let write =
            |at, block: &PlaneRef| kernel::copy(block, &mut to.view_mut().crop(at, block.size()));
        return each(transform, &from, write);
    }
    match (transpose, flip_lr) {
        // Columns of the result are rows of the source, so their order too is free to change.
        (true, _) => kernel::transpose(&from.flip_tb_if(flip_lr), &mut to.flip_tb_if(flip_tb)),
        // A half turn so reads in one unbroken run from the end, which prefetches best.
        (false, true) => kernel::mirror(&from.flip_tb_if(flip_tb), &mut to),
        (false, false) => kernel::copy(&from, &mut to.flip_tb_if(flip_tb)),
    }
}

/// The transformed grid with no gaps and clean padding, so that equal grids have equal bytes.
#[inline]
pub fn packed<'a>(transform: Transform, grid: PlaneRef, scratch: &'a mut Vec<u8>) -> PlaneRef<'a> {
    let size = grid.size().after(transform);
    scratch.resize(grid.cell().bytes_for(size.width) * size.height, 0);
    apply(transform, grid, Plane::new(scratch, grid.cell(), size));
    Plane::new(scratch, grid.cell(), size)
}

/// Shows `visit` each block of the transformed grid, with the place of its top left cell there.
/// The blocks come in no particular order.
pub fn each(transform: Transform, from: &PlaneRef, mut visit: impl FnMut(Point, &PlaneRef)) {
    let ControlFlow::Continue(()) = try_each::<Infallible>(transform, from, |at, block| {
        visit(at, block);
        ControlFlow::Continue(())
    });
}

/// As [`each`], until `visit` breaks.
pub fn try_each<B>(
    transform: Transform,
    from: &PlaneRef,
    mut visit: impl FnMut(Point, &PlaneRef) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let Steps { transpose, flip_lr, flip_tb } = transform.steps();
    if from.is_empty() {
        return ControlFlow::Continue(());
    }
    if !transpose && !flip_lr {
        return visit(Point::ORIGIN, &from.flip_tb_if(flip_tb));
    }

    let whole @ Size { width, height } = from.size().after(transform);
    let Size { width: across, height: down } = block_size(transpose, from.cell(), whole);
    let mut scratch = scratch(from.cell(), Size::new(across + 7, down));
    for x in (0..width).step_by(across) {
        for y in (0..height).step_by(down) {
            let size = Size::new(across.min(width - x), down.min(height - y));
            if transpose {
                let part = from.flip_tb_if(flip_lr).crop(Point::new(y, x), size.transposed());
                kernel::transpose(&part, &mut scratch.view_mut().crop(Point::ORIGIN, size));
            } else {
                // Bits can be cut only between bytes. The few cells too many come out last.
                let left = (width - x - size.width) & !7;
                let part = from.crop(Point::new(left, y), Size::new(width - x - left, size.height));
                kernel::mirror(&part, &mut scratch.view_mut().crop(Point::ORIGIN, part.size()));
            }
            let block = scratch.view().crop(Point::ORIGIN, size);
            let top = if flip_tb { height - y - size.height } else { y };
            visit(Point::new(x, top), &block.flip_tb_if(flip_tb))?;
        }
    }
    ControlFlow::Continue(())
}

/// A transpose wants long runs on both sides, to read and to write, and a mirror only to stay in
/// the first-level cache. The figures are measured; a poor shape costs a factor of two or three.
fn block_size(transpose: bool, cell: CellSize, Size { width, height }: Size) -> Size {
    let (across, down) = match cell {
        _ if !transpose => {
            let cells = (128_usize << 10).div_ceil(cell.bits().next_power_of_two());
            (cells, cells.div_ceil(width + 7))
        }
        CellSize::BIT => (2048, 512),
        // A large cell is a long run by itself.
        _ if cell.bits() > 64 => {
            let side = ((4 << 20) / cell.bits()).isqrt().max(1);
            (side, side)
        }
        _ => (1024, (height / 8).next_multiple_of(64).clamp(64, 256)),
    };
    Size::new(across.min(width), down.min(height))
}

/// Room for one block.
fn scratch(cell: CellSize, size: Size) -> Plane<Vec<u8>> {
    // With an odd number of cache lines to a row, rows do not compete for one cache set.
    let len = cell.bytes_for(size.width);
    let stride = if len < 2 * LINE { len } else { (len.div_ceil(LINE) | 1) * LINE };
    Plane::strided(vec![0; stride * size.height], cell, size, stride).expect("room for every row")
}
