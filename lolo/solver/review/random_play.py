"""How often a room is won by pressing keys at random."""

from functools import cache
from random import Random

from lolo.rules.state import State
from lolo.solver.budget import Budget

RANDOM_GAMES = 1000
ACTIONS_IN_A_GAME = 500
# Keys are held for a while, as a person holds them.
_PRESSES = [key * count for key in "UDLR" for count in range(1, 7)] + ["S", "P", "W" * 8]


@cache
def random_games(has_lala: bool) -> list[str]:
    """The same games every time."""
    random = Random(0)
    return [
        "".join(random.choices(_PRESSES + ["T"] * 3 * has_lala, k=ACTIONS_IN_A_GAME // 2))[:ACTIONS_IN_A_GAME]
        for _ in range(RANDOM_GAMES)
    ]


def random_wins(start: State, budget: Budget) -> int:
    wins = 0
    for actions in random_games(start.lala is not None):
        budget.look()
        state = start.copy()
        state.play(actions)
        wins += state.won
    return wins
