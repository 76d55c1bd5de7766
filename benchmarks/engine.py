"""The rules' speed on the tower and on made-up rooms, beside sokobanpy making random moves."""

import random
from collections.abc import Iterator
from functools import partial
from statistics import median

from sokobanpy import Sokoban  # type: ignore[import-untyped]

from benchmarks.measure import Figure, best_seconds
from benchmarks.room_sets import tower
from lolo.rules import state
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.registry import SYMBOLS
from lolo.rules.room import Room
from lolo.rules.state import State, run

MOVES = 100_000
_PLAYS = 20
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


def _tower_games() -> list[tuple[State, str]]:
    starts = [state.start(case.room) for case in tower()]
    return [
        (start, parse_moves(start.room.solution))
        for start in starts
        if start.framers and any(monster.species.name == "medusa" for monster in start.monsters)
    ]


def _play(start: State, actions: str) -> None:
    for _ in range(_PLAYS):
        start.copy().play(actions)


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
    games = _tower_games()
    plays = [partial(_play, start, solution) for start, solution in games]
    peer, solo, crowd, short, *times = best_seconds(
        yardstick,
        lambda: run(alone, moves),
        lambda: run(walkers, few),
        lambda: run(alone, few),
        *plays,
        rounds=9,
    )
    yield Figure("sokobanpy", MOVES / peer, "moves/s")
    rates = [
        _PLAYS * len(solution) / time / (MOVES / peer)
        for (_, solution), time in zip(games, times, strict=True)
    ]
    still = [
        rate
        for rate, (start, _) in zip(rates, games, strict=True)
        if not any(monster.species.walks for monster in start.monsters)
    ]
    rooms = f"{len(games)} tower rooms with Medusas and framers"
    yield Figure(f"Actions a second in the median of {rooms}", median(rates), "× sokobanpy")
    yield Figure(f"The same in the {len(still)} of them where no monster walks", median(still), "× sokobanpy")
    yield Figure("The same in the slowest of them all", min(rates), "× sokobanpy")
    yield Figure("Only Lolo moving: actions a second", peer / solo, "× sokobanpy", 2 if compiled else 0.15)
    crowd_ratio = ticks / crowd / (MOVES / peer)
    yield Figure("Eight walkers: ticks a second", crowd_ratio, "× sokobanpy", 3 if compiled else 0.25)
    yield Figure("Ten times the moves", solo / short, "× the time", at_most=12)
