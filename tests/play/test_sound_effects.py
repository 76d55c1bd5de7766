import pytest

from lolo import run
from lolo.picture.vision import look
from lolo.play.sound_effects import SoundChooser
from tests.rooms import sketch


def heard(drawing, actions, extra=""):
    state, chooser, sounds = (
        run(sketch(drawing, extra), ""),
        SoundChooser(),
        [],
    )
    chooser.of([], state)
    for action in actions:
        state.events = []
        state.advance(action)
        sounds += chooser.of(state.events, state, look(state).sees)
        while not (state.is_free or state.over):
            state.events = []
            state.advance()
            sounds += chooser.of(state.events, state, look(state).sees)
    return " ".join(sounds)


@pytest.mark.parametrize(
    ("drawing", "actions", "sounds"),
    [
        ("@HC", "RRRRLLU", "step step heart chest step step jewel door step step step win"),
        ("@+HC", "RR", "step step shot_heart"),
        ("@E.C", "R", "push"),
        ("@::C", "RRR", "step step step_sand"),
        ("@.C / .M.", "RR", "step medusa_wakes step sting"),
        ("@HC / ##G", "RR", "step step heart chest monsters_wake"),
        ("@C", "U" * 30, "bump"),
        ("@C", "U" + "W" * 8 + "U", "bump bump"),
    ],
)
def test_what_play_sounds_like(drawing, actions, sounds):
    assert heard(drawing, actions) == sounds


def test_nothing_hidden_makes_a_sound():
    assert "monsters_wake" in heard("@HC / ### / ..G", "RR")
    assert heard("@HC / ### / ..G", "RR", 'sight = "dark"') == heard(
        "@HC / ### / ...", "RR", 'sight = "dark"'
    )
    assert "roll" in heard("@#..A / C#...", "W" * 20)
    assert heard("@#..A / C#...", "W" * 20, 'sight = "dark"') == ""


def test_a_monster_that_is_awake_in_the_next_room_of_a_labyrinth_has_not_just_woken():
    chooser = SoundChooser()
    chooser.of([], run(sketch("@HC / ##G"), ""))
    assert chooser.of([], run(sketch("@HC / ##A"), "")) == []
