"""The window's stack of screens, its keys, and the widgets."""

from itertools import chain, combinations

import arcade
import pytest

from lolo.play.input.controls import DEFAULT_KEYS, Command
from lolo.ui.platform.keys import is_key_name, key_name
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.dialogs import TextQuestion
from lolo.ui.toolkit.notices import Toasts
from lolo.ui.toolkit.screen import Screen
from lolo.ui.toolkit.text_field import TextField
from lolo.ui.toolkit.widgets import Button, Menu, Slider, Toggle
from lolo.ui.toolkit.window import first_size
from tests.paths import DOCS


class Listener(Screen):
    playing = True

    def __init__(self, window):
        super().__init__(window)
        self.heard = []

    def on_command(self, command):
        self.heard.append(f"+{command}")

    def on_release(self, command):
        self.heard.append(f"-{command}")


def screen_with(ui, *widgets):
    screen = Screen(ui.window)
    for widget in widgets:
        screen.add(widget)
    return ui.show(screen)


@pytest.mark.parametrize(
    ("desktop", "size"),
    [
        ((1366, 768), (1280, 720)),
        ((1920, 1080), (1280, 720)),
        ((3840, 2160), (3200, 1800)),
        ((1280, 720), (1280, 672)),
        ((1024, 768), (1024, 640)),
        ((1024, 600), (1024, 552)),
        ((800, 600), (800, 500)),
        ((480, 320), (480, 270)),
    ],
)
def test_the_window_fits_the_desktop_at_a_whole_scale_where_one_fits(desktop, size):
    assert first_size(*desktop) == size


@pytest.mark.parametrize(
    ("size", "scale"), [((1001, 703), 1.5), ((1024, 552), 1.5), ((1366, 697), 1.875), ((1366, 768), 2)]
)
def test_text_grows_with_a_small_window_and_clicks_land(ui, size, scale):
    pressed = []
    button = Button("Go", lambda: pressed.append(1), Box(600, 340, 40, 20))
    screen_with(ui, button)
    ui.resize(*size)
    assert ui.window.painter.scale == scale
    ui.click(button)
    assert pressed == [1]


def test_strokes_keep_an_even_weight_between_whole_scales(ui):
    class Strokes(Screen):
        def draw(self, painter):
            painter.rect(painter.bounds, (0, 0, 0))
            painter.text("| || ||| |", 0, 0, (255, 255, 255))

    ui.show(Strokes(ui.window))
    ui.resize(960, 540)
    row = ui.screenshot().getchannel("R").crop((0, 9, 100, 10)).tobytes()
    weights = [sum(stroke) / 255 for stroke in row.split(b"\0") if stroke]
    assert weights == pytest.approx([1.5] * 7, abs=0.25)


def test_a_command_ends_only_with_the_last_of_its_keys(ui):
    screen = ui.show(Listener(ui.window))
    ui.down("up")
    ui.tap("w")
    assert screen.heard == ["+up", "+up"]
    ui.up("up")
    assert screen.heard[-1] == "-up"


def test_held_keys_are_forgotten_between_screens(ui):
    first = ui.show(Listener(ui.window))
    ui.down("left")
    second = ui.show(Listener(ui.window))
    ui.wait(1)
    ui.up("left")
    assert (first.heard, second.heard) == (["+left", "-left"], [])


def test_the_letter_that_opened_a_screen_is_not_typed_into_it(ui):
    class Opener(Screen):
        def on_key(self, key):
            self.window.push(TextQuestion(self.window, "Name", print))
            return True

    ui.show(Opener(ui.window))
    ui.type("nab")
    assert ui.top.field.text == "ab"


@pytest.mark.parametrize(
    ("down", "right", "choose"), [("down", "right", "enter"), ("pad down", "pad right", "pad a")]
)
def test_a_menu_works_by_keyboard_and_by_pad(ui, down, right, choose):
    log = []
    locked = Button("Locked", lambda: log.append("locked"))
    locked.enabled = False
    rows = [
        Button("Go", lambda: log.append("go")),
        locked,
        Toggle("Shake", False, log.append),
        Slider("Music", 50, log.append),
    ]
    screen_with(ui, Menu(Box(200, 100, 240, 50), rows))
    ui.tap(choose, down, choose, down, right, down, choose)
    assert log == ["go", True, 55, "go"]


def test_a_menu_works_by_mouse_and_scrolls(ui):
    log = []
    rows = [
        Button("Go", lambda: log.append("go")),
        Toggle("Shake", True, log.append),
        Slider("Music", 50, log.append),
    ]
    screen_with(ui, Menu(Box(200, 100, 240, 50), rows))
    ui.click(rows[1])
    ui.drag((220, 110), (10, 10))  # let go outside the button
    assert not ui.says("Music")
    ui.scroll(220, 110, -1)
    ui.drag((rows[2].track.centre_x, rows[2].track.y), (639, 0))
    assert (log[0], log[-1], "go" in log) == (False, 100, False)


