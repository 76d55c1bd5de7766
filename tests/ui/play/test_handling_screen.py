"""The mouse, prompts, pause and the panel, in a room and in a labyrinth."""

import pytest

from lolo import load_pack
from lolo.play.input.controls import Command
from lolo.play.tutorial import PATIENCE, STUCK
from lolo.rules.monsters.medusa import Medusa
from lolo.rules.moves import parse_moves
from lolo.ui.flows.title import pack_flow
from lolo.ui.menus.rebinding import KeysScreen
from lolo.ui.play.screen import PlayScreen
from lolo.ui.single_room import SingleRoomScreen
from lolo.ui.toolkit.screen import Screen
from tests.journeys import TO_YARD
from tests.labyrinths import LITTLE_LOOP
from tests.rooms import room_text, sketch

KEYS = {"U": "up", "D": "down", "L": "left", "R": "right"}
YARD = ". . . . . C/. . . . . ./@ . E . . ./. . . . . ./. H . . . ."
FULL_SIZE = "/".join(["@ H C" + " ." * 8, *[". " * 11] * 10])


def show(ui, tiles, more="", kind=PlayScreen):
    ui.show(Screen(ui.window))
    return ui.show(kind(ui.window, sketch(tiles, more)))


def middle(screen, column, row):
    box = screen.view.tile_box(column, row)
    return box.centre_x, box.centre_y


def play(ui, moves):
    for action in parse_moves(moves):
        ui.tap(KEYS[action])
        ui.frames(9)


def test_a_real_drag_pushes_the_framer_and_real_keys_take_it_back(real, tmp_path):
    (tmp_path / "yard.toml").write_text(room_text(YARD))
    game = real("play", tmp_path / "yard.toml")
    game.wait_for("top.view.area.width > 1")
    game.drag(game.ask("top.view.to_stage(40, 40)"), game.ask("top.view.to_stage(72, 24)"))
    game.wait_for("top.game.state.framers[0].y == 16 and top.game.state.framers[0].x == 64")
    game.key("b")
    assert game.ask("top.game.steps") > 0
    game.key("z")
    assert game.ask("top.game.steps") == 0


def test_resting_on_a_monster_shows_its_rule_and_its_lines_until_a_key(ui):
    screen = show(ui, "M . . C/. . . ./. H . @")

    def is_shaded():
        return any(getattr(mark, "colour", "") == "red" for mark in screen.session.scene().marks)

    ui.point(*middle(screen, 0, 0))
    ui.frames(2)
    assert not (ui.says(Medusa().rule) or is_shaded())
    ui.wait(0.5)
    assert ui.says(Medusa().rule) and is_shaded()
    ui.tap("c")
    assert not (ui.says(Medusa().rule) or is_shaded())


def test_a_rule_shows_under_an_open_hint(ui):
    screen = show(ui, "M . . C/. . . ./. H . @", 'hint = "Keep low."')
    ui.tap("h")
    ui.point(*middle(screen, 0, 0))
    ui.wait(0.5)
    assert ui.says("Keep low.") and ui.says(Medusa().rule)


@pytest.mark.parametrize(("heart", "way_out"), [("H", Command.RESTART), ("+", Command.SHOOT)])
def test_a_banner_tells_of_mobys_grip_once_the_drag_has_ended(ui, heart, way_out):
    screen = show(
        ui, f"@ {heart} C/. . ./. . ./. T ./. 1 H", '[legend]\n1 = { kind = "moby", facing = "up" }'
    )
    play(ui, "R2")
    while screen.game.state.lolo.y < 32:
        assert not ui.says("Held fast")
        ui.frames(1)
    ui.frames(2)
    assert ui.says("Held fast by Moby")
    assert [command for _, command in screen._clickable[:2]] == [way_out, Command.UNDO]


def test_a_banner_greets_the_basilisks_statue_until_the_jewel(ui):
    show(ui, "@ . C # . . &/. . . # . M .")
    play(ui, "R")
    assert not ui.says("Stone at last")
    play(ui, "R")
    assert ui.says("Stone at last")
    play(ui, "R2")
    assert not ui.says("Stone at last")


