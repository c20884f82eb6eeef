"""The stopwatch of the benchmarks in this folder."""

from collections.abc import Callable
from time import perf_counter


def race(rounds: int, *runners: Callable[[], object]) -> list[float]:
    """The best time of each, in seconds. They take turns, so a slow spell falls on all alike."""
    best = [float("inf")] * len(runners)
    for _ in range(rounds):
        for index, runner in enumerate(runners):
            start = perf_counter()
            runner()
            best[index] = min(best[index], perf_counter() - start)
    return best
