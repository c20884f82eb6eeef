"""Times `gridsym judge` on a sound solution in each language, and on a class.

Run it from the project's root, after `cargo build --release`. The peers are the same solution
under `--trust`; for Java and Python, the same as a command, which starts a process for every case;
and for the class, its pupils judged one by one.
"""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import race

ROUNDS = 5
SOURCES = {
    "C": "tests/solutions/sound.c",
    "C++": "examples/p1205.cpp",
    "Pascal": "tests/solutions/sound.pas",
    "Rust": "examples/p1205.rs",
    "Java": "tests/solutions/Main.java",
    "Python": "tests/solutions/sound.py",
}
# How many pupils make each change to the sound solution in C++, and the verdict that it gets.
CLASS = [
    (20, "", "", "accepted"),
    (5, "turns <= 3", "turns < 3", "wrong-answer"),
    (5, "b.cell[j][n - 1 - i]", "b.cell[n - 1 - j][i]", "wrong-answer"),
    (5, "if (same(a, b)) return 6;", "", "wrong-answer"),
    (3, "return 7;", "return 7", "compile-error"),
    (2, "cin >> n;", "cin >> n; while (n == 3) cin.clear();", "time-limit"),
]


def results(*arguments: str) -> list[dict[str, object]]:
    command = ["target/release/gridsym", "judge", "--json", *arguments]
    lines = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout.splitlines()
    return [json.loads(line) for line in lines]


def judge(*arguments: str) -> None:
    [result] = results(*arguments)
    assert (result["verdict"], result["warnings"]) == ("accepted", []), result


def time_each_language() -> None:
    with tempfile.TemporaryDirectory() as classes:
        subprocess.run(["javac", "-d", classes, SOURCES["Java"]], check=True)
        quick_start = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
        peers = {
            "Java": ["java", *quick_start, "-DONLINE_JUDGE", "-cp", classes, "Main"],
            "Python": [sys.executable, SOURCES["Python"]],
        }
        print("| Solution | Seconds | Time over `--trust` | Gain over a process for each case |")
        print("|---|---|---|---|")
        for language, source in SOURCES.items():
            ours, trusted = race(ROUNDS, partial(judge, source), partial(judge, "--trust", source))
            ratio = ""
            if language in peers:
                [theirs] = race(1, partial(judge, "--", *peers[language]))
                ratio = f"{theirs / ours:.1f}"
            print(f"| {language} | {ours:.1f} | {ours / trusted:.2f} | {ratio} |", flush=True)


def time_a_class() -> None:
    # Most pupils include the whole library, which is far slower to compile.
    sound = Path(SOURCES["C++"]).read_text().replace("<iostream>", "<bits/stdc++.h>")
    with tempfile.TemporaryDirectory() as folder:
        paths: list[str] = []
        verdicts: list[str] = []
        for count, old, new, verdict in CLASS:
            for _ in range(count):
                # This spreads each kind through the roll.
                paths.append(f"{folder}/{len(paths) * 7 % 40:02}.cpp")
                verdicts.append(verdict)
                Path(paths[-1]).write_text(sound.replace(old, new))
        together: list[dict[str, object]] = []
        alone: list[dict[str, object]] = []
        ours, theirs = race(
            1,
            lambda: together.extend(results(folder)),
            lambda: alone.extend(results(path)[0] | {"path": path} for path in paths),
        )
    assert [result["verdict"] for result in alone] == verdicts
    assert together == sorted(alone, key=lambda result: str(result["path"]))
    gain = theirs / ours
    print(f"\nA class of {len(paths)} takes {ours:.0f} s, {gain:.1f} times as fast as one by one.")


if __name__ == "__main__":
    time_each_language()
    time_a_class()
