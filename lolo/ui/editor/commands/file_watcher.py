"""What turns up on disk: changes to the open room's file, and drafts left by a crash."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from lolo.editor import paths
from lolo.editor.document import Document
from lolo.editor.map_document import MapDocument
from lolo.editor.pack_document import PackDocument
from lolo.editor.problems import error_text
from lolo.editor.recovery import Recovery, orphans
from lolo.editor.recovery_format import AnyDocument
from lolo.editor.workspace import Workspace
from lolo.files.mistakes import FileError
from lolo.ui.toolkit.window import Window


class FileWatcher:
    def __init__(
        self,
        window: Window,
        workspace: Workspace,
        show_pack: Callable[[PackDocument, Recovery], object],
        show_map: Callable[[MapDocument, Recovery], object],
    ) -> None:
        self._show_pack, self._show_map = show_pack, show_map
        self.window, self.workspace = window, workspace
        self._orphans: Iterator[tuple[Recovery, AnyDocument]] | None = orphans(
            paths.drafts_folder(), window.profile.autosaver
        )

    @property
    def document(self) -> Document:
        return self.workspace.document

    def update(self, seconds: float) -> None:
        if self._orphans is not None:
            self._offer(next(self._orphans, None))
        elif self.workspace.file_changed(seconds):
            self._follow_file()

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
        self.workspace.toolbox.deselect()
        try:
            self.document.reload()
        except FileError as error:
            self.window.toast(f"The file has changed, but cannot be read. {error_text(error)}", warning=True)
        else:
            self.window.toast("Loaded the changes to the file.")

    def _offer(self, orphan: tuple[Recovery, AnyDocument] | None) -> None:
        if orphan is None:
            self._orphans = None
            return
        recovery, document = orphan

        def restore() -> None:
            self._orphans = None  # any others wait for the next time
            if isinstance(document, PackDocument):
                self._show_pack(document, recovery)
            elif isinstance(document, MapDocument):
                self._show_map(document, recovery)
            else:
                self.workspace.load(document, recovery)

        name = document.undo_stack.now.name or "an untitled room"
        where = f" ({paths.short(document.path)})" if document.path else ""
        text = f"The editor ended with unsaved changes to {name}{where}."
        answers = {"Restore": restore, "Discard": recovery.discard, "Later": recovery.leave}
        self.window.ask("Restore your draft?", text, answers)
