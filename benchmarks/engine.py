"""The rules' speed through `lolo.run`, beside sokobanpy making random moves on the same floor."""

import random
from collections.abc import Iterator

from sokobanpy import Sokoban  # type: ignore[import-untyped]

from benchmarks.measure import Figure, best_seconds
from lolo.rules import state
from lolo.rules.moves import format_moves
from lolo.rules.registry import SYMBOLS
from lolo.rules.room import Room
from lolo.rules.state import run

MOVES = 100_000
# The heart is walled in, so that random moves never end the room.
ALONE = ["H#........C", "##.........", *["..........."] * 3, ".....@.....", *["..........."] * 5]
WALKERS = [
    "A...A...A..",
    "...........",
    "..R.....R..",
    "...........",
    "A....L....A",
    "...........",
    "....A......",
    "***********",
    "TTTTTTTTTTT",
    "#..........",
    "H#...@....C",
]


def _room(rows: list[str]) -> Room:
    return Room(tuple(tuple(SYMBOLS[symbol] for symbol in row) for row in rows))


def figures() -> Iterator[Figure]:
    compiled = not str(state.__file__).endswith(".py")
    actions = "".join(random.Random(1).choices("UDLR", k=MOVES))
    moves = format_moves(actions)
    ways = {"U": Sokoban.UP, "D": Sokoban.DOWN, "L": Sokoban.LEFT, "R": Sokoban.RIGHT}
    steps = [ways[action] for action in actions]
    floor = ["#" * 13, *["#" + " " * 11 + "#"] * 5, "#     @     #", *["#" + " " * 11 + "#"] * 5, "#" * 13]

    def yardstick() -> None:
        move = Sokoban("\n".join(floor)).move
        for step in steps:
            move(step)

    alone, walkers = _room(ALONE), _room(WALKERS)
    few = format_moves(actions[: MOVES // 10])
    ticks = run(walkers, few).tick
    assert not run(alone, moves).over
    assert not run(walkers, few).over
    peer, solo, crowd, short = best_seconds(
        yardstick, lambda: run(alone, moves), lambda: run(walkers, few), lambda: run(alone, few), rounds=9
    )
    yield Figure("sokobanpy", MOVES / peer, "moves/s")
    yield Figure("Only Lolo moving: actions a second", peer / solo, "× sokobanpy", 2 if compiled else 0.15)
    crowd_ratio = ticks / crowd / (MOVES / peer)
    yield Figure("Eight walkers: ticks a second", crowd_ratio, "× sokobanpy", 3 if compiled else 0.25)
    yield Figure("Ten times the moves", solo / short, "× the time", at_most=12)
