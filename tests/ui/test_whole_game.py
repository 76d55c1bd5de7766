"""From the title screen to the ending, as a player goes."""

import pytest
from drivers import FRAME, Driver

from lolo import load_pack, run, share_code
from lolo.files.pack.reading import built_in_pack
from lolo.files.replay.reading import Replay, load_replay
from lolo.play.input.controls import Command
from lolo.play.input.steering import ACTIONS
from lolo.play.reloading import RoomWatch
from lolo.rules.events import Happening
from lolo.rules.moves import parse_moves
from lolo.ui.menus.tale import ENDING, OPENING
from tests.rooms import room_text, sketch

COMMANDS = {action: command for command, action in ACTIONS.items()}
WIN = "R4 L2 U"
TEXT = room_text("@ H C")
ROOM = sketch("@ H C")


def screen(ui):
    return type(ui.top).__name__


def show_title(ui):
    from lolo.ui.flows.title import title_screen

    return ui.show(title_screen(ui.window))


def play(ui, moves):
    """Taps the key of each action on the frame in which Lolo is free to begin it."""
    game = ui.top.game
    for action in parse_moves(moves):
        if action != "W" or game.waiting:
            ui.tap(ui.window.bindings.key(COMMANDS[action]))
        ui.window.on_update(FRAME)
        while not (game.state.is_free or game.state.over):
            ui.window.on_update(FRAME)
        if game.state.over:
            break


def win(ui, moves=WIN):
    room = ui.top
    play(ui, moves)
    assert room.game.state.won, room.game.room.name
    ui.until(lambda: ui.top is not room)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "pack.toml").write_text('name = "Five"\nauthor = "Someone"')
    for name in "abcde":
        (tmp_path / "pack" / f"{name}.toml").write_text(room_text("@ H C", f'name = "Room {name}"'))
    return tmp_path / "pack"


@pytest.fixture
def in_pack(ui, folder):
    from lolo.ui.flows.title import pack_flow

    ui.show(pack_flow(ui.window, load_pack(folder)).first_screen())


def from_pause(ui, label):
    ui.tap("escape")
    ui.draw()
    ui.click(ui.widget(label))


def read_pictures(ui, pictures):
    for picture in pictures:
        assert ui.says(picture.words)
        ui.tap("enter")


@pytest.mark.parametrize("skip", ["escape", "pad b", "click"])
def test_the_opening_is_skipped_at_once_and_told_only_on_a_first_start(ui, skip):
    show_title(ui)
    ui.tap("enter")
    ui.draw()
    ui.click(ui.widget("Skip")) if skip == "click" else ui.tap(skip)
    assert ui.says("The Courtyard") and ui.says("Medusa")
    ui.tap("escape", "escape", "enter")
    assert screen(ui) == "StoryScreen"


@pytest.mark.usefixtures("in_pack")
def test_a_hint_costs_its_medal_until_the_room_is_won_without_one(ui):
    ui.tap("h")
    ui.frames(1)
    ui.top.session.hints.close()
    from_pause(ui, "Rooms")
    for new, total in ((1, 0), (1, 1), (0, 1)):
        ui.tap("enter")
        play(ui, WIN)
        ui.wait(0.7)
        assert ui.texts().count("New!") == new
        ui.tap("enter")
        from_pause(ui, "Rooms")
        ui.tap("left")
        ui.frames(5)
        assert {"Won 1", f"No hints {total}"} <= set(ui.texts())


