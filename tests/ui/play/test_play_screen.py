"""The play screen, in a window of this process."""

import pytest

import lolo
from lolo.files.mistakes import RoomError
from lolo.files.pack.reading import load_pack
from lolo.files.replay.reading import load_replay
from lolo.play.game import History
from lolo.play.reloading import RoomWatch
from lolo.rules.moves import parse_moves
from lolo.rules.registry import KINDS, MONSTERS
from lolo.ui.flows.title import pack_flow
from lolo.ui.play.mistakes import MistakesScreen
from lolo.ui.play.options import Callbacks, Presentation
from lolo.ui.play.pause import PauseScreen
from lolo.ui.play.screen import PlayScreen
from lolo.ui.single_room import BrokenRoomScreen, SingleRoomScreen
from lolo.ui.toolkit.screen import Screen
from tests.rooms import HALF_COVER, HALF_COVER_WIN, room_text

KEYS = dict(zip("UDLRSPW", ["up", "down", "left", "right", "space", "x", "c"], strict=True))
SHIELD = "\n" + room_text(HALF_COVER, f'name = "Half a Shield"\ndoor = 2\nsolution = "{HALF_COVER_WIN}"')
HALL = room_text(". . . . . . . . . . C/@ . H . . . . . . . .")


def start(ui, text, **options):
    ui.show(Screen(ui.window))
    return ui.show(PlayScreen(ui.window, lolo.read_room(text), **options))


def play(ui, moves, prefix=""):
    game = ui.top.game
    for action in parse_moves(moves):
        ui.tap(prefix + KEYS[action])
        ui.window.on_update(1 / 60)
        while not (game.state.is_free or game.state.over):
            ui.window.on_update(1 / 60)
    ui.draw()


@pytest.fixture
def heard(ui):
    sounds = []
    ui.window.audio.play = sounds.append
    return sounds


def test_a_click_that_cannot_be_obeyed_says_why_until_the_next_move(ui, heard):
    screen = start(ui, room_text("M . . C\n. . . .\n. H . @"))
    ui.click(*screen.view.to_stage(40, 8))
    ui.frames(5)
    assert ui.says("Medusa would turn him to stone") and heard == ["refuse"] and screen.game.steps == 0
    play(ui, "L")
    assert not ui.says("Medusa would")


def test_a_win_is_reported_at_once_and_the_next_room_follows_the_celebration(ui):
    log = []
    screen = start(ui, SHIELD, callbacks=Callbacks(on_win=log.append, on_next=lambda: log.append("next")))
    play(ui, screen.game.room.solution)
    assert log == [parse_moves(screen.game.room.solution)]
    assert ui.says("Cleared in 27 steps!")
    ui.tap("z", "r")
    ui.wait(5)
    assert log[1:] == ["next"]


@pytest.mark.parametrize("key", ["enter", "space", "pad a"])
def test_the_celebration_can_be_skipped(ui, key):
    screen = start(ui, SHIELD)
    play(ui, screen.game.room.solution)
    ui.tap(key)
    assert screen not in ui.window.screens


def test_changes_are_reported_but_mere_waiting_is_not(ui):
    log = []
    start(ui, HALL, history=History.of("RR"), callbacks=Callbacks(on_change=log.append))
    play(ui, "L")
    ui.wait(1)
    assert log == [History.of("RRL")]
    ui.tap("z")
    ui.frames()
    assert log[-1].done == 2


def test_undo_and_redo_make_no_sound(ui, heard):
    start(ui, HALL)
    play(ui, "R5")
    assert "heart" in heard or "chest" in heard
    heard.clear()
    for key in "zzzyyy":
        ui.tap(key)
        ui.wait(0.2)
    assert heard == []


def test_holding_undo_rewinds_and_a_tap_takes_back_one_step(ui):
    game = start(ui, HALL).game
    play(ui, "R16")
    ui.down("z")
    ui.wait(0.2)
    assert game.steps == 15
    ui.wait(2)
    assert game.steps == 0
    ui.up("z")
    ui.down("y")
    ui.wait(2)
    assert game.steps == 16


def test_the_petrify_sequence_plays_in_order_and_undo_cuts_it_short(ui, heard):
    game = start(ui, SHIELD).game
    play(ui, "U4")
    ui.wait(3)
    assert [sound for sound in heard if sound != "step"] == ["medusa_wakes", "sting", "snakes", "crumble"]
    ui.tap("z")
    play(ui, "U")
    heard.clear()
    ui.tap("z")
    ui.wait(3)
    assert (heard, game.state.outcome) == ([], "playing")


