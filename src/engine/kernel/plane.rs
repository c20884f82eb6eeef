//! Rows of cells in a byte buffer: what every kernel reads and writes.

use std::ops::{Deref, DerefMut};

use super::cell_size::CellSize;
use crate::engine::geometry::{Point, Size};

/// A grid whose cell type is known only by its size, over borrowed or owned bytes.
///
/// Every row lies inside the first `len` bytes, and no two overlap. The vector kernels rely on that,
/// so only this file sets the fields.
#[derive(Clone, Copy, Debug)]
pub struct Plane<B> {
    bytes: B,
    /// The length that `bytes` had when the rows were checked. A `Deref` need not keep it, so
    /// each borrow that a kernel could get is cut to this length again.
    len: usize,
    cell: CellSize,
    width: usize,
    height: usize,
    /// Where the top row starts.
    top: usize,
    /// From one row to the next: negative when upside down.
    step: isize,
}

pub type PlaneRef<'a> = Plane<&'a [u8]>;
pub type PlaneMut<'a> = Plane<&'a mut [u8]>;

impl<B: Deref<Target = [u8]>> Plane<B> {
    /// Rows that start `stride` bytes apart, if `bytes` holds them.
    #[inline]
    pub fn strided(bytes: B, cell: CellSize, size: Size, stride: usize) -> Option<Self> {
        let Size { width, height } = size;
        // With two rows or more, the span bounds the stride; with fewer it is never used.
        let step = stride as isize;
        let len = bytes.len();
        let fits = cell.span(size, stride)? <= len;
        fits.then_some(Self { bytes, len, cell, width, height, top: 0, step })
    }

    /// Rows with no gap between them. Panics if `bytes` is too short.
    #[inline]
    pub fn new(bytes: B, cell: CellSize, size: Size) -> Self {
        Self::strided(bytes, cell, size, cell.bytes_for(size.width))
            .expect("a buffer for every row")
    }

    #[inline]
    pub fn view(&self) -> PlaneRef<'_> {
        let Self { len, cell, width, height, top, step, .. } = *self;
        Plane { bytes: &self.bytes[..len], len, cell, width, height, top, step }
    }

    /// The whole buffer, gaps and all.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn cell(&self) -> CellSize {
        self.cell
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn is_empty(&self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn row_len(&self) -> usize {
        self.cell.bytes_for(self.width)
    }

    /// The bytes from the start of one row to the start of the next.
    pub fn step(&self) -> isize {
        self.step
    }

    #[inline]
    fn start(&self, y: usize) -> usize {
        assert!(y < self.height, "the row is outside the grid");
        self.top.wrapping_add_signed(y as isize * self.step)
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[u8] {
        &self.bytes[self.start(y)..][..self.row_len()]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.height).map(|y| self.row(y))
    }

    /// A cell's bytes; one byte of 0 or 1 for a bit.
    #[inline]
    pub fn cell_at(&self, Point { x, y }: Point) -> &[u8] {
        let (row, size) = (self.row(y), self.cell.bits() / 8);
        match self.cell {
            CellSize::BIT if row[x / 8] << (x % 8) >= 0x80 => &[1],
            CellSize::BIT => &[0],
            _ => &row[x * size..][..size],
        }
    }

    /// A cell of at most eight bytes, as a big-endian number.
    #[inline]
    pub fn get(&self, point: Point) -> u64 {
        self.cell_at(point).iter().fold(0, |cell, &byte| cell << 8 | u64::from(byte))
    }

    /// The part that has this top left cell and this size. Bits can be cut only between bytes.
    #[inline]
    pub fn crop(self, Point { x, y }: Point, Size { width, height }: Size) -> Self {
        assert!(x <= self.width && width <= self.width - x, "the part is outside the grid");
        assert!(y <= self.height && height <= self.height - y, "the part is outside the grid");
        debug_assert!((x * self.cell.bits()).is_multiple_of(8));
        let top = if height == 0 { 0 } else { self.start(y) + x * self.cell.bits() / 8 };
        Self { width, height, top, ..self }
    }

    /// The same rows, bottom one first if `flip` is set. It costs nothing, so no kernel does it.
    #[inline]
    pub fn flip_tb_if(self, flip: bool) -> Self {
        if !flip || self.height < 2 {
            return self;
        }
        Self { top: self.start(self.height - 1), step: -self.step, ..self }
    }
}

impl<B: DerefMut<Target = [u8]>> Plane<B> {
    #[inline]
    pub fn view_mut(&mut self) -> PlaneMut<'_> {
        let Self { len, cell, width, height, top, step, .. } = *self;
        Plane { bytes: &mut self.bytes[..len], len, cell, width, height, top, step }
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut [u8] {
        let (start, len) = (self.start(y), self.row_len());
        &mut self.bytes[start..][..len]
    }

    /// The inverse of [`Plane::get`].
    #[inline]
    pub fn set(&mut self, Point { x, y }: Point, value: u64) {
        let size = self.cell.bits() / 8;
        let row = self.row_mut(y);
        if size == 0 {
            let shift = 7 - x % 8;
            row[x / 8] = row[x / 8] & !(1 << shift) | (value as u8 & 1) << shift;
        } else {
            row[x * size..][..size].copy_from_slice(&value.to_be_bytes()[8 - size..]);
        }
    }
}

impl<'a> PlaneRef<'a> {
    /// Each row, for as long as the buffer is borrowed.
    pub fn into_rows(self) -> impl ExactSizeIterator<Item = &'a [u8]> {
        (0..self.height).map(move |y| &self.bytes[self.start(y)..][..self.row_len()])
    }

    /// The start of the top row. Row `y` starts `y * step()` bytes on.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub(super) fn as_ptr(&self) -> *const u8 {
        self.bytes.as_ptr().wrapping_add(self.top)
    }
}

impl PlaneMut<'_> {
    /// The start of the top row. Row `y` starts `y * step()` bytes on.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub(super) fn as_mut_ptr(&mut self) -> *mut u8 {
        self.bytes.as_mut_ptr().wrapping_add(self.top)
    }

    /// The rows from `first` on, taking one in `every`, with each of their bytes as a cell.
    pub(super) fn bytes_of_rows(self, first: usize, every: usize) -> Self {
        let (top, height) = (self.start(first), (self.height - first).div_ceil(every));
        let (width, step) = (self.row_len(), self.step.wrapping_mul(every as isize));
        Self { cell: CellSize::BYTES1, width, height, top, step, ..self }
    }
}
