"""The screen of `lolo watch`: the room, how things stand, the controls and a timeline."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from lolo.files.replay.reading import Replay
from lolo.files.saves.formats import Win
from lolo.picture.atlas import DEFAULT_THEME
from lolo.picture.lettering import LINE
from lolo.play.cards import death_message
from lolo.play.input.controls import Command
from lolo.play.playback import Playback
from lolo.play.timestep import TICKS_A_SECOND
from lolo.player.replays import without_idling
from lolo.rules.moves import parse_moves
from lolo.rules.room import Room
from lolo.rules.state import start
from lolo.testing.verify import verify_replay
from lolo.ui.platform.keys import Key
from lolo.ui.play.options import Callbacks, PauseMenu, Presentation
from lolo.ui.play.panel import PANEL_WIDTH
from lolo.ui.play.screen import PlayScreen
from lolo.ui.play.wins import keep_shared_win, shared_best
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.room_view import RoomView
from lolo.ui.toolkit.screen import MouseButton, Screen
from lolo.ui.watch.timeline import TimelineBar

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_GAP = 8
_BAR_HEIGHT = 42
_ROW = 21
_LEAP = 10 * TICKS_A_SECOND


class Control(NamedTuple):
    """One thing that the viewer can do, by a key, by a controller's button or by a click on either."""

    key: str
    button: str
    act: Callable[[], object]


def replay_of(room: Room, win: Win) -> Replay:
    return Replay(room, without_idling(room, parse_moves(win.moves)), {})


def watch_shared_best(window: Window, room: Room, theme: str = DEFAULT_THEME) -> None:
    if best := shared_best(window, room):
        window.push(WatchScreen(window, replay_of(room, best), theme), "fade")
    else:
        window.sound("refuse")
        window.toast("You have not won this room yet.")


