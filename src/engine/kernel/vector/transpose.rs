//! Transposes, one register-sized tile at a time.

use super::{
    arch::prefetch_line,
    lanes::cover,
    rows::by_pieces,
    tiles::{Rgb, Shuffled, SmallBytes, Thin, Tile, WideBytes},
};
use crate::engine::{
    geometry::{Point, Size},
    kernel::{
        bits,
        cell_size::CellSize,
        plane::{LINE, Plane, PlaneMut, PlaneRef},
        portable,
    },
};

/// Rows this many bytes apart are no longer one stream to the hardware's prefetcher.
const FAR: usize = 1024;
/// The bytes that are staged at a time.
const PIECE: usize = 2 * LINE;

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn transpose(from: &PlaneRef, to: &mut PlaneMut) {
    let stage = from.step().unsigned_abs() >= FAR && from.row_len() >= PIECE;
    match (from.cell(), from.width(), from.height()) {
        (CellSize::BYTES1, _, 32..) if stage => staged::<Shuffled<16>>(from, to),
        (CellSize::BYTES2, _, 16..) if stage => staged::<Shuffled<8>>(from, to),
        (CellSize::BIT, ..) => transpose_bits(from, to),
        (CellSize::BYTES1, 16.., 32..) => tiled::<Shuffled<16>>(from, to),
        (CellSize::BYTES1, 32.., 16..) => tiled::<WideBytes>(from, to),
        (CellSize::BYTES1, 8.., 8..) => tiled::<SmallBytes>(from, to),
        (CellSize::BYTES2, 8.., 16..) => tiled::<Shuffled<8>>(from, to),
        (CellSize::BYTES3, 8.., 8..) => tiled::<Rgb>(from, to),
        (CellSize::BYTES4, 4.., 8..) => tiled::<Shuffled<4>>(from, to),
        (CellSize::BYTES8, 2.., 4..) => tiled::<Shuffled<2>>(from, to),
        (CellSize::BYTES3, ..) => thin::<3>(from, to),
        (CellSize::BYTES4, ..) => thin::<4>(from, to),
        _ => portable::transpose(from, to),
    }
}

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn thin<const N: usize>(from: &PlaneRef, to: &mut PlaneMut) {
    match (from.width(), from.height()) {
        (3.., 8..) => tiled::<Thin<N, 3, 8>>(from, to),
        (8.., 3) => tiled::<Thin<N, 8, 3>>(from, to),
        _ => portable::transpose(from, to),
    }
}

#[inline(never)]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
#[allow(clippy::redundant_closure, reason = "A function compiled for AVX2 is not an `Fn`.")]
fn transpose_bits(from: &PlaneRef, to: &mut PlaneMut) {
    bits::transpose(
        from,
        to,
        |part, group, staged| super::bits::stage_group(part, group, staged),
        |from, to| transpose(from, to),
    );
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

/// For tall tiles. Their rows, if far apart, can all fall in one cache set, and would push each
/// other out before a line was used up. So each band is first copied close together.
#[inline(never)]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn staged<T: Tile>(from: &PlaneRef, to: &mut PlaneMut) {
    const SPAN: usize = 2 * PIECE;
    let mut staging = [[0; SPAN]; 32];
    let size = Size::new(from.width().min(SPAN / T::CELL_BYTES), T::HEIGHT);
    let mut band = Plane::new(staging.as_flattened_mut(), from.cell(), size);
    cover(from.width(), size.width, |x| {
        cover(from.height(), size.height, |y| {
            let part = from.crop(Point { x, y }, size);
            let ahead = part.step().wrapping_mul(16);
            by_pieces::<PIECE, false>(&part, &mut band, |from, to| {
                for at in [0, LINE, PIECE - 1] {
                    prefetch_line(from.wrapping_offset(ahead).wrapping_add(at));
                }
                // SAFETY: these are the bytes that `by_pieces` gives.
                unsafe { to.copy_from_nonoverlapping(from, PIECE) }
            });
            tiled::<T>(&band.view(), &mut to.view_mut().crop(Point::new(y, x), size.transposed()));
        });
    });
}
