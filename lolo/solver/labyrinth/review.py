"""The designer's report on a labyrinth: each entrance, each room, and the goal."""

from contextlib import suppress
from dataclasses import dataclass, field

from lolo.rules.geometry import Direction
from lolo.rules.labyrinth import Entrance, Labyrinth, start_journey
from lolo.rules.moves import MovesError, format_moves
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.deadline import run_until
from lolo.solver.labyrinth.legs import Leg, Legs, Visit
from lolo.solver.labyrinth.planner import Planner
from lolo.solver.labyrinth.solve import way_to_goal
from lolo.solver.solve import Progress, Result, Verdict

# By when each part must end, as a share of the time.
_GOAL_ENDS, _ENTRANCES_END, _ALL_ENDS = 0.6, 0.88, 0.96
# Both grow with the rooms: making and printing the report takes about this many times as long as setting up.
_REPORT_TO_SETUP = 20


@dataclass
class EntranceReview:
    """Whether the jewel can be taken from one entrance, and by which doors he can then leave."""

    side: str | None  # None is the start room's `@`
    verdict: Verdict
    reason: str | None
    moves: str | None  # as far as the jewel
    exits: dict[str, Verdict]  # after the jewel, on the same visit
    exits_once_cleared: dict[str, Verdict]  # on a later visit
    is_fatal: bool  # he dies as he comes in
    stored_fails: bool

    @property
    def words(self) -> str:
        return "from the start" if self.side is None else f"from the {self.side} door"

    def __str__(self) -> str:
        if self.verdict == "solved":
            line = "can be cleared"
            notes = [
                _doors(self.exits, "solved", "leaves by"),
                _doors(self.exits, "unsolvable", "never leaves by"),
                _doors(self.exits, "unknown", "not known for"),
            ]
        else:
            line = (
                f"cannot be cleared: {self.reason}" if self.reason else "not known whether it can be cleared"
            )
            notes = []
        notes.append(_doors(self.exits_once_cleared, "unsolvable", "once cleared, no way to"))
        return "; ".join([f"{self.words}: {line}", *filter(None, notes)])


def _doors(exits: dict[str, Verdict], verdict: Verdict, words: str) -> str:
    sides = [side for side in exits if exits[side] == verdict]
    return f"{words} {', '.join(sides)}" if sides else ""


@dataclass
class RoomReview:
    verdict: Verdict  # whether some game from the start clears it
    reason: str | None
    entrances: list[EntranceReview]


@dataclass
class LabyrinthReview:
    verdict: Verdict  # whether the goal can be won
    reason: str | None = None
    moves: str | None = None
    states: int = 0
    seconds: float = 0.0
    rooms: dict[str, RoomReview] = field(default_factory=dict)

    def rooms_that_are(self, verdict: Verdict) -> list[str]:
        return [name for name, room in self.rooms.items() if room.verdict == verdict]

    @property
    def stored_fails(self) -> bool:
        return any(entrance.stored_fails for room in self.rooms.values() for entrance in room.entrances)

    def findings(self) -> list[str]:
        """What a designer would want to mend. A room that is hopeless from one side is the point."""
        found = []
        for name, room in self.rooms.items():
            if room.verdict == "unsolvable":
                found.append(f"{name} can never be cleared: {room.reason}.")
            for entrance in room.entrances:
                if entrance.stored_fails:
                    found.append(f"The stored solution of {name} {entrance.words} does not win.")
                if entrance.is_fatal:
                    found.append(f"Lolo dies the moment that he enters {name} {entrance.words}.")
        return found

    def lines(self) -> list[str]:
        lines = []
        for name, room in self.rooms.items():
            lines += [name, *[f"  {entrance}" for entrance in room.entrances]]
        lines += self.findings()
        if unknown := self.rooms_that_are("unknown"):
            lines.append(f"Not known whether these can be cleared: {', '.join(unknown)}.")
        elif not self.rooms_that_are("unsolvable"):
            lines.append("Every room can be cleared.")
        search = f"{self.states:,} states searched in {self.seconds:.2f} s"
        goal = {
            "solved": f"The goal can be won ({search}).",
            "unsolvable": f"The goal cannot be won: {self.reason}.",
            "unknown": f"Not known whether the goal can be won ({search}).",
        }
        return [*lines, goal[self.verdict]]


