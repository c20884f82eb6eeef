//! What goes wrong when a buffer is taken for a grid.

/// A buffer or a grid that does not have the shape asked of it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ShapeError(pub(crate) Misfit);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("{len} cells do not make a {}×{} grid", size.0, size.1)]
    Count { size: (usize, usize), len: usize },
    #[error("the rows of a {}×{} grid, {stride} bytes apart, overlap or do not fit in {len} bytes", size.0, size.1)]
    Rows { size: (usize, usize), stride: usize, len: usize },
    #[error("the result is {}×{}, but the target is {}×{}", needed.0, needed.1, given.0, given.1)]
    Target { needed: (usize, usize), given: (usize, usize) },
}
