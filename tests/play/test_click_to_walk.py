from itertools import groupby

import pytest

from lolo import read_room, run
from lolo.picture.sight import explore, look
from lolo.play.walking import plan_walk
from lolo.rules import eggs
from lolo.rules.danger import deadly_spots
from tests.random_rooms import random_room


def state_of(drawing, moves="", extra=""):
    return run(read_room(f'map = """{drawing.replace("/", chr(10))}"""\n{extra}'), moves)


def click(state, column, row):
    sight = look(state, explore(state, 0))
    return plan_walk(state, int(column * 16) + 8, int(row * 16) + 8, sight.sees, sight.knows)


def follow(state, walk):
    actions = ""
    while action := walk.next_action(state):
        state.act(action)
        actions += action
    return actions


def turns(actions):
    return len(list(groupby(actions))) - 1


def test_it_takes_the_shortest_way_with_the_fewest_turns():
    state = state_of("@..C# / .H... / ..#.. / .....")
    assert click(state, 4, 3).actions == "D" * 6 + "R" * 8


def test_a_click_near_the_line_between_two_tiles_means_the_half_step():
    state = state_of("@..C")
    assert [plan_walk(state, x, 8).actions for x in (14, 17, 20, 28, 30)] == ["R", "R", "RR", "RR", "RRR"]


def test_a_click_anywhere_on_a_heart_takes_it():
    state = state_of("@.H / ..C")
    follow(state, plan_walk(state, 32, 15))
    assert state.hearts_left == 0


def test_it_goes_round_a_gaze():
    state = state_of(".@... / M..#. / .C...")
    assert follow(state, click(state, 1, 2)).count("R") >= 5
    assert (state.outcome, state.summary()["lolo"]) == ("playing", [1, 2])


def test_it_refuses_deadly_floor_and_what_lies_only_beyond_it():
    state = state_of(".@... / M.... / .C...")
    assert click(state, 3, 1) is None
    assert click(state, 3, 2) is None


def test_it_pushes_nothing():
    assert click(state_of("@.E...C"), 5, 0) is None
    state = state_of("@.E...C / .......")
    follow(state, click(state, 5, 0))
    assert (state.summary()["lolo"], state.summary()["framers"]) == ([5, 0], [[2, 0]])


def test_a_click_on_a_framer_walks_up_to_it_and_only_another_click_pushes():
    state = state_of("@..E..C")
    assert follow(state, click(state, 3, 0)) == "RRRR"
    assert state.summary()["framers"] == [[3, 0]]
    assert follow(state, click(state, 3, 0)) == "R"
    assert state.summary()["framers"] == [[3.5, 0]]


def test_clicks_get_him_on_and_off_a_raft():
    state = state_of("@+S~.C", "R2 S W8 R2")
    state.play("W" * 16)
    for column in (3, 4):
        follow(state, click(state, column, 0))
        assert state.summary()["lolo"] == [column, 0]


@pytest.mark.parametrize(("drawing", "left"), [("@.H.C / .....", 1), ("@.H.C", 0)])
def test_it_takes_a_heart_on_the_way_only_if_it_must(drawing, left):
    state = state_of(drawing)
    follow(state, click(state, 3, 0))
    assert (state.summary()["lolo"], state.hearts_left) == ([3, 0], left)


def test_it_spares_a_crumbling_bridge_and_keeps_to_the_arrows():
    state = state_of("@.-.C / ....H")
    follow(state, click(state, 4, 0))
    assert state.board.changes == b""
    assert click(state_of("@.<.C"), 3, 0) is None


def test_the_room_can_be_won_by_clicks_and_they_are_ordinary_moves():
    state = state_of(".H..C / ..#.. / @....")
    actions = "".join(follow(state, click(state, *tile)) for tile in [(1, 0), (4, 0), (2, -1)])
    assert state.won
    assert run(state.room, actions).summary() == state.summary()


def test_it_stops_when_something_moves_into_the_way():
    state = state_of("@.......C / ####.#### / ####L####")
    walk = click(state, 7, 0)
    planned = walk.actions
    assert len(follow(state, walk)) < len(planned)
    assert walk.next_action(state) is None


