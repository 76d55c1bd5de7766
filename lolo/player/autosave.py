"""Writes saves on a thread of its own, so that a slow or full disk never holds up a frame."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from pathlib import Path

from lolo.files.text import reason

RETRY_SECONDS = 3.0

Job = Callable[[], object]


class Autosaver:
    """Keeps the newest write for each file, and retries it until it works. `tell` informs the player."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._jobs: dict[Path, tuple[float, Job]] = {}  # each with the time at which it is due
        self._failing: set[Path] = set()
        self._changed = threading.Condition()
        self._writing = threading.Lock()
        self._thread: threading.Thread | None = None

    def submit(self, path: Path, job: Job, within: float = 0.0) -> None:
        """Have a file written `within` so many seconds, by the last job given for it."""
        with self._changed:
            due = time.monotonic() + (RETRY_SECONDS if path in self._failing else within)
            sooner = path not in self._jobs or due < self._jobs[path][0]
            self._jobs[path] = (due if sooner else self._jobs[path][0], job)
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="autosaver", daemon=True)
                self._thread.start()
            elif sooner:
                self._changed.notify()

    def flush(self) -> bool:
        """Write everything now, and say whether all is saved."""
        self._write(float("inf"))
        return not self._failing

    def _run(self) -> None:
        while True:
            with self._changed:
                if not self._jobs:
                    self._thread = None
                    return
                self._changed.wait(min(due for due, _ in self._jobs.values()) - time.monotonic())
            self._write(time.monotonic())

    def _write(self, due_by: float) -> None:
        with self._writing:
            with self._changed:
                jobs = {
                    path: self._jobs.pop(path)[1] for path, (due, _) in [*self._jobs.items()] if due <= due_by
                }
            for path, job in jobs.items():
                try:
                    job()
                except Exception as error:  # whatever stops one file must not stop the others
                    self._failed(path, job, error)
                else:
                    self._succeeded(path)

    def _failed(self, path: Path, job: Job, error: Exception) -> None:
        if not self._failing:
            self._tell(f"Cannot save {path}: {reason(error).rstrip('.')}. Lolo keeps trying.")
        with self._changed:
            self._failing.add(path)
            self.submit(path, self._jobs.get(path, (0, job))[1])

    def _succeeded(self, path: Path) -> None:
        if path in self._failing:
            self._failing.remove(path)
            if not self._failing:
                self._tell("Saving works again, and everything is saved.")
