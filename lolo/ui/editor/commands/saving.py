"""Saving the draft, and the questions that keep work from being lost."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from lolo.editor import paths
from lolo.editor.document import Document, OverwriteError
from lolo.editor.problems import error_text, mistake_text, sentence
from lolo.editor.workspace import Workspace
from lolo.files.mistakes import FileError
from lolo.ui.toolkit.dialogs import TextQuestion
from lolo.ui.toolkit.window import Window

Then = Callable[[], object]


def _nothing() -> None:
    pass


class SaveCommands:
    def __init__(self, window: Window, workspace: Workspace) -> None:
        self.window, self.workspace = window, workspace

    @property
    def document(self) -> Document:
        return self.workspace.document

    def after_asking(self, then: Then) -> None:
        """Calls `then` once unsaved work is saved or given up. Every way out of a draft comes here."""

        def discard() -> None:
            self.workspace.abandon()
            then()

        if self.document.has_unsaved_work:
            text = f"{self.document.room.name or 'This room'} has changes that are not saved."
            answers = {"Save": lambda: self.save(then), "Discard": discard, "Cancel": None}
            self.window.ask("Save your changes?", text, answers)
        else:
            then()

    def save(self, then: Then = _nothing) -> None:
        path = self.document.path
        if path is None:
            self.save_as(then)
        elif self.document.has_unsaved_work and (misread := self.document.misread_tiles):
            text = f"{mistake_text(misread[0])}\nSaving writes floor wherever the map could not be read."
            answers = {"Save as…": lambda: self.save_as(then), "Save anyway": lambda: self._write(path, then)}
            self.window.ask("Lose what could not be read?", text, {**answers, "Cancel": None})
        else:
            self._write(path, then)

    def save_as(self, then: Then = _nothing, typed: str = "") -> None:
        folder = self.document.folder

        def named(name: str) -> None:
            try:
                path = paths.room_path(name, folder)
            except FileError as error:
                self.window.toast(sentence(error.mistakes[0].message), warning=True)
                self.save_as(then, name)
            else:
                self._write(path, then)

        text = f"A file name in {paths.short(folder)}, or a whole path."
        name = typed or paths.file_name(self.document.room.name, folder).removesuffix(".toml")
        self.window.push(TextQuestion(self.window, "Save as", named, text=text, value=name, verb="Save"))

    def _write(self, path: Path, then: Then, overwrite: bool = False) -> None:
        elsewhere = {"Save as…": lambda: self.save_as(then)}
        self.workspace.toolbox.deselect()
        try:
            self.document.save(path, overwrite=overwrite)
        except OverwriteError:
            why = (
                "has changed on disk since it was opened" if path == self.document.path else "already exists"
            )
            answers = {**elsewhere, "Replace it": lambda: self._write(path, then, True), "Cancel": None}
            self.window.ask("Replace the file?", f"{paths.short(path)} {why}.", answers)
        except (FileError, OSError) as error:
            self.window.sound("refuse")
            text = f"{error_text(error)}\nYour draft is still here."
            self.window.ask("Not saved", text, {**elsewhere, "Cancel": None})
        else:
            self.window.toast(f"Saved {paths.short(path)}")
            if self.workspace.solvability.solution_wins is False:
                self.window.toast(
                    "Its stored solution does not win, so lolo check will refuse it.", warning=True
                )
            then()
