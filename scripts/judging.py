"""Times `gridsym judge` on a sound solution in each language.

Run it from the project's root, after `cargo build --release`. For Java and Python, the peer is the
same solution judged as a command, which starts a process for every case.
"""

import json
import subprocess
import sys
import tempfile
from functools import partial

from timing import race

ROUNDS = 2
SOURCES = {
    "C": "tests/solutions/sound.c",
    "C++": "examples/p1205.cpp",
    "Pascal": "tests/solutions/sound.pas",
    "Rust": "examples/p1205.rs",
    "Java": "tests/solutions/Main.java",
    "Python": "tests/solutions/sound.py",
}


def judge(*arguments: str) -> None:
    command = ["target/release/gridsym", "judge", "--json", *arguments]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert (result["verdict"], result["warnings"]) == ("accepted", []), result


def main() -> None:
    with tempfile.TemporaryDirectory() as classes:
        subprocess.run(["javac", "-d", classes, SOURCES["Java"]], check=True)
        quick_start = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
        peers = {
            "Java": ["java", *quick_start, "-DONLINE_JUDGE", "-cp", classes, "Main"],
            "Python": [sys.executable, SOURCES["Python"]],
        }
        print("| Solution | Seconds | Times as fast as a process for each case |\n|---|---|---|")
        for language, source in SOURCES.items():
            runners = [partial(judge, source)]
            if language in peers:
                runners.append(partial(judge, "--", *peers[language]))
            ours, *theirs = race(ROUNDS, *runners)
            ratio = "".join(f"{seconds / ours:.1f}" for seconds in theirs)
            print(f"| {language} | {ours:.1f} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