@pytest.mark.parametrize(
    ("tiles", "legend", "moves", "words"),
    [
        ("M . . C\n. . . @", "", "U2", "Turned to stone by Medusa"),
        ("K . . C\n. . . @", "", "W", "Caught by Skull"),
        ("G . . C\n. . . .\n. @ . .", "", "L2", "Scorched by Gol's fire"),
        (
            "@ + S ~ C",
            "",
            "R2 S W W W W R2 W W W W W W W W W W W W W W W W W W R",
            "Drowned when the raft sank",
        ),
        ("@ % C", 'powers = [{kind = "bridge", hearts = 0}]', "R P R2", "Burned with the bridge"),
    ],
)
def test_every_death_names_its_cause_and_the_way_out(ui, tiles, legend, moves, words):
    start(ui, room_text(tiles, legend))
    play(ui, moves)
    ui.wait(7)
    assert ui.says(f"{words} Z Undo R Restart")


def test_flashes_and_shake_can_be_switched_off(ui):
    screen = start(ui, SHIELD)
    ui.profile.change_settings(flashes=False, shake=False)
    area = screen.view.area
    corner = [int(2 * edge) for edge in (area.x - 8, area.bottom - 16, area.x + 16, area.bottom + 8)]
    calm = ui.screenshot().crop(corner)
    play(ui, "U4")
    assert ui.screenshot().crop(corner) == calm
    for switch in ("flashes", "shake"):
        ui.profile.change_settings(**{"flashes": False, "shake": False, switch: True})
        assert ui.screenshot().crop(corner) != calm


def test_losing_focus_releases_all_keys_and_pauses(ui):
    game = start(ui, HALL).game
    ui.down("right")
    ui.frames(16)
    ui.window.on_deactivate()
    assert isinstance(ui.top, PauseScreen)
    ui.tap("enter")
    ui.wait(1)
    assert (game.actions, game.waiting) == ("RR", True)


def test_the_key_that_resumes_does_not_shoot(ui):
    game = start(ui, room_text("@ + . C")).game
    play(ui, "R2")
    ui.tap("escape")
    ui.down("space")
    ui.wait(1)
    assert ui.top.game is game and game.state.lolo.shots == 2


def test_a_pad_can_do_everything_in_play(ui, home):
    screen = start(ui, room_text("@ + # . C", 'powers = [{kind = "hammer", hearts = 1}]'))
    game = screen.game
    play(ui, "R2", "pad ")
    for button in ("pad x", "pad a"):
        ui.tap(button)
        ui.frames()
    assert game.actions == "RRPS"
    ui.tap("pad b", "pad b", "pad rb")
    assert game.actions == "RRP"
    ui.tap("pad lt", "pad lb", "pad back", "pad y")
    assert (game.actions, screen.session.shows_danger, ui.says("Hint")) == ("", True, True)
    assert len(list(home.glob("replays/*"))) == 1
    ui.tap("pad y", "pad start", "pad up", "pad a")
    assert screen not in ui.window.screens


def test_a_mouse_can_walk_shoot_undo_and_pause(ui):
    screen = start(ui, room_text("@ . + . S C"))
    game = screen.game
    ui.click(*screen.view.to_stage(40, 8))
    ui.frames(2)
    assert any(getattr(mark, "name", "") == "ui.path" for mark in screen.session.scene().above)
    ui.wait(1)
    ui.click(5, 5, button="right")
    ui.wait(0.5)
    assert game.state.summary()["monsters"][0]["state"] == "egg"
    rows = {str(command): box for box, command in screen.keys.rows}
    ui.click(*rows["undo"][:2])
    assert game.state.lolo.shots == 2
    ui.click(*rows["pause"][:2])
    assert isinstance(ui.top, PauseScreen)


def test_the_panel_shows_the_keys_as_they_are_bound(ui):
    ui.profile.change_settings(keys={"undo": ("u",), "up": ("z",), "pause": ("p",)})
    screen = start(ui, HALL, presentation=Presentation(teach=False))
    assert ui.says("U Undo") and not ui.says("Z Undo")
    ui.tap("z")
    ui.frames(8)
    assert screen.game.actions == "U"
    ui.tap("p")
    assert ui.says("Paused")
    ui.tap("p")
    assert ui.top is screen


def test_parts_of_the_panel_appear_when_they_first_matter(ui):
    start(ui, room_text("@ + H # C", 'powers = [{kind = "hammer", hearts = 2}]'))
    assert ui.says("2 left") and ui.says("in 2 hearts")
    assert not any(map(ui.says, ["shots", "Shoot", "Undo", "Use a power", "danger"]))
    play(ui, "R2")
    assert all(map(ui.says, ["2 shots", "Shoot", "Undo", "in 1 heart"]))
    play(ui, "R2")
    assert all(map(ui.says, ["Hammer ready", "Use a power", "Take the jewel"]))
    play(ui, "P")
    assert ui.says("used")


