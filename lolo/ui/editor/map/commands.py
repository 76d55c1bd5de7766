"""What is done with a whole labyrinth: play-testing, watching, reviewing and zipping it."""

from __future__ import annotations

from collections.abc import Callable

from lolo.editor.goal_solver import GoalSolver
from lolo.editor.map_document import MapDocument
from lolo.editor.workspace import Workspace
from lolo.files.replay.reading import Replay
from lolo.rules.moves import parse_moves
from lolo.ui.editor.dialogs.review import LabyrinthReviewDialog
from lolo.ui.editor.dialogs.save_zip import SaveZipDialog
from lolo.ui.editor.play_test import LabyrinthPlayTest
from lolo.ui.editor.refusals import refuse
from lolo.ui.toolkit.window import Window
from lolo.ui.watch.screen import WatchScreen


class LabyrinthCommands:
    def __init__(
        self,
        window: Window,
        workspace: Workspace,
        document: MapDocument,
        goal: GoalSolver,
        save_then: Callable[[Callable[[], object]], object],
    ) -> None:
        self.window, self.workspace, self.document = window, workspace, document
        self._goal, self._save_then = goal, save_then

    def _is_playable(self) -> bool:
        has_mistakes = self._goal.solvability.status == "unfinished"
        if has_mistakes:
            refuse(self.window, "Mend the map's mistakes first. Tab goes to each.")
        return not has_mistakes

    def play(self) -> None:
        if self._is_playable():
            self.workspace.pause()  # the game needs the processor, and so may its hints
            self._goal.pause()
            self.window.push(LabyrinthPlayTest(self.window, self.document))

    def watch(self) -> None:
        known, draft = self._goal.solvability, self.document.draft
        if known.status == "solved":
            replay = Replay(draft.labyrinth(), parse_moves(known.moves, has_lala=False, can_travel=True), {})
            self.window.push(WatchScreen(self.window, replay, self.document.theme_of(draft.map.start)))
        elif self._is_playable():
            refuse(self.window, "There is no win to watch.")

    def review(self) -> None:
        if self._is_playable():
            self._goal.pause()  # the review takes its worker
            labyrinth = self.document.draft.labyrinth()
            self.window.push(LabyrinthReviewDialog(self.window, self.workspace, labyrinth))

    def save_zip(self) -> None:
        def ask_where() -> None:
            self.window.push(SaveZipDialog(self.window, self.document.pack))

        if not self._is_playable():
            return
        if self.document.has_unsaved_work:
            answers = {"Save": lambda: self._save_then(ask_where), "Cancel": None}
            self.window.ask("Save the map first?", "The .zip is made from the saved files.", answers)
        else:
            ask_where()