def test_the_whole_tower_is_climbed_from_the_title_screen_to_the_ending(ui):
    pack = built_in_pack()
    show_title(ui)
    assert ui.says("Start")
    ui.tap("enter")
    read_pictures(ui, OPENING)
    floors = [floor for floor in pack.floors if not floor.wing]
    for floor in floors:
        assert screen(ui) == "StoryScreen" and ui.says(floor.name)
        assert not ui.says("…")
        assert ui.screenshot().getpixel((4, 200))[2] < 100  # it is night
        ui.tap("enter")
        for name in floor.rooms:
            room = pack.load(name)
            assert ui.top.game.room == room
            win(ui, room.solution)
            assert len(ui.window.screens) == 2
    read_pictures(ui, ENDING)
    count = sum(len(floor.rooms) for floor in floors)
    assert ui.says(f"{count} rooms in") and ui.says("The Cellar and The Mists") and not ui.says("…")
    ui.wait(1)
    assert ui.window.audio.tune == "ending"
    ui.tap("enter")
    assert ui.says(f"{count} of {len(pack.rooms)} solved")
    assert ui.screenshot().getpixel((4, 200))[2] > 100  # the sky stays blue behind the map
    ui.tap("escape")
    assert ui.says("The tower is won")
    ui.click(ui.widget("Story"))
    read_pictures(ui, OPENING + ENDING)
    assert screen(ui) == "TitleScreen"
    assert ui.window.toasts.shown == []


@pytest.mark.usefixtures("in_pack")
def test_continue_returns_to_the_very_step_with_undo_and_redo(ui):
    win(ui)
    play(ui, "R3")
    ui.tap("z")
    ui.close()
    again = Driver()
    try:
        show_title(again)
        again.click(again.widget("Continue"))
        game = again.top.game
        assert (game.room.name, game.actions) == ("Room b", "RR")
        again.tap("y")
        assert game.actions == "RRR"
        again.tap("z", "z", "z")
        assert game.actions == ""
    finally:
        again.close()


@pytest.mark.usefixtures("in_pack")
def test_skipped_rooms_come_round_again_before_the_ending(ui):
    order = []
    from_pause(ui, "Skip this room")
    while screen(ui) == "PlayScreen":
        order.append(ui.top.game.room.name[-1])
        assert ui.says("you skipped. The ending needs 1 more room.") == (order[-1] == "a")
        win(ui)
    assert order == list("bcdea")
    assert ui.says("You have finished Five by Someone.")
    assert ui.says("5 rooms in 35 steps")
    ui.tap("escape")
    assert screen(ui) == "TitleScreen"


@pytest.mark.usefixtures("in_pack")
def test_the_map_shows_what_is_solved_and_opens_only_the_next_few(ui):
    win(ui, f"R L {WIN}")
    from_pause(ui, "Rooms")
    assert ui.says("1 of 5 solved")
    ui.tap("right", "right", "right", "enter")
    assert screen(ui) == "TowerScreen"
    assert ui.says("Locked")
    ui.wait(0.3)
    box = ui.top.in_view()["a.toml"]
    ui.click(box.centre_x, box.centre_y)
    assert ui.says("Solved in 9 steps")
    ui.click(box.centre_x, box.centre_y)
    assert ui.top.game.actions == ""
    win(ui)
    assert ui.says("A new best: 7 steps, down from 9.")


@pytest.mark.usefixtures("in_pack")
def test_the_best_win_can_be_watched_from_the_map(ui):
    win(ui)
    from_pause(ui, "Rooms")
    ui.tap("v")
    assert screen(ui) == "TowerScreen"
    ui.tap("left", "v")
    assert screen(ui) == "WatchScreen"
    assert ui.says("Room a")
    assert ui.top.replay.actions == parse_moves(WIN)
    ui.tap("escape")
    assert screen(ui) == "TowerScreen"


@pytest.mark.usefixtures("in_pack")
def test_the_maps_cached_background_is_never_stale(ui):
    def settled():
        ui.draw()
        return ui.screenshot().tobytes()

    from_pause(ui, "Rooms")
    for change in (lambda: None, lambda: ui.tap("right"), lambda: ui.resize(1320, 740)):
        change()
        ui.wait(1)
        cached = settled()
        ui.top.on_show()  # has it drawn afresh
        assert ui.screenshot().tobytes() == cached


def best_of_the_code(ui):
    from lolo.ui.flows.room_code import play_code

    play_code(ui.window, share_code(ROOM))
    from_pause(ui, "Watch best")
    return ui.top.replay.actions


@pytest.mark.usefixtures("in_pack")
def test_taking_over_on_the_map_can_set_a_new_best(ui):
    win(ui, f"R L {WIN}")
    from_pause(ui, "Rooms")
    ui.tap("left", "v", "enter")
    win(ui)
    assert ui.says("A new best: 7 steps, down from 9.")
    ui.tap("escape", "escape")
    assert ui.says("Solved in 7 steps")


