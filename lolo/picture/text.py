"""A state drawn as text, with a character for each sub-cell so that half steps show."""

from __future__ import annotations

from lolo.rules.bodies import EGG, HATCHED, RAFT, Body
from lolo.rules.geometry import STEP, TILE
from lolo.rules.kinds import FRAMER, LALA, LOLO
from lolo.rules.playable import Playable
from lolo.rules.state import State
from lolo.rules.terrain import Tile

EGG_SYMBOL = "0"
RAFT_SYMBOL = "o"
FIRE_SYMBOL = "&"
SHOT_SYMBOL = "'"
_CURRENTS = "^>v<"
_MARGIN = 3


def draw_state(game: Playable) -> str:
    """Each tile is two symbols wide and two high. A thing in motion is drawn at the nearest half step."""
    state = game.current
    room = state.room
    cells = [
        [_ground(state.board.tile_at(x, y), x, y) for x in range(0, room.width * TILE, STEP)]
        for y in range(0, room.height * TILE, STEP)
    ]
    wall = ["+", *"-" * 2 * room.width, "+"]
    cells = [wall, *[["|", *row, "|"] for row in cells], wall.copy()]
    for door in room.exits:
        # Of the door's own tile, only the two sub-cells next to the room are in the drawing.
        column, row = max(door.x // STEP + 1, 0), max(door.y // STEP + 1, 0)
        for index, symbol in enumerate("  " if state.is_open(door) else "[]" if door.side.dy else "=="):
            cells[row + index * abs(door.side.dx)][column + index * abs(door.side.dy)] = symbol
    for x, y, symbol in _moving_things(state):
        left, upper = (x + STEP // 2) // STEP + 1, (y + STEP // 2) // STEP + 1
        for line in cells[max(upper, 0) : max(upper + 2, 0)]:
            for column in range(max(left, 0), min(left + 2, len(line))):
                line[column] = symbol
    lines = [" " * (_MARGIN + 2) + "".join([f"{column:<4}" for column in range(room.width)]).rstrip()]
    for index, line in enumerate(cells):
        number = index // 2 if index % 2 and index < len(cells) - 1 else ""
        lines.append(f"{number:>{_MARGIN - 1}} {' '.join(line)}")
    return "\n".join(lines)


def _ground(tile: Tile, x: int, y: int) -> str:
    if tile.thing is not None:
        return tile.thing.symbol
    if tile.terrain.turns == "facing":
        return tile.terrain.symbol[tile.way.index]
    if tile.way.dx + tile.way.dy and (x + y) % TILE:
        return _CURRENTS[tile.way.index]
    return tile.terrain.symbol


def _moving_things(state: State) -> list[tuple[int, int, str]]:
    """The place and symbol of each, with those that are drawn on top last."""
    bodies: list[tuple[Body, str]] = [(framer, FRAMER.symbol) for framer in state.framers]
    for monster in state.monsters:
        symbol = {HATCHED: monster.species.symbol, EGG: EGG_SYMBOL, RAFT: RAFT_SYMBOL}.get(monster.form)
        if symbol:
            bodies.append((monster, symbol))
    things = [(fire.x, fire.y, FIRE_SYMBOL) for fire in state.fires]
    for hero in state.heroes:
        bodies.append((hero, (LOLO, LALA)[hero.index].symbol))
        if hero.shot is not None:
            things.append((hero.shot.x, hero.shot.y, SHOT_SYMBOL))
    return things + [(body.x, body.y, symbol) for body, symbol in bodies]
