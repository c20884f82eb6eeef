//! Transforming and comparing grids.
//!
//! The public functions here only drop the cell type. The work is done on [`Plane`]s, once for
//! all types, and the command line calls it directly.
//!
//! [`Plane`]: crate::engine::kernel::Plane

pub(crate) mod blocks;
pub(crate) mod compare;
#[cfg(test)]
mod tests;

pub use compare::Difference;

use crate::{
    Cell, Grid, GridMut, GridRef, ShapeError, Transform, TransformSet,
    engine::{Point, Size, kernel, shape_error::Misfit},
};

/// Every transform that turns `before` into `after`.
///
/// It takes at most a few passes over the cells, and a fixed amount of memory.
///
/// ```
/// use gridsym::{GridRef, Transform::{FlipTb, Rot180}};
///
/// let before = GridRef::new(b"aba\
///                             cdc", 3, 2)?;
/// let after = GridRef::new(b"cdc\
///                            aba", 3, 2)?;
/// assert_eq!(gridsym::matches(before, after), [Rot180, FlipTb].into());
/// # Ok::<(), gridsym::ShapeError>(())
/// ```
pub fn matches<'a, 'b, C: Cell>(
    before: impl Into<GridRef<'a, C>>,
    after: impl Into<GridRef<'b, C>>,
) -> TransformSet {
    compare::matches(&before.into().plane, &after.into().plane)
}

/// The transform that leaves the fewest cells of `before` different from `after`; the first, if
/// several tie. `None` if the sizes rule out all eight.
///
/// It takes one pass for each transform that fits, and a fixed amount of memory.
///
/// ```
/// use gridsym::{GridRef, Transform};
///
/// let before = GridRef::new(b"abcdef", 3, 2)?;
/// let after = GridRef::new(b"daeXfc", 2, 3)?;
/// let closest = gridsym::closest(before, after).unwrap();
/// assert_eq!(closest.transform, Transform::Rot90Cw);
/// assert_eq!((closest.differing, closest.first), (1, Some((1, 1))));
/// # Ok::<(), gridsym::ShapeError>(())
/// ```
pub fn closest<'a, 'b, C: Cell>(
    before: impl Into<GridRef<'a, C>>,
    after: impl Into<GridRef<'b, C>>,
) -> Option<Difference> {
    let (before, after) = (before.into().plane, after.into().plane);
    compare::fitting(before.size(), after.size())
        .iter()
        .map(|transform| compare::difference(transform, &before, &after, |_| ()))
        .min_by_key(|difference| difference.differing)
}

/// How `after` differs from what `transform` makes of `before`. `None` if their sizes differ.
///
/// ```
/// use gridsym::{GridRef, Transform};
///
/// let (before, after) = (GridRef::new(b"abcd", 2, 2)?, GridRef::new(b"bacd", 2, 2)?);
/// let mirrored = gridsym::difference(Transform::FlipLr, before, after).unwrap();
/// assert_eq!((mirrored.differing, mirrored.first), (2, Some((0, 1))));
/// # Ok::<(), gridsym::ShapeError>(())
/// ```
pub fn difference<'a, 'b, C: Cell>(
    transform: Transform,
    before: impl Into<GridRef<'a, C>>,
    after: impl Into<GridRef<'b, C>>,
) -> Option<Difference> {
    let (before, after) = (before.into().plane, after.into().plane);
    let fits = before.size().after(transform) == after.size();
    fits.then(|| compare::difference(transform, &before, &after, |_| ()))
}

/// The one orientation that `grid` shares with all its copies, and the first transform that gives
/// it: a key for a map or a database.
///
/// Of all that the `allowed` transforms can make of the grid, one after another, it is the one with
/// the fewest rows, and then the least cells in reading order. That holds on every machine and in
/// every release.
///
/// ```
/// use gridsym::{GridRef, Transform, TransformSet};
///
/// let (least, transform) = gridsym::canonical(GridRef::new(b"daebfc", 2, 3)?, TransformSet::ALL);
/// assert_eq!((least.as_slice(), transform), (&b"abcdef"[..], Transform::Rot270Cw));
/// # Ok::<(), gridsym::ShapeError>(())
/// ```
pub fn canonical<'a, C: Cell>(
    grid: impl Into<GridRef<'a, C>>,
    allowed: TransformSet,
) -> (Grid<C>, Transform) {
    let grid = grid.into();
    let precedes = |a: &Grid<C>, b: &Grid<C>| {
        if a.height() != b.height() {
            return a.height() < b.height();
        }
        let first = kernel::first_difference(&a.view().plane, &b.view().plane);
        first.is_some_and(|Point { x, y }| a.get(x, y) < b.get(x, y))
    };
    let mut least = (grid.to_grid(), Transform::Identity);
    for transform in allowed.closure() - Transform::Identity.into() {
        let image = apply(transform, grid);
        if precedes(&image, &least.0) {
            least = (image, transform);
        }
    }
    least
}

/// A transformed copy of `grid`.
///
/// ```
/// use gridsym::{GridRef, Transform};
///
/// let turned = gridsym::apply(Transform::Rot90Cw, GridRef::new(b"abcdef", 3, 2)?);
/// assert_eq!((turned.width(), turned.as_slice()), (2, &b"daebfc"[..]));
/// # Ok::<(), gridsym::ShapeError>(())
/// ```
#[must_use]
pub fn apply<'a, C: Cell>(transform: Transform, grid: impl Into<GridRef<'a, C>>) -> Grid<C> {
    let from = grid.into().plane;
    let Size { width, height } = from.size().after(transform);
    let mut result = Grid::new(width, height);
    blocks::apply(transform, from, result.view_mut().plane);
    result
}

/// Writes the transformed `grid` to `target`.
///
/// ```
/// use gridsym::{GridMut, GridRef, Transform};
///
/// let mut canvas = *b"......|......";
/// let target = GridMut::with_stride(&mut canvas[2..], 3, 2, 7)?;
/// gridsym::apply_into(Transform::FlipLr, GridRef::new(b"abcdef", 3, 2)?, target)?;
/// assert_eq!(&canvas, b"..cba.|..fed.");
/// # Ok::<(), gridsym::ShapeError>(())
/// ```
///
/// # Errors
///
/// If `target` does not have the size of the result. Nothing is written then.
#[inline]
pub fn apply_into<'a, 'b, C: Cell>(
    transform: Transform,
    grid: impl Into<GridRef<'a, C>>,
    target: impl Into<GridMut<'b, C>>,
) -> Result<(), ShapeError> {
    let (from, to) = (grid.into().plane, target.into().plane);
    let (needed, given) = (from.size().after(transform), to.size());
    if needed != given {
        return Err(ShapeError(Misfit::Target { needed, given }));
    }
    blocks::apply(transform, from, to);
    Ok(())
}
