//! Rows written backwards, one register-sized piece at a time.

use super::{arch::Vector, lines, rows::by_pieces};
use crate::engine::kernel::{
    cell_size::CellSize,
    plane::{PlaneMut, PlaneRef},
    portable,
};

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn mirror(from: &PlaneRef, to: &mut PlaneMut) {
    if goes_by_lines(from) {
        return lines::store::<true>(from, to);
    }
    // SAFETY: `by_pieces::<BYTES>` gives each closure the bytes that its kernel asks for.
    unsafe {
        match (from.cell(), from.row_len()) {
            (CellSize::BIT, 33..) => super::bits::mirror(from, to),
            (CellSize::BYTES1, 32..) => by_pieces::<32, true>(from, to, |a, b| reverse::<1>(a, b)),
            (CellSize::BYTES1, 8..) => by_pieces::<8, true>(from, to, |a, b| reverse_word(a, b)),
            (CellSize::BYTES2, 32..) => by_pieces::<32, true>(from, to, |a, b| reverse::<2>(a, b)),
            (CellSize::BYTES3, 24..) => by_pieces::<24, true>(from, to, |a, b| reverse_rgb(a, b)),
            (CellSize::BYTES4, 32..) => by_pieces::<32, true>(from, to, |a, b| reverse::<4>(a, b)),
            (CellSize::BYTES8, 32..) => by_pieces::<32, true>(from, to, |a, b| reverse::<8>(a, b)),
            (CellSize::BYTES1, 1..) => by_pieces::<1, true>(from, to, |a, b| b.copy_from(a, 1)),
            (CellSize::BYTES3, 3..) => by_pieces::<3, true>(from, to, |a, b| b.copy_from(a, 3)),
            (CellSize::BYTES4, 4..) => by_pieces::<4, true>(from, to, |a, b| b.copy_from(a, 4)),
            _ => portable::mirror(from, to),
        }
    }
}

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn stream_mirrored(from: &PlaneRef, to: &mut PlaneMut) {
    if goes_by_lines(from) { lines::stream::<true>(from, to) } else { mirror(from, to) }
}

/// Whether the cells divide a vector, and the rows are long enough to be worth aligning.
fn goes_by_lines(from: &PlaneRef) -> bool {
    matches!(from.cell().bits(), 8 | 16 | 32 | 64) && from.row_len() >= 512
}

/// # Safety
///
/// 32 bytes must be readable at `from` and writable at `to`.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
unsafe fn reverse<const SIZE: u8>(from: *const u8, to: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe { Vector::load_reversed(from, SIZE).store(to) }
}

/// # Safety
///
/// 8 bytes must be readable at `from` and writable at `to`.
#[inline]
unsafe fn reverse_word(from: *const u8, to: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe { to.cast::<u64>().write_unaligned(from.cast::<u64>().read_unaligned().swap_bytes()) }
}

/// Reverses eight cells of three bytes, loaded as two halves that overlap.
///
/// ```text
/// cdddeeefffggghhh | aaabbbcccdddeeef  ->  hhhgggfffeee.... | ....dddcccbbbaaa
/// ```
///
/// # Safety
///
/// 24 bytes must be readable at `from` and writable at `to`.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
unsafe fn reverse_rgb(from: *const u8, to: *mut u8) {
    let backwards = Vector::from_bytes([
        [13, 14, 15, 10, 11, 12, 7, 8, 9, 4, 5, 6, 0, 0, 0, 0],
        [0, 0, 0, 0, 9, 10, 11, 6, 7, 8, 3, 4, 5, 0, 1, 2],
    ]);
    // SAFETY: the caller's promise; the later load ends at byte 24.
    unsafe { Vector::load_halves(from.add(8), from).shuffle(backwards).store_rgb(to) }
}
