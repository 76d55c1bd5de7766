"""The sprites of heroes, monsters, missiles and the bars that count down."""

from __future__ import annotations

from functools import cache

from lolo.picture import atlas
from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import OPAQUE, Fill, Mark, Sprite, looping, once
from lolo.picture.vision import Vision
from lolo.rules import eggs
from lolo.rules.bodies import AWAY, EGG, GONE, HATCHED, NO_RAFT, RAFT, Body, Hero, Monster
from lolo.rules.geometry import LEFT, RIGHT, TILE, Direction, square
from lolo.rules.powers import use as powers
from lolo.rules.state import State

RAFT_WARNING_TICKS = 128
_RAFT_HEIGHT = 6  # he stands this far up a raft, so that it shows beneath him
_RAFT_OVERHANG = 3  # a raft is drawn this much wider than its tile on each side, to show round him
_MARK_HEIGHT = 8
_HEADING_LEAD = 6  # the arrowhead of a patrol is drawn this far ahead of him
_COVERED_DROP = 3  # the sign of covered ground hangs this far below its tile, to hide less of the piece
_GHOST_ALPHA = 80
_BLINK_EVERY, _BLINK_TICKS = 200, 8


@cache
def posed(kind: str, poses: tuple[str, ...], facing: Direction) -> str:
    """The atlas's sprite for the first of these poses that it has. A new monster needs no code here."""
    for stem in (*(f"{kind}.{pose}" for pose in (*poses, "idle", "walk")), kind):
        for name in (f"{stem}.{facing.name}", stem):
            if atlas.has(name):
                return name
    raise KeyError(f"the atlas has no sprite for {kind}")


def hero_sprite(hero: Hero, clock: int, alpha: int = OPAQUE) -> Sprite:
    facing, y = hero.facing.name, hero.y - raft_lift(hero)
    if hero.moving and not hero.forced:
        # His feet follow the ground, so they keep pace on sand and carry on from one step to the next.
        name = f"{hero.name}.{'walk' if hero.load is None else 'push'}.{facing}"
        return looping(name, hero.x, y, hero.heading.along(hero.x, hero.y), alpha)
    clock += hero.index * _BLINK_EVERY // 3  # so that two do not blink together
    pose = "blink" if clock % _BLINK_EVERY >= _BLINK_EVERY - _BLINK_TICKS else "idle"
    return Sprite(f"{hero.name}.{pose}.{facing}", hero.x, y, 0, alpha)


def turn_mark(hero: Hero, clock: int) -> Sprite:
    """An arrow over the head of the hero whose turn it is."""
    return looping("turn", hero.x, max(hero.y - raft_lift(hero) - _MARK_HEIGHT, -TILE), clock)


def raft_lift(hero: Hero) -> int:
    """How far he is drawn above his place: on a raft, or hopping to or from one."""
    after = _RAFT_HEIGHT * (hero.raft != NO_RAFT)
    if not hero.moving or hero.raft == hero.raft_behind:
        return after
    before, left = _RAFT_HEIGHT * (hero.raft_behind != NO_RAFT), hero.ticks_left
    return (before * left + after * (TILE - left) + left * (TILE - left)) // TILE


def underneath(state: State, shown: State, vision: Vision, clock: int) -> list[Mark]:
    """What others are drawn over: rafts, a statue's rubble, where monsters will return, and Moby's pull.

    `shown` is the state as the viewer knows it.
    """
    marks: list[Mark] = []
    for monster in state.monsters:
        wait = monster.due - state.tick
        if monster.form == RAFT and vision.sees(monster.rect):
            marks.append(_raft(monster, wait, clock))
        elif monster.form == GONE and monster.asleep and monster.species.gazes and vision.sees(monster.rect):
            marks.append(Sprite(f"{monster.species.name}.remains", monster.x, monster.y))
        elif spot := _return_place(state, monster, vision):
            ghost = posed(monster.species.name, ("asleep",), state.setup.monsters[monster.index].facing)
            marks.append(Sprite(ghost, *spot, 0, _GHOST_ALPHA))
            if wait <= eggs.MARKER_TICKS:
                marks.append(looping("return_marker", *spot, clock))
    for monster in shown.monsters:
        if hero := _held_by(shown, monster):
            way = monster.facing
            reach = way.along(hero.x - monster.x, hero.y - monster.y)
            marks += stream(f"suction.{way.opposite.name}", monster.x, monster.y, way, TILE, reach, clock)
    return marks


def _held_by(state: State, monster: Monster) -> Hero | None:
    if monster.form != HATCHED or not monster.species.grasps:
        return None
    return next((hero for hero in state.heroes if monster.species.holds(monster, state, hero)), None)


def _return_place(state: State, monster: Monster, vision: Vision) -> tuple[int, int] | None:
    """Where a blasted monster will return, if the player can see the place."""
    spot = eggs.return_spot(state, monster) if monster.form == AWAY else None
    return spot if spot is not None and vision.sees(square(*spot)) else None


def stream(name: str, x: int, y: int, way: Direction, first: int, last: int, clock: int) -> list[Mark]:
    """A sprite repeated along a line, from `first` to `last` pixels beyond (x, y)."""
    places = [*range(first, last, TILE), last]
    return [looping(name, x + way.dx * far, y + way.dy * far, clock) for far in places]


