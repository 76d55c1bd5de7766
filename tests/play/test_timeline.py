from random import Random

import pytest

from lolo.play import timeline as timeline_module
from lolo.play.timeline import Timeline
from lolo.rules.state import start
from tests.random_rooms import random_actions, random_room
from tests.rooms import sketch

HARMLESS = ("leeper", "rocky", "moby", "snakey", "shot_heart", "framer")


def seen(state):
    return state.key(), state.summary()


def played(room, actions):
    state = start(room)
    state.play(actions)
    return state


@pytest.fixture(autouse=True)
def few_snapshots(monkeypatch):
    """So that short games are thinned as long ones are."""
    monkeypatch.setattr(timeline_module, "SNAPSHOT_TICKS", 16)
    monkeypatch.setattr(timeline_module, "MAX_SNAPSHOTS", 6)


@pytest.mark.parametrize("seed", range(8))
def test_every_tick_is_the_one_that_straight_play_reaches(seed):
    room = random_room(seed, things=HARMLESS)
    timeline = Timeline(start(room), random_actions(seed, 80))
    state = start(room)
    for count, action in enumerate(timeline.actions):
        assert seen(timeline.state_after(count)) == seen(state)
        assert timeline.tick_after(count) == state.tick
        while True:
            assert timeline.count_at(state.tick) == count
            state.advance(action)
            assert seen(timeline.state_at(state.tick)) == seen(state)
            if state.is_free or state.over:
                break
    assert timeline.last_tick == state.tick
    assert not timeline.advance(state)


@pytest.mark.parametrize("seed", range(8))
def test_undoing_and_playing_on_equals_straight_play(seed):
    random = Random(seed)
    room = random_room(seed, things=HARMLESS)
    timeline = Timeline(start(room))
    for turn in range(30):
        timeline.append(random_actions(turn, random.randrange(40)))
        timeline.truncate(len(timeline) - random.randrange(30))
        count = random.randint(0, len(timeline))
        assert seen(timeline.state_after(count)) == seen(played(room, timeline.actions[:count]))
        assert seen(timeline.state_after(len(timeline))) == seen(played(room, timeline.actions))


def test_actions_after_a_death_are_dropped_and_the_death_can_be_undone():
    games = (Timeline(start(random_room(seed)), random_actions(seed)) for seed in range(100))
    timeline = next(game for game in games if game.outcome == "dead" and 1 < len(game) < 200)
    timeline.truncate(len(timeline) - 1)
    assert timeline.outcome == "playing"


def test_a_state_given_out_is_the_callers_own():
    timeline = Timeline(start(random_room(1, things=())), "W" * 40)
    for count in (0, 16, 40):
        timeline.state_after(count).play("RDLU")
        assert timeline.state_after(count).tick == count


def test_moments_outside_the_game_are_its_nearest_end():
    timeline = Timeline(start(random_room(1, things=())), "WWW")
    assert [timeline.state_at(tick).tick for tick in (-5, 99)] == [0, 3]
    assert [timeline.state_after(count).tick for count in (-5, 99)] == [0, 3]
    assert timeline.moves == "W3"


@pytest.mark.parametrize(
    ("drawing", "actions"),
    [
        ("@ C / . . / . . / . A", "R" + "W" * 400 + "R"),
        ("@ $ C", "WWW(WWWWR|WWWW)WWT"),
    ],
    ids=["a death among them", "in a group"],
)
def test_many_waits_at_once_are_listed_as_they_are_one_by_one(drawing, actions):
    at_once, singly = (Timeline(start(sketch(drawing))) for _ in range(2))
    at_once.append(actions)
    for action in actions:
        singly.append(action)
    assert at_once.actions == singly.actions
    for count in range(len(singly) + 1):
        assert at_once.tick_after(count) == singly.tick_after(count)
        assert seen(at_once.state_after(count)) == seen(singly.state_after(count))
