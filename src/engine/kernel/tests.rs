//! Every kernel, on every back end, against one cell at a time.

use proptest::prelude::*;

use super::*;
use crate::engine::testing::{naive_matches, pair, seeded};

/// Sides on and around the sizes of tiles, vectors and staging buffers.
fn side() -> impl Strategy<Value = usize> {
    let edge = prop::sample::select(vec![8_usize, 16, 32, 64, 128, 256, 264, 512]);
    prop_oneof![1..20_usize, (edge, 0..3_usize).prop_map(|(edge, past)| edge + past - 1)]
}

fn cell() -> impl Strategy<Value = CellSize> {
    let bytes = prop::sample::select(vec![0, 0, 1, 1, 2, 3, 4, 5, 6, 8, 12, 16, 21]);
    bytes.prop_map(|bytes| if bytes == 0 { CellSize::BIT } else { CellSize::of_bytes(bytes) })
}

/// Noise, padding bits and gaps included, in a buffer that ends with the last cell, so that
/// valgrind sees any access beyond it.
fn noise(cell: CellSize, size: (usize, usize), random: &mut fastrand::Rng) -> Plane<Vec<u8>> {
    let stride = cell.bytes_for(size.0) + random.choice([0, 0, 1, 1030]).unwrap();
    let mut bytes = vec![0; cell.span(size, stride).unwrap()];
    random.fill(&mut bytes);
    Plane::strided(bytes, cell, size, stride).unwrap().flip_tb_if(random.bool())
}

fn points((width, height): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn copy_cell(
    from: &Plane<Vec<u8>>,
    source: (usize, usize),
    to: &mut Plane<Vec<u8>>,
    (x, y): (usize, usize),
) {
    let cell = from.cell_at(source);
    match from.cell() {
        CellSize::BIT => to.set((x, y), cell[0].into()),
        _ => to.row_mut(y)[x * cell.len()..][..cell.len()].copy_from_slice(cell),
    }
}

/// Checks that `kernel` writes the cell of `source(point)` to each point, and no byte besides.
fn check(
    kernel: fn(&PlaneRef, &mut PlaneMut),
    from: &Plane<Vec<u8>>,
    target: Plane<Vec<u8>>,
    source: impl Fn((usize, usize)) -> (usize, usize),
) {
    let mut expected = target.clone();
    (0..expected.height()).for_each(|y| expected.row_mut(y).fill(0));
    points(target.size()).for_each(|point| copy_cell(from, source(point), &mut expected, point));
    on_every_back_end(|| {
        let mut target = target.clone();
        kernel(&from.view(), &mut target.view_mut());
        assert!(target.bytes() == expected.bytes());
    });
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn transposes(cell in cell(), size in (side(), side()), seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let from = noise(cell, size, random);
        check(transpose, &from, noise(cell, (size.1, size.0), random), |(x, y)| (y, x));
    }

    #[test]
    fn mirrors_and_copies(cell in cell(), size in (side(), 1..5_usize), seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let from = noise(cell, size, random);
        check(mirror, &from, noise(cell, size, random), |(x, y)| (size.0 - 1 - x, y));
        check(copy, &from, noise(cell, size, random), |point| point);
        check(stream, &from, noise(cell, size, random), |point| point);
    }

    #[test]
    fn comparisons(cell in cell(), size in (side(), 1..5_usize), changes in 0..4, seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (a, mut b) = (noise(cell, size, random), noise(cell, size, random));
        points(size).for_each(|point| copy_cell(&a, point, &mut b, point));
        for _ in 0..changes {
            let point = (random.usize(..size.0), random.usize(..size.1));
            let bit = point.0 * cell.bits() + random.usize(..cell.bits());
            b.row_mut(point.1)[bit / 8] ^= 0x80 >> (bit % 8);
        }
        let differing: Vec<_> = points(size).filter(|&point| a.cell_at(point) != b.cell_at(point)).collect();
        on_every_back_end(|| {
            assert_eq!(first_difference(&a.view(), &b.view()), differing.first().copied());
        });
        let counts = a.rows().zip(b.rows()).map(|(a, b)| count_differences(cell, a, b, size.0));
        assert_eq!(counts.sum::<usize>(), differing.len());
    }

    #[test]
    fn small_patterns(size in 1..=16_usize, seed: u64) {
        let grids = pair(seed, (size, size), [false, true]);
        let [before, after] = grids.each_ref().map(|grid| {
            let mut rows = Small::default();
            points((size, size)).for_each(|(x, y)| rows[y] |= u16::from(grid[(x, y)]) << (15 - x));
            rows
        });
        assert_eq!(match_small(size, &before, &after), naive_matches(&grids[0], &grids[1]));
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn clean_cases_take_the_vector_path() {
    let text = format!("1\n@\n-\n10\r\n{}1\n@ \n-\n", "@@@@@@@@@@\r\n".repeat(20));
    let padded = [text.as_bytes(), &[0; SLACK]].concat();
    let mut solved = Vec::new();
    let consumed = solve_clean_cases(&padded, usize::MAX, &mut solved);
    let expected = [(1, crate::TransformSet::EMPTY), (10, crate::TransformSet::ALL)];
    let expected = if cpu::has_avx2() { &expected[..] } else { &[] };
    assert!(solved.iter().map(|case| (case.size, case.matches)).eq(expected.iter().copied()));
    assert_eq!(consumed.lines, if cpu::has_avx2() { 24 } else { 0 });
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
    Plane::new(Shrinking(64.into()), CellSize::BYTES1, (8, 8)).view();
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_vector_mirror_refuses_an_empty_row_of_bits() {
    let mirror_nothing = || {
        let (from, mut to) = (
            Plane::new(&[][..], CellSize::BIT, (0, 1)),
            Plane::new(&mut [][..], CellSize::BIT, (0, 1)),
        );
        // SAFETY: it is called only where the CPU has AVX2.
        unsafe { avx2::bits::mirror(&from, &mut to) }
    };
    assert!(!cpu::has_avx2() || std::panic::catch_unwind(mirror_nothing).is_err());
}
