//! All eight comparisons of two small square patterns, in a few words and on any CPU.

use crate::TransformSet;

/// A pattern of up to 16×16 bits: a row a number, its first cell in the top bit. The rest is zeros.
pub type Small = [u16; 16];

#[inline]
pub fn match_small(size: usize, before: &Small, after: &Small) -> TransformSet {
    let mut after_tb = [0; 16];
    for y in 0..size {
        after_tb[size - 1 - y] = after[y];
    }
    let mirror = |rows: Small| words(rows).map(|word| reverse_rows(word) << (16 - size));
    let (after_lr, after_both) = (mirror(*after), mirror(after_tb));
    let (before, after, after_tb) = (words(*before), words(*after), words(after_tb));
    let turned = transpose(before);
    let pairs = eight_pairs([before, turned], [after, after_lr, after_tb, after_both]);
    let mut bits = 0;
    for (index, (a, b)) in pairs.into_iter().enumerate() {
        let differing = (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]);
        bits |= u8::from(differing == 0) << index;
    }
    TransformSet::from_bits(bits)
}

/// What must be equal for each transform to match, in their order. Flips undo themselves, so each
/// sets `before` or its transpose against `after` or one of its three flips.
#[inline]
pub(super) fn eight_pairs<T: Copy>(
    [before, turned]: [T; 2],
    [after, after_lr, after_tb, after_both]: [T; 4],
) -> [(T, T); 8] {
    [
        (before, after),
        (turned, after_lr),
        (before, after_both),
        (turned, after_tb),
        (before, after_lr),
        (before, after_tb),
        (turned, after),
        (turned, after_both),
    ]
}

/// Four rows to a word, the first in the low bits.
#[inline]
fn words(rows: Small) -> [u64; 4] {
    bytemuck::cast::<_, [u64; 4]>(rows.map(u16::to_le)).map(u64::from_le)
}

/// Reverses each of the four rows in a word.
#[inline]
fn reverse_rows(word: u64) -> u64 {
    let word = exchange(word, 8, 0x00ff_00ff_00ff_00ff);
    let word = exchange(word, 4, 0x0f0f_0f0f_0f0f_0f0f);
    let word = exchange(word, 2, 0x3333_3333_3333_3333);
    exchange(word, 1, 0x5555_5555_5555_5555)
}

/// Exchanges the quarters off the diagonal in the whole square, then in every 8×8, 4×4 and 2×2.
#[inline]
fn transpose(mut words: [u64; 4]) -> [u64; 4] {
    const RIGHT_OF_16: u64 = 0x00ff_00ff_00ff_00ff;
    const RIGHT_OF_8: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    for (upper, lower, half, right) in [
        (0, 2, 8, RIGHT_OF_16),
        (1, 3, 8, RIGHT_OF_16),
        (0, 1, 4, RIGHT_OF_8),
        (2, 3, 4, RIGHT_OF_8),
    ] {
        let moved = (words[upper] ^ words[lower] >> half) & right;
        words[upper] ^= moved;
        words[lower] ^= moved << half;
    }
    words.map(|word| exchange(exchange(word, 34, 0x3333_3333), 17, 0x0000_5555_0000_5555))
}

/// Exchanges the bits of `mask` with those `distance` above them.
#[inline]
fn exchange(word: u64, distance: u32, mask: u64) -> u64 {
    let moved = (word ^ word >> distance) & mask;
    word ^ moved ^ moved << distance
}
