"""Copying, cutting and pasting tiles and share codes."""

from __future__ import annotations

from lolo.editor.clipboard import tiles_from, tiles_text
from lolo.editor.workspace import Workspace
from lolo.files.room.sources import is_share_code
from lolo.ui.editor.commands.files import FileCommands
from lolo.ui.toolkit.window import Window


class ClipboardCommands:
    def __init__(self, window: Window, workspace: Workspace, files: FileCommands) -> None:
        self.window, self.workspace, self.files = window, workspace, files

    def copy(self) -> None:
        if rows := self.workspace.toolbox.copy():
            self.window.copy(tiles_text(rows))
            self.window.toast(f"Copied {len(rows[0])} × {len(rows)} tiles.")
        else:
            self.files.share()

    def cut(self) -> None:
        if self.workspace.toolbox.selection:
            self.copy()
            self.workspace.toolbox.delete()

    def paste(self) -> None:
        text = self.window.paste()
        if text is None:
            return
        if is_share_code(text):
            self.files.open_code(text)
        elif rows := tiles_from(text):
            self.workspace.toolbox.paste(rows)
        else:
            self.window.toast("The clipboard holds neither tiles nor a share code.", warning=True)
