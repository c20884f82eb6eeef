//! A vector as two NEON registers. `avx2.rs` has the same names, and says what they mean.

use std::arch::aarch64::*;

use bytemuck::cast;

/// Every target with a standard library has NEON. The kernels number a word's bytes from its low end.
pub fn is_supported() -> bool {
    const { assert!(cfg!(target_feature = "neon")) };
    cfg!(target_endian = "little")
}

/// Evaluates intrinsics that touch only registers.
macro_rules! neon {
    ($work:expr) => {
        // SAFETY: they ask for nothing but NEON, without which this file does not compile.
        unsafe { $work }
    };
}

pub type Half = uint8x16_t;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vector(Half, Half);

impl Vector {
    #[inline]
    pub fn join(low: Half, high: Half) -> Self {
        Self(low, high)
    }

    #[inline]
    pub fn halves(self) -> [Half; 2] {
        [self.0, self.1]
    }

    #[inline]
    fn by_halves(self, other: Self, work: impl Fn(Half, Half) -> Half) -> Self {
        Self(work(self.0, other.0), work(self.1, other.1))
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        self.by_halves(other, |a, b| neon!(vandq_u8(a, b)))
    }

    #[inline]
    pub fn xor(self, other: Self) -> Self {
        self.by_halves(other, |a, b| neon!(veorq_u8(a, b)))
    }

    #[inline]
    pub fn equal(self, other: Self) -> Self {
        self.by_halves(other, |a, b| neon!(vceqq_u8(a, b)))
    }

    #[inline]
    pub fn mean(self, other: Self) -> Self {
        self.by_halves(other, |a, b| neon!(vrhaddq_u8(a, b)))
    }

    #[inline]
    pub fn saturating_add(self, other: Self) -> Self {
        self.by_halves(other, |a, b| neon!(vqaddq_u8(a, b)))
    }

    #[inline]
    pub fn shift_left(self, bits: u8) -> Self {
        self.shift(bits.into())
    }

    #[inline]
    pub fn shift_right(self, bits: u8) -> Self {
        self.shift(-i64::from(bits))
    }

    #[inline]
    fn shift(self, up: i64) -> Self {
        let shift = |half| neon!(cast(vshlq_u64(cast(half), vdupq_n_s64(up))));
        Self(shift(self.0), shift(self.1))
    }

    #[inline]
    pub fn shuffle(self, indices: Self) -> Self {
        self.by_halves(indices, |bytes, indices| neon!(vqtbl1q_u8(bytes, indices)))
    }

    #[inline]
    pub fn zip(self, other: Self, size: usize) -> [Self; 2] {
        macro_rules! both {
            ($first:ident, $second:ident) => {
                [
                    self.by_halves(other, |a, b| neon!(cast($first(cast(a), cast(b))))),
                    self.by_halves(other, |a, b| neon!(cast($second(cast(a), cast(b))))),
                ]
            };
        }
        match size {
            1 => both!(vzip1q_u8, vzip2q_u8),
            2 => both!(vzip1q_u16, vzip2q_u16),
            4 => both!(vzip1q_u32, vzip2q_u32),
            _ => both!(vzip1q_u64, vzip2q_u64),
        }
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        let either = neon!(vorrq_u8(self.0, self.1));
        neon!(vgetq_lane_u64::<0>(cast(vpmaxq_u8(either, either)))) == 0
    }
}

#[inline]
pub fn equal_pairs(pairs: [(Vector, Vector); 8]) -> u8 {
    // Each step keeps the lesser of neighbouring bytes, until a pair is down to one byte.
    let least = |a, b| neon!(vpminq_u8(a, b));
    let one = |i: usize| {
        let Vector(low, high) = pairs[i].0.equal(pairs[i].1);
        least(low, high)
    };
    let two = |i: usize| least(one(i), one(i + 1));
    let four = |i: usize| least(two(i), two(i + 2));
    let eight = least(four(0), four(4));
    let bits: uint8x8_t = cast([1_u8, 2, 4, 8, 16, 32, 64, 128]);
    neon!(vaddv_u8(vand_u8(vget_low_u8(least(eight, eight)), bits)))
}
