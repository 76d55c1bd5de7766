"""Where the pieces are that a hero knows of: for pointing at them, and for keeping prompts off them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from lolo.picture import atlas
from lolo.picture.knowledge import Knowledge
from lolo.rules.bodies import Monster
from lolo.rules.geometry import TILE, Rect, square
from lolo.rules.kinds import FRAMER, LALA, LOLO, Kind


class Piece(NamedTuple):
    kind: Kind
    area: Rect
    monster: Monster | None = None


def pieces(known: Knowledge) -> Iterator[Piece]:
    """Those on top come first. Ground that explains itself, such as floor and walls, is left out."""
    yield from (Piece(LALA if hero.index else LOLO, hero.rect) for hero in known.heroes)
    yield from (Piece(monster.species, monster.rect, monster) for monster in known.monsters)
    yield from (Piece(FRAMER, framer.rect) for framer in known.framers)
    state, plain = known.shown, atlas.terrain_art().self_explanatory
    width, height = state.room.width, state.room.height
    doors = {(door.x, door.y) for door in state.setup.doors}
    for index, tile in enumerate(known.tiles):
        row, column = divmod(index, width + 2)
        x, y = (column - 1) * TILE, (row - 1) * TILE
        is_inside = 0 < column <= width and 0 < row <= height
        matters = tile.thing or tile.terrain.is_exit or tile.terrain.name not in plain
        if ((is_inside and matters) or (x, y) in doors) and known.has_ground(square(x, y)):
            yield Piece(tile.thing or tile.terrain, square(x, y))


def piece_at(known: Knowledge, x: int, y: int) -> Piece | None:
    pixel = Rect(x, y, x + 1, y + 1)
    return next((piece for piece in pieces(known) if piece.area.intersects(pixel)), None)
