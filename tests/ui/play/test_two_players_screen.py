"""Lolo and Lala on the play screen."""

import re
from random import Random

import pytest

from lolo.files.replay.reading import load_replay
from lolo.play.input.controls import DEFAULT_KEYS, HERO_KEYS, Command
from lolo.rules.moves import format_moves
from lolo.rules.state import run
from lolo.testing.verify import verify_replay
from lolo.ui.menus.rebinding import KeysScreen
from lolo.ui.play.screen import PlayScreen
from lolo.ui.toolkit.screen import Screen
from lolo.ui.watch.screen import WatchScreen
from tests.fuzzing import INPUTS, SEED
from tests.random_rooms import random_room, with_lala
from tests.rooms import room_text, sketch

YARD = "@ . . . . C/. . . . . H/$ . . . . ."


def start(ui, room):
    ui.show(Screen(ui.window))
    return ui.show(PlayScreen(ui.window, room))


def places(game):
    summary = game.state.summary()
    return summary["lolo"], summary["lala"]


def test_one_player_passes_the_turn_by_key_button_or_click(ui):
    screen = start(ui, sketch(YARD))
    for pass_turn, words in [
        (lambda: ui.tap("tab"), "Lala's turn"),
        (lambda: ui.tap("pad leftstick"), "Lolo's turn"),
        (lambda: ui.click(*screen.view.to_stage(8, 40)), "Lala's turn"),
    ]:
        pass_turn()
        ui.frames(2)
        assert ui.says(words)


def test_a_game_by_two_is_saved_by_f2_passes_and_can_be_taken_over(ui, home):
    game = start(ui, sketch(YARD)).game
    ui.tap("f3", "d", "up")
    ui.frames(3)
    ui.tap("f2")
    replay = load_replay(next((home / "replays").iterdir()))
    assert (replay.actions, verify_replay(replay).ok) == ("(R|U)", True)
    ui.frames(9)
    assert places(game) == ([0.5, 0], [0, 1.5])
    ui.show(WatchScreen(ui.window, replay))
    ui.frames(4)
    assert {"both", "(R | U)"} <= set(ui.texts())
    ui.tap("enter", "y")
    assert places(ui.top.game) == places(game)


def test_a_game_by_two_is_resumed_when_the_game_is_next_started(real, tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "yard.toml").write_text(room_text(YARD))
    game = real("play", tmp_path / "pack")
    game.wait_for_screen("PlayScreen")
    game.key("F3", "d", "Up")
    game.wait_for("top.game.state.lala.y == 24 and top.game.state.lolo.x == 8")
    game.key("Escape", "Up", "Up", "Return")
    game.wait_for("type(top).__name__ != 'PauseScreen' and window.profile.close()")
    game.process.kill()
    again = real("play", tmp_path / "pack")
    again.wait_for_screen("PlayScreen")
    assert again.ask("[top.game.state.lala.y, top.game.state.lolo.x, '|' in top.game.actions]") == [
        24,
        8,
        True,
    ]


def test_two_controllers_move_a_hero_each_with_the_same_button(ui):
    import fake_pads  # pyglet's input needs the display that `ui` brings

    from lolo.ui.platform.controllers import Controllers

    his, hers = fake_pads.FakePad(), fake_pads.FakePad()
    ui.window.controllers = Controllers(ui.window, lambda: fake_pads.FakeManager(his, hers))
    game = start(ui, sketch(YARD)).game
    ui.tap("f3")
    his.set(dpright=True)
    hers.set(dpright=True)
    ui.frames(14)
    his.set(dpright=False)
    ui.frames(16)
    hers.set(dpright=False)
    ui.frames(16)
    assert places(game) == ([1, 0], [2, 2])


def test_a_heros_key_is_rebound_and_shown_and_a_swap_declined(ui):
    ui.show(Screen(ui.window))
    ui.show(KeysScreen(ui.window))
    ui.click(ui.widget("Keys for two players"))
    ui.click(next(slot for slot in ui.top.slots if slot.command is Command.LALA_UP))
    ui.tap("w")
    assert ui.says('W is the key for "Lolo: Up"')
    ui.tap("escape", "enter", "i")
    assert ui.profile.settings.keys == {"lala_up": ("i",)}
    game = start(ui, sketch(YARD)).game
    ui.tap("f3", "i")
    ui.frames(9)
    assert "I" in ui.texts()
    assert places(game) == ([0, 0], [0, 1.5])


@pytest.mark.parametrize("sight", ["lit", "dark", "fog"])
def test_fuzz_with_lala(ui, sight):
    random = Random(SEED)
    keys = [key for each in DEFAULT_KEYS.values() for key in each if key not in ("f11", "f2", "pad lt")]
    keys += [key for each in HERO_KEYS.values() for key in each] * 3
    for count in range(2 * INPUTS):
        if count % 100 == 0:
            seed = random.randrange(10_000)
            room = with_lala(random_room(seed), seed)._replace(sight=sight)
            ui.window.reset(Screen(ui.window), None)
            ui.window.players.are_two = count % 200 == 0
            screen = start(ui, room)
        if screen not in ui.window.screens:
            ui.window.push(screen)
        match random.randrange(6):
            case 0:
                ui.click(random.uniform(140, 640), random.uniform(0, 330))
            case 1:
                ui.down(random.choice(keys))
            case 2:
                ui.up(random.choice(keys))
            case _:
                ui.tap(random.choice(keys))
        ui.window.on_update(random.choice([0, 1 / 60, 0.1]))
        game = screen.game
        if count % 10 == 0:
            ui.draw()
            if not game.is_in_group and game.state.is_free:
                assert run(room, format_moves(game.actions)).fingerprint() == game.state.fingerprint()


def test_two_players_win_a_room_with_real_keys(real, tmp_path):
    drawing = "@ . . . . H/. . . . . C/$ . . . . H"
    path = tmp_path / "yard.toml"
    path.write_text(room_text(drawing, "door = 5"))
    game = real("play", path)
    game.ask("setattr(window, 'played', top.game)")
    game.key("F3")
    for keys, done in [(["d", "Right"], "hearts_left == 0"), (["Up"], "has_jewel"), (["w", "Up"], "won")]:
        for key in keys:
            game.down(key)
        game.wait_for(f"window.played.state.{done}")
        for key in keys:
            game.up(key)
    actions, fingerprint = game.ask("[window.played.actions, window.played.state.fingerprint()]")
    assert re.search(r"\([RW]*R[RW]*\|[RW]*R", actions)
    assert run(sketch(drawing, "door = 5"), format_moves(actions)).fingerprint() == fingerprint
