"""The small signs that go with pieces: headings, sleep, covered ground and a statue's rubble."""

import pytest

from lolo.picture.animation import Animation
from lolo.rules.state import start
from tests.picture.scenes import live, names, places, room
from tests.rooms import sketch


def after(played, moves=""):
    return Animation().scene(live(played, moves)[0])


def test_don_medusas_arrowhead_goes_before_him_and_turns_with_him():
    corridor = room("4 . . # ./# # # # C/. . . . @")
    ((x, y),) = places(after(corridor), "heading.right")
    assert x > 0 and y == 0
    assert {name for name in names(after(corridor, "W40")) if "heading" in name} == {"heading.left"}


def test_a_gol_snores_until_the_last_heart():
    lair = room("1 . . C/. . H @")
    assert "gol.snore" in names(after(lair))
    assert "gol.snore" not in names(after(lair, "L2"))


@pytest.mark.parametrize("piece", ["snakey", "framer"])
@pytest.mark.parametrize(
    ("ground", "sign"),
    [
        ('"bridge"', "bridge.covered"),
        ('"crumbling_bridge"', "crumbling_bridge.covered"),
        ('"hole"', "hole.covered"),
        ('"stairs"', "stairs.covered"),
        ('{ kind = "arrow", facing = "left" }', "arrow.covered.left"),
    ],
)
def test_ground_that_a_piece_hides_has_a_sign(piece, ground, sign):
    state = start(sketch("@ 1 . C", f'[legend]\n1 = {{ kind = "{piece}", on = {ground} }}'))
    assert sign in names(Animation().scene(state))


def test_the_sign_goes_when_the_piece_is_pushed_half_off():
    pushed = sketch("@ 1 . C", '[legend]\n1 = { kind = "framer", on = "hole" }')
    assert "hole.covered" not in names(after(pushed, "R"))


@pytest.mark.parametrize(("corner", "rubble"), [("M", {(0, 2)}), (".", set())])
def test_the_jewel_leaves_rubble_of_a_statue_but_not_of_a_live_basilisk(corner, rubble):
    eyrie = sketch(f"{corner} . . . ./. . . . ./& . . . ./. . . . ./. . . @ C")
    assert not places(after(eyrie, "R"), "basilisk.remains")
    assert places(after(eyrie, "R2"), "basilisk") == rubble