def review_labyrinth(
    labyrinth: Labyrinth, seconds: float = 30, progress: Progress | None = None
) -> LabyrinthReview:
    budget = Budget(seconds, None, progress)
    legs = Legs(labyrinth)
    planner = Planner(legs, Visit(start_journey(labyrinth), "", False), budget)
    seconds -= budget.elapsed * _REPORT_TO_SETUP
    budget.seconds = seconds * _GOAL_ENDS
    fatal, failing = set(), set()
    with suppress(OutOfBudget):
        for entrance in legs.entrances:
            budget.look()
            if legs.is_fatal(entrance):
                fatal.add(entrance)
            if _stored_fails(labyrinth, *entrance, budget):
                failing.add(entrance)
    goal = _goal(planner)
    budget.seconds = seconds * _ENTRANCES_END
    with suppress(OutOfBudget):
        for _ in planner.search(planner.legs_from(legs.entrances).copy):
            pass
    budget.seconds = seconds * _ALL_ENDS
    if goal.verdict == "unknown":
        goal = _goal(planner, searches=False)
    verdicts = _room_verdicts(planner) | {labyrinth.goal: (goal.verdict, goal.reason)}
    rooms = {name: RoomReview(*verdicts.get(name, ("unknown", None)), []) for name in labyrinth.rooms}
    for entrance in legs.entrances:
        review = _entrance_review(legs, entrance, entrance in fatal, entrance in failing)
        rooms[entrance[0]].entrances.append(review)
    return LabyrinthReview(
        goal.verdict, goal.reason, goal.moves, budget.states, round(budget.elapsed, 3), rooms
    )


def _stored_fails(labyrinth: Labyrinth, name: str, side: Direction | None, budget: Budget) -> bool:
    room = labyrinth.rooms[name].entered(side)
    try:
        end = run_until(budget.began + budget.seconds, room, room.solution) if room.solution.strip() else None
    except MovesError:  # a draft keeps its solution as it was typed
        return True
    return end is not None and not end.won


def _goal(planner: Planner, searches: bool = True) -> Result:
    try:
        return way_to_goal(planner, searches)
    except OutOfBudget:
        return Result("unknown")


def _room_verdicts(planner: Planner) -> dict[str, tuple[Verdict, str | None]]:
    """Those that there is time to settle."""
    journey = planner.journey
    if journey.over:
        never: tuple[Verdict, str | None] = "unsolvable", "the game ends as it begins"
        return dict.fromkeys(journey.labyrinth.rooms, never)
    verdicts: dict[str, tuple[Verdict, str | None]] = dict.fromkeys(journey.cleared, ("solved", None))
    rooms = journey.labyrinth.rooms.keys() - {journey.labyrinth.goal}
    with suppress(OutOfBudget):
        for name in planner.known.clearable(planner.origins(planner.known), rooms - verdicts.keys()):
            verdicts[name] = "solved", None
        left = rooms - verdicts.keys()
        for name in left - set(planner.possible.clearable(planner.origins(planner.possible), left)):
            verdicts[name] = "unsolvable", planner.why_not(name)
    return verdicts


def _entrance_review(legs: Legs, entrance: Entrance, is_fatal: bool, stored_fails: bool) -> EntranceReview:
    name, side = entrance
    leg = Leg("clear", name, side)
    return EntranceReview(
        None if side is None else side.name,
        legs.verdict(leg),
        legs.reasons.get(leg),
        format_moves(legs.actions[leg]) if legs.is_known(leg) else None,
        {way.name: legs.verdict(Leg("clear", name, side, way)) for way in legs.ways_out(name)},
        {way.name: legs.verdict(Leg("cross", name, side, way)) for way in legs.ways_out(name)},
        is_fatal,
        stored_fails,
    )
