"""What is drawn to help: deadly floor, patrols, hints and the way out."""

from __future__ import annotations

from itertools import product

from lolo.picture import actors
from lolo.picture.sight import LIT, Sight
from lolo.picture.sprite import Mark, Sprite, fill, looping, outline
from lolo.rules import eggs
from lolo.rules.board import OCCUPIED
from lolo.rules.bodies import Monster
from lolo.rules.danger import reach, threats
from lolo.rules.geometry import NONE, TILE, UP, Direction, Rect, square
from lolo.rules.kinds import STOPS_LOLO
from lolo.rules.state import State

SHADE = 96
_BORDERS = {"red": "rose", "orange": "gold"}  # lighter, to stand out on a red or brown floor
_GHOST = 140


def lane(source: Rect, way: Direction, length: int, colour: str, onto: bool = False) -> list[Mark]:
    """A line of attack from a monster's face. Its border and its marks say so without colour.

    One that runs `onto` something leaves its last tile unmarked, so as not to hide it.
    """
    if length <= 0:
        return []
    area = way.ahead(source, length)
    marks: list[Mark] = [fill(area, colour, SHADE), *outline(area, _BORDERS[colour])]
    for far in range(TILE, length + 1 - (TILE if onto else 0), TILE):
        marks.append(Sprite(f"danger.{way.name}", source.left + way.dx * far, source.top + way.dy * far))
    return marks


def deadly_floor(state: State, sight: Sight = LIT) -> list[Mark]:
    """Every lane that is deadly now, as far as the player can tell."""
    if sight.hides:
        state = _as_seen(state, sight)
    return [mark for monster, way in threats(state) for mark in deadly_lane(state, monster, way)]


def deadly_lane(state: State, monster: Monster, way: Direction) -> list[Mark]:
    length = reach(state, monster, way)
    # A heart stops the line, but he who steps onto it has nothing left between them.
    beyond = way.ahead(square(monster.x + way.dx * length, monster.y + way.dy * length), TILE)
    onto = state.board.within(beyond) & (STOPS_LOLO | OCCUPIED) == 0
    return lane(monster.rect, way, length + TILE * onto, colour_of(monster), onto)


def colour_of(monster: Monster) -> str:
    return "red" if monster.species.gazes else "orange"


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
    return looping(f"pointer.{way.name}", x, y - way.dy * TILE, clock)


def _as_seen(state: State, sight: Sight) -> State:
    """A copy without what is hidden, or a lane would give away where unseen cover stops it."""
    seen = state.copy()
    for monster in seen.monsters:
        if not sight.sees(monster.rect):
            eggs.remove(seen, monster)
    for framer in [framer for framer in seen.framers if not sight.knows(framer.rect)]:
        seen.framers.remove(framer)
        seen.board.unmark(framer.held, OCCUPIED)
    sources = {monster for monster, _ in threats(seen)}
    columns = {(each.x + edge) & -TILE for each in sources for edge in (0, TILE - 1)}
    rows = {(each.y + edge) & -TILE for each in sources for edge in (0, TILE - 1)}
    across, down = range(0, state.room.width * TILE, TILE), range(0, state.room.height * TILE, TILE)
    for x, y in {*product(columns, down), *product(across, rows)}:
        stops = state.board.tile_at(x, y).stops
        if stops and not sight.knows(square(x, y)):
            seen.board.unmark(square(x, y), stops)
    return seen
