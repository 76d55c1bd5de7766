"""Small rooms for the solver's tests, and the plainest search there is to judge it by."""

from collections import deque

import lolo
from lolo.rules.state import start

# The heart wakes a Skull that cannot be escaped, and the framers give far too much to try to prove it.
CROWDED = """
K H . . . . . . . . .
# # . E . E . E . . .
. . . . . . . . . . .
. E . E . C . E . E .
. . . . . . . . . . .
. E . E . @ . E . E .
. . . . . . . . . . .
"""


def can_be_won(state, most_states):
    """By trying every action in every state of the real engine; None if there are too many."""
    seen = {state.key()}
    frontier = deque([state])
    while frontier:
        state = frontier.popleft()
        if state.won:
            return True
        if not state.over:
            for action in "UDLRSPW":
                after = state.after(action)
                if (key := after.key()) not in seen:
                    seen.add(key)
                    frontier.append(after)
        if len(seen) > most_states:
            return None
    return False


def solved(room, states=20_000):
    result = lolo.solve(room, 600, states=states)
    assert result.verdict == "solved"
    assert start(room).after(result.moves).won
    return result


def fewest_steps(state, most_states):
    """The length of the shortest win, by plain search; None if there is none or there are too many states."""
    best = {state.key(): 0}
    frontier = deque([state])
    wins = []
    while frontier and len(best) < most_states:
        before = frontier.popleft()
        for action in "UDLRSPW":
            after = before.after(action)
            if after.won:
                wins.append(after.steps)
            elif not after.over and after.steps < best.get(key := after.key(), 10**9):
                best[key] = after.steps
                (frontier.appendleft if after.steps == before.steps else frontier.append)(after)
    return None if frontier else min(wins, default=None)
