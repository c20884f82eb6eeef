//! The public face of [`PlaneClasses`].

use std::{fmt, marker::PhantomData};

use super::planes::{Member, PlaneClasses};
use crate::{Cell, GridRef, TransformSet};

/// Grids sorted into classes of copies, under a set of allowed transforms.
///
/// The first grid of each class is kept. A later grid joins the earliest class whose first grid
/// an allowed transform turns into it. Grids may have any size. Each usually costs two or three
/// passes over its cells.
///
/// ```
/// use gridsym::{Classes, GridRef, Transform, TransformSet};
///
/// let mut classes = Classes::new(TransformSet::FLIPS);
/// classes.insert(GridRef::new(b"abcd", 2, 2)?);
///
/// let mirrored = classes.insert(GridRef::new(b"badc", 2, 2)?);
/// assert_eq!((mirrored.class, mirrored.transform), (0, Transform::FlipLr));
///
/// let turned = classes.insert(GridRef::new(b"cadb", 2, 2)?);
/// assert_eq!((turned.class, classes.len()), (1, 2));
/// # Ok::<(), gridsym::ShapeError>(())
/// ```
#[derive(Clone)]
pub struct Classes<C> {
    planes: PlaneClasses,
    cell: PhantomData<C>,
}

impl<C: Cell> Classes<C> {
    /// No grids yet. The identity is allowed whether or not it is in `allowed`.
    pub fn new(allowed: TransformSet) -> Self {
        Self { planes: PlaneClasses::new(C::SIZE, allowed), cell: PhantomData }
    }

    /// Finds the class of `grid`, or starts one with a copy of it.
    pub fn insert<'a>(&mut self, grid: impl Into<GridRef<'a, C>>) -> Member {
        self.planes.insert(grid.into().plane)
    }

    /// The first grid of a class, if there is such a class.
    pub fn get(&self, class: usize) -> Option<GridRef<'_, C>> {
        (class < self.len()).then(|| GridRef::of(self.planes.first(class)))
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.planes.len()
    }

    /// Whether nothing has been inserted.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<C: Cell> fmt::Debug for Classes<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..).map_while(|class| self.get(class))).finish()
    }
}
