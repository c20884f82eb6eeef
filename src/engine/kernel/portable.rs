//! Kernels in safe Rust, for every CPU.

use std::array;

use super::{
    bits,
    cell_size::CellSize,
    plane::{PlaneMut, PlaneRef},
};
use crate::engine::geometry::Point;

/// Calls `$whole::<BYTES>` for cells of a common size. It evaluates `$packed` for bits, and `$other`
/// for the rest.
macro_rules! by_size {
    ($cell:expr, $whole:ident $arguments:tt, $packed:expr, $other:expr) => {
        match $cell {
            CellSize::BIT => $packed,
            CellSize::BYTES1 => $whole::<1> $arguments,
            CellSize::BYTES2 => $whole::<2> $arguments,
            CellSize::BYTES3 => $whole::<3> $arguments,
            CellSize::BYTES4 => $whole::<4> $arguments,
            CellSize::BYTES6 => $whole::<6> $arguments,
            CellSize::BYTES8 => $whole::<8> $arguments,
            cell if cell == CellSize::of_bytes(12) => $whole::<12> $arguments,
            cell if cell == CellSize::of_bytes(16) => $whole::<16> $arguments,
            _ => $other,
        }
    };
}

pub fn transpose(from: &PlaneRef, to: &mut PlaneMut) {
    by_size!(
        from.cell(),
        transpose_cells(from, to),
        bits::transpose(from, to),
        transpose_any(from, to)
    );
}

fn transpose_any(from: &PlaneRef, to: &mut PlaneMut) {
    for x in 0..from.width() {
        for (y, target) in to.row_mut(x).chunks_mut(from.cell().bytes_for(1)).enumerate() {
            target.copy_from_slice(from.cell_at(Point { x, y }));
        }
    }
}

/// Works down in bands of rows, which are read side by side and so stay in the cache.
fn transpose_cells<const N: usize>(from: &PlaneRef, to: &mut PlaneMut) {
    let in_bands = from.height() / 8 * 8;
    (0..in_bands).step_by(8).for_each(|top| transpose_band::<N, 8>(from, top, to));
    (in_bands..from.height()).for_each(|top| transpose_band::<N, 1>(from, top, to));
}

fn transpose_band<const N: usize, const ROWS: usize>(
    from: &PlaneRef,
    top: usize,
    to: &mut PlaneMut,
) {
    let width = from.width();
    let rows: [&[[u8; N]]; ROWS] = array::from_fn(|y| &from.row(top + y).as_chunks().0[..width]);
    for x in 0..width {
        let column = rows.map(|row| row[x]);
        to.row_mut(x)[top * N..][..ROWS * N].copy_from_slice(column.as_flattened());
    }
}

#[inline(always)]
pub fn mirror(from: &PlaneRef, to: &mut PlaneMut) {
    by_size!(
        from.cell(),
        mirror_cells(from, to),
        {
            for y in 0..from.height() {
                bits::mirror_row(from.row(y), to.row_mut(y), from.width());
            }
        },
        mirror_any(from, to)
    );
}

fn mirror_any(from: &PlaneRef, to: &mut PlaneMut) {
    let len = from.cell().bytes_for(1);
    for y in 0..from.height() {
        for (target, cell) in to.row_mut(y).chunks_mut(len).zip(from.row(y).rchunks(len)) {
            target.copy_from_slice(cell);
        }
    }
}

#[inline(always)]
fn mirror_cells<const N: usize>(from: &PlaneRef, to: &mut PlaneMut) {
    for y in 0..from.height() {
        let backwards = from.row(y).as_chunks::<N>().0.iter().rev();
        for (target, cell) in to.row_mut(y).as_chunks_mut().0.iter_mut().zip(backwards) {
            *target = *cell;
        }
    }
}

/// Writes each row of `from` as it is.
pub fn copy(from: &PlaneRef, to: &mut PlaneMut) {
    (0..from.height()).for_each(|y| to.row_mut(y).copy_from_slice(from.row(y)));
    bits::clear_padding(to);
}

/// The first cell, in reading order, in which two grids of one size differ.
pub fn first_difference(a: &PlaneRef, b: &PlaneRef) -> Option<Point> {
    (0..a.height())
        .find_map(|y| Some(Point::new(first_in_row(a.cell(), a.row(y), b.row(y), a.width())?, y)))
}

/// The first cell in which two rows of `width` cells differ.
#[inline]
pub fn first_in_row(cell: CellSize, a: &[u8], b: &[u8], width: usize) -> Option<usize> {
    let last = a.len().checked_sub(1)?;
    let byte =
        if a[..last] == b[..last] { last } else { a.iter().zip(b).position(|(a, b)| a != b)? };
    let changed = Some(a[byte] ^ b[byte]).filter(|&changed| changed != 0)?;
    Some((byte * 8 + changed.leading_zeros() as usize) / cell.bits()).filter(|&x| x < width)
}

/// How many cells differ between two rows of `width` cells.
#[inline]
pub fn count_differences(cell: CellSize, a: &[u8], b: &[u8], width: usize) -> usize {
    by_size!(cell, count_cells(a, b), bits::count_differences(a, b, width), {
        let len = cell.bytes_for(1);
        a.chunks(len).zip(b.chunks(len)).filter(|(a, b)| a != b).count()
    })
}

#[inline]
fn count_cells<const N: usize>(a: &[u8], b: &[u8]) -> usize {
    // Counting in a byte, a run at a time, lets the compiler use its widest compares.
    let count = |a: &[[u8; N]], b: &[[u8; N]]| {
        usize::from(a.iter().zip(b).fold(0, |count: u8, (a, b)| count + u8::from(a != b)))
    };
    let (a, b) = (a.as_chunks().0, b.as_chunks().0);
    let ((a_runs, a_rest), (b_runs, b_rest)) = (a.as_chunks::<64>(), b.as_chunks::<64>());
    a_runs.iter().zip(b_runs).map(|(a, b)| count(a, b)).sum::<usize>() + count(a_rest, b_rest)
}
