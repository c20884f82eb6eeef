//! Grids over a caller's own buffer.

use std::{fmt, marker::PhantomData, ops::Deref};

use crate::engine::{
    Point, Size,
    cell::{Cell, Unpacked, bytes_of, bytes_of_mut},
    kernel::{Plane, PlaneMut, PlaneRef},
    shape_error::{Misfit, ShapeError},
};

/// A borrowed grid, whose rows may have gaps between them. Making one copies nothing.
///
/// ```
/// use gridsym::{GridRef, Transform};
///
/// let photo = image::RgbImage::from_fn(4, 2, |x, y| image::Rgb([x as u8, y as u8, 0]));
/// let turned = image::imageops::rotate90(&photo);
///
/// let before = GridRef::<[u8; 3]>::from_bytes(&photo, 4, 2, 4 * 3)?;
/// let after = GridRef::<[u8; 3]>::from_bytes(&turned, 2, 4, 2 * 3)?;
/// assert_eq!(gridsym::matches(before, after), Transform::Rot90Cw.into());
/// # Ok::<(), gridsym::ShapeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct GridRef<'a, C> {
    pub(crate) plane: PlaneRef<'a>,
    cell: PhantomData<C>,
}

impl<'a, C: Cell> GridRef<'a, C> {
    pub(crate) fn of(plane: PlaneRef<'a>) -> Self {
        Self { plane, cell: PhantomData }
    }

    /// Rows that start `stride` *bytes* apart, with any alignment. Padding bits after a row of
    /// `bool` are ignored.
    ///
    /// # Errors
    ///
    /// If the rows would overlap, or end beyond the buffer.
    #[inline]
    pub fn from_bytes(
        bytes: &'a [u8],
        width: usize,
        height: usize,
        stride: usize,
    ) -> Result<Self, ShapeError> {
        strided::<C, _>(bytes, Size { width, height }, stride).map(Self::of)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.plane.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.plane.height()
    }

    /// The cell in column `x` of row `y`, if there is one.
    pub fn get(&self, x: usize, y: usize) -> Option<C> {
        (x < self.width() && y < self.height()).then(|| C::read_cell(self.plane.row(y), x))
    }

    /// The rows from the top, each as its cells from the left. They are not slices, since the
    /// buffer may be packed or unaligned.
    ///
    /// ```
    /// let grid = gridsym::GridRef::with_stride(b"ab.cd", 2, 2, 3)?;
    /// let rows: Vec<Vec<u8>> = grid.rows().map(Iterator::collect).collect();
    /// assert_eq!(rows, [b"ab", b"cd"]);
    /// # Ok::<(), gridsym::ShapeError>(())
    /// ```
    pub fn rows(self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = C>> {
        let width = self.width();
        self.plane.into_rows().map(move |row| (0..width).map(move |x| C::read_cell(row, x)))
    }
}

impl<'a, C: Unpacked> GridRef<'a, C> {
    /// Rows that follow one another.
    ///
    /// # Errors
    ///
    /// Unless there are exactly `width * height` cells.
    #[inline]
    pub fn new(cells: &'a [C], width: usize, height: usize) -> Result<Self, ShapeError> {
        exactly(cells.len(), Size { width, height })?;
        Self::with_stride(cells, width, height, width)
    }

    /// Rows that start `stride` cells apart.
    ///
    /// # Errors
    ///
    /// If the rows would overlap, or end beyond the slice.
    #[inline]
    pub fn with_stride(
        cells: &'a [C],
        width: usize,
        height: usize,
        stride: usize,
    ) -> Result<Self, ShapeError> {
        Self::from_bytes(bytes_of::<C>(cells), width, height, stride.saturating_mul(size_of::<C>()))
    }

    /// The part whose top left is in column `x` of row `y`, if all of it is inside the grid.
    pub fn crop(self, x: usize, y: usize, width: usize, height: usize) -> Option<Self> {
        let inside =
            x.checked_add(width)? <= self.width() && y.checked_add(height)? <= self.height();
        inside.then(|| Self::of(self.plane.crop(Point { x, y }, Size { width, height })))
    }
}

impl<C: Cell> fmt::Debug for GridRef<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows().map(Vec::from_iter)).finish()
    }
}

