use std::collections::HashSet;

use super::*;
use crate::{Transform::*, contest::Answer, engine::testing::naive_apply};

type Point = (usize, usize);

fn sets<'a>(cases: impl IntoIterator<Item = &'a Case>) -> HashSet<TransformSet> {
    cases.into_iter().map(Case::matches).collect()
}

fn of_size(suite: &[Case], size: usize) -> impl Iterator<Item = &Case> {
    suite.iter().filter(move |case| case.size() == size)
}

fn points(size: usize) -> impl Iterator<Item = Point> {
    (0..size).flat_map(move |y| (0..size).map(move |x| (x, y)))
}

#[test]
fn every_possible_set_comes_at_every_size() {
    let suite = suite();
    let counts: Vec<_> = (1..=MAX_SIZE).map(|size| sets(of_size(&suite, size)).len()).collect();
    assert_eq!(counts, [2, 20, 34, 36, 36, 36, 36, 36, 36, 36]);
    assert!(suite.len() <= 500 && suite.is_sorted_by_key(Case::size));
}

#[test]
fn it_does_not_change_by_accident() {
    let text: String = suite().iter().map(Case::to_string).collect();
    let checksum =
        text.bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!((suite().len(), checksum), (490, 3_030_957_450));
}

#[test]
fn the_most_telling_are_the_answers_the_sets_and_then_near_misses() {
    let ranked = most_telling(usize::MAX);
    assert_eq!(ranked.iter().collect::<HashSet<_>>(), suite().iter().collect());
    assert_eq!(ranked[0].to_string(), include_str!("../../../examples/sample.in"));
    assert!(ranked[..7].iter().map(|case| case.answer().code()).eq(1..=7));
    assert_eq!(sets(&ranked[..36]).len(), 36);
    assert_eq!(sets(&ranked[36..46]), HashSet::from([TransformSet::EMPTY]));
    assert!((1..=MAX_SIZE).all(|size| of_size(&ranked[..36], size).next().is_some()));
}

/// Some orders change no answer at all, since 1 applies wherever both 2 and 3 do.
#[test]
fn twenty_cases_catch_every_wrong_order_and_each_missing_part_of_five() {
    let (all, few) = (sets(&suite()), sets(&most_telling(20)));
    for number in 0..6_u32.pow(6) {
        let rank = |code: &u8| number / 6_u32.pow(u32::from(code - 1)) % 6;
        if HashSet::<u32>::from_iter((1..=6).map(|code| rank(&code))).len() < 6 {
            continue;
        }
        for untried in [None, Some(FlipTb), Some(Transpose), Some(Transverse)] {
            let fails = |set: &TransformSet| {
                let codes =
                    set.iter().filter(|&it| Some(it) != untried).map(|it| Answer::from(it).code());
                codes.min_by_key(rank).unwrap_or(7) != Answer::of(*set).code()
            };
            assert_eq!(few.iter().any(fails), all.iter().any(fails), "{number} {untried:?}");
        }
    }
}

#[test]
fn a_dropped_candidate_is_caught() {
    let suite = suite();
    for (dropped, size) in
        Transform::ALL.into_iter().flat_map(|t| (3..=MAX_SIZE).map(move |n| (t, n)))
    {
        assert!(
            of_size(&suite, size)
                .any(|case| Answer::of(case.matches() - dropped.into()) != case.answer())
        );
    }
}

#[test]
fn exchanged_priorities_are_caught() {
    let sets = sets(&suite());
    for (a, b) in (1..=6).flat_map(|a| (a + 1..=6).map(move |b| (a, b))) {
        let rank = |&code: &u8| {
            if code == a {
                b
            } else if code == b {
                a
            } else {
                code
            }
        };
        let answer =
            |set: TransformSet| set.iter().map(|it| Answer::from(it).code()).min_by_key(rank);
        let caught = sets.iter().any(|&set| answer(set).unwrap_or(7) != Answer::of(set).code());
        // Where 2 and 3 both apply, so does 1, so their order can alter no answer.
        assert_eq!(caught, (a, b) != (2, 3), "{a} and {b}");
    }
}