def test_taking_over_a_replay_keeps_the_win_and_offers_to_save_it(ui, home):
    from lolo.ui.watch.screen import WatchScreen

    ui.show(WatchScreen(ui.window, Replay(ROOM, "RL", {})))
    ui.tap("enter")
    win(ui)
    ui.click(ui.widget("Save replay"))
    (path,) = home.glob("replays/*")
    assert load_replay(path).actions == parse_moves(WIN)
    ui.click(ui.widget("Back to the replay"))
    assert screen(ui) == "WatchScreen"
    assert best_of_the_code(ui) == parse_moves(WIN)


def test_taking_over_in_the_editor_offers_the_win_as_the_solution(ui):
    from lolo.ui.editor.screen import EditorScreen

    editor = ui.show(EditorScreen(ui.window))
    editor.files.open_code(share_code(ROOM))
    editor.solutions.show(f"R L {WIN}")
    ui.tap("enter")
    win(ui)
    ui.click(ui.widget("Store it"))
    assert editor.workspace.room.solution == WIN


def test_a_win_in_a_play_test_is_kept_though_it_is_not_stored(ui):
    from lolo.ui.editor.screen import EditorScreen

    ui.show(EditorScreen(ui.window)).files.open_code(share_code(ROOM))
    ui.tap("f5")
    win(ui)
    ui.click(ui.widget("Not now"))
    assert best_of_the_code(ui) == parse_moves(WIN)


def test_the_win_of_a_single_room_outlives_a_reload(ui, tmp_path):
    from lolo.ui.single_room import SingleRoomScreen

    path = tmp_path / "room.toml"
    path.write_text(TEXT)
    ui.show(SingleRoomScreen(ui.window, ROOM, watch=RoomWatch(path)))
    from_pause(ui, "Watch best")
    assert ui.says("not won this room yet")
    play(ui, WIN)
    path.write_text(f'hint = "Go right"\n{TEXT}')
    ui.wait(0.5)
    assert ui.top.game.actions == ""
    from_pause(ui, "Watch best")
    assert ui.top.replay.actions == parse_moves(WIN)


@pytest.mark.parametrize("sight", ["fog", "dark"])
def test_an_unlit_room_has_one_tune_in_a_pack_and_by_itself(ui, tmp_path, sight):
    from lolo.ui.flows.title import pack_flow
    from lolo.ui.single_room import SingleRoomScreen

    (tmp_path / "a.toml").write_text(f'sight = "{sight}"\n{TEXT}')
    pack = load_pack(tmp_path)
    for each in (SingleRoomScreen(ui.window, pack.load("a.toml")), pack_flow(ui.window, pack).first_screen()):
        ui.show(each)
        ui.wait(2)
        assert ui.window.audio.tune == "dark"


@pytest.mark.usefixtures("in_pack")
def test_a_room_with_a_mistake_is_reported_and_passed_over(ui, folder):
    (folder / "b.toml").write_text(room_text("@ ? C"))
    win(ui)
    assert ui.top.game.room.name == "Room c"
    assert ui.says("b.toml:2:3:")
    from_pause(ui, "Rooms")
    ui.tap("left")
    assert ui.says("This room has a mistake")


@pytest.mark.usefixtures("in_pack")
def test_a_code_copied_in_one_room_plays_from_the_title_screen(ui):
    from_pause(ui, "Copy room code")
    from_pause(ui, "Rooms")
    ui.tap("escape", "ctrl+v")
    assert ui.says("A shared room")
    assert ui.top.game.room.name == "Room a"
    win(ui)
    assert screen(ui) == "TitleScreen"


def test_a_copied_code_holds_no_stored_win_from_any_door(ui, monkeypatch):
    from lolo.files.room.share_code import room_from_code
    from lolo.ui.flows.room import copy_code

    codes = []
    monkeypatch.setattr(ui.window, "copy", codes.append)
    room = sketch("@ C", 'doors = { left = 0, right = 0 }\nsolution = "R3"\nsolutions = { left = "R3" }')
    copy_code(ui.window, room)
    copied = room_from_code(codes[0])
    assert (copied.rows, copied.solution, copied.solutions) == (room.rows, "", ())


