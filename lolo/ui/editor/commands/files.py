"""Starting, opening, sharing and leaving a room, and opening its pack."""

from __future__ import annotations

from pathlib import Path

from lolo.editor import paths
from lolo.editor.document import Document
from lolo.editor.entrances import Side
from lolo.editor.pack_document import PackDocument
from lolo.editor.recovery import Recovery
from lolo.editor.workspace import Workspace
from lolo.files.built_in import built_in_folder
from lolo.files.mistakes import FileError
from lolo.files.room.share_code import room_from_code, share_code
from lolo.ui.editor.commands.saving import SaveCommands
from lolo.ui.editor.dialogs.folder_search import search_folder
from lolo.ui.editor.dialogs.open_room import OpenDialog
from lolo.ui.editor.dialogs.pack import PackDialog
from lolo.ui.editor.refusals import refuse, show_error
from lolo.ui.toolkit.window import Window


class FileCommands:
    def __init__(self, window: Window, workspace: Workspace, saving: SaveCommands) -> None:
        self.window, self.workspace = window, workspace
        self._after_asking = saving.after_asking

    @property
    def document(self) -> Document:
        return self.workspace.document

    def leave(self) -> None:
        self._after_asking(lambda: self.window.pop("fade"))

    def new(self) -> None:
        self._after_asking(lambda: self.workspace.load(Document.new()))

    def browse(self) -> None:
        dialog = OpenDialog(self.window, self.document.path, self.open)
        self.window.push(dialog)
        dialog.show(dialog.folder, or_else=built_in_folder())

    def open(self, path: Path, side: Side = None) -> None:
        """`side` is the entrance to choose."""

        def read() -> Document | None:
            try:
                return Document.open(path)
            except FileError as error:
                show_error(self.window, "Cannot open it", error)
                return None

        def load() -> None:
            if document := read():  # afresh, since the question may have ended in saving this very file
                self.workspace.load(document)
                self.workspace.choose(side)
                if document.path is None:
                    self.window.toast("This is a copy of the built-in room. Save it to keep it.")

        if read():
            self._after_asking(load)

    def paste_code(self) -> None:
        if (copied := self.window.paste()) is not None:
            self.open_code(copied)

    def open_code(self, code: str) -> None:
        try:
            room = room_from_code(code)
        except FileError as error:
            show_error(self.window, "Cannot open the copied code", error)
        else:
            self._after_asking(lambda: self.workspace.load(Document(room)))

    def share(self) -> None:
        workspace = self.workspace
        if why := next((problem.words for problem in workspace.problems if problem.stops_play), ""):
            refuse(self.window, f"Only a finished room can be shared. {why}")
            return
        try:
            code = share_code(workspace.room_to_share)
        except FileError as error:
            show_error(self.window, "Cannot make a code", error)
        else:
            self.window.copy(code)
            self.window.toast(f"The room's share code is on the clipboard: {len(code):,} characters.")

    def edit_pack(self) -> None:
        folder = paths.pack_folder(self.document.path) if self.document.path else paths.rooms_folder()
        if not folder.is_dir():
            refuse(self.window, "Save a room first: a pack is a folder of rooms.")
            return
        search_folder(self.window, folder, PackDocument, self.show_pack)

    def show_pack(self, pack: PackDocument, recovery: Recovery | None = None) -> None:
        """A restored pack brings its own `recovery`."""
        recovery = recovery or self.workspace.recovery.another()
        self.window.push(PackDialog(self.window, pack, recovery, self.document, self.open))
