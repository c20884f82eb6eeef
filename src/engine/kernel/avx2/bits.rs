//! Kernels for packed bits.

use std::arch::x86_64::*;

use super::lanes::{cover, prefetch_line, reverse_bits, reversed, twice};
use crate::engine::kernel::{
    bits::{self, SPAN, Staged},
    plane::{PlaneMut, PlaneRef},
};

/// The first step of the portable transpose, done on 32 squares at once.
#[inline]
#[target_feature(enable = "avx2")]
pub fn stage_group(part: &PlaneRef, group: usize, staged: &mut Staged) {
    let (len, step) = (part.row_len(), part.step());
    if !(32..=SPAN).contains(&len) || group >= part.height() / 8 {
        return bits::stage_group(part, group, staged);
    }
    let row = |k: usize| part.as_ptr().wrapping_offset(step.wrapping_mul((8 * group + k) as isize));
    (0..8).for_each(|k| prefetch_line(row(k + 24).wrapping_add(len - 1)));
    cover(len, 32, |at| {
        let mut rows = [_mm256_setzero_si256(); 8];
        for (k, piece) in rows.iter_mut().enumerate() {
            // SAFETY: the group is inside `part`, and `cover` keeps the piece inside its row.
            *piece = unsafe { _mm256_loadu_si256(row(k).add(at).cast()) };
        }
        let rows = exchange::<1>(exchange::<2>(exchange::<4>(rows, 0x0f), 0x33), 0x55);
        for (groups, piece) in staged.iter_mut().zip(&rows) {
            groups[group][at..at + 32].copy_from_slice(bytemuck::bytes_of(piece));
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
#[target_feature(enable = "avx2")]
fn exchange<const HALF: i32>(mut rows: [__m256i; 8], right: u8) -> [__m256i; 8] {
    for upper in 0..8 {
        let lower = upper | HALF as usize;
        if lower != upper {
            let differing = _mm256_xor_si256(rows[upper], _mm256_srli_epi64::<HALF>(rows[lower]));
            let moved = _mm256_and_si256(differing, twice([right; 16]));
            rows[upper] = _mm256_xor_si256(rows[upper], moved);
            rows[lower] = _mm256_xor_si256(rows[lower], _mm256_slli_epi64::<HALF>(moved));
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
#[target_feature(enable = "avx2")]
pub fn mirror(from: &PlaneRef, to: &mut PlaneMut) {
    let (len, padding) = (from.row_len(), from.width().wrapping_neg() % 8);
    let (right, left) = (_mm256_set1_epi32(padding as i32), _mm256_set1_epi32(8 - padding as i32));
    // There is no shift of bytes, so what a wider one carries across them is masked off.
    let own = twice([u8::MAX >> padding; 16]);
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
                let kept = _mm256_srlv_epi32(_mm256_loadu_si256(source.cast()), right);
                let carried = _mm256_sllv_epi32(_mm256_loadu_si256(source.sub(1).cast()), left);
                let shifted =
                    _mm256_or_si256(_mm256_and_si256(own, kept), _mm256_andnot_si256(own, carried));
                _mm256_storeu_si256(target.cast(), reverse_bits(reversed::<1>(shifted)));
            }
        });
        target[len - 1] = (row[0] >> padding).reverse_bits();
    }
}
