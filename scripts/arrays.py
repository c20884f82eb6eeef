"""Races the installed Python package against NumPy and OpenCV, and prints a table.

It needs `pip install . opencv-python-headless`. Answers are checked before anything is timed.
"""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from timing import race

import gridsym

Array = NDArray[Any]


def numpy_matches(before: Array, after: Array) -> int:
    sides = before, before.swapaxes(0, 1)
    return sum(np.array_equal(np.rot90(side, k), after) for side in sides for k in range(4))


def opencv_matches(before: Array, after: Array) -> int:
    found = 0
    for side in before, cv2.transpose(before):
        found += np.array_equal(side, after)
        for axis in 0, 1, -1:
            found += np.array_equal(cv2.flip(side, axis), after)
    return found


def numpy_classes(stack: Array) -> int:
    """Each grid's least orientation, as bytes, stands for its class."""
    orientations = []
    for side in stack, stack.swapaxes(1, 2):
        for k in range(4):
            rows = np.rot90(side, k, (1, 2)).copy().reshape(len(stack), -1)
            orientations.append(rows.view(f"V{rows.shape[1]}")[:, 0].tolist())
    return len({min(eight) for eight in zip(*orientations, strict=True)})


def print_race(job: str, rounds: int, *runners: Callable[[], Any]) -> None:
    """Ours is the first runner."""
    for peer in runners[1:]:
        np.testing.assert_array_equal(peer(), runners[0]())
    best = race(rounds, *runners)
    ratios = [f"{time / best[0]:.1f}" for time in best[1:]] + ["–"]
    print(f"| {job} | {best[0] * 1000:.3g} | {ratios[0]} | {ratios[1]} |", flush=True)


def race_matches(name: str, rounds: int, before: Array) -> None:
    after = np.rot90(before).copy()
    print_race(
        f"`matches`, {name}",
        rounds,
        lambda: len(gridsym.matches(before, after)),
        lambda: numpy_matches(before, after),
        lambda: opencv_matches(before, after),
    )


def race_apply(name: str, grid: Array) -> None:
    print_race(
        f"`apply`, {name}",
        5,
        lambda: gridsym.apply("rot90cw", grid),
        lambda: np.rot90(grid, -1).copy(),
        lambda: cv2.rotate(grid, cv2.ROTATE_90_CLOCKWISE),
    )


def main() -> None:
    random = np.random.default_rng(1205)
    raster = random.random((4096, 4096), np.float32)
    stack = random.integers(256, size=(60_000, 28, 28), dtype=np.uint8)
    stack[-6000:] = stack[:6000, ::-1]
    print("| Job | Ours, ms | NumPy | OpenCV |\n|---|---|---|---|")
    race_matches("10² int32", 2000, random.integers(10, size=(10, 10), dtype=np.int32))
    race_matches("4096² float32", 3, raster)
    race_apply("4096² float32", raster)
    race_apply("4000×3000 RGB", random.integers(256, size=(3000, 4000, 3), dtype=np.uint8))
    print_race(
        "`classes`, 60,000 of 28²",
        3,
        lambda: gridsym.classes(stack)[0].max() + 1,
        lambda: numpy_classes(stack),
    )


if __name__ == "__main__":
    main()
