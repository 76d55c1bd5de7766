"""Snakey."""

from typing import final

from lolo.rules.monsters.species import Species


@final
class Snakey(Species):
    name = "snakey"
    symbol = "S"
    rule = "Still and harmless. Like every monster, it blocks the way and gives cover."
    flags_are_complete = True
