"""What to tell a player who asks for help, from where they stand now."""

from time import monotonic
from typing import NamedTuple

from lolo.rules.bodies import AWAY, EGG, RAFT, Body, Monster
from lolo.rules.geometry import TILE
from lolo.rules.moves import parse_moves
from lolo.rules.room import Room
from lolo.rules.state import State, start
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.search.deeds import NO_PIECE, Deed, DeedFollower, list_deeds, piece_of
from lolo.solver.search.options import ARRIVE, POWER, PUSH, SHOOT, WAIT, Run
from lolo.solver.search.spot_map import SpotMap, layout
from lolo.solver.solve import Result, Verdict, solve_state

_STATES_TO_FOLLOW = 20_000
_SHARE_FOR_A_PROBE = 0.25


class NextDeed(NamedTuple):
    """The next thing to do: the piece at (x, y), and the actions that deal with it."""

    x: int
    y: int
    words: str
    actions: str


class Advice(NamedTuple):
    """When solved it has a `part`. Otherwise `rewind_to` counts the actions to keep, if a way is known."""

    verdict: Verdict
    part: NextDeed | None = None
    rewind_to: int | None = None
    reason: str | None = None


def advise(room: Room, actions: str, seconds: float = 4) -> Advice:
    """Searches for `seconds`, and as long again for where to rewind to."""
    guide = _Guide(room, actions)
    state = guide.state_after(len(actions))
    if state.won:
        return Advice("solved")
    result = guide.way_on(state, seconds, neat=True)
    if result.moves is not None:
        return Advice("solved", _first_part(state, parse_moves(result.moves)))
    kept = guide.last_on_solution()
    if result.verdict == "unsolvable":
        kept = guide.last_winnable(kept, seconds)
    return Advice(result.verdict, None, kept, result.reason)


class _Guide:
    def __init__(self, room: Room, actions: str) -> None:
        self.start = start(room)
        self.actions = actions
        self.spot_map = SpotMap(self.start)
        solution = parse_moves(room.solution)
        self.deeds = list_deeds(self.start, solution) if self.start.after(solution).won else []
        # For each arrangement that the stored solution passes through, the deeds that are left.
        self.stages: dict[int, list[Deed]] = {}
        state = self.start.copy()
        for index, deed in enumerate(self.deeds):
            landed = Run(state.copy(), "")
            landed.see_shot_out()
            for moment in (state, landed.state):
                self.stages[layout(moment, self.spot_map)] = self.deeds[index:]
            pushed = deed.steps - 1
            state.play(deed.actions[: len(deed.actions) - pushed])
            for left in range(pushed, 0, -1):
                self.stages[layout(state, self.spot_map)] = [deed.with_steps(left), *self.deeds[index + 1 :]]
                state.act(deed.way.action)

    def state_after(self, count: int) -> State:
        state = self.start.copy()
        state.play(self.actions[:count])
        return state

    def way_on(self, state: State, seconds: float, neat: bool) -> Result:
        """The designer's way if the player is still on it, since that shows the room's idea."""
        actions = self._follow_solution(state)
        return solve_state(state, seconds, neat=neat) if actions is None else Result("solved", actions)

    def _follow_solution(self, state: State) -> str | None:
        deeds = self.stages.get(layout(state, self.spot_map))
        if deeds is None or state.over:
            return None
        try:
            run = DeedFollower(self.spot_map, Budget(1, _STATES_TO_FOLLOW), True).follow(
                Run(state, ""), deeds
            )
        except OutOfBudget:
            return None
        return None if run is None else run.actions

    def last_on_solution(self) -> int | None:
        """The latest count from which the stored solution still wins."""
        if not self.deeds:
            return None
        state = self.start.copy()
        stays: dict[int, list[int]] = {}  # the first and last counts spent in each of its arrangements
        for count, action in enumerate(self.actions):
            if (arrangement := layout(state, self.spot_map)) in self.stages and not state.over:
                stays.setdefault(arrangement, [count, count])[1] = count
            state.act(action)
        for count in sorted({count for stay in stays.values() for count in stay}, reverse=True):
            if self._follow_solution(self.state_after(count)) is not None:
                return count
        return 0

    def last_winnable(self, known: int | None, seconds: float) -> int | None:
        """Bisects, since a game that can be won could be at every earlier moment too."""
        deadline = monotonic() + seconds
        winnable = -1 if known is None else known
        lost = len(self.actions)
        while lost - winnable > 1 and (left := deadline - monotonic()) > 0:
            middle = (winnable + lost) // 2
            probe = self.way_on(self.state_after(middle), min(left, seconds * _SHARE_FOR_A_PROBE), neat=False)
            if probe.verdict == "solved":
                winnable = middle
            else:
                lost = middle
        return None if winnable < 0 else winnable


def _first_part(state: State, actions: str) -> NextDeed:
    """The first deed that a player would notice, and those straight after it on the same piece."""
    deeds = list_deeds(state, actions)
    before, shown = state.copy(), ""
    while True:
        first = deeds.pop(0)
        after = before.after(first.actions)
        shown += first.actions
        taken = after.hearts_left < before.hearts_left or after.has_jewel != before.has_jewel
        if first.what != ARRIVE or taken or after.won or not deeds:
            break
        before = after  # he only crossed a weak bridge
    for deed in deeds:
        if deed.piece != first.piece or deed.piece == NO_PIECE:
            break
        shown += deed.actions
    if first.piece != NO_PIECE:
        body = piece_of(state, first.piece)
        if isinstance(body, Monster) and body.form >= AWAY:  # mark where it will be by then
            body = piece_of(before.after(first.actions[: -first.steps]), first.piece)
        name = _name(body)
        words = {SHOOT: f"Shoot this {name}", WAIT: f"Lure this {name} to sleep", PUSH: f"Push this {name}"}
        if first.what == PUSH and isinstance(body, Monster):
            return NextDeed(body.x, body.y, "Push this egg", shown)
        return NextDeed(body.x, body.y, words[first.what], shown)
    if first.what == ARRIVE:
        if after.hearts_left < before.hearts_left:
            return NextDeed(first.x, first.y, "Take this heart", shown)
        return NextDeed(first.x, first.y, "Go this way" if before.has_jewel else "Take the jewel", shown)
    x, y = first.x + first.way.dx * TILE, first.y + first.way.dy * TILE
    return NextDeed(
        x, y, {POWER: "Use a power here", SHOOT: "Shoot this way"}.get(first.what, "Step across here"), shown
    )


def _name(body: Body) -> str:
    if not isinstance(body, Monster):
        return "framer"
    return {EGG: "egg", RAFT: "raft"}.get(body.form, body.species.title)
