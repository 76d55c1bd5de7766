"""The map of a labyrinth, and the entrances of its rooms."""

import os
from random import Random

import pytest

import lolo
from lolo.editor.document import Document
from lolo.editor.map_report import report_on
from lolo.files.pack.reading import load_pack
from lolo.rules.geometry import DOWN, LEFT, RIGHT, UP
from tests.editor.labyrinths import write_grid
from tests.fuzzing import INPUTS
from tests.rooms import sketch
from tests.ui.editor.test_editor_real import click, middle, start, tile
from tests.ui.editor.test_editor_screen import answer, at, looked, opened


def show_map(ui, folder):
    opened(ui, Document.open(folder / "r0.toml"))
    ui.tap("ctrl+m")
    looked(ui)
    return ui.top


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "maze").mkdir()
    write_grid(tmp_path / "maze", 2, 2)
    return tmp_path / "maze"


def place(screen, column, row):
    box = screen.grid.room_box((column, row))
    return box.centre_x + 8, box.centre_y + 8


def mistakes(screen):
    return {
        file: [each.side for each in report.mistakes]
        for file, report in screen.reports.items()
        if report.mistakes
    }


def test_each_entrance_gets_its_own_verdict(ui):
    room = sketch("@ . C/# # #/. . .", "doors = { up = 1, left = 0, down = 1, right = 1 }")
    editor = opened(ui, Document(room))
    workspace = editor.workspace
    ui.until(lambda: all(each.solvability.status != "searching" for each in workspace.entrances.values()))
    verdicts = {side: each.solvability.status for side, each in workspace.entrances.items()}
    assert verdicts == {None: "solved", UP: "solved", LEFT: "solved", DOWN: "unsolvable", RIGHT: "unsolvable"}
    ui.tap("f3", "f3", "f5")
    assert ui.top is editor and workspace.side is RIGHT and ui.says("keeps Lolo off")
    ui.click(*at(editor, 3, 1), button="right")
    assert workspace.side is None and RIGHT not in workspace.entrances


def test_a_dragged_room_shows_its_mistakes_where_they_are_until_it_is_undone(ui, folder):
    screen = show_map(ui, folder)
    ui.until(lambda: screen.goal.solvability.status != "searching")
    assert not mistakes(screen) and ui.says("Goal: can be won")
    ui.drag(place(screen, 1, 1), place(screen, 2, 1))
    assert mistakes(screen) == {"r1.toml": [DOWN], "r2.toml": [RIGHT], "r3.toml": [UP, LEFT, None]}
    assert (
        ui.says("5 mistakes")
        and "no door leads from the start" in screen.tooltip(*place(screen, 2, 1)).lower()
    )
    ui.tap("ctrl+z")
    assert not mistakes(screen) and not screen.document.has_unsaved_work


def test_locks_that_shut_out_the_goal_are_found(ui, folder):
    screen = show_map(ui, folder)
    ui.tap("right", "l", "l", "left", "down", "l", "l")
    ui.until(lambda: screen.goal.solvability.status != "searching")
    assert ui.says("Goal: cannot be won")


def test_a_room_goes_to_the_shelf_and_back_and_every_way_out_asks(ui, folder):
    screen = show_map(ui, folder)
    ui.tap("right", "down", "delete")
    assert screen.shelf.files == ["r3.toml"] and not mistakes(screen)
    box = screen.shelf.boxes()["r3.toml"]
    ui.drag((box.centre_x, box.centre_y), place(screen, 1, 1))
    ui.tap("ctrl+up", "ctrl+left", "g", "l")
    assert not mistakes(screen)
    ui.window.on_close()
    answer(ui, "Cancel")
    ui.tap("escape")
    answer(ui, "Save")
    assert load_pack(folder).labyrinth().locks == {"r3": 1}


def test_rooms_that_cannot_be_read_or_played_are_marked_and_never_rewritten(ui, folder):
    (folder / "r1.toml").write_text("map = ")
    (folder / "r2.toml").write_text('map = ". . ."')
    screen = show_map(ui, folder)
    ui.tap("ctrl+right", "tab", "ctrl+s")
    assert ui.says("Place Lolo and a chest") and None in mistakes(screen)["r1.toml"]
    assert (folder / "r1.toml").read_text() == "map = "


def test_an_unsaved_map_is_offered_back_after_a_crash(ui, folder):
    screen = show_map(ui, folder)
    ui.tap("n", "enter")
    assert screen.on_crash()
    ui.window.pop()
    opened(ui)
    answer(ui, "Restore")
    assert ui.top.draft.rooms == screen.draft.rooms and len(ui.top.reports) == 5