def test_the_pause_screen_has_the_whole_rule_of_every_piece(ui):
    monsters = "".join(species.symbol for species in MONSTERS)
    start(ui, room_text("@ H + E C $ # T ~ % = - : * ^ O X\n" + "#" * 17 + f"\n;{monsters:.<16}"))
    ui.tap("escape")
    read = []
    for _ in ui.top.pages:
        read += ui.texts()
        ui.tap("right")
    assert [name for name, kind in KINDS.items() if kind.rule not in " ".join(read)] == ["floor"]


def test_nothing_beside_the_room_gives_away_what_the_dark_hides(ui):
    pictures = []
    for hidden in ("G ~ +", ". . H"):
        start(ui, room_text(f"@ . # . . .\nC . # {hidden}", 'sight = "dark"'))
        ui.tap("g")
        pictures.append([ui.screenshot()])
        ui.tap("escape")
        pictures[-1].append(ui.screenshot())
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("size", [(1280, 720), (640, 360), (900, 700)])
@pytest.mark.parametrize("side", [2, 11, 32])
def test_any_room_fits_between_the_panels_in_any_window(ui, size, side):
    screen = start(ui, room_text("\n".join(["@C" + "." * (side - 2)] + ["." * side] * (side - 1))))
    ui.resize(*size)
    area, bounds = screen.view.area, ui.window.painter.bounds
    assert area.kept_in(bounds.inset(130, 0)) == area and area.height <= bounds.height
    pixels = screen.view.scale * ui.window.painter.scale
    assert pixels < 1 or pixels == round(pixels)


@pytest.mark.parametrize("sight", ["lit", "dark", "fog"])
def test_the_window_shows_the_same_picture_as_a_rendered_one(ui, sight):
    from lolo.picture.stills import paint

    screen = start(
        ui,
        room_text("H . ~ % C\nM # = . S\n. . E : .\nT * . . @", f'sight = "{sight}"'),
        presentation=Presentation(theme="crypt"),
    )
    play(ui, "L3")
    area, expected = screen.view.area, paint(screen.session.scene())
    shown = ui.screenshot().crop([2 * edge for edge in (area.x, area.y, area.right, area.bottom)])
    pairs = zip(shown.resize(expected.size, 0).tobytes(), expected.tobytes(), strict=True)
    assert max(abs(ours - theirs) for ours, theirs in pairs) <= 3


def test_the_record_key_says_where_the_replay_is_and_never_overwrites(ui, home):
    start(ui, SHIELD.replace("Half a Shield", "../../up"))
    play(ui, "L2")
    ui.tap("f2", "f2")
    first, _second = home.glob("replays/*.replay.toml")
    assert load_replay(first).actions == "LL"
    assert first.name in "".join(ui.texts())


def test_a_replay_that_cannot_be_saved_is_reported(ui, home):
    start(ui, SHIELD)
    home.mkdir(exist_ok=True)
    (home / "replays").touch()
    ui.tap("f2")
    assert ui.says("The replay cannot be saved")


def test_hints_come_only_on_request_and_one_level_at_a_time(ui):
    screen = start(ui, 'hint = "Half is enough."' + SHIELD)
    hints = screen.session.hints
    ui.wait(120)
    assert not ui.says("Half is enough.")
    ui.tap("h")
    assert ui.says("Half is enough.") and hints.marks(0) == []
    ui.tap("h")
    ui.until(lambda: hints.part)
    assert ui.says("Push this framer.")
    assert {mark[:3] for mark in hints.marks(0)} >= {("ui.cursor", 32, 32)}
    ui.tap("h")
    places = set()
    for _ in range(150):
        ui.window.on_update(1 / 60)
        places |= {mark[1:3] for mark in hints.marks(0) if str(mark[0]).startswith("lolo")}
    assert {(64, 48), (32, 40)} <= places
    assert screen.game.state.tick == 0
    play(ui, "L4")
    assert hints.part
    play(ui, "U")
    assert not hints.level


def test_a_lost_room_is_admitted_and_can_be_rewound(ui):
    screen = start(ui, room_text("@ . E . C\n# . . . #"))
    play(ui, "R4")
    ui.tap("h")
    ui.until(lambda: not screen.session.hints.is_searching)
    assert ui.says("can no longer be won") and ui.says("Rewind")
    ui.tap("h")
    assert 0 < screen.game.steps < 4
    assert lolo.solve(screen.game.room, moves=screen.game.actions).verdict == "solved"


