"""The medals of a labyrinth's rooms. They are stored, so that they outlast undo and starting afresh."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path

from lolo.files.saves.journeys import JOURNEY_MEDALS, MedalRecord
from lolo.files.saves.names import storable
from lolo.play.journey import Clearing
from lolo.player.journey_rooms import RoomsNow
from lolo.player.medals import Medal, Medals
from lolo.player.mending import stored_wins
from lolo.player.profile import Profile
from lolo.rules.doors import SIDES
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.state import start

_BY_NAME = {medal.name.lower(): medal for medal in Medal}


def par_to_jewel(labyrinth: Labyrinth, name: str) -> int | None:
    """The steps to the jewel in the longest of a room's stored wins, if the room is to have a par.

    Its own `par` is from the `@` to an exit, so it says nothing of the other doors. One number serves them
    all, since a par for some doors and none for others would give away which are hopeless.
    """
    room, steps = labyrinth.rooms[name], []
    for win in stored_wins(labyrinth, [name]) if room.par is not None else ():
        side = SIDES.get(win.side)
        if side and name == labyrinth.start:
            continue  # he cannot leave that room, to come in by a door, until it is cleared
        state = start(room, enter=side)
        for action in win.actions:
            state.act(action)
            if state.has_jewel:
                steps.append(state.steps)
                break
    return max(steps, default=None)


class JourneyMedals:
    """Rooms go by their names on the map."""

    def __init__(self, profile: Profile, folder: Path, rooms: RoomsNow) -> None:
        self._rooms = rooms
        self._file = profile.file(folder / "journey-medals.toml", JOURNEY_MEDALS)
        self._pars: dict[str, int | None] = {}
        self._earned: set[tuple[str, Medal]] = set()
        records = sorted(self._file.value)
        names = rooms.names({each.room: each.layout for each in records})
        for room, layout, word in records:
            name, medal = names.get(room), _BY_NAME.get(word)
            # As in any pack, a redrawn room must be cleared again for its star.
            if name and medal and (medal is not Medal.PAR or self._has_same_par(name, layout)):
                self._earned.add((name, medal))

    def _has_same_par(self, name: str, layout: str) -> bool:
        return layout == self._rooms.layout(name) and self._rooms.labyrinth.rooms[name].par is not None

    def par(self, name: str) -> int | None:
        if name not in self._pars:
            self._pars[name] = par_to_jewel(self._rooms.labyrinth, name)
        return self._pars[name]

    def has_any(self, name: str) -> bool:
        return (name, Medal.WIN) in self._earned

    def of(self, name: str) -> Medals:
        offered = (medal for medal in Medal if medal is not Medal.PAR or self.par(name) is not None)
        return {medal: (name, medal) in self._earned for medal in offered}

    @property
    def totals(self) -> Counter[Medal]:
        return Counter(medal for _, medal in self._earned)

    def award(
        self, clearings: Iterable[Clearing], hinted: Container[str], stood_in: Container[str] = ()
    ) -> None:
        """In rooms that were `stood_in` for, the moves may be the designer's, so they only count as won."""
        earned = set()
        for _, name, steps in clearings:
            earned.add((name, Medal.WIN))
            if name not in stood_in:
                if name not in hinted:
                    earned.add((name, Medal.NO_HINTS))
                if (par := self.par(name)) is not None and steps <= par:
                    earned.add((name, Medal.PAR))
        if new := earned - self._earned:
            self._earned |= new
            records = {
                MedalRecord(storable(name), self._rooms.layout(name), medal.name.lower())
                for name, medal in new
            }
            self._file.change(lambda saved: saved | records)
