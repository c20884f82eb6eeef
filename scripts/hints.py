"""Measures `gridsym judge --fix`: how often it gives an account and a repair, and how soon.

    python3 scripts/hints.py [SOURCE...]

Run it from the project's root, after `cargo build --release`. Without sources it takes the slips
of tests/solutions/repairs.json. Only reading tells whether a line or a repair is a teacher's.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def own_slips(folder: Path) -> list[Path]:
    paths = []
    for slip in json.loads(Path("tests/solutions/repairs.json").read_text()):
        text = Path(slip["of"]).read_text()
        for old, new in slip["edits"]:
            text = text.replace(old, new)
        paths.append(folder / (slip["name"] + Path(slip["of"]).suffix))
        paths[-1].write_text(text)
    return paths


def main(paths: list[Path]) -> None:
    seconds, accounts, repairs = [], 0, 0
    print("| Source | Tests in its account | Lines | Edits | Seconds |")
    print("|---|---|---|---|---|")
    for path in paths:
        start = time.perf_counter()
        command = ["target/release/gridsym", "judge", "--json", "--fix", str(path)]
        result = json.loads(subprocess.run(command, capture_output=True).stdout)
        seconds.append(time.perf_counter() - start)
        tests = len(result["account"] or [])
        edits = result["repair"]["edits"] if result["repair"] else 0
        accounts += tests > 0
        repairs += edits > 0
        print(f"| {path.name} | {tests} | {result['lines']} | {edits} | {seconds[-1]:.1f} |")
    print(f"\nOf {len(paths)}, {accounts} have an account, and {repairs} were repaired.")
    print(f"The median is {statistics.median(seconds):.1f} s, and the most {max(seconds):.1f} s.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(list(map(Path, sys.argv[1:])) or own_slips(Path(temporary)))
