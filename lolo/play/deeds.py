"""Finds the deeds in a game: the moves that push, take, shoot, build or break something, or leave a room."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from lolo.play.timeline import Timeline
from lolo.rules.events import Happening
from lolo.rules.moves import TRAVEL
from lolo.rules.playable import Playable

_DEEDS: Final = {
    Happening.PUSHED,
    Happening.HEART_TAKEN,
    Happening.JEWEL_TAKEN,
    Happening.SHOT_FIRED,
    Happening.RAFT_LAUNCHED,
    Happening.RAFT_BOARDED,
    Happening.BRIDGE_CRACKED,
    Happening.BRIDGE_FELL,
    Happening.ROCK_SMASHED,
    Happening.BRIDGE_BUILT,
    Happening.ARROW_TURNED,
    Happening.LEFT,
}
_MOVE: Final = re.compile(rf"W+|{TRAVEL}+|\([^)]*\)|.")
_MOVES_AT_ONCE: Final = 32


def play_for_deeds(game: Playable, actions: str) -> list[Happening]:
    """Plays the actions, and returns their deeds. Going into another room counts as LEFT."""
    room = game.current
    events = game.events = []
    game.play(actions)
    game.events = None
    return [each.what for each in events if each.what in _DEEDS] + [Happening.LEFT] * (
        game.current is not room
    )


def last_deed(timeline: Timeline, done: int) -> range | None:
    """The actions of the last deed among the first `done`. Pushing on in one direction is one deed."""
    moves = _moves_backwards(timeline, done)
    for move, deeds in moves:
        if deeds:
            start = move.start()
            for earlier, its_deeds in moves if deeds == [Happening.PUSHED] else ():
                if (earlier[0], its_deeds) != (move[0], deeds):
                    break
                start = earlier.start()
            return range(start, move.end())
    return None


def _moves_backwards(timeline: Timeline, done: int) -> Iterator[tuple[re.Match[str], list[Happening]]]:
    """No rule has a reverse, so they are played a batch at a time, from the last batch to the first."""
    moves = list(_MOVE.finditer(timeline.actions, 0, done))
    for end in range(len(moves), 0, -_MOVES_AT_ONCE):
        batch = moves[max(end - _MOVES_AT_ONCE, 0) : end]
        game = timeline.state_after(batch[0].start())
        played = [(move, play_for_deeds(game, move[0])) for move in batch]
        yield from (each for each in reversed(played) if each[0][0][0] != "W")
