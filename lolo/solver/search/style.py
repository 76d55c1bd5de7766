"""The tastes of one search. No taste suits every room, so the solver tries many, each briefly."""

from __future__ import annotations

from random import Random
from typing import Final, final

from lolo.rules.state import State

# The orderings that take turns.
NOVEL: Final = 0  # states with a piece somewhere new, the most promising first
GREEDY: Final = 1
NICHES: Final = 2  # each kind of state in turn
LAYERS: Final = 3  # each depth in turn

_HEART: Final = 4


@final
class Style:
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
        self.heart_prices = [_HEART] * setup.hearts  # of leaving each untaken
        self.last_heart = -1  # the one to keep until the end
        self.curiosity = 1.0  # the odds of trying a piece that the estimate has no use for
        if seed:
            self.orderings = random.choice([self.orderings, [LAYERS], [LAYERS, NOVEL, NICHES]])
            self.curiosity = random.choice([1.0, 0.3, 0.1, 0.1, 0.1])
            self.foresees = random.random() < 0.4
            self.shuffles = random.random() < 0.9
            self.by_distance = random.random() < 0.9
            self.by_hearts = random.choice([0, 2, 2, 4])
            self.spending = random.choice([0, 0, 2])
            self.pressure = random.choice([1, 3, 3, 3, 6])
            if random.random() < 0.4:
                self.heart_prices = [random.choice([1, 2, 4, 8, 12]) for _ in range(setup.hearts)]
            left = [
                (abs(x - setup.chest_x) + abs(y - setup.chest_y), index)
                for index, (x, y) in enumerate(setup.heart_places)
                if state.board.tile_at(x, y).thing is not None
            ]
            if left and random.random() < 0.5:
                # Those near the chest are the likeliest.
                self.last_heart = sorted(left)[int(len(left) * random.random() ** 2)][1]

    @property
    def is_thorough(self) -> bool:
        return self.curiosity == 1