def test_a_code_can_be_typed_and_a_wrong_one_is_explained(ui):
    code = share_code(sketch("@ C"))
    title = show_title(ui)
    ui.window.copy("not a code")
    for typed in (code[:-3], code):
        assert ui.top is title
        ui.click(ui.widget("Play a room code"))
        ui.type(typed)
        ui.tap("enter")
    assert ui.says("That code cannot be played")
    assert screen(ui) == "PlayScreen"


def test_packs_in_the_players_folder_are_listed_on_the_map(ui, home, folder):
    (home / "packs").mkdir(parents=True)
    folder.rename(home / "packs" / "five")
    show_title(ui)
    ui.click(ui.widget("Rooms"))
    ui.tap("tab")
    ui.draw()
    ui.click(ui.widget("Five"))
    ui.tap("enter")
    assert ui.top.game.room.name == "Room a"


def test_the_title_lists_the_packs_and_the_players_own_rooms(ui, home, folder):
    home.mkdir(exist_ok=True)
    folder.rename(home / "rooms")
    title = show_title(ui)
    ui.click(ui.widget("Packs"))
    ui.draw()
    ui.click(ui.widget("Five"))
    assert ui.says("0 of 5 solved")
    ui.tap("escape")
    assert ui.top is title


def test_the_title_leads_to_the_editor_and_the_settings_and_quits_only_when_asked(ui):
    title = show_title(ui)
    for label, name, key in [("Editor", "EditorScreen", "ctrl+q"), ("Settings", "SettingsScreen", "escape")]:
        ui.click(ui.widget(label))
        assert screen(ui) == name
        ui.tap(key)
    ui.tap("escape", "escape")
    assert ui.top is title
    ui.tap("enter")
    assert ui.window.closed


@pytest.mark.usefixtures("in_pack")
def test_a_new_player_is_prompted_with_the_keys_as_they_are_bound(ui):
    ui.profile.change_settings(keys={"up": ("i",)})
    ui.wait(4.9)
    assert ui.top.session.tutorial.prompt is None
    before = ui.texts()
    ui.wait(0.3)
    assert ui.texts()[len(before) :] == ["I", "←", "↓", "→", "Walk"]
    play(ui, "R")
    assert "walk" in ui.profile.learned


