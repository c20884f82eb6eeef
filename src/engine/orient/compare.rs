//! Which transforms match, and by how much the others miss.

use std::ops::ControlFlow;

use super::blocks;
use crate::{
    Transform::{self, *},
    TransformSet,
    engine::{PlaneRef, Point, Size, kernel},
};

/// How a transformed grid differs from the one it was meant to become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The transform that was tried.
    pub transform: Transform,
    /// How many cells differ.
    pub differing: usize,
    /// The `(x, y)` of the first of them, in the reading order of the second grid.
    pub first: Option<(usize, usize)>,
}

impl Difference {
    pub(crate) fn first_point(&self) -> Option<Point> {
        self.first.map(|(x, y)| Point { x, y })
    }
}

/// The transforms that turn one size into the other.
pub fn fitting(before: Size, after: Size) -> TransformSet {
    Transform::ALL.into_iter().filter(|&transform| before.after(transform) == after).collect()
}

/// Tries the candidates one by one, and lets each result settle as many others as it can. Even
/// blank grids, which all eight match, take only four passes.
pub fn matches(before: &PlaneRef, after: &PlaneRef) -> TransformSet {
    matches_with_evidence(before, after, |_| ())
}

/// As [`matches`], and shows `see` each pair of differing cells that rules a candidate out.
pub fn matches_with_evidence(
    before: &PlaneRef,
    after: &PlaneRef,
    mut see: impl FnMut([&[u8]; 2]),
) -> TransformSet {
    const CHEAPEST_FIRST: [Transform; 8] =
        [Identity, FlipTb, FlipLr, Rot180, Transpose, Rot90Cw, Rot270Cw, Transverse];

    let mut open = fitting(before.size(), after.size());
    if open.is_empty() || before.is_empty() {
        return open;
    }
    let mut agree = |source, target| {
        let cells = [before.cell_at(source), after.cell_at(target)];
        let is_same = cells[0] == cells[1];
        if !is_same {
            see(cells);
        }
        is_same
    };
    let source_of =
        |point: Point, candidate: Transform| point.after(candidate.inverse(), after.size());
    open = open.iter().filter(|&it| agree(source_of(Point::ORIGIN, it), Point::ORIGIN)).collect();
    let mut found = TransformSet::EMPTY;
    let mut symmetries = TransformSet::from(Identity);
    for candidate in CHEAPEST_FIRST {
        if !open.contains(candidate) {
            continue;
        }
        if let Some(point) = any_difference(candidate, before, after) {
            // One of these two cells is unusual, and will probably betray other candidates too.
            let source = source_of(point, candidate);
            let survives = |&other: &Transform| {
                agree(source_of(point, other), point)
                    && agree(source, source.after(other, before.size()))
            };
            open =
                open.iter().filter(survives).collect::<TransformSet>() - symmetries.then(candidate);
        } else {
            // Two matches differ by a symmetry of `before`, and each symmetry gives another match.
            if let Some(earlier) = found.first() {
                symmetries = symmetries.with(candidate.then(earlier.inverse())).closure();
            }
            found = symmetries.then(candidate);
            open -= found;
        }
    }
    found
}

/// A point at which `after` is not the transformed `before`. The transform must fit the sizes.
pub fn any_difference(transform: Transform, before: &PlaneRef, after: &PlaneRef) -> Option<Point> {
    blocks::try_each(transform, before, |corner, block| {
        match kernel::first_difference(block, &after.crop(corner, block.size())) {
            Some(point) => ControlFlow::Break(corner + point),
            None => ControlFlow::Continue(()),
        }
    })
    .break_value()
}

/// Shows `visit` each point at which `after` is not the transformed `before`, in no particular order.
/// The transform must fit the sizes.
pub fn each_difference(
    transform: Transform,
    before: &PlaneRef,
    after: &PlaneRef,
    mut visit: impl FnMut(Point),
) {
    blocks::each(transform, before, |corner, block| {
        let (wanted, width) = (after.crop(corner, block.size()), block.width());
        for y in 0..block.height() {
            let first = kernel::first_in_row(block.cell(), block.row(y), wanted.row(y), width);
            for x in first.unwrap_or(width)..width {
                let point = Point { x, y };
                if block.cell_at(point) != wanted.cell_at(point) {
                    visit(corner + point);
                }
            }
        }
    });
}

/// A stretch of a row in which some cells differ.
pub struct Stretch<'a> {
    pub width: usize,
    pub differing: usize,
    pub transformed: &'a [u8],
    pub wanted: &'a [u8],
}

/// Counts the cells that differ, and shows `inspect` the stretches that hold them. The transform
/// must fit the sizes.
pub fn difference(
    transform: Transform,
    before: &PlaneRef,
    after: &PlaneRef,
    mut inspect: impl FnMut(Stretch),
) -> Difference {
    let mut total = Difference { transform, differing: 0, first: None };
    blocks::each(transform, before, |at, block| {
        let (cell, width) = (block.cell(), block.width());
        let target = after.crop(at, block.size());
        for (y, (transformed, wanted)) in (at.y..).zip(block.rows().zip(target.rows())) {
            let Some(x) = kernel::first_in_row(cell, transformed, wanted, width) else { continue };
            if total.first.is_none_or(|(first_x, first_y)| (y, at.x + x) < (first_y, first_x)) {
                total.first = Some((at.x + x, y));
            }
            let differing = kernel::count_differences(cell, transformed, wanted, width);
            total.differing += differing;
            inspect(Stretch { width, differing, transformed, wanted });
        }
    });
    total
}
