//! Walking and copying rows.

use super::{
    arch::{Vector, fence, prefetch_line},
    lanes::VECTOR,
};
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
        let source = source.wrapping_offset(y as isize * from.step()).wrapping_add(at);
        let target = target.wrapping_offset(y as isize * target_step);
        piece(source, target.wrapping_add(if BACKWARDS { last - at } else { at }));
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

/// Streamed stores must be fenced before their memory is touched again, even after a panic.
struct Fence;

impl Drop for Fence {
    fn drop(&mut self) {
        fence();
    }
}

/// Writes whole cache lines straight to memory, and the ragged ends of a row as usual.
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn stream(from: &PlaneRef, to: &mut PlaneMut) {
    let (len, step) = (from.row_len(), to.step());
    let fence = Fence;
    for y in 0..from.height() {
        let (row, target) = (from.row(y), &mut to.row_mut(y)[..len]);
        let later = target.as_ptr().wrapping_offset(step.wrapping_mul(2));
        for end in [later, later.wrapping_add(len)] {
            if !end.addr().is_multiple_of(LINE) {
                prefetch_line(end);
            }
        }
        let head = target.as_ptr().align_offset(LINE).min(len);
        let tail = len - (len - head) % LINE;
        target[..head].copy_from_slice(&row[..head]);
        for at in (head..tail).step_by(VECTOR) {
            // SAFETY: `head..tail` is inside both rows and is whole, aligned lines of the target,
            // which nothing touches again before the fence.
            unsafe { Vector::load(row.as_ptr().add(at)).stream(target.as_mut_ptr().add(at)) }
        }
        target[tail..].copy_from_slice(&row[tail..]);
    }
    drop(fence);
    bits::clear_padding(to);
}
