"""This starts every changed program in Python. It reads which switches are on."""

from __future__ import annotations

import os
import sys
import types

# Standard input starts with N, how many switches are on, and those.
N, COUNT = int(os.read(0, 5)), int(os.read(0, 5))
ON = {int(os.read(0, 5)) for _ in range(COUNT)}


def run(text: str, names: dict[str, object]) -> None:
    # The pupil's globals must last to the end, or a file may not be written out.
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module).update(names)
    exec(compile(text, "pupil", "exec", dont_inherit=True), vars(module))


def run_edited(text: str, edits: dict[int, tuple[tuple[int, int, str], ...]]) -> None:
    """Each switch has some ranges of the text's bytes, with what takes their place."""
    splices = [splice for switch in ON for splice in edits.get(switch, ())]
    old, new, done = text.encode(), b"", 0
    for start, end, replacement in sorted(splices, key=lambda splice: splice[:2]):
        new += old[done:start] + replacement.encode()
        done = end
    # The last switch is for a program that takes many steps as it is.
    steps_left = 3_000_000 if 99_999 in ON else 30_000

    def step(frame, event, _):  # type: ignore[no-untyped-def]
        """Counts each line that runs, so that an edit which makes a loop endless costs little."""
        nonlocal steps_left
        steps_left -= 1
        if steps_left < 0:
            os._exit(1)
        return step if frame.f_code.co_filename == "pupil" else None

    sys.settrace(step)
    try:
        run((new + old[done:]).decode(), {})
    finally:
        sys.settrace(None)
