"""What every piece of a room has in common, and the pieces that are neither terrain nor monsters."""

from __future__ import annotations

from typing import Final, final

# What a piece on a whole tile stops. The board keeps these bits for each sub-cell.
STOPS_HEROES: Final = 1
STOPS_MONSTERS: Final = 2
STOPS_PUSHES: Final = 4
STOPS_SHOTS: Final = 8
STOPS_GAZE: Final = 16
ONE_WAY: Final = 32
STOPS_BODIES: Final = STOPS_HEROES | STOPS_MONSTERS | STOPS_PUSHES


class Kind:
    """A sort of piece. Each has one shared value, so compare with `is`."""

    name: str = ""
    symbol: str = ""
    rule: str = ""  # the whole rule, in a player's words
    turns: str = ""  # the legend key that gives it a direction: "facing", "current" or none
    stops: int = 0
    provides_cover: bool = False

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").title()

    def __repr__(self) -> str:
        return f"<{self.name}>"


@final
class Thing(Kind):
    """Lolo, or a thing that has no will of its own."""

    def __init__(self, name: str, symbol: str, rule: str, stops: int = 0, cover: bool = False) -> None:
        self.name = name
        self.symbol = symbol
        self.rule = rule
        self.stops = stops
        self.provides_cover = cover


_STOPS_ALL_BUT_HEROES: Final = STOPS_MONSTERS | STOPS_PUSHES | STOPS_SHOTS

LOLO: Final = Thing(
    "lolo", "@", "Walks half a tile at a time. Take every heart, then the jewel in the chest, then leave."
)
LALA: Final = Thing(
    "lala",
    "$",
    "Every rule about Lolo holds for her too, and both must leave. Each is a wall to the other, and cover: "
    "standing half in a gaze, one is safe and shields the other.",
)
HEART: Final = Thing(
    "heart",
    "H",
    "Stand exactly on it to take it. Until then it blocks gazes, shots, monsters and anything pushed.",
    _STOPS_ALL_BUT_HEROES,
    cover=True,
)
SHOT_HEART: Final = Thing(
    "shot_heart",
    "+",
    "A heart that gives two magic shots. One turns a monster into an egg, which you can push, or float as "
    "a raft; it hatches after 6 seconds. A second blasts the egg away, and the monster later returns home.",
    _STOPS_ALL_BUT_HEROES,
    cover=True,
)
HEARTS: Final = (HEART, SHOT_HEART)
FRAMER: Final = Thing(
    "framer",
    "E",
    "Line up exactly to push it, one at a time; it cannot be pulled. It blocks gazes, fire and monsters, "
    "even when it covers only half of their line.",
    cover=True,
)
CHEST: Final = Thing(
    "chest",
    "C",
    "The last heart opens it. Its jewel clears away the monsters and opens the exit. It gives no cover, "
    "but monsters and pushed things cannot cross it.",
    STOPS_MONSTERS | STOPS_PUSHES,
)
