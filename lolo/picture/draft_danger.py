"""The shading of a draft's dangerous lanes and patrols, cached for each row and column.

A line's shading depends on no tile outside it, so an edit has only one row and one column shaded again.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from lolo.picture.overlays import SHADE, shaded
from lolo.picture.sprite import Layer, Mark, Sprite, fill
from lolo.rules.board import OCCUPIED
from lolo.rules.bodies import Monster
from lolo.rules.danger import Lane, lane_length, threats
from lolo.rules.geometry import STEP, TILE, Direction
from lolo.rules.kinds import STOPS_GAZE, STOPS_MONSTERS
from lolo.rules.state import State

_SWEEP = 56

Line = tuple[bool, int]  # whether it is a row, and which
Shading = dict[object, Layer]  # each layer, by all that it depends on


def shade(start: State, earlier: Shading) -> Shading:
    """The layers for this state, reusing those in `earlier` whose line has not changed."""
    state = start.copy()
    state.hearts_left = 0  # a designer wants to see where the sleepers will fire
    # Nothing moves in a draft, so cover can lie on the board, where no lane has to search for it.
    for body in [*state.framers, *(monster for monster in state.monsters if monster.provides_cover)]:
        state.board.mark(body.held, STOPS_GAZE)
    tiles = {True: state.room.rows, False: tuple(zip(*state.room.rows, strict=True))}
    shading: Shading = {}
    key: object

    posts: dict[Line, list[Monster]] = defaultdict(list)
    for post in _posts(state):
        posts[_line(post, post.facing.clockwise)].append(post)
    for (is_row, index), gazers in posts.items():
        key = is_row, index, tiles[is_row][index], tuple([post.x + post.y for post in gazers])
        known = earlier.get(key)
        shading[key] = known or tuple([mark for post in gazers for mark in _sweep(state, post)])

    lanes: dict[Line, list[tuple[Monster, Direction]]] = defaultdict(list)
    for monster, way in threats(state):
        lanes[_line(monster, way)].append((monster, way))
    for (is_row, index), along in lanes.items():
        key = is_row, index, tiles[is_row][index]
        known = earlier.get(key)
        if known is None:
            known = tuple(shaded(state, [Lane(state, monster, way) for monster, way in along]))
        shading[key] = known
    return shading


def _line(monster: Monster, way: Direction) -> Line:
    return (True, monster.y // TILE) if way.dx else (False, monster.x // TILE)


def _posts(state: State) -> Iterator[Monster]:
    """Each walking gazer, on every tile that he will cross if nothing moves."""
    for monster in state.monsters:
        if monster.species.gazes and monster.species.patrols:
            way = monster.facing
            for far in range(-_free(state, monster, way.opposite), _free(state, monster, way) + 1, TILE):
                x, y = monster.x + way.dx * far, monster.y + way.dy * far
                yield Monster(monster.species, monster.index, x, y, way)


def _free(state: State, monster: Monster, way: Direction) -> int:
    """How far it could walk that way."""
    far = 0
    while not state.board.ahead(monster.x + way.dx * far, monster.y + way.dy * far, way) & (
        STOPS_MONSTERS | OCCUPIED
    ):
        far += STEP
    return far


def _sweep(state: State, post: Monster) -> list[Mark]:
    """One tile of a patrol, and faintly the gaze to each side of it."""
    sides = post.facing.clockwise, post.facing.anticlockwise
    marks = [fill(way.ahead(post.rect, lane_length(state, post, way)), "violet", _SWEEP) for way in sides]
    track = Sprite(f"patrol.{'horizontal' if post.facing.dx else 'vertical'}", post.x, post.y)
    return [*marks, fill(post.rect, "violet", SHADE), track]
