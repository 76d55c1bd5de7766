"""What must hold in any room, on any tick."""

import os
import subprocess
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from lolo.rules.board import HELD, HELD_BY_RAFT
from lolo.rules.bodies import AWAY, EGG, HATCHED, NO_RAFT, RAFT
from lolo.rules.identity import fingerprints
from lolo.rules.moves import format_moves
from lolo.rules.state import run, start
from tests.random_rooms import random_actions, random_room, with_lala

# Most random games end early, so each kind of room has its own turn at being played for long.
MIXES = {
    "everything": {},
    "harmless": {"things": ("snakey", "leeper", "rocky", "rocky", "moby", "framer", "shot_heart")},
    "eggs": {"things": ("snakey", "snakey", "rocky", "gol", "framer", "shot_heart"), "crowded": 0.25},
    "rafts": {"things": ("snakey", "snakey", "rocky", "framer"), "terrain": ("water",), "rough": 0.45},
}
FOR_TWO = [f"{mix} for two" for mix in MIXES]
GAMES = int(os.environ.get("LOLO_RANDOM_GAMES", "25"))
FIRM = {"floor", "bridge", "crumbling_bridge", "cracked_bridge", "burning_bridge", "stairs", "hole"}
FIRM |= {"sand", "arrow", "flowers"}

every_mix = pytest.mark.parametrize("mix", [*MIXES, *FOR_TWO])


def games(mix):
    """Each game's start, with shots to spare, and actions that mostly keep Lolo alive and busy."""
    mix, for_two, _ = mix.partition(" for two")
    for seed in range(GAMES):
        room = random_room(seed, **MIXES[mix])
        first = start(with_lala(room, seed) if for_two else room)
        for hero in first.heroes:
            hero.shots = 0 if mix == "everything" else 40
        state, actions, random = first.copy(), "", Random(seed)
        for _ in range(30 if for_two else 60):
            more = a_few_actions(random)
            if for_two:
                more = random.choice([more, f"T{more}", f"({more}|{a_few_actions(random)})"])
            later = state.copy()
            later.play(more)
            if not later.over or random.random() < 0.1:
                state, actions = later, actions + more
        yield first, actions


def a_few_actions(random):
    actions = random_actions(random.random(), random.randint(1, 8))
    if random.random() < 0.3:
        way = random.choice("UDLR")
        return way + "S" + "W" * 4 + way * random.randint(2, 7)
    return "W" * 200 if random.random() < 0.04 else actions


def ticks(state, actions):
    """Play tick by tick, giving the number of actions begun after each."""
    for count, action in enumerate(actions, 1):
        while not state.over:
            state.advance(action)
            yield count
            if state.is_free:
                break


def seen(state):
    return state.key(), state.summary(), bytes(state.board.cells)


def on_land(state):
    return [*state.framers, *(monster for monster in state.monsters if monster.form in (HATCHED, EGG))]


def rafts(state):
    return [monster for monster in state.monsters if monster.form == RAFT]


def tiles_under(state, body):
    return [state.board.tile_at(body.x + dx, body.y + dy) for dx in (0, 15) for dy in (0, 15)]


def cells(state, area):
    columns, rows = range(area.left, area.right, 8), range(area.top, area.bottom, 8)
    return {state.board.cell(x, y) for x in columns for y in rows}


@every_mix
def test_solids_never_overlap(mix):
    for state, actions in games(mix):
        for _ in ticks(state, actions):
            solids = on_land(state) + ([] if state.over else state.heroes)
            for one, other in [*combinations(solids, 2), *combinations(rafts(state), 2)]:
                assert abs(one.x - other.x) >= 16 or abs(one.y - other.y) >= 16, state


@every_mix
def test_nothing_leaves_the_room_or_stands_where_it_may_not(mix):
    for state, actions in games(mix):
        for _ in ticks(state, actions):
            for body in on_land(state):
                for tile in tiles_under(state, body):
                    # A bridge may give way under a framer or a monster. Burnt, it leaves no change.
                    gave_way = tile.terrain.name in ("water", "lava") and (state.board.changes or state.spent)
                    assert (tile.terrain.name in FIRM or gave_way) and tile.thing is None, state
            for raft in rafts(state):
                if raft.adrift or not raft.ticks_left:
                    assert {tile.terrain.name for tile in tiles_under(state, raft)} == {"water"}, state
            for hero in [] if state.over else state.heroes:
                afloat = hero.raft != NO_RAFT or hero.raft_behind != NO_RAFT
                ground = {tile.terrain.name for tile in tiles_under(state, hero)}
                gave_way = state.lala is not None and state.board.changes and ground & FIRM
                assert ground <= FIRM | {"door"} | ({"water"} if afloat or gave_way else set()), state


