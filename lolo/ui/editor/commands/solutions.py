"""Finding, watching and storing wins: the play-test, the solver's searches and the review."""

from __future__ import annotations

from collections.abc import Callable

from lolo.editor.workspace import Workspace
from lolo.files.mistakes import plural
from lolo.files.replay.reading import Replay
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.room import Room
from lolo.rules.state import run
from lolo.ui.editor.dialogs.review import ReviewDialog
from lolo.ui.editor.dialogs.shortest import ShortestDialog
from lolo.ui.editor.panels.entrances import entrance_name
from lolo.ui.platform.keys import Key
from lolo.ui.play.options import Callbacks, PauseMenu, Presentation
from lolo.ui.play.screen import PlayScreen
from lolo.ui.play.wins import keep_shared_win
from lolo.ui.toolkit.window import Window
from lolo.ui.watch.screen import WatchScreen


class PlayTest(PlayScreen):
    """Playing the draft. Rooms are immutable, so nothing that happens here can change it."""

    def __init__(self, window: Window, workspace: Workspace, after_win: Callable[[str], object]) -> None:
        super().__init__(
            window,
            workspace.room_to_play,
            presentation=Presentation(
                caption="Play-test · F5 goes back", theme=workspace.document.theme, music=None, teach=False
            ),
            callbacks=Callbacks(
                on_win=lambda actions: keep_shared_win(self.window, self.game.room, actions),
                on_leave=self._go_back,
            ),
            pause_menu=PauseMenu(leave="Back to the editor"),
        )
        self._after_win = after_win

    def _go_back(self) -> None:
        self.window.pop()
        if self.game.state.won:
            self._after_win(self.game.actions)

    def on_key(self, key: Key) -> bool:
        if key.chord == "f5" and not self.window.bindings.in_play(key.name):
            self._go_back()
            return True
        return super().on_key(key)


class SolutionCommands:
    def __init__(self, window: Window, workspace: Workspace) -> None:
        self.window, self.workspace = window, workspace

    def _refuse(self, why: str) -> None:
        self.window.sound("refuse")
        self.window.toast(why, warning=True)

    def _is_playable(self) -> bool:
        if self.workspace.why_unplayable:
            self._refuse(f"The room cannot be played yet. {self.workspace.why_unplayable}")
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
            self._refuse("The solver has no win to store.")

    def watch(self) -> None:
        solvability = self.workspace.solvability
        if solvability.status == "solved":
            self.show(solvability.moves)
        elif solvability.status == "unknown":
            self.workspace.solver.search_longer()
        elif solvability.attempt:
            self.watch_attempt()
        elif self._is_playable():
            self._refuse("There is no win to watch.")

    def watch_attempt(self) -> None:
        attempt = self.workspace.solvability.attempt
        if attempt and attempt.moves:
            self.show(attempt.moves)
        else:
            self._refuse(
                "The solver got nowhere from the start."
                if attempt
                else "There is no failed attempt to watch."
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
