"""Random keys and clicks on each of the editor's screens. LOLO_FUZZ sets how many."""

import shutil
from random import Random

import pytest

from lolo.editor import paths
from lolo.editor.document import Document
from lolo.files.pack.reading import load_pack
from lolo.ui.toolkit.screen import Screen
from tests.fuzzing import INPUTS, SEED
from tests.paths import SAMPLES
from tests.rooms import room_text
from tests.ui.editor.test_editor_screen import looked, opened, settle
from tests.ui.random_events import send_random_event

ROOMS = {
    "plain": room_text("@ . H C/. . E ./. . . S", 'door = 3\nrequires = ["snakey"]'),
    "two": room_text("@ ; H C/$ . # .", 'sight = "dark"\npar = 9'),
    "lost": room_text("@ H # H/. C # ."),
}
MAP_KEYS = ["n", "s", "g", "l", "u", "home", "pageup", "pagedown", "ctrl+up", "ctrl+left", "ctrl+e"]
OTHER_KEYS = ["t", "w", "end", "pad a", "pad b", "pad x", "pad up", "pad start", *["enter", "down"] * 3]
ROUND = 25  # events, after which the screen is opened afresh

# The room to open, the keys that lead to the screen, its class, and what shows that it is ready.
SCREENS = {
    "two heroes in the dark": ("rooms/two", [], "EditorScreen", "Sight: dark"),
    "entrances": ("maze/hall", ["f3"], "EditorScreen", "Can be won"),
    "attempt": ("rooms/lost", [], "EditorScreen", "Watch the best attempt"),
    "watching the attempt": ("rooms/lost", ["f4"], "WatchScreen", "Take over"),
    "play-test": ("maze/hall", ["f3", "f5"], "PlayTest", "Play-test"),
    "menu": ("rooms/plain", ["escape"], "MenuDialog", "New room"),
    "keys": ("rooms/plain", ["f1"], "KeysDialog", "Selection"),
    "open": ("rooms/plain", ["ctrl+o"], "OpenDialog", "3 rooms"),
    "save as": ("rooms/plain", ["ctrl+shift+s"], "TextQuestion", "Save as"),
    "details": ("rooms/plain", ["f2"], "DetailsDialog", "a win must need"),
    "review": ("rooms/plain", ["f7"], "ReviewDialog", "Watch it"),
    "shortest": ("rooms/plain", ["f9"], "ShortestDialog", "Store it and set par"),
    "pack": ("rooms/plain", ["ctrl+p"], "PackDialog", "Side wing"),
    "floor": ("rooms/plain", ["ctrl+p", "f2"], "FormDialog", "Story"),
    "zip": ("rooms/plain", ["ctrl+p", "ctrl+e"], "SaveZipDialog", "With the solutions"),
    "map": ("maze/hall", ["ctrl+m"], "MapScreen", "Goal: can be won"),
    "new map": ("rooms/plain", ["ctrl+m", "right", "enter"], "MapScreen", "Off the map"),
    "map's play-test": ("maze/hall", ["ctrl+m", "f5"], "LabyrinthPlayTest", "Gate"),
    "map's review": ("maze/hall", ["ctrl+m", "f7"], "LabyrinthReviewDialog", "The goal can be won"),
}


def write_files(folder):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(SAMPLES / "labyrinth-2", folder / "maze")
    (folder / "rooms").mkdir()
    for name, text in ROOMS.items():
        (folder / "rooms" / f"{name}.toml").write_text(text)


@pytest.mark.parametrize("name", SCREENS)
def test_fuzz_of_the_editors_screens(ui, kept_open, tmp_path, monkeypatch, name):
    room, way_in, kind, words = SCREENS[name]
    window, random, folder = ui.window, Random(f"{name} {SEED}"), tmp_path / "work"
    monkeypatch.setenv("HOME", str(tmp_path))  # a typed path may start with ~
    ui.show(Screen(window))
    editor, sent, landed = None, 0, 0
    while sent < INPUTS // 12:
        if editor not in window.screens:
            window.pop_to(window.screens[0])
            shutil.rmtree(paths.drafts_folder(), ignore_errors=True)
            editor = opened(ui)
        window.pop_to(editor)
        write_files(folder)
        workspace = editor.workspace
        workspace.load(Document.open(folder / f"{room}.toml"))
        settle(ui, editor)
        for key in way_in:
            ui.tap(key)
            looked(ui)
        ui.until(lambda: ui.says(words))
        screen, keys = ui.top, [*editor._keys, *MAP_KEYS, *OTHER_KEYS]
        assert type(screen).__name__ == kind
        for _ in range(ROUND):
            sent, landed = sent + 1, landed + (ui.top is screen)
            send_random_event(ui, random, keys, "0123456789@$CHEMDG&;X#%^[]é")
            if type(ui.top).__name__ == "FolderSearch":
                looked(ui)
            if editor not in window.screens:
                break
        for pack in ("maze", "rooms"):  # whatever was saved opens again
            for file in load_pack(folder / pack).files:
                Document.open(folder / pack / file)
    print(f"{name}: {landed:,} of {sent:,} events landed on it")
