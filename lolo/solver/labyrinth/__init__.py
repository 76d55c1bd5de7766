"""Solving, reviewing and advising on a labyrinth: a search in each room, and a walk over a small graph."""
