"""What is drawn to help: dangerous floor, hints and the way out."""

from __future__ import annotations

from lolo.picture import actors
from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import Mark, Sprite, fill, looping, outline
from lolo.picture.vision import LIT, Vision
from lolo.rules.board import OCCUPIED
from lolo.rules.bodies import Monster
from lolo.rules.danger import Lane
from lolo.rules.geometry import NONE, TILE, UP, Direction, Rect, square
from lolo.rules.kinds import STOPS_HEROES
from lolo.rules.state import State

SHADE = 96
# For each colour of lane, its mark and its border, which is lighter to stand out on a floor of that colour.
_STYLES = {"red": ("danger", "rose"), "orange": ("danger", "gold"), "blue": ("pull", "ice")}
_GHOST = 140


def lane(source: Rect, way: Direction, length: int, colour: str, onto: bool = False) -> list[Mark]:
    """A line of attack from a monster's face. Its border and its marks say so without colour.

    One that runs `onto` something leaves its last tile unmarked, so as not to hide it.
    """
    if length <= 0:
        return []
    area = way.ahead(source, length)
    sprite, border = _STYLES[colour]
    marks: list[Mark] = [fill(area, colour, SHADE), *outline(area, border)]
    for far in range(TILE, length + 1 - (TILE if onto else 0), TILE):
        marks.append(Sprite(f"{sprite}.{way.name}", source.left + way.dx * far, source.top + way.dy * far))
    return marks


def dangerous_floor(state: State, vision: Vision = LIT) -> list[Mark]:
    """Every lane that is dangerous now. It goes under the fog of war, which hides the parts that he cannot know."""
    return shaded(state, Knowledge(state, vision).lanes)


def shaded(state: State, lanes: list[Lane]) -> list[Mark]:
    """A pull goes first, so that it never hides a lane that kills."""
    in_order = sorted(lanes, key=lambda each: not each.monster.species.grasps)
    return [mark for each in in_order for mark in _shaded_lane(state, each)]


def _shaded_lane(state: State, danger: Lane) -> list[Mark]:
    monster, way, length = danger.monster, danger.way, danger.length
    # A heart stops the line, but he who steps onto it has nothing left between them.
    beyond = way.ahead(square(monster.x + way.dx * length, monster.y + way.dy * length), TILE)
    onto = state.board.within(beyond) & (STOPS_HEROES | OCCUPIED) == 0
    colour = "red" if monster.species.gazes else "blue" if monster.species.grasps else "orange"
    return lane(monster.rect, way, length + TILE * onto, colour, onto)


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
