"""What every benchmark shares. Each other module here has `figures() -> Iterator[Figure]`."""

import subprocess
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    """One measured number. With `at_least` or `at_most` it is a target, met or missed."""

    what: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)


def best_seconds(*jobs: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each job's best time. They take turns, so that a busy spell on the machine costs them alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            began = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - began)
    return best


def command(arguments: Sequence[object]) -> Callable[[], object]:
    """A job that runs a program, which must succeed."""
    return lambda: subprocess.run([str(word) for word in arguments], check=True, capture_output=True)
