//! Loads, stores and shuffles that several kernels share, on either CPU.

use std::mem::transmute;

use super::arch::{Half, Vector, prefetch_line};
use crate::engine::kernel::plane::LINE;

/// The bytes in a vector.
pub const VECTOR: usize = size_of::<Vector>();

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

    #[inline]
    pub const fn words(self) -> [u64; 4] {
        // SAFETY: a vector is 32 plain bytes.
        unsafe { transmute(self) }
    }

    /// # Safety
    ///
    /// 32 bytes must be readable at `from`.
    #[inline]
    pub unsafe fn load(from: *const u8) -> Self {
        // SAFETY: the caller's promise.
        unsafe { from.cast::<Self>().read_unaligned() }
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

    /// # Safety
    ///
    /// 16 bytes must be writable at each place.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    pub unsafe fn store_halves(self, low: *mut u8, high: *mut u8) {
        // SAFETY: the caller's promise.
        unsafe {
            low.cast::<Half>().write_unaligned(self.halves()[0]);
            high.cast::<Half>().write_unaligned(self.halves()[1]);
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

    /// Loads cells of `size` bytes in reverse order. Loading each half into the other's place is
    /// cheaper than exchanging them afterwards.
    ///
    /// ```text
    /// a b c d | e f g h  ->  e f g h | a b c d  ->  h g f e | d c b a
    /// ```
    ///
    /// # Safety
    ///
    /// 32 bytes must be readable at `from`.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    pub unsafe fn load_reversed(from: *const u8, size: u8) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::load_halves(from.add(VECTOR / 2), from) }.reverse_in_halves(size)
    }
}

/// Asks for all the cache lines of `len` bytes.
#[inline]
pub fn prefetch(start: *const u8, len: usize) {
    let mut line = start.map_addr(|address| address & !(LINE - 1));
    while line < start.wrapping_add(len) {
        prefetch_line(line);
        line = line.wrapping_add(LINE);
    }
}

/// Calls `visit` with the starts of pieces of `piece` that cover `0..len`. The last is moved back
/// to end at `len`: doing some cells twice is cheaper than a scalar edge.
#[inline(always)]
pub fn cover(len: usize, piece: usize, mut visit: impl FnMut(usize)) {
    let last = len.checked_sub(piece).expect("room for one piece");
    for index in 0..len.div_ceil(piece) {
        visit(last.min(index * piece));
    }
}
