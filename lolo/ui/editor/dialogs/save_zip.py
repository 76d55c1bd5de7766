"""Saving a pack as one .zip, with or without its solutions."""

from __future__ import annotations

from functools import partial
from os.path import lexists
from pathlib import Path

from lolo.editor import paths
from lolo.editor.problems import sentence
from lolo.files.mistakes import FileError, plural
from lolo.files.pack.model import Pack
from lolo.files.pack.zipping import save_zip
from lolo.ui.editor.dialogs.base import ROW, Dialog
from lolo.ui.editor.refusals import show_error
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.text_field import TextField
from lolo.ui.toolkit.widgets import Toggle
from lolo.ui.toolkit.window import Window


class SaveZipDialog(Dialog):
    def __init__(self, window: Window, pack: Pack, warning: str = "") -> None:
        super().__init__(window, "Save as one .zip", 440, 184)
        self._pack, self._warning = pack, warning
        self._folder = pack.folder.absolute().parent
        box = self.body._replace(y=self.body.y + 18, height=ROW)
        self._name = self.add(TextField(paths.file_stem(pack.name), box, on_enter=lambda _: self._save()))
        self._name.select_all()
        tip = "Hints follow a stored solution, and lolo check plays it. Anyone with the file can read it."
        self._solutions = self.add(
            Toggle("With the solutions", True, lambda _: None, box.moved(0, ROW + 6), tooltip=tip)
        )
        self.add_buttons({"Save the .zip": self._save})
        self.add_close("Cancel")

    def _save(self) -> None:
        try:
            path = paths.named_file(self._name.text, self._folder, ".zip")
        except FileError as error:
            self.window.toast(sentence(error.mistakes[0].message), warning=True)
            return
        if lexists(path):
            answers = {"Replace it": partial(self._write, path), "Cancel": None}
            self.window.ask("Replace the file?", f"{paths.short(path)} already exists.", answers)
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        try:
            save_zip(self._pack, path, self._solutions.value)
        except (FileError, OSError) as error:
            show_error(self.window, "Not saved", error)
        else:
            self.window.pop()
            self.window.toast(f"Saved {plural(len(self._pack.files), 'room')} as {paths.short(path)}")

    def draw_body(self, painter: Painter) -> None:
        body = self.body
        words = f"A file name in {paths.short(self._folder)}, or a whole path."
        painter.text(words, body.x, body.y + 1, fit=body.width)
        painter.text(self._warning, body.x, self._solutions.box.bottom + 8, "orange", fit=body.width)
