"""Playing a draft of a room or a labyrinth. Drafts are immutable, so play cannot change them."""

from __future__ import annotations

from collections.abc import Callable

from lolo.editor.map_document import MapDocument
from lolo.editor.workspace import Workspace
from lolo.files.pack.labyrinth_map import map_name
from lolo.ui.labyrinth.screen import JourneyScreen
from lolo.ui.platform.keys import Key
from lolo.ui.play.options import Callbacks, PauseMenu, Presentation
from lolo.ui.play.screen import PlayScreen
from lolo.ui.play.wins import keep_shared_win
from lolo.ui.toolkit.window import Window

_CAPTION = "Play-test · F5 goes back"
_PAUSE_MENU = PauseMenu(leave="Back to the editor")


def _presentation(theme: str) -> Presentation:
    return Presentation(caption=_CAPTION, theme=theme, music=None, teach=False)


def _goes_back(window: Window, key: Key) -> bool:
    return key.chord == "f5" and not window.bindings.in_play(key.name)


class PlayTest(PlayScreen):
    """The open room, from the chosen entrance."""

    def __init__(self, window: Window, workspace: Workspace, after_win: Callable[[str], object]) -> None:
        super().__init__(
            window,
            workspace.room_to_play,
            presentation=_presentation(workspace.document.theme),
            callbacks=Callbacks(
                on_win=lambda actions: keep_shared_win(self.window, self.game.room, actions),
                on_leave=self._go_back,
            ),
            pause_menu=_PAUSE_MENU,
        )
        self._after_win = after_win

    def _go_back(self) -> None:
        self.window.pop()
        if self.game.state.won:
            self._after_win(self.game.actions)

    def on_key(self, key: Key) -> bool:
        if _goes_back(self.window, key):
            self._go_back()
            return True
        return super().on_key(key)


class LabyrinthPlayTest(JourneyScreen):
    """The whole map, saved or not, from its start. It leaves the player's own progress alone."""

    def __init__(self, window: Window, document: MapDocument) -> None:
        looks = {map_name(file): _presentation(document.theme_of(file)) for file in document.draft.map.places}
        labyrinth = document.draft.labyrinth()
        super().__init__(
            window, labyrinth, presentation=looks[labyrinth.start], pause_menu=_PAUSE_MENU, looks=looks
        )
        window.toast(_CAPTION)  # a labyrinth's own caption counts its rooms

    def on_key(self, key: Key) -> bool:
        if _goes_back(self.window, key):
            self.window.pop()
            return True
        return super().on_key(key)
