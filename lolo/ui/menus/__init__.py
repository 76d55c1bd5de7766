"""The screens outside a room: the title, the map, packs, settings and the ending."""
