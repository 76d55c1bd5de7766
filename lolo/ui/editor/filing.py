"""The editor's dealings with files, and the questions that keep work from being lost."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from lolo.editor import places
from lolo.editor.document import Document, OverwriteError
from lolo.editor.packing import PackDocument
from lolo.editor.problems import complaint, misreading, sentence
from lolo.editor.recovery import Recovery, orphans
from lolo.files.mistakes import FileError
from lolo.files.pack.reading import built_in_folder
from lolo.files.room.share_code import room_from_code, share_code
from lolo.ui.editor.looking import look_in
from lolo.ui.editor.opening import OpenSheet
from lolo.ui.editor.pack import PackSheet
from lolo.ui.toolkit.dialogs import TextQuestion

if TYPE_CHECKING:
    from lolo.ui.editor.screen import EditorScreen

Then = Callable[[], object]


def _nothing() -> None:
    pass


class Filing:
    def __init__(self, editor: EditorScreen) -> None:
        self.editor = editor
        self.window = editor.window
        self._orphans: Iterator[tuple[Recovery, Document]] | None = orphans(
            places.drafts_folder(), self.window.profile.scribe
        )

    @property
    def document(self) -> Document:
        return self.editor.desk.document

    def _refuse(self, title: str, error: Exception) -> None:
        self.window.sound("refuse")
        self.window.ask(title, complaint(error), {"OK": None})

    def update(self, seconds: float) -> None:
        if self._orphans is not None:
            self._offer(next(self._orphans, None))
        elif self.editor.desk.file_changed(seconds):
            self._follow_file()

    # Ways out

    def _after_asking(self, then: Then) -> None:
        """Every way out of a draft passes through here."""

        def discard() -> None:
            self.editor.desk.abandon()
            then()

        if self.document.has_unsaved_work:
            text = f"{self.document.room.name or 'This room'} has changes that are not saved."
            answers = {"Save": lambda: self.save(then), "Discard": discard, "Cancel": None}
            self.window.ask("Save your changes?", text, answers)
        else:
            then()

    def leave(self) -> None:
        self._after_asking(lambda: self.window.pop("fade"))

    def may_close(self) -> bool:
        if not self.document.has_unsaved_work:
            return True
        self.window.pop_to(self.editor)
        self._after_asking(self.window.close)
        return False

    def new(self) -> None:
        self._after_asking(lambda: self.editor.take_up(Document.new()))

    # Opening

    def browse(self) -> None:
        sheet = OpenSheet(self.editor)
        self.window.push(sheet)
        sheet.show(sheet.folder, or_else=built_in_folder())

    def open(self, path: Path) -> None:
        def load() -> Document | None:
            try:
                return Document.open(path)
            except FileError as error:
                self._refuse("Cannot open it", error)
                return None

        def take_up() -> None:
            if document := load():  # afresh, since the question may have ended in saving this very file
                self.editor.take_up(document)
                if document.path is None:
                    self.window.toast("This is a copy of the built-in room. Save it to keep it.")

        if load():
            self._after_asking(take_up)

    def paste_code(self) -> None:
        if (copied := self.window.paste()) is not None:
            self.open_code(copied)

    def open_code(self, code: str) -> None:
        try:
            room = room_from_code(code)
        except FileError as error:
            self._refuse("Cannot open the copied code", error)
        else:
            self._after_asking(lambda: self.editor.take_up(Document.copy_of(room)))

    def share(self) -> None:
        desk = self.editor.desk
        if desk.obstacle:
            self.window.toast(f"Only a finished room can be shared. {desk.obstacle}", warning=True)
            return
        try:
            code = share_code(desk.room_to_share)
        except FileError as error:
            self._refuse("Cannot make a code", error)
        else:
            self.window.copy(code)
            self.window.toast(f"The room's share code is on the clipboard: {len(code):,} characters.")

    def order_pack(self) -> None:
        folder = places.pack_folder(self.document.path) if self.document.path else places.rooms_folder()
        if not folder.is_dir():
            self.window.toast("Save a room first: a pack is a folder of rooms.", warning=True)
            return
        look_in(
            self.window, folder, PackDocument, lambda pack: self.window.push(PackSheet(self.editor, pack))
        )

    # Saving

    def save(self, then: Then = _nothing) -> None:
        path = self.document.path
        if path is None:
            self.save_as(then)
        elif self.document.has_unsaved_work and (misread := self.document.misread_tiles):
            text = f"{misreading(misread[0])}\nSaving writes floor wherever the map could not be read."
            answers = {"Save as…": lambda: self.save_as(then), "Save anyway": lambda: self._write(path, then)}
            self.window.ask("Lose what could not be read?", text, {**answers, "Cancel": None})
        else:
            self._write(path, then)

    def save_as(self, then: Then = _nothing, typed: str = "") -> None:
        folder = self.document.folder

        def named(name: str) -> None:
            try:
                path = places.room_path(name, folder)
            except FileError as error:
                self.window.toast(sentence(error.mistakes[0].message), warning=True)
                self.save_as(then, name)
            else:
                self._write(path, then)

        text = f"A file name in {places.short(folder)}, or a whole path."
        name = typed or places.file_name(self.document.room.name, folder).removesuffix(".toml")
        self.window.push(TextQuestion(self.window, "Save as", named, text=text, value=name, verb="Save"))

    def _write(self, path: Path, then: Then, overwrite: bool = False) -> None:
        elsewhere = {"Save as…": lambda: self.save_as(then)}
        self.editor.bench.let_go()
        try:
            self.document.save(path, overwrite=overwrite)
        except OverwriteError:
            why = (
                "has changed on disk since it was opened" if path == self.document.path else "already exists"
            )
            answers = {**elsewhere, "Replace it": lambda: self._write(path, then, True), "Cancel": None}
            self.window.ask("Replace the file?", f"{places.short(path)} {why}.", answers)
        except (FileError, OSError) as error:
            self.window.sound("refuse")
            text = f"{complaint(error)}\nYour draft is still here."
            self.window.ask("Not saved", text, {**elsewhere, "Cancel": None})
        else:
            self.window.toast(f"Saved {places.short(path)}")
            if self.editor.desk.verdict.solution_wins is False:
                self.window.toast(
                    "Its stored solution does not win, so lolo check will refuse it.", warning=True
                )
            then()

    # Changes from outside

    def _follow_file(self) -> None:
        try:
            clash = self.document.clashes_with_file()
        except FileError:
            clash = False
        if clash:
            text = "Another program has changed the room's file, and you have unsaved changes here. "
            text += "If you load the file, Ctrl+Z brings yours back."
            self.window.ask("The file has changed", text, {"Load the file": self._reload, "Keep mine": None})
        else:
            self._reload()

    def _reload(self) -> None:
        self.editor.bench.let_go()
        try:
            self.document.reload()
        except FileError as error:
            self.window.toast(f"The file has changed, but cannot be read. {complaint(error)}", warning=True)
        else:
            self.window.toast("Loaded the changes to the file.")

    def _offer(self, orphan: tuple[Recovery, Document] | None) -> None:
        if orphan is None:
            self._orphans = None
            return
        recovery, document = orphan

        def restore() -> None:
            self._orphans = None  # any others wait for the next time
            self.editor.take_up(document, recovery)

        where = f" ({places.short(document.path)})" if document.path else ""
        text = f"The editor ended with unsaved changes to {document.room.name or 'an untitled room'}{where}."
        answers = {"Restore": restore, "Discard": recovery.discard, "Later": recovery.leave}
        self.window.ask("Restore your draft?", text, answers)
