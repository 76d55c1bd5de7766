"""The settings of one search. None suits every room, so the solver tries many, each briefly."""

from __future__ import annotations

from random import Random
from typing import Final, final

from lolo.rules.geometry import TILE
from lolo.rules.state import State

# The orderings that take turns.
NOVEL: Final = 0  # states with a piece somewhere new, the most promising first
GREEDY: Final = 1
NICHES: Final = 2  # each kind of state in turn
LAYERS: Final = 3  # each depth in turn

_HEART: Final = 4


@final
class Strategy:
    """Seed 0 is the best all-rounder; other seeds vary it at random."""

    def __init__(self, state: State, seed: int) -> None:
        self.random = random = Random(seed)
        setup = state.setup
        self.orderings = [NOVEL, GREEDY, NICHES]
        self.foresees = False  # judges lanes as they will be once the hearts are gone
        self.shuffles = True  # breaks ties at random, not by depth
        self.by_distance = True  # states at different distances are different kinds
        self.by_hearts = 0  # and so are those with different hearts left, when no more than this many are
        self.spending = 0  # the price of having used a shot
        self.pressure = 3
        self.dodges_early = False  # favours shallow states for dodging, not promising ones
        self.work_per_dodge = 3  # how much other work earns one unit of dodging
        self.heart_prices = [_HEART] * setup.hearts  # of leaving each untaken
        self.last_heart = -1  # the one to keep until the end
        self.curiosity = 1.0  # the odds of trying a piece that the estimate has no use for
        # When it shortens a win, the steps that a price of 4 is worth.
        self.greed = (4, 2, 8, 1, 12)[seed % 5]
        self.hauls_eggs = seed % 2 == 1
        if seed:
            self.orderings = random.choice([self.orderings, [LAYERS], [LAYERS, NOVEL, NICHES]])
            self.curiosity = random.choice([1.0, 0.3, 0.1, 0.1])
            self.work_per_dodge = random.choice([2, 3, 6])
            self.dodges_early = random.random() < 0.2
            self.foresees = random.random() < 0.4
            self.shuffles = random.random() < 0.8
            self.by_distance = random.random() < 0.9
            self.by_hearts = random.choice([0, 2, 2, 4])
            self.spending = random.choice([0, 0, 2])
            self.pressure = random.choice([1, 3, 3, 3, 6])
            if random.random() < 0.4:
                self.heart_prices = [random.choice([1, 2, 4, 8, 12]) for _ in range(setup.hearts)]
            sleepers = any(
                (monster.species.walks or monster.species.fires)
                and not monster.species.is_awake(monster, state)
                for monster in state.monsters
            )
            if state.hearts_left and random.random() < (0.7 if sleepers else 0.25):
                self.last_heart = _choose_last_heart(state, random)

    @property
    def is_thorough(self) -> bool:
        return self.curiosity == 1


def _choose_last_heart(state: State, random: Random) -> int:
    """The nearer the chest, the likelier."""
    setup = state.setup
    odds: list[float] = []
    for x, y in setup.heart_places:
        distance = 2 * TILE + abs(x - setup.chest_x) + abs(y - setup.chest_y)
        odds.append(0.0 if state.board.tile_at(x, y).thing is None else 1 / distance)
    return random.choices(range(len(odds)), odds)[0]
