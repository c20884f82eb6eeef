//! A run of ASCII cells, checked and packed eight bytes at a time on any CPU.

/// The most cells in a run.
pub const LONGEST: usize = 16;

/// The bytes that a run can take, with a blank after each cell.
pub type Window = [u8; 2 * LONGEST];

/// A window on these bytes is a mask of any length.
const ONES_THEN_ZEROS: &[u8] = [[u8::MAX; 2 * LONGEST], [0; 2 * LONGEST]].as_flattened();

/// If `text` starts with `count` cells, side by side or with one space or tab between each two:
/// the cells, the first in the top bit, and the bytes that they take.
#[inline(always)]
pub fn pack(text: &Window, count: usize) -> Option<(u16, usize)> {
    match text[1] {
        blank @ (b' ' | b'\t') => pack_every::<2>(text, count, [b'@', blank]),
        _ => pack_every::<1>(text, count, [b'@', b'@']),
    }
}

/// Cells stand `STEP` bytes apart. A run of nothing but marks would repeat the bytes `marked`.
#[inline(always)]
fn pack_every<const STEP: usize>(
    text: &Window,
    count: usize,
    marked: [u8; 2],
) -> Option<(u16, usize)> {
    // The low bit of each cell, and the multiplier that moves those bits to the top, in order.
    let (low_bits, gather): (u64, u64) = match STEP {
        1 => (0x0101_0101_0101_0101, 0x8040_2010_0804_0201),
        _ => (0x0001_0001_0001_0001, 0x8000_4000_2000_1000),
    };
    let all_marked = u64::from(u16::from_le_bytes(marked)) * 0x0001_0001_0001_0001;
    let len = (count - 1) * STEP + 1;
    let (mut cells, mut wrong) = (0, 0);
    let in_run = ONES_THEN_ZEROS[size_of::<Window>() - len..][..size_of::<Window>()].as_chunks().0;
    for index in 0..2 * STEP {
        let word = u64::from_le_bytes(text.as_chunks().0[index]);
        let in_run = u64::from_le_bytes(in_run[index]);
        // '-' is odd and '@' is even, so the low bit says which of the two a cell has to be.
        let expected = all_marked ^ ((word & low_bits) * u64::from(b'@' ^ b'-'));
        wrong |= (word ^ expected) & in_run;
        cells |= (!word & low_bits & in_run).wrapping_mul(gather) >> 56 << 8 >> (index * 8 / STEP);
    }
    (wrong == 0).then_some((cells as u16, len))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_of_a_run_counts_and_none_after_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for (count, gap) in (2..=LONGEST).flat_map(|count| ["", " ", "\t"].map(|gap| (count, gap)))
        {
            let cells = random.u16(..) & u16::MAX << (16 - count);
            let symbols = (0..count).map(|x| if cells << x >= 0x8000 { "@" } else { "-" });
            let run = Vec::from_iter(symbols).join(gap);
            let window: Window = format!("{run:@<32}").as_bytes().try_into().unwrap();
            for (at, byte) in (0..32).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
                let mut text = window;
                text[at] = byte;
                if at >= run.len() || text == window {
                    assert_eq!(pack(&text, count), Some((cells, run.len())));
                } else if !b"@- \t".contains(&byte) {
                    assert_eq!(pack(&text, count), None);
                }
            }
        }
    }
}
