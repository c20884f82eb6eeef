//! Validates, packs and solves a cleanly laid out contest case in one pass.
//!
//! A pattern fits one register: row `y` is the `y`th 16-bit lane, and column `x` its bit `x`.

use std::arch::x86_64::*;

use super::lanes::{load_halves, reverse_bits, twice};
use crate::{
    TransformSet,
    kernel::{Consumed, SLACK, Solved},
};

/// A row and its CRLF must fit in sixteen bytes.
const MAX_SIZE: usize = 14;

/// For LF and CRLF and each size, a line of all `@` and a line of all `-`. A line is valid if each
/// of its bytes is that of one or the other.
static LINES: [[[[u8; 16]; 2]; MAX_SIZE + 1]; 2] = [lines(b"\n"), lines(b"\r\n")];

const fn lines(end: &[u8]) -> [[[u8; 16]; 2]; MAX_SIZE + 1] {
    let mut lines = [[[b'@'; 16], [b'-'; 16]]; MAX_SIZE + 1];
    let mut size = 0;
    while size <= MAX_SIZE {
        let [marks, blanks] = &mut lines[size];
        marks.split_at_mut(size).1.split_at_mut(end.len()).0.copy_from_slice(end);
        blanks.split_at_mut(size).1.split_at_mut(end.len()).0.copy_from_slice(end);
        size += 1;
    }
    lines
}

#[target_feature(enable = "avx2")]
pub fn solve_clean_cases(padded: &[u8], max_size: usize, solved: &mut Vec<Solved>) -> Consumed {
    let mut consumed = Consumed::default();
    while let Some((case, len)) = solve_case(&padded[consumed.bytes..], max_size.min(MAX_SIZE)) {
        solved.push(case);
        consumed.bytes += len;
        consumed.lines += 1 + 2 * u64::from(case.size);
    }
    consumed
}

/// The size on the first line, whether that line ends in CRLF, and its length. Sizes may be mixed
/// at random, so this does not branch on the number of digits.
#[inline]
fn size_line(text: [u8; 4]) -> Option<(usize, bool, usize)> {
    let [first, second] = [text[0], text[1]].map(|byte| usize::from(byte.wrapping_sub(b'0')));
    let two_digits = second < 10;
    let size = std::hint::select_unpredictable(two_digits, 10 * first + second, first);
    let digits = 1 + usize::from(two_digits);
    let end = (u32::from_le_bytes(text) >> (8 * digits)) as u16;
    let crlf = end.to_le_bytes() == *b"\r\n";
    let valid = (1..10).contains(&first) & (crlf | (end as u8 == b'\n'));
    valid.then_some((size, crlf, digits + 1 + usize::from(crlf)))
}

/// The case at the start of `padded`, and its length.
#[inline]
#[target_feature(enable = "avx2")]
fn solve_case(padded: &[u8], max_size: usize) -> Option<(Solved, usize)> {
    let (size, crlf, header) = size_line(*padded.first_chunk()?)?;
    let line = size + 1 + usize::from(crlf);
    let len = header + 2 * size * line;
    if size > max_size || len + SLACK > padded.len() {
        return None;
    }

    let [marks, blanks] = LINES[usize::from(crlf)][size].map(twice);
    let mut valid = _mm256_set1_epi8(-1);
    let [mut before, mut after, mut upside_down] = [[0u16; 16]; 3];
    for y in 0..size {
        // SAFETY: both lines start before `len`, and `SLACK` bytes follow that.
        let lines = unsafe {
            let first = padded.as_ptr().add(header + y * line);
            load_halves(first, first.add(size * line))
        };
        let marked = _mm256_cmpeq_epi8(lines, marks);
        valid = _mm256_and_si256(valid, _mm256_or_si256(marked, _mm256_cmpeq_epi8(lines, blanks)));
        let cells = _mm256_movemask_epi8(marked) as u32;
        (before[y], after[y]) = (cells as u16, (cells >> 16) as u16);
        upside_down[(size - 1 - y) % 16] = after[y];
    }
    let both_lines = ((1 << line) - 1) * 0x1_0001;
    if !(_mm256_movemask_epi8(valid) as u32) & both_lines != 0 {
        return None;
    }

    let columns = _mm256_set1_epi16((1 << size) - 1);
    let pattern = |rows: [u16; 16]| _mm256_and_si256(bytemuck::cast(rows), columns);
    let matches = matches(pattern(before), pattern(after), pattern(upside_down), size);
    Some((Solved { size: size as u32, matches }, len))
}

/// Flips undo themselves, so all eight comparisons set `before` or its transpose against `after`
/// or one of its three flips.
#[inline]
#[target_feature(enable = "avx2")]
fn matches(before: __m256i, after: __m256i, after_tb: __m256i, size: usize) -> TransformSet {
    let (turned, after_lr, after_both) =
        (transpose(before), mirror(after, size), mirror(after_tb, size));
    let pairs = [
        (before, after),
        (turned, after_lr),
        (before, after_both),
        (turned, after_tb),
        (before, after_lr),
        (before, after_tb),
        (turned, after),
        (turned, after_both),
    ];
    // Packing narrows each comparison to a 16-bit lane in either half. Both must be all ones.
    let equal = |i: usize| _mm256_cmpeq_epi64(pairs[i].0, pairs[i].1);
    let two = |i: usize| _mm256_packs_epi32(equal(i), equal(i + 1));
    let four = |i: usize| _mm256_packs_epi32(two(i), two(i + 2));
    let eight = _mm256_packs_epi16(four(0), four(4));
    let halves = _mm_and_si128(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
    let whole = _mm_cmpeq_epi16(halves, _mm_set1_epi8(-1));
    TransformSet::from_bits(_mm_movemask_epi8(_mm_packs_epi16(whole, whole)) as u8)
}

/// Reverses all sixteen bits of each row, and moves the `size` that matter back down.
#[inline]
#[target_feature(enable = "avx2")]
fn mirror(rows: __m256i, size: usize) -> __m256i {
    let swap_bytes = twice([1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14]);
    let reversed = reverse_bits(_mm256_shuffle_epi8(rows, swap_bytes));
    _mm256_srl_epi16(reversed, _mm_cvtsi32_si128(16 - size as i32))
}

/// Gathers each 8×8 quarter into a 64-bit word, transposes the four at once, and spreads them again.
///
/// ```text
/// A B                                   A' C'
/// C D  ->  A B C D  ->  A' C' B' D'  ->  B' D'
/// ```
#[inline]
#[target_feature(enable = "avx2")]
fn transpose(rows: __m256i) -> __m256i {
    let gather = twice([0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]);
    let spread = twice([0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]);
    let quarters = _mm256_shuffle_epi8(rows, gather);
    let quarters = exchange::<7>(quarters, 0x00aa_00aa_00aa_00aa);
    let quarters = exchange::<14>(quarters, 0x0000_cccc_0000_cccc);
    let quarters = exchange::<28>(quarters, 0x0000_0000_f0f0_f0f0);
    _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(quarters), spread)
}

/// In each word, exchanges the bits of `mask` with those `DISTANCE` above them.
#[inline]
#[target_feature(enable = "avx2")]
fn exchange<const DISTANCE: i32>(words: __m256i, mask: i64) -> __m256i {
    let differing = _mm256_xor_si256(words, _mm256_srli_epi64::<DISTANCE>(words));
    let moved = _mm256_and_si256(differing, _mm256_set1_epi64x(mask));
    _mm256_xor_si256(words, _mm256_or_si256(moved, _mm256_slli_epi64::<DISTANCE>(moved)))
}
