"""The built-in labyrinth: its shape, its one-sided rooms, and a stored game that clears it all."""

from pathlib import Path

import pytest

import lolo
from lolo.files.pack.reading import load_pack
from lolo.files.replay.reading import load_replay
from lolo.rules.doors import SIDES
from lolo.rules.labyrinth import start_journey
from lolo.rules.state import start
from lolo.solver.labyrinth.legs import Leg, narrowed, narrows_exactly

PACK = load_pack("undercroft")
MAZE = PACK.labyrinth()
TOUR = Path(__file__).with_name("undercroft.replay.toml")
HOPELESS_FROM = {
    "cell": "right",
    "turnstile": "up",
    "roots": "up",
    "pantry": "right",
    "strongroom": "up",
    "pool": "up",
}
PROOF_STATES = 50_000


def first_met(without=None):
    """How many rooms from the gate each entrance is, by way of stored wins and not through one room."""
    depths = {}
    rooms = {MAZE.start}
    cleared = set()
    depth = 0
    while rooms:
        depth += 1
        cleared |= rooms
        for name in rooms:
            for door in MAZE.rooms[name].exits:
                depths.setdefault((MAZE.neighbour(name, door.side), door.side.opposite.name), depth)
        rooms = {name for name, side in depths if side in dict(MAZE.rooms[name].solutions)}
        rooms -= {*cleared, without}
    return depths


def test_it_has_25_rooms_with_loops_and_locks():
    passages = sum(len(room.exits) for room in MAZE.rooms.values()) // 2
    assert len(MAZE.rooms) == 25
    assert passages - (len(MAZE.rooms) - 1) >= 6
    assert len(MAZE.locks) == 2


def test_the_rooms_vary_in_size():
    sizes = {(room.width, room.height) for room in MAZE.rooms.values()}
    assert len(sizes) >= 10
    assert {(6, 6), (15, 11)} <= sizes


def test_eight_wins_push_six_framers_or_more():
    def pushed(room):
        first = start(room)
        pairs = zip(first.framers, first.after(room.solution).framers, strict=True)
        return sum((was.x, was.y) != (now.x, now.y) for was, now in pairs)

    assert sum(pushed(room) >= 6 for room in MAZE.rooms.values()) >= 8


def test_few_rooms_have_a_medusa():
    def has_one(room):
        return any(tile.thing and tile.thing.name == "medusa" for *_, tile in room.tiles())

    assert sum(map(has_one, MAZE.rooms.values())) <= 5


@pytest.mark.parametrize("name", MAZE.rooms)
def test_a_rooms_stored_wins_win_and_make_par(name):
    room = MAZE.rooms[name]
    end = lolo.run(room, room.solution)
    assert end.won
    assert end.steps == room.par
    assert room.solutions
    for side, moves in room.solutions:
        assert start(room, enter=SIDES[side]).after(moves).won, side


@pytest.mark.parametrize(("name", "side"), HOPELESS_FROM.items())
def test_a_room_is_proved_hopeless_from_the_side_first_met(name, side):
    depths = {way: depth for (room, way), depth in first_met(without=name).items() if room == name}
    winning = depths.keys() & dict(MAZE.rooms[name].solutions).keys()
    assert depths[side] < min(depths[way] for way in winning)

    room, leg = MAZE.rooms[name].entered(SIDES[side]), Leg("clear", name, SIDES[side])
    assert narrows_exactly(room, leg)
    assert lolo.solve(narrowed(room, leg), 600, states=PROOF_STATES).verdict == "unsolvable"


def test_some_rooms_are_optional():
    def is_optional(name):
        open_ = {room for room, side in first_met(without=name) if side in dict(MAZE.rooms[room].solutions)}
        return MAZE.goal in open_ and len(open_ - {name, MAZE.goal}) >= MAZE.locks[MAZE.goal]

    optional = {name for name in MAZE.rooms.keys() - {MAZE.start, MAZE.goal} if is_optional(name)}
    assert {"cell", "pantry", "quarry", "hoard"} <= optional
    assert "strongroom" not in optional


def test_the_way_to_the_hoard_is_shut_on_the_visit_that_clears_the_scullery():
    leg = Leg("clear", "scullery", SIDES["up"], SIDES["right"])
    room = narrowed(MAZE.rooms["scullery"].entered(SIDES["up"]), leg)
    assert lolo.solve(room, 600, states=PROOF_STATES).verdict == "unsolvable"


def test_the_stored_game_clears_every_room_and_wins():
    journey = start_journey(MAZE)
    journey.play(load_replay(TOUR).actions)
    assert journey.won
    assert sorted(journey.cleared) == sorted(MAZE.rooms)
