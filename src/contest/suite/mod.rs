//! A test suite for solutions to the problem, the same on every run and machine.
//!
//! If one transform turns the first pattern into the second, the others that do are just "a symmetry
//! of the first pattern, then that transform". Such a set is called a coset, and there are only 35.
//! A solution that compares rightly sees nothing but which transforms match, so a case for each
//! coset, and one with no match, test all of its logic. Near misses then test its comparisons.

mod ranking;

use std::{collections::BTreeSet, sync::LazyLock};

pub use ranking::most_telling;

use super::case::Case;
use crate::{
    Grid, Transform, TransformSet, apply,
    engine::{Point, Size},
    matches,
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
    static SUITE: LazyLock<Vec<Case>> = LazyLock::new(make);
    SUITE.clone()
}

fn make() -> Vec<Case> {
    // These are the ten sets of symmetries that a pattern can have.
    let groups: BTreeSet<u8> =
        (0..=u8::MAX).map(|bits| TransformSet::from_bits(bits).closure().bits()).collect();
    let mut suite = Vec::new();
    for size in 1..=MAX_SIZE {
        let mut maker = Maker { size, state: size as u64 };
        let mut cases = if size == sample().size() { vec![sample()] } else { Vec::new() };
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

/// Cases beyond the suite, for a program that has been changed until it passes that. Plain random patterns
/// would match nothing, so each has random symmetries and is moved at random. Every third then has a cell changed.
pub fn random_cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for number in 0..200 {
        let mut maker = Maker { size: 2 + number % (MAX_SIZE - 1), state: !(number as u64) };
        let [symmetry, transform] = [(); 2].map(|()| Transform::ALL[maker.below(8)]);
        let before = maker.pattern(TransformSet::from(symmetry).closure());
        let (mut after, x, y) =
            (apply(transform, &before), maker.below(maker.size), maker.below(maker.size));
        after.set(x, y, after[(x, y)] != ((number / MAX_SIZE).is_multiple_of(3)));
        cases.push(Case { before, after });
    }
    cases
}

/// A few cases whose answer changes if a program misreads any cell. At each N there are two, one
/// ending in each symbol. Each has a match to lose, and as few others as can be.
pub fn probes(suite: &[Case]) -> Vec<Case> {
    let mut probes = Vec::new();
    for size in 1..=MAX_SIZE {
        for last_cell in [false, true] {
            let matching = suite.iter().filter(|it| it.size() == size && !it.matches().is_empty());
            let fitting = matching.filter(|case| case.after[(size - 1, size - 1)] == last_cell);
            probes.extend(fitting.min_by_key(|case| case.matches().len()).cloned());
        }
    }
    probes
}

/// Two cases at each N that take a program through all its code. One matches nothing, and so meets
/// every test. The other has a match, so that a comparison goes on to the last cell.
pub fn through_all_code(suite: &[Case]) -> Vec<Case> {
    let mut cases = Vec::new();
    for size in 1..=MAX_SIZE {
        let of_size = || suite.iter().filter(|case| case.size() == size);
        cases.extend(of_size().rfind(|case| case.matches().is_empty()).cloned());
        cases.extend(of_size().rfind(|case| !case.matches().is_empty()).cloned());
    }
    cases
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

    fn below(&mut self, end: usize) -> usize {
        (0..16).fold(0, |number, _| 2 * number + usize::from(self.coin())) % end
    }

    /// A random pattern with these symmetries, and perhaps more.
    fn pattern(&mut self, symmetries: TransformSet) -> Grid<bool> {
        let size = self.size;
        let noise = Grid::from_fn(size, size, |_, _| self.coin());
        Grid::from_fn(size, size, |x, y| {
            // All the cells that the symmetries exchange take the value of one of them.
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
        let mut cases = Vec::new();
        for transform in Transform::ALL {
            // Each coset is made once, from its first member.
            if group.then(transform).first() != Some(transform) {
                continue;
            }
            let has_just_those = |pattern: &Grid<bool>| matches(pattern, pattern) == group;
            let found = self.find(|maker| Some(maker.pattern(group)).filter(has_just_those));
            cases.extend(found.map(|before| Case { after: apply(transform, &before), before }));
        }
        cases
    }

    /// Cases that match nothing, but that a careless comparison takes for a match.
    fn near_misses(&mut self) -> Vec<Case> {
        let (size, last) = (self.size, self.size - 1);
        let (mark, clear) = (|x, y| (Point { x, y }, true), |x, y| (Point { x, y }, false));
        let mut cases = Vec::new();
        // A diagonal meets every row and column, so changing each of its cells in turn catches a loop
        // that skips one. A cell is changed both ways, for solutions that look only at the marks.
        for i in (0..size).rev() {
            cases.push(self.changed(&[mark(i, i)]));
            cases.push(self.changed(&[clear(last - i, i)]));
        }
        if size >= 3 {
            // These two lie on opposite sides of both diagonals, for a loop over only a triangle.
            cases.push(self.changed(&[mark(1, 0)]));
            cases.push(self.changed(&[clear(last - 1, last)]));
            // A mark moves along each edge, for solutions that count the marks first.
            for turn in TransformSet::ROTATIONS {
                let on_edge = |x| Point::new(x, 0).after(turn, Size::square(size));
                cases.push(self.changed(&[(on_edge(0), true), (on_edge(1), false)]));
            }
            // This leaves the count of marks in every row and column as it was.
            cases.push(self.changed(&[mark(0, 0), mark(1, 1), clear(0, 1), clear(1, 0)]));
        }
        // A solution may be content if each cell fits one of two transforms. One changed cell that lies on
        // no axis deceives it, since no two transforms take that to the same place. The cases above do so
        // where it goes through the cells of the first pattern, and these where it goes through the second's.
        for change in [mark(1.min(last), 0), clear(last.saturating_sub(1), last)] {
            let case = self.changed(&[change]);
            cases.push(case.map(|it| Case { before: it.after, after: it.before }));
        }
        if size >= 4 {
            cases.push(Some(self.with_some_rows_reversed()));
        }
        cases.into_iter().flatten().collect()
    }

    /// A fully symmetric pattern, and the same with some cells changed to the given values: a near
    /// miss for all eight transforms at once.
    fn changed(&mut self, changes: &[(Point, bool)]) -> Option<Case> {
        self.find(|maker| {
            let before = maker.pattern(TransformSet::ALL);
            let mut after = before.clone();
            changes.iter().for_each(|&(Point { x, y }, marked)| after.set(x, y, marked));
            let all_changed =
                changes.iter().all(|&(Point { x, y }, marked)| before[(x, y)] != marked);
            all_changed.then_some(Case { before, after })
        })
    }

    /// A case for a solution that is content if each row, or each column, fits forwards or backwards.
    /// The patterns are fully symmetric but for two cells on a diagonal of each of the two outer rings,
    /// and only the outermost ring is mirrored.
    fn with_some_rows_reversed(&mut self) -> Case {
        let (last, symmetric) = (self.size - 1, self.pattern(TransformSet::ALL));
        let [before, after] = [true, false].map(|is_falling| {
            let mut pattern = symmetric.clone();
            for (ring, is_falling) in [(0, is_falling), (1, true)] {
                for y in [ring, last - ring] {
                    pattern.set(y, y, is_falling);
                    pattern.set(last - y, y, !is_falling);
                }
            }
            pattern
        });
        Case { before, after }
    }
}

#[cfg(test)]
mod tests;
