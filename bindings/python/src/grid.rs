//! An array as `_layout.py` describes it.

use gridsym::{
    Transform,
    internal::python::{Array, CellSize, Plane, Scalar, Size},
};
use numpy::PyReadonlyArray1;
use pyo3::{exceptions::PyValueError, prelude::*, pybacked::PyBackedStr};

/// The bytes; NumPy's name for their type; layers, rows, columns and bytes to a cell; and whether
/// the array shows them transposed, then mirrored left to right, then top to bottom.
#[derive(FromPyObject)]
pub struct Borrowed<'py>(
    PyReadonlyArray1<'py, u8>,
    PyBackedStr,
    (usize, usize, usize, usize),
    (bool, bool, bool),
);

/// Layers of one size, end to end, which all move alike.
pub struct Grid<'a> {
    pub bytes: &'a [u8],
    pub layers: usize,
    pub size: Size,
    /// From the stored cells to those that the array shows.
    pub turn: Transform,
    pub is_text: bool,
    cell: CellSize,
    scalar: Scalar,
}

impl Borrowed<'_> {
    pub fn grid(&self) -> PyResult<Grid<'_>> {
        let &Self(
            ref array,
            ref dtype,
            (layers, rows, columns, cell),
            (transpose, flip_lr, flip_tb),
        ) = self;
        let bytes = array.as_slice()?;
        if cell == 0
            || [layers, rows, columns].into_iter().try_fold(cell, usize::checked_mul)
                != Some(bytes.len())
        {
            return Err(PyValueError::new_err("the bytes do not fit the shape"));
        }
        let step = |taken, transform| if taken { transform } else { Transform::Identity };
        let turn = step(transpose, Transform::Transpose)
            .then(step(flip_lr, Transform::FlipLr))
            .then(step(flip_tb, Transform::FlipTb));
        // Strings compare byte for byte.
        let number = Scalar::of_numpy(dtype);
        Ok(Grid {
            bytes,
            layers,
            size: Size::new(columns, rows),
            turn,
            cell: CellSize::of_bytes(cell),
            is_text: number.is_none(),
            scalar: number.unwrap_or(Scalar::BYTE),
        })
    }
}

impl<'a> Grid<'a> {
    pub fn layer_len(&self) -> usize {
        self.cell.bytes_for(self.size.width) * self.size.height
    }

    /// All the layers, one below the other.
    pub fn stacked(&self) -> Array<'a> {
        let size = Size::new(self.size.width, self.size.height * self.layers);
        Array { plane: Plane::new(self.bytes, self.cell, size), scalar: self.scalar }
    }

    pub fn layers(&self) -> impl Iterator<Item = Array<'a>> {
        (0..self.layers).map(|layer| {
            let plane = Plane::new(&self.bytes[layer * self.layer_len()..], self.cell, self.size);
            Array { plane, scalar: self.scalar }
        })
    }
}
