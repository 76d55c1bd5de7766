"""`lolo edit` as a process of its own, with real clicks and keys."""

import subprocess
import sys

import lolo
from lolo.files.pack.reading import load_pack
from tests.rooms import HALF_COVER, room_text


def middle(game, box):
    return game.ask(f"[{box}.centre_x, {box}.centre_y]")


def click(game, label):
    game.click(
        *middle(game, f"next(each.box for each in top.widgets if getattr(each, 'label', '') == {label!r})")
    )


def tile(game, column, row):
    return middle(game, f"top.canvas.view.tile_box({column}, {row})")


def start(real, *arguments):
    game = real("edit", *arguments)
    game.wait_for("window.screens[0].canvas.view.area.width > 1")
    return game


def test_a_room_is_built_play_tested_and_saved_and_passes_the_check(real, home):
    game = start(real)
    game.drag(tile(game, 0, 2), tile(game, 10, 2))
    game.click(*tile(game, 10, 2), button=3)
    for label, column, row in [("Lolo", 2, 0), ("Heart", 3, 0), ("Chest", 4, 0), ("Medusa", 3, 5)]:
        click(game, label)
        game.click(*tile(game, column, row))
    game.click(*tile(game, 10, -1))
    game.key("F2")
    game.type("First Try")
    game.key("Return", "F5")
    game.wait_for_screen("PlayTest")
    game.down("Right")
    game.wait_for("top.game.state.lolo.x == 160")
    game.up("Right")
    game.down("Up")
    game.wait_for_screen("Question")
    game.up("Up")
    click(game, "Store it")
    click(game, "Save")
    game.key("Return")
    game.wait_for("top.workspace.document.path")

    path = home / "rooms" / "first-try.toml"
    check = subprocess.run([sys.executable, "-m", "lolo", "check", path], capture_output=True, text=True)
    assert check.returncode == 0, check.stdout + check.stderr
    room = lolo.load_room(path)
    assert (room.name, room.door) == ("First Try", 10) and lolo.run(room, room.solution).won
    assert ". . @ H C . . . . . .\n. . . . . . . . . . .\n# # # # # # # # # # .\n" in path.read_text()
    game.xdotool("key", "ctrl+q")
    assert game.wait_for_exit() == 0 and game.errors() == ""


def test_a_killed_editor_offers_its_draft_back(real, home, tmp_path):
    (tmp_path / "room.toml").write_text('# Mine\nmap = "@ . . C"\n')
    game = start(real, "room.toml")
    game.type("+")
    game.click(*tile(game, 1, 0))
    game.wait_for("list((window.profile.home / 'drafts').glob('*.toml'))")
    game.process.kill()
    game.wait_for_exit()

    game = start(real)
    game.wait_for_screen("Question")
    click(game, "Restore")
    game.key("ctrl+s")
    assert (tmp_path / "room.toml").read_text() == '# Mine\nmap = "@ + . C"\n'
    game.wait_for("not list((window.profile.home / 'drafts').iterdir())")


def test_a_room_gets_a_note_and_a_par_and_its_pack_is_zipped(real, tmp_path):
    (tmp_path / "garden").mkdir()
    (tmp_path / "garden" / "ledge.toml").write_text(room_text(HALF_COVER))
    game = start(real, "garden/ledge.toml")
    game.key("F2", "Tab", "Tab", "Tab")
    game.type("Half is enough")
    game.key("Return", "F9")
    game.wait_for("top.answer is not None")
    click(game, "Store it and set par")
    game.key("ctrl+s", "ctrl+p")
    game.wait_for_screen("PackDialog")
    game.key("F2", "Tab")
    game.type("At dawn")
    game.key("Return", "ctrl+e", "Return")
    pack = load_pack(tmp_path / "garden.zip")
    room = pack.load("ledge.toml")
    assert (pack.floors[0].story, room.note) == ("At dawn", "Half is enough")
    end = lolo.run(room, room.solution)
    assert end.won and end.lolo.steps == room.par and game.errors() == ""
