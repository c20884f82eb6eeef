//! The one thing that kernels know about a cell.

/// How much room a cell takes. Kernels need to know nothing else about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellSize {
    /// Eight cells to a byte, the first in the top bit. Every row starts on a new byte.
    Bit = 1,
    Bytes1 = 8,
    Bytes2 = 16,
    Bytes3 = 24,
    Bytes4 = 32,
    Bytes6 = 48,
    Bytes8 = 64,
}

impl CellSize {
    pub const fn of_bytes(bytes: usize) -> Self {
        match bytes {
            1 => Self::Bytes1,
            2 => Self::Bytes2,
            3 => Self::Bytes3,
            4 => Self::Bytes4,
            6 => Self::Bytes6,
            8 => Self::Bytes8,
            _ => panic!("no cell has this size"),
        }
    }

    pub const fn bits(self) -> usize {
        self as usize
    }

    /// The bytes that a row of `cells` takes.
    pub const fn bytes_for(self, cells: usize) -> usize {
        (cells * self.bits()).div_ceil(8)
    }

    /// The bytes from the first cell of a grid to its last, if rows do not overlap and an address
    /// can count that far.
    #[inline]
    pub fn span(self, (width, height): (usize, usize), stride: usize) -> Option<usize> {
        let row = width.checked_mul(self.bits())?.div_ceil(8);
        let Some(above) = height.checked_sub(1) else { return Some(0) };
        above.checked_mul(stride)?.checked_add(row).filter(|_| row <= stride)
    }
}
