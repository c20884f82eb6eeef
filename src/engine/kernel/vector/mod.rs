//! Kernels for x86-64 CPUs with AVX2 and for Arm CPUs with NEON.
//!
//! Each is written once, in terms of a `Vector` of 32 bytes. That type is all that differs: it is one
//! register in `avx2.rs`, and a pair in `neon.rs`. Most of its operations work on each half of 16
//! bytes by itself, which is what both CPUs do best.
//!
//! Each kernel checks its own arguments, so a caller need promise only that [`is_supported`] holds.
//! Shapes too small for a vector, and cells that do not divide one, go to the portable code.

#[cfg_attr(target_arch = "x86_64", path = "avx2.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
mod arch;
mod contest;
mod lanes;
mod transpose;

pub use contest::solve_clean_cases;
pub use transpose::transpose;

#[inline]
pub fn is_supported() -> bool {
    #[cfg(test)]
    if crate::engine::testing::PORTABLE_ONLY.get() {
        return false;
    }
    arch::is_supported()
}

/// Whatever is inlined here is compiled for the vectors.
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn widened<T>(work: impl FnOnce() -> T) -> T {
    work()
}
