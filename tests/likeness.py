"""How much two rooms look alike, even if one is turned or mirrored."""

from itertools import combinations

NEAR_COPY = 0.6


def drawing(room):
    """Each tile's kind, whichever way it faces. Plain floor is left out, as all rooms have it in common."""
    names = {(x, y): (tile.thing or tile.terrain).name for x, y, tile in room.tiles()}
    return {place: name for place, name in names.items() if name != "floor"}


def turns_and_mirrors(room):
    tiles, width, height = drawing(room), room.width, room.height
    for _ in range(4):
        tiles = {(height - 1 - y, x): name for (x, y), name in tiles.items()}
        width, height = height, width
        yield tiles
        yield {(width - 1 - x, y): name for (x, y), name in tiles.items()}


def likeness(one, other):
    """The share of the tiles drawn in either room that are the same in both, in the closest view."""
    tiles = drawing(other)
    return max(
        len(view.items() & tiles.items()) / len(view.keys() | tiles.keys()) for view in turns_and_mirrors(one)
    )


def near_copies(rooms):
    """The pairs of names in a dict of rooms that are too much alike."""
    return [
        (one, other)
        for one, other in combinations(rooms, 2)
        if likeness(rooms[one], rooms[other]) >= NEAR_COPY
    ]
