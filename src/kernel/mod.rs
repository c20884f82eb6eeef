//! The inner loops, each behind one safe function that picks the best code for the CPU.
//!
//! A transform is a transpose, a left-right mirror and a top-bottom mirror, each there or not. The
//! last is only the order of the rows, so [`transpose`] and [`mirror`] are all that moves cells.
//! Kernels ignore the padding bits at the end of a packed row, and write them as zeros.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bits;
mod plane;
mod portable;
#[cfg(test)]
mod tests;

pub use plane::{CellSize, Plane, View, ViewMut};
pub use portable::{count_differences, first_in_row};

use crate::TransformSet;

/// The bytes in a cache line.
pub const LINE: usize = 64;

/// Returns from the AVX2 version of a kernel, where the CPU has AVX2.
macro_rules! prefer_avx2 {
    ($kernel:ident($($argument:expr),*)) => {
        #[cfg(target_arch = "x86_64")]
        if has_avx2() {
            // SAFETY: these functions ask for nothing but AVX2, which was just found.
            return unsafe { avx2::$kernel($($argument),*) };
        }
    };
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn has_avx2() -> bool {
    #[cfg(test)]
    if PORTABLE_ONLY.get() {
        return false;
    }
    std::arch::is_x86_feature_detected!("avx2")
}

#[cfg(test)]
thread_local!(static PORTABLE_ONLY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

/// Runs a test on the portable kernels, and again on the best that the CPU has.
#[cfg(test)]
pub fn on_every_back_end(mut test: impl FnMut()) {
    for portable_only in [true, false] {
        PORTABLE_ONLY.set(portable_only);
        test();
    }
}

/// Writes the columns of `from` as the rows of `to`.
#[inline]
pub fn transpose(from: &View, to: &mut ViewMut) {
    prefer_avx2!(transpose(from, to));
    portable::transpose(from, to);
}

/// Writes each row of `from` backwards.
#[inline]
pub fn mirror(from: &View, to: &mut ViewMut) {
    prefer_avx2!(mirror(from, to));
    portable::mirror(from, to);
}

/// Writes each row of `from` as it is.
#[inline]
pub fn copy(from: &View, to: &mut ViewMut) {
    prefer_avx2!(copy(from, to));
    portable::copy(from, to);
}

/// As [`copy`], for a target too large to stay in the cache: it need not be read first.
pub fn stream(from: &View, to: &mut ViewMut) {
    prefer_avx2!(stream(from, to));
    portable::copy(from, to);
}

/// The first cell, in reading order, in which two grids of one size differ.
#[inline]
pub fn first_difference(a: &View, b: &View) -> Option<(usize, usize)> {
    prefer_avx2!(first_difference(a, b));
    portable::first_difference(a, b, |_| ())
}

/// What the problem asks about one contest case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved {
    pub size: u32,
    pub matches: TransformSet,
}

/// How much text [`solve_clean_cases`] got through.
#[derive(Default)]
pub struct Consumed {
    pub bytes: usize,
    pub lines: u64,
    /// The next case is too short to be whole, in any layout.
    pub cut_short: bool,
}

/// The room that [`solve_clean_cases`] needs after the text, since it loads whole vectors.
pub const SLACK: usize = 32;

/// Solves the cases at the start of `padded` for as long as they are small, whole and laid out a
/// row a line. The last [`SLACK`] bytes are not text.
///
/// It never reports a fault. It stops, and leaves that case to the general reader, which is thus
/// the portable version of this kernel.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables, clippy::ptr_arg))]
pub fn solve_clean_cases(padded: &[u8], max_size: usize, solved: &mut Vec<Solved>) -> Consumed {
    prefer_avx2!(solve_clean_cases(padded, max_size, solved));
    Consumed::default()
}
