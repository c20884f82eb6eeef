//! A test suite for solutions to the problem, the same on every run and machine.
//!
//! The transforms that match are none, or a coset of the first pattern's symmetries: 35 sets in
//! all. A solution that compares rightly sees nothing but that set, so one case for each is a
//! complete test of its logic. Near misses then test its comparisons.

use std::collections::BTreeSet;

use super::case::Case;
use crate::{
    Grid,
    Transform::{self, *},
    TransformSet, apply, matches,
};

/// The problem's largest N.
pub const MAX_SIZE: usize = 10;

/// All the cases, in order of size.
pub fn suite() -> Vec<Case> {
    let groups: BTreeSet<u8> =
        (0..=u8::MAX).map(|bits| TransformSet::from_bits(bits).closure().bits()).collect();
    let mut suite = Vec::new();
    for size in 1..=MAX_SIZE {
        let mut maker = Maker { size, state: size as u64 };
        for &group in &groups {
            suite.extend(maker.cosets(TransformSet::from_bits(group)));
        }
        for case in maker.near_misses() {
            if !suite.contains(&case) {
                suite.push(case);
            }
        }
    }
    suite
}

/// The suite with its most telling cases first: one for each of the 35 sets, spread over the
/// sizes; then near misses, the sizes in turn; then the rest.
pub fn most_telling_first() -> Vec<Case> {
    let suite: Vec<_> = suite().into_iter().map(|case| (case.matches(), case)).collect();
    let rank = |index: usize| {
        let (set, case) = &suite[index];
        let alike =
            |cases: &[(TransformSet, Case)]| cases.iter().filter(|other| other.0 == *set).count();
        if set.is_empty() {
            let earlier = suite[..index].iter().filter(|other| other.1.size() == case.size());
            (1, earlier.filter(|other| other.0.is_empty()).count(), MAX_SIZE - case.size())
        } else if alike(&suite[..index]) == usize::from(set.bits() ^ u8::MAX) % alike(&suite) {
            (0, set.len(), case.size())
        } else {
            (2, set.len(), case.size())
        }
    };
    let mut order: Vec<_> = (0..suite.len()).collect();
    order.sort_by_cached_key(|&index| rank(index));
    order.into_iter().map(|index| suite[index].1.clone()).collect()
}

/// Makes the cases of one size.
struct Maker {
    size: usize,
    state: u64,
}

impl Maker {
    /// The top bit of a linear congruential generator, with Knuth's constants. It is our own so
    /// that no update of a dependency can change the suite.
    fn coin(&mut self) -> bool {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        self.state >> 63 == 1
    }

    /// A random pattern with these symmetries, and perhaps more.
    fn pattern(&mut self, symmetries: TransformSet) -> Grid<bool> {
        let size = self.size;
        let noise = Grid::from_fn(size, size, |_, _| self.coin());
        Grid::from_fn(size, size, |x, y| {
            let orbit = symmetries.iter().map(|symmetry| symmetry.map_point((x, y), (size, size)));
            orbit.min().is_some_and(|point| noise[point])
        })
    }

    /// The first success of `attempt`. Small sizes make some wishes impossible, so it gives up.
    fn find<T>(&mut self, mut attempt: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        (0..200).find_map(|_| attempt(self))
    }

    /// A case for each coset of `group`, if a pattern of this size can have just those symmetries.
    fn cosets(&mut self, group: TransformSet) -> Vec<Case> {
        let firsts =
            Transform::ALL.into_iter().filter(|&next| group.then(next).first() == Some(next));
        let case = |next| {
            let before = self
                .find(|maker| Some(maker.pattern(group)).filter(|it| matches(it, it) == group))?;
            Some(Case { after: apply(next, &before), before })
        };
        firsts.filter_map(case).collect()
    }

    /// Cases that match nothing, but that a careless comparison takes for a match.
    fn near_misses(&mut self) -> Vec<Case> {
        let (size, last) = (self.size, self.size - 1);
        let mut cases = Vec::new();
        // Every transform takes a diagonal to a diagonal, which meets each row and column. One
        // gains a mark and the other loses one, for solutions that look at marks only.
        for i in (0..size).rev() {
            cases.push(self.changed(&[((i, i), true)]));
            cases.push(self.changed(&[((last - i, i), false)]));
        }
        if size >= 3 {
            // One cell on each side of each diagonal.
            cases.push(self.changed(&[((1, 0), true)]));
            cases.push(self.changed(&[((last - 1, last), false)]));
            // A mark moved along each edge, for solutions that count the marks first.
            for turn in TransformSet::ROTATIONS {
                let on_edge = |x| turn.map_point((x, 0), (size, size));
                cases.push(self.changed(&[(on_edge(0), true), (on_edge(1), false)]));
            }
            // No row's or column's count changes.
            cases.push(self.changed(&[
                ((0, 0), true),
                ((1, 1), true),
                ((0, 1), false),
                ((1, 0), false),
            ]));
            cases.push(self.find(Self::blend));
        }
        cases.into_iter().flatten().collect()
    }

    /// A fully symmetric pattern, and the same with some cells changed to the given values: a near
    /// miss for all eight transforms at once.
    fn changed(&mut self, changes: &[((usize, usize), bool)]) -> Option<Case> {
        self.find(|maker| {
            let before = maker.pattern(TransformSet::ALL);
            let mut after = before.clone();
            changes.iter().for_each(|&((x, y), marked)| after.set(x, y, marked));
            let all_changed = changes.iter().all(|&(point, marked)| before[point] != marked);
            all_changed.then_some(Case { before, after })
        })
    }

    /// Each row right for one of the transforms of answer 5, but not all for the same one.
    fn blend(&mut self) -> Option<Case> {
        let before = self.pattern(Identity.into());
        let images = [FlipTb, Transpose, Transverse].map(|transform| apply(transform, &before));
        let after = Grid::from_fn(self.size, self.size, |x, y| images[y % 3][(x, y)]);
        Some(Case { before, after }).filter(|case| case.matches().is_empty())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{contest::Answer, testing::naive_apply};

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
        assert_eq!((suite().len(), checksum), (472, 3_231_786_637));
    }

    #[test]
    fn the_most_telling_are_the_sets_and_then_near_misses() {
        let ranked = most_telling_first();
        assert_eq!(ranked.iter().collect::<HashSet<_>>(), suite().iter().collect());
        assert_eq!(sets(&ranked[..35]).iter().filter(|set| !set.is_empty()).count(), 35);
        assert_eq!(sets(&ranked[35..45]), HashSet::from([TransformSet::EMPTY]));
        assert!((1..=MAX_SIZE).all(|size| of_size(&ranked[..35], size).next().is_some()));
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
        spots
            .push(Box::new(move |(x, y)| (2 * x).abs_diff(last) < 2 && (2 * y).abs_diff(last) < 2));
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
        let fooled =
            |case| (case, Transform::ALL.into_iter().filter(|&it| fits(it, case)).collect());
        let fooled: Vec<(&Case, TransformSet)> = of_size(suite, size).map(fooled).collect();
        Transform::ALL.map(TransformSet::from).into_iter().chain([TransformSet::ALL]).all(
            |faulty| {
                fooled.iter().any(|(case, fits)| {
                    Answer::of(case.matches() | *fits & faulty) != case.answer()
                })
            },
        )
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
        let (suite, fits) = (suite(), |it, case: &Case| {
            counts(&naive_apply(it, &case.before)) == counts(&case.after)
        });
        assert!((3..=MAX_SIZE).all(|size| is_caught(&suite, size, fits)));
    }
}
