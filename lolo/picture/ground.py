"""The walls, the terrain and the hearts: all that changes only when a tile does."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from zlib import crc32

from lolo.picture import atlas
from lolo.picture.fog_of_war import warmth
from lolo.picture.sprite import Layer, Sprite, variant
from lolo.picture.vision import Vision
from lolo.rules.board import Board
from lolo.rules.geometry import DIRECTIONS, DOWN, LEFT, NONE, RIGHT, TILE, UP, Direction, square
from lolo.rules.kinds import CHEST
from lolo.rules.terrain import Terrain, Tile

# The terrain on one side of a tile, or None where the player may not know.
Beside = Callable[[Direction], Terrain | None]

_TILES_PER_MARK = 7


class Ground:
    """The layers for one set of tiles. The door and the chest change with the game, so they are not here."""

    def __init__(self, board: Board, tiles: list[Tile] | None = None) -> None:
        """`tiles` are drawn in place of the board's own."""
        self.tiles = tiles or board.tiles
        self._columns = columns = board.columns
        self._edged: list[int] = []
        self.exits: list[tuple[str, int, int]] = []  # the name, x and y of each tile that is an exit
        self.chests: list[tuple[int, int]] = []
        self._loops: dict[str, list[tuple[int, int]]] = {}
        self._hearts: dict[str, list[tuple[int, int]]] = {}
        self._pieces: dict[str, list[tuple[int, int]]] = {}
        self._frames: dict[tuple[str, int], Layer] = {}
        self._trimmed: tuple[Vision, Layer] | None = None
        self._trims: dict[tuple[int, tuple[bool, ...]], list[Sprite]] = {}
        rows = len(self.tiles) // columns
        still: list[Sprite] = []
        shadows: list[Sprite] = []
        for row in range(rows):
            laid = _row_of(tuple(self.tiles[row * columns : (row + 1) * columns]), row, rows)
            still += laid.still
            shadows += laid.shadows
            self._edged += laid.edged
            self.exits += laid.exits
            self.chests += laid.chests
            for places, more in (
                (self._loops, laid.loops),
                (self._hearts, laid.hearts),
                (self._pieces, laid.pieces),
            ):
                for name, place in more:
                    places.setdefault(name, []).append(place)
        self._still = tuple(still)
        self._shadows = tuple(shadows)

    def layers(self, clock: int, vision: Vision) -> list[Layer]:
        loops = [self._loop(name, places, clock) for name, places in self._loops.items()]
        warm = [warmth(vision.lamplight)] if vision.lamplight else []
        return [self._still, *loops, self._trim(vision), self._shadows, *warm, *self.hearts(clock)]

    def hearts(self, clock: int) -> list[Layer]:
        return [self._loop(name, places, clock) for name, places in self._hearts.items()]

    def pieces(self, clock: int) -> list[Layer]:
        """The trees, arrows and other terrain that is one thing on the floor. `layers` has drawn them."""
        return [self._loop(name, places, clock) for name, places in self._pieces.items()]

    def _loop(self, name: str, places: list[tuple[int, int]], clock: int) -> Layer:
        frame = atlas.frame_at(name, clock)
        if (name, frame) not in self._frames:
            self._frames[name, frame] = tuple([Sprite(name, x, y, frame) for x, y in places])
        return self._frames[name, frame]

    def _trim(self, vision: Vision) -> Layer:
        """Shores and bridges. They tell what the next tile is, so they heed only tiles that are on show."""
        if self._trimmed is None or self._trimmed[0] is not vision:
            known = cache(lambda index: not vision.hides or vision.knows(square(*self._corner(index))))
            layer = tuple(
                [sprite for index in self._edged if known(index) for sprite in self._trim_tile(index, known)]
            )
            same = self._trimmed is not None and layer == self._trimmed[1]
            self._trimmed = vision, self._trimmed[1] if self._trimmed and same else layer
        return self._trimmed[1]

    def _trim_tile(self, index: int, known: Callable[[int], bool]) -> list[Sprite]:
        columns = self._columns
        around = index - columns, index + 1, index + columns, index - 1
        shown = tuple(map(known, around))
        if (index, shown) not in self._trims:
            sides = [self.tiles[at].terrain if seen else None for at, seen in zip(around, shown, strict=True)]
            self._trims[index, shown] = _trim_between(self.tiles[index].terrain, *self._corner(index), *sides)
        return self._trims[index, shown]

    def _corner(self, index: int) -> tuple[int, int]:
        row, column = divmod(index, self._columns)
        return (column - 1) * TILE, (row - 1) * TILE


