//! Which kernels to use.

#[cfg(test)]
thread_local!(static PORTABLE_ONLY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline]
pub fn has_vectors() -> bool {
    #[cfg(test)]
    if PORTABLE_ONLY.get() {
        return false;
    }
    super::vector::is_supported()
}

/// Runs a test on the portable kernels, and again on the best that the CPU has.
#[cfg(test)]
pub fn on_every_back_end(mut test: impl FnMut()) {
    for portable_only in [true, false] {
        PORTABLE_ONLY.set(portable_only);
        test();
    }
}