/// A borrowed grid to write to: the target of [`apply_into`](crate::apply_into).
///
/// Gaps between rows are left as they are. Padding bits after a row of `bool` are set to zero.
pub struct GridMut<'a, C> {
    pub(crate) plane: PlaneMut<'a>,
    cell: PhantomData<C>,
}

impl<'a, C: Cell> GridMut<'a, C> {
    pub(crate) fn of(plane: PlaneMut<'a>) -> Self {
        Self { plane, cell: PhantomData }
    }

    /// As [`GridRef::from_bytes`], with the same errors.
    #[inline]
    pub fn from_bytes(
        bytes: &'a mut [u8],
        width: usize,
        height: usize,
        stride: usize,
    ) -> Result<Self, ShapeError> {
        strided::<C, _>(bytes, Size { width, height }, stride).map(Self::of)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.plane.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.plane.height()
    }

    /// The cell in column `x` of row `y`, if there is one.
    pub fn get(&self, x: usize, y: usize) -> Option<C> {
        GridRef::of(self.plane.view()).get(x, y)
    }

    /// Replaces the cell in column `x` of row `y`.
    ///
    /// # Panics
    ///
    /// If there is none.
    #[track_caller]
    pub fn set(&mut self, x: usize, y: usize, cell: C) {
        assert!(x < self.width() && y < self.height(), "the point is outside the grid");
        cell.write_cell(self.plane.row_mut(y), x);
    }
}

impl<'a, C: Unpacked> GridMut<'a, C> {
    /// As [`GridRef::new`], with the same errors.
    #[inline]
    pub fn new(cells: &'a mut [C], width: usize, height: usize) -> Result<Self, ShapeError> {
        exactly(cells.len(), Size { width, height })?;
        Self::with_stride(cells, width, height, width)
    }

    /// As [`GridRef::with_stride`], with the same errors.
    #[inline]
    pub fn with_stride(
        cells: &'a mut [C],
        width: usize,
        height: usize,
        stride: usize,
    ) -> Result<Self, ShapeError> {
        let stride = stride.saturating_mul(size_of::<C>());
        Self::from_bytes(bytes_of_mut::<C>(cells), width, height, stride)
    }

    /// As [`GridRef::crop`]. This stamps a mirrored tile onto a map:
    ///
    /// ```
    /// use gridsym::{Grid, GridRef, Transform};
    ///
    /// let mut map = Grid::from_vec(b"......".to_vec(), 3, 2)?;
    /// let place = map.view_mut().crop(1, 1, 2, 1).unwrap();
    /// gridsym::apply_into(Transform::FlipLr, GridRef::new(b"ab", 2, 1)?, place)?;
    /// assert_eq!(map.as_slice(), b"....ba");
    /// # Ok::<(), gridsym::ShapeError>(())
    /// ```
    pub fn crop(self, x: usize, y: usize, width: usize, height: usize) -> Option<Self> {
        GridRef::<C>::of(self.plane.view()).crop(x, y, width, height)?;
        Some(Self::of(self.plane.crop(Point { x, y }, Size { width, height })))
    }
}

impl<C: Cell> fmt::Debug for GridMut<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        GridRef::<C>::of(self.plane.view()).fmt(f)
    }
}

#[inline]
fn exactly(len: usize, size: Size) -> Result<(), ShapeError> {
    let right = size.width.checked_mul(size.height) == Some(len);
    if right { Ok(()) } else { Err(ShapeError(Misfit::Count { size, len })) }
}

#[inline]
fn strided<C: Cell, B: Deref<Target = [u8]>>(
    bytes: B,
    size: Size,
    stride: usize,
) -> Result<Plane<B>, ShapeError> {
    let misfit = Misfit::Rows { size, stride, len: bytes.len() };
    Plane::strided(bytes, C::SIZE, size, stride).ok_or(ShapeError(misfit))
}