/// Parts that a faulty loop may leave out.
fn blind_spots(size: usize) -> Vec<Box<dyn Fn(Point) -> bool>> {
    let last = size - 1;
    let mut spots: Vec<Box<dyn Fn(Point) -> bool>> = Vec::new();
    for i in 0..size {
        spots.push(Box::new(move |(x, _)| x == i));
        spots.push(Box::new(move |(_, y)| y == i));
    }
    spots.push(Box::new(move |(x, y)| (2 * x).abs_diff(last) < 2 && (2 * y).abs_diff(last) < 2));
    if size >= 2 {
        spots.push(Box::new(move |(x, _)| 2 * x > last));
        spots.push(Box::new(move |(_, y)| 2 * y > last));
        spots.push(Box::new(move |(x, y)| x > y));
        spots.push(Box::new(move |(x, y)| x < y));
        spots.push(Box::new(move |(x, y)| x + y > last));
        spots.push(Box::new(move |(x, y)| x + y < last));
    }
    if size >= 3 {
        spots.push(Box::new(move |(x, y)| x % last != 0 && y % last != 0));
    }
    spots
}

/// Whether some case exposes a solution whose test of any one transform, or of all, is `fits`.
fn is_caught(suite: &[Case], size: usize, fits: impl Fn(Transform, &Case) -> bool) -> bool {
    let fooled = |case| (case, Transform::ALL.into_iter().filter(|&it| fits(it, case)).collect());
    let fooled: Vec<(&Case, TransformSet)> = of_size(suite, size).map(fooled).collect();
    Transform::ALL.map(TransformSet::from).into_iter().chain([TransformSet::ALL]).all(|faulty| {
        fooled
            .iter()
            .any(|(case, fits)| Answer::of(case.matches() | *fits & faulty) != case.answer())
    })
}

#[test]
fn a_comparison_with_a_blind_spot_is_caught() {
    let suite = suite();
    for size in 1..=MAX_SIZE {
        for (index, skipped) in blind_spots(size).iter().enumerate() {
            // The loop may run over either pattern.
            let over = |from: &Grid<bool>, transform, to: &Grid<bool>| {
                let image = naive_apply(transform, from);
                points(size).all(|at| skipped(at) || image[at] == to[at])
            };
            assert!(
                is_caught(&suite, size, |it, case| over(&case.before, it, &case.after)),
                "{size}: {index}"
            );
            assert!(is_caught(&suite, size, |it, case| over(
                &case.after,
                it.inverse(),
                &case.before
            )));
        }
    }
}

#[test]
fn counting_rows_and_columns_is_caught() {
    let counts = |grid: &Grid<bool>| {
        let mut counts = vec![[0, 0]; grid.width()];
        for (x, y) in points(grid.width()).filter(|&at| grid[at]) {
            counts[x][0] += 1;
            counts[y][1] += 1;
        }
        counts
    };
    let (suite, fits) =
        (suite(), |it, case: &Case| counts(&naive_apply(it, &case.before)) == counts(&case.after));
    assert!((3..=MAX_SIZE).all(|size| is_caught(&suite, size, fits)));
}

/// A test reads both patterns under some transform. Two tests are blended if each cell, or each row, need
/// only pass one of them. Columns are the rows of other transforms.
#[test]
fn every_blend_of_two_tests_is_caught() {
    let suite = suite();
    let tests =
        Vec::from_iter(Transform::ALL.into_iter().flat_map(|a| Transform::ALL.map(|b| (a, b))));
    for (size, is_by_row) in (4..=MAX_SIZE).flat_map(|size| [(size, false), (size, true)]) {
        let failing_units = |case: &Case, &(of_before, of_after): &(Transform, Transform)| {
            let (a, b) = (naive_apply(of_before, &case.before), naive_apply(of_after, &case.after));
            let differing = points(size).filter(|&at| a[at] != b[at]);
            differing
                .fold(0_u128, |units, (x, y)| units | 1 << if is_by_row { y } else { size * y + x })
        };
        let unmatched = of_size(&suite, size).filter(|case| case.matches().is_empty());
        let failing: Vec<Vec<u128>> = unmatched
            .map(|case| tests.iter().map(|test| failing_units(case, test)).collect())
            .collect();
        for (first, second) in (0..64).flat_map(|first| (0..first).map(move |it| (first, it))) {
            let reversed = (tests[first].0.then(FlipLr), tests[first].1.then(FlipLr));
            let is_one_test = is_by_row && tests[second] == reversed;
            let is_caught = failing.iter().any(|units| units[first] & units[second] == 0);
            assert!(is_caught || is_one_test, "{size}: {:?} {:?}", tests[first], tests[second]);
        }
    }
}
