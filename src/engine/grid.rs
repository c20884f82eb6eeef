//! A grid that owns its cells.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use crate::{
    Cell, GridMut, GridRef, ShapeError, Unpacked,
    engine::{
        Size,
        cell::{bytes_of, bytes_of_mut},
        kernel::{self, Plane},
    },
};

/// A rectangle of cells, stored row by row. To use a buffer that you have, see [`GridRef`].
///
/// ```
/// use gridsym::Grid;
///
/// let letters = Grid::from_vec(b"abcdef".to_vec(), 3, 2)?;
/// assert_eq!(letters[(0, 1)], b'd');
/// assert_eq!(letters.rows().collect::<Vec<_>>(), [b"abc", b"def"]);
///
/// let diagonal = Grid::from_fn(3, 3, |x, y| x == y);
/// assert_eq!(diagonal.as_bytes(), [0b1000_0000, 0b0100_0000, 0b0010_0000]);
/// # Ok::<(), gridsym::ShapeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<C: Cell> {
    units: Vec<C::Unit>,
    width: usize,
    height: usize,
}

impl<C: Cell> Grid<C> {
    /// A grid of zeros, or of `false`.
    ///
    /// # Panics
    ///
    /// If it is too large to address.
    pub fn new(width: usize, height: usize) -> Self {
        let row = width.checked_mul(C::SIZE.bits()).map(|bits| bits.div_ceil(8));
        let bytes = row.and_then(|row| row.checked_mul(height)).expect("the grid is too large");
        let units = vec![bytemuck::Zeroable::zeroed(); bytes / size_of::<C::Unit>()];
        Self::from_units(units, width, height)
    }

    /// A grid with `cell(x, y)` at each point, called in reading order.
    ///
    /// # Panics
    ///
    /// If it is too large to address.
    pub fn from_fn(width: usize, height: usize, mut cell: impl FnMut(usize, usize) -> C) -> Self {
        let mut grid = Self::new(width, height);
        let mut plane = grid.view_mut().plane;
        for y in 0..height {
            let row = plane.row_mut(y);
            (0..width).for_each(|x| cell(x, y).write_cell(row, x));
        }
        grid
    }

    /// Padding bits must be zero, since grids compare by their units.
    pub(crate) fn from_units(units: Vec<C::Unit>, width: usize, height: usize) -> Self {
        Self { units, width, height }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    pub(crate) fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The cell in column `x` of row `y`, if there is one.
    pub fn get(&self, x: usize, y: usize) -> Option<C> {
        self.view().get(x, y)
    }

    /// Replaces the cell in column `x` of row `y`.
    ///
    /// # Panics
    ///
    /// If there is none.
    #[track_caller]
    pub fn set(&mut self, x: usize, y: usize, cell: C) {
        self.view_mut().set(x, y, cell);
    }

    #[track_caller]
    fn check(&self, x: usize, y: usize) {
        assert!(x < self.width && y < self.height, "the point is outside the grid");
    }

    /// The rows as they lie in memory. A row of `bool` is padded with zeros to whole bytes.
    pub fn as_bytes(&self) -> &[u8] {
        bytes_of::<C>(&self.units)
    }

    /// The grid, borrowed.
    #[inline]
    pub fn view(&self) -> GridRef<'_, C> {
        GridRef::of(Plane::new(self.as_bytes(), C::SIZE, Size::new(self.width, self.height)))
    }

    /// The grid, borrowed as a target for [`apply_into`](crate::apply_into).
    #[inline]
    pub fn view_mut(&mut self) -> GridMut<'_, C> {
        let bytes = bytes_of_mut::<C>(&mut self.units);
        GridMut::of(Plane::new(bytes, C::SIZE, Size::new(self.width, self.height)))
    }
}

impl<C: Unpacked> Grid<C> {
    /// Takes over a vector of rows.
    ///
    /// # Errors
    ///
    /// Unless it has exactly `width * height` cells.
    pub fn from_vec(cells: Vec<C>, width: usize, height: usize) -> Result<Self, ShapeError> {
        GridRef::new(&cells, width, height)?;
        Ok(Self::from_units(cells, width, height))
    }

    /// The cells in reading order.
    pub fn as_slice(&self) -> &[C] {
        &self.units
    }

    /// The cells in reading order, to be changed.
    pub fn as_mut_slice(&mut self) -> &mut [C] {
        &mut self.units
    }

    /// The cells in reading order, without a copy.
    pub fn into_vec(self) -> Vec<C> {
        self.units
    }

    /// The rows from the top. For packed `bool`s, see [`GridRef::rows`].
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[C]> + DoubleEndedIterator {
        (0..self.height).map(|y| &self.units[y * self.width..][..self.width])
    }
}

/// The cell at `(x, y)`. It panics if there is none.
impl<C: Unpacked> Index<(usize, usize)> for Grid<C> {
    type Output = C;

    fn index(&self, (x, y): (usize, usize)) -> &C {
        self.check(x, y);
        &self.units[y * self.width + x]
    }
}

impl<C: Unpacked> IndexMut<(usize, usize)> for Grid<C> {
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut C {
        self.check(x, y);
        &mut self.units[y * self.width + x]
    }
}

/// The cell at `(x, y)`. It panics if there is none. To change one, use [`Grid::set`].
impl Index<(usize, usize)> for Grid<bool> {
    type Output = bool;

    fn index(&self, (x, y): (usize, usize)) -> &bool {
        self.check(x, y);
        if self.get(x, y) == Some(true) { &true } else { &false }
    }
}

impl<C: Cell> GridRef<'_, C> {
    /// A copy that owns its cells.
    pub fn to_grid(self) -> Grid<C> {
        let mut grid = Grid::new(self.width(), self.height());
        kernel::copy(&self.plane, &mut grid.view_mut().plane);
        grid
    }
}

impl<C: Cell> fmt::Debug for Grid<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl<'a, C: Cell> From<&'a Grid<C>> for GridRef<'a, C> {
    #[inline]
    fn from(grid: &'a Grid<C>) -> Self {
        grid.view()
    }
}

impl<'a, C: Cell> From<&'a mut Grid<C>> for GridMut<'a, C> {
    #[inline]
    fn from(grid: &'a mut Grid<C>) -> Self {
        grid.view_mut()
    }
}
