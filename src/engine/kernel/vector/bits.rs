//! Kernels for packed bits.

use super::{
    arch::{Vector, prefetch_line},
    lanes::cover,
};
use crate::engine::kernel::{
    bits::{self, SPAN, Staged},
    plane::{PlaneMut, PlaneRef},
};

/// The first step of the portable transpose, done on 32 squares at once.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn stage_group(part: &PlaneRef, group: usize, staged: &mut Staged) {
    let (len, step) = (part.row_len(), part.step());
    if !(32..=SPAN).contains(&len) || group >= part.height() / 8 {
        return bits::stage_group(part, group, staged);
    }
    let row = |k: usize| part.as_ptr().wrapping_offset(step.wrapping_mul((8 * group + k) as isize));
    (0..8).for_each(|k| prefetch_line(row(k + 24).wrapping_add(len - 1)));
    cover(len, 32, |at| {
        let mut rows = [Vector::ZERO; 8];
        for (k, piece) in rows.iter_mut().enumerate() {
            // SAFETY: the group is inside `part`, and `cover` keeps the piece inside its row.
            *piece = unsafe { Vector::load(row(k).add(at)) };
        }
        let rows = exchange::<1>(exchange::<2>(exchange::<4>(rows, 0x0f), 0x33), 0x55);
        for (groups, piece) in staged.iter_mut().zip(&rows) {
            groups[group][at..at + 32].copy_from_slice(bytemuck::bytes_of(&piece.words()));
        }
    });
}

/// In every square of `2 * HALF` bits a side, exchanges the quarters off the diagonal. `right`
/// marks the right half of each in a byte.
///
/// ```text
/// A B      A C
/// C D  ->  B D
/// ```
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn exchange<const HALF: u8>(mut rows: [Vector; 8], right: u8) -> [Vector; 8] {
    for upper in 0..8 {
        let lower = upper | usize::from(HALF);
        if lower != upper {
            let moved = rows[upper].xor(rows[lower].shift_right(HALF)).and(Vector::splat(right));
            rows[upper] = rows[upper].xor(moved);
            rows[lower] = rows[lower].xor(moved.shift_left(HALF));
        }
    }
    rows
}

/// Shifts the padding out of a row, then reverses its bytes and the bits of each. Rows must be
/// longer than a vector.
///
/// ```text
/// abcdefgh ijklm...  ->  ...abcde fghijklm  ->  mlkjihgf edcba...
/// ```
#[inline(never)]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn mirror(from: &PlaneRef, to: &mut PlaneMut) {
    let (len, padding) = (from.row_len(), (from.width().wrapping_neg() % 8) as u8);
    // Whole words are shifted, so what crosses from one byte to the next is masked off.
    let (own, other) = (Vector::splat(u8::MAX >> padding), Vector::splat(!(u8::MAX >> padding)));
    assert!(len > 32, "a row must be longer than a vector");
    let (source_step, target_step) = (from.step(), to.step());
    for y in 0..from.height() {
        let (row, target) = (from.row(y), &mut to.row_mut(y)[..len]);
        cover(len - 1, 32, |at| {
            // SAFETY: `at + 32 < len`, so the store and both loads stay inside their rows.
            unsafe {
                let (source, target) =
                    (row.as_ptr().add(len - 32 - at), target.as_mut_ptr().add(at));
                prefetch_line(source.wrapping_offset(source_step.wrapping_mul(2)));
                prefetch_line(target.wrapping_offset(target_step.wrapping_mul(2)));
                let kept = Vector::load_reversed(source, 1).shift_right(padding).and(own);
                let carried =
                    Vector::load_reversed(source.sub(1), 1).shift_left(8 - padding).and(other);
                kept.or(carried).reverse_bits().store(target);
            }
        });
        target[len - 1] = (row[0] >> padding).reverse_bits();
    }
}
