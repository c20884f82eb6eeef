"""This watches a program in Python, and can force what its comparisons give.

It follows switches.py, and mod.rs has the records and the switches. Statements, loops and
comparisons are known by the numbers of their nodes. A place is a statement with its loops.
"""

import itertools
import os
import sys
import time
import types
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from switches import ON, N, run

    Place = tuple[int, tuple[int, ...]]

SURVEY, STEPS, FIRST_TEST = 10000, 10001, 10002
DIFFERS = itertools.cycle(range(9000, 10000))
START = time.monotonic()

# Each call that is under way, with its place.
calls: list[tuple[int, Place]] = []
counts: dict[int, int] = {}
known: set[object] = set()


def record(mark: str, *parts: Iterable[int]) -> None:
    text = "|".join("".join(f" {number % 2**64:x}" for number in part) for part in parts)
    os.write(2, f"\x01{mark}{text}\n".encode())


def count_a_turn(loop: int) -> None:
    count = counts[loop] = counts.get(loop, 0) + 1
    if SURVEY in ON and count <= 11 and (loop, count) not in known:
        known.add((loop, count))
        record("T", [loop, count])


def again(loop: int, goes_on: object) -> object:
    """Stands around the condition of a `while`. A long loop that is harmless is over sooner."""
    count_a_turn(loop)
    if counts[loop] > 200 and time.monotonic() > START + 0.4:
        record("S", [loop])
        os._exit(1)
    if not goes_on:
        counts[loop] = 0
    return goes_on


def each(loop: int, items: Iterable[object]) -> Iterator[object]:
    counts[loop] = 0
    for item in items:
        count_a_turn(loop)
        yield item
    count_a_turn(loop)
    counts[loop] = 0


def call(node: int, place: Place, function: Callable[..., object]) -> Callable[..., object]:
    def watched(*arguments: object, **named: object) -> object:
        calls.append((node, place))
        try:
            return function(*arguments, **named)
        finally:
            calls.pop()

    return watched if isinstance(function, (types.FunctionType, types.MethodType)) else function


def numbers(value: Any) -> list[int]:
    """Two for each cell, then their form, since a list, a tuple and a string are never equal."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict):
        value = sorted(value.items())
    if isinstance(value, int):
        return [value, value >> 64, 0]
    if isinstance(value, str):
        return [*(part for it in value for part in (ord(it), 0)), len(value)]
    if isinstance(value, (list, tuple)):
        items = [numbers(item) or [0] for item in value]
        form = hash((isinstance(value, tuple), *(item.pop() for item in items)))
        # All rows get one width, or a line end would put the later ones out of step.
        items = [item + [0] * (-len(item) % 24) if len(item) > 2 else item for item in items]
        return [*(number for item in items for number in item), form]
    return []


def forced(comparison: int, place: Place, a: object, b: object, item: int) -> bool | None:
    """A test is a comparison, with the calls that led to it and the turn of each outer loop."""
    result = None
    if comparison in ON:
        path, hashed = [], 0
        for node, (statement, loops) in [*calls, (comparison + 10000 * item, place)]:
            turns = [counts.get(loop, 0) for loop in loops if loop not in ON]
            hashed = hash((hashed, node, *turns)) % 2**32
            path += [statement, hashed]
        if hashed not in known:
            known.add(hashed)
            record("K", [comparison, *path])
        result = any(FIRST_TEST + it % 89989 in ON for it in path[1::2]) and next(DIFFERS) not in ON
    if result or result is None and SURVEY in ON:
        record("C", [comparison, *numbers(a)], numbers(b))
    return result


def equal(comparison: int, place: Place, is_wanted: bool, a: Any, b: Any, item: int = 0) -> object:
    # The pupil's own class may do the comparing, in a call that this makes.
    real: Any = call(comparison + 10000 * item, place, lambda: a == b if is_wanted else a != b)()
    result = forced(comparison, place, a, b, item)
    # NumPy gives an array here, which must stay one.
    return real if result is None else real | True if result == is_wanted else real & False


def holds(comparison: int, place: Place, a: Any, items: Any) -> bool:
    """Stands for `a in items`, in which each item is a test of its own."""
    if not isinstance(items, (list, tuple, set, dict)):
        return a in items
    return any(equal(comparison, place, True, item, a, at) for at, item in enumerate(items))


def index(comparison: int, place: Place, items: Any, a: Any) -> Any:
    for at, item in enumerate(items if isinstance(items, (list, tuple)) else []):
        if equal(comparison, place, True, item, a, at):
            return at
    return ([] if comparison in ON else items).index(a)


def show(node: int, value: Any) -> None:
    def item(items: Any, at: int) -> Any:
        return items[at] if hasattr(items, "__len__") and at < len(items) else 0

    # An object of the pupil's own class stands for the list in it.
    value = next((it for it in getattr(value, "__dict__", {}).values() if type(it) is list), value)
    if type(value) is int:
        record("N", [node, value])
    elif isinstance(value, (list, tuple)) or hasattr(value, "ndim"):
        cells = [item(item(value, y), x) for y in range(N + 1) for x in range(N + 1)]
        record("G", [node, *(sum(numbers(cell)) for cell in cells)])


def run_watched(text: str, lines: dict[int, tuple[Place, tuple[tuple[int, str], ...]]]) -> None:
    """Each line has its statement, and the nodes in that which may hold a pattern or N."""
    running: dict[types.FrameType, int] = {}

    def step(mark: str, frame: types.FrameType, line: int) -> None:
        (statement, _), names = lines[line]
        record(mark, [statement])
        for node, name in names:
            try:
                show(node, eval(name, frame.f_globals, frame.f_locals))
            except Exception:
                continue

    def trace(frame: types.FrameType, event: str, returned: object) -> Any:
        name, line = frame.f_code.co_name, frame.f_lineno
        if frame.f_code.co_filename != "pupil" or name.endswith(("comp>", "expr>")):
            return None
        loops = [loop for _, place in calls for loop in place[1]]
        if event == "return" and frame in running:
            last = running.pop(frame)
            step("E", frame, last)
            show(lines[last][0][0], returned)
        elif event == "line" and line in lines and ON.isdisjoint([*loops, *lines[line][0][1]]):
            if frame in running and lines[running[frame]][0] != lines[line][0]:
                step("E", frame, running.pop(frame))
            if frame not in running:
                running[frame] = line
                step("B", frame, line)
        return trace

    sys.settrace(trace if STEPS in ON else None)
    helpers = [again, each, call, equal, index, holds]
    run(text, {f"gridsym_{it.__name__}": it for it in helpers})
