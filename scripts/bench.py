"""Races whole commands against peers, and against themselves on ten times the work.

Run it from the project's root, after `cargo build --release`. It needs g++, netpbm, and
`pip install numpy opencv-python-headless pillow pdqhash`. Answers are checked before anything is timed.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import peers
from PIL import Image
from timing import race

SCRIPTS = Path(__file__).resolve().parent
GRIDSYM = str(Path("target/release/gridsym").resolve())
PYTHON = [sys.executable, str(SCRIPTS / "peers.py")]
RANDOM = np.random.default_rng(1205)
SIDE = 8192


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def noise(*shape: int, levels: int = 256) -> Any:
    return RANDOM.integers(levels, size=shape, dtype=np.uint8)


def any_image(pixels: Any) -> Any:
    return np.ascontiguousarray(peers.numpy_images(pixels)[RANDOM.integers(8)])


def run(command: list[str], stdin: str = "/dev/null", stdout: int = subprocess.DEVNULL) -> bytes:
    with open(stdin, "rb") as source:
        return subprocess.run(command, stdin=source, stdout=stdout, check=True).stdout


def versus(
    job: str,
    arguments: str,
    peer_name: str,
    peer: list[str],
    stdin: str = "/dev/null",
    rounds: int = 9,
    count: Callable[[Any], int] | None = None,
) -> None:
    """`count` takes from our JSON the number that the peer prints."""
    ours = [GRIDSYM, *arguments.split()]
    mine, theirs = (run(command, stdin, subprocess.PIPE) for command in (ours, peer))
    assert count(json.loads(mine)) == int(theirs) if count else mine == theirs, job
    seconds, peer_seconds = race(rounds, lambda: run(ours, stdin), lambda: run(peer, stdin))
    row(job, peer_name, seconds * 1000, peer_seconds / seconds)


def write_cases(name: str, sizes: range, count: int) -> str:
    pool = []
    for n in RANDOM.choice(sizes, min(count, 20_000)):
        before = noise(n, n, levels=2)
        after = any_image(before).copy()
        after[RANDOM.integers(n), RANDOM.integers(n)] ^= RANDOM.integers(4) == 0
        lines = ["".join("-@"[cell] for cell in cells) for cells in (*before, *after)]
        pool.append("\n".join([str(n), *lines, ""]))
    Path(name).write_text("".join(pool[index] for index in RANDOM.integers(len(pool), size=count)))
    return name


def write_pictures(folder: str, count: int, copies: int, side: int) -> str:
    """One picture in ten is there `copies` times."""
    Path(folder).mkdir()
    for index in range(count):
        if index % (9 + copies) < 10:
            pixels = noise(side, side, 3, levels=4).cumsum(0, np.uint8)
        Image.fromarray(any_image(pixels)).save(f"{folder}/{index}.png", compress_level=1)
    return folder


def write_photos(folder: str, count: int, size: tuple[int, int], every: int) -> str:
    """Clouds of colour. One in `every` is there twice, turned and saved with more loss. The order is random."""
    Path(folder).mkdir()
    for index, name in enumerate(RANDOM.permutation(count)):
        is_copy = index % (every + 1) == 1
        if not is_copy:
            layers = (cv2.resize(noise(side, side, 3), size, interpolation=cv2.INTER_CUBIC) for side in (5, 16, 40))
            pixels = sum(layer // 3 for layer in layers)
        Image.fromarray(any_image(pixels)).save(f"{folder}/{name}.jpg", quality=75 if is_copy else 90)
    return folder


def write_sheet(name: str, tiles: Any) -> str:
    side = round(len(tiles) ** 0.5)
    Image.fromarray(tiles.reshape(side, side, 8, 8).transpose(0, 2, 1, 3).reshape(8 * side, -1)).save(name, compress_level=3)
    return name


def commands() -> None:
    for name, flags in (("usual", []), ("tuned", ["-DTUNED"])):
        subprocess.run(["g++", "-O2", *flags, "-o", name, SCRIPTS / "peer.cpp"], check=True)
    versus("`solve`, one case", "solve", "C++ with iostream", ["./usual"], write_cases("one", range(3, 4), 1), 500)
    for words, sizes in (("N = 10", range(10, 11)), ("N from 1 to 10", range(1, 11))):
        versus(f"`solve`, a million of {words}", "solve", "tuned C++", ["./tuned"], write_cases("many", sizes, 10**6))

    pixels = noise(SIDE, SIDE)
    for name, image in (("a.pgm", pixels), ("b.pgm", np.rot90(pixels, -1)), ("a.pbm", pixels > 127)):
        Image.fromarray(image).save(name)
    versus("`which`, 8192² PGM", "which a.pgm b.pgm", "OpenCV script", [*PYTHON, "which", "a.pgm", "b.pgm"])
    versus("`apply rot90cw`, 8192² PBM", "apply rot90cw a.pbm", "pamflip", ["pamflip", "-cw", "a.pbm"])

    numbers = RANDOM.random((1000, 1000))
    for name, table in (("a.csv", numbers), ("b.csv", numbers.T)):
        np.savetxt(name, table, fmt="%.8f", delimiter=",")
    versus("`which`, CSV of a million numbers", "which a.csv b.csv", "NumPy script", [*PYTHON, "tables", "a.csv", "b.csv"])

    variants = np.array([image for tile in noise(200, 8, 8, levels=4) for image in peers.numpy_images(tile * 85)])
    sheet = write_sheet("sheet.png", variants[RANDOM.integers(len(variants), size=512**2)])
    peer = [*PYTHON, "tiles", sheet]
    versus("`tiles`, 4096² PNG", f"tiles --json {sheet}", "NumPy script", peer, count=lambda it: it["unique"]["all"])
    peer = [*PYTHON, "dupes", write_pictures("set", 1000, 2, 300)]
    versus("`dupes`, 1000 PNGs of 300²", "dupes --json set", "Pillow script", peer, rounds=3, count=lambda it: len(it["groups"]))
    peer = [*PYTHON, "similar", write_photos("photos", 1000, (1440, 960), 1)]
    job = "`dupes --similar`, 500 pairs of 1440×960 JPEGs"
    versus(job, "dupes --similar --json photos", "PDQ script", peer, rounds=2, count=lambda it: len(it["groups"]))


def scaling(job: str, arguments: str, small: str, large: str, rounds: int = 5) -> None:
    seconds = race(rounds, *(lambda path=path: run([GRIDSYM, *arguments.split(), path]) for path in (small, large)))
    row(job, seconds[1] * 1000, seconds[1] / seconds[0])


def main() -> None:
    heading("Job", "Peer", "Ours, ms", "Peer's time over ours")
    commands()
    heading("Job", "The larger, ms", "Over the smaller")
    for job, copies in (("few alike", 2), ("all alike", 10**6)):
        folders = (write_pictures(f"{count}-{copies}", count, copies, 64) for count in (1000, 10_000))
        scaling(f"`dupes`, 10,000 files over 1000, {job}", "dupes", *folders)
    folders = [write_photos(f"photos-{count}", count, (96, 96), 9) for count in (10_000, 100_000)]
    for folder, pairs in zip(folders, (1000, 10_000)):
        assert len(json.loads(run([GRIDSYM, "dupes", "--similar", "--json", folder], stdout=subprocess.PIPE))["groups"]) == pairs
    scaling("`dupes --similar`, 100,000 files over 10,000", "dupes --similar", *folders, rounds=2)
    sheets = (write_sheet(f"{side}.png", noise(side**2, 8, 8, levels=4) * 85) for side in (81, 256))
    scaling("`tiles --near 4`, 65,536 distinct tiles over 6561", "tiles --near 4", *sheets)
    dots = (noise(side**2, 8, 8, levels=4) * 85 * (noise(side**2, 8, 8) < 20) for side in (81, 256))
    sheets = (write_sheet(f"blank-{len(tiles)}.png", tiles) for tiles in dots)
    scaling("`tiles --near 2`, 65,536 nearly blank tiles over 6561", "tiles --near 2", *sheets)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        main()
