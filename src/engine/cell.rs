//! What a grid can be made of.

use std::fmt::Debug;

use bytemuck::Pod;

use crate::engine::kernel::CellSize;

/// A type that grids can hold. Cells are equal when their bits are.
///
/// | Type | For example |
/// |---|---|
/// | `bool` | bilevel images; packed eight to a byte, the first in the top bit, as in PBM and PNG |
/// | `u8` to `u64`, `i8` to `i64` | grey levels, palette indices, labels, packed RGBA |
/// | `[u8; 2]`, `[u8; 3]`, `[u8; 4]` | 8-bit grey and alpha, RGB, RGBA |
/// | `[u16; 2]`, `[u16; 3]`, `[u16; 4]` | the same in 16 bits |
///
/// The trait is sealed. Any other plain type of one of these sizes, such as `f32`, can be viewed
/// through [`GridRef::from_bytes`](crate::GridRef::from_bytes).
pub trait Cell: Sealed + Copy + Ord + Debug + Send + Sync + 'static {}

/// A [`Cell`] that takes whole bytes, so that a slice of them is a row: all but `bool`.
pub trait Unpacked: Cell + Sealed<Unit = Self> {}

/// How a cell is stored. Other crates cannot name this trait, so they cannot implement [`Cell`].
pub trait Sealed {
    /// What an owned grid keeps a vector of.
    #[doc(hidden)]
    type Unit: Pod + Eq + std::hash::Hash + Send + Sync;
    #[doc(hidden)]
    const SIZE: CellSize;

    #[doc(hidden)]
    fn read_cell(row: &[u8], x: usize) -> Self;
    #[doc(hidden)]
    fn write_cell(self, row: &mut [u8], x: usize);
}

impl Cell for bool {}

impl Sealed for bool {
    type Unit = u8;
    const SIZE: CellSize = CellSize::BIT;

    #[inline]
    fn read_cell(row: &[u8], x: usize) -> Self {
        row[x / 8] & 0x80 >> (x % 8) != 0
    }

    #[inline]
    fn write_cell(self, row: &mut [u8], x: usize) {
        row[x / 8] = row[x / 8] & !(0x80 >> (x % 8)) | u8::from(self) << (7 - x % 8);
    }
}

macro_rules! unpacked {
    ($($cell:ty),*) => {$(
        impl Cell for $cell {}
        impl Unpacked for $cell {}

        impl Sealed for $cell {
            type Unit = Self;
            const SIZE: CellSize = CellSize::of_bytes(size_of::<Self>());

            #[inline]
            fn read_cell(row: &[u8], x: usize) -> Self {
                bytemuck::pod_read_unaligned(&row[x * size_of::<Self>()..][..size_of::<Self>()])
            }

            #[inline]
            fn write_cell(self, row: &mut [u8], x: usize) {
                let bytes = bytemuck::bytes_of(&self);
                row[x * bytes.len()..][..bytes.len()].copy_from_slice(bytes);
            }
        }
    )*};
}

unpacked!(u8, u16, u32, u64, i8, i16, i32, i64);
unpacked!([u8; 2], [u8; 3], [u8; 4], [u16; 2], [u16; 3], [u16; 4]);

/// The bytes of a slice of cells.
pub(crate) fn bytes_of<C: Sealed>(units: &[C::Unit]) -> &[u8] {
    bytemuck::cast_slice(units)
}

pub(crate) fn bytes_of_mut<C: Sealed>(units: &mut [C::Unit]) -> &mut [u8] {
    bytemuck::cast_slice_mut(units)
}
