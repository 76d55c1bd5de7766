"""Work for the solver, made from the tower: rooms with a piece missing, and games gone astray."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from lolo.files.pack.reading import built_in_pack
from lolo.rules.geometry import DIRECTIONS
from lolo.rules.kinds import FRAMER, HEART, SHOT_HEART
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.room import Room
from lolo.rules.state import State, start

_STRAYS_IN_A_ROOM = 2
_LONGEST_STRAY_WALK = 40


class Case(NamedTuple):
    name: str
    room: Room
    opening: str = ""


def tower() -> list[Case]:
    pack = built_in_pack()
    return [Case(path.removesuffix(".toml"), pack.load(path)) for path in pack.rooms]


def weakened(cases: list[Case]) -> Iterator[Case]:
    """Each room less one framer, or less one heart's shots."""
    for name, room, _ in cases:
        for column, row, tile in room.tiles():
            if tile.thing is FRAMER or tile.thing is SHOT_HEART:
                less = tile.bare() if tile.thing is FRAMER else tile.with_thing(HEART)
                yield Case(
                    f"{name} less [{column}, {row}]", room.with_tile(column, row, less)._replace(solution="")
                )


def strayed(cases: list[Case]) -> Iterator[Case]:
    """Part of each room's solution, then a walk to a framer and a push of up to six steps."""
    for name, room, _ in cases:
        random = Random(name)
        solution = parse_moves(room.solution)
        strays = []
        for _ in range(20):
            opening = solution[: random.randrange(len(solution) * 2 // 3)]
            pushes = _pushes(start(room).after(opening))
            if pushes:
                walk = random.choice(pushes)
                strays.append(opening + walk + walk[-1] * random.randrange(6))
        alive = [actions for actions in strays if not start(room).after(actions).over]
        for number, actions in enumerate(alive[:_STRAYS_IN_A_ROOM]):
            yield Case(f"{name} stray {number}", room._replace(solution=""), format_moves(actions))


def _pushes(state: State) -> list[str]:
    """The shortest walk to each push of a framer, with the push."""
    pushes = []
    walks = [(state, "")]
    seen = set()
    for before, walk in walks:
        for way in DIRECTIONS if len(walk) < _LONGEST_STRAY_WALK else []:
            after = before.after(way.action)
            if after.framers != before.framers:
                pushes.append(walk + way.action)
            elif not after.over and (after.lolo.x, after.lolo.y) not in seen:
                seen.add((after.lolo.x, after.lolo.y))
                walks.append((after, walk + way.action))
    return pushes
