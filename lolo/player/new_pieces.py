"""Which pieces a floor is the first of its pack to use."""

from __future__ import annotations

from collections.abc import Iterable

from lolo.play.cards import Card
from lolo.player.campaign import Campaign
from lolo.rules.kinds import FRAMER, LALA, SHOT_HEART
from lolo.rules.registry import MONSTERS, POWERS, TERRAINS
from lolo.rules.terrain import FLOOR, ROCK, STAIRS, TREE

_MOST_ROOMS = 300  # every earlier room is read, and the player is waiting
_PLAIN = (FLOOR, ROCK, TREE, STAIRS)
_SIGHTS = {
    "dark": Card("icon.eye", "Darkness", "You see only what is lit, or in plain sight."),
    "fog": Card("fog", "Fog", "Ground is hidden until it has been seen."),
}


def new_pieces(campaign: Campaign, floor_number: int) -> list[Card]:
    """The most striking first. Of a wing, which may be skipped, only the rooms that he has won count."""
    *below, floor = campaign.pack.floors[:floor_number]
    earlier = [
        name for each in below for name in each.rooms if not each.wing or campaign.progress.is_solved(name)
    ]
    if len(earlier) + len(floor.rooms) > _MOST_ROOMS:
        return []
    met = _pieces_in(campaign, earlier)
    return [card for card in _pieces_in(campaign, floor.rooms) if card not in met]


def _pieces_in(campaign: Campaign, names: Iterable[str]) -> list[Card]:
    rooms = [room for room in map(campaign.load, names) if room]
    tiles = [tile for room in rooms for _, _, tile in room.tiles()]
    kinds = {tile.terrain for tile in tiles} | {tile.thing for tile in tiles}
    order = (
        LALA,
        *reversed(MONSTERS),
        FRAMER,
        SHOT_HEART,
        *(each for each in TERRAINS if each not in _PLAIN),
    )
    powers = {power.kind for room in rooms for power in room.powers}
    return [
        *(card for sight, card in _SIGHTS.items() if any(room.sight == sight for room in rooms)),
        *(Card(kind.name, kind.title, kind.rule) for kind in order if kind in kinds),
        *(
            Card(f"icon.{name}", f"{kind.title} power", kind.rule)
            for name, kind in POWERS.items()
            if name in powers
        ),
    ]
