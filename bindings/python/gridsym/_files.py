"""From image files and `.npy` to arrays."""

import os
import warnings
from collections.abc import Sequence

import numpy as np

from . import _native
from ._layout import Array

FilePath = str | os.PathLike[str]
PATH_TYPES = (str, os.PathLike)


def read(path: FilePath, *, stored: bool = False) -> Array:
    """An image or a `.npy`, as rows by columns, and by channels if there are several.

    Palettes are looked up, and sixteen bits are kept. An image stands as a viewer shows it,
    unless `stored` says to ignore its EXIF orientation.

    >>> pond = read("examples/pond.png")
    >>> pond.shape, pond.dtype.name
    ((48, 80, 3), 'uint8')
    """
    return _read(path, stored)[0]


def read_alike(paths: Sequence[FilePath]) -> list[Array]:
    """One picture can be stored in many ways, so all images get the same channels and depth."""
    files = [_read(path, False) for path in paths]
    images = [np.atleast_3d(array) for array, is_image in files if is_image]
    if len({(image.shape[2], image.dtype) for image in images}) < 2:
        return [array for array, _ in files]
    has_colour = any(image.shape[2] >= 3 for image in images)
    has_alpha = any(image.shape[2] % 2 == 0 for image in images)
    dtype = np.result_type(*{image.dtype for image in images})

    def widened(image: Array) -> Array:
        most = np.iinfo(dtype).max
        image = np.atleast_3d(image).astype(dtype) * (most // np.iinfo(image.dtype).max)
        if has_alpha and image.shape[2] % 2 == 1:
            image = np.dstack([image, np.full(image.shape[:2], most, dtype)])
        if has_colour and image.shape[2] < 3:
            image = np.dstack([image[..., 0], image[..., 0], image])
        return image

    return [widened(array) if is_image else array for array, is_image in files]


def _read(path: FilePath, stored: bool) -> tuple[Array, bool]:
    data, dtype, shape, is_image, has_more = _native.read(os.fsdecode(path), stored)
    if has_more:
        warnings.warn(f"{path} has further frames, pages or channels, not read", stacklevel=3)
    return data.view(dtype).reshape(shape if shape[2] > 1 else shape[:2]), is_image
