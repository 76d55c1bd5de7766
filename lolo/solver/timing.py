"""How late a player can be and still win with a given solution."""

from lolo.rules.state import State
from lolo.solver.search.budget import Budget
from lolo.solver.search.deeds import Follower, list_deeds
from lolo.solver.search.dodging import is_lively
from lolo.solver.search.floor import Floor
from lolo.solver.search.options import Run

DELAYS = (1, 2, 4, 8, 12, 16, 24, 30)  # ticks


def slack(start: State, actions: str, budget: Budget) -> tuple[int, int | None]:
    """The longest of DELAYS survived at every change of key, and the action (from 1) that allows no more.

    The late player may go on with the same keys, or do the same deeds by other walks.
    """
    follower = Follower(Floor(start), budget, True)
    moments: list[tuple[int, State]] = []
    state = start.copy()
    for index, action in enumerate(actions):
        before = state.copy()
        state.act(action)
        # A room waits for the first key. Nobody is late with a key that is held, as it is for a raft.
        held = action == actions[index - 1] or (
            actions[index - 1] == "W" and state.lolo.raft != before.lolo.raft
        )
        if index and not held and action != "W" and is_lively(before):
            moments.append((index, before))
    survived = 0
    for delay in DELAYS:
        for index, state in moments:
            budget.spend(1)
            late = state.after(f"W{delay}")
            rest = actions[index:]
            if late.after(rest).won:
                continue
            if late.over or follower.follow(Run(late, ""), list_deeds(state, rest)) is None:
                return survived, index + 1
        survived = delay
    return survived, None
