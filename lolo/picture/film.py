"""Plays a list of actions, and gives the scenes that the window would show."""

from __future__ import annotations

from collections.abc import Iterator

from lolo.picture import atlas
from lolo.picture.animation import Animation
from lolo.picture.exploration import Exploration
from lolo.picture.game_over import length_of
from lolo.picture.sprite import Fill, Mark, Scene, Sprite
from lolo.picture.vision import explore, look
from lolo.rules.geometry import TILE
from lolo.rules.playable import Playable
from lolo.rules.powers.use import is_ready
from lolo.rules.state import State

TICKS_A_FRAME = 3  # a GIF counts in hundredths of a second, and this is exactly five
FRAME_MILLISECONDS = 50
MAX_MINUTES = 10
MAX_TICKS = MAX_MINUTES * 60 * 60

_OPENING_FRAMES = 12
_CLOSING_FRAMES = 24
_POWER_WIDTH = TILE + 4
_MOST_DOTS = 5


class TooLongError(ValueError):
    pass


def last_scene(
    start: Playable, actions: str = "", theme: str = atlas.DEFAULT_THEME, gaze: bool = False
) -> Scene:
    """The room once the actions are done."""
    game = start.copy()
    game.play(actions)
    state = game.current
    scene = Animation(theme).scene(state, Exploration(start).look(state, lambda: actions), gaze)
    return _with_powers(scene, state)


def _with_powers(scene: Scene, state: State) -> Scene:
    """A file has no side panel, so unused powers stand on the bottom wall, with a dot for each heart due."""
    marks: list[Mark] = []
    x, y = 0, state.room.height * TILE
    for index, power in enumerate(state.room.powers):
        needed = power.hearts - state.hearts_taken
        if needed > 0 or is_ready(state, index):
            marks += [Fill(x, y, _POWER_WIDTH, TILE, "night"), Sprite(f"icon.{power.kind}", x, y)]
            dots = range(min(needed, _MOST_DOTS))
            marks += [Fill(x + TILE + 1, y + 1 + 3 * dot, 2, 2, "pink") for dot in dots]
            x += _POWER_WIDTH
    return scene._replace(above=[*scene.above, *marks]) if marks else scene


class Film:
    """Scenes, one for each TICKS_A_FRAME ticks, made as they are asked for. It pauses at both ends."""

    def __init__(
        self, start: Playable, actions: str, theme: str = atlas.DEFAULT_THEME, gaze: bool = False
    ) -> None:
        self._start = start.copy()
        self._actions = actions[: MAX_TICKS + 1]  # each takes a tick at least
        self._theme = theme
        self._gaze = gaze
        last = start.copy()
        last.play(self._actions)
        if last.tick > MAX_TICKS:
            raise TooLongError(f"a GIF holds at most {MAX_MINUTES} minutes of play ({MAX_TICKS:,} ticks)")
        ticks = last.tick + (length_of(last.current) if last.over else 0)
        self._frames = _OPENING_FRAMES + -(-ticks // TICKS_A_FRAME) + _CLOSING_FRAMES

    def __len__(self) -> int:
        return self._frames

    def __iter__(self) -> Iterator[Scene]:
        game, animation = self._start.copy(), Animation(self._theme)
        actions = iter(self._actions)
        seen = explore(game.current)
        for frame in range(self._frames):
            state = game.current
            yield _with_powers(animation.scene(state, look(state, seen), self._gaze), state)
            for _ in range(TICKS_A_FRAME):
                animation.advance()
                if frame + 1 < _OPENING_FRAMES or game.over:
                    continue
                action = next(actions, None) if game.is_free else "W"
                if action is not None:
                    events = game.events = []
                    game.advance(action)
                    if game.is_free or game.over:
                        seen = explore(game.current, seen)
                    if events:
                        animation.on_events(events, look(game.current, seen))
