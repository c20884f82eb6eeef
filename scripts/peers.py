"""Python scripts for the jobs of `which`, `tiles` and `dupes`, for bench.py to race against.

Each imports only what it needs, since imports are part of its time.
"""

import sys
from collections.abc import Iterator
from typing import Any


def opencv_images(pixels: Any) -> Iterator[tuple[str, Any]]:
    import cv2

    for side, names in (
        (pixels, ("identity", "flip-tb", "flip-lr", "rot180")),
        (cv2.transpose(pixels), ("transpose", "rot270cw", "rot90cw", "transverse")),
    ):
        yield names[0], side
        yield from ((name, cv2.flip(side, code)) for name, code in zip(names[1:], (0, 1, -1)))


def opencv_matches(before: Any, after: Any) -> list[str]:
    import cv2

    return [name for name, image in opencv_images(before) if not cv2.norm(image, after, cv2.NORM_INF)]


def numpy_images(pixels: Any) -> list[Any]:
    return [side[::down, ::across] for side in (pixels, pixels.swapaxes(0, 1)) for down in (1, -1) for across in (1, -1)]


def which(before: str, after: str) -> str:
    from cv2 import IMREAD_GRAYSCALE, imread

    return "\n".join(opencv_matches(imread(before, IMREAD_GRAYSCALE), imread(after, IMREAD_GRAYSCALE)))


def tables(before: str, after: str) -> str:
    import numpy

    a, b = (numpy.loadtxt(path, delimiter=",") for path in (before, after))
    names = "identity flip-lr flip-tb rot180 transpose rot90cw rot270cw transverse".split()
    return "\n".join(name for name, image in zip(names, numpy_images(a)) if numpy.array_equal(image, b))


def tiles(path: str) -> int:
    import numpy
    from PIL import Image

    strips = numpy.array(Image.open(path))
    cut = strips.reshape(-1, 8, strips.shape[1] // 8, 8).transpose(0, 2, 1, 3).tobytes()
    exact = {cut[at : at + 64] for at in range(0, len(cut), 64)}
    return len({frozenset(image.tobytes() for image in numpy_images(numpy.ndarray((8, 8), "u1", tile))) for tile in exact})


def dupes(folder: str) -> int:
    import hashlib
    import os

    from PIL import Image

    sizes: dict[frozenset[bytes], int] = {}
    for entry in os.scandir(folder):
        picture = Image.open(entry.path)
        images = [picture] + [picture.transpose(method) for method in Image.Transpose]
        digests = frozenset(hashlib.sha1(image.tobytes()).digest() for image in images)
        sizes[digests] = sizes.get(digests, 0) + 1
    return sum(size > 1 for size in sizes.values())


def similar(folder: str) -> int:
    import os

    import numpy
    import pdqhash
    from PIL import Image

    hashes = []
    for entry in os.scandir(folder):
        with Image.open(entry.path) as picture:
            picture.thumbnail((512, 512))  # The size that PDQ works at.
            hashes.append(pdqhash.compute_dihedral(numpy.array(picture))[0])
    bits = numpy.packbits(numpy.array(hashes, bool), axis=2)
    distances = (numpy.bitwise_count(bits[:index, 0] ^ turns[:, None]).sum(2) for index, turns in enumerate(bits))
    return sum(bool((distance <= 64).any()) for distance in distances)


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*sys.argv[2:]))
