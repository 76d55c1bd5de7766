from itertools import groupby
from pathlib import Path
from random import Random

import pytest

from lolo import load_room, run
from lolo.picture.sprite import Sprite
from lolo.picture.vision import Vision, look
from lolo.play.game import History
from lolo.play.input.click_to_walk import plan_walk
from lolo.play.input.controls import Command
from lolo.play.session import OBSTACLE_SECONDS, Session
from lolo.rules import walking
from lolo.rules.danger import lanes
from lolo.rules.moves import parse_moves
from lolo.rules.state import start
from tests.picture.scenes import room as room_of
from tests.random_rooms import random_actions, random_room

FRAME = 1 / 60


def state_of(drawing, moves="", extra=""):
    return run(room_of(drawing, extra), moves)


def middle(column, row):
    return int(column * 16) + 8, int(row * 16) + 8


def click(state, column, row):
    return plan_walk(state, *middle(column, row), look(state))


def refusal(state, column, row):
    walk = click(state, column, row)
    assert walk.actions == ""
    return walk.obstacle.words


def follow(state, walk):
    state.play(walk.actions)
    return walk.actions


class HeardSounds:
    def __init__(self):
        self.played = []
        self.play = self.played.append
        self.play_events = self.stop_effects = lambda *anything: None


def session_in(room, moves=""):
    return Session(start(room), History.of(parse_moves(moves)), "courtyard", HeardSounds(), None)


def obey(session, x, y, time_waits=False):
    """Clicks a pixel, and lets frames pass until the walk is over."""
    session.walk_to(x, y)
    for _ in range(2000):
        if session.game.walk is None:
            return session.game.state
        session.update(FRAME, time_waits=time_waits)
    raise AssertionError("the walk never ended")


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
    assert refusal(state, 3, 1) == "Medusa would turn him to stone"
    assert refusal(state, 3, 2) == "Medusa would turn him to stone"


def test_it_pushes_nothing():
    assert refusal(state_of("@.E...C"), 5, 0) == "He sees no way there"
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
    assert refusal(state_of("@.<.C"), 3, 0) == "He sees no way there"


def test_the_room_can_be_won_by_clicks_and_they_are_ordinary_moves():
    state = state_of(".H..C / ..#.. / @....")
    actions = "".join(follow(state, click(state, *tile)) for tile in [(1, 0), (4, 0), (2, -1)])
    assert state.won
    assert run(state.room, actions).summary() == state.summary()


def test_it_stops_when_something_moves_into_the_way():
    walk = click(state_of("@.......C / ####.#### / ####L####"), 7, 0)
    assert 0 < len(walk.actions) < 14
    assert walk.obstacle.words == "Something is in the way"


def test_it_stops_short_of_a_gaze_that_opens_on_the_way():
    state = state_of("M.H..@ / ###.## / ###C##")
    walk = click(state, 1, 0)
    follow(state, walk)
    assert state.after("W200").outcome == "playing"
    assert walk.obstacle.words == "Medusa would turn him to stone"


def test_it_stops_short_of_fire_that_the_last_heart_wakes_and_shows_why():
    session = session_in(room_of("#@# / #H# / 1.# / #.C"))
    state = obey(session, *middle(2, 3))
    assert (state.hearts_left, state.after("W300").outcome) == (0, "playing")
    assert session.obstacle.words == "Gol would scorch him"
    assert Sprite("icon.cross", *session.obstacle.at) in session.scene().above
    assert session.game.waiting
    for _ in range(int(OBSTACLE_SECONDS / FRAME) + 2):
        session.update(FRAME)
    assert session.obstacle is None


def test_it_goes_round_mobys_line():
    state = state_of(".@..... / .#..... / 2....#. / C......")
    follow(state, click(state, 2, 3))
    assert state.after("W200").summary()["lolo"] == [2, 3]
    assert refusal(state, 3, 2) == "Moby would take hold of him"


def test_held_by_moby_a_click_turns_him():
    session = session_in(room_of("2T.@ / ...C"), "W40")
    assert obey(session, *middle(0, 0)).lolo.facing.name == "left"
    assert session.obstacle.words == "Moby has hold of him"


@pytest.mark.parametrize("wait", range(1, 24))
def test_a_click_is_obeyed_when_time_has_stopped_in_the_middle_of_a_drag(wait):
    session = session_in(room_of("2.......+ / H......C@"), f"U2 L W{wait}")
    session.press(Command.SHOOT)
    for _ in range(60):
        session.update(FRAME, time_waits=True)
    assert obey(session, *middle(8, 1), time_waits=True).summary()["lolo"] == [8, 1]


def test_it_crosses_a_gols_line_only_where_he_would_live():
    assert refusal(state_of(".@ / 1. / C."), 1, 2) == "Gol would scorch him"
    state = state_of(".....@ / 1..... / C.....")
    follow(state, click(state, 5, 2))
    assert state.after("W200").summary()["lolo"] == [5, 2]
    assert state.after("W200").death is None


def test_it_goes_out_of_its_way_to_cross_a_gols_line_far_enough_off():
    state = state_of(".@... / 1.... / ..... / C....")
    follow(state, click(state, 1, 3))
    assert state.after("W200").summary()["lolo"] == [1, 3]
    assert state.after("W200").death is None


def test_a_click_on_the_chest_crosses_the_hot_sand():
    room = load_room(Path(__file__).with_name("hot-sand.toml"))
    state = run(room, room.solution.removesuffix("R2 U4 L2 U") + "W100 D4 W100")
    assert (state.summary()["lolo"], state.hearts_left) == ([5, 4], 0)
    assert sorted(state.summary()["framers"]) == [[4, 5.5], [5, 1]]
    follow(state, click(state, 5, 0))
    assert state.has_jewel


