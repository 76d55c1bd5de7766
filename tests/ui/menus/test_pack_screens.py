"""What a player sees of someone else's pack: its card, its stories, and a zip dropped on the window."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from lolo import load_pack
from lolo.ui.flows.title import open_dropped, pack_flow, title_screen
from tests.paths import SAMPLES

ZIP = SAMPLES / "pack-2.zip"


def screen(ui):
    return type(ui.top).__name__


def test_the_list_describes_a_zip_in_the_players_folder(ui, home):
    (home / "packs").mkdir(parents=True)
    shutil.copy(ZIP, home / "packs" / "halls.ZIP")
    for name in ("torn.zip", "._halls.zip"):
        (home / "packs" / name).write_bytes(ZIP.read_bytes()[:200])
    ui.show(title_screen(ui.window))
    ui.click(ui.widget("Packs"))
    labels = ["The Tower", "Lolo and Lala", "The Undercroft", "Two Halls", "torn.zip"]
    assert [row.label for row in ui.top.menu.rows] == labels
    ui.top.menu.select(len(labels) - 1)
    assert ui.says("This pack has a mistake.")
    ui.tap("up")
    assert ui.says("by Zoë") and ui.says("Two short walks")
    ui.tap("enter")
    assert (screen(ui), ui.top.heading) == ("TowerScreen", "Two Halls")


def test_each_story_is_told_on_reaching_its_floor_and_then_on_request(ui):
    ui.show(pack_flow(ui.window, load_pack(ZIP)).first_screen())
    assert ui.says("The gate stands open")
    ui.tap("pad a")
    ui.down("right")
    ui.wait(2)
    ui.up("right")
    ui.tap("up")
    ui.until(lambda: screen(ui) == "StoryScreen")
    assert ui.says("Something is brewing")
    ui.tap("enter", "right")
    ui.wait(1)
    ui.show(pack_flow(ui.window, load_pack(ZIP)).first_screen())
    assert ui.top.game.room.name == "Café"
    ui.tap("escape")
    ui.draw()
    ui.click(ui.widget("Read the story"))
    assert ui.says("Something is brewing")
    ui.tap("enter")
    assert screen(ui) != "StoryScreen"


def test_a_long_story_has_pages(ui):
    pack = load_pack(ZIP)
    floor = pack.floors[0]._replace(story="\n".join(f"Line {number}." for number in range(15)))
    ui.show(pack_flow(ui.window, pack._replace(floors=(floor,))).first_screen())
    ui.tap("enter")
    assert ui.says("Line 14.") and not ui.says("Line 0.")
    ui.tap("escape")
    assert ui.says("Line 0.")
    ui.tap("escape")
    assert screen(ui) == "TowerScreen"


def test_dropping_what_is_no_pack_says_so(ui, tmp_path):
    (tmp_path / "torn.zip").write_bytes(b"PK")
    ui.show(title_screen(ui.window))
    for path, words in ((tmp_path / "torn.zip", "damaged"), (SAMPLES / "share-code-1.txt", "is not a pack")):
        open_dropped(ui.window, [str(path)])
        assert screen(ui) == "TitleScreen" and words in ui.window.toasts.shown[-1].text


def test_a_zip_is_dropped_on_the_real_window(real, real_display, tmp_path):
    path = shutil.copy(ZIP, tmp_path / "Zoë's pack.zip")
    game = real()
    game.wait_for_screen("TitleScreen")
    assert game.ask("window._file_drops")
    dropper = [sys.executable, Path(__file__).with_name("dropper.py"), str(game.ask("window._window"))]
    for kind in ("text/plain", "text/uri-list"):
        variables = {**os.environ, "DISPLAY": real_display}
        subprocess.run([*dropper, kind, path.as_uri()], env=variables, check=True, timeout=30)
    game.wait_for_screen("TowerScreen")
    game.key("Return")
    game.wait_for_screen("StoryScreen")
    game.key("Return")
    game.wait_for_screen("PlayScreen")
    assert game.ask("top.game.room.name") == "Gate"
