"""What to tell a player who asks for help, from where they stand now."""

from contextlib import suppress
from functools import lru_cache
from time import perf_counter
from typing import NamedTuple

from lolo.rules.bodies import AWAY, EGG, RAFT, Body, Monster
from lolo.rules.future import may_walk
from lolo.rules.geometry import TILE
from lolo.rules.labyrinth import Entrance
from lolo.rules.moves import MovesError, group_around, parse_moves
from lolo.rules.room import Room
from lolo.rules.state import State, start
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.portfolio import Portfolio
from lolo.solver.search.deeds import NO_PIECE, Deed, DeedFollower, list_deeds, piece_of
from lolo.solver.search.options import ARRIVE, POWER, PUSH, SHOOT, TOGETHER, Run
from lolo.solver.search.spot_map import SpotMap, layout
from lolo.solver.shorten.tidy import tidy
from lolo.solver.solve import Verdict, no_collections

_STATES_TO_FOLLOW = 20_000
_STATES_TO_TIDY = 10_000
_MOST_STATES_KEPT = 20_000  # of each win
_PLANS_KEPT = 3  # for each layout
_SHARE_FOR_A_PROBE = 0.25


class NextDeed(NamedTuple):
    """The next thing to do: the piece at (x, y), and the actions that deal with it."""

    x: int
    y: int
    words: str
    actions: str
    needs_sight: bool = True  # the words speak of what is there, so they are only for one who has seen it
    monster: int | None = None  # the index of the one that they name


class Advice(NamedTuple):
    """When solved it has a `part`. Otherwise `rewind_to` counts the actions to keep, if a way is known."""

    verdict: Verdict
    part: NextDeed | None = None
    rewind_to: int | None = None
    reason: str | None = None
    # In a labyrinth:
    wrong_side: bool = False  # it is proved that this room cannot be cleared from the door that he came in by
    target: Entrance | None = None  # the next room to clear and its door, if the `part` leads out of this one


def advise(room: Room, actions: str, seconds: float = 4) -> Advice:
    """Searches for `seconds`, and as long again for where to rewind to.

    Asked again about a room, it uses the wins and losses that it has found, and goes on with its search.
    """
    guide = _guide(room)
    state = guide.state_after(actions)
    if state.won:
        return Advice("solved")
    win, reason = guide.way_on(actions, seconds)
    if win is not None:
        return Advice("solved", _minding_the_mimic(state, _first_part(state, win)))
    kept = guide.last_on_a_plan(actions)
    if reason is None:
        return Advice("unknown", None, kept)
    return Advice("unsolvable", None, guide.last_winnable(actions, kept, seconds), reason)


@lru_cache(maxsize=1)
def _guide(room: Room) -> "_Guide":
    return _Guide(room)


