"""Finding, watching and storing wins: the play-test, the solver's searches and the review."""

from __future__ import annotations

from lolo.editor.workspace import Workspace
from lolo.files.mistakes import plural
from lolo.files.replay.reading import Replay
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.room import Room
from lolo.rules.state import run
from lolo.ui.editor.dialogs.review import ReviewDialog
from lolo.ui.editor.dialogs.shortest import ShortestDialog
from lolo.ui.editor.panels.entrances import entrance_name
from lolo.ui.editor.play_test import PlayTest
from lolo.ui.editor.refusals import refuse
from lolo.ui.toolkit.window import Window
from lolo.ui.watch.screen import WatchScreen


class SolutionCommands:
    def __init__(self, window: Window, workspace: Workspace) -> None:
        self.window, self.workspace = window, workspace

    def _is_playable(self) -> bool:
        if self.workspace.why_unplayable:
            refuse(self.window, f"The room cannot be played yet. {self.workspace.why_unplayable}")
        return not self.workspace.why_unplayable

    def play(self) -> None:
        if self._is_playable():
            self.workspace.pause()  # the game needs the processor, and so may its hints
            self.window.push(PlayTest(self.window, self.workspace, self.offer))

    def offer(self, actions: str) -> None:
        """Asks whether to store a win that the designer has played."""
        workspace, moves = self.workspace, format_moves(actions)
        workspace.solver.note_win(moves)
        if moves == workspace.room_to_play.solution:
            return
        steps = run(workspace.room_to_play, moves).steps
        whence = f" from {entrance_name(workspace.side)}" if workspace.entrances else ""
        text = f"Store your win, of {plural(steps, 'step')}, as the room's solution{whence}?"
        if workspace.solvability.solution_wins:
            text += (
                f" It would replace one of {plural(workspace.solvability.steps, 'step')}, which also wins."
            )
        answers = {"Store it": lambda: workspace.store_solution(moves), "Not now": None}
        self.window.ask("You won", text, answers)

    def store(self) -> None:
        solvability = self.workspace.solvability
        if solvability.status == "solved":
            self.workspace.store_solution(solvability.moves)
        else:
            refuse(self.window, "The solver has no win to store.")

    def watch(self) -> None:
        solvability = self.workspace.solvability
        if solvability.status == "solved":
            self.show(solvability.moves)
        elif solvability.status == "unknown":
            self.workspace.solver.search_longer()
        elif solvability.attempt:
            self.watch_attempt()
        elif self._is_playable():
            refuse(self.window, "There is no win to watch.")

    def watch_attempt(self) -> None:
        attempt = self.workspace.solvability.attempt
        if attempt and attempt.moves:
            self.show(attempt.moves)
        else:
            refuse(
                self.window,
                "The solver got nowhere from the start."
                if attempt
                else "There is no failed attempt to watch.",
            )

    def show(self, moves: str, room: Room | None = None) -> None:
        """Plays moves in the draft, or in `room`. Only a win of the draft itself is offered for storing."""
        draft = self.workspace.room_to_play
        replay = Replay(room or draft, parse_moves(moves), {})
        after_win = self.offer if replay.room == draft else None
        self.window.push(WatchScreen(self.window, replay, self.workspace.document.theme, after_win=after_win))

    def shortest(self) -> None:
        if self._is_playable():
            self.window.push(ShortestDialog(self.window, self.workspace, self.show))

    def review(self) -> None:
        if self._is_playable():
            self.window.push(ReviewDialog(self.window, self.workspace, self.show))
