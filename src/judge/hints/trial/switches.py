"""This starts a trial in Python. It runs the solution with the edits that standard input names."""

import os as gridsym_os
import sys as gridsym_sys


def gridsym_say(mark: str, number: int) -> None:
    gridsym_os.write(2, f"\x01{mark}{number:05}".encode())


def gridsym_tell(flag: object) -> None:
    gridsym_say("F", bool(flag))


def gridsym_run(text: str, edits: "tuple[tuple[tuple[int, int, str], ...], ...]") -> None:
    """Each edit is some ranges of the text's bytes, with what takes their place."""
    # These are six switches of five digits each. 1 turns the trace on, and the edits start at 2.
    digits = gridsym_os.read(0, 30)
    switches = [int(digits[at : at + 5]) for at in range(0, 30, 5)]
    splices = [splice for switch in switches if switch > 1 for splice in edits[switch - 2]]
    old, new, done = text.encode(), b"", 0
    for start, end, replacement in sorted(splices, key=lambda splice: splice[:2]):
        new += old[done:start] + replacement.encode()
        done = end
    code = compile((new + old[done:]).decode(), "pupil", "exec")
    is_traced, has_run, steps = 1 in switches, set(), 0

    def step(frame, event, _):  # type: ignore[no-untyped-def]
        """Counts each line that runs, so that an edit which makes a loop endless costs little."""
        nonlocal steps
        if event == "call":
            return step if frame.f_code.co_filename == "pupil" else None
        steps += 1
        if steps > 60_000:
            gridsym_say("S", frame.f_lineno)
            raise SystemExit(1)
        if is_traced and event == "line" and frame.f_lineno not in has_run:
            has_run.add(frame.f_lineno)
            gridsym_say("L", frame.f_lineno)
        return step

    gridsym_sys.settrace(step)
    try:
        exec(code, globals())
    finally:
        gridsym_sys.settrace(None)
