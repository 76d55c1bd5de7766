"""Random keys, buttons, clicks and resizes through the player's screens. LOLO_FUZZ sets how many."""

from collections import Counter
from random import Random

import pytest

from lolo.files.built_in import built_in_folders
from lolo.files.pack.reading import built_in_pack, load_pack
from lolo.files.room.writing import room_text
from lolo.play.input.controls import DEFAULT_KEYS, HERO_KEYS, is_pad
from lolo.rules.moves import parse_moves
from lolo.ui.flows.title import pack_flow, title_screen
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.screen import Screen
from tests.fuzzing import INPUTS, SEED
from tests.journeys import TO_GOAL, TO_HALL, TO_WELL, TO_YARD
from tests.labyrinths import edit
from tests.random_rooms import random_room
from tests.ui.random_events import send_random_event

KEYS = [
    *(key for keys in DEFAULT_KEYS.values() for key in keys if key != "f11"),
    *(hers for _, hers in HERO_KEYS.values()),
    *["up", "down", "left", "right", "enter"] * 4,
    *("shift+tab", "home", "end", "pageup", "pagedown", "backspace", "delete", "v", "m"),
    *("ctrl+v", "ctrl+a", "ctrl+x"),
]
SIZES = [(640, 360), (700, 700), (1100, 620), (1280, 720), (1365, 401)]
EVENTS_A_VISIT = 40


def pack_in(folder):
    folder.mkdir()
    (folder / "0.toml").write_text('map = "@C"')
    for seed, sight in enumerate(["lit", "dark", "fog"] * 2, 1):
        (folder / f"{seed}.toml").write_text(room_text(random_room(seed)._replace(sight=sight, hint="Жук")))
    return load_pack(folder)


class Ways:
    """Each method leads from the title to one place, and the random events go on from there."""

    def __init__(self, ui, random, folder, loop):
        self.ui, self.window, self.random = ui, ui.window, random
        edit(loop / "yard.toml", "map =", "par = 7\nmap =")
        self.pack, self.loop = pack_in(folder), load_pack(loop)
        self.undercroft = load_pack(built_in_folders()["undercroft"])
        self.for_two = load_pack(built_in_folders()["lolo-and-lala"])

    def _flow(self, pack):
        return pack_flow(self.window, pack)

    def _tower(self):
        return self._flow(built_in_pack())

    def title(self):
        pass

    def settings(self):
        self.ui.click(self.ui.widget("Settings"))

    def story(self):
        self.ui.click(self.ui.widget("Story"))

    def packs(self):
        self.ui.click(self.ui.widget("Packs"))

    def tower_map(self):
        self.window.push(self._tower().map_screen())

    def floor_arrival(self):
        flow = self._tower()
        floor = self.random.choice(flow.campaign.pack.floors)
        self.window.push(flow._enter(floor.rooms[0]))

    def ending(self):
        self.window.push(self._tower()._ending())
        if self.random.random() < 0.5:
            self.ui.tap("escape")

    def room(self):
        self.window.push(self._flow(self.pack)._room_screen(self.random.choice(self.pack.rooms)))

    def two_players(self):
        self.window.push(self._flow(self.for_two)._room_screen(self.random.choice(self.for_two.rooms)))
        self.window.players.are_two = True

    def labyrinth(self):
        self.window.push(self._flow(self.random.choice([self.loop, self.undercroft])).first_screen())

    def _in_the_loop(self, moves):
        flow = self._flow(self.loop)
        flow.saves.start_afresh()
        self.window.push(flow._game_screen())
        self.ui.top.game.play(parse_moves(f"{TO_YARD} {TO_WELL} {TO_HALL} {moves}"))

    def labyrinth_map(self):
        self._in_the_loop("")
        self.ui.tap("tab")

    def labyrinth_ending(self):
        self._in_the_loop(TO_GOAL)
        self.ui.frames()
        self.ui.tap("enter")


PLACES = {
    "title": {"TitleScreen"},
    "settings": {"SettingsScreen"},
    "story": {"PicturesScreen"},
    "packs": {"PacksScreen"},
    "tower_map": {"TowerScreen"},
    "floor_arrival": {"StoryScreen"},
    "ending": {"PicturesScreen", "EndingScreen"},
    "room": {"PlayScreen", "PauseScreen"},
    "two_players": {"two at once"},
    "labyrinth": {"JourneyScreen"},
    "labyrinth_map": {"MapScreen", "travel"},
    "labyrinth_ending": {"EndingScreen"},
}


def send_an_event(ui, random):
    """Besides the usual ones: keys that stay down, two controllers, a loss of focus, a resize and a stall."""
    window, name = ui.window, random.choice(KEYS).split("+")[-1]
    controller = random.randrange(2) if is_pad(name) else None
    match random.randrange(16):
        case 0 | 1:
            window.key_down(Key(name, controller=controller))
        case 2 | 3:
            window.key_up(name, controller)
        case 4 if random.random() < 0.2:
            ui.send("on_deactivate")
            ui.send("on_activate")
        case 5 if random.random() < 0.1:
            ui.resize(*random.choice(SIZES))
        case _:
            send_random_event(ui, random, KEYS, "a é東\x1b/")
    window.on_update(random.choice([0, 0, 0.1, 0.7]))


@pytest.mark.parametrize("place", PLACES)
def test_fuzz_of_the_players_screens(ui, tmp_path, loop, monkeypatch, place):
    window, random = ui.window, Random(f"{place} {SEED}")
    ways = Ways(ui, random, tmp_path / "pack", loop)
    # The editor writes wherever it is told to, so it has a test of its own.
    monkeypatch.setattr("lolo.ui.editor.screen.EditorScreen", Screen)
    monkeypatch.setattr(window, "close", lambda: None)
    monkeypatch.setattr(window, "fill_monitor", lambda wanted: None)
    reached = Counter()
    for count in range(INPUTS // 3):
        if count % EVENTS_A_VISIT == 0 or not window.screens:
            ui.profile.change_settings(keys={})
            window.reset(title_screen(window), None)
            ui.draw()
            getattr(ways, place)()
        top = ui.top
        reached[type(top).__name__] += 1
        game = next((each.game for each in window.screens if hasattr(each, "game")), None)
        travels = game and game.actions.count("J")
        send_an_event(ui, random)
        if game:
            reached["two at once"] += game.two_play and "(" in game.actions
            reached["travel"] += type(top).__name__ == "MapScreen" and game.actions.count("J") > travels
    print(place, dict(+reached))
    assert PLACES[place] <= set(+reached)
