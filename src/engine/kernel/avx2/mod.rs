//! Kernels for x86-64 CPUs with AVX2. Each checks its own arguments, so AVX2 is all that a caller
//! must promise. Shapes too small for a vector go to the portable code.

// Two intrinsics are safe in recent Rust, but not in the oldest that we support.
#![allow(unused_unsafe)]

pub(super) mod bits;
mod contest;
mod lanes;
mod mirror;
mod rows;
mod transpose;

pub use contest::solve_clean_cases;
pub use mirror::mirror;
pub use rows::{copy, first_difference, stream};
pub use transpose::transpose;

/// Whatever is inlined here is compiled for AVX2.
#[target_feature(enable = "avx2")]
pub fn widened<T>(work: impl FnOnce() -> T) -> T {
    work()
}
