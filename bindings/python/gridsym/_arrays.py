"""The question, asked of arrays."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._files import PATH_TYPES
from ._grids import Grid, as_grid, as_grids, is_masked, with_masks_as_channels
from ._layout import (
    USUAL_AXES,
    Array,
    Axes,
    as_bytes,
    checked,
    is_text,
    lay_out,
    without_long_double,
)
from ._transform import Transform

# Calling the enum would take longer than comparing two small grids.
_BY_NAME = {transform.value: transform for transform in Transform}


@dataclass(frozen=True)
class Difference:
    """How a transformed grid differs from the one that it was meant to become."""

    transform: Transform
    differing: int
    """How many cells differ."""
    first: tuple[int, int] | None
    """The row and column of the first of them in `after`."""
    mean_error: float | None
    """The mean absolute error. Strings have none, and a NaN or a masked cell is infinitely far."""


def matches(
    before: Grid, after: Grid, *, axes: Axes = USUAL_AXES, tolerance: float | None = None
) -> list[Transform]:
    """Every transform that turns `before` into `after`, comparing cells by value.

    `axes` are the rows and columns, and all other axes belong to the cell. With a `tolerance`,
    the matches are those of at most that mean absolute error, best first.

    >>> matches([[1, 2, 3]], [[3.0, 2.0, 1.0]])
    [<Transform.ROT180: 'rot180'>, <Transform.FLIP_LR: 'flip-lr'>]
    """
    a, b, at, error_scale = _pair(before, after, axes, for_errors=tolerance is not None)
    if tolerance is None:
        return [_BY_NAME[name] for name in _native.matches(lay_out(a, at), lay_out(b, at))]
    if is_text(a):
        raise TypeError("tolerance is for numbers, and these are strings")
    names = _native.matches_within(lay_out(a, at), lay_out(b, at), tolerance / error_scale)
    return [_BY_NAME[name] for name in names]


def closest(before: Grid, after: Grid, *, axes: Axes = USUAL_AXES) -> Difference | None:
    """The transform of least mean error, then of fewest differing cells. None if no shape fits.

    >>> found = closest([[1, 2], [3, 4]], [[3, 1], [4, 0]])
    >>> print(found.transform, found.differing, found.first, found.mean_error)
    rot90cw 1 (1, 1) 0.5
    """
    a, b, at, error_scale = _pair(before, after, axes, for_errors=True)
    found = _native.closest(lay_out(a, at), lay_out(b, at))
    if found is None:
        return None
    name, differing, first, error = found
    return Difference(_BY_NAME[name], differing, first, error and error * error_scale)


def apply(
    transform: str, grid: Grid, *, axes: Axes = USUAL_AXES, out: Array | None = None
) -> Array:
    """The transformed grid: a new C-contiguous array, or `out`, which may overlap `grid`.

    >>> apply("rot90cw", [[1, 2], [3, 4]]).tolist()
    [[3, 1], [4, 2]]
    """
    source = as_grid(grid, "grid")
    if is_masked(source) or is_masked(out):
        return _apply_with_mask(transform, source, axes, out)
    rows, columns = checked(axes, source)
    shape = (source.swapaxes(rows, columns) if _native.swaps_axes(transform) else source).shape
    if out is None:
        out = np.empty(shape, source.dtype)
    else:
        _check_out(out, shape, source)
    at = min(rows, columns)
    target = np.asarray(out)
    if (rows, columns) != (at, at + 1):
        source, target = (np.moveaxis(it, (rows, columns), (at, at + 1)) for it in (source, target))
    if source.nbytes:
        is_direct = target.flags.c_contiguous and not np.may_share_memory(source, target)
        result = target if is_direct else np.empty(target.shape, target.dtype)
        _native.apply(transform, lay_out(source, at), as_bytes(result))
        if not is_direct:
            target[...] = result
    return out


def _apply_with_mask(transform: str, source: Array, axes: Axes, out: Array | None) -> Array:
    if out is not None and not isinstance(out, np.ma.MaskedArray):
        raise TypeError("out must be a masked array, as grid is")
    mask = apply(transform, np.ma.getmaskarray(source), axes=axes)
    data = apply(transform, np.asarray(source), axes=axes, out=None if out is None else out.data)
    if out is None:
        like = np.ma.asarray(source)
        return np.ma.MaskedArray(data, mask, fill_value=like.fill_value, hard_mask=like.hardmask)
    # Assigning to `out.mask` could not clear a hard mask.
    out.mask = True
    np.ma.getmaskarray(out)[...] = mask
    return out


def classes(
    grids: Grid | Iterable[Grid], *, allow: str = "all"
) -> tuple[NDArray[np.intp], NDArray[np.str_]]:
    """Sorts grids into copies of one another: one array of N grids, or a sequence of any shapes.

    Returns each grid's class, numbered as they first appear, and the transform that turns the
    first of that class into it. `allow` is "none", "lr", "tb", "flips" or "all".

    >>> labels, transforms = classes([[[1, 2]], [[5, 6]], [[2], [1]]])
    >>> labels.tolist(), transforms.tolist()
    ([0, 1, 0], ['identity', 'identity', 'rot270cw'])
    """
    names = np.array(list(_BY_NAME))
    if hasattr(grids, "__array__") and (stack := np.asarray(grids)).dtype != object:
        if stack.ndim < 3:
            raise ValueError(f"grids has shape {stack.shape}, but must be N by rows by columns")
        [stack] = with_masks_as_channels(
            [as_grid(cast(Grid, grids) if is_masked(grids) else stack, "grids")]
        )
        layout = lay_out(without_long_double(stack), 1, may_turn=False)
        found, moves = _native.classes([layout] if len(stack) else [], allow)
        return found.astype(np.intp), names[moves]
    if isinstance(grids, PATH_TYPES) or not isinstance(grids, Iterable):
        raise TypeError(f"grids must be an array or a sequence, not {type(grids).__name__}")
    arrays = [without_long_double(it) for it in with_masks_as_channels(as_grids(list(grids)))]
    firsts, moves = _firsts_of_classes(arrays, allow)
    return np.unique(firsts, return_inverse=True)[1], names[moves]


def _firsts_of_classes(
    arrays: list[Array], allow: str
) -> tuple[NDArray[np.intp], NDArray[np.uintp]]:
    """For each grid, the index of the first of its class, and the number of its transform."""
    _native.classes([], allow)  # A wrong name is an error even without grids.
    by_cell = defaultdict(list)
    for index, array in enumerate(arrays):
        by_cell[is_text(array), _cell_shape(array, 0)].append(index)
    firsts, moves = np.empty(len(arrays), np.intp), np.empty(len(arrays), np.uintp)
    for indices in by_cell.values():
        alike = _of_one_width([arrays[index] for index in indices])
        labels, moves[indices] = _native.classes(
            [lay_out(it, may_turn=False) for it in alike], allow
        )
        firsts[indices] = np.take(indices, np.unique(labels, return_index=True)[1])[labels]
    return firsts, moves


def _pair(
    before: Grid, after: Grid, axes: Axes, *, for_errors: bool
) -> tuple[Array, Array, int, int]:
    """Two arrays whose cells can be compared, and the axis of their rows. Columns are the next.

    The last result is the factor by which their mean error will come out too small.
    """
    if type(before) is not np.ndarray and isinstance(before, PATH_TYPES):
        before, after = as_grids([before, after])
    a, b, at, error_scale = as_grid(before, "before"), as_grid(after, "after"), 0, 1
    shapes = a.shape, b.shape
    if axes is not USUAL_AXES:
        at = min(*checked(axes, a), *checked(axes, b))
        a, b = (np.moveaxis(it, checked(axes, it), (at, at + 1)) for it in (a, b))
    if a.ndim + b.ndim > 4 and (
        a.shape[:at] != b.shape[:at] or _cell_shape(a, at) != _cell_shape(b, at)
    ):
        raise ValueError(
            f"shapes {shapes[0]} and {shapes[1]} have different cells, "
            f"if axes {axes} are the rows and columns"
        )
    if a.dtype is not b.dtype:
        if is_text(a) != is_text(b):
            raise TypeError(f"{a.dtype} cannot be compared with {b.dtype}")
        a, b = _of_one_width([a, b])
    if type(a) is not np.ndarray or type(b) is not np.ndarray:
        size = a.size
        a, b = with_masks_as_channels([a, b], for_errors=for_errors)
        error_scale = 1 if a.size == size else 2
    if at and all(abs(it.strides[0]) < min(map(abs, it.strides[at : at + 2])) for it in (a, b)):
        # The channels only seem to come first, as in `image.transpose(2, 0, 1)`.
        a, b = (np.moveaxis(it, (at, at + 1), USUAL_AXES) for it in (a, b))
        at = 0
    return without_long_double(a), without_long_double(b), at, error_scale


def _cell_shape(array: Array, at: int) -> tuple[int, ...]:
    return tuple(length for length in array.shape[at + 2 :] if length != 1)


def _of_one_width(arrays: list[Array]) -> list[Array]:
    """Strings are compared as bytes, so they need one type. Numbers are left as they are."""
    if not is_text(arrays[0]):
        return arrays
    common = np.result_type(*{array.dtype for array in arrays})
    return [array.astype(common, copy=False) for array in arrays]


def _check_out(out: object, shape: tuple[int, ...], source: Array) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != source.dtype:
        raise TypeError(f"out must be an array of {source.dtype}, as grid is")
    if out.shape != shape:
        raise ValueError(f"out has shape {out.shape}, but the result has shape {shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
