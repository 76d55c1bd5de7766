"""Putting the draft to the test: playing it, watching a win, and the review."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.editor.desk import Desk
from lolo.files.mistakes import plural
from lolo.files.replay.reading import Replay
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.state import run
from lolo.ui.editor.review import ReviewSheet
from lolo.ui.platform.keys import Key
from lolo.ui.play.screen import PlayScreen
from lolo.ui.play.wins import keep_shared_win
from lolo.ui.watch.screen import WatchScreen

if TYPE_CHECKING:
    from lolo.ui.editor.screen import EditorScreen


class PlayTest(PlayScreen):
    """Rooms are values, so nothing that happens here can reach the draft."""

    def __init__(self, trials: Trials) -> None:
        super().__init__(
            trials.window,
            trials.desk.room_to_play,
            caption="Play-test · F5 goes back",
            theme=trials.desk.document.theme,
            music=None,
            on_win=lambda actions: keep_shared_win(self.window, self.game.room, actions),
            on_leave=self._go_back,
            leave="Back to the editor",
            teach=False,
        )
        self._trials = trials

    def _go_back(self) -> None:
        self.window.pop()
        if self.game.state.won:
            self._trials.offer(self.game.actions)

    def on_key(self, key: Key) -> bool:
        if key.chord == "f5" and not self.window.bindings.in_play(key.name):
            self._go_back()
            return True
        return super().on_key(key)


class Trials:
    def __init__(self, editor: EditorScreen) -> None:
        self.editor = editor
        self.window = editor.window

    @property
    def desk(self) -> Desk:
        return self.editor.desk

    def _refuse(self, why: str) -> None:
        self.window.sound("refuse")
        self.window.toast(why, warning=True)

    def _is_playable(self) -> bool:
        if self.desk.obstacle:
            self._refuse(f"The room cannot be played yet. {self.desk.obstacle}")
        return not self.desk.obstacle

    def play(self) -> None:
        if self._is_playable():
            self.desk.judge.rest()  # the game needs the processor, and so may its hints
            self.window.push(PlayTest(self))

    def offer(self, actions: str) -> None:
        desk, moves = self.desk, format_moves(actions)
        desk.judge.hear_of_win(moves)
        if moves == desk.room.solution:
            return
        steps = run(desk.room_to_play, moves).lolo.steps
        text = f"Store your win, of {plural(steps, 'step')}, as the room's solution?"
        if desk.verdict.solution_wins:
            text += f" It would replace one of {plural(desk.verdict.steps, 'step')}, which also wins."
        answers = {"Store it": lambda: desk.store_solution(moves), "Not now": None}
        self.window.ask("You won", text, answers)

    def store(self) -> None:
        verdict = self.desk.verdict
        if verdict.status == "solved":
            self.desk.store_solution(verdict.moves)
        else:
            self._refuse("The solver has no win to store.")

    def watch(self) -> None:
        verdict = self.desk.verdict
        if verdict.status == "solved":
            self.show(verdict.moves)
        elif verdict.status == "unknown":
            self.desk.judge.search_longer()
        elif self._is_playable():
            self._refuse("There is no win to watch.")

    def show(self, moves: str) -> None:
        replay = Replay(self.desk.room_to_play, parse_moves(moves), {})
        self.window.push(WatchScreen(self.window, replay, self.desk.document.theme, after_win=self.offer))

    def review(self) -> None:
        if self._is_playable():
            self.window.push(ReviewSheet(self.editor))
