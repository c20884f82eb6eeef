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

/// The problem's own example.
pub fn sample() -> Case {
    let pattern = |cells: &[u8; 9]| Grid::from_fn(3, 3, |x, y| cells[3 * y + x] == b'@');
    Case { before: pattern(b"@-@---@@-"), after: pattern(b"@-@@----@") }
}

/// All the cases, in order of size.
pub fn suite() -> Vec<Case> {
    let groups: BTreeSet<u8> =
        (0..=u8::MAX).map(|bits| TransformSet::from_bits(bits).closure().bits()).collect();
    let mut suite = Vec::new();
    for size in 1..=MAX_SIZE {
        let mut maker = Maker { size, state: size as u64 };
        let mut cases = Vec::from_iter(Some(sample()).filter(|sample| sample.size() == size));
        for &group in &groups {
            cases.extend(maker.cosets(TransformSet::from_bits(group)));
        }
        for case in cases.into_iter().chain(maker.near_misses()) {
            if !suite.contains(&case) {
                suite.push(case);
            }
        }
    }
    suite
}

/// The suite with its most telling cases first: the sample; one for each other answer; one for each
/// other set, spread over the sizes; then near misses, the sizes in turn; then the rest.
pub fn most_telling_first() -> Vec<Case> {
    let suite: Vec<_> = suite().into_iter().map(|case| (case.matches(), case)).collect();
    let rank = |index: usize| {
        let (set, case) = &suite[index];
        let alike =
            |cases: &[(TransformSet, Case)]| cases.iter().filter(|other| other.0 == *set).count();
        let stands_for_its_set = match set.first() {
            Some(Rot90Cw) if set.len() == 1 => *case == sample(),
            _ => alike(&suite[..index]) == usize::from((!*set).bits()) % alike(&suite),
        };
        let for_each_answer =
            [Rot90Cw, Rot180, Rot270Cw, FlipLr, FlipTb, Identity].map(TransformSet::from);
        if stands_for_its_set && (set.is_empty() || for_each_answer.contains(set)) {
            (0, usize::from(case.answer().code()), 0)
        } else if stands_for_its_set {
            (1, set.len(), case.size())
        } else if set.is_empty() {
            let earlier = suite[..index].iter().filter(|other| other.1.size() == case.size());
            (2, earlier.filter(|other| other.0.is_empty()).count(), MAX_SIZE - case.size())
        } else {
            (3, set.len(), case.size())
        }
    };
    let mut order: Vec<_> = (0..suite.len()).collect();
    order.sort_by_cached_key(|&index| rank(index));
    order.into_iter().map(|index| suite[index].1.clone()).collect()
}

/// A few cases whose answer any misreading changes: at each N, those with the fewest matches but
/// some, one ending in each symbol.
pub fn probes(suite: &[Case]) -> Vec<Case> {
    let mut probes = Vec::new();
    for (size, last) in (1..=MAX_SIZE).flat_map(|size| [(size, false), (size, true)]) {
        let fitting = suite.iter().filter(|case| {
            case.size() == size
                && case.after[(size - 1, size - 1)] == last
                && !case.matches().is_empty()
        });
        probes.extend(fitting.min_by_key(|case| case.matches().len()).cloned());
    }
    probes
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
mod tests;
