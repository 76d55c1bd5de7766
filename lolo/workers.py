"""Worker processes: the one way that Lolo runs a function on another core.

A worker is a plain subprocess, since `multiprocessing` would either fork the window's threads or run a
caller's unguarded script again. Jobs reach it through a pipe. The system closes that pipe when the parent
ends, however it ends, and the worker then exits.
"""

from __future__ import annotations

import atexit
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing, suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any, NoReturn, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_START = "import sys; sys.path[:] = sys.argv[1:]; from lolo.workers import _serve; _serve()"
_CANCEL = b""  # sent in place of a job
_LARGEST_BATCH = 32
_SECONDS_BETWEEN_LOOKS = 0.1  # on Windows, Ctrl-C does not end a wait


class WorkerLost(Exception):
    """The worker could not start, or ended before it answered."""


class Cancelled(Exception):
    """The job was cancelled."""


class Worker:
    """A process that runs jobs in turn. Functions, arguments and results must pickle."""

    def __init__(self) -> None:
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._unanswered: deque[Future[Any]] = deque()
        self._lock = Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self.alive = False
        paths = [path for path in sys.path if isinstance(path, str)]  # imports ignore the rest too
        with suppress(OSError):
            self._process = subprocess.Popen(
                [sys.executable or "", "-P", "-c", _START, *paths],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        if self._process is not None:
            self.alive = True
            atexit.register(self.close)
            Thread(target=self._send, args=(self._process.stdin,), daemon=True).start()
            Thread(target=self._receive, args=(self._process.stdout,), daemon=True).start()

    def submit(self, function: Callable[..., _Result], *arguments: object) -> Future[_Result]:
        """Never waits. The future gives what the function returns or raises, or else WorkerLost."""
        job = pickle.dumps((function, arguments))
        future: Future[_Result] = Future()
        with self._lock:
            if self.alive:
                self._unanswered.append(future)
                self._outbox.put(job)
            else:
                future.set_exception(WorkerLost())
        return future

    def cancel(self) -> None:
        """Skip the jobs that are waiting, and stop the running one when it calls `stop_if_cancelled`."""
        self._outbox.put(_CANCEL)

    def close(self) -> None:
        """End the process now, whatever it is doing."""
        atexit.unregister(self.close)
        if self._process is not None:
            self._process.kill()
            self._process.wait()

    def _send(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (message := self._outbox.get()) is not None:
                pickle.dump(message, pipe)
                pipe.flush()

    def _receive(self, pipe: IO[bytes]) -> None:
        with suppress(Exception), pipe:  # a reply that is cut short can raise nearly anything
            while True:
                result, error = pickle.load(pipe)
                if error is None:
                    self._unanswered.popleft().set_result(result)
                else:
                    self._unanswered.popleft().set_exception(error)
        with self._lock:
            self.alive = False
        self._outbox.put(None)
        self.close()
        while self._unanswered:
            self._unanswered.popleft().set_exception(WorkerLost())


def parallel_map(
    function: Callable[[_Item], _Result], items: Sequence[_Item], processes: int
) -> Generator[_Result, None, None]:
    """The result for each item, in order. What a lost worker leaves undone is done in this process."""
    size = min(len(items) // (8 * processes) + 1, _LARGEST_BATCH)
    waiting = deque(items[first : first + size] for first in range(0, len(items), size))
    begun: deque[tuple[Sequence[_Item], Future[list[_Result]]]] = deque()
    busy: dict[Future[list[_Result]], Worker] = {}
    with ExitStack() as stack:
        idle = [stack.enter_context(closing(Worker())) for _ in range(min(processes, len(waiting)))]
        while waiting or begun:
            while idle and waiting:
                worker, batch = idle.pop(), waiting.popleft()
                future = worker.submit(_map, function, batch)
                busy[future] = worker
                begun.append((batch, future))
            idle += [busy.pop(done) for done in wait(busy, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done]
            while begun and begun[0][1].done():
                batch, future = begun.popleft()
                lost = isinstance(future.exception(), WorkerLost)
                yield from map(function, batch) if lost else future.result()


def _map(function: Callable[[_Item], _Result], items: Sequence[_Item]) -> list[_Result]:
    return [function(item) for item in items]


# The rest runs in the worker.

_cancels_heard = 0
_cancels_before_job = 0


def stop_if_cancelled() -> None:
    """For a long job to call now and then. Raises Cancelled."""
    if _cancels_heard != _cancels_before_job:
        raise Cancelled


def _serve() -> NoReturn:
    global _cancels_before_job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # a job that prints or reads must not touch the pipes
        os.dup2(nowhere, stream)
    jobs: SimpleQueue[tuple[int, bytes]] = SimpleQueue()
    Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    while True:
        _cancels_before_job, job = jobs.get()
        try:
            stop_if_cancelled()
            function, arguments = pickle.loads(job)
            reply = pickle.dumps((function(*arguments), None))
        except Exception as error:
            reply = pickle.dumps((None, error))
        replies.write(reply)
        replies.flush()


def _listen(requests: IO[bytes], jobs: SimpleQueue[tuple[int, bytes]]) -> NoReturn:
    """Takes in jobs until the parent has gone. A compiled job lets it run by calling plain Python."""
    global _cancels_heard
    try:
        while True:
            if (message := pickle.load(requests)) == _CANCEL:
                _cancels_heard += 1
            else:
                jobs.put((_cancels_heard, message))
    finally:
        os._exit(0)
