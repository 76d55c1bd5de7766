"""A room as its designer sees it: all of it lit, whether or not it can be played yet."""

from __future__ import annotations

from functools import cached_property

from lolo.picture import actors, atlas, overlays
from lolo.picture.animation import fixtures
from lolo.picture.ground import Ground, surface, trim
from lolo.picture.sight import LIT
from lolo.picture.sprite import OPAQUE, Mark, Scene, Sprite, box_of
from lolo.rules.bodies import Lolo
from lolo.rules.geometry import TILE
from lolo.rules.kinds import LOLO, STOPS_GAZE
from lolo.rules.room import Room
from lolo.rules.setup import Setup
from lolo.rules.state import State
from lolo.rules.terrain import Tile

_NOWHERE = -4 * TILE  # outside every monster's lines


class Draft:
    """The picture of one Room value."""

    def __init__(self, room: Room, theme: str = atlas.DEFAULT_THEME) -> None:
        self.room = room
        self.theme = theme
        setup = Setup(room)
        lolo = setup.lolo or Lolo(_NOWHERE, _NOWHERE)
        self._state = State(setup, setup.board, lolo, setup.framers, setup.monsters)
        self._ground = Ground(setup.board)
        self._lolos = [
            Sprite("lolo", column * TILE, row * TILE)
            for column, row, tile in room.tiles()
            if tile.thing is LOLO
        ]

    def scene(self, clock: int = 0, danger: bool = False) -> Scene:
        """`danger` shades the gazes, the Gols' lines and the patrols."""
        marks = fixtures(self._state, self._ground, clock)
        if danger:
            marks += self._danger
        marks += actors.standing(self._state, LIT, clock)
        marks += self._lolos
        return Scene(box_of(self.room), self.theme, self._ground.layers(clock, LIT), marks, None, [])

    @cached_property
    def _danger(self) -> list[Mark]:
        woken = self._state.copy()
        woken.hearts_left = 0  # a designer wants to see where the sleepers will fire
        # Nothing moves in a draft, so cover can lie on the board, where no lane has to search for it.
        for body in [*woken.framers, *(monster for monster in woken.monsters if monster.provides_cover)]:
            woken.board.mark(body.held, STOPS_GAZE)
        return overlays.patrols(woken) + overlays.deadly_floor(woken)


def tile_sprites(tile: Tile, x: int = 0, y: int = 0, alpha: int = OPAQUE) -> list[Sprite]:
    """One tile by itself, for a palette or for the ghost under a cursor."""
    sprites = [
        Sprite("floor", x, y),
        Sprite(surface(tile), x, y),
        *trim(tile.terrain, x, y, lambda way: None),
    ]
    if tile.thing is not None:
        sprites.append(Sprite(actors.portrait(tile.thing.name, ("awake",), tile.facing), x, y))
    return [sprite._replace(alpha=alpha) for sprite in dict.fromkeys(sprites)]