class _Guide:
    """All that has been learnt about one room."""

    def __init__(self, room: Room) -> None:
        self.start = start(room)
        self.spot_map = SpotMap(self.start)
        # For each layout on a known win, the deeds that are left.
        self.plans: dict[int, list[list[Deed]]] = {}
        # For each state on a known win, that win and how far along it is.
        self.wins: dict[bytes, tuple[str, int]] = {}
        self.losses: dict[str, str] = {}  # actions after which it is proved lost, and why
        self.search: tuple[str, Portfolio] | None = None  # the last that was left undecided, and its actions
        solution = _stored_actions(room)
        self.has_solution = self.start.after(solution).won
        if self.has_solution:
            self._learn(self.start, solution)  # first, since the designer's way shows the room's idea

    def _learn(self, state: State, win: str) -> None:
        along = state.copy()
        for index, action in enumerate(win[:_MOST_STATES_KEPT]):
            if not along.over:
                self.wins.setdefault(along.key(), (win, index))
            along.act(action)
        deeds = list_deeds(state, win)
        stages: dict[int, list[Deed]] = {}
        state = state.copy()
        for index, deed in enumerate(deeds):
            landed = Run(state.copy(), "")
            landed.see_shot_out()
            for moment in (state, landed.state):
                stages[layout(moment, self.spot_map)] = deeds[index:]
            pushed = deed.steps - 1
            state.play(deed.actions[: len(deed.actions) - pushed])
            for left in range(pushed, 0, -1):
                stages[layout(state, self.spot_map)] = [deed.with_steps(left), *deeds[index + 1 :]]
                state.act(deed.way.action)
        for stage, plan in stages.items():
            plans = self.plans.setdefault(stage, [])
            plans[_PLANS_KEPT - 1 :] = [plan]

    def state_after(self, actions: str) -> State:
        state = self.start.copy()
        state.play(actions)
        return state

    def way_on(self, actions: str, seconds: float) -> tuple[str | None, str | None]:
        """Actions that win from there, or else the reason why none do, or neither."""
        state = self.state_after(actions)
        if not state.over:
            for lost, why in self.losses.items():
                if actions.startswith(lost):
                    return None, why
        deadline = perf_counter() + seconds
        win = self._follow_a_plan(state)
        if win is None and self.search is not None and self._is_a_walk_away(actions, state):
            reason = self._search(deadline)
            if reason is not None or self.search is not None:
                return None, reason
            win = self._follow_a_plan(state)
        if win is None:
            self.search = actions, Portfolio(state, Budget(seconds))
            reason = self._search(deadline)
            if reason is not None or self.search is not None:
                return None, reason
            win = self._follow_a_plan(state)
        return win, None

    def _is_a_walk_away(self, actions: str, state: State) -> bool:
        """Whether he has done no deed since the last search began, so that its answer should still serve."""
        assert self.search is not None
        searched, portfolio = self.search
        if state.over or not actions.startswith(searched):
            return False
        return self._situation(state) == self._situation(portfolio.start)

    def _situation(self, state: State) -> tuple[int, int]:
        self.spot_map.survey(state)
        return layout(state, self.spot_map), self.spot_map.anchor.index

    def _search(self, deadline: float) -> str | None:
        """Go on with the search, and end it if it is decided. Gives the reason for a loss."""
        assert self.search is not None
        actions, portfolio = self.search
        budget = portfolio.budget
        budget.seconds = budget.elapsed + deadline - perf_counter()
        with no_collections():
            try:
                budget.look()
                win, reason = portfolio.decide()
            except OutOfBudget:
                return None
            self.search = None
            if win is not None:
                self._learn(portfolio.start, tidy(portfolio.start, win, budget, _STATES_TO_TIDY))
        if reason is not None and not portfolio.start.over:
            self.losses[actions] = reason
        return reason

    def _follow_a_plan(self, state: State) -> str | None:
        for deeds in [] if state.over else self.plans.get(layout(state, self.spot_map), []):
            with suppress(OutOfBudget):
                follower = DeedFollower(self.spot_map, Budget(1, _STATES_TO_FOLLOW), True)
                if (run := follower.follow(Run(state, ""), deeds)) is not None:
                    return run.actions
        # Where the very walk matters, the same deeds by other walks fail.
        win, index = self.wins.get(state.key(), ("", 0))
        return win[index:] or None

    def last_on_a_plan(self, actions: str) -> int | None:
        """The latest count of actions from which a known win still works."""
        state = self.start.copy()
        stays: dict[int, list[int]] = {}  # the first and last counts spent in each layout
        for count, action in enumerate(actions if self.plans else ""):
            if (
                (stage := layout(state, self.spot_map)) in self.plans
                and not state.over
                and state.group is None
            ):
                stays.setdefault(stage, [count, count])[1] = count
            state.act(action)
        for count in sorted({count for stay in stays.values() for count in stay}, reverse=True):
            if self._follow_a_plan(self.state_after(actions[:count])) is not None:
                return count
        return 0 if self.has_solution else None

    def last_winnable(self, actions: str, known: int | None, seconds: float) -> int | None:
        """Bisects, since a game that can be won could be at every earlier moment too."""
        deadline = perf_counter() + seconds
        winnable = -1 if known is None else known
        lost = len(actions)
        while lost - winnable > 1 and (left := deadline - perf_counter()) > 0:
            middle = (winnable + lost) // 2
            opened, closed = group_around(actions, middle)  # a group cannot be cut
            middle = opened if opened > winnable else closed
            if middle >= lost:
                break
            if self.way_on(actions[:middle], min(left, seconds * _SHARE_FOR_A_PROBE))[0] is not None:
                winnable = middle
            else:
                lost = middle
        return None if winnable < 0 else winnable


