"""Going from a room to the map of its labyrinth, or starting a labyrinth with it."""

from __future__ import annotations

from functools import partial

from lolo.editor import edits, map_edits, paths
from lolo.editor.document import Document
from lolo.editor.map_document import MapDocument, start_labyrinth
from lolo.editor.recovery import Recovery
from lolo.editor.workspace import Workspace
from lolo.files.mistakes import FileError
from lolo.ui.editor.commands.files import FileCommands
from lolo.ui.editor.commands.saving import SaveCommands
from lolo.ui.editor.dialogs.folder_search import search_folder
from lolo.ui.editor.map.screen import MapScreen
from lolo.ui.editor.refusals import show_error
from lolo.ui.toolkit.dialogs import Answers, TextQuestion
from lolo.ui.toolkit.window import Window


class MapCommands:
    def __init__(
        self, window: Window, workspace: Workspace, files: FileCommands, saving: SaveCommands
    ) -> None:
        self.window, self.workspace = window, workspace
        self._files, self._saving = files, saving

    def open(self) -> None:
        document = self.workspace.document
        if document.path is None or (document.content is None and not document.has_unsaved_work):
            self._ask_for_name()
        else:
            self._saving.after_asking(self._read_map)  # the map shows the rooms as their files have them

    def _read_map(self) -> None:
        document = self.workspace.document
        if document.has_unsaved_work:  # it was discarded
            self.workspace.toolbox.change(document.saved)
        if document.path and document.content:
            read = partial(MapDocument, first=document.path)
            search_folder(self.window, paths.pack_folder(document.path), read, self._offer)

    def _offer(self, document: MapDocument) -> None:
        if document.saved:
            self.show(document)
            return
        text = f"This room is in no labyrinth. Join up the rooms of {paths.short(document.path.parent)}, "
        text += "or start a labyrinth in a new folder with a copy of this room."
        answers: Answers = {
            "New labyrinth…": self._ask_for_name,
            "Use this folder": partial(self.show, document),
        }
        self.window.ask("Make a labyrinth?", text, {**answers, "Cancel": None})

    def _ask_for_name(self) -> None:
        text = f"It starts with this room, in a new folder in {paths.short(paths.packs_folder())}."
        self.window.push(
            TextQuestion(
                self.window,
                "Name the labyrinth",
                self._start,
                text=text,
                value="My labyrinth",
                verb="Make it",
            )
        )

    def _start(self, name: str) -> None:
        room = self.workspace.room
        room = room._replace(name=room.name or "Gate")
        if room.rows == edits.blank().rows:
            room = room._replace(rows=map_edits.starter_room("").rows)
        try:
            document = Document.open(start_labyrinth(name, room, paths.packs_folder()))
        except (FileError, OSError) as error:
            show_error(self.window, "Not saved", error)
        else:
            self.workspace.abandon()  # the draft lives on in the labyrinth
            self.workspace.load(document)
            self._read_map()

    def show(self, document: MapDocument, recovery: Recovery | None = None) -> None:
        """A restored map brings its own `recovery`."""
        workspace = self.workspace
        workspace.pause()
        recovery = recovery or workspace.recovery.another()
        self.window.push(MapScreen(self.window, document, recovery, workspace, self._files.open))
