"""Counts the instructions that the command runs on Arm, with NEON and without, beside tuned C++.

Run it from the project's root, as `scripts/with-arm python3 scripts/instructions.py`. qemu logs
each instruction of the program, and none of the kernel's. Every job is run at two sizes, and the
difference is divided by that of the sizes, so that starting up counts for nothing.
"""

import os
import random
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

TARGET = "aarch64-unknown-linux-gnu"
GRIDSYM = f"target/arm/{TARGET}/release/gridsym"
RANDOM = random.Random(1205)


class Job(NamedTuple):
    size: int
    given: bytes
    expected: bytes


def turned(rows: list[bytes]) -> list[bytes]:
    return [bytes(column) for column in zip(*reversed(rows), strict=True)]


def answers(before: list[bytes]) -> list[tuple[int, list[bytes]]]:
    """Each image of a pattern, with its answer code."""
    images = [(6, before), (4, [row[::-1] for row in before])]
    for code in (1, 2, 3):
        images += [(code, turned(images[-2][1])), (5, turned(images[-1][1]))]
    return images


def cases(sides: range, count: int) -> Job:
    """A pattern and any of its images. One case in four then has a cell changed."""
    given, expected = [], []
    for side in RANDOM.choices(sides, k=count):
        before = [bytes(RANDOM.choices(b"@-", k=side)) for _ in range(side)]
        images = answers(before)
        after = [bytearray(row) for row in RANDOM.choice(images)[1]]
        if RANDOM.randrange(4) == 0:
            RANDOM.choice(after)[RANDOM.randrange(side)] ^= ord("@") ^ ord("-")
        given.append(b"\n".join([b"%d" % side, *before, *after, b""]))
        codes = [code for code, image in images if image == list(map(bytes, after))]
        expected.append(b"%d\n" % min(codes, default=7))
    return Job(count, b"".join(given), b"".join(expected))


def picture(side: int) -> Job:
    rows = [RANDOM.randbytes(side) for _ in range(side)]
    header = b"P5\n%d %d\n255\n" % (side, side)
    return Job(side**2, header + b"".join(rows), header + b"".join(turned(rows)))


def count(command: list[str], job: Job, settings: dict[str, str]) -> int:
    # The option for this was renamed in qemu 8.1.
    settings = {**os.environ, **settings, "QEMU_SINGLESTEP": "1", "QEMU_ONE_INSN_PER_TB": "1"}
    with tempfile.NamedTemporaryFile() as given, tempfile.TemporaryFile() as written:
        given.write(job.given)
        given.seek(0)
        # gridsym opens the file, and the peer reads its standard input.
        command = ["qemu-aarch64", "-d", "exec,nochain", *command, given.name]
        with subprocess.Popen(
            command, stdin=given, stdout=written, stderr=subprocess.PIPE, env=settings
        ) as qemu:
            total = sum(line.startswith(b"Trace") for line in qemu.stderr or [])
        written.seek(0)
        assert qemu.returncode == 0 and written.read() == job.expected, command
    return total


def figure(instructions: float) -> str:
    return f"{instructions:.0f}" if instructions > 100 else f"{instructions:.2f}"


def row(name: str, arguments: str, peer: str | None, make: Callable[[int], Job], size: int) -> None:
    small, large = make(1), make(size)

    def each(command: list[str], **settings: str) -> float:
        more = count(command, large, settings) - count(command, small, settings)
        return more / (large.size - small.size)

    ours = [GRIDSYM, *arguments.split()]
    neon = each(ours)
    others = [each(ours, GRIDSYM_PORTABLE="1"), each([peer]) if peer else None]
    counts = [figure(it) if it else "–" for it in others]
    shares = [f"{neon / it:.2f}" if it else "–" for it in others]
    print("|", " | ".join([name, figure(neon), *counts, *shares]), "|", flush=True)


def main() -> None:
    build = ["cargo", "build", "--locked", "--release", "--target-dir", "target/arm"]
    subprocess.run([*build, "--target", TARGET], check=True)
    peer = str(Path(GRIDSYM).with_name("tuned"))
    compile_peer = ["aarch64-linux-gnu-g++", "-O2", "-DTUNED", "-o", peer, "scripts/peer.cpp"]
    subprocess.run(compile_peer, check=True)

    print("| Instructions | NEON | Portable | Tuned C++ | NEON over portable | NEON over C++ |")
    print("|---|---|---|---|---|---|")
    for words, sides in (("N = 10", range(10, 11)), ("N from 1 to 10", range(1, 11))):
        row(f"`solve`, for a case of {words}", "solve", peer, partial(cases, sides), 10_000)
    for side in (500, 2000):
        row(f"`apply rot90cw`, for a byte of {side}²", "apply rot90cw", None, picture, side)


if __name__ == "__main__":
    main()
