//! Portable kernels for packed bits.

use super::{
    cell_size::CellSize,
    plane::{Plane, PlaneMut, PlaneRef},
};
use crate::engine::geometry::{Point, Size};

/// The bytes of a row that [`transpose`] takes at a time: one cache line.
pub const SPAN: usize = 64;
/// How many groups of eight rows it takes with them.
const GROUPS: usize = 32;

/// At `[k][group]`, row `k` of a group whose squares have been transposed.
pub type Staged = [[[u8; SPAN]; GROUPS]; 8];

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

/// Transposes in two steps, so that the second is the kernel for bytes.
///
/// First every 8×8 square is transposed where it stands. Row `k` of a group of eight then holds,
/// for each `j`, one finished byte of target row `8j + k`. So the `k`th rows of all groups are a
/// grid of bytes, whose transpose is every eighth row of the target.
#[inline(always)]
pub fn transpose(
    from: &PlaneRef,
    to: &mut PlaneMut,
    stage_group: impl Fn(&PlaneRef, usize, &mut Staged),
    transpose_bytes: impl Fn(&PlaneRef, &mut PlaneMut),
) {
    if from.width() * from.height() <= 64 * 32 {
        return transpose_by_squares(from, to);
    }
    let mut staged = [[[0; SPAN]; GROUPS]; 8];
    for top in (0..from.height()).step_by(8 * GROUPS) {
        for left in (0..from.width()).step_by(8 * SPAN) {
            let size = Size::new(
                (from.width() - left).min(8 * SPAN),
                (from.height() - top).min(8 * GROUPS),
            );
            let (part, groups) = (from.crop(Point::new(left, top), size), size.height.div_ceil(8));
            for group in 0..groups {
                stage_group(&part, group, &mut staged);
            }
            for (k, rows) in staged.iter().enumerate().take(size.width) {
                let target = to.view_mut().crop(Point::new(top, left), size.transposed());
                let mut target = target.into_bytes().every(k, 8);
                let rows =
                    Plane::new(rows.as_flattened(), CellSize::BYTES1, Size::new(SPAN, GROUPS));
                let filled = rows.crop(Point::ORIGIN, Size::new(target.height(), groups));
                transpose_bytes(&filled, &mut target);
            }
        }
    }
}

/// Transposes the 8×8 squares in one group of rows.
pub fn stage_group(part: &PlaneRef, group: usize, staged: &mut Staged) {
    let mut rows = [[0u64; SPAN / 8]; 8];
    for (y, words) in (8 * group..part.height()).zip(&mut rows) {
        let (row, bytes) = (part.row(y), bytemuck::bytes_of_mut(words));
        match row.first_chunk::<SPAN>() {
            Some(whole) => bytes.copy_from_slice(whole),
            None => bytes[..row.len()].copy_from_slice(row),
        }
    }
    for word in 0..part.row_len().div_ceil(8) {
        let squares = transpose_squares(rows.each_ref().map(|row| row[word]));
        for k in 0..8 {
            staged[k][group].as_chunks_mut().0[word] = squares[k].to_ne_bytes();
        }
    }
}

/// Transposes the eight 8×8 squares that stand side by side in eight words, by exchanging the
/// quarters off the diagonal in every 8×8, then every 4×4, then every 2×2:
///
/// ```text
/// A B      A C
/// C D  ->  B D
/// ```
#[inline(always)]
fn transpose_squares(mut rows: [u64; 8]) -> [u64; 8] {
    for (half, right) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
        for upper in 0..8 {
            if upper & half == 0 {
                let moved =
                    (rows[upper] ^ rows[upper + half] >> half) & u64::from_ne_bytes([right; 8]);
                rows[upper] ^= moved;
                rows[upper + half] ^= moved << half;
            }
        }
    }
    rows
}

/// For grids too small to repay the staging.
fn transpose_by_squares(from: &PlaneRef, to: &mut PlaneMut) {
    for top in (0..from.height()).step_by(8) {
        for left in (0..from.width()).step_by(8) {
            let mut rows = [0; 8];
            for (y, row) in (top..from.height()).zip(&mut rows) {
                *row = u64::from(from.row(y)[left / 8]);
            }
            for (x, column) in (left..from.width()).zip(transpose_squares(rows)) {
                to.row_mut(x)[top / 8] = column as u8;
            }
        }
    }
}

/// Reverses `width` bits. The padding would come first, so all is shifted by that much as well.
#[inline]
pub fn mirror_row(from: &[u8], to: &mut [u8], width: usize) {
    let padding = width.wrapping_neg() % 8;
    let shifted_in = |end: usize| end.checked_sub(1).map_or(0, |before| from[before]);
    let (words, bytes) = to.as_chunks_mut::<8>();
    let mut end = from.len();
    for (target, word) in words.iter_mut().zip(from.as_rchunks().1.iter().rev()) {
        end -= 8;
        let both = u128::from(shifted_in(end)) << 64 | u128::from(u64::from_be_bytes(*word));
        *target = ((both >> padding) as u64).reverse_bits().to_be_bytes();
    }
    for target in bytes {
        end -= 1;
        *target =
            ((u16::from_be_bytes([shifted_in(end), from[end]]) >> padding) as u8).reverse_bits();
    }
}

pub fn count_differences(a: &[u8], b: &[u8], width: usize) -> usize {
    let changed = a.iter().zip(b).map(|(a, b)| a ^ b);
    let padding = changed.clone().next_back().unwrap_or(0) & !last_byte_mask(width);
    changed.map(|byte| byte.count_ones() as usize).sum::<usize>() - padding.count_ones() as usize
}