def test_in_a_labyrinth_a_door_is_a_deed_and_a_click_is_one_undo(ui):
    screen = ui.show(pack_flow(ui.window, load_pack(LITTLE_LOOP)).first_screen())
    play(ui, TO_YARD)
    ui.wait(0.4)
    hero, steps = screen.game.state.lolo, screen.game.steps
    ui.click(*middle(screen, hero.x // 16 - 1, hero.y // 16))
    ui.wait(1)
    assert screen.game.steps > steps + 1
    ui.tap("z")
    assert (screen.game.steps, screen.game.playable.room) == (steps, "yard")
    ui.tap("b")
    assert (screen.game.steps, screen.game.playable.room) == (steps - 1, "gate")


def test_danger_stays_shown_in_the_next_room(ui):
    show(ui, YARD)
    ui.tap("g")
    assert show(ui, "M . C/. H @").session.shows_danger


@pytest.mark.parametrize("tiles", ["E E C E E/E E E E E/E E @ E E/E E E E E/E E H E E", YARD, FULL_SIZE])
def test_a_prompt_hides_no_piece(ui, tiles):
    screen = show(ui, tiles)
    ui.wait(PATIENCE + 0.1)
    things = [(column, row) for column, row, tile in screen.game.room.tiles() if tile.thing]
    assert not any(screen.prompt_box.meets(screen.view.tile_box(*place)) for place in things)


@pytest.mark.parametrize(
    ("learned", "stuck", "words"),
    [
        ([], 0, "Use hammer"),
        (["hammer"], 0, "About Medusa"),
        (["hammer", "piece medusa"], 0, "Show danger"),
        (["hammer"], STUCK, "Hint"),
        (["hammer", "hint"], STUCK, "Start again"),
    ],
)
def test_an_offer_stays_off_the_room(ui, learned, stuck, words):
    tiles = ". . . . . . C/. . . . . . ./. . . . . . ./. . . M . . ./@ . . . . . H"
    screen = show(ui, tiles, 'powers = [{ kind = "hammer", hearts = 0 }]')
    tutorial = screen.session.tutorial
    tutorial.learned |= {"walk", "heart", *learned}
    tutorial.update(stuck, screen.game.state)
    ui.wait(PATIENCE + 0.1)
    assert tutorial.prompt.words == words and ui.says(words)
    assert not screen.prompt_box.meets(screen.view.area)


@pytest.mark.parametrize("column", [0, 4, 5, 10])
def test_the_banner_keeps_clear_of_a_door_in_the_bottom_wall(ui, column):
    ui.resize(1280, 672)
    tiles = "/".join(["R T . . . . . . . H C", "T . . . . @ . . . . .", *[". " * 11] * 9])
    screen = show(ui, tiles, f"doors = {{ down = {column} }}")
    door = screen.view.tile_box(column, 11)
    pixels = [ui.window.painter.scale * side for side in (door.width, door.height)]
    corner = ui._pixel(door.x, door.bottom)

    def picture():
        left, top = corner[0], 672 - corner[1] - round(pixels[1])
        return ui.screenshot().crop((left, top, left + round(pixels[0]), top + round(pixels[1])))

    assert ui.says("Time stands still")
    with_banner = picture()
    ui.tap("left")
    ui.frames(10)
    assert not ui.says("Time stands still")
    assert picture() == with_banner


@pytest.mark.parametrize("size", [(1100, 620), (1280, 720), (800, 600)])
@pytest.mark.parametrize("two_views", [False, True])
def test_pause_leaves_the_room_as_it_was(ui, size, two_views):
    ui.resize(*size)
    screen = show(ui, FULL_SIZE.replace("C .", "C $"), 'sight = "fog"')
    ui.tap(*["f3"] * two_views)
    before = ui.screenshot()
    ui.tap("escape")
    after, painter = ui.screenshot(), ui.window.painter
    assert ui.says("Paused")
    for view in screen.views[: 1 + two_views]:
        area = view.area.inset(1).moved(-painter.bounds.x, -painter.bounds.y)
        crop = [round(edge * painter.scale) for edge in (area.x, area.y, area.right, area.bottom)]
        assert before.crop(crop).tobytes() == after.crop(crop).tobytes()


def test_pause_has_quit(ui):
    show(ui, YARD)
    ui.tap("escape", "up")
    assert ui.top.menu.current.label == "Quit"
    ui.tap("enter")
    assert ui.window.closed


def test_the_room_fills_a_window_of_1100_by_620(ui):
    ui.resize(1100, 620)
    screen = show(ui, FULL_SIZE)
    assert screen.view.area.height * ui.window.painter.scale == pytest.approx(624)


def test_a_key_that_is_taken_can_be_swapped(ui):
    ui.show(Screen(ui.window))
    ui.show(KeysScreen(ui.window))
    ui.click(next(slot for slot in ui.top.slots if slot.command is Command.UNDO))
    ui.tap("r")
    ui.click(ui.widget("Swap"))
    assert [ui.window.bindings.in_play(key) for key in "rz"] == [Command.UNDO, Command.RESTART]


def test_a_win_is_told_once_while_the_game_asks_what_next(ui):
    screen = show(ui, "C/H/@", kind=SingleRoomScreen)
    play(ui, "U6")
    ui.until(lambda: ui.top is not screen)
    assert ui.says("You won") and not ui.says("Cleared in")


def test_the_best_win_is_in_the_panel_and_is_watched_without_ticks_or_coordinates(ui):
    screen = show(ui, "C/H/@", kind=SingleRoomScreen)
    assert not ui.says("your best")
    play(ui, "U6")
    assert screen.game.playable.won
    show(ui, "C/H/@", kind=SingleRoomScreen)
    assert ui.says(f"your best {screen.game.steps}")
    ui.tap("escape")
    ui.click(ui.widget("Watch best"))
    words = " ".join(ui.texts()).lower()
    assert "steps" in words and not any(each in words for each in ("tick", "0, 2", "action", "test"))
