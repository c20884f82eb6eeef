"""Copies among many pictures, and the tiles of one."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from operator import index
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._files import PATH_TYPES, FilePath
from ._grids import Grid, as_grid, with_masks_as_channels
from ._layout import Array, Layout, is_text, lay_out, without_long_double
from ._transform import Transform


class Copy(NamedTuple):
    """One member of a group, and how it stands to the first."""

    index: int  # type: ignore[assignment]
    """Its place in the sequence, or among the files of the folders in path order."""
    path: str | None
    transform: Transform
    """It turns the first of the group into this one."""
    likeness: float
    """It goes from 0 to 1, and only an exact copy has 1."""
    width: int
    height: int


@dataclass(frozen=True)
class Tileset:
    """`apply(transforms[r, c], tiles[indices[r, c]])` is what stands in row r and column c."""

    tiles: Array
    """They stand in the order of their first use, and as they were first seen."""
    indices: NDArray[np.intp]
    transforms: NDArray[np.str_]


def dupes(
    items: FilePath | Iterable[Grid], *, similar: bool = False, likeness: float | None = None
) -> list[list[Copy]]:
    """The groups of copies in one folder or several, or among paths, arrays and Pillow images.

    With `similar`, a picture that was saved again, resized or trimmed is a copy too. `likeness`
    implies that, and moves the threshold. An unreadable file draws a warning.

    >>> [[Path(copy.path).name for copy in group] for group in dupes("examples/sprites")]
    [['fish.png', 'jump.bmp'], ['key.png', 'lock.gif']]
    """
    if likeness is not None and not 0 <= likeness <= 1:
        raise ValueError(f"likeness must be from 0 to 1, not {likeness}")
    if likeness is None and similar:
        likeness = _native.usual_likeness()
    if isinstance(items, PATH_TYPES):
        os.stat(items)  # A misspelt folder must not pass for one without copies.
        items = [items]
    given = list(items)
    paths = [os.fsdecode(item) for item in given if isinstance(item, PATH_TYPES)]
    places = None
    if len(paths) == len(given) and any(map(os.path.isdir, paths)):
        groups, troubles = _native.dupes_under(paths, likeness)
    else:
        places = _each_file_once(given)
        groups, troubles = _native.dupes_among([_as_item(given[at], at) for at in places], likeness)
    for trouble in troubles:
        warnings.warn(trouble, stacklevel=2)

    def copy(number: int, path: Path | None, transform: str, *rest: Any) -> Copy:
        if places is None:
            return Copy(number, str(path), Transform(transform), *rest)
        item = given[places[number]]
        name = os.fsdecode(item) if isinstance(item, PATH_TYPES) else None
        return Copy(places[number], name, Transform(transform), *rest)

    return [[copy(*member) for member in group] for group in groups]


def tiles(image: Grid, *, size: int | tuple[int, int] = 8, allow: str = "all") -> Tileset:
    """The fewest tiles that rebuild an image, if the target can flip or turn them as `allow` says.

    `size` is in pixels: one number, or the width and the height. `allow` is "none", "lr", "tb",
    "flips" or "all".

    >>> pond = tiles("examples/pond.png", allow="flips")
    >>> pond.tiles.shape, pond.indices.shape
    ((7, 8, 8, 3), (6, 10))
    """
    sides = [index(side) for side in (size if isinstance(size, Iterable) else (size, size))]
    if len(sides) != 2 or not all(0 < side < 2**31 for side in sides):
        raise ValueError(f"size must be a number above 0, or a width and a height, not {size}")
    (width, height), array = sides, as_grid(_in_colours(image), "image")
    found, moves = _native.tiles(_laid_out(array), (width, height), allow)
    rows, columns = array.shape[0] // height, array.shape[1] // width
    places = array.reshape(rows, height, columns, width, *array.shape[2:]).swapaxes(1, 2)
    first_uses = np.divmod(np.unique(found, return_index=True)[1], columns)
    names = np.array([transform.value for transform in Transform])
    indices = found.astype(np.intp).reshape(rows, columns)
    return Tileset(places[first_uses], indices, names[moves].reshape(rows, columns))


def _each_file_once(items: list[Grid]) -> list[int]:
    """The places to look at. A file is no copy of itself, or else deleting one would lose it."""
    first_places: dict[object, int] = {}
    for place, item in enumerate(items):
        status = os.stat(item) if isinstance(item, PATH_TYPES) and os.path.exists(item) else None
        # Some file systems number no file.
        identity = (status.st_dev, status.st_ino) if status and status.st_ino else place
        first_places.setdefault(identity, place)
    return list(first_places.values())


def _as_item(item: Grid, place: int) -> Layout | str:
    if isinstance(item, PATH_TYPES):
        return os.fsdecode(item)
    array = as_grid(_in_colours(item), f"item {place}")
    if is_text(array):
        raise TypeError(f"item {place} holds strings; `classes` sorts those")
    return _laid_out(array)


def _laid_out(array: Array) -> Layout:
    if not array.size:
        raise ValueError(f"a picture of shape {array.shape} has no pixels")
    return lay_out(without_long_double(with_masks_as_channels([array])[0]))


def _in_colours(image: Any) -> Any:
    """A Pillow image as its file would be read. NumPy alone would give a palette's indices."""
    if not hasattr(image, "getbands") or image.mode.startswith(("I", "F")):
        return image
    colours = "L" if image.mode in ("1", "L", "LA", "La") else "RGB"
    if "transparency" not in image.info and not image.mode.endswith(("A", "a")):
        return image if image.mode == colours else image.convert(colours)
    pixels = np.array(image.convert(colours + "A"))
    pixels[pixels[..., -1] == 0] = 0
    return pixels
