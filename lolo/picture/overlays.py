"""What is drawn to help: deadly floor, patrols, hints and the way out."""

from __future__ import annotations

from collections.abc import Callable

from lolo.picture import actors
from lolo.picture.sight import LIT, Sight
from lolo.picture.sprite import OPAQUE, Mark, Sprite, fill, looping, outline
from lolo.rules.board import OCCUPIED
from lolo.rules.bodies import Monster
from lolo.rules.danger import deadly_lanes, reach
from lolo.rules.geometry import NONE, STEP, TILE, UP, Direction, Rect, square
from lolo.rules.kinds import STOPS_MONSTERS
from lolo.rules.state import State

_SHADE = 96
_GHOST = 140


def lane(source: Rect, way: Direction, length: int, colour: str = "red") -> list[Mark]:
    """A line of attack from a monster's face. Its border and its marks say so without colour."""
    if length <= 0:
        return []
    area = way.ahead(source, length)
    marks: list[Mark] = [fill(area, colour, _SHADE), *outline(area, colour)]
    for far in range(TILE, length + 1, TILE):
        marks.append(Sprite(f"pointer.{way.name}", source.left + way.dx * far, source.top + way.dy * far))
    return marks


def deadly_floor(state: State, sight: Sight = LIT) -> list[Mark]:
    """A lane ends where it goes out of sight: its course beyond would tell what cover is hidden there."""
    marks: list[Mark] = []
    for monster, way, area in deadly_lanes(state):
        if sight.sees(monster.rect):
            length = _length(area, way)
            if sight.hides:
                length = min(length, _length_in_sight(monster.rect, way, sight.sees, length))
            marks += lane(monster.rect, way, length, "red" if monster.species.gazes else "orange")
    return marks


def patrols(state: State) -> list[Mark]:
    """Where each walking gazer will go if nothing moves, and faintly all the floor that he will sweep."""
    marks: list[Mark] = []
    for monster in state.monsters:
        if monster.species.gazes and monster.species.walks:
            way = monster.facing
            for far in range(-_free(state, monster, way.opposite), _free(state, monster, way) + 1, TILE):
                marks += _post(state, monster, monster.x + way.dx * far, monster.y + way.dy * far)
    return marks


def hint_mark(x: int, y: int, clock: int, way: Direction = NONE) -> list[Mark]:
    """Brackets round the tile-sized square at (x, y), and a pointer if something there should go one way."""
    body = square(x, y)
    marks: list[Mark] = [
        fill(body, "gold", 40 + 4 * abs(clock // 2 % 24 - 12)),
        looping("ui.cursor", x, y, clock),
    ]
    if way is not NONE:
        marks.append(looping(f"pointer.{way.name}", x + way.dx * TILE, y + way.dy * TILE, clock))
    return marks


def ghost(state: State, clock: int) -> list[Mark]:
    """The Lolo of another state, with what he pushes and shoots, to show a hint being played."""
    lolo = state.lolo
    marks: list[Mark] = [actors.lolo_sprite(lolo, clock, _GHOST)]
    if lolo.load is not None:
        load = "egg" if isinstance(lolo.load, Monster) else "framer"
        marks.append(Sprite(load, lolo.load.x, lolo.load.y, 0, _GHOST))
    return marks + [shot._replace(alpha=_GHOST) for shot in actors.shots(state, LIT, clock)]


def exit_arrow(x: int, y: int, clock: int) -> Sprite:
    """It points at the exit at (x, y), from inside the room."""
    way = UP if y <= 0 else UP.opposite
    return looping(f"pointer.{way.name}", x, y - way.dy * TILE, clock, OPAQUE)


def _length(area: Rect, way: Direction) -> int:
    return abs(way.along(area.right - area.left, area.bottom - area.top))


def _length_in_sight(source: Rect, way: Direction, sees: Callable[[Rect], bool], limit: int) -> int:
    for far in range(0, limit, STEP):
        if not sees(way.ahead(square(source.left + way.dx * far, source.top + way.dy * far), STEP)):
            return far
    return limit


def _free(state: State, monster: Monster, way: Direction) -> int:
    """How far it could walk that way."""
    far = 0
    while not state.board.ahead(monster.x + way.dx * far, monster.y + way.dy * far, way) & (
        STOPS_MONSTERS | OCCUPIED
    ):
        far += STEP
    return far


def _post(state: State, monster: Monster, x: int, y: int) -> list[Mark]:
    """One tile of a patrol, and the gaze to each side of it."""
    there = Monster(monster.species, monster.index, x, y, monster.facing)
    sides = monster.facing.clockwise, monster.facing.anticlockwise
    marks: list[Mark] = [fill(way.ahead(there.rect, reach(state, there, way)), "violet", 70) for way in sides]
    return [*marks, fill(there.rect, "violet", 120)]
