//! Portable kernels for packed bits.

use super::{
    cell_size::CellSize,
    plane::{Plane, PlaneMut, PlaneRef},
};
use crate::engine::geometry::{Point, Size};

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
/// The rows are dealt out to eight layers, so that an 8×8 square is one byte of each. Once the squares
/// are transposed, layer `k` is a grid of bytes whose transpose is every eighth row of the target from `k` on.
pub fn transpose(from: &PlaneRef, to: &mut PlaneMut) {
    let size = Size::new(from.row_len(), from.height().div_ceil(8));
    let mut layers = vec![0; 8 * size.area()];
    for (y, row) in from.rows().enumerate() {
        layers[y % 8 * size.area() + y / 8 * size.width..][..size.width].copy_from_slice(row);
    }
    // The quarters off the diagonal change places in every 8×8, then every 4×4, then every 2×2.
    exchange::<4>(&mut layers, 0x0f);
    exchange::<2>(&mut layers, 0x33);
    exchange::<1>(&mut layers, 0x55);
    for (k, layer) in layers.chunks(size.area()).enumerate().take(from.width()) {
        let mut target = to.view_mut().bytes_of_rows(k, 8);
        let layer = Plane::new(layer, CellSize::BYTES1, size);
        super::transpose(&layer.crop(Point::ORIGIN, target.size().transposed()), &mut target);
    }
}

/// `right` marks the right half of each square of `2 * HALF` bits a side.
fn exchange<const HALF: usize>(layers: &mut [u8], right: u8) {
    for band in layers.chunks_mut(layers.len() / 8 * 2 * HALF) {
        let (upper, lower) = band.split_at_mut(band.len() / 2);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let moved = (*upper ^ *lower >> HALF) & right;
            *upper ^= moved;
            *lower ^= moved << HALF;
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
