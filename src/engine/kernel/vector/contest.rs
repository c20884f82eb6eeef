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

use std::hint::select_unpredictable;

use super::arch::{Vector, equal_pairs};
use crate::{
    TransformSet,
    engine::kernel::solved::{Consumed, Solved},
};

/// The contest has no larger N.
const MAX_SIZE: usize = 10;
/// The side of a corner. One value serves all sizes, since a loop of uncertain length would cost
/// more than the wasted steps.
const CORNER: usize = MAX_SIZE / 2;
/// So many bytes must follow a case, since each of its rows is loaded as half a vector.
const SLACK: usize = 16;

const BATCH: usize = 32;

/// What a clean case of one size looks like, with one way to end its size and its rows.
#[derive(Clone, Copy)]
struct Layout {
    /// A line of all `@` and one of all `-`. A line is valid if each byte is that of either.
    marks: [u8; 16],
    blanks: [u8; 16],
    /// All ones in the bytes of a line, and zeros after it.
    line_mask: [u8; 16],
    /// The size with its end, and a mask of its bytes.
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

/// The layouts with one way to end the size and the rows, by size less one.
type Layouts = [Layout; MAX_SIZE];

static A_ROW_A_LINE: [Layouts; 2] = [layouts(b"\n", b"\n"), layouts(b"\r\n", b"\r\n")];
static A_ROW_A_WORD: [Layouts; 2] = [layouts(b"\n", b" "), layouts(b" ", b" ")];

const fn layouts(size_end: &[u8], row_end: &[u8]) -> Layouts {
    let mut layouts = [Layout::new(1, size_end, row_end); MAX_SIZE];
    let mut size = 2;
    while size <= MAX_SIZE {
        layouts[size - 1] = Layout::new(size, size_end, row_end);
        size += 1;
    }
    layouts
}

impl Layout {
    const fn new(size: usize, size_end: &[u8], row_end: &[u8]) -> Self {
        const fn ended<const N: usize>(mut line: [u8; N], at: usize, end: &[u8]) -> [u8; N] {
            line.split_at_mut(at).1.split_at_mut(end.len()).0.copy_from_slice(end);
            line
        }
        let units = b'0' + size as u8 % 10;
        let (number, digits) =
            if size < 10 { ([units, 0, 0, 0], 1) } else { ([b'1', units, 0, 0], 2) };
        let (header_len, line_len) = (digits + size_end.len(), size + row_end.len());
        // Where spaces stand between the rows, any row may end a line instead, as the last does.
        let other_end = if row_end[0] == b' ' { b"\n" } else { row_end };
        // A shuffle writes zero for an index with its top bit set.
        let (mut rows, mut columns, mut i) = ([[0; 8]; 2], [0x80; 16], 0);
        while i < CORNER {
            let near = if i < size { i } else { size - 1 };
            let far = size - 1 - near;
            rows[0][i] = (header_len + near * line_len) as u8;
            rows[1][i] = (header_len + far * line_len) as u8;
            let byte = 8 - CORNER + i;
            (columns[byte], columns[8 + byte]) = (near as u8, far as u8);
            i += 1;
        }
        Self {
            marks: ended([b'@'; 16], size, row_end),
            blanks: ended([b'-'; 16], size, other_end),
            line_mask: (u128::MAX >> (8 * (16 - line_len))).to_le_bytes(),
            header: u32::from_le_bytes(ended(number, digits, size_end)),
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
    fn of(text: &[u8], choices: &'static [Layouts; 2]) -> Option<&'static Self> {
        let &[first, second] = text.first_chunk()?;
        let size = select_unpredictable(second >= b'0', second.wrapping_add(10), first);
        let index = usize::from(size.wrapping_sub(b'1'));
        choices.iter().filter_map(|by_size| by_size.get(index)).find(|layout| layout.starts(text))
    }

    #[inline]
    fn starts(&self, text: &[u8]) -> bool {
        text.first_chunk()
            .is_some_and(|&start| u32::from_le_bytes(start) & self.header_mask == self.header)
    }

    /// How many lines a valid case takes, unless its last goes on after it.
    #[inline]
    fn lines(&self, text: &[u8], is_spaced: bool) -> Option<u64> {
        if !is_spaced {
            return Some(1 + 2 * self.size as u64);
        }
        let case = &text[..self.len];
        let count = case.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        case.ends_with(b"\n").then_some(count.into())
    }
}

/// The two top corners and the two bottom ones: of `before` in the low half of each vector, and
/// of `after` in the high half.
type Corners = [Vector; 2];

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn solve_clean_cases(whole: &[u8], max_size: usize, solved: &mut Vec<Solved>) -> Consumed {
    match solve_laid_out::<false>(whole, max_size, solved) {
        Consumed { bytes: 0, .. } => solve_laid_out::<true>(whole, max_size, solved),
        consumed => consumed,
    }
}

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn solve_laid_out<const IS_SPACED: bool>(
    whole: &[u8],
    max_size: usize,
    solved: &mut Vec<Solved>,
) -> Consumed {
    let choices = if IS_SPACED { &A_ROW_A_WORD } else { &A_ROW_A_LINE };
    let (mut text, mut lines) = (whole, 0);
    // Packing and comparing are each a long chain of dependent instructions. Done in batches, the
    // chains of several cases overlap.
    let mut batch = [[Vector::ZERO; 2]; BATCH];
    let mut cases = [Solved { size: 0, matches: TransformSet::EMPTY }; BATCH];
    // Where a size repeats, guessing so lets the CPU start on a case before it has read its size.
    let mut last = &choices[0][0];
    loop {
        let mut count = 0;
        while count < BATCH
            && let Some(layout) =
                Some(last).filter(|last| last.starts(text)).or_else(|| Layout::of(text, choices))
            && layout.size <= max_size
            && let Some(corners) = pack(text, layout)
            && let Some(its_lines) = layout.lines(text, IS_SPACED)
        {
            (batch[count], cases[count].size) = (corners, layout.size as u32);
            (count, last) = (count + 1, layout);
            text = &text[layout.len..];
            lines += its_lines;
        }
        for (case, &corners) in cases[..count].iter_mut().zip(&batch) {
            case.matches = matches(corners);
        }
        solved.extend_from_slice(&cases[..count]);
        if count < BATCH {
            return Consumed { bytes: whole.len() - text.len(), lines };
        }
    }
}

/// Checks every line of a case, and gathers its corners: a byte is a column, and a bit a row.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn pack(text: &[u8], layout: &Layout) -> Option<Corners> {
    let text = text.get(..layout.len + SLACK)?;
    let (marks, blanks) = (Vector::twice(layout.marks), Vector::twice(layout.blanks));
    let mut valid = Vector::splat(u8::MAX);
    let cells = marks.equal(blanks).equal(Vector::ZERO);
    let mut corners = [Vector::ZERO; 2];
    for (corners, rows) in corners.iter_mut().zip(&layout.rows) {
        let [mut marked, mut blank] = [Vector::ZERO; 2];
        for &row in &rows[..CORNER] {
            // SAFETY: each row of a layout starts before its `len`, and `SLACK` bytes follow that.
            let lines = unsafe {
                let (before, after) = (text.as_ptr(), text.as_ptr().add(layout.pattern_len));
                Vector::load_halves(before.add(row.into()), after.add(row.into()))
            };
            // The mean of an even byte and a comparison shifts the result in at the top.
            marked = marked.mean(lines.equal(marks));
            blank = blank.mean(lines.equal(blanks));
        }
        // This is `marked | blank`, which the compiler would work out in 16 bits, and slowly.
        valid = valid.and(marked.saturating_add(blank.and(cells)));
        *corners = marked.shuffle(Vector::twice(layout.columns));
    }
    let faults = valid.xor(Vector::splat(u8::MAX << (8 - CORNER)));
    faults.and(Vector::twice(layout.line_mask)).is_zero().then_some(corners)
}

#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn matches([top, bottom]: Corners) -> TransformSet {
    let ([before_top, after_top], [before_bottom, after_bottom]) = (top.halves(), bottom.halves());
    let before = Vector::join(before_top, before_bottom);
    let after = Vector::join(after_top, after_bottom);
    let after_tb = Vector::join(after_bottom, after_top);
    let right_first = Vector::twice([8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7]);
    let (after_lr, after_both) = (after.shuffle(right_first), after_tb.shuffle(right_first));
    let turned = transpose([top, bottom]);
    // These must be equal for each transform to match, in their order. Flips undo themselves, so each
    // sets `before` or its transpose against `after` or one of its three flips.
    TransformSet::from_bits(equal_pairs([
        (before, after),
        (turned, after_lr),
        (before, after_both),
        (turned, after_tb),
        (before, after_lr),
        (before, after_tb),
        (turned, after),
        (turned, after_both),
    ]))
}

/// Transposes each corner of `before`, and exchanges the two that are off the diagonal.
///
/// ```text
/// A B      A' C'
/// C D  ->  B' D'
/// ```
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn transpose([top, bottom]: Corners) -> Vector {
    let [left, right] = top.zip(bottom, 8);
    let corners =
        exchange(Vector::join(left.halves()[0], right.halves()[0]), 7, 0x00aa_00aa_00aa_00aa);
    let corners = exchange(corners, 14, 0x0000_cccc_0000_cccc);
    exchange(corners, 28, 0x0000_0000_f0f0_f0f0)
}

/// In each word, exchanges the bits of `mask` with those `distance` above them.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn exchange(words: Vector, distance: u8, mask: u64) -> Vector {
    let moved = words.xor(words.shift_right(distance)).and(Vector::from_words([mask; 4]));
    words.xor(moved).xor(moved.shift_left(distance))
}
