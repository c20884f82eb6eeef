//! The inner loops, each behind one safe function that picks the best code for the CPU.
//!
//! A transform is a transpose, a left-right mirror and a top-bottom mirror, each there or not. The
//! last is only the order of the rows, so [`transpose`] and [`mirror`] are all that moves cells.
//! Kernels ignore the padding bits at the end of a packed row, and write them as zeros.

#![allow(unsafe_code)]
// Some calls are safe on Arm, or in recent Rust, but not everywhere.
#![allow(unused_unsafe)]

mod bits;
mod cell_size;
mod plane;
mod portable;
mod solved;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;

pub use cell_size::CellSize;
pub use plane::{Plane, PlaneMut, PlaneRef};
pub use portable::{copy, count_differences, first_difference, first_in_row};
pub use solved::{Consumed, Solved};

/// Returns from the vector version of a kernel, where the CPU can run it.
macro_rules! prefer_vectors {
    ($kernel:ident($($argument:expr),*)) => {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if vector::is_supported() {
            // SAFETY: these functions ask for nothing but the vectors, which were just found.
            return unsafe { vector::$kernel($($argument),*) };
        }
    };
}

/// Writes the columns of `from`, which must not be empty, as the rows of `to`.
#[inline]
pub fn transpose(from: &PlaneRef, to: &mut PlaneMut) {
    prefer_vectors!(transpose(from, to));
    portable::transpose(from, to);
}

/// Writes each row of `from` backwards. All of the plain loop is inlined, so that it is widened.
#[inline]
pub fn mirror(from: &PlaneRef, to: &mut PlaneMut) {
    widened(
        #[inline(always)]
        || portable::mirror(from, to),
    );
}

/// Runs a short plain loop, which the compiler widens by itself to the best vectors that the CPU has.
/// That changes no result, even of floats.
#[inline]
pub fn widened<T>(work: impl FnOnce() -> T) -> T {
    prefer_vectors!(widened(work));
    work()
}

/// Solves the cases at the start of `text` for as long as they are of the contest's sizes, whole,
/// and laid out a row a line or a row a word. It does not go quite to the end.
///
/// It never reports a fault. It stops, and leaves that case to the parser.
#[cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    allow(unused_variables, clippy::ptr_arg)
)]
pub fn solve_clean_cases(text: &[u8], max_size: usize, solved: &mut Vec<Solved>) -> Consumed {
    prefer_vectors!(solve_clean_cases(text, max_size, solved));
    Consumed::default()
}
