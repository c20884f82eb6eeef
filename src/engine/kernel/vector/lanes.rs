//! Constants, loads and stores, which are written alike for either CPU.

use std::mem::transmute;

use super::arch::{Half, Vector};

impl Vector {
    pub const ZERO: Self = Self::splat(0);

    #[inline]
    pub const fn twice(half: [u8; 16]) -> Self {
        // SAFETY: any 32 bytes are a vector.
        unsafe { transmute([half; 2]) }
    }

    #[inline]
    pub const fn splat(byte: u8) -> Self {
        Self::twice([byte; 16])
    }

    #[inline]
    pub const fn from_words(words: [u64; 4]) -> Self {
        // SAFETY: any 32 bytes are a vector.
        unsafe { transmute(words) }
    }

    /// # Safety
    ///
    /// 32 bytes must be writable at `to`.
    #[inline]
    pub unsafe fn store(self, to: *mut u8) {
        // SAFETY: the caller's promise.
        unsafe { to.cast::<Self>().write_unaligned(self) }
    }

    /// # Safety
    ///
    /// 16 bytes must be readable at each place.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    pub unsafe fn load_halves(low: *const u8, high: *const u8) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            Self::join(low.cast::<Half>().read_unaligned(), high.cast::<Half>().read_unaligned())
        }
    }
}