def standing(known: Knowledge, clock: int) -> list[Mark]:
    """Framers, eggs and monsters, and over them the small signs that go with them."""
    state = known.shown
    marks: list[Mark] = [Sprite("framer", framer.x, framer.y) for framer in known.framers]
    signs = [sign for framer in known.framers for sign in _covered_ground(state, framer)]
    for monster in known.monsters:
        if monster.form == HATCHED:
            marks.append(monster_sprite(state, monster, clock))
            signs += _covered_ground(state, monster) + _sleep_or_heading(state, monster, clock)
        elif monster.form == EGG:
            marks.append(_egg(monster, monster.due - state.tick))
            signs += _covered_ground(state, monster)
    return marks + signs


def _sleep_or_heading(state: State, monster: Monster, clock: int) -> list[Mark]:
    species, x, y, way = monster.species, monster.x, monster.y, monster.facing
    if species.patrols:
        return [Sprite(f"heading.{way.name}", x + way.dx * _HEADING_LEAD, y + way.dy * _HEADING_LEAD)]
    if species.gazes or species.is_awake(monster, state):  # a gazer's sleep is stone
        return []
    name = "zzz" if monster.asleep else f"{species.name}.snore"
    return [looping(name, x + 4, y - 6, clock)] if atlas.has(name) else []


def _covered_ground(state: State, piece: Body) -> list[Mark]:
    """A sign of the bridge, arrow, hole or stairs that a piece hides. Half off a tile, it needs none."""
    x, y = (piece.x + TILE // 2) // TILE * TILE, (piece.y + TILE // 2) // TILE * TILE
    if max(abs(piece.x - x), abs(piece.y - y)) == TILE // 2:
        return []
    tile = state.board.tile_at(x, y)
    name = atlas.most_exact(f"{tile.terrain.name}.covered", tile.way.name)
    return [Sprite(name, x, y + _COVERED_DROP)] if atlas.has(name) else []


def monster_sprite(state: State, monster: Monster, clock: int) -> Sprite:
    species = monster.species
    poses: tuple[str, ...] = ("awake",) if species.is_awake(monster, state) else ("asleep",)
    if monster is killer(state):
        poses = ("striking", "awake")
    elif _held_by(state, monster):
        poses = ("sucking", *poses)
    if monster.rolling:
        poses = ("roll", *poses)
    name = posed(species.name, poses, monster.facing)
    if name == species.name:  # it has no way of its own to face, so it watches him
        name = posed(species.name, poses, LEFT if state.target(monster).x < monster.x else RIGHT)
    return looping(name, monster.x, monster.y, clock)


def killer(state: State) -> Monster | None:
    death = state.death
    if death is None:
        return None
    owners = [fire.owner for fire in state.fires if fire.rect == death.source]
    for monster in state.monsters:
        if monster.species.name == death.cause and (
            monster.index in owners or (not owners and monster.held.contains(death.source))
        ):
            return monster
    return None


def timers(state: State, shown: State, vision: Vision) -> list[Mark]:
    """A bar that runs down under each sinking raft, returning monster and burning bridge."""
    marks: list[Mark] = []
    for monster in state.monsters:
        wait = monster.due - state.tick
        if monster.form == RAFT and wait < RAFT_WARNING_TICKS and vision.sees(monster.rect):
            marks += _bar(monster.x, monster.y, wait, RAFT_WARNING_TICKS, "rose")
        elif spot := _return_place(state, monster, vision):
            marks += _bar(*spot, wait, eggs.RETURN_TICKS, "ice")
    for x, y, due in shown.burning:
        marks += _bar(x, y, due - state.tick, powers.BURN_TICKS, "gold")
    return marks


def flames(state: State, clock: int) -> list[Mark]:
    return [looping("bridge.burning", x, y, clock) for x, y, _ in state.burning]


def fireballs(state: State, clock: int) -> list[Mark]:
    return [looping(f"fire.{fire.heading.name}", fire.x, fire.y, clock) for fire in state.fires]


def shots(state: State, vision: Vision, clock: int) -> list[Sprite]:
    flying = [hero.shot for hero in state.heroes if hero.shot and not state.over]
    return [
        looping(f"shot.{shot.heading.name}", shot.x, shot.y, clock)
        for shot in flying
        if vision.sees(shot.rect)
    ]


def eyes(state: State) -> list[Mark]:
    """The eyes of every gazer that is awake. They show through darkness, so that nothing kills unseen."""
    gazers = [state.monsters[index] for index in state.setup.gazers]
    return [
        Sprite(posed(gazer.species.name, ("eyes",), gazer.facing), gazer.x, gazer.y)
        for gazer in gazers
        if gazer.form == HATCHED and gazer.species.is_awake(gazer, state)
    ]


def _egg(egg: Monster, wait: int) -> Sprite:
    if wait > eggs.CRACKED_TICKS:
        return Sprite("egg", egg.x, egg.y)
    late = wait <= eggs.CRACKED_TICKS // 2
    wobble = (0, 1, 0, -1)[wait // (2 if late else 6) % 4]
    return Sprite("egg.cracked", egg.x + wobble, egg.y, int(late))


def _raft(raft: Monster, wait: int, clock: int) -> Sprite:
    x = raft.x - _RAFT_OVERHANG
    if wait >= RAFT_WARNING_TICKS:
        return looping("raft", x, raft.y, clock)
    # The last frame is only ripples, which would pass for open water; it is kept for when the raft has gone.
    return once("raft.sinking", x, raft.y, RAFT_WARNING_TICKS - wait, RAFT_WARNING_TICKS * 4 // 3 + 2)


def _bar(x: int, y: int, left: int, whole: int, colour: str) -> list[Mark]:
    length = max(-(-left * (TILE - 4) // whole), 1)
    return [Fill(x + 1, y + TILE - 3, TILE - 2, 3, "ink"), Fill(x + 2, y + TILE - 2, length, 1, colour)]
