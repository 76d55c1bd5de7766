"""Solving, reviewing and hints in labyrinths that each turn on one rule."""

import json
import shutil
from itertools import product
from unittest.mock import Mock

import pytest

import lolo
from lolo.cli.main import main
from lolo.rules.geometry import LEFT, RIGHT
from lolo.rules.labyrinth import start_journey
from lolo.rules.moves import parse_moves
from lolo.solver.labyrinth.hints import advise_journey
from lolo.solver.labyrinth.review import review_labyrinth
from tests.labyrinths import LITTLE_LOOP, joined
from tests.rooms import sketch

LOOP = lolo.load_pack(LITTLE_LOOP).labyrinth()
WEST, EAST = sketch("@ C", "doors = { right = 0 }"), sketch("@ C", "doors = { left = 0 }")
# One bridge, and water before each door.
FORK = sketch(". ~ @ C ~ .", 'doors = { left = 0, right = 0 }\npowers = [{ kind = "bridge", hearts = 0 }]')


def fork(locks=None):
    return joined("west fork east", locks, fork=FORK, west=WEST, east=EAST)


def test_the_door_is_chosen_that_leads_to_the_goal():
    result = lolo.solve(fork())
    assert lolo.run(fork(), result.moves).cleared == ("fork", "east")


def test_a_goal_that_needs_both_doors_is_proved_lost_though_each_can_be_taken():
    report = review_labyrinth(fork({"east": 2}))
    assert report.rooms["fork"].entrances[0].exits == {"right": "solved", "left": "solved"}
    assert report.rooms["fork"].entrances[0].exits_once_cleared == {
        "right": "unsolvable",
        "left": "unsolvable",
    }
    assert (report.verdict, report.rooms_that_are("unsolvable")) == ("unsolvable", ["east"])


def test_solving_from_a_room_just_cleared_uses_the_bridge_that_he_laid():
    assert lolo.run(fork(), "R2 P" + lolo.solve(fork(), moves="R2 P").moves).won
    assert lolo.solve(fork(), moves="R2 P J").verdict == "unsolvable"


def test_a_jewel_with_no_way_out_still_counts_since_he_can_travel():
    pit = sketch("@ > C", "doors = { left = 0 }")
    hub = sketch("@ C", "doors = { left = 0, right = 0 }")
    labyrinth = joined("goal hub pit", {"goal": 2}, hub=hub, pit=pit, goal=WEST)
    moves = lolo.solve(labyrinth).moves
    assert "J" in moves and lolo.run(labyrinth, moves).won


def test_a_room_behind_the_goal_can_never_be_cleared():
    goal = sketch("@ C", "doors = { left = 0, right = 0 }")
    report = review_labyrinth(joined("a goal b", a=WEST, b=EAST, goal=goal))
    assert (report.verdict, report.rooms_that_are("unsolvable")) == ("solved", ["b"])


def test_a_stored_win_is_used_and_a_bump_at_the_open_door_becomes_a_wait():
    goal = EAST.with_solution("L W7 R2 L3", LEFT)
    assert lolo.solve(joined("a goal", a=WEST, goal=goal)).moves == "R3 W8 R2"


def test_with_no_time_nothing_is_claimed():
    assert lolo.solve(LOOP, 1e-9).verdict == "unknown"
    assert {room.verdict for room in review_labyrinth(LOOP, 1e-9).rooms.values()} == {"unknown"}


@pytest.mark.parametrize(("labyrinth", "moves"), [(LOOP, ""), (LOOP, "U2 R2 L2 U"), (fork(), "")])
def test_following_the_hints_wins(labyrinth, moves):
    actions = parse_moves(moves)
    for _ in range(30):
        if (advice := advise_journey(labyrinth, actions)).part is None:
            break
        actions += advice.part.actions
    assert start_journey(labyrinth).after(actions).won


def test_a_hint_says_not_from_this_side_and_which_to_try():
    advice = advise_journey(LOOP, parse_moves("U2 R2 L2 U"))
    assert advice.wrong_side
    assert advice.part.words == "Not from this side: try its left door. Travel to the start of Gate"
    assert (advice.part.actions, advice.target) == ("J", ("yard", RIGHT))


def test_a_hint_rewinds_to_before_the_wrong_door():
    advice = advise_journey(fork(), parse_moves("R2 L2 P L5"))
    assert (advice.verdict, advice.rewind_to) == ("unsolvable", 0)


def test_the_commands(tmp_path, capsys):
    pack = shutil.copytree(LITTLE_LOOP, tmp_path / "loop")
    assert main(["solve", str(pack), "--json"]) == 0
    assert lolo.run(pack, json.loads(capsys.readouterr().out)["moves"]).won
    assert main(["solve", str(pack / "hall.toml"), "--enter", "Down"]) == 1
    assert main(["review", str(pack / "hall.toml"), "--enter", "right"]) == 2
    assert main(["solve", str(pack / "hall.toml"), "--enter", "up", "--save"]) == 0
    assert [side for side, _ in lolo.load_room(pack / "hall.toml").solutions] == ["left", "up"]
    assert main(["review", str(pack), "--strict"]) == 0
    index = pack / "pack.toml"
    index.write_text(index.read_text().replace("throne = 3", "hall = 4"))
    capsys.readouterr()
    assert main(["review", str(pack), "--json"]) == 1
    assert json.loads(capsys.readouterr().out)[0]["never_cleared"] == ["throne", "hall"]


def test_ten_times_the_rooms_take_about_ten_times_the_planning(monkeypatch):
    def doors_tried(length):
        rooms = {f"r{n}": sketch(". @ C .", "doors = { left = 0, right = 0 }") for n in range(length)}
        corridor = joined(f"west {' '.join(rooms)} east", {"east": length}, west=WEST, **rooms, east=EAST)
        tried, neighbour = [], corridor.neighbour
        monkeypatch.setattr(corridor, "neighbour", lambda *door: tried.append(door) or neighbour(*door))
        assert lolo.solve(corridor, 60).verdict == "solved"
        return len(tried)

    assert doors_tried(60) < 12 * doors_tried(6)


def square(side):
    """Easy rooms, with a door between every two neighbours. The goal wants all the others cleared."""
    rooms = {}
    for row, column in product(range(side), repeat=2):
        sides = {"left": column, "right": column < side - 1, "up": row, "down": row < side - 1}
        doors = ", ".join(f"{name} = 0" for name in sides if sides[name])
        rooms[f"r{column}-{row}"] = sketch(". @/. C", f"doors = {{ {doors} }}")
    drawing = "/".join(" ".join(f"r{column}-{row}" for column in range(side)) for row in range(side))
    return joined(drawing, {next(reversed(rooms)): len(rooms) - 1}, **rooms)


def test_a_wide_labyrinth_takes_no_more_planning_for_each_room(monkeypatch):
    def doors_tried_for_each_door(side):
        labyrinth = square(side)
        tried, neighbour = [], labyrinth.neighbour
        monkeypatch.setattr(labyrinth, "neighbour", lambda *door: tried.append(door) or neighbour(*door))
        assert lolo.solve(labyrinth, 60).verdict == "solved"
        return len(tried) / sum(len(room.doors) for room in labyrinth.rooms.values())

    assert doors_tried_for_each_door(14) < 1.2 * doors_tried_for_each_door(5)


def test_a_review_lays_out_no_room_once_its_time_is_up(monkeypatch):
    monkeypatch.setattr("lolo.solver.labyrinth.legs.start", Mock(side_effect=AssertionError))
    assert review_labyrinth(square(3), 1e-9).verdict == "unknown"
