"""From whatever is given as a grid to an array, with its mask if it has one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._files import PATH_TYPES, FilePath, read, read_alike
from ._layout import Array, is_text

Grid = ArrayLike | FilePath


def as_grid(grid: Grid, name: str) -> Array:
    if type(grid) is np.ndarray:
        array = grid
    elif isinstance(grid, PATH_TYPES):
        array = read(grid)
    elif is_masked(grid):
        array = np.ma.asarray(grid)
    elif isinstance(grid, (list, tuple)) and any(map(is_masked, grid)):
        array = np.ma.stack(grid)
    else:
        array = np.asarray(grid)
    if array.dtype.kind not in "biufSU":
        raise TypeError(
            f"{name} holds {array.dtype}, not booleans, integers, floats or fixed-width strings"
        )
    if array.ndim < 2:
        raise ValueError(f"{name} has shape {array.shape}, but a grid has rows and columns")
    return array


def as_grids(grids: Sequence[Grid]) -> list[Array]:
    """Files among them compare by colour, as they do for the command."""
    files = iter(read_alike([grid for grid in grids if isinstance(grid, PATH_TYPES)]))
    return [
        next(files) if isinstance(grid, PATH_TYPES) else as_grid(grid, f"grid {index}")
        for index, grid in enumerate(grids)
    ]


def is_masked(grid: object) -> bool:
    # NumPy imports `ma` only when it is used, and lists and plain arrays need not wait for that.
    return hasattr(grid, "_mask") and isinstance(grid, np.ma.MaskedArray)


def with_masks_as_channels(arrays: list[Array], *, for_errors: bool = False) -> list[Array]:
    """If any cell is masked, each number is followed by one that says whether it is.

    A masked cell then equals only another. With `for_errors` the mark is NaN, which is infinitely
    far from any number, and mean errors come out at half their size.
    """
    if not any(is_masked(array) and np.ma.is_masked(array) for array in arrays):
        return [np.asarray(array) for array in arrays]
    return [_with_mask_as_channel(array, for_errors) for array in arrays]


def _with_mask_as_channel(array: Array, for_errors: bool) -> Array:
    mark: Any = np.nan if for_errors and not is_text(array) else 1
    dtype = np.result_type(array.dtype, np.float16) if mark != 1 else array.dtype
    mask, data = np.ma.getmaskarray(array), np.asarray(array)
    both = np.zeros((*array.shape, 2), dtype)
    np.copyto(both[..., 0], data, where=~mask)
    if (
        mark != 1
        and data.dtype.kind != "f"
        and (both[..., 0].astype(data.dtype) != data)[~mask].any()
    ):
        raise TypeError("these masked integers are too large to be measured exactly")
    both[..., 1][mask] = mark
    return both
