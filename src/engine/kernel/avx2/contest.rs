//! Validates, packs and solves a cleanly laid out contest case in one pass.
//!
//! A pattern is kept as its four corners, each a square of bits in a 64-bit word, and each read
//! from its own corner inwards. They cover the pattern, and overlap if it is small.
//!
//! ```text
//! a b c
//! d e f   ->   a b   c b   g h   i h
//! g h i        d e   f e   d e   f e
//! ```
//!
//! So a flip only reorders the words, whatever the size, and a transpose transposes each as well.

use std::{arch::x86_64::*, hint::select_unpredictable};

use super::lanes::{load_halves, twice};
use crate::{
    TransformSet,
    engine::kernel::{
        small::eight_pairs,
        solved::{Consumed, SLACK, Solved},
    },
};

/// A row and its CRLF must fit in sixteen bytes.
const MAX_SIZE: usize = 14;

const BATCH: usize = 32;

/// What a clean case of one size and line end looks like.
#[derive(Clone, Copy)]
struct Layout {
    /// A line of all `@` and one of all `-`. A line is valid if each byte is that of either.
    marks: [u8; 16],
    blanks: [u8; 16],
    /// A bit for each byte of a line, in both halves of a vector.
    line_mask: u32,
    /// The size line, and a mask of its bytes.
    header: u32,
    header_mask: u32,
    /// Where the first pattern's rows start: from the top down, and from the bottom up.
    rows: [[u8; 8]; 2],
    /// The shuffle that takes columns from the left, and from the right. They go to the last
    /// bytes of each word, as rows go to the last bits of each byte.
    columns: [u8; 16],
    size: usize,
    pattern_len: usize,
    len: usize,
}

/// For LF and for CRLF, by size less one.
static LAYOUTS: [[Layout; MAX_SIZE]; 2] = [layouts(b"\n"), layouts(b"\r\n")];

const fn layouts(line_end: &[u8]) -> [Layout; MAX_SIZE] {
    let mut layouts = [Layout::new(1, line_end); MAX_SIZE];
    let mut size = 2;
    while size <= MAX_SIZE {
        layouts[size - 1] = Layout::new(size, line_end);
        size += 1;
    }
    layouts
}

/// The side of a corner. One value serves all the contest's sizes, since a loop of uncertain
/// length would cost more than the wasted steps.
const fn corner_side(size: usize) -> usize {
    if size <= 10 { 5 } else { MAX_SIZE / 2 }
}

impl Layout {
    const fn new(size: usize, line_end: &[u8]) -> Self {
        const fn ended<const N: usize>(mut line: [u8; N], at: usize, end: &[u8]) -> [u8; N] {
            line.split_at_mut(at).1.split_at_mut(end.len()).0.copy_from_slice(end);
            line
        }
        let units = b'0' + size as u8 % 10;
        let (number, digits) =
            if size < 10 { ([units, 0, 0, 0], 1) } else { ([b'1', units, 0, 0], 2) };
        let (header_len, line_len) = (digits + line_end.len(), size + line_end.len());
        // A shuffle writes zero for an index with its top bit set.
        let (mut rows, mut columns, mut i) = ([[0; 8]; 2], [0x80; 16], 0);
        while i < corner_side(size) {
            let near = if i < size { i } else { size - 1 };
            let far = size - 1 - near;
            rows[0][i] = (header_len + near * line_len) as u8;
            rows[1][i] = (header_len + far * line_len) as u8;
            let byte = 8 - corner_side(size) + i;
            (columns[byte], columns[8 + byte]) = (near as u8, far as u8);
            i += 1;
        }
        Self {
            marks: ended([b'@'; 16], size, line_end),
            blanks: ended([b'-'; 16], size, line_end),
            line_mask: ((1 << line_len) - 1) * 0x1_0001,
            header: u32::from_le_bytes(ended(number, digits, line_end)),
            header_mask: u32::MAX >> (32 - 8 * header_len),
            rows,
            columns,
            size,
            pattern_len: size * line_len,
            len: header_len + 2 * size * line_len,
        }
    }

    /// The layout that a size line announces. Sizes may be mixed at random, so this does not
    /// branch on the number of digits.
    #[inline]
    fn of(text: &[u8]) -> Option<&'static Self> {
        let &[first, second] = text.first_chunk()?;
        let size = select_unpredictable(second >= b'0', second.wrapping_add(10), first);
        let index = usize::from(size.wrapping_sub(b'1'));
        LAYOUTS.iter().filter_map(|by_size| by_size.get(index)).find(|layout| layout.starts(text))
    }

    #[inline]
    fn starts(&self, text: &[u8]) -> bool {
        text.first_chunk()
            .is_some_and(|&start| u32::from_le_bytes(start) & self.header_mask == self.header)
    }
}

/// The two top corners and the two bottom ones: of `before` in the low half of each register, and
/// of `after` in the high half.
type Corners = [__m256i; 2];