def test_the_unsaved_map_is_play_tested_reviewed_and_watched(ui, folder):
    screen = show_map(ui, folder)
    ui.tap("right", "l", "f5")
    assert ui.top.labyrinth.locks == {"r1": 1} and ui.top.journey_game.journey.room == "r0"
    ui.tap("f5", "f7")  # the review takes the worker from the search for the goal
    ui.until(lambda: ui.top.answer)
    assert ui.says("The goal can be won") and ui.says("From the start: can be cleared")
    ui.tap("escape")
    ui.until(lambda: screen.goal.solvability.status != "searching")
    ui.tap("f6", "end")
    assert ui.top.playback.playable.won
    ui.tap("escape", "shift+right")
    for key in ("f5", "f6", "f7", "ctrl+e"):
        ui.window.toasts.shown.clear()
        ui.tap(key)
        assert ui.top is screen and ui.says("mistakes first")


def test_closing_the_window_in_a_play_test_asks_about_the_map(ui, folder):
    screen = show_map(ui, folder)
    ui.tap("right", "l", "f5")
    ui.window.on_close()
    answer(ui, "Cancel")
    assert ui.top is screen and screen.document.has_unsaved_work


def test_a_zip_from_the_map_holds_its_latest_changes(ui, folder):
    show_map(ui, folder)
    ui.tap("n", "enter", "ctrl+e")
    answer(ui, "Save")
    ui.tap("enter")
    assert ui.says("Saved 5 rooms")
    assert load_pack(folder.parent / "grid.zip").labyrinth() == load_pack(folder).labyrinth()


@pytest.mark.parametrize("seed", range(2))
def test_random_input_leaves_a_map_that_is_rightly_marked_and_saves(ui, folder, seed):
    random, screen = Random(seed), show_map(ui, folder)
    solver = ui.window.screens[0].workspace.entrance_solver
    keys = [
        key for key in screen.keys if key not in ("escape", "ctrl+m", "enter", "f5", "f6", "f7", "ctrl+e")
    ]
    for _ in range(INPUTS // 3):
        points = [(random.uniform(0, 480), random.uniform(30, 335)) for _ in range(random.choice([1, 2]))]
        if ui.top is not screen:
            ui.tap("enter" if hasattr(ui.top, "field") else "escape")
        elif random.random() < 0.5:
            ui.tap(random.choice(keys))
        else:
            ui.drag(*points)
        if screen not in ui.window.screens:
            screen = show_map(ui, folder)
        ui.frames()
        afresh = report_on(screen.document, screen.draft.labyrinth(), solver, {})
        assert [each.mistakes for each in screen.reports.values()] == [
            each.mistakes for each in afresh.values()
        ]
    screen.save()
    assert load_pack(folder).map.places.keys() == screen.draft.map.places.keys()


def test_three_rooms_are_made_into_a_labyrinth_from_nothing(real, home):
    def look(name):
        if folder := os.environ.get("LOLO_SCREENSHOTS"):
            game.screenshot().save(f"{folder}/{name}.png")

    def spot(column, row):
        return middle(game, f"top.grid.room_box(({column}, {row})).moved(8, 8)")

    def name_it(name):
        game.wait_for_screen("TextQuestion")
        game.type(name)
        game.key("Return")
        game.wait_for_screen("MapScreen")

    game = start(real)
    click(game, "Map")
    name_it("Cellars")
    look("one-room")
    game.click(*spot(0, -1))
    name_it("Hall")
    game.key("ctrl+Left")
    name_it("Vault")
    game.drag(spot(-1, -1), spot(1, -1))
    assert game.ask("sum(len(each.mistakes) for each in top.reports.values())") == 3
    look("mistakes")
    game.key("ctrl+z", "g", "l", "l")
    game.key("Right", "Return")
    click(game, "Save")
    game.wait_for_screen("EditorScreen")

    game.wait_for("top.workspace.room.name == 'Hall' and top.workspace.side.name == 'down'")
    game.type("H")
    game.click(*tile(game, 5, 5))
    game.drag(tile(game, -1, 5), tile(game, -1, 3))
    game.wait_for("all(each.solvability.status == 'solved' for each in top.workspace.entrances.values())")
    look("room")
    game.key("F5")
    game.wait_for_screen("PlayTest")
    assert game.ask("top.game.state.lolo.y") == 160
    look("play-test")
    game.down("Up")
    game.wait_for("top.game.state.has_jewel")
    game.up("Up")
    game.down("Down")
    game.wait_for_screen("Question")
    game.up("Down")
    click(game, "Store it")
    game.key("ctrl+s", "ctrl+m")
    game.wait_for_screen("MapScreen")
    game.wait_for(
        "all(e.solvability.status == 'solved' for r in top.reports.values() for e in r.entrances.values())"
    )
    game.wait_for("top.goal.solvability.status == 'solved'")
    look("done")

    assert game.errors() == ""
    game = real("edit", home / "packs" / "cellars")
    game.wait_for_screen("MapScreen")

    labyrinth = load_pack(home / "packs" / "cellars").labyrinth()
    assert (labyrinth.start, labyrinth.goal, labyrinth.locks) == ("gate", "vault", {"vault": 2})
    assert labyrinth.places == {"vault": (0, 0), "hall": (1, 0), "gate": (1, 1)}
    hall = labyrinth.rooms["hall"].entered(DOWN)
    assert hall.door_on(LEFT).at == 3 and lolo.run(hall, hall.solution).won and game.errors() == ""