def test_a_held_direction_repeats_in_menus(ui):
    slider = Slider("Music", 0, lambda value: None, Box(0, 0, 200, 22))
    screen_with(ui, slider)
    ui.down("right")
    ui.wait(0.2)
    assert slider.value == 5
    ui.wait(2)
    assert slider.value == 100


def test_a_text_field_edits_selects_and_uses_the_clipboard(ui):
    field = TextField("", Box(10, 10, 60, 20))
    screen_with(ui, field)
    ui.type("wasd 東京")
    ui.tap("ctrl+shift+left", "ctrl+x", "backspace", "home", "ctrl+v", "delete")
    ui.draw()
    assert field.text == "東京asd"
    ui.window.copy("two\nlines\x1b\n")
    ui.tap("ctrl+a", "ctrl+v")
    assert field.text == "two lines\ufffd"


def test_going_back_from_a_question_gives_its_last_answer(ui):
    log = []
    below = screen_with(ui)
    ui.window.ask(
        "Delete?",
        "It cannot be undone.",
        {"Delete": lambda: log.append("no"), "Keep": lambda: log.append("kept")},
    )
    assert ui.says("It cannot be undone.")
    ui.tap("escape")
    assert (log, ui.top) == (["kept"], below)


def test_any_screen_may_stop_the_window_closing(ui):
    below = screen_with(ui)
    below.may_close = lambda: False
    screen_with(ui)
    ui.window.on_close()
    assert not ui.window.closed
    del below.may_close
    ui.window.on_close()
    assert ui.window.closed


def test_tooltips_and_toasts_come_and_go(ui):
    screen_with(ui, Button("Go", print, Box(10, 10, 60, 20), tooltip="Start the room"))
    ui.window.toast("Saved")
    ui.point(20, 20)
    assert not ui.says("Start the room")
    ui.wait(1)
    assert ui.says("Start the room") and ui.says("Saved")
    ui.point(300, 20)
    ui.wait(4)
    assert ui.texts() == ["Go"]


def test_closing_asks_first_while_progress_cannot_be_saved(ui, home):
    screen_with(ui)
    home.touch()  # a file where the folder should be
    ui.profile.learn("walk")
    ui.window.on_close()
    ui.window.on_close()
    assert ui.says("Not saved yet") and len(ui.window.screens) == 2
    home.unlink()
    ui.click(ui.widget("Try again"))
    assert ui.window.closed and "walk" in (home / "player.toml").read_text()


def test_every_key_that_can_be_pressed_has_a_name_that_the_settings_accept():
    symbols = [
        value for name, value in vars(arcade.key).items() if name.isupper() and not name.startswith("MO")
    ]
    names = {key_name(symbol) for symbol in [*symbols, 47 << 32, 0xFE03]} | set(chain(*DEFAULT_KEYS.values()))
    assert [name for name in names if not is_key_name(name)] == []


@pytest.mark.parametrize("key", ["z", "bakspace", "pad q"])
def test_keys_in_the_settings_that_clash_or_do_not_exist_give_way_to_the_usual_ones(ui, key):
    screen_with(ui)
    ui.profile.change_settings(keys={"up": (key,)})
    assert ui.window.key_for(Command.UP) == "up"
    assert ui.says("The usual keys are in use")


def test_f11_goes_full_screen_and_back(ui):
    screen_with(ui)
    for expected in (True, False):
        ui.tap("f11")
        ui.frames()
        assert ui.window.fullscreen is ui.profile.settings.full_screen is expected


def test_the_picture_is_unchanged_after_the_sheet_of_images_has_filled(ui):
    screen_with(ui, Button("Go", print, Box(10, 10, 60, 20), icon="icon.heart"))
    before = ui.screenshot()
    for number in range(1200):
        ui.window.painter.text(f"{number} {'m' * 60}", 0, 0)
    ui.window.painter.quads.flush()
    assert ui.window.painter.quads.generation > 0
    assert ui.screenshot() == before


def test_the_example_in_the_docs_works(ui):
    page = (DOCS / "window.md").read_text(encoding="utf-8")
    example = {}
    exec(page.split("```python")[1].split("```")[0], example)
    example["test_waving"](ui)


@pytest.mark.parametrize("at_top", [False, True])
@pytest.mark.parametrize("frames_apart", [0, 3, 60])
def test_no_notice_ever_covers_another(at_top, frames_apart):
    toasts, most = Toasts(), 0
    for frame in range(900):
        for number, text in enumerate(["A long notice. " * 9, "Short", "Of a middling length"]):
            if frame == number * frames_apart:
                toasts.add(text, warning=False)
        toasts.update(1 / 60)
        boxes = [box for _, box in toasts.laid_out(STAGE, at_top=at_top)]
        assert all(one.bottom <= other.y or other.bottom <= one.y for one, other in combinations(boxes, 2))
        most = max(most, sum(box.y >= STAGE.y and box.bottom <= STAGE.bottom for box in boxes))
    assert most == 3
