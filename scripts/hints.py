"""Measures `gridsym judge --fix`: how often it repairs, how long it takes, and whether it is right.

    python3 scripts/hints.py [SOURCE...]

Run it from the project's root, after `cargo build --release`. Without sources it takes the slips
of tests/solutions/repairs.json. Each repair is then built here, and run on random cases that are
not in the suite, against the answers of a solver that shares nothing with gridsym.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CASES = 2000
STANDARDS = ["c++14", "c++98", "c++20"]
Pattern = list[str]


def images(pattern: Pattern) -> list[tuple[int, Pattern]]:
    """Each of the eight moves, with its number."""
    moved = []
    mirrored = [row[::-1] for row in pattern]
    for numbers, image in ((6, 1, 2, 3), pattern), ((4, 5, 5, 5), mirrored):
        for number in numbers:
            moved.append((number, image))
            image = ["".join(column) for column in zip(*image[::-1], strict=True)]
    return moved


def random_case(dice: random.Random) -> tuple[str, int]:
    """Many have a symmetry, so that answers tie, and many miss a match by one cell."""
    size = dice.randint(1, 10)
    before = ["".join(dice.choices("@-", k=size)) for _ in range(size)]
    for _ in range(dice.randrange(3)):
        other = dice.choice(images(before))[1]
        before = ["".join(map(min, a, b)) for a, b in zip(before, other, strict=True)]
    after = list(dice.choice(images(before))[1])
    if dice.random() < 0.3:
        y, x = dice.randrange(size), dice.randrange(size)
        after[y] = after[y][:x] + ("@" if after[y][x] == "-" else "-") + after[y][x + 1 :]
    answer = min((number for number, image in images(before) if image == after), default=7)
    return "\n".join([str(size), *before, *after, ""]), answer


def new_cases(folder: Path) -> dict[str, int]:
    subprocess.run(["target/release/gridsym", "cases", folder / "suite"], check=True)
    known = {path.read_text() for path in (folder / "suite").glob("*.in")}
    dice, cases = random.Random(1), dict[str, int]()
    while len(cases) < CASES:
        text, answer = random_case(dice)
        if text not in known:
            cases[text] = answer
    return cases


def failures(source: Path, cases: dict[str, int]) -> int:
    command: list[str | Path] = [sys.executable, "-I", "-S", source]
    if source.suffix != ".py":
        command = [source.with_suffix("")]
        compiler, standards = ("gcc", ["c99"]) if source.suffix == ".c" else ("g++", STANDARDS)
        flags = ["-O2", "-DONLINE_JUDGE", str(source), "-o", str(command[0])]
        builds = ([compiler, f"-std={standard}", *flags] for standard in standards)
        assert any(subprocess.run(build, capture_output=True).returncode == 0 for build in builds)

    def fails(text: str) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "transform.in").write_text(text)
            done = subprocess.run(command, input=text, cwd=folder, capture_output=True, text=True)
            written = Path(folder, "transform.out")
            printed = written.read_text() if written.exists() else done.stdout
        return done.returncode != 0 or printed.rstrip() != str(cases[text])

    with ThreadPoolExecutor(2) as pool:
        return sum(pool.map(fails, cases))


def own_slips(folder: Path) -> list[Path]:
    paths = []
    for slip in json.loads(Path("tests/solutions/repairs.json").read_text()):
        text = Path(slip["of"]).read_text()
        for old, new in slip["edits"]:
            text = text.replace(old, new)
        paths.append(folder / (slip["name"] + Path(slip["of"]).suffix))
        paths[-1].write_text(text)
    return paths


def timed_judging(*arguments: str | Path) -> tuple[float, bytes]:
    start = time.perf_counter()
    command = ["target/release/gridsym", "judge", "--json", *arguments]
    output = subprocess.run(command, capture_output=True).stdout
    return time.perf_counter() - start, output


def main(folder: Path) -> None:
    cases, totals, searches, repaired = new_cases(folder), [], [], 0
    tried: dict[bytes, int] = {}
    print("| Source | Lines | Edits | Seconds | Of which the search | Random cases failed |")
    print("|---|---|---|---|---|---|")
    for number, path in enumerate(list(map(Path, sys.argv[1:])) or own_slips(folder)):
        fixed = folder / f"fixed{number}{path.suffix}"
        total, output = timed_judging("--fix", "-o", fixed, path)
        totals.append(total)
        searches.append(total - timed_judging(path)[0])
        result, edits, failed = json.loads(output), "", ""
        if result["repair"]:
            repaired += 1
            if fixed.read_bytes() not in tried:
                tried[fixed.read_bytes()] = failures(fixed, cases)
            edits, failed = result["repair"]["edits"], str(tried[fixed.read_bytes()])
        times = f"{total:.1f} | {searches[-1]:.1f}"
        print(f"| {path.name} | {result['lines']} | {edits} | {times} | {failed} |", flush=True)
    print(f"\n{repaired} of {len(totals)} were repaired.")
    for name, seconds in ("whole command", totals), ("search", searches):
        print(f"The {name}: median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s.")
    assert not any(tried.values()), "a repair is wrong"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