#[target_feature(enable = "avx2")]
pub fn solve_clean_cases(padded: &[u8], max_size: usize, solved: &mut Vec<Solved>) -> Consumed {
    let (mut text, mut lines) = (padded, 0);
    // Packing and comparing are each a long chain of dependent instructions. Done in batches, the
    // chains of several cases overlap.
    let mut batch = [[_mm256_setzero_si256(); 2]; BATCH];
    let mut cases = [Solved { size: 0, matches: TransformSet::EMPTY }; BATCH];
    // Where a size repeats, guessing so lets the CPU start on a case before it has read its size.
    let mut last = &LAYOUTS[0][0];
    loop {
        let mut count = 0;
        while count < BATCH
            && let Some(layout) =
                Some(last).filter(|last| last.starts(text)).or_else(|| Layout::of(text))
            && layout.size <= max_size
            && let Some(corners) = match corner_side(layout.size) {
                5 => pack::<5>(text, layout),
                _ => pack::<{ corner_side(MAX_SIZE) }>(text, layout),
            }
        {
            (batch[count], cases[count].size) = (corners, layout.size as u32);
            (count, last) = (count + 1, layout);
            text = &text[layout.len..];
            lines += 1 + 2 * layout.size as u64;
        }
        for (case, &corners) in cases[..count].iter_mut().zip(&batch) {
            case.matches = matches(corners);
        }
        solved.extend_from_slice(&cases[..count]);
        if count < BATCH {
            let cut_short =
                Layout::of(text).is_some_and(|next| 2 * next.size.pow(2) + SLACK >= text.len());
            return Consumed { bytes: padded.len() - text.len(), lines, cut_short };
        }
    }
}

/// Checks every line of a case, and gathers its corners: a byte is a column, and a bit a row.
#[inline]
#[target_feature(enable = "avx2")]
fn pack<const SIDE: usize>(text: &[u8], layout: &Layout) -> Option<Corners> {
    let text = text.get(..layout.len + SLACK)?;
    let (marks, blanks) = (twice(layout.marks), twice(layout.blanks));
    let line_ends = _mm256_cmpeq_epi8(marks, blanks);
    let mut valid = _mm256_set1_epi8(-1);
    let mut corners = [_mm256_setzero_si256(); 2];
    for (corners, rows) in corners.iter_mut().zip(&layout.rows) {
        let [mut marked, mut blank] = [_mm256_setzero_si256(); 2];
        for &row in &rows[..SIDE] {
            // SAFETY: each row of a layout starts before its `len`, and `SLACK` bytes follow that.
            let lines = unsafe {
                let (before, after) = (text.as_ptr(), text.as_ptr().add(layout.pattern_len));
                load_halves(before.add(row.into()), after.add(row.into()))
            };
            // The mean of an even byte and a comparison shifts the result in at the top.
            marked = _mm256_avg_epu8(marked, _mm256_cmpeq_epi8(lines, marks));
            blank = _mm256_avg_epu8(blank, _mm256_cmpeq_epi8(lines, blanks));
        }
        // This is `marked | blank`, which the compiler would work out in 16 bits, and slowly.
        let either = _mm256_adds_epu8(marked, _mm256_andnot_si256(line_ends, blank));
        valid = _mm256_and_si256(valid, either);
        *corners = _mm256_shuffle_epi8(marked, twice(layout.columns));
    }
    let valid = _mm256_cmpeq_epi8(valid, _mm256_set1_epi8(-1 << (8 - SIDE)));
    (!(_mm256_movemask_epi8(valid) as u32) & layout.line_mask == 0).then_some(corners)
}

#[inline]
#[target_feature(enable = "avx2")]
fn matches([top, bottom]: Corners) -> TransformSet {
    let before = _mm256_permute2x128_si256::<0x20>(top, bottom);
    let after = _mm256_permute2x128_si256::<0x31>(top, bottom);
    let after_tb = _mm256_permute2x128_si256::<0x31>(bottom, top);
    let after_lr = _mm256_shuffle_epi32::<0b01_00_11_10>(after);
    let after_both = _mm256_shuffle_epi32::<0b01_00_11_10>(after_tb);
    let turned = transpose(before);
    let pairs = eight_pairs([before, turned], [after, after_lr, after_tb, after_both]);
    // Packing narrows each comparison to a 16-bit lane in either half. Both must be all ones.
    let equal = |i: usize| _mm256_cmpeq_epi64(pairs[i].0, pairs[i].1);
    let two = |i: usize| _mm256_packs_epi32(equal(i), equal(i + 1));
    let four = |i: usize| _mm256_packs_epi32(two(i), two(i + 2));
    let eight = _mm256_cmpeq_epi16(_mm256_packs_epi16(four(0), four(4)), _mm256_set1_epi8(-1));
    let halves = _mm256_movemask_epi8(_mm256_packs_epi16(eight, eight));
    TransformSet::from_bits((halves & halves >> 16) as u8)
}

/// Transposes each corner, and exchanges the two that are off the diagonal.
///
/// ```text
/// A B      A' C'
/// C D  ->  B' D'
/// ```
#[inline]
#[target_feature(enable = "avx2")]
fn transpose(corners: __m256i) -> __m256i {
    let corners = _mm256_permute4x64_epi64::<0b11_01_10_00>(corners);
    let corners = exchange::<7>(corners, 0x00aa_00aa_00aa_00aa);
    let corners = exchange::<14>(corners, 0x0000_cccc_0000_cccc);
    exchange::<28>(corners, 0x0000_0000_f0f0_f0f0)
}

/// In each word, exchanges the bits of `mask` with those `DISTANCE` above them.
#[inline]
#[target_feature(enable = "avx2")]
fn exchange<const DISTANCE: i32>(words: __m256i, mask: i64) -> __m256i {
    let differing = _mm256_xor_si256(words, _mm256_srli_epi64::<DISTANCE>(words));
    let moved = _mm256_and_si256(differing, _mm256_set1_epi64x(mask));
    _mm256_xor_si256(words, _mm256_or_si256(moved, _mm256_slli_epi64::<DISTANCE>(moved)))
}