class WatchScreen(Screen):
    repeats = frozenset({"comma", "period", "pageup", "pagedown", "pad lb", "pad rb"})

    def __init__(
        self,
        window: Window,
        replay: Replay,
        theme: str = DEFAULT_THEME,
        *,
        on_win: Callable[[str], object] | None = None,
        after_win: Callable[[str], object] | None = None,
    ) -> None:
        """A player who takes over may win. `on_win` hears of the actions at once, and keeps them.

        `after_win` hears of them back on this screen; without it, the player is offered their replay.
        """
        super().__init__(window)
        self._on_win = on_win or partial(keep_shared_win, window, replay.room)
        self._after_win = after_win
        self.replay, self.theme = replay, theme
        self.playback = Playback(start(replay.room), replay.actions, window.audio, theme)
        self.result = verify_replay(replay)
        self.view = RoomView()
        self.bar = self.add(TimelineBar(self.playback, self.result.difference))
        self._clickable: list[tuple[Box, Control]] = []

    def controls(self) -> list[tuple[str, list[Control]]]:
        """The rows of the panel."""
        playback, seek = self.playback, self.playback.seek
        tick = playback.state.tick

        def pair(keys: str, buttons: str, act: Callable[[int], object]) -> list[Control]:
            pads = [f"pad {button}" for button in buttons.split()] or keys.split()
            (back, on), (pad_back, pad_on) = keys.split(), pads
            return [Control(back, pad_back, lambda: act(-1)), Control(on, pad_on, lambda: act(1))]

        rows = [
            ("Pause" if playback.playing else "Play", [Control("space", "pad a", playback.toggle)]),
            ("Action", pair("left right", "left right", playback.step)),
            ("Tick", pair("comma period", "lb rb", lambda way: seek(tick + way))),
            ("Skip 10 s", pair("pageup pagedown", "lt rt", lambda way: seek(tick + way * _LEAP))),
            ("Start, end", pair("home end", "", lambda way: seek(way * playback.timeline.last_tick))),
            ("Speed", pair("down up", "down up", playback.change_speed)),
            (f"{'Hide' if playback.shows_danger else 'Show'} danger", [Control("g", "pad y", self._danger)]),
        ]
        if self.replay.room.sight != "lit":
            rows.append(
                (f"Lights {'off' if playback.lights_on else 'on'}", [Control("l", "l", self._lights)])
            )
        if difference := self.result.difference:
            rows.append(("The difference", [Control("d", "pad back", lambda: seek(difference.tick))]))
        rows.append(("Take over", [Control("enter", "pad x", self.take_over)]))
        rows.append(("Leave", [Control("escape", "pad b", self.on_back)]))
        return rows

    def _danger(self) -> None:
        self.playback.shows_danger = not self.playback.shows_danger

    def _lights(self) -> None:
        self.playback.lights_on = not self.playback.lights_on

    def take_over(self) -> None:
        window = self.window

        def go_on() -> None:
            if self._after_win:
                window.pop()
                self._after_win(screen.game.actions)
            else:
                screen.offer_replay({}, {screen.pause_menu.leave: window.pop})

        screen = PlayScreen(
            window,
            self.replay.room,
            history=self.playback.history(),
            presentation=Presentation(theme=self.theme, teach=False),
            callbacks=Callbacks(on_win=self._on_win, on_next=go_on),
            pause_menu=PauseMenu(leave="Back to the replay"),
        )
        window.push(screen)

    def on_show(self) -> None:
        self.window.audio.music(None)

    def on_hide(self) -> None:
        self.playback.playing = False
        self.window.audio.stop_effects()

    def update(self, seconds: float) -> None:
        self.playback.update(seconds)

    def on_key(self, key: Key) -> bool:
        for _, controls in self.controls():
            for control in controls:
                if key.chord in (control.key, control.button):
                    if not key.repeat or len(controls) > 1:
                        control.act()
                    return True
        return False

    def on_command(self, command: Command) -> bool:
        return False  # each key has its own meaning here, whatever it is bound to in play

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        control = next((control for box, control in self._clickable if box.contains(x, y)), None)
        if control:
            control.act()
        elif self.view.area.contains(x, y):
            self.playback.toggle()
        return super().on_click(x, y, button)

    def on_scroll(self, x: float, y: float, steps: float) -> bool:
        self.playback.seek(self.playback.state.tick - round(steps))
        return True

    def draw(self, painter: Painter) -> None:
        bounds, settings = painter.bounds, self.window.profile.settings
        above = bounds._replace(height=bounds.height - _BAR_HEIGHT)
        space = above.inset(PANEL_WIDTH + 2 * _GAP, 2)
        self.view.draw(painter, self.playback.scene(), space, flashes=settings.flashes, shake=settings.shake)
        inner = bounds.inset(_GAP + 4)
        left = Box(
            int(inner.x), int(min(self.view.area.y + 4, STAGE.y + _GAP)), PANEL_WIDTH - 4, space.height
        )
        right = left._replace(x=int(inner.right - PANEL_WIDTH + 4))
        self._draw_facts(painter, left)
        self._draw_controls(painter, right)
        self.bar.box = Box(left.x, int(above.bottom), right.right - left.x, _BAR_HEIGHT - 2)
        super().draw(painter)

    def _draw_facts(self, painter: Painter, box: Box) -> None:
        playback, state = self.playback, self.playback.state
        summary = state.summary()
        y = box.y + painter.paragraph(self.replay.room.name, box._replace(height=3 * LINE), "gold") + 6
        facts = {
            "Action": f"{playback.begun:,} of {len(playback.actions):,}",
            "Tick": f"{state.tick:,}",
            "Speed": f"{playback.speed / 100:g}×",
            "Lolo": "{}, {}".format(*summary["lolo"]),
            "Facing": summary["facing"],
            "Hearts left": str(state.hearts_left),
            "Shots": str(state.lolo.shots),
            "Chest": state.chest,
        }
        for name, value in facts.items():
            width = painter.text(value, box.right, y, "white", align="right")
            painter.text(name, box.x, y, "grey", fit=box.width - width - 3)
            y += LINE + 2
        painter.rect(Box(box.x, y + 3, box.width, 1), "dusk")
        y += 10
        y += painter.paragraph(*self._result_words(Box(box.x, y, box.width, 4 * LINE))) + 6
        if state.over:
            words, colour = (death_message(state.death), "pink") if state.death else ("Cleared!", "gold")
            painter.paragraph(words, Box(box.x, y, box.width, 3 * LINE), colour)

    def _result_words(self, box: Box) -> tuple[str, Box, str]:
        result = self.result
        if result.ok:
            return "As a test, it passes.", box, "lime"
        if result.difference:
            count = result.difference.action
            return f"It leaves its recording at {f'action {count:,}' if count else 'the start'}.", box, "pink"
        if result.mismatches:
            keys = ", ".join(mismatch.key for mismatch in result.mismatches)
            return f"As a test, it fails on {keys}.", box, "pink"
        return "", box, "grey"

    def _draw_controls(self, painter: Painter, box: Box) -> None:
        window = self.window
        self._clickable = []
        for number, (words, controls) in enumerate(self.controls()):
            x, y = box.x, box.y + number * _ROW
            for control in controls:
                key = control.button if window.device == "pad" else control.key
                width = painter.key_cap(key, x, y, pressed=window.is_held(key))
                place = Box(x - 1, y - 2, width + 2 if len(controls) > 1 else box.width, _ROW)
                if place.contains(*window.pointer):
                    painter.rect(place, "white", 40)
                self._clickable.append((place, control))
                x += width + 2
            painter.text(words, max(x, box.x + 36) + 4, y + 1, "silver")
