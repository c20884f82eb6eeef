//! Which kernels to use.

#[cfg(test)]
thread_local!(static PORTABLE_ONLY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

/// Setting `GRIDSYM_PORTABLE` turns them off, so that the other kernels can be measured.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline]
pub fn has_vectors() -> bool {
    #[cfg(test)]
    if PORTABLE_ONLY.get() {
        return false;
    }
    static USABLE: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        super::vector::is_supported() && std::env::var_os("GRIDSYM_PORTABLE").is_none()
    });
    *USABLE
}

/// Runs a test on the portable kernels, and again on the best that the CPU has.
#[cfg(test)]
pub fn on_every_back_end(mut test: impl FnMut()) {
    for portable_only in [true, false] {
        PORTABLE_ONLY.set(portable_only);
        test();
    }
}