def test_it_stops_short_of_a_gaze_that_opens_on_the_way():
    state = state_of("@.....C / ###T### / ###S### / ###M###")
    walk = click(state, 5, 0)
    eggs.remove(state, state.monsters[0])
    follow(state, walk)
    assert (state.outcome, state.summary()["lolo"]) == ("playing", [2.5, 0])


def test_it_crosses_a_gols_line_only_where_he_would_live():
    legend = '[legend]\n1 = { kind = "gol", facing = "right" }'
    assert click(state_of(".@ / 1. / C.", extra=legend), 1, 2) is None
    state = state_of(".....@ / 1..... / C.....", extra=legend)
    follow(state, click(state, 5, 2))
    assert state.after("W200").summary()["lolo"] == [5, 2]
    assert state.after("W200").death is None


@pytest.mark.parametrize("sight", ["dark", "fog"])
def test_what_is_hidden_changes_no_walk(sight):
    rooms = [f"@.#{a}. / ..#.{b} / ..#.H / C...." for a, b in ("..", "EH", "#S", "~T")]
    states = [state_of(drawing, extra=f'sight = "{sight}"') for drawing in rooms]
    for x in range(0, 80, 4):
        for y in range(0, 64, 4):
            walks = [click(state, x / 16 - 0.5, y / 16 - 0.5) for state in states]
            assert len({walk and walk.actions for walk in walks}) == 1
    assert click(states[0], 4, 0) is None
    assert click(states[0], 1, 3)


def best_by_brute_force(state, goal):
    """The fewest steps, then turns, over every way that the rules let him walk and live."""
    frontier, seen, steps = {(state.lolo.x, state.lolo.y, ""): (0, state)}, set(), 0
    while frontier:
        if arrived := [count for (x, y, _), (count, _) in frontier.items() if (x, y) == goal]:
            return steps, min(arrived) - 1
        seen.update(frontier)
        ahead = {}
        for (_, _, last), (count, here) in frontier.items():
            for action in "UDLR":
                there = here.after(action)
                key = (there.lolo.x, there.lolo.y, action)
                moved = key[:2] != (here.lolo.x, here.lolo.y)
                pushed = there.summary()["framers"] != here.summary()["framers"]
                if moved and not pushed and there.death is None and key not in seen:
                    ahead[key] = min(
                        ahead.get(key, (99,)), (count + (action != last), there), key=lambda e: e[0]
                    )
        frontier, steps = ahead, steps + 1
    return None


@pytest.mark.parametrize("seed", range(25))
def test_it_agrees_with_a_search_of_the_rules_themselves(seed):
    room = random_room(
        seed, sides=(4, 6), terrain=("rock", "tree", "arrow"), things=("medusa", "framer", "framer")
    )
    state = run(room, "")
    state.hearts_left = 1  # keeps the chest shut, so that it is plain floor
    column, row = divmod(seed * 7 % (room.width * room.height), room.height)
    tile, goal = room.rows[row][column], (column * 16, row * 16)
    if state.over or state.has_jewel or tile.thing or not tile.terrain.bears_things:
        column, row = state.setup.chest_x // 16, state.setup.chest_y // 16
        goal = (column * 16, row * 16)
    walk = click(state, column, row)
    assert (walk and (len(walk.actions), turns(walk.actions))) == best_by_brute_force(state, goal)
    assert not walk or not set(walk.points) & deadly_spots(state)


def test_a_click_on_a_shut_in_tile_is_refused_without_searching_the_whole_room():
    tiles = [["#" if max(abs(x - 28), abs(y - 28)) == 1 else "." for x in range(32)] for y in range(32)]
    tiles[0][:2] = "@C"
    state = state_of("/".join(map(" ".join, tiles)))
    asked = []
    assert plan_walk(state, 28 * 16 + 8, 28 * 16 + 8, knows=lambda area: not asked.append(area)) is None
    assert len(asked) < 100  # the room has 4,096 half tiles
