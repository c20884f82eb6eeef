//! Loads, stores and shuffles that several kernels share.

use std::arch::x86_64::*;

use crate::engine::kernel::plane::LINE;

/// The shuffle that moves nothing.
const IN_ORDER: __m256i = twice([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

/// The same sixteen bytes in both halves of a vector.
pub const fn twice(half: [u8; 16]) -> __m256i {
    // SAFETY: any 32 bytes are a vector.
    unsafe { std::mem::transmute([half, half]) }
}

/// Sixteen bytes from each of two places.
///
/// # Safety
///
/// Both must be readable.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn load_halves(low: *const u8, high: *const u8) -> __m256i {
    // SAFETY: the caller's promise.
    unsafe { _mm256_loadu2_m128i(high.cast(), low.cast()) }
}

/// Joins the first twelve bytes of each half, which are eight RGB cells, and stores them.
///
/// # Safety
///
/// 24 bytes must be writable at `to`.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn store_rgb(to: *mut u8, cells: __m256i) {
    let joined = _mm256_permutevar8x32_epi32(cells, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0));
    // SAFETY: the two stores cover 16 and 8 of the caller's 24 bytes.
    unsafe {
        _mm_storeu_si128(to.cast(), _mm256_castsi256_si128(joined));
        _mm_storel_epi64(to.add(16).cast(), _mm256_extracti128_si256::<1>(joined));
    }
}

/// Reverses the order of cells of `SIZE` bytes: within each half, and then the halves.
///
/// ```text
/// a b c d | e f g h  ->  d c b a | h g f e  ->  h g f e | d c b a
/// ```
#[inline]
#[target_feature(enable = "avx2")]
pub fn reversed<const SIZE: u8>(cells: __m256i) -> __m256i {
    let backwards = _mm256_xor_si256(IN_ORDER, twice([16 - SIZE; 16]));
    _mm256_permute4x64_epi64::<0b01_00_11_10>(_mm256_shuffle_epi8(cells, backwards))
}

/// Reverses the bits of every byte: each nibble is looked up reversed, and the two change places.
#[inline]
#[target_feature(enable = "avx2")]
pub fn reverse_bits(bytes: __m256i) -> __m256i {
    let reversed = twice([0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15]);
    let low = _mm256_and_si256(bytes, twice([0x0f; 16]));
    let high = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), twice([0x0f; 16]));
    _mm256_or_si256(
        _mm256_shuffle_epi8(_mm256_slli_epi16::<4>(reversed), low),
        _mm256_shuffle_epi8(reversed, high),
    )
}

/// Asks for a cache line. Any address will do: a prefetch never faults.
#[inline]
#[target_feature(enable = "avx2")]
pub fn prefetch_line(address: *const u8) {
    // SAFETY: it reads nothing that the program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

/// Asks for all the cache lines of `len` bytes.
#[inline]
#[target_feature(enable = "avx2")]
pub fn prefetch(start: *const u8, len: usize) {
    let mut line = start.map_addr(|address| address & !(LINE - 1));
    while line < start.wrapping_add(len) {
        prefetch_line(line);
        line = line.wrapping_add(LINE);
    }
}

/// Copies a short row, of one vector or more, without a call.
#[inline]
#[target_feature(enable = "avx2")]
pub fn copy_vectors(from: &[u8], to: &mut [u8]) {
    assert!(from.len() == to.len());
    // SAFETY: `cover` keeps each piece inside both rows.
    cover(from.len(), 32, |at| unsafe {
        let piece = _mm256_loadu_si256(from.as_ptr().add(at).cast());
        _mm256_storeu_si256(to.as_mut_ptr().add(at).cast(), piece);
    });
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
