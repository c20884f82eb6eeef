//! Telling which cell of the input a value came from.
//!
//! Letters would be simpler, but some programs look for `@`. So each cell gets a number, and there is a case for
//! each of its binary digits, after one that is blank. The cases in which a value differs spell its cell's number.

use std::collections::BTreeSet;

use super::Case;
use crate::{
    Grid, Transform,
    engine::{Point, Size},
};

/// The cells of the first pattern count from 0 in reading order, and those of the second follow.
pub type Cell = usize;

pub fn spelling_cases(size: usize) -> Vec<Case> {
    // The number with every digit set is left for what differs each time, such as an address.
    let digits = (2 * size * size + 1).ilog2() + 1;
    let spelt =
        |digit: Option<u32>| case(size, |cell| digit.is_some_and(|it| (cell + 1) >> it & 1 == 1));
    [None].into_iter().chain((0..digits).map(Some)).map(spelt).collect()
}

pub fn case(size: usize, is_marked: impl Fn(Cell) -> bool) -> Case {
    let [before, after] =
        [0, size].map(|top| Grid::from_fn(size, size, |x, y| is_marked((top + y) * size + x)));
    Case::new(before, after).expect("both are square")
}

/// The cell that a value follows, given that value in each spelling case. It may be beyond the last.
pub fn followed(values: impl IntoIterator<Item = u64>) -> Option<Cell> {
    let mut values = values.into_iter();
    let blank = values.next()?;
    let number: usize =
        values.enumerate().map(|(digit, value)| usize::from(value != blank) << digit).sum();
    number.checked_sub(1)
}

/// Where a transform takes a cell of a pattern.
pub fn moved(cell: Cell, transform: Transform, size: usize) -> Cell {
    let Point { x, y } = Point::new(cell % size, cell / size).after(transform, Size::square(size));
    y * size + x
}

/// What a test demands of a case. It is read off each bit of what is compared, so a row may be one number.
#[derive(Clone, PartialEq, Eq)]
pub struct Demands {
    size: usize,
    /// Each is two cells, and whether they must differ. Where there is no cell, a blank one stands.
    pairs: BTreeSet<([Option<Cell>; 2], bool)>,
}

impl Demands {
    /// Takes the operands of each comparison of one test, in each spelling case, and which of those comparisons count.
    pub fn of(
        size: usize,
        cases: &[Vec<&[Vec<u64>; 2]>],
        counts: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        let mut pairs = BTreeSet::new();
        for (index, blank) in cases.first()?.iter().enumerate().filter(|it| counts(it.0)) {
            let operands: Vec<_> = cases.iter().map(|it| it.get(index)).collect::<Option<_>>()?;
            if blank[0].len() != blank[1].len() {
                pairs.insert(([None, None], true));
            }
            for at in 0..blank[0].len().min(blank[1].len()) {
                let values = |side: usize| {
                    operands.iter().map(move |it| it[side].get(at).copied().unwrap_or(0))
                };
                let used = values(0).chain(values(1)).fold(0, |all, value| all | value);
                for bit in (0..64).filter(|bit| used >> bit & 1 == 1) {
                    let mut cells =
                        [0, 1].map(|side| followed(values(side).map(|value| value >> bit & 1)));
                    let differ = (blank[0][at] ^ blank[1][at]) >> bit & 1 == 1;
                    cells.sort();
                    if cells[1] >= Some(2 * size * size) {
                        // Memory that was never set is all but sure to differ.
                        pairs.insert(([None, None], true));
                    } else if cells[0] != cells[1] || differ {
                        pairs.insert((cells, differ));
                    }
                }
            }
        }
        Some(Self { size, pairs })
    }

    pub fn are_met_by(&self, case: &Case) -> bool {
        let is_marked = |cell: Option<Cell>| {
            let at = |cell| (cell % self.size, cell / self.size % self.size);
            cell.is_some_and(|it| {
                if it < self.size.pow(2) { case.before()[at(it)] } else { case.after()[at(it)] }
            })
        };
        self.pairs.iter().all(|&([a, b], differ)| (is_marked(a) != is_marked(b)) == differ)
    }

    /// For each cell of the second pattern, the cell of the first that it is compared with.
    pub fn image(&self) -> Vec<Option<Cell>> {
        let area = self.size.pow(2);
        let mut image = vec![None; area];
        for (cells, _) in &self.pairs {
            if let [Some(a), Some(b)] = *cells
                && a < area
                && b >= area
            {
                image[b - area] = Some(a);
            }
        }
        image
    }

    /// Whether it demands anything but that cells of the two patterns be equal.
    pub fn ask_for_more(&self) -> bool {
        self.pairs.len() > self.image().iter().flatten().count() || self.pairs.iter().any(|it| it.1)
    }

    pub fn transform(&self) -> Option<Transform> {
        Transform::ALL.into_iter().find(|&it| self.are_of(it))
    }

    pub fn are_of(&self, transform: Transform) -> bool {
        !self.ask_for_more() && self.image() == image_of(transform, self.size)
    }
}

/// What a transform makes of the first pattern.
pub fn image_of(transform: Transform, size: usize) -> Vec<Option<Cell>> {
    (0..size * size).map(|cell| Some(moved(cell, transform.inverse(), size))).collect()
}

pub fn transform_of(image: &[Option<Cell>]) -> Option<Transform> {
    let size = image.len().isqrt().max(1);
    Transform::ALL.into_iter().find(|&it| image_of(it, size) == image)
}
