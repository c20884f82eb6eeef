//! Transposes, one register-sized tile at a time.

use super::arch::Vector;
use crate::engine::kernel::{
    cell_size::CellSize,
    plane::{PlaneMut, PlaneRef},
    portable,
};

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn transpose(from: &PlaneRef, to: &mut PlaneMut) {
    match (from.cell(), from.width(), from.height()) {
        (CellSize::BYTES1, 16.., 32..) => tiled::<16>(from, to),
        (CellSize::BYTES2, 8.., 16..) => tiled::<8>(from, to),
        (CellSize::BYTES4, 4.., 8..) => tiled::<4>(from, to),
        (CellSize::BYTES8, 2.., 4..) => tiled::<2>(from, to),
        _ => portable::transpose(from, to),
    }
}

/// A tile is two squares of `N`×`N` cells, one above the other, so that a column fills a whole vector.
#[inline(never)]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn tiled<const N: usize>(from: &PlaneRef, to: &mut PlaneMut) {
    let (cell_len, height) = (16 / N, 2 * N);
    assert!(from.size() == to.size().transposed());
    assert!(from.cell().bits() == 8 * cell_len && to.cell() == from.cell());
    let (source, source_step) = (from.as_ptr(), from.step());
    let (target, target_step) = (to.as_mut_ptr(), to.step());
    let rows = |step: isize, count: usize| step.wrapping_mul(count as isize);
    cover(from.height(), height, |y| {
        cover(from.width(), N, |x| {
            let source = source.wrapping_offset(rows(source_step, y)).wrapping_add(x * cell_len);
            let target = target.wrapping_offset(rows(target_step, x)).wrapping_add(y * cell_len);
            let row = |down| source.wrapping_offset(rows(source_step, down));
            let column = |right| target.wrapping_offset(rows(target_step, right));
            // SAFETY: a row of the tile is 16 bytes, and a column 32. `cover` keeps the tile inside
            // `from`, and so, by the assertions, its transpose inside `to`.
            unsafe {
                let mut tile = [Vector::ZERO; N];
                for (down, both) in tile.iter_mut().enumerate() {
                    *both = Vector::load_halves(row(down), row(down + N));
                }
                for (right, cells) in transpose_halves(tile).iter().enumerate() {
                    cells.store(column(right));
                }
            }
        });
    });
}

/// Riffles the first half of the vectors into the second, as a pack of cards is shuffled, in
/// each 128-bit half by itself. A half holds `N` cells.
///
/// ```text
/// a0 a1 a2 a3      a0 c0 a1 c1      a0 b0 c0 d0
/// b0 b1 b2 b3  ->  a2 c2 a3 c3  ->  a1 b1 c1 d1
/// c0 c1 c2 c3      b0 d0 b1 d1      a2 b2 c2 d2
/// d0 d1 d2 d3      b2 d2 b3 d3      a3 b3 c3 d3
/// ```
///
/// A riffle rotates the bits of a cell's index by one, so log2(rows) of them make a transpose.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn riffle<const N: usize>(rows: [Vector; N]) -> [Vector; N] {
    let mut riffled = rows;
    for i in 0..N / 2 {
        [riffled[2 * i], riffled[2 * i + 1]] = rows[i].zip(rows[i + N / 2], 16 / N);
    }
    riffled
}

/// Transposes two squares of `N`×`N` cells, one in the low halves and one in the high.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn transpose_halves<const N: usize>(mut rows: [Vector; N]) -> [Vector; N] {
    for _ in 0..N.ilog2() {
        rows = riffle(rows);
    }
    rows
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
