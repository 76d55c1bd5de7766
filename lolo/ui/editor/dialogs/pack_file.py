"""The base of the screens that edit a pack.toml: saving it, and never losing unsaved work."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import is_not
from typing import Generic, TypeVar

from lolo.editor import paths
from lolo.editor.document import OverwriteError
from lolo.editor.map_document import MapDocument
from lolo.editor.pack_document import PackDocument
from lolo.editor.recovery import Recovery
from lolo.files.mistakes import FileError
from lolo.ui.editor.dialogs.base import Dialog
from lolo.ui.editor.refusals import show_error
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.dialogs import Answers
from lolo.ui.toolkit.widgets import Button
from lolo.ui.toolkit.window import Window

D = TypeVar("D", bound=PackDocument | MapDocument)


class PackFileDialog(Dialog, Generic[D]):
    subject = "pack"
    """What its questions call the thing that is being edited."""

    def __init__(self, window: Window, document: D, recovery: Recovery, width: int, height: int) -> None:
        super().__init__(window, "", width, height)
        self.document, self._recovery = document, recovery
        self.keys: dict[str, Callable[[], object]] = {}
        self._kept: tuple[object, object] | None = None

    def add_command(self, label: str, key: str, do: Callable[[], object], box: Box, tip: str = "") -> Button:
        """A button, and a key that does the same."""
        self.keys[key] = do
        return self.add(Button(label, do, box, key=key, tooltip=tip, focusable=False))

    def on_key(self, key: Key) -> bool:
        if do := self.keys.get(key.chord):
            do()
        return do is not None or super().on_key(key)

    def on_saved(self) -> None:
        """The file has just been written."""

    def save(self, then: Callable[[], object] | None = None, overwrite: bool = False) -> None:
        path = paths.short(self.document.path)
        try:
            self.document.save(overwrite=overwrite)
        except OverwriteError as changed:
            answers = {"Replace it": partial(self.save, then, True), "Cancel": None}
            text = f"{paths.short(changed.args[0])} has changed on disk since it was opened."
            self.window.ask("Replace the file?", text, answers)
        except (FileError, OSError) as error:
            show_error(self.window, "Not saved", error)
        else:
            self.on_saved()
            self.window.toast(f"Saved {path}")
            if then:
                then()

    def leave(self, then: Callable[[], object] | None = None) -> None:
        def go() -> None:
            self._recovery.discard()
            self.window.pop()
            if then:
                then()

        if self.document.has_unsaved_work:
            answers: Answers = {"Save": partial(self.save, go), "Discard": go, "Cancel": None}
            self.window.ask(
                f"Save the {self.subject}?",
                f"{self.document.undo_stack.now.name} has changes that are not saved.",
                answers,
            )
        else:
            go()

    def on_back(self) -> None:
        self.leave()

    def may_close(self) -> bool:
        if not self.document.has_unsaved_work:
            return True
        self.window.pop_to(self)
        self.leave(self.window.on_close)
        return False

    def update_in_background(self, seconds: float) -> None:
        version = self.document.undo_stack.now, self.document.content
        if self._kept is None or any(map(is_not, version, self._kept)):
            self._kept = version
            self._recovery.keep(self.document)

    def on_remove(self) -> None:
        self._recovery.leave()

    def on_crash(self) -> str | None:
        self._recovery.keep(self.document)
        self._recovery.leave()
        safe = f"Your changes to the {self.subject} are safe: the editor will offer them back next time."
        return safe if self.document.has_unsaved_work else None
