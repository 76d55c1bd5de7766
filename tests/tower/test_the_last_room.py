"""The tower ends only with the Basilisk turned to stone."""

import inspect

import pytest

from lolo.files.pack.reading import built_in_pack
from lolo.rules.future import is_mimicked
from lolo.rules.geometry import DOWN
from lolo.rules.state import start


@pytest.mark.skipif(inspect.isfunction(start), reason="too slow on plain Python")
def test_no_walk_takes_the_jewel_while_she_lives():
    tower = built_in_pack()
    states, seen = [start(tower.load(tower.rooms[-1]))], set()
    for state in states:
        for later in map(state.after, "UDLR"):
            assert not later.has_jewel
            for body in (later.lolo, *later.monsters):
                body.facing = DOWN  # it decides nothing here, and would multiply the states
            if not later.over and is_mimicked(later) and later.key() not in seen:
                seen.add(later.key())
                states.append(later)
    assert any(state.chest == "open" for state in states)
