"""The rooms for two: each needs both heroes, and one player can win it by turns."""

from itertools import groupby

import pytest

from lolo.files.pack.reading import load_pack
from lolo.picture import atlas
from lolo.rules.moves import parse_moves
from lolo.rules.state import run, start
from lolo.solver.budget import Budget
from lolo.solver.review.report import TIGHT
from lolo.solver.review.timing import timing
from tests.likeness import near_copies
from tests.packs.standing_still import HEROES, is_lost_in_every_game_without, is_lost_with_a_wall_for
from tests.rooms import sketch

PACK = load_pack("lolo-and-lala")
ROOMS = {path: PACK.load(path) for path in PACK.rooms}
LONGEST_SOLO = 40  # steps
LEAST_SHARE = 1 / 3
# With one of these about, a hero who stands still is more than a wall: he can draw it, or be moved by it.
HEEDS_A_STILL_HERO = {"alma", "gol", "leeper", "moby", "rocky", "skull"}
EXHAUSTED = [
    path
    for path, room in ROOMS.items()
    if any(tile.thing and tile.thing.name in HEEDS_A_STILL_HERO for *_, tile in room.tiles())
]
WALLED = [path for path in ROOMS if path not in EXHAUSTED]


def test_there_are_four_floors_of_five_rooms_each_with_its_colours_and_story():
    assert [len(floor.rooms) for floor in PACK.floors] == [5] * 4
    assert len({floor.theme for floor in PACK.floors} & set(atlas.themes())) == 4
    assert PACK.description
    assert all(floor.story for floor in PACK.floors)


def test_each_room_states_its_idea_and_has_a_name_and_a_hint_of_its_own():
    assert all(PACK.path(path).read_text(encoding="utf-8").startswith("# ") for path in ROOMS)
    assert len({room.name for room in ROOMS.values()}) == len(ROOMS)
    assert len({room.hint for room in ROOMS.values() if room.hint}) == len(ROOMS)


def test_no_two_rooms_are_near_copies():
    assert near_copies(ROOMS) == []


@pytest.mark.parametrize("path", ROOMS)
def test_the_stored_solution_wins_by_turns_in_par(path):
    room = ROOMS[path]
    end = run(room, room.solution)
    assert "(" not in room.solution
    assert end.won
    assert end.steps == room.par


@pytest.mark.parametrize("path", ROOMS)
def test_the_stored_solution_survives_human_timing(path):
    found = timing(start(ROOMS[path]), parse_moves(ROOMS[path].solution), Budget(600), TIGHT)
    assert found.tightest is None


def who_takes_each_step(room):
    state = start(room)
    for action in parse_moves(room.solution):
        hero, before = state.hero.name, state.steps
        state.act(action)
        yield from [hero] * (state.steps - before)


@pytest.mark.parametrize("path", ROOMS)
def test_the_heroes_share_the_walking(path):
    walkers = list(who_takes_each_step(ROOMS[path]))
    assert max(len(list(solo)) for _, solo in groupby(walkers)) <= LONGEST_SOLO
    assert min(map(walkers.count, HEROES)) >= LEAST_SHARE * len(walkers)


@pytest.mark.parametrize("still", HEROES)
@pytest.mark.parametrize("path", WALLED)
def test_a_wall_cannot_stand_in_for_either_hero(path, still):
    assert is_lost_with_a_wall_for(ROOMS[path], still)


@pytest.mark.parametrize("still", HEROES)
@pytest.mark.parametrize("path", EXHAUSTED)
def test_no_game_reaches_the_jewel_while_either_hero_stands_still(path, still):
    assert is_lost_in_every_game_without(ROOMS[path], still)


@pytest.mark.parametrize("is_lost", [is_lost_with_a_wall_for, is_lost_in_every_game_without])
@pytest.mark.parametrize(
    ("drawing", "idle", "needed"), [("$ @ H C", "lala", "lolo"), ("@ $ H C", "lolo", "lala")]
)
def test_a_hero_who_is_needed_only_to_leave_is_noticed(is_lost, drawing, idle, needed):
    room = sketch(drawing, "door = 0")
    assert not is_lost(room, idle)
    assert is_lost(room, needed)
