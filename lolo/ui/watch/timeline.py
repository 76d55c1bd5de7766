"""The bar under a replay: drag it to seek. Above it stand the moves, with the present one in the middle."""

from __future__ import annotations

from itertools import groupby, islice
from typing import NamedTuple

from lolo.picture import lettering
from lolo.play.playback import Playback
from lolo.play.timestep import TICKS_A_SECOND
from lolo.rules.moves import format_moves, group_around
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Widget

_CLOCK_WIDTH = 46
_FLAG_REACH = 6  # a click this near a checkpoint means it
_NAME_WIDTH = 150
_LONGEST_GROUP_SHOWN = 40
_MOVES_EACH_SIDE = 14
_LOOK_AROUND = 4000  # actions


def clock(tick: int) -> str:
    minutes, seconds = divmod(tick // TICKS_A_SECOND, 60)
    return f"{minutes}:{seconds:02}"


class Flag(NamedTuple):
    """A checkpoint on the timeline."""

    tick: int
    name: str
    failed: bool


class TimelineBar(Widget):
    """A seek bar, like that of a video player."""

    def __init__(self, playback: Playback, for_player: bool = False) -> None:
        super().__init__(focusable=False)
        self._playback, self._for_player = playback, for_player
        self.flags: list[Flag] = []
        self.failure: int | None = None
        """The tick at which the replay first goes wrong."""
        self._was_playing = False

    @property
    def track(self) -> Box:
        return Box(self.box.x + _CLOCK_WIDTH, self.box.bottom - 15, self.box.width - 2 * _CLOCK_WIDTH, 6)

    def _tick_at(self, x: float) -> int:
        share = (x - self.track.x) / self.track.width
        return round(min(max(share, 0), 1) * self._playback.timeline.last_tick)

    def _x_of(self, tick: int) -> float:
        return self.track.x + round(self.track.width * tick / max(self._playback.timeline.last_tick, 1))

    def _flag_near(self, x: float) -> Flag | None:
        flag = min(self.flags, key=lambda each: abs(self._x_of(each.tick) - x), default=None)
        return flag if flag and abs(self._x_of(flag.tick) - x) <= _FLAG_REACH else None

    def tooltip_at(self, x: float, y: float) -> str:
        if flag := self._flag_near(x):
            return f"{flag.name}: {'fails' if flag.failed else 'passes'}"
        tick = self._tick_at(x)
        return clock(tick) if self._for_player else f"{clock(tick)}, tick {tick:,}"

    def on_click(self, x: float, y: float) -> None:
        flag = self._flag_near(x)
        self._was_playing = self._playback.playing and flag is None
        self._playback.seek(flag.tick if flag else self._tick_at(x))

    def on_drag(self, x: float, y: float) -> None:
        self._playback.seek(self._tick_at(x))

    def on_unclick(self, x: float, y: float) -> None:
        self._playback.playing = self._was_playing and not self._playback.at_end

    def draw(self, painter: Painter) -> None:
        playback, track = self._playback, self.track
        x = self._x_of(playback.playable.tick)
        painter.rect(track, "dusk")
        painter.rect(track._replace(width=x - track.x), "gold" if playback.playing else "tan")
        if self.failure is not None:
            at = self._x_of(self.failure)
            painter.rect(Box(at - 1, track.y - 4, 3, track.height + 8), "red")
        painter.rect(Box(x - 2, track.y - 3, 5, track.height + 6), "white")
        painter.text(clock(playback.playable.tick), track.x - 12, track.y - 4, "white", align="right")
        painter.text(clock(playback.timeline.last_tick), track.right + 12, track.y - 4, "grey")
        for failed, at in sorted({(flag.failed, self._x_of(flag.tick)) for flag in self.flags}):
            painter.sprite("icon.cross" if failed else "icon.solved", at - 7, track.y - 5)
        here = next((flag for flag in self.flags if flag.tick == playback.playable.tick), None)
        if here:
            colour = "pink" if here.failed else "lime"
            painter.text(here.name, self.box.x, self.box.y, colour, fit=_NAME_WIDTH)
        if not self._for_player:
            self._draw_moves(painter, self.box.width / 2 - _NAME_WIDTH - 6 if here else track.width / 2)

    def _draw_moves(self, painter: Painter, reach: float) -> None:
        actions, begun = self._playback.actions, self._playback.begun
        middle, y = self.box.centre_x, self.box.y
        first, _ = group_around(actions, max(begun - 1, 0))
        now = format_moves(actions[first:begun]) if begun - first <= _LONGEST_GROUP_SHOWN else "( … | … )"
        half = max(lettering.width(now) // 2 + 5, 9)
        painter.panel(Box(middle - half, y - 1, 2 * half, 17), "ui.button")
        painter.text(now, middle, y, "gold", align="centre")
        before = actions[max(first - _LOOK_AROUND, 0) : first][::-1]
        for way, rest in ((-1, before), (1, actions[begun : begun + _LOOK_AROUND])):
            gone, counted = half + 6, 0
            for action, run in islice(groupby(rest), _MOVES_EACH_SIDE):
                count = len(list(run))
                counted += count
                word = action + ("…" if counted == _LOOK_AROUND else str(count) if count > 1 else "")
                width = lettering.width(word)
                if gone + width > reach:
                    break
                x = middle + gone if way > 0 else middle - gone - width
                painter.text(word, x, y, "silver" if way > 0 else "grey")
                gone += width + 6
