"""Tests the judge's suite: no wrong program that is one edit from a right one may pass it.

Run it from the project's root on Linux, after `cargo build --release`. It needs GCC and NumPy.
Each changed program that passes the suite is run on every case up to N = 3, and on larger ones.
The arguments, if there are any, choose among the right programs.
"""

import itertools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SOURCES = ["sound.c", "flags.c", "in_place.c", "fives.c"]
RANDOM_CASES_OF_A_SIZE = 20_000
TOKEN = re.compile(r'#include.*|/\*[\s\S]*?\*/|"[^"]*"|\w+|[<>=!]=|&&|\|\||\+\+|\S')
OPERATORS = [["<", "<=", ">", ">=", "==", "!="], ["&&", "||"], ["+", "-"], ["/", "%"], ["++", "--"]]
CELL = re.compile(r"(\w+)\[([^][]+)\]\[([^][]+)\]")
COMPARISON = re.compile(rf"({CELL.pattern}|cell) ?!= ?{CELL.pattern}")
# An index outside an array traps, since the judge would warn of it.
BUILD = (
    "gcc -O1 -w -Werror=implicit -fsanitize=bounds -fsanitize-undefined-trap-on-error"
    " -Dmain=solution -Dfopen=open_stream -xc - -c -o solution.o"
    " && objcopy --rename-section .bss=globals solution.o && gcc solution.o ../harness.o -o run"
)
Patterns = NDArray[np.bool_]


def images(patterns: Patterns) -> list[Patterns]:
    """All eight of each pattern, in the problem's order."""
    mirrored = patterns[:, :, ::-1]
    starts = [(patterns, [1, 2, 3]), (mirrored, [0, 1, 2, 3]), (patterns, [0])]
    return [np.rot90(start, -turn, axes=(1, 2)) for start, turns in starts for turn in turns]


def written(before: Patterns, after: Patterns) -> bytes:
    matches = [(image == after).all(axis=(1, 2)) for image in images(before)]
    answers = np.select(matches, [1, 2, 3, 4, 5, 5, 5, 6], 7)
    cells = np.where(np.concatenate([before, after], axis=1), ord("@"), ord("-"))
    lines = np.pad(cells, [(0, 0), (0, 0), (0, 1)], constant_values=ord("\n")).astype(np.uint8)
    size = before.shape[1]
    return b"".join(
        b"%d%d\n%b\0" % (answer, size, case.tobytes())
        for answer, case in zip(answers, lines, strict=True)
    )


def every_case(size: int) -> bytes:
    cells = np.array(list(itertools.product([False, True], repeat=2 * size * size)))
    pairs = cells.reshape(-1, 2, size, size)
    return written(pairs[:, 0], pairs[:, 1])


def random_cases(size: int) -> bytes:
    """Plain random patterns match nothing, so these have symmetries, and nearly match."""
    random, count = np.random.default_rng(size), RANDOM_CASES_OF_A_SIZE

    def moved(patterns: Patterns) -> Patterns:
        return np.stack(images(patterns))[random.integers(8, size=count), np.arange(count)]

    def changed(patterns: Patterns) -> Patterns:
        cells = random.choice([0, 0, 1, 2], size=(count, 1, 1))
        return np.asarray(patterns ^ (random.random(patterns.shape) < cells / size**2))

    before = random.random((count, size, size)) < random.random((count, 1, 1)) ** 2
    for _ in range(3):
        before = before | moved(before) & (random.random((count, 1, 1)) < 0.5)
    before ^= random.random((count, 1, 1)) < 0.5
    return written(changed(before), changed(moved(before)))


def other_cells(cell: str, counters: list[str], last: str) -> Iterator[str]:
    for row, column in itertools.permutations(counters):
        for subscripts in itertools.product([row, f"{last}-{row}"], [column, f"{last}-{column}"]):
            yield cell.split("[")[0] + "[{}][{}]".format(*subscripts)


