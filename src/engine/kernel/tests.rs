//! Every kernel, on every back end, against one cell at a time.

use proptest::prelude::*;

use super::*;
use crate::engine::{
    geometry::{Point, Size},
    testing::{on_every_back_end, seeded},
};

/// Sides on and around the sizes of tiles, words and vectors.
fn side() -> impl Strategy<Value = usize> {
    let edge = prop::sample::select(vec![8_usize, 16, 32, 64, 128, 256, 264, 512]);
    prop_oneof![1..20_usize, (edge, 0..3_usize).prop_map(|(edge, past)| edge + past - 1)]
}

fn size(height: impl Strategy<Value = usize>) -> impl Strategy<Value = Size> {
    (side(), height).prop_map(|(width, height)| Size { width, height })
}

fn cell() -> impl Strategy<Value = CellSize> {
    let bytes = prop::sample::select(vec![0, 0, 1, 1, 2, 3, 4, 5, 6, 8, 12, 16, 21]);
    bytes.prop_map(|bytes| if bytes == 0 { CellSize::BIT } else { CellSize::of_bytes(bytes) })
}

/// Noise, padding bits and gaps included, in a buffer that ends with the last cell, so that
/// valgrind sees any access beyond it.
fn noise(cell: CellSize, size: Size, random: &mut fastrand::Rng) -> Plane<Vec<u8>> {
    let stride = cell.bytes_for(size.width) + random.choice([0, 0, 1, 1030]).unwrap();
    let mut bytes = vec![0; cell.span(size, stride).unwrap()];
    random.fill(&mut bytes);
    Plane::strided(bytes, cell, size, stride).unwrap().flip_tb_if(random.bool())
}

fn copy_cell(from: &Plane<Vec<u8>>, source: Point, to: &mut Plane<Vec<u8>>, point: Point) {
    let cell = from.cell_at(source);
    match from.cell() {
        CellSize::BIT => to.set(point, cell[0].into()),
        _ => to.row_mut(point.y)[point.x * cell.len()..][..cell.len()].copy_from_slice(cell),
    }
}

/// Checks that `kernel` writes the cell of `source(point)` to each point, and no byte besides.
fn check(
    kernel: fn(&PlaneRef, &mut PlaneMut),
    from: &Plane<Vec<u8>>,
    target: Plane<Vec<u8>>,
    source: impl Fn(Point) -> Point,
) {
    let mut expected = target.clone();
    (0..expected.height()).for_each(|y| expected.row_mut(y).fill(0));
    target.size().points().for_each(|point| copy_cell(from, source(point), &mut expected, point));
    on_every_back_end(|| {
        let mut target = target.clone();
        kernel(&from.view(), &mut target.view_mut());
        assert!(target.bytes() == expected.bytes());
    });
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn transposes(cell in cell(), size in size(side()), seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let from = noise(cell, size, random);
        check(transpose, &from, noise(cell, size.transposed(), random), Point::transposed);
    }

    #[test]
    fn mirrors_and_copies(cell in cell(), size in size(1..5_usize), seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let from = noise(cell, size, random);
        let opposite = |Point { x, y }| Point::new(size.width - 1 - x, y);
        check(mirror, &from, noise(cell, size, random), opposite);
        check(copy, &from, noise(cell, size, random), |point| point);
    }

    #[test]
    fn comparisons(cell in cell(), size in size(1..5_usize), changes in 0..4, seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (a, mut b) = (noise(cell, size, random), noise(cell, size, random));
        size.points().for_each(|point| copy_cell(&a, point, &mut b, point));
        for _ in 0..changes {
            let point = Point::new(random.usize(..size.width), random.usize(..size.height));
            let bit = point.x * cell.bits() + random.usize(..cell.bits());
            b.row_mut(point.y)[bit / 8] ^= 0x80 >> (bit % 8);
        }
        let differing: Vec<_> = size.points().filter(|&point| a.cell_at(point) != b.cell_at(point)).collect();
        assert_eq!(first_difference(&a.view(), &b.view()), differing.first().copied());
        let counts = a.rows().zip(b.rows()).map(|(a, b)| count_differences(cell, a, b, size.width));
        assert_eq!(counts.sum::<usize>(), differing.len());
    }
}

/// Only the vector kernel takes any case. The portable path must leave them all to the parser.
#[test]
fn clean_cases_are_solved_until_one_is_not_clean() {
    let by_lines = format!("1\n@\n-\n10\r\n{}1\n@ \n-\n", "@@@@@@@@@@\r\n".repeat(20));
    let by_words = format!("1 @ -\n10\n{}1 @ - 1", format!("{0} {0}\n", "@".repeat(10)).repeat(10));
    for (text, lines) in [(by_lines, 24), (by_words, 12)] {
        let padded = [text.as_bytes(), &[0; 16]].concat();
        on_every_back_end(|| {
            let mut solved = Vec::new();
            let consumed = solve_clean_cases(&padded, usize::MAX, &mut solved);
            let solved = Vec::from_iter(solved.iter().map(|case| (case.size, case.matches.len())));
            let expected = if has_vectors() { (vec![(1, 0), (10, 8)], lines) } else { (vec![], 0) };
            assert_eq!((solved, consumed.lines), expected);
        });
    }
}

fn has_vectors() -> bool {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    return vector::is_supported();
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    false
}

#[test]
#[should_panic = "out of range"]
fn a_buffer_that_shrinks_never_reaches_a_kernel() {
    struct Shrinking(std::cell::Cell<usize>);
    impl std::ops::Deref for Shrinking {
        type Target = [u8];
        fn deref(&self) -> &[u8] {
            &[0; 64][..self.0.replace(1)]
        }
    }
    Plane::new(Shrinking(64.into()), CellSize::BYTES1, Size::square(8)).view();
}

#[test]
fn mirroring_rows_with_no_cells_touches_nothing() {
    on_every_back_end(|| {
        for cell in [CellSize::BIT, CellSize::BYTES1, CellSize::BYTES3] {
            let (mut bytes, size) = ([0x55; 64], Size::new(0, 2));
            let from = Plane::strided(&[0xff; 64][..], cell, size, 32).unwrap();
            mirror(&from, &mut Plane::strided(&mut bytes[..], cell, size, 32).unwrap());
            assert_eq!(bytes, [0x55; 64]);
        }
    });
}
