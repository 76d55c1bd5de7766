"""Searching a folder on another thread, since it may be a whole home folder or a slow network drive."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Generic, TypeVar

from lolo.editor import paths
from lolo.files.mistakes import FileError
from lolo.ui.editor.refusals import show_error
from lolo.ui.toolkit.dialogs import Question
from lolo.ui.toolkit.painter import Painter

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

Found = TypeVar("Found")

_AT_ONCE = 0.008  # seconds, in which a usual folder is done
_UNSEEN = 0.2  # seconds before the question shows, so that it does not flash by


def search_folder(
    window: Window, folder: Path, search: Callable[[Path], Found], then: Callable[[Found], object]
) -> None:
    """Hands what `search` finds to `then`, unless it fails or the designer stops waiting."""
    found: Future[Found] = Future()

    def work() -> None:
        try:
            found.set_result(search(folder))
        except Exception as error:
            found.set_exception(error)

    Thread(target=work, daemon=True).start()  # an executor's thread would hold up the program's exit
    dialog = FolderSearch(window, folder, found, then)
    if wait([found], _AT_ONCE).done:
        dialog.finish()
    else:
        window.push(dialog)


class FolderSearch(Question, Generic[Found]):
    """Shown while a slow search runs, so that it can be cancelled."""

    def __init__(
        self, window: Window, folder: Path, found: Future[Found], then: Callable[[Found], object]
    ) -> None:
        super().__init__(window, "Looking for rooms…", paths.short(folder), {"Cancel": None})
        self._found, self._then = found, then
        self._waited = 0.0

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._found.done():
            self.window.pop()
            self.finish()

    def finish(self) -> None:
        try:
            found = self._found.result()
        except (FileError, OSError) as error:
            show_error(self.window, "Cannot open the folder", error)
        else:
            self._then(found)

    def draw(self, painter: Painter) -> None:
        if self._waited > _UNSEEN:
            super().draw(painter)
