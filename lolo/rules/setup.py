"""What a room gives every state of a game in it, worked out once."""

from __future__ import annotations

from typing import Final, final

from lolo.rules.board import HELD, lay_board
from lolo.rules.bodies import Body, Hero, Monster
from lolo.rules.doors import SIDES, Door
from lolo.rules.events import Happening
from lolo.rules.geometry import TILE, Direction
from lolo.rules.kinds import CHEST, FRAMER, HEARTS, LALA, LOLO, SHOT_HEART
from lolo.rules.monsters.species import Species
from lolo.rules.powers.power import PowerKind
from lolo.rules.registry import POWERS
from lolo.rules.room import Room

_FATAL: Final = {"egg": Happening.EGGED, "raft": Happening.RAFT_BOARDED, "blast": Happening.BLASTED}
BANS: Final = ("half_cover", *_FATAL)


@final
class Setup:
    """The pieces in their starting places. Nothing here changes during play."""

    def __init__(self, room: Room, banned: str = "", locked: tuple[Direction, ...] = ()) -> None:
        rows = room.rows
        self.room = room
        # The review looks for a way round an idea by making its use fatal.
        self.fatal: Happening | None = _FATAL.get(banned)
        self.bans_half_cover = banned == "half_cover"
        self.board = lay_board(rows)
        self.doors: list[Door] = list(room.exits)
        self.locked = locked  # the sides whose doors even the jewel leaves shut
        self.power_kinds: list[PowerKind] = [POWERS[power.kind] for power in room.powers]
        self.power_hearts: list[int] = [power.hearts for power in room.powers]
        self.lolo: Hero | None = None
        self.lala: Hero | None = None
        self.framers: list[Body] = []
        self.monsters: list[Monster] = []
        self.holes: list[tuple[int, int]] = []
        self.heart_places: list[tuple[int, int]] = []
        self.shot_hearts: list[tuple[int, int]] = []
        self.chest_x = self.chest_y = 0
        for row, tiles in enumerate(rows):
            for column, tile in enumerate(tiles):
                x, y = column * TILE, row * TILE
                thing = tile.thing
                if tile.terrain.is_hole:
                    self.holes.append((x, y))
                if isinstance(thing, Species):
                    self.monsters.append(Monster(thing, len(self.monsters), x, y, tile.facing))
                elif thing is FRAMER:
                    self.framers.append(Body(x, y))
                elif thing is LOLO:
                    self.lolo = Hero(x, y)
                elif thing is LALA:
                    self.lala = Hero(x, y, 1)
                elif thing is CHEST:
                    self.chest_x, self.chest_y = x, y
                elif thing in HEARTS:
                    self.heart_places.append((x, y))
                    if thing is SHOT_HEART:
                        self.shot_hearts.append((x, y))
        self.entrance: Door | None = None
        if room.entrance is not None:
            door = self.entrance = Door(SIDES[room.entrance[0]], room.entrance[1], room.width, room.height)
            self.lolo = Hero(door.inside_x, door.inside_y)
            self.lolo.facing = door.side.opposite
        self.hearts = len(self.heart_places)
        for body in [*self.framers, *self.monsters]:
            self.board.mark(body.held, HELD)
        self.gazers: list[int] = [monster.index for monster in self.monsters if monster.species.gazes]
        self.roaming_gazers = [index for index in self.gazers if not self.monsters[index].species.is_inert]
        self.has_graspers = any(monster.species.grasps for monster in self.monsters)

    def door_at(self, x: int, y: int) -> Door | None:
        """The door whose doorway is there. A hop from a raft may carry him on to the door's own tile."""
        for door in self.doors:
            if (door.doorway_x == x and door.doorway_y == y) or (door.x == x and door.y == y):
                return door
        return None
