"""The screen of `lolo watch`: the room, how things stand, the controls and a timeline."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lolo.files.mistakes import FileError, plural
from lolo.files.replay.reading import Replay, load_replay
from lolo.files.replay.room_edits import TileEdit
from lolo.files.saves.formats import Win
from lolo.files.text import reason
from lolo.picture.atlas import DEFAULT_THEME
from lolo.play.input.controls import Command
from lolo.play.playback import Playback
from lolo.play.timestep import TICKS_A_SECOND
from lolo.player.replays import without_idling
from lolo.rules.labyrinth import Journey
from lolo.rules.moves import parse_moves
from lolo.rules.room import Room
from lolo.testing.report import tile_words
from lolo.testing.verify import verify_replay
from lolo.ui.labyrinth.screen import JourneyScreen
from lolo.ui.labyrinth.slide import SlidingView
from lolo.ui.platform.keys import Key
from lolo.ui.play.options import Callbacks, PauseMenu, Presentation
from lolo.ui.play.panel import PANEL_WIDTH
from lolo.ui.play.screen import PlayScreen
from lolo.ui.play.wins import keep_shared_win, shared_best
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.dialogs import TextQuestion
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import MouseButton, Screen
from lolo.ui.watch.differences import PlacedMismatch, differences
from lolo.ui.watch.facts import draw_facts, draw_progress
from lolo.ui.watch.marks import difference_marks, edit_marks
from lolo.ui.watch.timeline import Flag, TimelineBar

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
        window.push(WatchScreen(window, replay_of(room, best), theme, for_player=True), "fade")
    else:
        window.sound("refuse")
        window.toast("You have not won this room yet.")


class WatchScreen(Screen):
    toasts_at_top = True
    repeats = frozenset({"comma", "period", "pageup", "pagedown", "pad lb", "pad rb"})

    def __init__(
        self,
        window: Window,
        replay: Replay,
        theme: str = DEFAULT_THEME,
        *,
        on_win: Callable[[str], object] | None = None,
        after_win: Callable[[str], object] | None = None,
        path: Path | None = None,
        for_player: bool = False,
    ) -> None:
        """A player who takes over may win. `on_win` hears of the actions at once, and keeps them.

        `after_win` hears of them back on this screen; without it, the player is offered their replay.
        With the `path` of the replay's file, checkpoints can be added to it.
        `for_player` leaves out what only a tester wants: ticks, coordinates and the move notation.
        """
        super().__init__(window)
        self._on_win = on_win
        self._after_win = after_win
        self.theme, self._path, self._for_player = theme, path, for_player
        self.playback = Playback(replay.start(), replay.actions, window.audio, theme)
        self.view = SlidingView()
        self.bar = self.add(TimelineBar(self.playback, for_player))
        self._check(replay)
        self.playback.pause_at = self.bar.failure
        self._clickable: list[tuple[Box, Control]] = []

    def _check(self, replay: Replay) -> None:
        """Verifies the replay, and puts its checkpoints and its first failure on the timeline."""
        self.replay, self.result = replay, verify_replay(replay)
        self._differences: tuple[int, list[PlacedMismatch]] | None = None
        result, tick_after = self.result, self.playback.timeline.tick_after
        failed = {each.number for each in result.checkpoints}
        self.bar.flags = [
            Flag(tick_after(each.action), each.name or f"Checkpoint {number}", number in failed)
            for number, each in enumerate(replay.checkpoints, 1)
        ]
        failures = [flag.tick for flag in self.bar.flags if flag.failed]
        failures += [result.difference.tick] if result.difference else []
        at_end = self.playback.timeline.last_tick if result.mismatches else None
        self.bar.failure = min(failures, default=at_end)

    def differences(self) -> list[PlacedMismatch]:
        """What is wrong at this moment. A replay has something to say only between two actions."""
        playback = self.playback
        if playback.playing or playback.begun != playback.done:
            return []
        if self._differences is None or self._differences[0] != playback.done:
            # A checkpoint may stand on either side of a `T`, which takes no time.
            timeline = playback.timeline
            found = [
                each
                for count in timeline.counts_at(playback.playable.tick)
                for each in differences(self.replay, self.result, timeline.state_after(count), count)
            ]
            self._differences = playback.done, found
        return self._differences[1]

    def _jump(self, way: int) -> None:
        """To the next checkpoint or the one before, going round at the ends."""
        ticks, now = [flag.tick for flag in self.bar.flags][::way], self.playback.playable.tick
        self.playback.seek(next((tick for tick in ticks if (tick - now) * way > 0), ticks[0]))

    def _ask_for_checkpoint(self, path: Path) -> None:
        playback = self.playback
        action = playback.begun
        playback.seek_action(action)
        if any(each.action == action for each in self.replay.checkpoints):
            self.window.sound("refuse")
            self.window.toast("There is a checkpoint here already.")
            return
        text = f"{path.name} will expect things to stand as they do now, after {plural(action, 'action')}."
        add = partial(self._add_checkpoint, path, action)
        self.window.push(TextQuestion(self.window, "Name the checkpoint", add, text=text, verb="Add"))

    def _add_checkpoint(self, path: Path, action: int, name: str) -> None:
        from lolo.files.replay.checkpoints import add_checkpoint  # tomlkit is slow to import

        try:
            now = load_replay(path)
            if (now.room, now.actions) != (self.replay.room, self.replay.actions):
                raise FileError.about(path, "its room or its moves have changed; watch it again")
            add_checkpoint(path, action, name.strip())
            self._check(load_replay(path))
        except (FileError, OSError) as error:
            why = error.mistakes[0].message if isinstance(error, FileError) else reason(error)
            self.window.toast(f"No checkpoint was added: {why}.", warning=True)
        else:
            self.window.toast(f"Checkpoint added to {path.name}")

    def _edited_tiles(self) -> tuple[TileEdit, ...]:
        """Those of the room that is on show."""
        game, edits = self.playback.playable, self.result.labyrinth_edits
        if isinstance(game, Journey) and edits and game.room in edits.rooms:
            return edits.rooms[game.room].tiles
        return self.result.edits.tiles

    def tooltip(self, x: float, y: float) -> str:
        place = self.view.tile_at(x, y)
        for column, row, was, now in self._edited_tiles():
            if (column, row) == place:
                return f"Recorded as {tile_words(was)}, now {tile_words(now)}"
        return super().tooltip(x, y)

    def controls(self) -> list[tuple[str, list[Control]]]:
        """The rows of the panel."""
        playback, seek = self.playback, self.playback.seek
        tick = playback.playable.tick

        def pair(keys: str, buttons: str, act: Callable[[int], object]) -> list[Control]:
            pads = [f"pad {button}" for button in buttons.split()] or keys.split()
            (back, on), (pad_back, pad_on) = keys.split(), pads
            return [Control(back, pad_back, lambda: act(-1)), Control(on, pad_on, lambda: act(1))]

        rows = [
            ("Pause" if playback.playing else "Play", [Control("space", "pad a", playback.toggle)]),
            ("Step" if self._for_player else "Action", pair("left right", "left right", playback.step)),
            (
                "Nudge" if self._for_player else "Tick",
                pair("comma period", "lb rb", lambda way: seek(tick + way)),
            ),
            ("Skip 10 s", pair("pageup pagedown", "lt rt", lambda way: seek(tick + way * _LEAP))),
            ("Start, end", pair("home end", "", lambda way: seek(way * playback.timeline.last_tick))),
            ("Speed", pair("down up", "down up", playback.change_speed)),
            (f"{'Hide' if playback.shows_danger else 'Show'} danger", [Control("g", "pad y", self._danger)]),
        ]
        if playback.state.room.sight != "lit":
            rows.append(
                (f"Lights {'off' if playback.lights_on else 'on'}", [Control("l", "l", self._lights)])
            )
        if (failure := self.bar.failure) is not None:
            rows.append(("The difference", [Control("d", "pad back", lambda: seek(failure))]))
        if self.bar.flags:
            back, on = partial(self._jump, -1), partial(self._jump, 1)
            rows.append(("Checkpoint", [Control("p", "p", back), Control("n", "pad start", on)]))
        if self._path:
            rows.append(
                ("Add checkpoint", [Control("c", "c", partial(self._ask_for_checkpoint, self._path))])
            )
        rows.append(("Take over", [Control("enter", "pad x", self.take_over)]))
        rows.append(("Leave", [Control("escape", "pad b", self.on_back)]))
        return rows

    def _danger(self) -> None:
        self.playback.shows_danger = not self.playback.shows_danger

    def _lights(self) -> None:
        self.playback.lights_on = not self.playback.lights_on

    def take_over(self) -> None:
        window, room = self.window, self.replay.room
        open_screen: Callable[..., PlayScreen]
        if isinstance(room, Room):
            open_screen = partial(PlayScreen, window, room)
            on_win: Callable[[str], object] | None = self._on_win or partial(keep_shared_win, window, room)
        else:
            open_screen, on_win = partial(JourneyScreen, window, room), self._on_win

        def go_on() -> None:
            if self._after_win:
                window.pop()
                self._after_win(screen.game.actions)
            else:
                screen.offer_replay({}, {screen.pause_menu.leave: window.pop})

        screen = open_screen(
            history=self.playback.history(),
            presentation=Presentation(theme=self.theme, teach=False),
            callbacks=Callbacks(on_win=on_win, on_next=go_on),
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
        if isinstance(self.playback.playable, Journey):
            self.view.follow(self.playback.playable, seconds)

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
        self.playback.seek(self.playback.playable.tick - round(steps))
        return True

    def draw(self, painter: Painter) -> None:
        bounds, settings = painter.bounds, self.window.profile.settings
        above = bounds._replace(height=bounds.height - _BAR_HEIGHT)
        space = above.inset(PANEL_WIDTH + 2 * _GAP, 2)
        playback, found = self.playback, self.differences()
        scene = playback.scene(edit_marks(self._edited_tiles()) + difference_marks(found))
        self.view.draw(painter, scene, space, flashes=settings.flashes, shake=settings.shake)
        inner = bounds.inset(_GAP + 4)
        left = Box(
            int(inner.x), int(min(self.view.area.y + 4, STAGE.y + _GAP)), PANEL_WIDTH - 4, space.height
        )
        right = left._replace(x=int(inner.right - PANEL_WIDTH + 4))
        if self._for_player:
            draw_progress(painter, left, playback)
        else:
            draw_facts(painter, left._replace(height=above.bottom - left.y - 2), playback, self.result, found)
        self._draw_controls(painter, right)
        self.bar.box = Box(left.x, int(above.bottom), right.right - left.x, _BAR_HEIGHT - 2)
        super().draw(painter)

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