def test_when_the_search_runs_out_of_time_the_stored_solution_is_offered(ui, monkeypatch):
    from lolo.solver.hints import Advice

    screen = start(ui, SHIELD)
    play(ui, "L4 U2")
    monkeypatch.setattr("lolo.solver.background.Background.poll", lambda self: Advice("unknown", None, 5))
    ui.tap("h")
    ui.frames()
    assert ui.says("Still thinking") and ui.says("Rewind 1 step")
    ui.frames()
    assert ui.says("in time") and ui.says("Rewind 1 step")
    ui.tap("h")
    assert screen.game.actions == "LLLLU"


@pytest.mark.parametrize("key", ["h", "escape", "left"])
def test_a_search_can_be_cancelled(ui, key):
    screen = start(ui, SHIELD)
    ui.tap("h")
    assert ui.says("Thinking…")
    ui.tap(key)
    ui.frames()
    assert ui.top is screen and not screen.session.hints.level


def test_a_saved_file_is_reloaded_and_its_mistakes_are_shown(ui, tmp_path):
    path = tmp_path / "room.toml"
    path.write_text(SHIELD)
    screen = ui.show(SingleRoomScreen(ui.window, lolo.load_room(path), watch=RoomWatch(path)))
    play(ui, "L2")
    path.write_text(SHIELD.replace("M T", "M ?"))
    ui.wait(0.5)
    assert isinstance(ui.top, MistakesScreen) and ui.says("room.toml:4:3:")
    path.write_text(SHIELD.replace("Half a Shield", "Renamed"))
    ui.wait(0.5)
    assert ui.top is screen and ui.says("Renamed") and screen.game.steps == 2
    ui.tap("escape")
    path.unlink()
    ui.wait(0.5)
    assert ui.says("cannot read this file")
    path.write_text(HALL)
    ui.wait(0.5)
    assert ui.top is screen and (screen.game.room.width, screen.game.steps) == (11, 0)


def test_a_room_that_is_broken_from_the_start_is_played_once_it_is_mended(ui, tmp_path):
    path = tmp_path / "room.toml"
    path.write_text(SHIELD.replace("M T", "M ?"))
    with pytest.raises(RoomError) as caught:
        lolo.load_room(path)
    ui.show(BrokenRoomScreen(ui.window, RoomWatch(path), caught.value))
    assert ui.says("room.toml:4:3:") and not ui.says("last good one")
    path.write_text(SHIELD.replace("M T", "? T"))
    ui.wait(0.5)
    assert ui.says("room.toml:4:1:")
    path.write_text(SHIELD)
    ui.wait(0.5)
    play(ui, "L2")
    path.write_text(SHIELD.replace("Half a Shield", "Renamed"))
    ui.wait(0.5)
    assert ui.says("Renamed") and ui.top.game.steps == 2 and len(ui.window.screens) == 1


def test_a_room_of_a_pack_is_reloaded_and_its_win_counts_for_the_new_room(ui, tmp_path):
    path = tmp_path / "pack" / "room.toml"
    path.parent.mkdir()
    path.write_text(HALL)
    pack = load_pack(path.parent)
    screen = ui.show(pack_flow(ui.window, pack).first_screen())
    path.write_text(SHIELD.replace("M T", "M ?"))
    ui.wait(0.5)
    assert ui.says("room.toml:4:3:")
    path.write_text(SHIELD)
    ui.wait(0.5)
    assert ui.top is screen and ui.says("Half a Shield")
    room = screen.game.room
    play(ui, room.solution)
    campaign = pack_flow(ui.window, pack).campaign
    (name,) = campaign.places
    assert campaign.progress.best(name, room).steps == screen.game.steps


@pytest.mark.parametrize("lines", range(1, 28, 3))
def test_a_hint_never_cuts_the_name_of_the_room_in_half(ui, lines):
    screen = start(ui, 'hint = "' + "Think.\\n" * lines + '"' + SHIELD)
    ui.tap("h")
    ui.draw()
    card, top = screen._clickable[-1][0], screen.keys.rows[0][0].y - 50
    assert not top + 6 < card.y < top + 80


def test_a_long_hint_is_shown_whole_and_makes_way_for_the_marked_piece(ui):
    hint = "Think of the framer, and then of her line. " * 40 + "That is all."
    screen = start(ui, f'hint = "{hint}"' + SHIELD)
    ui.tap("h")
    assert ui.says(hint)
    ui.tap("h")
    ui.until(lambda: screen.session.hints.part)
    card = next(box for box, _ in reversed(screen._clickable))
    assert card.right <= screen.view.area.x and ui.says("Push this framer.")


def test_a_single_room_can_be_played_again_after_a_win(ui):
    screen = ui.show(SingleRoomScreen(ui.window, lolo.read_room(SHIELD)))
    play(ui, screen.game.room.solution)
    ui.wait(2)
    ui.click(ui.widget("Play again"))
    play(ui, "L")
    assert screen.game.actions == "L"
