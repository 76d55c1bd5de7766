"""The doors of a labyrinth's rooms, as a journey finds them."""

from lolo.files.pack.reading import load_pack
from lolo.picture.doors import locked
from lolo.picture.film import last_scene
from lolo.rules.doors import Door
from lolo.rules.geometry import UP
from lolo.rules.labyrinth import start_journey
from lolo.rules.moves import parse_moves
from tests.paths import SAMPLES
from tests.picture.scenes import names, sprites

INTO_THE_HALL = "U2 R2 L2 U"


def scene(moves):
    return last_scene(start_journey(load_pack(SAMPLES / "labyrinth-2").labyrinth()), parse_moves(moves))


def digits(marks):
    return [mark.frame for mark in marks if mark.name == "padlock.digits"]


def test_the_door_he_came_by_is_open_and_a_lock_counts_the_rooms_it_still_wants():
    hall = scene(INTO_THE_HALL)
    assert {"door.open.down", "door.shut.left", "door.locked"} <= names(hall)
    assert digits(sprites(hall)) == [2]
    assert digits(locked(Door(UP, 0, 3, 3), 140)) == [1, 4, 0]


def test_a_cleared_room_stands_open_and_empty():
    shown = names(scene(INTO_THE_HALL + " D"))
    assert {"door.open", "door.open.left", "chest.empty"} <= shown
    assert not {"heart", "pointer.up"} & shown
