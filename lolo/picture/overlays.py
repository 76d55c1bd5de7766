"""What is drawn to help: dangerous floor, hints and the way out."""

from __future__ import annotations

from lolo.picture import actors
from lolo.picture.ground import is_span
from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import Mark, Sprite, fill, looping, outline
from lolo.picture.vision import LIT
from lolo.rules.board import OCCUPIED
from lolo.rules.bodies import HATCHED, Monster
from lolo.rules.danger import Lane
from lolo.rules.geometry import NONE, TILE, Direction, Rect, square
from lolo.rules.kinds import STOPS_HEROES, STOPS_MONSTERS
from lolo.rules.state import State

SHADE = 96
# For each colour of lane, its mark and its border, which is lighter to stand out on a floor of that colour.
_STYLES = {"red": ("danger", "rose"), "orange": ("danger", "gold"), "blue": ("pull", "ice")}
_GHOST = 140


def lane(source: Rect, way: Direction, length: int, colour: str, unmarked: int = TILE) -> list[Mark]:
    """A line of attack from a monster's face. Its border and its marks say so without colour.

    Its last `unmarked` pixels have no marks, which would hide what is there.
    """
    if length <= 0:
        return []
    area = way.ahead(source, length)
    sprite, border = _STYLES[colour]
    marks: list[Mark] = [fill(area, colour, SHADE), *outline(area, border)]
    for far in range(TILE, length + 1 - unmarked, TILE):
        marks.append(Sprite(f"{sprite}.{way.name}", source.left + way.dx * far, source.top + way.dy * far))
    return marks


def dangerous_floor(known: Knowledge, only: Monster | None = None) -> list[Mark]:
    """Every lane that he knows of, or `only` one monster's. The fog of war is drawn over it."""
    monsters = [each for each in known.monsters if only is None or each.index == only.index]
    lanes = [each for each in known.lanes if only is None or each.monster.index == only.index]
    return _sleeping_lines(known, monsters) + shaded(known.shown, lanes)


def _sleeping_lines(known: Knowledge, monsters: list[Monster]) -> list[Mark]:
    """Faintly, where each will breathe fire once it wakes."""
    breathers = [each for each in monsters if each.form == HATCHED and each.species.fires]
    sleepers = [each for each in breathers if not each.species.is_awake(each, known.shown)]
    if not sleepers:
        return []
    state = known.believed_state()
    marks: list[Mark] = []
    for monster in sleepers:
        if length := Lane(state, state.monsters[monster.index], monster.facing).length:
            area = monster.facing.ahead(monster.rect, length)
            marks += [fill(area, "orange", SHADE // 3), *outline(area, "gold", SHADE)]
    return marks


def shaded(state: State, lanes: list[Lane]) -> list[Mark]:
    """A pull goes first, so that it never hides a lane that kills. Two gazes that meet are shaded once."""
    in_order = sorted(lanes, key=lambda each: not each.monster.species.grasps)
    killers = {
        (each.monster.x, each.monster.y, each.way) for each in lanes if not each.monster.species.grasps
    }
    marks = dict.fromkeys([mark for each in in_order for mark in _shaded_lane(state, each, killers)])
    return [mark for mark in marks if not (isinstance(mark, Sprite) and _hides_something(state, mark))]


def _hides_something(state: State, mark: Sprite) -> bool:
    """Whether it lies on the chest, the stairs, a hole, a lamp, a bridge, flowers, an arrow or a current."""
    tile = state.board.tile_at(mark.x + TILE // 2, mark.y + TILE // 2)
    ground = tile.terrain
    return (
        tile.thing is not None
        or tile.way is not NONE
        or ground.is_exit
        or ground.is_hole
        or ground.shines
        or ground.stops == STOPS_MONSTERS
        or is_span(ground)
    )


def _shaded_lane(state: State, danger: Lane, killers: set[tuple[int, int, Direction]]) -> list[Mark]:
    monster, way, length = danger.monster, danger.way, danger.length
    # A heart stops the line, but he who steps onto it has nothing left between them.
    beyond = way.ahead(square(monster.x + way.dx * length, monster.y + way.dy * length), TILE)
    onto = state.board.within(beyond) & (STOPS_HEROES | OCCUPIED) == 0
    onto = onto and not state.is_shielded(state.hero, way.ahead(monster.rect, length + 1), monster)
    colour = "red" if monster.species.gazes else "blue" if monster.species.grasps else "orange"
    if not monster.species.grasps and (beyond.left, beyond.top, way.opposite) in killers:
        # Two who face each other mark half each. A middle tile is marked rightward or downward.
        return lane(monster.rect, way, length, colour, length // 2 - TILE // 2 * (way.dx + way.dy > 0))
    return lane(monster.rect, way, length + TILE * onto, colour, TILE * onto)


def hint_mark(x: int, y: int, clock: int) -> list[Mark]:
    """Pulsing brackets round the tile-sized square at (x, y)."""
    glow = fill(square(x, y), "gold", 40 + 4 * abs(clock // 2 % 24 - 12))
    return [glow, looping("ui.cursor", x, y, clock)]


def ghost(state: State, clock: int) -> list[Mark]:
    """The heroes of another state, translucent, with all that they move. It plays a hint."""
    marks: list[Mark] = []
    for hero in state.heroes:
        marks.append(actors.hero_sprite(hero, clock, _GHOST))
        if hero.load is not None:
            load = "egg" if isinstance(hero.load, Monster) else "framer"
            marks.append(Sprite(load, hero.load.x, hero.load.y, 0, _GHOST))
    for monster in state.monsters:
        if monster.species.mimics and monster.form == HATCHED:
            marks.append(actors.monster_sprite(state, monster, clock)._replace(alpha=_GHOST))
    return marks + [shot._replace(alpha=_GHOST) for shot in actors.shots(state, LIT, clock)]


def exit_arrow(x: int, y: int, way: Direction, clock: int) -> Sprite:
    """An arrow that points that way at the exit at (x, y), from the tile before it."""
    return looping(f"pointer.{way.name}", x - way.dx * TILE, y - way.dy * TILE, clock)
