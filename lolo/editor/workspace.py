"""The room that is open in the editor: its document, tools, problems, live solver and recovery copy."""

from __future__ import annotations

from lolo.editor.document import Document
from lolo.editor.entrances import Entrance, EntranceSolver, Side
from lolo.editor.live_solver import LiveSolver, Solvability, readable
from lolo.editor.problems import Problem, find_problems, sentence
from lolo.editor.recovery import Recovery
from lolo.editor.shapes import Cell
from lolo.editor.toolbox import Toolbox
from lolo.rules.doors import SIDES
from lolo.rules.room import Room
from lolo.solver.background import Background

_POLL_EVERY = 0.4  # seconds between looks at the file


class Workspace:
    """It lasts as long as the editor. `load` replaces its parts, so look them up at each use."""

    def __init__(self, document: Document, recovery: Recovery, background: Background) -> None:
        self.background = background
        self.entrance_solver = EntranceSolver(Background())
        self._start(document, recovery)

    def load(self, document: Document, recovery: Recovery | None = None) -> None:
        """Closes this document and opens another. A restored draft brings its own `recovery`."""
        self.close()
        self._start(document, recovery or self.recovery.another())

    def _start(self, document: Document, recovery: Recovery) -> None:
        self.document = document
        self.recovery = recovery
        self.toolbox = Toolbox(document.undo_stack)
        self.solver = LiveSolver(self.background)
        self._problems: list[Problem] = []
        self._checked: tuple[Room, object] | None = None
        self._until_poll = 0.0
        self._solution_won = False
        self._side: Side = None
        self._is_on_map = False
        self._entrances: dict[Side, Entrance] = {}
        self._abandoned: Room | None = None

    @property
    def room(self) -> Room:
        return self.document.room

    @property
    def problems(self) -> list[Problem]:
        self._refresh()
        return self._problems

    @property
    def solvability(self) -> Solvability:
        chosen, live = self.entrances.get(self.side), self.solver.solvability
        return (
            chosen.solvability if chosen and chosen.solvability.is_settled and not live.is_settled else live
        )

    @property
    def entrances(self) -> dict[Side, Entrance]:
        """Each way in, if the room is one of a labyrinth's and can be played."""
        self._refresh()
        return self._entrances

    @property
    def side(self) -> Side:
        """The entrance that the verdict, the play-test and the stored solution are about."""
        return self._side if self._side in self.entrances else None

    def choose(self, side: Side) -> None:
        self._side, self._is_on_map = side, self._is_on_map or side is not None
        self._checked, self._solution_won = None, False

    def next_entrance(self) -> None:
        if sides := list(self.entrances):
            self.choose(sides[(sides.index(self.side) + 1) % len(sides)])

    @property
    def room_to_play(self) -> Room:
        """The draft from the chosen entrance, less a solution that cannot be read."""
        room = self.room.entered(self.side)
        return room if readable(room, room.solution) else room._replace(solution="")

    @property
    def room_to_share(self) -> Room:
        """The draft, less any solution that is known not to win and would mislead hints."""
        room = self.room
        known = {side: each.solvability for side, each in self.entrances.items()} | {
            self.side: self.solvability
        }
        for side, moves in ((None, room.solution), *((SIDES[name], moves) for name, moves in room.solutions)):
            if not readable(room, moves) or (side in known and known[side].solution_wins is False):
                room = room.with_solution("", side)
        return room

    @property
    def why_unplayable(self) -> str:
        """Empty if the draft can be played from the chosen entrance."""
        chosen = self.entrances.get(self.side)
        blocked = sentence(chosen.solvability.reason) if chosen and chosen.room is None else ""
        return next((problem.words for problem in self.problems if problem.stops_play), blocked)

    @property
    def par(self) -> int | None:
        """A room's par counts from its `@`, so a door has none."""
        return None if self.side else self.room.par

    @property
    def misses_par(self) -> bool:
        """Whether the stored solution wins, but in more steps than the par."""
        known, par = self.solvability, self.par
        return bool(known.solution_wins) and par is not None and known.steps > par

    def remark_at(self, cell: Cell | None) -> str:
        """What the mark on a tile means, if it has one: a mistake, or a goal that the solver missed."""
        if cell is None:
            return ""
        attempt = self.solvability.attempt
        missed = attempt.words if attempt and list(cell) in attempt.out_of_reach else ""
        return next((problem.words for problem in self.problems if problem.cell == cell), missed)

    def _refresh(self) -> None:
        room, misread = self.room, self.document.misread
        if self._checked is None or self._checked[0] is not room or self._checked[1] is not misread:
            self._checked = room, misread
            self._problems = find_problems(self.document)
            self._find_entrances(room)
            self.solver.show(None if self.why_unplayable else room.entered(self.side))

    def _find_entrances(self, room: Room) -> None:
        self._entrances = {}
        is_playable = not any(problem.stops_play for problem in self._problems)
        if is_playable and (room.doors or room.solutions or self._is_on_map):
            sides = [None, *(door.side for door in room.exits)]
            self._entrances = {side: self.entrance_solver.entrance(room, side) for side in sides}
        self.resume()

    def resume(self) -> None:
        """Sets the entrance solver to this room. The live solver has the chosen entrance."""
        self.entrance_solver.work_on(each for side, each in self.entrances.items() if side is not self.side)

    def pause(self) -> None:
        """Stops both solvers until the next `update`."""
        self.solver.pause()
        self.entrance_solver.pause()

    def update(self, seconds: float) -> None:
        self._refresh()
        self.solver.update(seconds)
        self.entrance_solver.update(seconds)
        if chosen := self._entrances.get(self.side):
            chosen.learn(self.solver.solvability)

    def keep(self) -> None:
        """Brings the recovery copy up to date."""
        if self.room is not self._abandoned:
            self.recovery.keep(self.document)

    def file_changed(self, seconds: float) -> bool:
        """True once for each change that another program makes."""
        self._until_poll -= seconds
        if self._until_poll > 0 or self.toolbox.is_dragging:
            return False
        self._until_poll = _POLL_EVERY
        return self.document.notice_change()

    def solution_broke(self) -> bool:
        """True once each time that an edit stops the stored solution from winning."""
        wins = self.solvability.solution_wins
        if wins is None:
            return False
        broke, self._solution_won = self._solution_won and not wins, wins
        return broke

    def store_solution(self, moves: str) -> None:
        self.toolbox.change(self.room.with_solution(moves, self.side))

    def store_as_par(self, moves: str, steps: int) -> None:
        """The solution goes with the par, since a par that it does not make is a mistake."""
        self.toolbox.change(self.room._replace(solution=moves, par=steps))

    def abandon(self) -> None:
        """The designer has chosen to lose whatever is unsaved."""
        self._abandoned = self.room
        self.recovery.discard()

    def close(self) -> None:
        """Unsaved work that was not abandoned stays on disk, to be offered back."""
        self.pause()
        self.keep()
        self.recovery.leave()
