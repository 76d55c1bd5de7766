"""Runs one search at a time in another process, so that the window never waits for it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from ctypes import c_int64
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from lolo.solver.search import budget

_Job = tuple[int, Callable[..., object], tuple[object, ...]]


class Background:
    """Functions, arguments and results must pickle. Nothing blocks; the worker starts on first use."""

    def __init__(self) -> None:
        # Forking would copy the window's OpenGL context and threads.
        self._context = multiprocessing.get_context("spawn")
        self._wanted: c_int64 | None = None
        self._number = 0
        self._busy = False
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._results: SimpleQueue[tuple[int, object]] = SimpleQueue()
        self._courier: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        return self._busy

    def warm_up(self) -> None:
        """Start the worker now, so that the first answer comes sooner."""
        if self._courier is None:
            self._courier = threading.Thread(target=self._carry, args=(self._jobs,), daemon=True)
            self._courier.start()

    def start(self, function: Callable[..., object], *arguments: object) -> None:
        """Replace any job that is running."""
        self.cancel()
        self.warm_up()
        self._busy = True
        self._jobs.put((self._number, function, arguments))

    def poll(self) -> Any:
        """The job's result, once; None until then. What the job raised is raised here."""
        while not self._results.empty():
            number, result = self._results.get()
            if number == self._number:
                self._busy = False
                if isinstance(result, Exception):
                    raise result
                return result
        return None

    def cancel(self) -> None:
        self._number += 1
        self._busy = False
        if self._wanted is not None:
            self._wanted.value = self._number

    def close(self) -> None:
        self.cancel()
        self._jobs.put(None)
        self._jobs = SimpleQueue()
        self._courier = None

    def _carry(self, jobs: "SimpleQueue[_Job | None]") -> None:
        """All that could block: starting the worker, and talking to it."""
        wanted = self._wanted = self._context.RawValue(c_int64, self._number)
        ours = self._spawn(wanted)
        while (job := jobs.get()) is not None:
            wanted.value = self._number
            if job[0] == self._number:
                try:
                    ours.send(job)
                    self._results.put(ours.recv())
                except (EOFError, OSError):
                    # The worker was killed: this job is dropped, and the next gets a new worker.
                    self._busy = self._busy and job[0] != self._number
                    if threading.main_thread().is_alive():
                        ours = self._spawn(wanted)
        ours.close()

    def _spawn(self, wanted: c_int64) -> Any:  # a pipe's class differs between systems
        ours, theirs = self._context.Pipe()
        self._context.Process(target=_work, args=(theirs, wanted), daemon=True).start()
        theirs.close()
        return ours


class _Cancelled(Exception):
    pass


def _work(pipe: Connection, wanted: c_int64) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the game to handle
    if sys.platform != "win32":
        os.nice(19)
    number = 0
    parent = multiprocessing.parent_process()

    def stop_if_unwanted() -> None:
        if wanted.value != number or (parent is not None and not parent.is_alive()):
            raise _Cancelled

    budget.WATCHERS.append(stop_if_unwanted)
    try:
        while True:
            number, function, arguments = pipe.recv()
            try:
                result = function(*arguments)
            except Exception as error:
                result = error
            pipe.send((number, result))
    except (EOFError, OSError):
        return  # the game has closed
