"""Asks the review's questions, and shares the time among them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from lolo.rules.bodies import Body, Monster
from lolo.rules.geometry import TILE
from lolo.rules.ideas import IDEAS
from lolo.rules.kinds import HEART
from lolo.rules.monsters.species import Species
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.registry import KINDS
from lolo.rules.room import Room
from lolo.rules.setup import BANS
from lolo.rules.state import State, start
from lolo.rules.summary import in_tiles
from lolo.rules.terrain import FLOOR, WALL, Tile
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.review.random_play import random_wins
from lolo.solver.review.report import MUCH_SHORTER, MeasuredWin, Review, Skip
from lolo.solver.review.timing import SolutionPlayer, timing
from lolo.solver.search.deeds import DeedFollower, list_deeds, piece_of
from lolo.solver.search.options import ARRIVE, SHOOT, Run
from lolo.solver.search.spot_map import SpotMap
from lolo.solver.shorten.tidy import tidy
from lolo.solver.solve import Progress, Result, solve_state

_DETOUR = 8  # steps: a piece that costs no more than this is merely walked round
_SECONDS_TO_SHORTEN = 3
_STATES_TO_TIDY = 10_000
_PAUSE = "W" * 120
# Each round gives a question so many times its even share of the time left. Most need only the first.
_ROUNDS = (0.125, 1)

Question = Callable[[float], bool]
"""Takes the seconds that it may use, and says whether it is settled."""


def review(room: Room, seconds: float = 30, progress: Progress | None = None) -> Review:
    reviewer = _Reviewer(room, Budget(seconds * 0.98, None, progress))
    with suppress(OutOfBudget):
        reviewer.ask_all()
    return reviewer.finish()


class _Reviewer:
    def __init__(self, room: Room, budget: Budget) -> None:
        self.room = room
        self.start = start(room)
        self.budget = budget
        self.report = Review()
        self.actions = ""  # the stored solution, or else the solver's
        self.open: dict[str, Question] = {}
        self.unsettled = ["whether the stored solution wins"] * bool(room.solution.strip())
        self.idle: dict[str, State] = {}  # each with the start of the room without it

    def ask_all(self) -> None:
        report = self.report
        if self.room.solution.strip():
            report.stored = self._note_win(parse_moves(self.room.solution))
            report.stored_fails = report.stored is None
            report.verdict = "unknown" if report.stored_fails else "solved"
        self.unsettled = ["shortcuts, idle pieces and timing"] * (report.stored is not None)
        result = self._solve(self.start, self.budget.left / (3 if report.stored else 1))
        report.states, report.seconds = result.states, round(result.seconds, 3)
        if report.stored is None:
            report.verdict, report.reason = result.verdict, result.reason
        else:
            report.solver_fault = result.reason
        self.unsettled = ["shortcuts, idle pieces and timing"] * (report.verdict == "solved")
        if result.moves is not None:
            self._note_win(parse_moves(result.moves))
        reference = report.stored or report.shortest
        if reference is not None:
            self.actions = parse_moves(reference.moves)
            self.open = dict(self._questions())
            self.unsettled = []
        for share in _ROUNDS:
            waiting = list(self.open)
            for asked, words in enumerate(waiting):
                with suppress(OutOfBudget):
                    if self.open[words](self.budget.left * share / (len(waiting) - asked)):
                        del self.open[words]
                self.budget.look()

    def finish(self) -> Review:
        report = self.report
        report.unsettled = self.unsettled + list(self.open)
        report.idle = list(self.idle)
        stored, simplest = report.stored, report.simplest
        if stored and simplest and simplest.shots < stored.shots and not report.skips:
            report.skips.append(Skip("one of its shots", simplest.moves))
        return report

    def _solve(
        self, state: State, seconds: float, known: str | None = None, shortest: bool = False
    ) -> Result:
        progress = self.budget.progress
        return solve_state(
            state, max(seconds, 1e-9), progress=progress, explains=False, shortest=shortest, known=known
        )

    def _wins(self, state: State, actions: str) -> bool:
        end = state.copy()
        self.budget.play(end, actions)
        return end.won

    def _note_win(self, actions: str) -> MeasuredWin | None:
        """Measure some actions in the real room, if they win it."""
        report = self.report
        end = self.start.copy()
        self.budget.play(end, actions)
        if not end.won:
            return None
        deeds = _deeds(self.start, actions, self.budget)
        way = MeasuredWin(format_moves(actions), end.steps, len(deeds), deeds.count(SHOOT))
        report.shortest = min(report.shortest or way, way, key=lambda way: (way.steps, way.deeds))
        report.simplest = min(report.simplest or way, way, key=lambda way: (way.deeds, way.steps))
        if way in (report.shortest, report.simplest):
            # A piece that the best way needs is not idle after all.
            self.idle = {what: state for what, state in self.idle.items() if self._wins(state, actions)}
        return way

    def _questions(self) -> Iterator[tuple[str, Question]]:
        room = self.room
        for idea in dict.fromkeys(room.requires):
            yield f"a win without {IDEAS[idea]}", partial(self._do_without_idea, idea)
        yield "tight timing", self._time
        yield "how often random play wins", self._play_at_random
        helps: dict[str, Room] = {}
        for x, y in self.start.setup.shot_hearts:
            plain = room.rows[y // TILE][x // TILE].with_thing(HEART)
            helps[f"the shots at {in_tiles(x, y)}"] = room.with_tile(x // TILE, y // TILE, plain)
        for index, power in enumerate(room.powers):
            twins = [other.kind for other in room.powers].count(power.kind) > 1
            what = f"the {power.kind} power" + f" (number {index + 1})" * twins
            helps[what] = room._replace(powers=room.powers[:index] + room.powers[index + 1 :])
        for what, without in helps.items():
            if what not in map(IDEAS.get, room.requires):
                yield f"a win without {what}", partial(self._do_without, what, start(without), True)
        used = {deed.piece for deed in list_deeds(self.start, self.actions, self.budget)}
        for piece, body in enumerate([*self.start.framers, *self.start.monsters]):
            if piece not in used:
                yield f"a need for {_name(body)}", partial(self._take_away, piece)
            elif not isinstance(body, Monster):
                what = f"moving {_name(body)}"
                fixed = start(room.with_tile(body.x // TILE, body.y // TILE, Tile(WALL)))
                yield f"a win without {what}", partial(self._do_without, what, fixed, False)

    def _time(self, seconds: float) -> bool:
        report = self.report
        budget = self._budget(3 * seconds)
        report.slack, report.tightest, report.held_keys = timing(self.start, self.actions, budget)
        return True

    def _play_at_random(self, seconds: float) -> bool:
        self.report.random_wins = random_wins(self.start, self._budget(3 * seconds))
        return True

    def _budget(self, seconds: float) -> Budget:
        return Budget(min(seconds, self.budget.left), None, self.budget.progress)

    def _do_without_idea(self, idea: str, seconds: float) -> bool:
        report, what = self.report, IDEAS[idea]
        without = start(self.room, idea) if idea in BANS else start(room_without(self.room, idea))
        if isinstance(KINDS.get(idea), Species):
            return self._do_without_monsters(what, without, seconds)
        known = [way.moves for way in (report.simplest, report.shortest, report.stored) if way]
        moves = next((moves for moves in known if self._wins(without, parse_moves(moves))), None)
        if moves is None:
            result = self._solve(without, seconds)
            if result.verdict == "unsolvable":
                report.needed.append(what)
                return True
            moves = result.moves
        if moves is None or self._note_win(parse_moves(moves)) is None:
            return False
        report.skips.append(Skip(what, moves))
        return True

    def _do_without_monsters(self, what: str, without: State, seconds: float) -> bool:
        """A kind matters if without it the room is lost, or takes far fewer steps or any fewer deeds."""
        report = self.report
        assert report.shortest is not None and report.simplest is not None
        actions = parse_moves(report.shortest.moves)
        known = actions if self._wins(without, actions) else None
        result = self._solve(without, min(seconds, _SECONDS_TO_SHORTEN) if known else seconds, known, True)
        if result.verdict == "unsolvable":
            report.needed.append(what)
        if result.moves is None or result.steps is None:
            return result.verdict == "unsolvable"
        self._note_win(parse_moves(result.moves))
        deeds = len(_deeds(without, parse_moves(result.moves), self.budget))
        if result.steps >= report.shortest.steps * MUCH_SHORTER and deeds >= report.simplest.deeds:
            report.unneeded.append(Skip(what, result.moves))
        return True

    def _best_ways_win(self, state: State) -> bool:
        report = self.report
        ways = {way.moves for way in (report.stored, report.shortest, report.simplest) if way}
        return all(self._wins(state, parse_moves(moves)) for moves in ways)

    def _do_without(self, what: str, without: State, may_be_idle: bool, seconds: float) -> bool:
        if may_be_idle and self._best_ways_win(without):
            self.idle[what] = without
            return True
        result = self._solve(without, seconds)
        if result.moves is not None and self._note_win(parse_moves(result.moves)):
            self.report.skips.append(Skip(what, result.moves))
            return True
        return result.verdict == "unsolvable"

    def _take_away(self, piece: int, seconds: float) -> bool:
        """It is idle if the best ways win without it, and it bars no easier way and hurries nobody."""
        body = piece_of(self.start, piece)
        column, row = body.x // TILE, body.y // TILE
        without = start(self.room.with_tile(column, row, self.room.rows[row][column].bare()))
        if not self._best_ways_win(without):
            return True
        budget = self._budget(seconds)
        # A chaser that never catches a perfect player still hurries a real one.
        hurries = isinstance(body, Monster) and (body.species.walks or body.species.fires)
        if hurries and self._pauses(self.start, budget) != self._pauses(without, budget):
            return True
        # If tidying the solution already gains much, no search is needed to see that the piece bars a way.
        tidied = tidy(without, self.actions, self._budget(budget.left / 4), _STATES_TO_TIDY)
        moves: str | None = tidied
        if without.after(tidied).steps + _DETOUR >= self._fewest_steps():
            moves = self._solve(without, budget.left * 0.8).moves
        if moves is None:
            return False
        deeds = list_deeds(without, parse_moves(moves), budget)
        for deed in deeds:
            deed.piece += deed.piece >= piece
        real = DeedFollower(SpotMap(self.start), budget, False).follow(Run(self.start, ""), deeds)
        way = real and self._note_win(real.actions)
        if way and way.steps <= without.after(moves).steps + _DETOUR and self._best_ways_win(without):
            self.idle[_name(body)] = without
        return True

    def _fewest_steps(self) -> int:
        return self.report.shortest.steps if self.report.shortest else 0

    def _pauses(self, state: State, budget: Budget) -> list[bool]:
        """Whether the same keys still win after a pause of two seconds, at each new key."""
        solution = SolutionPlayer(state, self.actions, budget)
        return [solution.wins_from(moment.after(_PAUSE), index) for index, moment in solution.new_keys()]


def _deeds(start: State, actions: str, budget: Budget) -> list[int]:
    return [deed.what for deed in list_deeds(start, actions, budget) if deed.what != ARRIVE]


def room_without(room: Room, idea: str) -> Room:
    """The room less the pieces or the powers that an idea needs."""
    room = room._replace(powers=tuple(power for power in room.powers if power.kind != idea))
    for column, row, tile in room.tiles():
        if tile.thing is not None and tile.thing.name == idea:
            room = room.with_tile(column, row, tile.bare())
        elif idea == "hole" and tile.terrain.is_hole:
            room = room.with_tile(column, row, Tile(FLOOR, thing=tile.thing, facing=tile.facing))
    return room


def _name(body: Body) -> str:
    kind = body.species.title if isinstance(body, Monster) else "framer"
    return f"the {kind} at {in_tiles(body.x, body.y)}"
