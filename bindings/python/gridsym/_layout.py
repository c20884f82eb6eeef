"""From any array to bytes that the engine can read, without a copy where that is possible."""

from functools import cache
from math import prod
from operator import index
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Axes = tuple[int, int]
# `Borrowed` in src/grid.rs says what each part is.
Layout = tuple[NDArray[np.uint8], str, tuple[int, int, int, int], tuple[bool, bool, bool]]

USUAL_AXES = (0, 1)
_BYTE = np.dtype(np.uint8)
_UPRIGHT = (False, False, False)


@cache
def _name(dtype: np.dtype[Any]) -> str:
    return dtype.str


def is_text(array: Array) -> bool:
    return array.dtype.kind in "SU"


def without_long_double(array: Array) -> Array:
    """Its bytes differ by platform, and include padding."""
    if array.dtype.char != "g":
        return array
    narrow = array.astype(np.float64)
    if not np.array_equal(narrow, array, equal_nan=True):
        raise TypeError("these long doubles cannot be compared exactly; convert them to float64")
    return narrow


def checked(axes: Axes, array: Array) -> Axes:
    """The two axes, counted from the first."""
    numbers = [index(axis) for axis in axes]
    found = [axis % array.ndim for axis in numbers if -array.ndim <= axis < array.ndim]
    if len(numbers) != 2 or len(set(found)) != 2:
        raise ValueError(f"axes must be two different axes of shape {array.shape}, not {axes}")
    return found[0], found[1]


def as_bytes(array: Array) -> NDArray[np.uint8]:
    return array.ravel().view(_BYTE)


def lay_out(array: Array, at: int = 0, *, may_turn: bool = True) -> Layout:
    """Rows and columns are the axes `at` and `at + 1`. Any before them count layers."""
    # For a small grid, the general way would take longer than the comparison.
    if array.ndim == 2 and array.flags.c_contiguous and array.size:
        rows, columns = array.shape
        return as_bytes(array), _name(array.dtype), (1, rows, columns, array.itemsize), _UPRIGHT
    transposed = flipped_lr = flipped_tb = False
    if may_turn and not array.flags.c_contiguous:
        down, across = array.strides[at : at + 2]
        transposed, flipped_lr, flipped_tb = abs(down) < abs(across), across < 0, down < 0
        array = np.flip(array, (at,) * flipped_tb + (at + 1,) * flipped_lr)
        array = array.swapaxes(at, at + transposed)
    shape = array.shape
    layers, cell = prod(shape[:at]), array.itemsize * prod(shape[at + 2 :])
    turn = (transposed, flipped_lr, flipped_tb)
    if not layers or not cell:
        # Cells that hold nothing are all equal, and only the shapes are left to compare.
        layers, cell = layers or 1, 1
        array = np.zeros((layers, shape[at], shape[at + 1]), _BYTE)
    return as_bytes(array), _name(array.dtype), (layers, shape[at], shape[at + 1], cell), turn
