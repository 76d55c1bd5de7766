"""The built-in rooms: each can be won by a person, and together they make a varied tower."""

import inspect
from collections import Counter
from statistics import median

import pytest

from lolo import read_room, run
from lolo.files.pack.reading import built_in_pack
from lolo.picture import atlas
from lolo.rules.future import is_mimicked
from lolo.rules.moves import parse_moves
from lolo.rules.registry import KINDS, POWERS, SYMBOLS
from lolo.rules.state import start
from lolo.solver.budget import Budget
from lolo.solver.review.report import TIGHT
from lolo.solver.review.timing import timing
from lolo.solver.search.deeds import list_deeds
from lolo.solver.search.options import ARRIVE
from lolo.solver.search.spot_map import SpotMap
from tests.likeness import NEAR_COPY, likeness, near_copies

TOWER = built_in_pack()
ROOMS = {path: TOWER.load(path) for path in TOWER.rooms}
FROM_FLOOR_THREE = [path for floor in TOWER.floors[2:] for path in floor.rooms]
# Dodging walkers on plain Python takes seconds a room, so only the compiled build times the upper floors.
TIMED = list(ROOMS)[:20] if inspect.isfunction(start) else list(ROOMS)


def test_there_are_thirteen_floors_of_five_rooms_each_in_its_own_colours():
    assert [len(floor.rooms) for floor in TOWER.floors] == [5] * 13
    themes = {floor.theme for floor in TOWER.floors}
    assert len(themes) == 13
    assert themes <= set(atlas.themes())
    assert {(room.width, room.height) for room in ROOMS.values()} == {(11, 11)}


def test_the_two_wings_are_dark_and_foggy():
    sights = [{ROOMS[path].sight for path in floor.rooms} for floor in TOWER.floors]
    assert sights == [{"lit"}] * 10 + [{"dark"}, {"fog"}, {"lit"}]


@pytest.mark.parametrize("path", ROOMS)
def test_a_room_states_its_idea_and_has_a_name_and_a_hint(path):
    first_line = TOWER.path(path).read_text(encoding="utf-8").partition("\n")[0]
    assert first_line.startswith("# ")
    assert len(first_line.split()) > 8
    assert ROOMS[path].name
    assert ROOMS[path].hint


def test_no_name_or_hint_is_used_twice():
    assert len({room.name.casefold() for room in ROOMS.values()}) == len(ROOMS)
    assert len({room.hint for room in ROOMS.values()}) == len(ROOMS)


@pytest.mark.parametrize("path", ROOMS)
def test_the_stored_solution_wins_at_par(path):
    end = run(ROOMS[path], ROOMS[path].solution)
    assert (end.won, end.steps) == (True, ROOMS[path].par)


@pytest.mark.parametrize("path", TIMED)
def test_the_stored_solution_survives_human_timing(path):
    found = timing(start(ROOMS[path]), parse_moves(ROOMS[path].solution), Budget(600), TIGHT)
    assert found.tightest is None


def test_the_median_solution_has_a_hundred_steps():
    solutions = [parse_moves(room.solution) for room in ROOMS.values()]
    assert median(sum(map(actions.count, "UDLR")) for actions in solutions) >= 100


def test_every_piece_and_power_is_in_two_rooms():
    rooms_with = Counter()
    for room in ROOMS.values():
        kinds = {kind.name for *_, tile in room.tiles() for kind in (tile.terrain, tile.thing) if kind}
        rooms_with.update(kinds | {f"{power.kind} power" for power in room.powers})
    wanted = [*KINDS.keys() - {"lala"}, *(f"{power} power" for power in POWERS)]
    assert [name for name in wanted if rooms_with[name] < 2] == []


def walks_to_the_jewel(room):
    """Whether shortest walks round the fixed gazes, to the hearts in any order, lead to the jewel."""
    states, seen = [start(room)], set()
    floor = SpotMap(states[0])
    while states:
        state = states.pop()
        floor.survey(state)
        for walk in [floor.walk_to(spot) for spot in floor.halts]:
            there = state.after(walk)
            if there.has_jewel:
                return True
            key = there.lolo.x, there.lolo.y, there.board.changes
            if not there.over and key not in seen:
                seen.add(key)
                states.append(there)
    return False


@pytest.mark.parametrize("path", FROM_FLOOR_THREE)
def test_from_the_third_floor_on_walking_to_the_hearts_is_not_enough(path):
    room = ROOMS[path]
    assert not walks_to_the_jewel(room)
    # Leading a monster about takes no push, shot or power, but it does take waiting for him,
    # unless the monster is one that waits for Lolo.
    actions = parse_moves(room.solution)
    has_deeds = any(deed.what != ARRIVE for deed in list_deeds(start(room), actions))
    assert has_deeds or is_mimicked(start(room)) or not run(room, actions.replace("W", "")).won


def test_a_room_that_is_won_by_walking_is_noticed():
    text = 'map = """\nC . . . .\n. . H {} M\n. . . . .\n@ . H . .\n"""'
    assert walks_to_the_jewel(read_room(text.format("#")))
    assert not walks_to_the_jewel(read_room(text.format("T")))


def test_no_two_rooms_are_near_copies():
    assert near_copies(ROOMS) == []


@pytest.mark.parametrize(
    "disguise",
    [lambda rows: [row[::-1] for row in rows], lambda rows: zip(*rows[::-1], strict=True)],
    ids=["mirrored", "turned"],
)
def test_a_disguised_and_lightly_edited_copy_of_any_room_is_noticed(disguise):
    for path, room in ROOMS.items():
        copy = room._replace(rows=tuple(disguise(room.rows)))
        for place, symbol in enumerate("T#E.H~"):
            copy = copy.with_tile(2 * place, 3 * place % 11, SYMBOLS[symbol])
        assert likeness(room, copy) >= NEAR_COPY, path