def _stored_actions(room: Room) -> str:
    """A draft keeps its solution as it was typed, mistakes and all."""
    try:
        return parse_moves(room.solution, room.has_lala)
    except MovesError:
        return ""


def _first_part(state: State, actions: str) -> NextDeed:
    """The first deed that a player would notice, and those straight after it on the same piece."""
    deeds = list_deeds(state, actions)
    before, shown = state.copy(), ""
    while True:
        first = deeds.pop(0)
        after = before.after(first.actions)
        shown += first.actions
        taken = after.hearts_left < before.hearts_left or after.has_jewel != before.has_jewel
        if first.what != ARRIVE or taken or after.won or not deeds or after.hero.index != before.hero.index:
            break
        before = after  # he only crossed a weak bridge
    for deed in deeds:
        if deed.piece != first.piece or deed.piece == NO_PIECE:
            break
        shown += deed.actions
    if first.what == TOGETHER:
        return NextDeed(first.x, first.y, "Move both at once", shown, needs_sight=False)
    if shown.endswith("T"):
        other = after.hero
        if shown.strip("WT"):
            return NextDeed(
                first.x, first.y, f"Stand here, then pass the turn to {other.name.title()}", shown
            )
        return NextDeed(other.x, other.y, f"Pass the turn to {other.name.title()}", shown, needs_sight=False)
    if first.piece != NO_PIECE:
        body = piece_of(state, first.piece)
        if isinstance(body, Monster) and body.form >= AWAY:  # mark where it will be by then
            body = piece_of(before.after(first.actions[: -first.steps]), first.piece)
        monster = body.index if isinstance(body, Monster) else None
        return NextDeed(body.x, body.y, _words_for(first, body), shown, monster=monster)
    if first.what == ARRIVE:
        if after.hearts_left < before.hearts_left:
            return NextDeed(first.x, first.y, "Take this heart", shown)
        return NextDeed(first.x, first.y, "Go this way" if before.has_jewel else "Take the jewel", shown)
    x, y = first.x + first.way.dx * TILE, first.y + first.way.dy * TILE
    return NextDeed(
        x, y, {POWER: "Use a power here", SHOOT: "Shoot this way"}.get(first.what, "Step across here"), shown
    )


def _minding_the_mimic(state: State, part: NextDeed) -> NextDeed:
    """Warns that not every walk to the piece will do, while a monster copies him."""
    for monster in state.monsters:
        if monster.species.mimics and may_walk(monster) and monster.species.title not in part.words:
            is_lit = state.room.sight == "lit"  # or else he may not know of her
            what = f"where the {monster.species.title} ends up" if is_lit else "which way you walk"
            return part._replace(words=f"{part.words}, minding {what}")
    return part


def _words_for(deed: Deed, body: Body) -> str:
    """For a deed that is done to a piece."""
    if not isinstance(body, Monster):
        return "Push this framer"
    if deed.what == PUSH:
        return "Push this egg"
    name = {EGG: "egg", RAFT: "raft"}.get(body.form, body.species.title)
    if deed.what == SHOOT:
        return f"Shoot this {name}"
    return f"Lead the {name} into the right gaze" if body.species.mimics else f"Lure this {name} to sleep"
