"""The bar under a replay: drag it to seek. Above it stand the moves, with the present one in the middle."""

from __future__ import annotations

from itertools import groupby, islice

from lolo.picture import lettering
from lolo.play.playback import Playback
from lolo.play.timestep import TICKS_A_SECOND
from lolo.testing.verify import Difference
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Widget

_CLOCK_WIDTH = 46
_MOVES_EACH_SIDE = 14
_LOOK_AROUND = 4000  # actions


def clock(tick: int) -> str:
    minutes, seconds = divmod(tick // TICKS_A_SECOND, 60)
    return f"{minutes}:{seconds:02}"


class TimelineBar(Widget):
    """A seek bar, like that of a video player."""

    def __init__(self, playback: Playback, difference: Difference | None) -> None:
        super().__init__(focusable=False)
        self._playback, self._difference = playback, difference
        self._was_playing = False

    @property
    def track(self) -> Box:
        return Box(self.box.x + _CLOCK_WIDTH, self.box.bottom - 15, self.box.width - 2 * _CLOCK_WIDTH, 6)

    def _tick_at(self, x: float) -> int:
        share = (x - self.track.x) / self.track.width
        return round(min(max(share, 0), 1) * self._playback.timeline.last_tick)

    def _x_of(self, tick: int) -> float:
        return self.track.x + round(self.track.width * tick / max(self._playback.timeline.last_tick, 1))

    def tooltip_at(self, x: float, y: float) -> str:
        return f"{clock(self._tick_at(x))}, tick {self._tick_at(x):,}"

    def on_click(self, x: float, y: float) -> None:
        self._was_playing = self._playback.playing
        self.on_drag(x, y)

    def on_drag(self, x: float, y: float) -> None:
        self._playback.seek(self._tick_at(x))

    def on_unclick(self, x: float, y: float) -> None:
        self._playback.playing = self._was_playing and not self._playback.at_end

    def draw(self, painter: Painter) -> None:
        playback, track = self._playback, self.track
        x = self._x_of(playback.state.tick)
        painter.rect(track, "dusk")
        painter.rect(track._replace(width=x - track.x), "gold" if playback.playing else "tan")
        if self._difference:
            at = self._x_of(self._difference.tick)
            painter.rect(Box(at - 1, track.y - 4, 3, track.height + 8), "red")
        painter.rect(Box(x - 2, track.y - 3, 5, track.height + 6), "white")
        painter.text(clock(playback.state.tick), track.x - 8, track.y - 4, "white", align="right")
        painter.text(clock(playback.timeline.last_tick), track.right + 8, track.y - 4, "grey")
        self._draw_moves(painter)

    def _draw_moves(self, painter: Painter) -> None:
        actions, begun = self._playback.actions, self._playback.begun
        middle, y = self.box.centre_x, self.box.y
        painter.panel(Box(middle - 9, y - 1, 18, 17), "ui.button")
        painter.text(actions[begun - 1] if begun else "", middle, y, "gold", align="centre")
        before = actions[max(begun - 1 - _LOOK_AROUND, 0) : max(begun - 1, 0)][::-1]
        for way, rest in ((-1, before), (1, actions[begun : begun + _LOOK_AROUND])):
            gone, counted = 15, 0
            for action, run in islice(groupby(rest), _MOVES_EACH_SIDE):
                count = len(list(run))
                counted += count
                word = action + ("…" if counted == _LOOK_AROUND else str(count) if count > 1 else "")
                width = lettering.width(word)
                if gone + width > self.track.width / 2:
                    break
                x = middle + gone if way > 0 else middle - gone - width
                painter.text(word, x, y, "silver" if way > 0 else "grey")
                gone += width + 6
