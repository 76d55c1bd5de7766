"""Runs one search at a time in another process, so that the window never waits for it."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from lolo.solver import budget
from lolo.workers import Worker, WorkerLost, stop_if_cancelled


class Background:
    """Functions, arguments and results must pickle. Nothing blocks; the worker starts on first use."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._job: Future[object] | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def warm_up(self) -> None:
        """Start the worker now, so that the first answer comes sooner."""
        self._live_worker()

    def start(self, function: Callable[..., object], *arguments: object) -> None:
        """Replace any job that is running."""
        self.cancel()
        self._job = self._live_worker().submit(_search, function, *arguments)

    def poll(self) -> Any:
        """The job's result, once; None until then. What the job raised is raised here."""
        if self._job is None or not self._job.done():
            return None
        job, self._job = self._job, None
        try:
            return job.result()
        except WorkerLost:
            return None  # the system ended it: this job is dropped, and the next gets a new worker

    def cancel(self) -> None:
        if self._job is not None and self._worker is not None:
            self._worker.cancel()
        self._job = None

    def close(self) -> None:
        if self._worker is not None:
            self._worker.close()
        self._worker = self._job = None

    def _live_worker(self) -> Worker:
        if self._worker is None or not self._worker.alive:
            self._worker = Worker()
            self._worker.submit(_prepare)
        return self._worker


def _prepare() -> None:
    """In the worker: give way to the window, and let a search be cancelled."""
    if stop_if_cancelled not in budget.WATCHERS:
        budget.WATCHERS.append(stop_if_cancelled)
        if sys.platform != "win32":
            os.nice(19)


def _search(function: Callable[..., object], *arguments: object) -> object:
    _prepare()  # an early cancel may have skipped it
    return function(*arguments)