class _Row:
    """The sprites of one row of tiles, with its walls."""

    def __init__(self, tiles: tuple[Tile, ...], row: int, rows: int) -> None:
        self.still: list[Sprite] = []
        self.shadows: list[Sprite] = []
        self.edged: list[int] = []
        self.exits: list[tuple[str, int, int]] = []  # the name, x and y of each tile that is an exit
        self.chests: list[tuple[int, int]] = []
        self.loops: list[tuple[str, tuple[int, int]]] = []
        self.hearts: list[tuple[str, tuple[int, int]]] = []
        self.pieces: list[tuple[str, tuple[int, int]]] = []
        columns, background = len(tiles), atlas.terrain_art().background
        for column, tile in enumerate(tiles):
            x, y = (column - 1) * TILE, (row - 1) * TILE
            if not (0 < column < columns - 1 and 0 < row < rows - 1):
                self._lay(_wall(column, row, columns, rows), x, y)
                if (ornament := _ornament(column, row, columns, rows)) is not None:
                    self.still.append(Sprite("wall.ornament", x, y, ornament))
                continue
            ground = tile.terrain
            if _has_edges(ground) or is_span(ground):
                self.edged.append(row * columns + column)
            if not _has_edges(ground):
                self.still.append(Sprite(background, x, y, variant(background, column, row)))
            if ground.is_exit:
                self.exits.append((ground.name, x, y))
                self.still.append(Sprite(shut := atlas.most_exact(ground.name, "shut"), x, y))
                self.pieces.append((shut, (x, y)))
            elif ground.name != background:
                self._lay(surface(tile), x, y)
                if not (_has_edges(ground) or ground.provides_cover):  # light shows cover whole already
                    self.pieces.append((surface(tile), (x, y)))
            elif (mark := _floor_mark(column, row)) is not None:
                self.still.append(Sprite("floor.mark", x, y, mark))
            if tile.thing is CHEST:
                self.chests.append((x, y))
            elif tile.thing is not None:
                self.hearts.append((tile.thing.name, (x, y)))
            if row == 1:
                self.shadows.append(Sprite("shadow.up", x, y))
            if column == 1:
                self.shadows.append(Sprite("shadow.left", x, y))

    def _lay(self, name: str, x: int, y: int) -> None:
        if atlas.frame_count(name) == 1:
            self.still.append(Sprite(name, x, y))
        else:
            self.loops.append((name, (x, y)))


# An edit or a heart taken changes one row, and the shores of a few tiles.
_row_of = lru_cache(maxsize=256)(_Row)


@lru_cache(maxsize=4096)
def _trim_between(ground: Terrain, x: int, y: int, *sides: Terrain | None) -> list[Sprite]:
    return trim(ground, x, y, lambda way: sides[way.index])


def surface(tile: Tile) -> str:
    """The sprite of a tile's terrain; for a bridge, of what flows under it."""
    name = _lowest(tile.terrain)
    if tile.way is NONE:
        return name
    return atlas.most_exact(
        name, f"current.{tile.way.name}" if tile.terrain.turns == "current" else tile.way.name
    )


def trim(ground: Terrain, x: int, y: int, beside: Beside) -> list[Sprite]:
    """What is drawn over a tile's surface: an edge toward each other terrain, and a bridge's deck."""
    name = _lowest(ground)
    sprites = [
        Sprite(f"{name}.edge.{way.name}", x, y)
        for way in DIRECTIONS
        if _has_edges(ground) and (other := beside(way)) is not None and _lowest(other) != name
    ]
    if is_span(ground):
        across = _landing(beside(LEFT)) + _landing(beside(RIGHT))
        down = _landing(beside(UP)) + _landing(beside(DOWN))
        sprites.append(Sprite(f"{ground.name}.{'vertical' if down > across else 'horizontal'}", x, y))
    return sprites


def _lowest(ground: Terrain) -> str:
    """The name of the terrain, or of the one that it spans."""
    return atlas.terrain_art().spans.get(ground.name, ground.name)


def is_span(ground: Terrain) -> bool:
    return ground.name in atlas.terrain_art().spans


@cache
def _has_edges(ground: Terrain) -> bool:
    return atlas.has(f"{_lowest(ground)}.edge.up")


def _landing(ground: Terrain | None) -> int:
    """How surely a bridge leads to this terrain."""
    if ground is None:
        return 0
    if ground.bears_things:
        return 1 if is_span(ground) else 2
    return -2 if _has_edges(ground) else 0  # a pool, as against an obstacle


def _wall(column: int, row: int, columns: int, rows: int) -> str:
    side = "left" if column == 0 else "right" if column == columns - 1 else ""
    end = "top" if row == 0 else "bottom" if row == rows - 1 else ""
    if end == "top" and not side:
        from_corner = min(column, columns - 1 - column)
        return "wall.top" + {2: ".torch", 0: ".banner"}.get(from_corner % 4, "")
    return "wall." + "_".join(filter(None, (end, side)))


def _ornament(column: int, row: int, columns: int, rows: int) -> int | None:
    """The frame of `wall.ornament` that hangs on this piece of wall, if any does."""
    from_corner = min(column, columns - 1 - column)
    if row == 0:
        if from_corner % 4 == 3:  # between a torch and a banner
            return (from_corner // 4 + (column > from_corner)) % 2
        return 2 if from_corner == 1 else None
    # The bottom wall stays bare, because powers stand on it.
    return 2 if row % 6 == 3 and row < rows - 1 else None


def _floor_mark(column: int, row: int) -> int | None:
    """The frame of `floor.mark` on this tile, if any. It goes by the place alone, so it tells nothing."""
    frame, miss = divmod(crc32(f"{column},{row}".encode()), _TILES_PER_MARK)
    return None if miss else frame % atlas.frame_count("floor.mark")
