"""The screen on which a room is played. Whoever opens it decides what a win leads to, and what is saved."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import dropwhile
from pathlib import Path
from typing import TYPE_CHECKING

from lolo.files.mistakes import RoomError, plural
from lolo.files.room.layout import layout_of
from lolo.files.text import reason
from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import box_of
from lolo.play.cards import Card, cards
from lolo.play.game import History
from lolo.play.input.controls import OF_HERO, Command
from lolo.play.reloading import RoomWatch
from lolo.play.session import Session
from lolo.play.shown_keys import keys_that_matter
from lolo.play.tutorial import Tutorial
from lolo.player.replays import keep_replay
from lolo.rules.geometry import TILE
from lolo.rules.kinds import Kind
from lolo.rules.room import Room
from lolo.rules.state import start
from lolo.ui.platform.keys import Key
from lolo.ui.play.banner import draw_banner, news_of
from lolo.ui.play.hint_card import draw_hint
from lolo.ui.play.key_list import KeyList
from lolo.ui.play.layout import Layout, shared_view, side_by_side
from lolo.ui.play.mistakes import MistakesScreen
from lolo.ui.play.note import NotePanel
from lolo.ui.play.options import Callbacks, PauseMenu, Presentation
from lolo.ui.play.pause import PauseScreen
from lolo.ui.play.prompts import PROMPT_HEIGHT, draw_tutorial
from lolo.ui.play.rule_card import card_height, draw_card
from lolo.ui.play.status import draw_status
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.dialogs import Answers
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.room_view import RoomView
from lolo.ui.toolkit.screen import MouseButton, Screen

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_GAP = 8
_PAGE_KEYS = {"pageup": -1, "pagedown": 1}


def _cleared(steps: int, par: int | None) -> str:
    return f"Cleared in {plural(steps, 'step')}!{_against_par(steps, par)}"


def _against_par(steps: int, par: int | None) -> str:
    if par is None:
        return ""
    if steps == par:
        return " That is par."
    return f" That is {abs(steps - par):,} {'under' if steps < par else 'over'} par."


class PlayScreen(Screen):
    """Draws a `Session` and passes on input. With a `watch`, it reloads the room when its file is saved."""

    playing = True
    toasts_at_top = True

    def __init__(
        self,
        window: Window,
        room: Room,
        *,
        history: History | None = None,
        presentation: Presentation | None = None,
        callbacks: Callbacks | None = None,
        pause_menu: PauseMenu | None = None,
        watch: RoomWatch | None = None,
    ) -> None:
        super().__init__(window)
        self.presentation = presentation or Presentation()
        self.callbacks = callbacks or Callbacks()
        self.pause_menu = pause_menu or PauseMenu()
        self.prompt_box: Box | None = None
        self._watch = watch
        self.views = RoomView(), RoomView()
        self.view = self.views[0]
        self.enter(room, history)

    def enter(self, room: Room, history: History | None = None) -> None:
        profile = self.window.profile
        tutorial = Tutorial(profile.learned, profile.learn) if self.presentation.teach else None
        self.session = self._new_session(room, history, tutorial)
        self.game = self.session.game
        self.session.shows_danger = self.window.shows_danger
        self.session.set_two_play(self.two_play)
        self._read_best()
        self.keys = KeyList(self.window)
        self.note = NotePanel(room.note)
        self._update_keys()
        self._clickable: list[tuple[Box, Command]] = []
        self._clicked: Command | None = None
        self._reported = self.game.changes
        self._has_won = self._has_gone_on = False

    def _read_best(self) -> None:
        win = self.callbacks.best() if self.callbacks.best else None
        self.best = win.steps if win else None

    def _new_session(self, room: Room, history: History | None, tutorial: Tutorial | None) -> Session:
        return Session(start(room), history, self.presentation.theme, self.window.audio, tutorial)

    @property
    def two_play(self) -> bool:
        return self.window.players.are_two and self.game.room.has_lala

    def _join_or_leave(self) -> None:
        if self.game.room.has_lala:
            self.window.join_or_leave()
            self.session.set_two_play(self.two_play)
            self.window.sound("menu_choose" if self.two_play else "menu_back")

    def _shown(self) -> list[tuple[int, RoomView]]:
        """Each view on the screen, with the index of its hero."""
        return list(zip(self.session.visions, self.views, strict=False))

    def update_in_background(self, seconds: float) -> None:
        saved = self._watch.poll(seconds) if self._watch else None
        if saved is None:
            return
        self.window.pop_to(self)
        if isinstance(saved, RoomError):
            self.window.push(MistakesScreen(self.window, saved))
            return
        # A new name or hint is no reason to start again.
        goes_on = layout_of(saved) == layout_of(self.game.room) and not self.game.playable.won
        self.session.hints.close()
        if self.callbacks.on_reload:
            self.callbacks.on_reload(saved)
        self.enter(saved, self.game.history if goes_on else None)
        self.on_show()
        self.window.toast("Reloaded")

    def _update_keys(self) -> None:
        session = self.session
        learned = session.tutorial.learned if session.tutorial else None
        self.keys.show(
            keys_that_matter(self.game, session.vision, learned, self.window.profile.settings.time_waits)
        )

    def on_show(self) -> None:
        self.session.shows_danger = self.window.shows_danger
        self._read_best()
        music = self.presentation.music
        self.window.audio.music("dark" if music and self.game.room.sight != "lit" else music)

    def on_hide(self) -> None:
        self._clicked = None
        self.session.halt()

    def on_remove(self) -> None:
        self.session.hints.stop_thinking()
        self.session.hints.close()
        if not self.game.playable.won:
            self.window.audio.stop_effects()
            self._report()

    def on_blur(self) -> None:
        if self.game.waiting or self.game.playable.over:
            self.on_hide()
        else:
            self.pause()

    def on_crash(self) -> str:
        try:
            path = self._keep_replay("crash")
        except OSError as error:
            return f"Its replay cannot be saved: {reason(error)}"
        return f"This replay leads up to it: {path}"

    def update(self, seconds: float) -> None:
        game, settings = self.game, self.window.profile.settings
        self.session.set_two_play(self.two_play)
        if not self.window.painter.bounds.contains(*self.window.pointer):
            self.session.hover = None
        self.session.update(seconds, speed=settings.speed, time_waits=settings.time_waits)
        self._update_keys()
        if self.session.hints.level and self.callbacks.on_hint and not game.playable.won:
            self.callbacks.on_hint()
        if not game.playable.won:
            self._has_won = self._has_gone_on = False  # a win can be undone, and bettered
            if game.changes != self._reported:
                self._report()
        elif not self._has_won:
            self._has_won = True
            if self.callbacks.on_win:
                self.callbacks.on_win(game.actions)
        elif self.session.animation.game_over_shown:
            self._go_on()

    def _report(self) -> None:
        self._reported = self.game.changes
        if self.callbacks.on_change:
            self.callbacks.on_change(self.game.history)

    def _go_on(self) -> None:
        if self._has_won and not self._has_gone_on:
            self._has_gone_on = True
            (self.callbacks.on_next or self.leave)()

    def leave(self) -> None:
        (self.callbacks.on_leave or self.window.pop)()

    def offer_replay(self, first: Answers, last: Answers) -> None:
        """Asks what follows a win, with saving its replay among the answers."""

        def record() -> None:
            self.record()
            self.offer_replay(first, last)

        room, steps = self.game.room, self.game.steps
        text = f"You won {room.name} in {plural(steps, 'step')}.{_against_par(steps, room.par)}"
        self.window.ask("Cleared!", text, {**first, "Save replay": record, **last})

    def on_key(self, key: Key) -> bool:
        if key.chord == "enter" and self._has_won and not self.window.bindings.in_play(key.name):
            self._go_on()
            return True
        if key.chord in _PAGE_KEYS and not self.window.bindings.in_play(key.name):
            self.note.turn(_PAGE_KEYS[key.chord])
            return True
        return False

    def on_scroll(self, x: float, y: float, steps: float) -> bool:
        self.note.turn(-round(steps))
        return True

    def on_command(self, command: Command) -> bool:
        if command is Command.RECORD:
            self.record()
        elif self.game.playable.won and not self._has_gone_on:
            if OF_HERO.get(command, (0, command))[1] in (Command.SHOOT, Command.PAUSE):
                self._go_on()
        elif command is Command.JOIN:
            self._join_or_leave()
        elif command is Command.PAUSE and not self.session.hints.is_searching:
            self.pause()
        else:
            self.session.press(command)
            self.window.shows_danger = self.session.shows_danger
        return True

    def on_release(self, command: Command) -> None:
        self.session.release(command)

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        self._clicked = next((command for box, command in self._clickable if box.contains(x, y)), None)
        if button == "right":
            self._clicked = Command.SHOOT
        if self._clicked:
            self.on_command(self._clicked)
        elif self.game.playable.won:
            self._go_on()
        elif self.note.box.contains(x, y):
            self.note.turn(1)
        else:
            for hero, view in self._shown():
                if view.area.contains(x, y):
                    self.session.grab(*view.to_room(x, y), hero)
        return True

    def on_pointer(self, x: float, y: float) -> None:
        for hero, view in self._shown():
            if view.area.contains(x, y):
                self.session.point(*view.to_room(x, y), hero)
                return
        self.session.hover = None

    def on_drag(self, x: float, y: float, button: MouseButton) -> bool:
        for hero, view in self._shown():
            if self.session.drag and self.session.drag.view == hero:
                self.session.drag_to(*view.to_room(x, y))
        return True

    def on_unclick(self, x: float, y: float, button: MouseButton) -> bool:
        if self._clicked:
            self.on_release(self._clicked)
        self.session.drop()
        return True

    def pause(self) -> None:
        def resuming(action: Callable[..., object], *arguments: object) -> Callable[[], None]:
            def row() -> None:
                self.window.pop()
                action(*arguments)

            return row

        session = self.session
        prompt = session.tutorial and session.tutorial.prompt
        if session.tutorial:
            session.tutorial.did(Command.PAUSE)
        for_two = [("One player" if self.two_play else "Two players", resuming(self._join_or_leave))]
        if not self.two_play:  # not every controller has a stick to press
            for_two.append(("Pass the turn", resuming(session.press, Command.TURN)))
        rows = [
            ("Resume", self.window.pop),
            ("Restart", resuming(session.press, Command.RESTART)),
            ("Hint", resuming(session.press, Command.HINT)),
            *(for_two if self.game.room.has_lala else ()),
            ("Undo a deed", resuming(session.press, Command.UNDO_DEED)),
            ("Save replay", self.record),
            *((label, resuming(action)) for label, action in self.pause_menu.rows),
            (self.pause_menu.leave, resuming(self.leave)),
            *([("Quit", self.window.on_close)] if self.pause_menu.leave != "Quit" else []),
        ]
        # A controller cannot turn the note's pages beside the room, but it can here.
        note = [Card("icon.hint", "Note", self.game.room.note.strip())] if self.note.pages > 1 else []
        shown = note + cards(self.game.state, *session.visions.values())
        painter, theme = self.window.painter, self.presentation.theme
        screen = PauseScreen(self.window, shown, theme, rows, lambda: self._layout().beside(painter.bounds))
        if prompt:
            screen.turn_to(prompt.words.removeprefix("About "))
        self.window.push(screen)

    def _keep_replay(self, label: str = "") -> Path:
        game, watch, folder = self.game, self._watch, self.window.replay_folder
        if folder is None:
            return keep_replay(self.window.profile.home / "replays", game.room, game.actions, label=label)
        # A file with mistakes, or one saved a moment ago, is not the room that was played.
        room_file = watch.path if watch and watch.read() == game.room else None
        return keep_replay(folder, game.room, game.actions, label=label, room_file=room_file)

    def record(self) -> None:
        try:
            path = self._keep_replay()
        except OSError as error:
            self.window.toast(f"The replay cannot be saved: {reason(error)}.", warning=True)
        else:
            self.window.toast(f"Replay saved as {path}")

    def _layout(self) -> Layout:
        lay_out = side_by_side if len(self.session.visions) == 2 else shared_view
        return lay_out(self.window.painter, box_of(self.game.room))

    def draw(self, painter: Painter) -> None:
        window, session = self.window, self.session
        is_split = len(session.visions) == 2
        layout = self._layout()
        settings, left, room = window.profile.settings, layout.status, layout.room
        for (hero, view), space in zip(self._shown(), layout.views, strict=True):
            scene = session.scene(hero)
            view.draw(
                painter, scene, space, largest=layout.largest, flashes=settings.flashes, shake=settings.shake
            )
        if any(
            isinstance(each, PauseScreen) for each in dropwhile(lambda each: each is not self, window.screens)
        ):
            return
        bottom = self._draw_status(painter, left)
        switched_on = {Command.GAZE} if session.shows_danger else set()
        if is_split:
            self.keys.draw_under(painter, layout.keys, switched_on)
        else:
            self.keys.draw(painter, layout.keys[0], switched_on, self.two_play)
        self._clickable = [*self._draw_banner(painter, room), *self.keys.rows]
        if session.hints.level:
            key = window.key_for(Command.HINT)
            card = draw_hint(painter, left, bottom + 4, session.hints, self.game.room.hint, key)
            self._clickable.append((card, Command.HINT))
            bottom = card.bottom
        space = Box(left.x, bottom, left.width, painter.bounds.bottom - _GAP - bottom)
        if session.hover and session.hover.piece:
            self._draw_rule(painter, space, session.hover.piece.kind)
            return
        if session.hints.level:
            return
        tutorial = session.tutorial if window.top is self else None
        if tutorial and tutorial.prompt:
            space = space._replace(height=space.height - PROMPT_HEIGHT - _GAP)
        self.note.draw(painter, space)
        if tutorial:
            state, aside = self.game.state, (max(left.x - _GAP, painter.bounds.x + 2), space.bottom + _GAP)
            known, view = Knowledge(state, session.vision), dict(self._shown())[state.hero.index]
            self.prompt_box = draw_tutorial(painter, window, tutorial, known, view, aside)

    def _draw_status(self, painter: Painter, box: Box) -> float:
        shows_shots = Command.SHOOT in self.keys.since
        return draw_status(painter, box, self.game, self.presentation.caption, shows_shots, self.best)

    def _draw_rule(self, painter: Painter, space: Box, kind: Kind) -> None:
        card, space = Card(kind.name, kind.title, kind.rule), space.inset(-3, 0)
        box = space._replace(y=space.y + 4, height=card_height(card, space.width))
        placed = box.kept_in(painter.bounds.inset(2))
        if placed.y >= box.y or not self.session.hints.level:  # it must not rise over a hint
            draw_card(painter, card, placed, self.presentation.theme)

    def _draw_banner(self, painter: Painter, room: Box) -> list[tuple[Box, Command]]:
        game = self.game
        doors = [
            view.tile_box(door.x // TILE, door.y // TILE)
            for _, view in self._shown()
            for door in game.state.setup.doors
        ]
        say = partial(draw_banner, painter, room, doors)
        if game.playable.won:
            if self.presentation.draw_win:
                self.presentation.draw_win(painter, room)
            # What follows a win may be a question, which tells it again.
            return say(_cleared(game.steps, game.room.par), "gold", {}) if self.window.top is self else []
        if news := news_of(self.session):
            words, colour, commands = news
            return say(words, colour, {command: self.window.key_for(command) for command in commands})
        return []