class TestControllers:
    @pytest.fixture
    def fakes(self, ui):
        import fake_pads  # pyglet's input needs the display that `ui` brings

        return fake_pads

    @pytest.fixture
    def pad(self, fakes):
        return fakes.FakePad()

    @pytest.fixture
    def manager(self, ui, fakes, pad):
        from lolo.ui.platform.controllers import Controllers

        manager = fakes.FakeManager(pad)
        ui.window.controllers = Controllers(ui.window, lambda: manager)
        return manager

    @pytest.mark.usefixtures("in_pack", "manager")
    def test_a_pad_walks_undoes_restarts_pauses_and_finds_its_way_through_the_menus(self, ui, pad):
        game = ui.top.game
        for buttons, moved in [("dpright", "R"), ("b", ""), ("rightshoulder", "R"), ("back", "")]:
            pad.tap(buttons)
            ui.frames(8)
            assert game.actions.replace("W", "") == moved
        pad.tap("leftshoulder")
        assert ui.top.session.shows_danger
        pad.tap("start", "dpup", "dpup", "a")
        assert screen(ui) == "TowerScreen"
        pad.tap("dpright", "a")
        assert ui.top.game.room.name == "Room b"
        pad.tap("start", "dpup", "dpup", "a", "b")
        assert screen(ui) == "TitleScreen"

    @pytest.mark.usefixtures("in_pack", "manager")
    def test_a_flick_of_the_right_stick_undoes_a_deed(self, ui, pad):
        pad.tap("dpright")
        ui.frames(8)
        pad.set(rightx=90)
        assert ui.top.game.steps == 1
        pad.set(rightx=-90)
        assert ui.top.game.steps == 0

    @pytest.mark.usefixtures("in_pack", "manager")
    def test_a_stick_or_trigger_presses_once_and_does_not_chatter(self, ui, pad):
        def held():
            return [name for name in ("up", "right", "rt") if ui.window.is_held(f"pad {name}")]

        for values, names in [
            ({"leftx": 50}, []),
            ({"leftx": 70}, ["right"]),
            ({"lefty": -75}, ["right"]),
            ({"leftx": 45}, ["up"]),
            ({"lefty": -45, "righttrigger": 50}, ["up"]),
            ({"lefty": -30, "righttrigger": 70}, ["rt"]),
            ({"righttrigger": 45}, ["rt"]),
            ({"righttrigger": 0}, []),
        ]:
            pad.set(**values)
            assert held() == names

    @pytest.mark.usefixtures("in_pack")
    def test_unplugging_lets_go_and_pauses_and_plugging_in_again_works(self, ui, fakes, pad, manager):
        pad.set(dpright=True)
        ui.frames(3)
        manager.unplug(pad)
        manager.unplug(pad)
        assert screen(ui) == "PauseScreen"
        assert not ui.window.is_held("pad right")
        other = fakes.FakePad()
        manager.plug(other)
        manager.plug(other)
        other.tap("a")
        ui.frames(30)
        assert ui.top.game.actions.replace("W", "") == "R"

    def test_a_pad_that_cannot_be_opened_is_mentioned_and_no_more(self, ui, fakes, manager):
        show_title(ui)
        manager.plug(fakes.FakePad(forbidden=True))
        assert ui.says("Fake pad is busy")

    @pytest.mark.usefixtures("in_pack", "manager")
    def test_every_command_but_full_screen_has_a_button(self, ui, pad):
        bindings = ui.window.bindings
        lacking = [command for command in Command if not bindings.key(command, pad=True).startswith("pad ")]
        assert lacking == [Command.FULL_SCREEN]
        game = ui.top.game
        play(ui, "R3")
        assert game.state.hearts_left == 0
        pad.tap("start", "dpdown", "dpdown", "dpdown")
        assert ui.top.menu.current.label == "Undo a deed"
        pad.tap("a")
        assert screen(ui) == "PlayScreen"
        assert (game.actions, game.state.hearts_left) == ("R", 1)


def test_a_real_game_killed_just_after_a_win_continues_in_the_next_room(real, folder):
    game = real("play", folder)
    for count, key in enumerate(["Right"] * 4 + ["Left", "Left", "Up"], 1):
        game.key(key)
        game.wait_for(f"top.game.steps == {count} and top.game.state.is_free")
    game.wait_for("top.game.room.name == 'Room b'")
    game.process.kill()
    game = real()
    game.key("Return")
    assert game.ask("top.game.room.name") == "Room b"
    game.key("Escape", "Up", "Up", "Return")
    assert game.ask("top.campaign.solved_count") == 1


def test_the_first_room_can_be_won_with_the_mouse_alone(ui):
    """Each push of the stored solution is a click on the framer; the rest is a click on where it leads."""
    show_title(ui)
    ui.click(ui.widget("Start"))
    ui.click(ui.widget("Skip"))
    ui.draw()
    ui.click(ui.widget("Go on"))
    room, script = ui.top, run(ui.top.game.room, "")
    for action in parse_moves(room.game.room.solution):
        before = script.copy()
        script.events = []
        script.act(action)
        pushes = [(event.x, event.y) for event in script.events if event.what is Happening.PUSHED]
        took = (script.hearts_left, script.chest) != (before.hearts_left, before.chest)
        spots = [(before.lolo.x, before.lolo.y), *pushes] if pushes else []
        if took or script.won:
            spots.append((script.lolo.x, -16 if script.won else script.lolo.y))
        for x, y in spots:
            ui.draw()
            ui.click(*room.view.to_stage(x + 8, y + 8))
            ui.until(lambda: room.game.state.over or (room.game.walk is None and room.game.state.is_free))
    assert room.game.state.won
