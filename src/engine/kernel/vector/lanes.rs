//! Loads, stores and shuffles that several kernels share, on either CPU.

use std::mem::transmute;

use super::arch::{Half, Vector};

impl Vector {
    pub const ZERO: Self = Self::splat(0);

    #[inline]
    pub const fn from_bytes(halves: [[u8; 16]; 2]) -> Self {
        // SAFETY: any 32 bytes are a vector.
        unsafe { transmute(halves) }
    }

    #[inline]
    pub const fn twice(half: [u8; 16]) -> Self {
        Self::from_bytes([half; 2])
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

    /// Stores the first twelve bytes and the last twelve, which are eight RGB cells.
    ///
    /// # Safety
    ///
    /// 24 bytes must be writable at `to`.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    pub unsafe fn store_rgb(self, to: *mut u8) {
        let [low, high] = self.halves();
        let [a, b, c, _]: [u32; 4] = bytemuck::cast(low);
        // SAFETY: the stores cover bytes 8 to 24, and then 0 to 12.
        unsafe {
            to.add(8).cast::<Half>().write_unaligned(high);
            to.cast::<[u32; 3]>().write_unaligned([a, b, c]);
        }
    }

    /// In each half, reverses the order of cells of `size` bytes.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    pub fn reverse_in_halves(self, size: u8) -> Self {
        let in_order = Self::twice([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        self.shuffle(in_order.xor(Self::splat(16 - size)))
    }
}