def changes(text: str) -> Iterator[tuple[tuple[int, int], str]]:
    """Each is a part of the text, and what takes its place."""
    names = sorted(set(re.findall(r"\b[a-z]\w*(?= ?[=\[(])", text)) - {"if", "for", "while"})
    for token in TOKEN.finditer(text):
        word = token.group()
        others = next((group for group in [*OPERATORS, names] if word in group), [])
        if word.isdigit():
            others = [str(int(word) + step) for step in (-1, 1, 2)]
        elif word in names:
            others = [*others, f"({word}+1)", f"({word}-1)", f"{word}/2", f"({word}+1)/2"]
        yield from ((token.span(), other) for other in [*others, ""] if other != word)
    for statement in re.finditer(r"[^;{}\n]+;", text):
        yield statement.span(), ";"
        yield statement.span(), f"{{ {statement.group() * 2} }}"
    counters = ["x", "y"] if "last" in text else ["i", "j"]
    last = "last" if "last" in text else "n+1" if "=1;" in text else "n-1"
    for cell in CELL.finditer(text):
        yield from ((cell.span(), other) for other in other_cells(cell.group(), counters, last))
    for test in COMPARISON.finditer(text):
        left, right = test.group().split("!=")
        blends = [f"{left} != {other}" for other in other_cells(right, counters, last)]
        blends += [f"{other} != {right}" for other in other_cells(left, counters, last)]
        for blend, operator in itertools.product(blends, ["&&", "||"]):
            yield test.span(), f"({test.group()} {operator} {blend})"


def outcome(text: str, folder: Path) -> str:
    """It is one of three words, or else the case that the suite lacks."""
    with tempfile.TemporaryDirectory(dir=folder) as own:
        built = subprocess.run(BUILD, shell=True, cwd=own, input=text.encode(), capture_output=True)
        if built.returncode != 0:
            return "unbuilt"
        for cases in ["suite", "others"]:
            with (folder / cases).open("rb") as stdin:
                done = subprocess.run([f"{own}/run"], stdin=stdin, capture_output=True)
            if done.returncode != 0:
                return "caught" if cases == "suite" else done.stdout.decode() or "a crash"
    return "right"


def main() -> None:
    command = os.environ.get("GRIDSYM", "target/release/gridsym")
    wrong = 0
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        folder = Path(name)
        subprocess.run([command, "cases", folder / "cases"], check=True, capture_output=True)
        with (folder / "suite").open("wb") as suite:
            for path in sorted((folder / "cases").glob("*.in")):
                suite.write(path.with_suffix(".out").read_bytes()[:1] + path.read_bytes() + b"\0")
        others = [*map(every_case, range(1, 4)), *map(random_cases, range(4, 11))]
        (folder / "others").write_bytes(b"".join(others))
        subprocess.run(
            ["gcc", "-O2", "-c", "scripts/mutants.c", "-o", folder / "harness.o"], check=True
        )

        print("| Solution | Changes that build | Pass the suite | Of those, wrong |")
        print("|---|---|---|---|")
        for source in sys.argv[1:] or SOURCES:
            text = Path("tests/solutions", source).read_text()
            assert outcome(text, folder) == "right", source
            texts = sorted({text[:start] + new + text[end:] for (start, end), new in changes(text)})
            outcomes = list(pool.map(outcome, texts, itertools.repeat(folder)))
            missed = 0
            for changed, case in zip(texts, outcomes, strict=True):
                if case not in ("unbuilt", "caught", "right"):
                    missed += 1
                    lines = set(changed.splitlines()) - set(text.splitlines())
                    print(source, *lines, "fails on", *case.split(), file=sys.stderr)
            built, passed = len(texts) - outcomes.count("unbuilt"), outcomes.count("right") + missed
            print(f"| {source} | {built} | {passed} | {missed} |", flush=True)
            wrong += missed
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
