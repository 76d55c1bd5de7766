"""The designer's report: can the room be won, is there a way round its idea, and does each piece matter?"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from time import monotonic

from lolo.rules import eggs
from lolo.rules.board import HELD
from lolo.rules.bodies import Body, Monster
from lolo.rules.geometry import TILE
from lolo.rules.kinds import HEART
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.room import Room
from lolo.rules.state import State, start
from lolo.rules.summary import in_tiles
from lolo.rules.terrain import WALL, Tile
from lolo.solver.search.budget import Budget, OutOfBudget
from lolo.solver.search.deeds import Deed, Follower, list_deeds, piece_of
from lolo.solver.search.floor import Floor
from lolo.solver.search.options import ARRIVE, SHOOT, Run
from lolo.solver.solve import Progress, Verdict, solve_state
from lolo.solver.timing import DELAYS, slack

TIGHT = 8  # ticks: less slack than this asks too much of a person
_STATES_A_SECOND = 2000  # for each question, of the time allowed for them all
_MUCH_SHORTER = 0.7
_DETOUR = 8  # steps: a piece that costs no more than this is merely walked round


@dataclass
class Way:
    """A win, measured. Its deeds are its pushes, shots, powers, raft steps and lures."""

    moves: str
    steps: int
    deeds: int
    shots: int


@dataclass
class Skip:
    what: str
    moves: str


@dataclass
class Review:
    verdict: Verdict
    reason: str | None
    states: int
    seconds: float
    stored: Way | None = None
    stored_fails: bool = False
    shortest: Way | None = None  # of all that the searches found
    skips: list[Skip] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)  # pieces that make no difference
    slack: int | None = None
    tightest_action: int | None = None
    unsettled: list[str] = field(default_factory=list)  # questions that ran out of time

    @property
    def has_shortcut(self) -> bool:
        if self.stored is None or self.shortest is None:
            return False
        fewer_deeds = self.shortest.deeds < min(self.stored.deeds * _MUCH_SHORTER, self.stored.deeds - 1)
        return fewer_deeds or self.shortest.steps < self.stored.steps * _MUCH_SHORTER

    def findings(self) -> list[str]:
        """What a designer would want to mend."""
        found = ["The stored solution does not win."] * self.stored_fails
        if self.has_shortcut and self.shortest is not None:
            found.append(f"A much shorter way takes {_size(self.shortest)}: {self.shortest.moves}")
        found += [f"It can be won without {skip.what}: {skip.moves}" for skip in self.skips]
        found += [f"It makes no difference to take away {piece}." for piece in self.idle]
        if self.slack is not None and self.slack < TIGHT:
            found.append(f"The timing is tight at action {self.tightest_action}.")
        return found

    def lines(self) -> list[str]:
        search = f"{self.states:,} states searched in {self.seconds:.2f} s"
        lines = [
            {
                "solved": f"Can be won ({search}).",
                "unsolvable": f"Cannot be won: {self.reason}.",
                "unknown": f"Not known whether it can be won ({search}).",
            }[self.verdict]
        ]
        if self.stored is not None:
            lines.append(f"The stored solution takes {_size(self.stored)}.")
        if self.shortest is not None:
            lines.append(f"The shortest way found takes {_size(self.shortest)}.")
        if self.slack is not None:
            more = " or more" * (self.slack == DELAYS[-1])
            lines.append(f"A player can be {self.slack} ticks{more} late at any change of key.")
        lines += self.findings()
        if self.verdict == "solved" and not self.findings():
            lines.append("No shortcut or idle piece was found.")
        if self.unsettled:
            lines.append(f"Neither found nor ruled out: {'; '.join(self.unsettled)}.")
        return lines


def _size(way: Way) -> str:
    return f"{way.steps} steps and {way.deeds} deed{'s' * (way.deeds != 1)}"


def review(room: Room, seconds: float = 30, progress: Progress | None = None) -> Review:
    """A third of the time goes to solving the room, and the rest is shared among the questions about it."""
    return _Reviewer(room, seconds, progress).report


class _Reviewer:
    def __init__(self, room: Room, seconds: float, progress: Progress | None) -> None:
        self.room = room
        self.start = start(room)
        self.progress = progress
        self.deadline = monotonic() + seconds
        result = solve_state(self.start, seconds / 3, progress=progress)
        self.report = report = Review(result.verdict, result.reason, result.states, round(result.seconds, 3))
        # A way round that takes far more search than the room itself is no shortcut for a player.
        self.effort = int(seconds * _STATES_A_SECOND) + 4 * result.states
        if result.moves is not None:
            self._note_win(parse_moves(result.moves))
        if room.solution.strip():
            report.stored = self._measure(parse_moves(room.solution))
            report.stored_fails = report.stored is None
        reference = report.stored or report.shortest
        if reference is not None:
            report.verdict = "solved"
            self.actions = parse_moves(reference.moves)
            self.deeds = list_deeds(self.start, self.actions)
            self._ask_all()

    def _ask_all(self) -> None:
        report = self.report
        used = {deed.piece for deed in self.deeds}
        pieces = len(self.start.framers) + len(self.start.monsters)
        unused = [piece for piece in range(pieces) if piece not in used]
        denials = list(self._denials(used))
        self.questions = 1 + len(denials) + len(unused)
        try:
            report.slack, report.tightest_action = slack(self.start, self.actions, Budget(3 * self._share()))
        except OutOfBudget:
            report.unsettled.append("tight timing")
        for what, denied, is_used in denials:
            if not is_used:
                report.idle.append(what)
            elif (actions := self._win(start(denied), f"a win without {what}")) and self._note_win(actions):
                report.skips.append(Skip(what, format_moves(actions)))
        report.idle += [_name(piece_of(self.start, piece)) for piece in unused if self._is_idle(piece)]
        if (
            report.stored
            and report.shortest
            and report.shortest.shots < report.stored.shots
            and not report.skips
        ):
            report.skips.append(Skip("one of its shots", report.shortest.moves))

    def _share(self) -> float:
        """Seconds for the next question. Most end early, so it may take twice its even share."""
        self.questions -= 1
        return max((self.deadline - monotonic()) / max((self.questions + 1) / 2, 1), 0.01)

    def _win(self, state: State, question: str) -> str | None:
        result = solve_state(state, self._share(), states=self.effort, progress=self.progress)
        if result.verdict == "unknown":
            self.report.unsettled.append(question)
        return None if result.moves is None else parse_moves(result.moves)

    def _measure(self, actions: str) -> Way | None:
        end = self.start.after(actions)
        if not end.won:
            return None
        deeds = list_deeds(self.start, actions)
        steps = sum(actions.count(action) for action in "UDLR")
        return Way(format_moves(actions), steps, _count(deeds), sum(deed.what == SHOOT for deed in deeds))

    def _note_win(self, actions: str) -> bool:
        way = self._measure(actions)
        best = self.report.shortest
        if way is not None and (best is None or (way.deeds, way.steps) < (best.deeds, best.steps)):
            self.report.shortest = way
        return way is not None

    def _denials(self, used: set[int]) -> Iterator[tuple[str, Room, bool]]:
        """Each help that the room gives, the room without it, and whether the solution uses it."""
        room = self.room
        shots = sum(deed.what == SHOOT for deed in self.deeds)
        for x, y in self.start.setup.shot_hearts:
            plain = room.rows[y // TILE][x // TILE].with_thing(HEART)
            yield f"the shots at {in_tiles(x, y)}", room.with_tile(x // TILE, y // TILE, plain), shots > 0
        spent = self.start.after(self.actions).spent
        for index, power in enumerate(room.powers):
            others = room.powers[:index] + room.powers[index + 1 :]
            yield f"the {power.kind} power", room._replace(powers=others), bool(spent >> index & 1)
        for piece, framer in enumerate(self.start.framers):
            if piece in used:
                fixed = room.with_tile(framer.x // TILE, framer.y // TILE, Tile(WALL))
                yield f"moving {_name(framer)}", fixed, True

    def _is_idle(self, piece: int) -> bool:
        """Whether the room plays the same without a piece that the solution leaves alone."""
        without = self.start.copy()
        body = piece_of(without, piece)
        if isinstance(body, Monster):
            eggs.remove(without, body)
        else:
            without.board.unmark(without.framers.pop(piece).held, HELD)
        if not without.after(self.actions).won:
            self.questions -= 1
            return False
        question = f"a need for {_name(body)}"
        easier = self._win(without, question)
        if easier is None:
            return False
        deeds = list_deeds(without, easier)
        for deed in deeds:
            deed.piece += not isinstance(body, Monster) and deed.piece >= piece
        try:
            budget = Budget(max(self.deadline - monotonic(), 0.1))
            real = Follower(Floor(self.start), budget, False).follow(Run(self.start, ""), deeds)
            if real is None or not self._note_win(real.actions) or len(real.actions) > len(easier) + _DETOUR:
                return False
            # A chaser that never catches a perfect player still hurries a real one.
            hurried = isinstance(body, Monster) and (body.species.walks or body.species.fires)
            return not hurried or _dawdling(self.start, self.actions) == _dawdling(without, self.actions)
        except OutOfBudget:
            self.report.unsettled.append(question)
            return False


def _dawdling(state: State, actions: str) -> list[bool]:
    """Whether the same keys still win after a pause of two seconds, at each change of key."""
    outcomes = []
    state = state.copy()
    for index, action in enumerate(actions):
        if action != actions[index - 1]:
            outcomes.append(state.after("W120").after(actions[index:]).won)
        state.act(action)
    return outcomes


def _count(deeds: list[Deed]) -> int:
    return sum(deed.what != ARRIVE for deed in deeds)


def _name(body: Body) -> str:
    kind = body.species.title if isinstance(body, Monster) else "framer"
    return f"the {kind} at {in_tiles(body.x, body.y)}"
