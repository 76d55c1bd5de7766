"""A room's note and par on the play screen, and `lolo play --record`."""

import pytest

from lolo.cli.main import main
from lolo.files.replay.reading import load_replay
from lolo.play.game import History
from lolo.play.reloading import RoomWatch
from lolo.rules.moves import parse_moves
from lolo.testing.verify import verify
from lolo.ui.play.screen import PlayScreen
from tests.rooms import HALF_COVER, HALF_COVER_WIN, room_text, sketch


def show(ui, history=None, **fields):
    room = sketch(HALF_COVER, "door = 2")._replace(**fields)
    return ui.show(PlayScreen(ui.window, room, history=history))


def test_a_short_note_and_the_par_stand_beside_the_room(ui):
    show(ui, note="Mind the gaze.", par=27)
    assert ui.says("Mind the gaze.") and ui.says("par 27") and not ui.says("Page")


@pytest.mark.parametrize(("par", "words"), [(27, "is par"), (30, "3 under par"), (25, "2 over par")])
def test_a_win_is_measured_against_par(ui, par, words):
    show(ui, History.of(parse_moves(HALF_COVER_WIN)), par=par)
    assert ui.says(words)


@pytest.mark.parametrize("word", ["word", "слово", "塔"])
def test_every_word_of_a_long_note_is_reached_by_key_wheel_click_and_controller(ui, word):
    words = [f"{word}{number}" for number in range(300)]
    note = show(ui, note=" ".join(words)).note

    def read(turn, pages):
        seen = set()
        for _ in range(pages):
            seen.update(" ".join(ui.texts()).split())
            turn()
        return seen

    x, y = note.box.centre_x, note.box.centre_y
    for turn in (lambda: ui.tap("pagedown"), lambda: ui.scroll(x, y, -1), lambda: ui.click(x, y)):
        assert read(turn, note.pages) >= set(words)
    assert ui.top.game.actions == ""
    ui.tap("pad start")
    assert read(lambda: ui.tap("pad right"), len(ui.top.pages)) >= set(words)


def test_a_recorded_replay_names_the_rooms_file(real, tmp_path):
    (tmp_path / "shield.toml").write_text(room_text(HALF_COVER))
    game = real("play", "shield.toml", "--record", "tests/new")
    game.key("Left")
    game.wait_for("top.game.steps == 1 and top.game.state.is_free")
    game.key("F2", "F2")
    first, _ = (tmp_path / "tests" / "new").glob("*.replay.toml")
    assert 'room = "../../shield.toml"' in first.read_text()
    assert verify(first).ok and load_replay(first).actions.strip("W") == "L"


def test_it_holds_a_copy_when_the_file_is_no_longer_the_room_being_played(ui, tmp_path):
    path = tmp_path / "shield.toml"
    path.write_text(room_text(HALF_COVER))
    watch, ui.window.replay_folder = RoomWatch(path), tmp_path / "out"
    ui.show(PlayScreen(ui.window, watch.read(), watch=watch))
    path.write_text(room_text("@ ? C"))
    ui.tap("f2")
    (replay,) = (tmp_path / "out").iterdir()
    assert load_replay(replay).room_file is None and verify(replay).ok


@pytest.mark.parametrize("folder", ["shield.toml", "shield.toml/below"])
def test_a_file_is_refused_as_the_folder(tmp_path, capsys, folder):
    path = tmp_path / "shield.toml"
    path.write_text(room_text(HALF_COVER))
    assert main(["play", str(path), "--record", str(tmp_path / folder)]) == 2
    assert "--record needs a folder" in capsys.readouterr().err
