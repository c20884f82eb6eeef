//! What goes wrong when a buffer is taken for a grid.

use crate::engine::Size;

/// A buffer or a grid that does not have the shape asked of it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ShapeError(pub(crate) Misfit);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("{len} cells do not make a {size} grid")]
    Count { size: Size, len: usize },
    #[error(
        "the rows of a {size} grid, {stride} bytes apart, overlap or do not fit in {len} bytes"
    )]
    Rows { size: Size, stride: usize, len: usize },
    #[error("the result is {needed}, but the target is {given}")]
    Target { needed: Size, given: Size },
}
