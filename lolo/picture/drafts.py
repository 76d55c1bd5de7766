"""A room as its designer sees it: all of it lit, whether or not it can be played yet."""

from __future__ import annotations

from lolo.picture import actors, atlas
from lolo.picture.animation import fixtures
from lolo.picture.draft_danger import Shading, shade
from lolo.picture.ground import Ground, surface, trim
from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import OPAQUE, Mark, Scene, Sprite, box_of
from lolo.picture.vision import LIT
from lolo.rules.bodies import Hero
from lolo.rules.geometry import TILE
from lolo.rules.kinds import LALA, LOLO
from lolo.rules.room import Room
from lolo.rules.setup import Setup
from lolo.rules.state import State
from lolo.rules.terrain import Tile

_NOWHERE = -4 * TILE  # outside every monster's lines


class DraftPicture:
    """The picture of one version of a draft. `earlier`, that of the version before, saves work."""

    def __init__(
        self, room: Room, theme: str = atlas.DEFAULT_THEME, earlier: DraftPicture | None = None
    ) -> None:
        self.room = room
        self.theme = theme
        setup = Setup(room)
        lolo = setup.lolo or Hero(_NOWHERE, _NOWHERE)
        self._state = State(setup, setup.board, lolo, setup.lala, setup.framers, setup.monsters)
        self._ground = Ground(setup.board)
        self._shading: Shading = earlier._shading if earlier else {}
        self._is_shaded = False
        self._heroes: list[Mark] = [
            Sprite(tile.thing.name, column * TILE, row * TILE)
            for column, row, tile in room.tiles()
            if tile.thing is LOLO or tile.thing is LALA
        ]

    def scene(self, clock: int = 0, danger: bool = False) -> Scene:
        """`danger` shades the gazes, the lines of Gols and Mobys, and the patrols."""
        ground = self._ground.layers(clock, LIT)
        if danger:
            if not self._is_shaded:
                self._shading, self._is_shaded = shade(self._state, self._shading), True
            ground += self._shading.values()
        marks = fixtures(self._state, self._ground, clock) + actors.standing(
            Knowledge(self._state, LIT), clock
        )
        return Scene(box_of(self.room), self.theme, ground, marks + self._heroes, None, [])


def tile_sprites(tile: Tile, x: int = 0, y: int = 0, alpha: int = OPAQUE) -> list[Sprite]:
    """One tile by itself, for a palette or for the ghost under a cursor."""
    sprites = [
        Sprite("floor", x, y),
        Sprite(surface(tile), x, y),
        *trim(tile.terrain, x, y, lambda way: None),
    ]
    if tile.thing is not None:
        sprites.append(Sprite(actors.posed(tile.thing.name, ("awake",), tile.facing), x, y))
    return [sprite._replace(alpha=alpha) for sprite in dict.fromkeys(sprites)]
