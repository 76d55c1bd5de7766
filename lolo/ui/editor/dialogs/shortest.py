"""The search for the draft's shortest win, which can be watched, stored and made the par."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from lolo.editor.live_solver import LONGER, search_shortest
from lolo.editor.problems import sentence
from lolo.editor.workspace import Workspace
from lolo.files.mistakes import plural
from lolo.solver.solve import Result
from lolo.ui.editor.dialogs.search import SearchDialog
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.window import Window

SECONDS = 10


class ShortestDialog(SearchDialog[Result]):
    looking_for = "the win with the fewest steps"

    def __init__(self, window: Window, workspace: Workspace, watch: Callable[[str], object]) -> None:
        super().__init__(window, workspace, "The shortest win", 460, 160)
        self._watch = watch
        self._search(SECONDS)

    def _search(self, seconds: float) -> None:
        self.start(search_shortest, self.workspace.room_to_play, seconds)

    def show_answer(self, answer: Result) -> None:
        choices: dict[str, Callable[[], object]] = {}
        if answer.moves is not None and answer.steps is not None:
            self.workspace.solver.note_win(answer.moves)
            choices["Watch it"] = partial(self._watch, answer.moves)
            choices["Store it"] = partial(self._close_and, self.workspace.store_solution, answer.moves)
            if self.workspace.side is None:
                choices["Store it and set par"] = partial(
                    self._close_and, self.workspace.store_as_par, answer.moves, answer.steps
                )
        if answer.verdict != "unsolvable" and not answer.proved_shortest:
            choices["Search longer"] = partial(self._search, self.seconds * LONGER)
        self.focus = next(iter(self.add_buttons(choices)), self.focus)

    def _close_and(self, store: Callable[..., None], *arguments: object) -> None:
        self.window.pop()
        store(*arguments)

    def _lines(self, result: Result) -> Iterator[tuple[str, str]]:
        if result.steps is None:
            lost = result.verdict == "unsolvable"
            yield (
                sentence(f"it cannot be won: {result.reason}" if lost else "no win was found in time"),
                "pink",
            )
            return
        steps = plural(result.steps, "step")
        if result.proved_shortest:
            yield f"It takes {steps}, and it is proved that no win takes fewer.", "lime"
        else:
            yield (
                f"The shortest found in {self.seconds:g} seconds takes {steps}. There may be a shorter one.",
                "white",
            )
        known, par = self.workspace.solvability, self.workspace.room.par
        if known.solution_wins:
            yield f"The stored solution takes {plural(known.steps, 'step')}.", "silver"
        if self.workspace.side is None:
            yield ("The room has no par." if par is None else f"The par is {plural(par, 'step')}."), "silver"

    def draw_body(self, painter: Painter) -> None:
        super().draw_body(painter)
        y = self.body.y + 6
        for words, colour in self._lines(self.answer) if self.answer else ():
            y += painter.paragraph(words, self.body._replace(y=y, height=self.body.bottom - y), colour) + 5
