"""Random keys and clicks through `lolo watch`, on each kind of replay. LOLO_FUZZ sets how many."""

import shutil
from collections import Counter
from random import Random

import pytest

from lolo.files.replay.reading import load_replay
from lolo.ui.toolkit.screen import Screen
from lolo.ui.watch.screen import WatchScreen
from tests.fuzzing import INPUTS, SEED
from tests.paths import SAMPLES
from tests.ui.random_events import send_random_event

KEYS = [
    *["space", "left", "right", "up", "down", "comma", "period", "pageup", "pagedown", "home", "end"] * 2,
    *["g", "l", "d", "p", "n", "c", "z", "m", "tab", "enter", "escape", "pad a", "pad lb", "pad start"],
]
# A sample, an edit that makes it fail, and the screen on which a player takes over.
REPLAYS = {
    "recorded-two-heroes": (("M . . . . .", "M . . . # ."), "PlayScreen"),
    "recorded-entrance": (('"R4 L5"', '"R3 L5"'), "PlayScreen"),
    "checkpoints": (("monsters.0.at = [3, 0]", "monsters.0.at = [5, 1]"), "PlayScreen"),
    "labyrinth": (("lolo = [2, 1]", "lolo = [0, 0]"), "JourneyScreen"),
    "recorded-labyrinth": (("U2 L2 U3 R5", "U2 R2 U3 R5"), "JourneyScreen"),
}


@pytest.mark.parametrize("fails", [False, True])
@pytest.mark.parametrize("name", REPLAYS)
def test_fuzz_of_watching(ui, kept_open, tmp_path, name, fails):
    (right, wrong), taken_over = REPLAYS[name]
    window, random = ui.window, Random(f"{name} {fails} {SEED}")
    shutil.copytree(SAMPLES / "labyrinth-2", tmp_path / "labyrinth-2")
    path = shutil.copytree(SAMPLES / "replays-2", tmp_path / "replays") / f"{name}.replay.toml"
    if fails:
        path.write_text(path.read_text().replace(right, wrong, 1))
    below, screen, visited = ui.show(Screen(window)), None, Counter()
    for count in range(INPUTS // 6):
        if screen not in window.screens:
            window.pop_to(below)
            screen = ui.show(WatchScreen(window, load_replay(path), path=path))
            assert screen.result.ok != fails
        if count % 25 == 0:  # or the game that was taken over would keep the events to itself
            window.pop_to(screen)
            ui.tap(*[["home", "enter"], ["home", "right", "c"], [], []][count // 25 % 4])
        visited[type(ui.top).__name__] += 1
        send_random_event(ui, random, KEYS, 'a é"\\')
    print(dict(visited))
    assert {"WatchScreen", "TextQuestion", taken_over} <= set(visited)
    assert load_replay(path).actions == screen.replay.actions  # whatever checkpoints were added