def test_a_push_into_a_gaze_is_refused():
    assert refusal(state_of("@E..C / .M...", "R"), 1.5, 0) == "Medusa would turn him to stone"


def test_a_click_at_what_will_not_move_turns_him_and_then_says_so():
    state = state_of("@#C")
    assert follow(state, click(state, 1, 0)) == "R"
    assert refusal(state, 1, 0) == "Something is in the way"


def test_he_flees_from_a_skull_that_is_too_near_for_him_to_stand_anywhere():
    state = state_of("K.@......C", "R")
    walk = click(state, 7, 0)
    follow(state, walk)
    assert (state.summary()["lolo"], state.outcome) == ([7, 0], "playing")
    assert walk.obstacle.words == "Skull would catch him"


def test_a_click_waits_for_a_drifting_raft_to_come_level():
    for wait in range(80, 130, 7):
        state = state_of("@+S3333 / H.....C", f"R2 S W8 R2 W16 R W{wait}")
        follow(state, click(state, state.lolo.x / 16, 1))
        assert (state.lolo.y, state.outcome) == (16, "playing")


def test_in_fog_it_goes_round_a_framer_that_he_remembers():
    session = session_in(room_of("@.E.. / ..... / .#### / ....C / H....", 'sight = "fog"'), "D2 R8 L8 D4 R4")
    assert not session.vision.sees(session.game.state.framers[0].rect)
    state = obey(session, *middle(4, 0))
    assert (state.summary()["lolo"], state.summary()["framers"]) == ([4, 0], [[2, 0]])
    obey(session, *middle(2, 3))
    assert obey(session, *middle(2, 0)).summary()["lolo"] in ([1, 0], [2, 1])
    assert session.obstacle is None


@pytest.mark.parametrize("sight", ["dark", "fog"])
def test_it_keeps_out_of_the_gaze_of_a_medusa_that_he_has_never_seen(sight):
    state = state_of("M.... / ###.. / ###@C", extra=f'sight = "{sight}"')
    assert refusal(state, 3, 0) == "Something unseen would turn him to stone"


@pytest.mark.parametrize("sight", ["lit", "dark", "fog"])
def test_random_clicks_go_as_plain_play_does_and_bring_him_to_no_harm(sight):
    walked = stopped = refused = 0
    for seed in range(200 if sight == "lit" else 100):
        random, room = Random(seed), random_room(seed, crowded=0.14)._replace(sight=sight)
        session = session_in(room, random_actions(seed, seed % 12))
        for _ in range(6):
            before, done = session.game.state.copy(), session.game.done
            column, row = random.randrange(room.width), random.randrange(room.height)
            # Only where he is in no trouble already, since no click can be blamed for that.
            if before.over or is_held(before) or before.after("W150").over or is_held(before.after("W20")):
                break
            obey(session, *middle(column, row), time_waits=True)
            plain = run(room, session.game.actions)
            assert plain.key() == session.game.state.key(), seed
            assert plain.after("W20").death is None, seed
            assert not is_held(plain) and not is_held(plain.after("W20")), seed
            away = abs(plain.lolo.x - column * 16) + abs(plain.lolo.y - row * 16)
            moved = plain.lolo.steps - before.lolo.steps
            # Unless he says why not, he is there or beside what is there, which may have walked on.
            assert session.obstacle or away <= 48 or plain.won or before.lolo.raft >= 0, seed
            pushed = plain.summary()["framers"] != before.summary()["framers"]
            assert not pushed or moved <= 2, seed
            walked += moved > 0 and not session.obstacle
            stopped += moved > 0 and session.obstacle is not None
            refused += session.game.done == done and session.obstacle is not None
    assert walked > 50
    assert stopped > 0
    assert refused > 20


@pytest.mark.parametrize("sight", ["dark", "fog"])
def test_what_is_hidden_changes_no_walk(sight):
    rooms = [f"@.#{a}. / ..#.{b} / ..#.H / C...." for a, b in ("..", "EH", "#S", "~T")]
    states = [state_of(drawing, extra=f'sight = "{sight}"') for drawing in rooms]
    for x in range(0, 80, 4):
        for y in range(0, 64, 4):
            walks = [click(state, x / 16 - 0.5, y / 16 - 0.5) for state in states]
            assert len({(walk.actions, walk.obstacle) for walk in walks}) == 1
    assert refusal(states[0], 4, 0) == "He cannot see that far"
    assert click(states[0], 1, 3).actions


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
    found = None if walk.obstacle or state.over else (len(walk.actions), turns(walk.actions))
    assert found == best_by_brute_force(state, goal)
    assert not set(walk.points) & {spot for lane in lanes(state) for spot in lane.spots()}


def test_a_click_on_a_shut_in_tile_is_refused_without_searching_the_whole_room():
    tiles = [["#" if max(abs(x - 28), abs(y - 28)) == 1 else "." for x in range(32)] for y in range(32)]
    tiles[0][:2] = "@C"
    state = state_of("/".join(map(" ".join, tiles)))
    asked, sight = [], Vision()
    sight.knows = lambda area: not asked.append(area)
    assert plan_walk(state, *middle(28, 28), sight).obstacle.words == "He sees no way there"
    assert len(asked) < 100  # the room has 4,096 half tiles


def is_held(state):
    return walking.is_held(state, state.lolo)
