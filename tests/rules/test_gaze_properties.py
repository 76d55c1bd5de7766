"""The gaze in random rooms: against a pixel-by-pixel reading of the rule, and in a mirror."""

import pytest

from lolo.rules.bodies import EGG, HATCHED
from lolo.rules.danger import lanes
from lolo.rules.geometry import DOWN, LEFT, NONE, RIGHT, UP
from lolo.rules.state import start
from lolo.rules.terrain import Tile
from tests.random_rooms import STILL_TERRAIN, STILL_THINGS, random_actions, random_room

GAZERS = ("medusa", "don_medusa")
# Chasers and Rocky prefer a side and an axis, so they have no mirror image.
EVEN_HANDED = (*STILL_THINGS, "don_medusa", "gol", "moby", "shot_heart")


def moments(seeds, things):
    for seed in seeds:
        state = start(random_room(seed, sides=(4, 7), things=things, crowded=0.25))
        for action in random_actions(seed, 60):
            yield state
            if state.over:
                break
            state.advance(action)


def bodies(state):
    return [*state.framers, *(monster for monster in state.monsters if monster.form in (HATCHED, EGG))]


def is_seen(state, gazer, x, y):
    """Whether a Lolo at (x, y) is level with a gazer, with not one pixel of cover between."""
    if x == gazer.x:
        between = [(x + side, at) for at in range(min(y, gazer.y) + 16, max(y, gazer.y)) for side in (0, 15)]
    elif y == gazer.y:
        between = [(at, y + side) for at in range(min(x, gazer.x) + 16, max(x, gazer.x)) for side in (0, 15)]
    else:
        return False
    others = [body for body in bodies(state) if body is not gazer]
    for at_x, at_y in between:
        tile = state.board.tile_at(at_x, at_y)
        if tile.terrain.name == "rock" or (tile.thing and tile.thing.name in ("heart", "shot_heart")):
            return False
        if any(0 <= at_x - body.x < 16 and 0 <= at_y - body.y < 16 for body in others):
            return False
    return True


def gazers(state):
    return [one for one in state.monsters if one.species.name in GAZERS and one.form == HATCHED]


def test_he_is_stone_exactly_when_a_medusa_sees_him():
    stoned = 0
    for state in moments(range(300), (*STILL_THINGS, "leeper", "rocky")):
        seen = any(is_seen(state, gazer, state.lolo.x, state.lolo.y) for gazer in gazers(state))
        assert (state.summary()["cause"] == "medusa") == seen, state
        stoned += seen
    assert stoned > 30


def test_a_medusa_is_awake_exactly_while_he_overlaps_her_row_or_column():
    for state in moments(range(100), (*STILL_THINGS, "don_medusa")):
        for gazer in gazers(state):
            overlaps = abs(state.lolo.x - gazer.x) < 16 or abs(state.lolo.y - gazer.y) < 16
            assert state.summary()["monsters"][gazer.index]["state"] == ("awake" if overlaps else "asleep")


def test_the_deadly_spots_are_where_the_gaze_would_kill():
    checked = 0
    for state in moments(range(60), (*STILL_THINGS, "leeper")):
        if state.tick % 12:
            continue
        spots = {spot for lane in lanes(state) for spot in lane.spots()}
        for y in range(0, state.room.height * 16 - 8, 8):
            for x in range(0, state.room.width * 16 - 8, 8):
                if all(abs(x - gazer.x) >= 16 or abs(y - gazer.y) >= 16 for gazer in gazers(state)):
                    deadly = any(is_seen(state, gazer, x, y) for gazer in gazers(state))
                    assert ((x, y) in spots) == deadly, (state, x, y)
                    checked += deadly
    assert checked > 500


class Mirror:
    """Left for right. With the diagonal one, it makes every rotation."""

    def __init__(self):
        self.ways = {LEFT: RIGHT, RIGHT: LEFT, UP: UP, DOWN: DOWN, NONE: NONE}

    def rows(self, rows):
        return [row[::-1] for row in rows]

    def place(self, room, column, row):
        return room.width - 1 - column, row


class Diagonal:
    def __init__(self):
        self.ways = {LEFT: UP, UP: LEFT, RIGHT: DOWN, DOWN: RIGHT, NONE: NONE}

    def rows(self, rows):
        return list(zip(*rows, strict=True))

    def place(self, room, column, row):
        return row, column


def reflected(mirror, room, actions, view):
    """A room, its actions and a view of their result, as they look in a mirror."""
    rows = tuple(
        tuple(Tile(tile.terrain, mirror.ways[tile.way], tile.thing, mirror.ways[tile.facing]) for tile in row)
        for row in mirror.rows(room.rows)
    )
    letters = {ord(way.action): image.action for way, image in mirror.ways.items()}
    result, pieces = view
    pieces = sorted((mirror.place(room, *at), *rest) for at, *rest in pieces)
    return room._replace(rows=rows), actions.translate(letters), (result, pieces)


def view_after(room, actions):
    state = start(room)
    state.play(actions)
    summary = state.summary()
    pieces = [(tuple(summary["lolo"]), "lolo", "")]
    pieces += [(tuple(at), "framer", "") for at in summary["framers"]]
    pieces += [(tuple(one["at"]), one["kind"], one["state"]) for one in summary["monsters"]]
    return [summary[key] for key in ("outcome", "tick", "hearts_left", "shots")], sorted(pieces)


@pytest.mark.parametrize("seed", range(0, 200, 40))
def test_mirrored_and_rotated_rooms_give_mirrored_and_rotated_games(seed):
    for game in range(seed, seed + 40):
        room = random_room(game, terrain=STILL_TERRAIN, things=EVEN_HANDED, powers=False)
        if sum(monster.species.name in ("don_medusa", "moby") for monster in start(room).monsters) > 1:
            continue  # which of two acts first goes by reading order
        # He starts facing down in any mirror, so he must turn before he shoots.
        actions = "L" + random_actions(game, 60)
        state = start(room)
        state.play(actions)
        if state.has_jewel:
            continue  # the door is always in the top wall
        view = view_after(room, actions)
        for mirror in [Mirror(), Diagonal()] * 4:
            room, actions, view = reflected(mirror, room, actions, view)
            assert view_after(room, actions) == view, room.name
