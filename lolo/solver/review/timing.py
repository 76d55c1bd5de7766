"""How late a player can be and still win with a given solution. Every delay is played."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lolo.rules.state import State
from lolo.rules.summary import in_tiles
from lolo.solver.budget import Budget
from lolo.solver.search.deeds import DeedFollower, list_deeds
from lolo.solver.search.options import Run
from lolo.solver.search.spot_map import SpotMap

MOST_DELAY = 30  # ticks
_SHORTEST_HOLD = 8
_ACTIONS_BETWEEN_MARKS = 32
_MARKS_KEPT = 300_000


@dataclass
class Lateness:
    """A key, counted in actions from 1, and the shortest delay after which no win was found."""

    action: int
    at: list[object]
    ticks: int
    hero: str

    def __str__(self) -> str:
        late = f"{self.ticks} tick{'s' * (self.ticks != 1)} late"
        return f"action {self.action}, with {self.hero.title()} at {self.at}: {late} loses"


class Timing(NamedTuple):
    slack: int  # every delay up to this is survived, at every new key but those that are held
    tightest: Lateness | None
    held_keys: list[Lateness]  # these cannot be late, but holding the key early presses it on time


class SolutionPlayer:
    """Plays the rest of a solution from other states. It remembers how they went, since many run together."""

    def __init__(self, start: State, actions: str, budget: Budget) -> None:
        self.start = start
        self.actions = actions
        self.budget = budget
        self._outcomes: dict[tuple[int, bytes], bool] = {}

    def new_keys(self) -> Iterator[tuple[int, State]]:
        """Each action that differs from the one before, and the state that it is taken in.

        A room waits for its first key, so that cannot be late.
        """
        state = self.start.copy()
        for index, action in enumerate(self.actions):
            self.budget.spend(0)
            if state.over:
                return
            if index and action != self.actions[index - 1] and action not in "WT" and state.group is None:
                yield index, state.copy()
            state.act(action)

    def wins_from(self, state: State, index: int) -> bool:
        state = state.copy()
        marks = []
        won = None
        while won is None:
            self.budget.spend(1)
            end = index + _ACTIONS_BETWEEN_MARKS - index % _ACTIONS_BETWEEN_MARKS
            state.play(self.actions[index:end])
            index = end
            if state.over or index >= len(self.actions):
                won = state.won
            else:
                marks.append((index, state.key()))
                won = self._outcomes.get(marks[-1])
        if len(self._outcomes) > _MARKS_KEPT:
            self._outcomes.clear()
        self._outcomes.update(dict.fromkeys(marks, won))
        return won


def timing(start: State, actions: str, budget: Budget, most: int = MOST_DELAY) -> Timing:
    """The late player may go on with the same keys, or do the same deeds by other walks."""
    solution = SolutionPlayer(start, actions, budget)
    follower = DeedFollower(SpotMap(start), budget, True)
    found = Timing(most, None, [])
    for index, state in solution.new_keys():
        can_be_held = _can_be_held(solution, state, index)
        late = state.copy()
        deeds = None
        for ticks in range(1, 1 + (most if can_be_held else found.slack)):
            before = late.key()
            late.act("W")
            if ticks > 1 and late.key() == before:
                break  # nothing moves, so a longer delay is the same game
            if solution.wins_from(late, index):
                continue
            deeds = deeds or list_deeds(state, actions[index:], budget)
            if late.over or follower.follow(Run(late.copy(), ""), deeds) is None:
                lateness = Lateness(index + 1, in_tiles(state.hero.x, state.hero.y), ticks, state.hero.name)
                if can_be_held:
                    found.held_keys.append(lateness)
                else:
                    found = found._replace(slack=ticks - 1, tightest=lateness)
                break
    return found


def _can_be_held(solution: SolutionPlayer, state: State, index: int) -> bool:
    """Whether the key ends a wait, and pressing it through the end of that wait leads to the same state."""
    actions = solution.actions
    if actions[index - 1] != "W" or actions[index] not in "UDLR":
        return False
    recent = actions[max(index - MOST_DELAY, 0) : index]
    early = len(recent) - len(recent.rstrip("W"))
    if early < _SHORTEST_HOLD:
        return False
    held = solution.start.copy()
    solution.budget.play(held, actions[: index - early] + actions[index] * (early + 1))
    pressed = state.after(actions[index])
    return (held.tick, held.key()) == (pressed.tick, pressed.key())
