//! Walking and copying rows.

use super::lines;
use crate::engine::kernel::{
    bits,
    plane::{LINE, PlaneMut, PlaneRef},
    portable,
};

/// Hands `piece` the address of `BYTES` bytes of a row, and of as many where they belong: at the
/// same place in the target's row, or as far from its other end. The last piece may overlap.
#[inline(never)]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn by_pieces<const BYTES: usize, const BACKWARDS: bool>(
    from: &PlaneRef,
    to: &mut PlaneMut,
    piece: impl Fn(*const u8, *mut u8),
) {
    assert!(from.size() == to.size() && from.cell() == to.cell());
    let last = from.row_len().checked_sub(BYTES).expect("room for one piece");
    let (source, target, target_step) = (from.as_ptr(), to.as_mut_ptr(), to.step());
    let piece = |y: usize, at: usize| {
        let source = source.wrapping_offset(y as isize * from.step());
        let target = target.wrapping_offset(y as isize * target_step);
        piece(source.wrapping_add(if BACKWARDS { last - at } else { at }), target.wrapping_add(at));
    };
    // Short rows get loops of their own, with nothing to count.
    match last.div_ceil(BYTES) {
        0 => (0..from.height()).for_each(|y| piece(y, 0)),
        1 => (0..from.height()).for_each(|y| [0, last].into_iter().for_each(|at| piece(y, at))),
        2 => (0..from.height())
            .for_each(|y| [0, BYTES, last].into_iter().for_each(|at| piece(y, at))),
        pieces => (0..from.height()).for_each(|y| {
            (0..pieces).for_each(|index| piece(y, index * BYTES));
            piece(y, last);
        }),
    }
}

/// Copies short rows without a call to `memcpy` for each.
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn copy(from: &PlaneRef, to: &mut PlaneMut) {
    // SAFETY: each closure moves just the bytes that `by_pieces` gives it.
    unsafe {
        match from.row_len() {
            2..8 => by_pieces::<2, false>(from, to, |a, b| b.copy_from(a, 2)),
            8..32 => by_pieces::<8, false>(from, to, |a, b| b.copy_from(a, 8)),
            32..128 => by_pieces::<32, false>(from, to, |a, b| b.copy_from(a, 32)),
            128..=512 => by_pieces::<128, false>(from, to, |a, b| b.copy_from(a, 128)),
            _ => return portable::copy(from, to),
        }
    }
    bits::clear_padding(to);
}

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn stream(from: &PlaneRef, to: &mut PlaneMut) {
    if from.row_len() < LINE {
        return copy(from, to);
    }
    lines::stream::<false>(from, to);
    bits::clear_padding(to);
}
