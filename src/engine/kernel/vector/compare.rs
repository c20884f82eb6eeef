//! The first cell in which two grids differ.

use super::{
    arch::Vector,
    lanes::{VECTOR, prefetch},
};
use crate::engine::{
    geometry::Point,
    kernel::{
        plane::{LINE, PlaneRef},
        portable::first_in_row,
    },
};

/// The bytes that are compared between two tests, since a test costs more than a comparison.
const RUN: usize = 4 * VECTOR;

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn first_difference(a: &PlaneRef, b: &PlaneRef) -> Option<Point> {
    let len = b.row_len();
    let scattered = b.step().unsigned_abs() > 2 * len && len >= LINE;
    let ahead = 2048_usize.div_ceil(len.max(1));
    for y in 0..a.height() {
        if scattered {
            prefetch(b.as_ptr().wrapping_offset(b.step().wrapping_mul((y + ahead) as isize)), len);
        }
        let rows = [a.row(y), b.row(y)];
        let is_same = match len {
            RUN.. => is_same::<RUN>(rows),
            VECTOR.. => is_same::<VECTOR>(rows),
            _ => false,
        };
        // Rows of bits may differ in nothing but their padding.
        if !is_same && let Some(x) = first_in_row(a.cell(), rows[0], rows[1], a.width()) {
            return Some(Point { x, y });
        }
    }
    None
}

/// Compares rows of at least `BYTES`, that many at a time. The last run may overlap.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn is_same<const BYTES: usize>([a, b]: [&[u8]; 2]) -> bool {
    let runs_agree = |a: &[u8; BYTES], b: &[u8; BYTES]| {
        let mut differing = Vector::ZERO;
        for (a, b) in a.chunks_exact(VECTOR).zip(b.chunks_exact(VECTOR)) {
            // SAFETY: each chunk is as long as a vector.
            let (a, b) = unsafe { (Vector::load(a.as_ptr()), Vector::load(b.as_ptr())) };
            differing = differing.or(a.xor(b));
        }
        differing.is_zero()
    };
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        if !runs_agree(a, b) {
            return false;
        }
    }
    let (Some(a), Some(b)) = (a.last_chunk(), b.last_chunk()) else { return false };
    runs_agree(a, b)
}
