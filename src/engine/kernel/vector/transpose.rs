//! Transposes, one register-sized tile at a time.

use super::{
    arch::prefetch_line,
    tiles::{Rgb, Shuffled, Tile},
};
use crate::engine::kernel::{
    bits,
    cell_size::CellSize,
    plane::{LINE, PlaneMut, PlaneRef},
    portable,
};

/// Rows this many bytes apart are no longer one stream to the hardware's prefetcher.
const FAR: usize = 1024;

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn transpose(from: &PlaneRef, to: &mut PlaneMut) {
    match (from.cell(), from.width(), from.height()) {
        (CellSize::BIT, ..) => bits::transpose(from, to),
        (CellSize::BYTES1, 16.., 32..) => tiled::<Shuffled<16>>(from, to),
        (CellSize::BYTES2, 8.., 16..) => tiled::<Shuffled<8>>(from, to),
        (CellSize::BYTES3, 8.., 8..) => tiled::<Rgb>(from, to),
        (CellSize::BYTES4, 4.., 8..) => tiled::<Shuffled<4>>(from, to),
        (CellSize::BYTES8, 2.., 4..) => tiled::<Shuffled<2>>(from, to),
        _ => portable::transpose(from, to),
    }
}

#[inline(never)]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn tiled<T: Tile>(from: &PlaneRef, to: &mut PlaneMut) {
    assert!(from.size() == to.size().transposed());
    assert!(from.cell().bits() == 8 * T::CELL_BYTES && to.cell() == from.cell());
    let (source, source_step) = (from.as_ptr(), from.step());
    let (target, target_step) = (to.as_mut_ptr(), to.step());
    let rows = |step: isize, count: usize| step.wrapping_mul(count as isize);
    cover(from.height(), T::HEIGHT, |y| {
        let look_ahead = source_step.unsigned_abs() >= FAR && y + T::HEIGHT < from.height();
        cover(from.width(), T::WIDTH, |x| {
            let source =
                source.wrapping_offset(rows(source_step, y)).wrapping_add(x * T::CELL_BYTES);
            let target =
                target.wrapping_offset(rows(target_step, x)).wrapping_add(y * T::CELL_BYTES);
            let row = |down| source.wrapping_offset(rows(source_step, down));
            let column = |right| target.wrapping_offset(rows(target_step, right));
            // Once a cache line, ask for the next band. Spread out so, waiting overlaps with work.
            if look_ahead && x * T::CELL_BYTES % LINE < T::WIDTH * T::CELL_BYTES {
                (0..T::HEIGHT)
                    .for_each(|down| prefetch_line(row(down + T::HEIGHT).wrapping_add(LINE - 1)));
            }
            // SAFETY: `cover` keeps the tile inside `from`, and so, by the assertions, its
            // transpose inside `to`.
            unsafe { T::transpose(row, column) }
        });
    });
}

/// Calls `visit` with the starts of pieces of `piece` that cover `0..len`. The last is moved back
/// to end at `len`: doing some cells twice is cheaper than a scalar edge.
#[inline(always)]
fn cover(len: usize, piece: usize, mut visit: impl FnMut(usize)) {
    let last = len.checked_sub(piece).expect("room for one piece");
    for index in 0..len.div_ceil(piece) {
        visit(last.min(index * piece));
    }
}
