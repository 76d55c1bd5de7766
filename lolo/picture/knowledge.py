"""What a hero knows is in the room. The picture, the shading and click-to-walk all ask here."""

from __future__ import annotations

from functools import cached_property

from lolo.picture.vision import Vision
from lolo.rules import danger, eggs
from lolo.rules.board import HELD
from lolo.rules.bodies import AWAY, Body, Monster
from lolo.rules.danger import Lane
from lolo.rules.geometry import Rect, square
from lolo.rules.state import State


class Knowledge:
    """The pieces, ground and dangers known to the hero whose `vision` it is.

    In a lit room that is everything, in the dark what he sees, and in fog also what he remembers.
    """

    def __init__(self, state: State, vision: Vision) -> None:
        self._state = state
        self._sight = vision

    def has_ground(self, area: Rect) -> bool:
        """Whether any of an area's ground is on the screen."""
        return self._sight.knows(area)

    @cached_property
    def framers(self) -> list[Body]:
        sees = self._sight.sees
        remembered = [Body(x, y) for x, y in self._sight.memory.framers if not sees(square(x, y))]
        return [framer for framer in self._state.framers if sees(framer.rect)] + remembered

    @cached_property
    def monsters(self) -> list[Monster]:
        """Monsters, eggs and rafts."""
        state, sees = self._state, self._sight.sees
        known = {each.index: each for each in state.monsters if each.form < AWAY and sees(each.rect)}
        for index, x, y, facing, asleep in self._sight.memory.monsters:
            if index not in known and not sees(square(x, y)):
                monster = Monster(state.monsters[index].species, index, x, y, facing)
                monster.asleep = asleep
                if not monster.species.roams(monster, state):  # he knows what the last heart wakes
                    known[index] = monster
        return list(known.values())

    @cached_property
    def lanes(self) -> list[Lane]:
        """Nothing kills unseen: he knows of each lane that is on the screen, even if its monster is not."""
        return [lane for lane in danger.lanes(self._state) if self.has_ground(lane.area)]

    def believed_state(self) -> State:
        """A copy of the game with only the pieces that he knows of, each where he believes it is."""
        real, state = self._state, self._state.copy()
        if not self._sight.hides:
            return state
        for monster in real.monsters:
            if monster.form < AWAY and monster not in self.monsters:
                eggs.remove(state, state.monsters[monster.index])
        for index in reversed(range(len(real.framers))):
            if real.framers[index] not in self.framers:
                state.board.unmark(state.framers.pop(index).held, HELD)
        for framer in self.framers:
            if framer not in real.framers:
                state.framers.append(framer)
                state.board.mark(framer.held, HELD)
        for monster in self.monsters:
            if monster is not real.monsters[monster.index]:
                state.monsters[monster.index] = monster.copy()
                state.board.mark(monster.held, HELD)
        return state
