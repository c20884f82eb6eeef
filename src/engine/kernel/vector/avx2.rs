//! A vector as one AVX2 register. `neon.rs` has the same names, and this file says what they mean.

use std::arch::x86_64::*;

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
}

pub type Half = __m128i;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Vector(__m256i);

impl Vector {
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn join(low: Half, high: Half) -> Self {
        Self(_mm256_setr_m128i(low, high))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn halves(self) -> [Half; 2] {
        [_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)]
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn and(self, other: Self) -> Self {
        Self(_mm256_and_si256(self.0, other.0))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn xor(self, other: Self) -> Self {
        Self(_mm256_xor_si256(self.0, other.0))
    }

    /// All ones in each byte that is equal, and zeros in the others.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn equal(self, other: Self) -> Self {
        Self(_mm256_cmpeq_epi8(self.0, other.0))
    }

    /// The mean of each pair of bytes, rounded up.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn mean(self, other: Self) -> Self {
        Self(_mm256_avg_epu8(self.0, other.0))
    }

    /// The sum of each pair of bytes, or 255 if that is less.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn saturating_add(self, other: Self) -> Self {
        Self(_mm256_adds_epu8(self.0, other.0))
    }

    /// Shifts each word of 64 bits up.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn shift_left(self, bits: u8) -> Self {
        Self(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
    }

    /// Shifts each word of 64 bits down.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn shift_right(self, bits: u8) -> Self {
        Self(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
    }

    /// In each half, the bytes at these indices. An index must be below 16, or else be 128, which
    /// gives zero.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn shuffle(self, indices: Self) -> Self {
        Self(_mm256_shuffle_epi8(self.0, indices.0))
    }

    /// In each half, takes cells of `size` bytes from the two vectors by turns.
    ///
    /// ```text
    /// a0 a1 a2 a3  ->  a0 b0 a1 b1
    /// b0 b1 b2 b3      a2 b2 a3 b3
    /// ```
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn zip(self, other: Self, size: usize) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        match size {
            1 => [Self(_mm256_unpacklo_epi8(a, b)), Self(_mm256_unpackhi_epi8(a, b))],
            2 => [Self(_mm256_unpacklo_epi16(a, b)), Self(_mm256_unpackhi_epi16(a, b))],
            4 => [Self(_mm256_unpacklo_epi32(a, b)), Self(_mm256_unpackhi_epi32(a, b))],
            _ => [Self(_mm256_unpacklo_epi64(a, b)), Self(_mm256_unpackhi_epi64(a, b))],
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn is_zero(self) -> bool {
        _mm256_testz_si256(self.0, self.0) != 0
    }
}

/// A bit for each pair, the first lowest, that is set if its two vectors are the same.
#[inline]
#[target_feature(enable = "avx2")]
pub fn equal_pairs(pairs: [(Vector, Vector); 8]) -> u8 {
    // Packing narrows each comparison to a 16-bit lane in either half. Both must be all ones.
    let equal = |i: usize| _mm256_cmpeq_epi64(pairs[i].0.0, pairs[i].1.0);
    let two = |i: usize| _mm256_packs_epi32(equal(i), equal(i + 1));
    let four = |i: usize| _mm256_packs_epi32(two(i), two(i + 2));
    let eight = _mm256_cmpeq_epi16(_mm256_packs_epi16(four(0), four(4)), _mm256_set1_epi8(-1));
    let halves = _mm256_movemask_epi8(_mm256_packs_epi16(eight, eight));
    (halves & halves >> 16) as u8
}