@every_mix
def test_nothing_moves_more_than_a_pixel_a_tick_so_nothing_passes_through_anything(mix):
    def places(state):
        present = [monster for monster in state.monsters if monster.form < AWAY]
        named = [
            *((hero.name, hero) for hero in state.heroes),
            *enumerate(state.framers),
            *((-1 - one.index, one) for one in present),
        ]
        return {name: (body.x, body.y) for name, body in named}

    for state, actions in games(mix):
        before = places(state)
        for _ in ticks(state, actions):
            now = places(state)
            for name in now.keys() & before.keys():
                assert abs(now[name][0] - before[name][0]) + abs(now[name][1] - before[name][1]) <= 1, state
            before = now


@every_mix
def test_the_board_marks_just_the_sub_cells_that_bodies_hold(mix):
    for state, actions in games(mix):
        for _ in ticks(state, actions):
            for bit, bodies in ((HELD, on_land(state)), (HELD_BY_RAFT, rafts(state))):
                held = sorted(cell for body in bodies for cell in cells(state, body.held))
                assert held == [cell for cell, bits in enumerate(state.board.cells) if bits & bit], state


@every_mix
def test_tick_by_tick_play_equals_whole_actions_and_makes_the_same_events(mix):
    for slow, actions in games(mix):
        quick = slow.copy()
        slow.events, quick.events = [], []
        for action in actions:
            quick.act(action)
            list(ticks(slow, action))
            assert seen(slow) == seen(quick)
        assert repr(slow.events) == repr(quick.events)


@every_mix
def test_a_copy_taken_on_any_tick_goes_on_alike_and_leaves_the_original_alone(mix):
    for first, actions in games(mix):
        straight, state = first.copy(), first.copy()
        for count in ticks(straight, actions):
            original, before = state, seen(state)
            state = original.copy()
            state.advance(actions[count - 1])
            assert seen(state) == seen(straight)
            assert seen(original) == before


@every_mix
def test_states_with_equal_keys_go_on_alike(mix):
    compared = 0
    for state, actions in games(mix):
        known = {}
        for action in actions[:150]:
            state.act(action)
            if state.group is not None:
                continue
            twin = known.setdefault(state.key(), state.copy())
            if twin.tick != state.tick:
                one, other = twin.copy(), state.copy()
                later = random_actions(compared, 12)
                for next_action in later if state.lala is None else f"T{later[:4]}({later[4:8]}|{later[8:]})":
                    one.act(next_action)
                    other.act(next_action)
                    assert (one.key(), one.tick - twin.tick) == (other.key(), other.tick - state.tick)
                compared += 1
    assert compared > 40


@pytest.mark.parametrize("mix", ["everything", "harmless"])
def test_a_run_split_at_any_action_equals_the_whole(mix):
    for seed in range(GAMES):
        room, actions = random_room(seed, **MIXES[mix]), random_actions(seed, 40)
        whole = seen(run(room, format_moves(actions)))
        for split in range(len(actions) + 1):
            assert seen(run(room, actions[:split]).after(actions[split:])) == whole


@every_mix
def test_playing_all_at_once_equals_an_action_at_a_time(mix):
    for slow, actions in games(mix):
        quick = slow.copy()
        quick.play(actions)
        list(ticks(slow, actions))
        assert seen(slow) == seen(quick)


def digest():
    return [hash(tuple(fingerprints(state, actions))) for mix in MIXES for state, actions in games(mix)]


def test_another_process_with_another_hash_seed_reaches_the_same_states():
    elsewhere = subprocess.run(
        [sys.executable, "-c", "from tests.rules.test_engine_properties import digest; print(digest())"],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": "4242"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert elsewhere.stdout.strip() == str(digest())


def test_the_random_games_reach_the_rules_that_are_hard_to_reach():
    happened = Counter()
    for mix in MIXES:
        for state, actions in games(mix):
            state.events = []
            state.play(actions)
            happened.update(event.what.name for event in state.events)
    rare = {"HATCHED", "RETURNED", "RAFT_BOARDED", "RAFT_SANK", "SHOVED", "DRAGGED", "FIRE_STOPPED", "PUSHED"}
    assert rare <= happened.keys()
