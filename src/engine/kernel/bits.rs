//! Portable kernels for packed bits.

use super::{
    cell_size::CellSize,
    plane::{PlaneMut, PlaneRef},
};

/// A transpose takes squares of so many bits a side, a row of each in one word.
const SIDE: usize = u64::BITS as usize;

/// The bits of a row's last byte that are cells.
fn last_byte_mask(width: usize) -> u8 {
    u8::MAX << (width.wrapping_neg() % 8)
}

#[inline]
pub fn clear_padding(plane: &mut PlaneMut) {
    if plane.cell() == CellSize::BIT && !plane.width().is_multiple_of(8) {
        let (last, mask) = (plane.width() / 8, last_byte_mask(plane.width()));
        (0..plane.height()).for_each(|y| plane.row_mut(y)[last] &= mask);
    }
}

/// It is inlined, so that the vector kernels compile it for their wider registers.
#[inline(always)]
pub fn transpose(from: &PlaneRef, to: &mut PlaneMut) {
    for top in (0..from.height()).step_by(SIDE) {
        for left in (0..from.width()).step_by(SIDE) {
            let mut square = [0; SIDE];
            for (y, word) in (top..from.height()).zip(&mut square) {
                let mut bytes = [0; 8];
                copy_start(&from.row(y)[left / 8..], &mut bytes);
                *word = u64::from_be_bytes(bytes);
            }
            transpose_square(&mut square);
            for (x, word) in (left..from.width()).zip(&square) {
                copy_start(&word.to_be_bytes(), &mut to.row_mut(x)[top / 8..]);
            }
        }
    }
}

/// Copies a word, or what there is of one at the end of a row.
#[inline(always)]
fn copy_start(from: &[u8], to: &mut [u8]) {
    match (from.first_chunk::<8>(), to.first_chunk_mut()) {
        (Some(from), Some(to)) => *to = *from,
        _ => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
    }
}

/// Exchanges the quarters off the diagonal in the whole square, then in each quarter, and so on.
///
/// ```text
/// A B      A C
/// C D  ->  B D
/// ```
#[inline(always)]
fn transpose_square(rows: &mut [u64; SIDE]) {
    for half in [32, 16, 8, 4, 2, 1] {
        // This marks the right half of every square in a row: 0x0f0f… for a half of 4.
        let right = u64::MAX / ((1 << half) + 1);
        for band in rows.chunks_exact_mut(2 * half) {
            let (upper, lower) = band.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let moved = (*upper ^ *lower >> half) & right;
                *upper ^= moved;
                *lower ^= moved << half;
            }
        }
    }
}

/// Reverses `width` bits. The padding would come first, so all is shifted by that much as well.
#[inline(always)]
pub fn mirror_row(from: &[u8], to: &mut [u8], width: usize) {
    let padding = width.wrapping_neg() % 8;
    let Some((last, others)) = to.split_last_mut() else { return };
    let reversed = |pair| ((u16::from_be_bytes(pair) >> padding) as u8).reverse_bits();
    for (target, pair) in others.iter_mut().zip(from.windows(2).rev()) {
        *target = reversed([pair[0], pair[1]]);
    }
    *last = reversed([0, from[0]]);
}

pub fn count_differences(a: &[u8], b: &[u8], width: usize) -> usize {
    let changed = a.iter().zip(b).map(|(a, b)| a ^ b);
    let padding = changed.clone().next_back().unwrap_or(0) & !last_byte_mask(width);
    changed.map(|byte| byte.count_ones() as usize).sum::<usize>() - padding.count_ones() as usize
}
