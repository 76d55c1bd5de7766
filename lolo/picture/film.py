"""Plays a list of actions, and gives the scenes that the window would show."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from lolo.picture import atlas
from lolo.picture.animation import Animation
from lolo.picture.exploration import Exploration
from lolo.picture.game_over import length_of
from lolo.picture.sprite import Fill, Mark, Scene, Sprite, size_of
from lolo.picture.vision import Vision
from lolo.rules.geometry import TILE
from lolo.rules.labyrinth import Journey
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


Themes = str | Mapping[str, str]
"""One theme, or in a labyrinth one for each room, by its name on the map."""


class TooLongError(ValueError):
    pass


def last_scene(
    start: Playable, actions: str = "", theme: Themes = atlas.DEFAULT_THEME, gaze: bool = False
) -> Scene:
    """The room once the actions are done."""
    game = start.copy()
    game.play(actions)
    state = game.current
    scene = Animation(_theme_of(game, theme)).scene(
        state, Exploration(start).look(state, lambda: actions), gaze, game=game
    )
    return _with_powers(scene, state)


def _theme_of(game: Playable, themes: Themes) -> str:
    if isinstance(themes, str):
        return themes
    assert isinstance(game, Journey)
    return themes[game.room]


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
        self, start: Playable, actions: str, theme: Themes = atlas.DEFAULT_THEME, gaze: bool = False
    ) -> None:
        self._start = start.copy()
        self._actions = actions
        self._theme = theme
        self._gaze = gaze
        rooms = start.labyrinth.rooms.values() if isinstance(start, Journey) else [start.current.room]
        widths, heights = zip(*map(size_of, rooms), strict=True)
        self.size: tuple[int, int] = max(widths), max(heights)  # enough for any room that it may show
        last = start.copy()
        for first in range(0, len(actions), MAX_TICKS):  # in parts, so that a long game is refused early
            if last.tick <= MAX_TICKS:
                last.play(actions[first : first + MAX_TICKS])
        if last.tick > MAX_TICKS:
            raise TooLongError(f"a GIF holds at most {MAX_MINUTES} minutes of play ({MAX_TICKS:,} ticks)")
        ticks = last.tick + (length_of(last.current) if last.over else 0)
        self._frames = _OPENING_FRAMES + -(-ticks // TICKS_A_FRAME) + _CLOSING_FRAMES

    def __len__(self) -> int:
        return self._frames

    def __iter__(self) -> Iterator[Scene]:
        game, animation = self._start.copy(), Animation()
        exploration, actions, begun = Exploration(self._start), self._actions, 0

        def vision() -> Vision:
            in_step = not (game.is_free or game.over or game.current.group)
            return exploration.look(game.current, lambda: actions[: begun - in_step])

        for frame in range(self._frames):
            state, animation.theme = game.current, _theme_of(game, self._theme)
            yield _with_powers(animation.scene(state, vision(), self._gaze, game=game), state)
            for _ in range(TICKS_A_FRAME):
                animation.advance()
                if frame + 1 < _OPENING_FRAMES:
                    continue
                tick = game.tick
                events = game.events = []
                # A turn, a travel and the reading of a group take no time.
                while game.tick == tick and not game.over and (begun < len(actions) or not game.is_free):
                    begun += (begins := game.is_free)
                    game.advance(actions[begun - 1] if begins else "W")
                if events:
                    animation.on_events(events, vision())
