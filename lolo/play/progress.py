"""What the player has won in one pack, and the rooms that they have left unfinished."""

from __future__ import annotations

from itertools import groupby
from pathlib import Path

from lolo.files.saves import (
    ATTEMPT,
    WINS,
    Attempt,
    Win,
    Wins,
    best_wins,
    file_name,
    layout_of,
    slug,
    storable,
)
from lolo.files.store import Store
from lolo.play.game import History, count_steps
from lolo.play.profile import Profile
from lolo.rules.moves import format_moves
from lolo.rules.room import Room
from lolo.rules.state import start

ATTEMPT_SECONDS = 0.5
"""The most play that a kill can take from an unfinished room. A win is written at once."""


def without_idling(room: Room, actions: str) -> str:
    """The same game, less the time in which the player thought and nothing moved."""
    state, kept = start(room), []
    for action, run in groupby(actions):
        if action != "W" or state.after("W").key() != state.key():
            kept.append("".join(run))
            state.play(kept[-1])
    return "".join(kept)


class Progress:
    """`identity` tells one pack from every other; a room's `name` is unique within its pack."""

    def __init__(self, profile: Profile, label: str, identity: str) -> None:
        self._profile = profile
        self._label = label
        self._folder = profile.home / "progress" / file_name(label, identity)
        self._store, self._wins = profile.load(self._folder / "wins.toml", WINS)
        self.solved = {name for name, _ in self._wins}
        self._attempts: dict[str, tuple[Store[Attempt], Attempt]] = {}

    @classmethod
    def of(cls, profile: Profile, label: str, identity: str) -> Progress:
        """The one Progress of a pack, which knows of wins that have yet to reach the disk."""
        if identity not in profile.progress:
            profile.progress[identity] = cls(profile, label, identity)
        return profile.progress[identity]

    def is_solved(self, name: str) -> bool:
        return storable(name) in self.solved

    def best(self, name: str, room: Room) -> Win | None:
        """The best win of the room as it is now."""
        return self._wins.get((storable(name), layout_of(room)))

    def fewest_steps(self) -> dict[str, int]:
        """For each solved room, in any layout that it has had."""
        worst_first = sorted(self._wins.items(), key=lambda item: item[1], reverse=True)
        return {name: win.steps for (name, _), win in worst_first}

    def record_win(self, name: str, room: Room, actions: str) -> Win:
        win = Win(count_steps(actions), actions.count("W"), format_moves(actions))
        self._add({(storable(name), layout_of(room)): win})
        return win

    def wins_of_namesakes(self) -> Wins:
        """What was won in other packs of the same name, one of which may be this pack before it was moved."""
        wins: Wins = {}
        for folder in sorted(self._folder.parent.glob(f"{slug(self._label)}-*")):
            wins = best_wins(wins, Store(folder / "wins.toml", WINS, lambda notice: None).load())
        return wins

    def adopt(self, wins: Wins, name: str, room: Room) -> None:
        key = storable(name), layout_of(room)
        if key in wins:
            self._add({key: wins[key]})

    def _add(self, wins: Wins) -> None:
        everything = self._wins = best_wins(self._wins, wins)
        self.solved.update(name for name, _ in wins)
        store = self._store
        self._profile.scribe.submit(
            store.path, lambda: store.update(lambda saved: best_wins(saved, everything))
        )

    def history(self, name: str, room: Room) -> History | None:
        """Where the player left off, unless the room has been edited since."""
        _, attempt = self._attempt(name)
        if not any(attempt.tries):
            return None
        if attempt.layout != layout_of(room):
            self._profile.tell(f"{room.name} has been changed since you left it, so it starts again.")
            return None
        return History(attempt.tries, attempt.current, attempt.done)

    def keep(self, name: str, layout: str, history: History) -> None:
        """`layout` is `layout_of` the room, which is too slow to work out again at every step."""
        store, before = self._attempt(name)
        attempt = Attempt(layout, *history)
        if attempt != before and any(attempt.tries + before.tries):
            self._attempts[name] = store, attempt
            self._profile.scribe.submit(store.path, lambda: store.update(lambda _: attempt), ATTEMPT_SECONDS)

    def _attempt(self, name: str) -> tuple[Store[Attempt], Attempt]:
        if name not in self._attempts:
            path = self._folder / "unfinished" / f"{file_name(Path(name).stem, name)}.toml"
            self._attempts[name] = self._profile.load(path, ATTEMPT)
        return self._attempts[name]
