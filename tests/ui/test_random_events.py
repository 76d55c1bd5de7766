"""Random keys, buttons and clicks through the player's screens. LOLO_FUZZ sets how many."""

from collections import Counter
from random import Random

from lolo.files.pack.reading import load_pack
from lolo.files.room.writing import room_text
from lolo.play.input.controls import DEFAULT_KEYS
from lolo.ui.flows.title import pack_flow, title_screen
from lolo.ui.toolkit.screen import Screen
from tests.fuzzing import INPUTS, SEED
from tests.random_rooms import random_room

KEYS = [
    *(key for keys in DEFAULT_KEYS.values() for key in keys if key != "f11"),
    *["up", "down", "left", "right", "enter"] * 5,
    *(
        "tab",
        "shift+tab",
        "home",
        "end",
        "pagedown",
        "backspace",
        "delete",
        "ctrl+v",
        "ctrl+a",
        "ctrl+x",
        "v",
    ),
]


def pack_in(folder):
    folder.mkdir()
    (folder / "0.toml").write_text('map = "@C"')
    for seed, sight in enumerate(["lit", "dark", "fog"] * 2, 1):
        (folder / f"{seed}.toml").write_text(room_text(random_room(seed)._replace(sight=sight, hint="Жук")))
    return load_pack(folder)


def test_fuzz_of_the_players_screens(ui, tmp_path, monkeypatch):
    window, random, pack = ui.window, Random(SEED), pack_in(tmp_path / "pack")
    # The editor writes wherever it is told to, so it has a test of its own.
    monkeypatch.setattr("lolo.ui.editor.screen.EditorScreen", Screen)
    monkeypatch.setattr("lolo.player.campaign.built_in_pack", lambda: pack)
    monkeypatch.setattr(window, "close", lambda: None)
    monkeypatch.setattr(window, "fill_monitor", lambda wanted: None)
    visited = Counter()
    for count in range(4 * INPUTS):
        if count % 150 == 0 or not window.screens:
            ui.profile.change_settings(keys={})
            window.reset(title_screen(window), None)
            if count % 450:
                window.push(pack_flow(window, pack).map_screen())
        point = random.uniform(-5, 645), random.uniform(-5, 365)
        match random.randrange(20):
            case 0 | 1:
                ui.click(*point, button=random.choice(["left", "left", "left", "right", "middle"]))
            case 2:
                ui.drag(point, (random.uniform(-50, 700), random.uniform(-50, 400)))
            case 3:
                ui.scroll(*point, random.choice([-3, -1, 0.2, 1]))
            case 4:
                ui.down(random.choice(KEYS))
            case 5 | 6:
                ui.up(random.choice(KEYS))
            case 7:
                window.on_text(random.choice("a é東\x1b/"))
            case 8 if random.random() < 0.2:
                window.on_deactivate()
            case _:
                ui.tap(random.choice(KEYS))
        window.on_update(random.choice([0, 1 / 60, 0.1, 0.7]))
        if window.screens:
            name = type(ui.top).__name__
            visited[name] += 1
            if visited[name] % 8 == 1:
                ui.draw()
    print(visited)
    assert {"TitleScreen", "TowerScreen", "PlayScreen", "PauseScreen", "SettingsScreen"} <= set(visited)
