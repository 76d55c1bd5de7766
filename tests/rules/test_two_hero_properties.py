"""What must hold of two heroes in particular. Those of any room are in test_engine_properties.py."""

import re

import pytest

from lolo.files.replay.expect import LALA_KEYS
from lolo.rules.kinds import LALA
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.registry import KINDS
from lolo.rules.state import start
from lolo.rules.terrain import FLOOR, Tile
from tests.random_rooms import random_actions, random_room
from tests.rules.test_engine_properties import FOR_TWO, GAMES, MIXES, games, seen

for_two = pytest.mark.parametrize("mix", FOR_TWO)


def move_both(state, lolos, lalas):
    """As two players do: each begins their next action on the tick that they are free."""
    waiting = [list(lolos), list(lalas)]
    while not state.over and any(waiting[hero.index] or not hero.is_free for hero in state.heroes):
        pressed = ["W", "W"]
        for hero in state.heroes:
            if hero.is_free and waiting[hero.index]:
                pressed[hero.index] = waiting[hero.index].pop(0)
        state.advance_both(*pressed)


@for_two
def test_a_group_equals_advancing_both(mix):
    groups = 0
    for grouped, actions in games(mix):
        by_ticks = grouped.copy()
        grouped.events, by_ticks.events = [], []
        for move in re.finditer(r"\((\w*)\|(\w*)\)|\w+", actions):
            grouped.play(move[0])
            if move[1] is None:
                by_ticks.play(move[0])
            else:
                move_both(by_ticks, move[1], move[2])
                groups += 1
            assert seen(grouped) == seen(by_ticks)
        assert repr(grouped.events) == repr(by_ticks.events)
    assert groups > GAMES


@for_two
def test_moves_for_two_are_read_back_as_they_were_written(mix):
    for _, actions in games(mix):
        assert parse_moves(format_moves(actions)) == actions


@pytest.mark.parametrize("mix", MIXES)
def test_with_lala_walled_off_and_far_away_he_plays_as_if_alone(mix):
    for seed in range(GAMES):
        room = random_room(seed, **MIXES[mix])
        # She is in no monster's line, and farther from each than he can be.
        rock = (Tile(KINDS["rock"]),)
        rows = (*[row + rock for row in room.rows], *[rock * (room.width + 1)] * 18)
        alone = room._replace(rows=rows, powers=())
        one, two = start(alone), start(alone.with_tile(room.width, len(rows) - 1, Tile(FLOOR, thing=LALA)))
        for action in random_actions(seed, 300):
            one.act(action)
            two.act(action)
            if one.won:
                assert two.lolo.has_left
                break
            summary = {key: value for key, value in two.summary().items() if key not in LALA_KEYS}
            assert summary == one.summary()
