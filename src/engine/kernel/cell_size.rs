//! The one thing that kernels know about a cell.

use crate::engine::geometry::Size;

/// How much room a cell takes: a bit, or any number of bytes but none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellSize {
    bits: usize,
}

impl CellSize {
    /// Eight cells to a byte, the first in the top bit. Every row starts on a new byte.
    pub const BIT: Self = Self { bits: 1 };
    pub const BYTES1: Self = Self::of_bytes(1);
    pub const BYTES2: Self = Self::of_bytes(2);
    pub const BYTES3: Self = Self::of_bytes(3);
    pub const BYTES4: Self = Self::of_bytes(4);
    pub const BYTES6: Self = Self::of_bytes(6);
    pub const BYTES8: Self = Self::of_bytes(8);

    pub const fn of_bytes(bytes: usize) -> Self {
        assert!(bytes > 0 && bytes <= isize::MAX as usize / 8, "no cell has this size");
        Self { bits: 8 * bytes }
    }

    pub const fn bits(self) -> usize {
        self.bits
    }

    /// The bytes that a row of `cells` takes.
    pub const fn bytes_for(self, cells: usize) -> usize {
        (cells * self.bits()).div_ceil(8)
    }

    /// The bytes from the first cell of a grid to its last, if rows do not overlap and an address
    /// can count that far.
    #[inline]
    pub fn span(self, Size { width, height }: Size, stride: usize) -> Option<usize> {
        let row = width.checked_mul(self.bits())?.div_ceil(8);
        let Some(above) = height.checked_sub(1) else { return Some(0) };
        above.checked_mul(stride)?.checked_add(row).filter(|_| row <= stride)
    }
}
