"""The move notation. `moves` is text such as "R4 U2 S"; `actions` spells it out, as "RRRRUUS".

With two heroes, `T` passes the turn and `(R2 | U)` moves both at once. Its actions are "(RR|U)".
In a labyrinth, `J` travels to the next of the entrances that he has used.
"""

from __future__ import annotations

from itertools import groupby
from typing import Final

from lolo.rules.interrupts import allow_interrupt

ACTIONS: Final = "UDLRSPW"
TRAVEL: Final = "J"
NEEDS_LALA: Final = "is for two heroes, and this room has no Lala"
_GROUPS: Final = "moves made at once are written (Lolo's | Lala's)"
MAX_ACTIONS: Final = 10_000_000

# For each ASCII code, its action's code in upper case, or 0.
_ACTION_CODES: Final = bytes(
    ord(chr(code).upper()) if chr(code).upper() in ACTIONS + TRAVEL + "T" else 0 for code in range(128)
)


class MovesError(ValueError):
    """Moves that cannot be read. `offset` counts characters from the start of the text."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message, offset)
        self.message = message
        self.offset = offset

    def __str__(self) -> str:
        return self.message


def parse_moves(moves: str, has_lala: bool = True, can_travel: bool = False) -> str:
    """Expand moves to actions. Moves for two need a room that `has_lala`, and `J` needs `can_travel`."""
    # Counting first refuses a list that is too long before any of it is built.
    total = _scan(moves, None, has_lala, can_travel)
    actions = bytearray(total + 1)  # the spare takes a last move whose count turns out to be 0
    _scan(moves, actions, has_lala, can_travel)
    return actions[:total].decode("ascii")


def format_moves(actions: str) -> str:
    """The shortest moves for these actions."""
    moves: list[str] = []
    for action, run in groupby(actions):
        moves.append(_move(action, len(list(run))))
        if len(moves) & 4095 == 0:
            allow_interrupt()
    return " ".join(moves).replace("( ", "(").replace(" )", ")")


def group_around(actions: str, count: int) -> tuple[int, int]:
    """The start and end of the group that is open after so many actions. Both are `count` if none is."""
    opened = actions.rfind("(", 0, count)
    if opened <= actions.rfind(")", 0, count):
        return count, count
    return opened, actions.find(")", count) + 1 or len(actions)


def _move(action: str, count: int) -> str:
    return action if count == 1 else f"{action}{count}"


def _scan(moves: str, actions: bytearray | None, has_lala: bool, can_travel: bool) -> int:
    """Count the actions, and write them out if given somewhere to."""
    total = 0
    action = 0  # the last action read, until a count has used it
    opened = -1  # where the group that is being read began
    is_parted = False  # its `|` has been read
    at = 0
    end = len(moves)
    while at < end:
        code = ord(moves[at])
        start = at
        at += 1
        if code < 128 and _ACTION_CODES[code]:
            action = _ACTION_CODES[code]
            if action == 84 and (not has_lala or opened >= 0):
                raise MovesError("'T' " + ("cannot stand inside ( | )" if has_lala else NEEDS_LALA), start)
            if action == 74 and not can_travel:
                raise MovesError("'J' is not a move here: it travels between the rooms of a labyrinth", start)
            if actions is not None:
                actions[total] = action
            total += 1
        elif code == 32:
            continue
        elif 48 <= code <= 57:
            if not action:
                raise MovesError("a count must follow its move, as in R4", start)
            count = code - 48
            while at < end and 48 <= ord(moves[at]) <= 57 and count <= MAX_ACTIONS:
                count = count * 10 + ord(moves[at]) - 48
                at += 1
            if actions is not None:
                for index in range(total, total + count - 1):
                    actions[index] = action
            total += count - 1
            action = 0
        elif code == 40 or code == 41 or code == 124:
            if not has_lala:
                raise MovesError(f"{moves[start]!r} {NEEDS_LALA}", start)
            if code != (40 if opened < 0 else 41 if is_parted else 124):
                raise MovesError(f"{moves[start]!r} is out of place; {_GROUPS}", start)
            opened = start if code == 40 else -1 if code == 41 else opened
            is_parted = code == 124
            if actions is not None:
                actions[total] = code
            total += 1
            action = 0
        elif moves[start] == "#":
            while at < end and ord(moves[at]) != 10 and ord(moves[at]) != 13:
                at += 1
        elif not moves[start].isspace():
            raise MovesError(f"{moves[start]!r} is not a move; the moves are {' '.join(ACTIONS)}", start)
        if total > MAX_ACTIONS:
            raise MovesError(f"too many moves: the limit is {MAX_ACTIONS:,} actions", start)
    if opened >= 0:
        raise MovesError(f"this '(' is never closed; {_GROUPS}", opened)
    return total
