"""Playing a labyrinth: the play screen that goes from room to room, and the map."""
