"""A hint's words name nothing that the hero has not seen."""

from unittest.mock import Mock

import pytest

from lolo.picture.sprite import outline
from lolo.play.game import History
from lolo.play.input.controls import Command
from lolo.play.session import Session
from lolo.rules.geometry import square
from lolo.rules.moves import parse_moves
from lolo.rules.state import start
from lolo.solver.hints import advise
from tests.rooms import sketch

ROUND_A_CORNER = "@ . . . . . . . . ./# # # # # # # # # ./# # # # # # # # # H/# # # # # # # # # C"


def hinted(monkeypatch, room, moves=""):
    actions = parse_moves(moves)
    monkeypatch.setattr("lolo.play.hints.searcher", lambda: Mock(poll=lambda: advise(room, actions)))
    session = Session(start(room), History.of(actions), "stone", Mock(), None)
    session.press(Command.HINT)
    session.update(1 / 60)
    return session


@pytest.mark.parametrize("sight", ["dark", "fog"])
def test_it_says_where_to_look_until_he_has_seen_the_piece(monkeypatch, sight):
    session = hinted(monkeypatch, sketch(ROUND_A_CORNER, f'sight = "{sight}"'))
    assert session.hints.words == "What comes next is out of sight. Look to the right."
    session.press(Command.RIGHT)
    for _ in range(200):
        session.update(1 / 60)
    assert session.hints.words == "Take this heart."


def test_in_a_lit_room_it_names_the_piece_at_once(monkeypatch):
    assert hinted(monkeypatch, sketch(ROUND_A_CORNER)).hints.words == "Take this heart."


@pytest.mark.parametrize(("sight", "is_shown"), [("lit", True), ("dark", False)])
def test_the_ghost_shows_where_a_framer_goes_if_he_can_see_there(monkeypatch, sight, is_shown):
    room = sketch("@ E . . . ./# # # H # #/# # # C # #", f'sight = "{sight}"\ndoor = 0')
    session = hinted(monkeypatch, room)
    frame = set(outline(square(64, 0), "white"))
    assert frame.isdisjoint(session.scene().marks)
    session.press(Command.HINT)
    assert (frame <= set(session.hints.marks(0, session.vision))) == is_shown


def test_a_monster_round_a_corner_is_not_named(monkeypatch):
    room = sketch("@ + . . ./# # # # ./# # # # ./C . S . .", 'sight = "dark"')
    assert advise(room, "RR").part.words == "Shoot this Snakey"
    assert "Snakey" not in hinted(monkeypatch, room, "R2").hints.words


@pytest.mark.parametrize(("sight", "is_named"), [("lit", True), ("dark", False)])
def test_the_warning_about_a_basilisk_names_her_only_in_the_light(sight, is_named):
    words = advise(sketch("@ H C # . . . . . & .", f'door = 0\nsight = "{sight}"'), "").part.words
    assert ("minding" in words, "Basilisk" in words) == (True, is_named)


def test_a_hint_asked_for_on_the_winning_step_does_not_say_that_he_is_stuck(monkeypatch):
    assert hinted(monkeypatch, sketch("@ C", "door = 1"), "R2 U").hints.words == ""
