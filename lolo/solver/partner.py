"""A second process that tries other styles on a hard room.

It is a plain subprocess, since `multiprocessing` would run a caller's unguarded script again.
"""

import gc
import os
import pickle
import subprocess
import sys
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from time import monotonic

from lolo.rules.room import Room
from lolo.rules.state import run
from lolo.solver.portfolio import decide
from lolo.solver.search.budget import Budget, OutOfBudget

_SECONDS_ALONE = 0.5  # most rooms are solved by then
_SECONDS_BETWEEN_LOOKS = 0.02
_FIRST_SEED = 1_000_000


class PartnerWon(Exception):
    def __init__(self, actions: str, states: int) -> None:
        self.actions = actions
        self.states = states


class Partner:
    def __init__(self, room: Room, moves: str, seconds: float) -> None:
        self._job = (room, moves, seconds)
        self._next_look = monotonic() + _SECONDS_ALONE if (os.cpu_count() or 1) > 1 else float("inf")
        self._process: subprocess.Popen[bytes] | None = None
        self._cleanups = ExitStack()

    def heed(self) -> None:
        """Start it when it is time, and raise PartnerWon once it has a win."""
        if monotonic() < self._next_look:
            return
        self._next_look = monotonic() + _SECONDS_BETWEEN_LOOKS
        if self._process is None:
            self._start()
        elif self._process.poll() is not None:
            self._next_look = float("inf")
            if self._process.returncode == 0:
                self._answer.seek(0)
                actions, states = self._answer.read().decode().split()
                raise PartnerWon(actions, int(states))

    def _start(self) -> None:
        try:
            # Files, unlike pipes, never make either side wait.
            self._answer = self._cleanups.enter_context(TemporaryFile())  # noqa: SIM115
            with TemporaryFile() as job:
                pickle.dump(self._job, job)
                job.seek(0)
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__],
                    stdin=job,
                    stdout=self._answer,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                )
        except OSError:
            self._next_look = float("inf")  # the search is whole without it
            return
        self._cleanups.callback(self._process.wait)
        self._cleanups.callback(self._process.kill)

    def close(self) -> None:
        self._next_look = float("inf")
        self._cleanups.close()


def _work() -> int:
    room, moves, seconds = pickle.load(sys.stdin.buffer)
    began_under = os.getppid()

    def stop_if_orphaned(states: int) -> None:
        if os.getppid() != began_under:
            raise OutOfBudget

    gc.disable()
    budget = Budget(seconds, None, stop_if_orphaned)
    with suppress(OutOfBudget):
        if actions := decide(run(room, moves), budget, _FIRST_SEED)[0]:
            print(actions, budget.states)
            return 0
    return 1


if __name__ == "__main__":
    sys.exit(_work())
